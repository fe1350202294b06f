//! The camera's resources.

use godot::prelude::*;
use rig_fight::{AxisSettings, CameraSettings, Preset, classic};
use rig_math::settings::Tunable;

use crate::resource::{CUSTOM, choices, choose, find, resource};

macro_rules! with_camera_fields {
    ({} $camera:tt) => {
        rig_fight::axis_fields!(with_both $camera);
    };
}

macro_rules! with_both {
    ($camera:tt $axis:tt) => {
        resource! {
            {
                /// How a `FightCamera3D` frames its fighters, and the rules that decide their sides.
                FightCameraSettings {
                    /// Choosing one replaces every setting with its own.
                    #[var(get, set, usage_flags = [EDITOR], hint = ENUM, hint_string = &presets())]
                    preset: PhantomVar<GString>,
                }
            }
            { camera, write_camera: CameraSettings = CameraSettings::default() } $camera
            { axis, write_axis: AxisSettings = AxisSettings::default() } $axis
        }
    };
}

rig_fight::camera_fields!(with_camera_fields {});

fn presets() -> String {
    choices(Preset::ALL.iter().map(|preset| preset.key()))
}

#[godot_api]
impl IResource for FightCameraSettings {
    /// Takes the keys that only resources saved by an earlier release have.
    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        let former = AxisSettings::FORMER.iter().find(|former| property == former.key);
        let Some((heir, divisor)) = former.and_then(|former| former.heir) else { return false };
        let Ok(number) = value.try_to_relaxed::<f32>() else { return false };
        self.base_mut().set(heir, &(number / divisor).to_variant());
        true
    }
}

#[godot_api]
impl FightCameraSettings {
    #[func]
    fn get_preset(&self) -> GString {
        let is_set = |it: &&Preset| (it.axis(), it.camera()) == (self.axis(), self.camera());
        Preset::ALL.iter().find(is_set).map_or(CUSTOM, |preset| preset.key()).into()
    }

    #[func]
    fn set_preset(&mut self, name: GString) {
        if let Some(preset) = choose(Preset::ALL, Preset::key, &name.to_string()) {
            self.write(preset);
            self.base_mut().emit_changed();
        }
    }

    /// A new resource, with the preset of this name.
    pub(super) fn named(name: &str) -> Result<Gd<Self>, String> {
        let (preset, mut settings) = (find(Preset::ALL, Preset::key, name)?, Self::new_gd());
        settings.bind_mut().write(preset);
        Ok(settings)
    }

    fn write(&mut self, preset: Preset) {
        self.write_axis(preset.axis());
        self.write_camera(preset.camera());
    }
}

macro_rules! with_classic_fields {
    ({} $fields:tt) => {
        resource! {
            {
                /// The settings of a `FightCamera3D` in classic mode.
                ClassicCameraSettings {}
            }
            { table, write: classic::Settings = classic::Settings::default() } $fields
        }
    };
}

rig_fight::classic_camera_fields!(with_classic_fields {});
