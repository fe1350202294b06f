//! What a person edits, and what a step is given.

use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use rig_head::{HeadConfig, HeadSettings, Preset, RigOverrides};
use serde::{Deserialize, Serialize};

use super::find::Search;
use super::{FoundHead, Gaze};
use crate::SettingsAsset;
use crate::fault::{Faults, Warning};
use crate::files::{loaded, validate};
use crate::mirror::mirror;

rig_head::head_fields!(mirror {
    /// [`HeadSettings`], reflected.
    HeadTuning of HeadSettings, once crate::stored::HEAD
});

/// [`RigOverrides`], which scenes can save.
#[derive(Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut, Serialize, Deserialize)]
#[reflect(opaque, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct ChosenRig(pub RigOverrides);

/// How a [`HeadLook`](super::HeadLook) behaves: by default, naturally. If they are not valid, the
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
    pub(super) config: Arc<HeadConfig>,
    pub(super) overrides: RigOverrides,
    warning: Warning,
}

impl Default for Prepared {
    fn default() -> Self {
        Self { config: Preset::Natural.config().into(), overrides: default(), warning: default() }
    }
}

pub(super) fn prepare(
    mut heads: Query<
        (Entity, Ref<LookSettings>, &mut Prepared, Option<&mut Gaze>),
        Allow<Disabled>,
    >,
    files: Option<Res<Assets<SettingsAsset>>>,
    mut shared: Local<Vec<Arc<HeadConfig>>>,
    mut commands: Commands,
    mut faults: Faults,
) {
    shared.retain(|config| Arc::strong_count(config) > 1);
    let is_file_new = files.as_ref().is_some_and(|files| files.is_changed());
    for (entity, settings, mut prepared, gaze) in &mut heads {
        if !(settings.is_changed() || prepared.is_added() || is_file_new && settings.file.is_some())
        {
            continue;
        }
        let file = loaded(&files, &settings.file);
        let config = validate(settings.head.into(), file, HeadSettings::validate);
        if let Some(config) = prepared.warning.check(config, entity, &mut faults) {
            prepared.config = share(&mut shared, config);
        }
        if let Some(mut gaze) = gaze {
            gaze.driver.set_config(prepared.config.clone());
        }
        let from_file = file.map(|file| file.rig()).filter(|&rig| *rig != RigOverrides::default());
        let overrides = from_file.unwrap_or(&settings.rig);
        if prepared.overrides != *overrides {
            prepared.overrides = overrides.clone();
            commands.entity(entity).try_remove::<(Gaze, FoundHead)>().try_insert(Search::default());
        }
    }
}

fn share(shared: &mut Vec<Arc<HeadConfig>>, config: HeadConfig) -> Arc<HeadConfig> {
    let found = shared.iter().find(|other| ***other == config).cloned();
    found.unwrap_or_else(|| shared.push_mut(config.into()).clone())
}
