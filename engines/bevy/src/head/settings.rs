//! What a person edits, and what a step is given.

use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use rig_head::{HeadConfig, HeadDriver, HeadSettings, Preset, RigOverrides, classic};
use serde::{Deserialize, Serialize};

use super::find::Search;
use super::{Gaze, HeadLook};
use crate::SettingsAsset;
use crate::fault::{Faults, Warning};
use crate::files::{loaded, validate};
use crate::mirror::mirror;

rig_head::head_fields!(mirror {
    /// [`HeadSettings`], reflected.
    HeadTuning of HeadSettings, once crate::stored::HEAD
});
rig_head::classic_head_fields!(mirror {
    /// Puts the original tracker in place of a [`HeadLook`]'s own. It only nods, and follows only a
    /// camera. The `[classic_head]` table of the settings file outranks it.
    #[derive(Component)]
    ClassicHead of classic::Settings, once &[], reflecting Component
});

/// [`RigOverrides`], which scenes can save.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ChosenRig(pub RigOverrides);

/// How a [`HeadLook`] behaves: by default, naturally. If they are not valid, the
/// last that were stay in force.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug, Default)]
#[non_exhaustive]
pub struct LookSettings {
    /// Its limits, its pace and its manner.
    pub head: HeadTuning,
    /// Joints and directions to use in place of those that are found.
    pub rig: ChosenRig,
    /// A file whose keys outrank those of `head`. A `[rig]` table with any key replaces `rig`.
    pub file: Option<Handle<SettingsAsset>>,
}

impl LookSettings {
    /// The settings of a preset.
    #[must_use]
    pub fn preset(preset: Preset) -> Self {
        Self { head: preset.settings().into(), rig: ChosenRig::default(), file: None }
    }

    /// The same, with these parts of the rig chosen.
    #[must_use]
    pub fn with_rig(self, rig: RigOverrides) -> Self {
        Self { rig: ChosenRig(rig), ..self }
    }

    /// The same, under this file.
    #[must_use]
    pub fn with_file(self, file: Handle<SettingsAsset>) -> Self {
        Self { file: Some(file), ..self }
    }
}

impl Default for LookSettings {
    fn default() -> Self {
        Self::preset(Preset::Natural)
    }
}

/// The settings in force.
#[derive(Component, Debug)]
pub(super) struct Prepared {
    /// Equal configs are one `Arc`, by which heads are gathered into crowds.
    config: Arc<HeadConfig>,
    classic: Option<classic::Config>,
    /// The head is found afresh when either of these changes.
    pub(super) overrides: RigOverrides,
    seed: Option<u32>,
    warning: Warning,
}

impl Default for Prepared {
    fn default() -> Self {
        let (classic, overrides, seed, warning) = default();
        Self { config: Preset::Natural.config().into(), classic, overrides, seed, warning }
    }
}

impl Prepared {
    pub(super) fn give_to(&self, driver: &mut HeadDriver) {
        driver.set_config(self.config.clone());
        driver.set_classic(self.classic);
    }
}

pub(super) fn prepare(
    mut heads: Query<
        (
            Entity,
            &HeadLook,
            (Ref<LookSettings>, Option<Ref<ClassicHead>>),
            &mut Prepared,
            Option<&mut Gaze>,
        ),
        Allow<Disabled>,
    >,
    files: Option<Res<Assets<SettingsAsset>>>,
    mut shared: Local<Vec<Arc<HeadConfig>>>,
    mut commands: Commands,
    mut faults: Faults,
) {
    shared.retain(|config| Arc::strong_count(config) > 1);
    let is_file_new = files.as_ref().is_some_and(|files| files.is_changed());
    for (entity, look, (settings, classic), mut prepared, gaze) in &mut heads {
        let is_new = prepared.is_added()
            || settings.is_changed()
            || classic.as_ref().map_or(prepared.classic.is_some(), Ref::is_changed)
            || is_file_new && settings.file.is_some()
            || look.seed != prepared.seed;
        if !is_new {
            continue;
        }
        let file = loaded(&files, &settings.file);
        let config = validate(settings.head.into(), file, HeadSettings::validate);
        let classic = classic.map(|it| validate((*it).into(), file, classic::Settings::validate));
        let both = config.and_then(|config| Ok((config, classic.transpose()?)));
        if let Some((config, classic)) = prepared.warning.check(both, entity, &mut faults) {
            (prepared.config, prepared.classic) = (share(&mut shared, config), classic);
        }
        if let Some(mut gaze) = gaze {
            prepared.give_to(&mut gaze.driver);
        }
        let from_file = file.map(|file| file.rig()).filter(|&rig| *rig != RigOverrides::default());
        let overrides = from_file.unwrap_or(&settings.rig);
        if prepared.overrides != *overrides || prepared.seed != look.seed {
            (prepared.overrides, prepared.seed) = (overrides.clone(), look.seed);
            commands.entity(entity).try_remove::<Gaze>().try_insert(Search::default());
        }
    }
}

fn share(shared: &mut Vec<Arc<HeadConfig>>, config: HeadConfig) -> Arc<HeadConfig> {
    let found = shared.iter().find(|other| ***other == config).cloned();
    found.unwrap_or_else(|| shared.push_mut(config.into()).clone())
}
