//! What a step is given.

use std::sync::{Arc, LazyLock, Mutex};

use bevy::prelude::*;
use rig_fight::{
    AxisConfig, AxisSettings, CameraConfig, CameraSettings, OperatorSetup, OrbitControl,
    ShotLibrary, StageLayout, UnknownShot, classic,
};

use super::steering::Steering;
use super::{ClassicCamera, FightCamera, FightSettings};
use crate::fault::{Faults, Warning};
use crate::files::{loaded, validate};
use crate::{SettingsAsset, ShotsAsset, StageAsset};

/// The settings, the stage, the shots, the viewpoint, the lock and the orbit that a [`FightCamera`]
/// last stepped with.
#[derive(Component, Clone, Debug)]
pub struct FightSetup {
    pub(super) shared: Arc<OperatorSetup>,
    pub(super) steering: Steering,
    /// A copy of the view's, to read sticks through.
    pub(super) orbit: OrbitControl,
    /// The assets that `shared` has copies of.
    stage: Option<Arc<StageLayout>>,
    shots: Option<Arc<ShotLibrary>>,
    warning: Warning,
    /// Shots and cues that the game has asked for in vain, and is yet to be told of.
    unknown: Arc<Mutex<Vec<UnknownShot>>>,
}

impl Default for FightSetup {
    fn default() -> Self {
        static STANDARD: LazyLock<Arc<OperatorSetup>> = LazyLock::new(|| {
            let mut setup = OperatorSetup::default();
            setup.shots = ShotLibrary::standard();
            setup.into()
        });
        let (steering, orbit, stage, shots, warning, unknown) = default();
        Self { shared: STANDARD.clone(), steering, orbit, stage, shots, warning, unknown }
    }
}

impl FightSetup {
    /// The axis's settings.
    #[must_use]
    pub fn rules(&self) -> &AxisConfig {
        &self.shared.rules
    }

    /// The camera's settings.
    #[must_use]
    pub fn config(&self) -> &CameraConfig {
        &self.shared.config
    }

    /// The stage, if there is one and it has loaded.
    #[must_use]
    pub fn stage(&self) -> Option<&StageLayout> {
        self.stage.as_deref()
    }

    /// The shots that can be played.
    #[must_use]
    pub fn shots(&self) -> &ShotLibrary {
        &self.shared.shots
    }

    pub(super) fn note(&self, shot: UnknownShot) {
        if let Ok(mut unknown) = self.unknown.lock()
            && !unknown.contains(&shot)
        {
            unknown.push(shot);
        }
    }

    fn set_files(&mut self, stage: Option<&StageAsset>, shots: Option<&ShotsAsset>) {
        fn replace<T>(old: &mut Option<Arc<T>>, new: Option<&Arc<T>>) -> bool {
            let is_new = old.as_ref().map(Arc::as_ptr) != new.map(Arc::as_ptr);
            *old = new.cloned();
            is_new
        }
        if replace(&mut self.stage, stage.map(|it| &it.0)) {
            Arc::make_mut(&mut self.shared).stage = self.stage().cloned().unwrap_or_default();
        }
        if replace(&mut self.shots, shots.map(|it| &it.0)) {
            let shots = self.shots.as_deref().cloned();
            Arc::make_mut(&mut self.shared).shots = shots.unwrap_or_else(ShotLibrary::standard);
        }
    }
}

pub(super) fn prepare(
    mut cameras: Query<(
        Entity,
        &FightCamera,
        (&FightSettings, Option<&ClassicCamera>),
        &mut FightSetup,
    )>,
    files: Option<Res<Assets<SettingsAsset>>>,
    stages: Option<Res<Assets<StageAsset>>>,
    shots: Option<Res<Assets<ShotsAsset>>>,
    mut faults: Faults,
) {
    for (entity, camera, (settings, classic), mut setup) in &mut cameras {
        setup.set_files(loaded(&stages, &camera.stage), loaded(&shots, &camera.shots));

        let file = loaded(&files, &settings.file);
        let rules = validate(settings.axis.into(), file, AxisSettings::validate);
        let config = validate(settings.camera.into(), file, CameraSettings::validate);
        let classic = classic.map(|&it| validate(it.into(), file, classic::Settings::validate));
        let all = rules.and_then(|rules| Ok((rules, config?, classic.transpose()?)));
        if let Some(all) = setup.warning.check(all, entity, &mut faults)
            && all != (setup.shared.rules, setup.shared.config, setup.shared.classic)
        {
            let shared = Arc::make_mut(&mut setup.shared);
            (shared.rules, shared.config, shared.classic) = all;
        }

        if let Ok(mut unknown) = setup.unknown.lock() {
            unknown.drain(..).for_each(|shot| faults.raise(entity, shot));
        }
    }
}
