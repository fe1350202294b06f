//! The head's resources.

use godot::prelude::*;
use rig_head::{HeadSettings, Preset, classic};

use crate::resource::{CUSTOM, choices, choose, resource};

macro_rules! with_fields {
    ({} $fields:tt) => {
        resource! {
            {
                /// How a `HeadLookModifier3D` turns. Any number of them can share one.
                HeadLookSettings {
                    /// Choosing one replaces every setting with its own.
                    #[var(get, set, usage_flags = [EDITOR], hint = ENUM, hint_string = &presets())]
                    preset: PhantomVar<GString>,
                }
            }
            { table, write: HeadSettings = Preset::Natural.settings() } $fields
        }
    };
}

rig_head::head_fields!(with_fields {});

fn presets() -> String {
    choices(Preset::ALL.iter().map(|preset| preset.key()))
}

#[godot_api]
impl HeadLookSettings {
    #[func]
    fn get_preset(&self) -> GString {
        let is_set = |it: &&Preset| it.settings() == self.table();
        Preset::ALL.iter().find(is_set).map_or(CUSTOM, |preset| preset.key()).into()
    }

    #[func]
    fn set_preset(&mut self, name: GString) {
        if let Some(preset) = choose(Preset::ALL, Preset::key, &name.to_string()) {
            self.write(preset.settings());
            self.base_mut().emit_changed();
        }
    }
}

macro_rules! with_classic_fields {
    ({} $fields:tt) => {
        resource! {
            {
                /// The settings of a `HeadLookModifier3D` in classic mode.
                ClassicHeadSettings {}
            }
            { table, write: classic::Settings = classic::Settings::default() } $fields
        }
    };
}

rig_head::classic_head_fields!(with_classic_fields {});
