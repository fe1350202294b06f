//! What a person edits, and what a step is given.

use std::sync::{Arc, LazyLock};

use bevy::prelude::*;
use rig_fight::{
    AxisConfig, AxisSettings, CameraConfig, CameraSettings, Preset, ShotLibrary, StageLayout,
};

use super::FightCamera;
use crate::fault::{Faults, Warning};
use crate::files::{loaded, validate};
use crate::mirror::mirror;
use crate::{SettingsAsset, ShotsAsset, StageAsset};

rig_fight::axis_fields!(mirror {
    /// [`AxisSettings`], reflected.
    AxisTuning of AxisSettings, once crate::stored::AXIS
});
rig_fight::camera_fields!(mirror {
    /// [`CameraSettings`], reflected.
    CameraTuning of CameraSettings, once crate::stored::CAMERA
});

/// How a [`FightCamera`] behaves. If they are not valid, the last that were stay in force.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct FightSettings {
    /// The rules that decide sides.
    pub axis: AxisTuning,
    /// How it frames and moves.
    pub camera: CameraTuning,
    /// A file whose keys outrank those above.
    pub file: Option<Handle<SettingsAsset>>,
}

impl FightSettings {
    /// The settings for one kind of game.
    #[must_use]
    pub fn preset(preset: Preset) -> Self {
        Self { axis: preset.axis().into(), camera: preset.camera().into(), file: None }
    }

    /// The same, under this file.
    #[must_use]
    pub fn with_file(self, file: Handle<SettingsAsset>) -> Self {
        Self { file: Some(file), ..self }
    }
}

impl Default for FightSettings {
    fn default() -> Self {
        Self::preset(Preset::default())
    }
}

/// The settings, the stage and the shots that a [`FightCamera`] last stepped with.
#[derive(Component, Clone, Debug, Default)]
pub struct FightSetup {
    rules: AxisConfig,
    config: CameraConfig,
    stage: Option<Arc<StageLayout>>,
    shots: Option<Arc<ShotLibrary>>,
    warning: Warning,
}

impl FightSetup {
    /// The axis's settings.
    #[must_use]
    pub fn rules(&self) -> &AxisConfig {
        &self.rules
    }

    /// The camera's settings.
    #[must_use]
    pub fn config(&self) -> &CameraConfig {
        &self.config
    }

    /// The stage, if there is one and it has loaded.
    #[must_use]
    pub fn stage(&self) -> Option<&StageLayout> {
        self.stage.as_deref()
    }

    /// The shots that can be played.
    #[must_use]
    pub fn shots(&self) -> &ShotLibrary {
        static STANDARD: LazyLock<ShotLibrary> = LazyLock::new(ShotLibrary::standard);
        self.shots.as_deref().unwrap_or(&STANDARD)
    }
}

pub(super) fn prepare(
    mut cameras: Query<(Entity, &FightCamera, &FightSettings, &mut FightSetup)>,
    files: Option<Res<Assets<SettingsAsset>>>,
    stages: Option<Res<Assets<StageAsset>>>,
    shots: Option<Res<Assets<ShotsAsset>>>,
    mut faults: Faults,
) {
    for (entity, camera, settings, mut setup) in &mut cameras {
        setup.stage = loaded(&stages, &camera.stage).map(|stage| stage.0.clone());
        setup.shots = loaded(&shots, &camera.shots).map(|shots| shots.0.clone());
        let file = loaded(&files, &settings.file);
        let rules = validate(settings.axis.into(), file, AxisSettings::validate);
        let config = validate(settings.camera.into(), file, CameraSettings::validate);
        let both = rules.and_then(|rules| Ok((rules, config?)));
        if let Some(both) = setup.warning.check(both, entity, &mut faults) {
            (setup.rules, setup.config) = both;
        }
    }
}
