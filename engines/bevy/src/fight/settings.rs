//! What a person edits.

use bevy::prelude::*;
use rig_fight::{AxisSettings, CameraSettings, Preset, classic};

use crate::SettingsAsset;
use crate::mirror::mirror;

rig_fight::axis_fields!(mirror {
    /// [`AxisSettings`], reflected.
    AxisTuning of AxisSettings, once crate::stored::AXIS
});
rig_fight::camera_fields!(mirror {
    /// [`CameraSettings`], reflected.
    CameraTuning of CameraSettings, once crate::stored::CAMERA
});
rig_fight::classic_camera_fields!(mirror {
    /// Puts the original camera in place of a [`FightCamera`](super::FightCamera)'s own. It has no
    /// stage, shake, shots or fades. The `[classic_camera]` table of the settings file outranks it.
    #[derive(Component)]
    ClassicCamera of classic::Settings, once &[], reflecting Component
});

/// How a [`FightCamera`](super::FightCamera) behaves. A change in play is blended. If they are not
/// valid, the last that were stay in force.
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

    /// Takes on every setting of `preset`, and keeps the file.
    pub fn set_preset(&mut self, preset: Preset) {
        *self = Self { file: self.file.take(), ..Self::preset(preset) };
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
