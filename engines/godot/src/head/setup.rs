//! From the node's properties to its driver. What is not valid leaves the last that was.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use godot::classes::Skeleton3D;
use godot::prelude::*;
use rig_files::Settings;
use rig_head::{HeadConfig, HeadSettings, JointRef, Preset, RigOverrides, classic};

use super::HeadLookModifier3D;
use super::gaze::Gaze;
use super::outline::Outline;
use crate::files::{self, Source};
use crate::{names, setting};

/// The count of edits, the skeleton and its version. While they stay, there is nothing to take in.
pub(super) type Checked = (u64, Option<(InstanceId, u64)>);

/// What the properties were when they were last taken in, and what was made of them.
pub(super) struct Prepared {
    source: Source,
    file: Settings,
    table: Option<HeadSettings>,
    config: Arc<HeadConfig>,
    classic: classic::Config,
    /// The skeleton, its version, the two properties that choose parts of the rig, and the seed.
    searched: Option<(InstanceId, u64, GString, Vector3, i64)>,
}

impl Default for Prepared {
    fn default() -> Self {
        let (source, file, classic) = Default::default();
        Self {
            source,
            file,
            table: None,
            config: Arc::new(Preset::Natural.config()),
            classic,
            searched: None,
        }
    }
}

impl Prepared {
    pub(super) fn forget_skeleton(&mut self) {
        self.searched.iter_mut().for_each(|searched| searched.1 = u64::MAX);
    }
}

impl HeadLookModifier3D {
    pub(super) fn reload_file(&mut self) {
        (self.checked, self.prepared.source) = Default::default();
    }

    pub(super) fn prepare(&mut self) -> Option<Gd<Skeleton3D>> {
        let bones = self.base().get_skeleton();
        let skeleton = bones.as_ref().map(|it| (it.instance_id_unchecked(), it.get_version()));
        let now = (setting::edits(), skeleton);
        if self.checked.replace(now) != Some(now) {
            self.read_settings();
            bones.iter().for_each(|bones| self.take_in(bones));
        }
        bones
    }

    fn take_in(&mut self, bones: &Gd<Skeleton3D>) {
        let (id, seed) = (bones.instance_id(), *self.seed);
        let now = (id, bones.get_version(), self.rig_head.clone(), *self.rig_facing, seed);
        let searched = self.prepared.searched.replace(now);
        if searched != self.prepared.searched {
            self.search(bones, searched.is_some_and(|it| (it.0, it.4) == (id, seed)));
        }
        if let Some(Gaze { driver, .. }) = &mut self.gaze {
            driver.set_config(Arc::clone(&self.prepared.config));
            driver.set_classic(self.classic.then_some(self.prepared.classic));
        }
    }

    fn read_settings(&mut self) {
        let Self { prepared, problems, .. } = self;
        if let Some(read) = prepared.source.read_new(&self.settings_file, files::settings)
            && let Some(file) = problems.check("settings_file", read)
        {
            prepared.searched.take_if(|_| file.rig() != prepared.file.rig());
            (prepared.file, prepared.table) = (file, None);
        }
        if *self.classic {
            let table = self.classic_settings.as_ref().map(|it| it.bind().table());
            let config = prepared.file.over(table.unwrap_or_default()).validate();
            let config = problems.check("classic_settings", config.map_err(|it| it.to_string()));
            prepared.classic = config.unwrap_or(prepared.classic);
        }
        let table =
            self.settings.as_ref().map_or(Preset::Natural.settings(), |it| it.bind().table());
        if prepared.table.replace(table) != Some(table) {
            let config = prepared.file.over(table).validate().map_err(|error| error.to_string());
            if let Some(config) = problems.check("settings", config) {
                prepared.config = shared(config);
            }
        }
    }

    /// Finds the head. One that `goes_on` keeps what it was doing.
    fn search(&mut self, bones: &Gd<Skeleton3D>, goes_on: bool) {
        self.rest();
        let former = self.gaze.take().filter(|_| goes_on).map(|gaze| gaze.driver.state());
        let overrides = self.overrides(bones);
        let (rig, outline) = match Outline::of(bones).and_then(|it| Ok((it.rig(&overrides)?, it))) {
            Ok(found) => found,
            Err(cause) => return self.problems.set("rig", Some(cause)),
        };
        let head = outline.skeleton.name(rig.head());
        let doubt =
            rig.rig().doubt().map(|it| format!("the head is taken to be {head:?}, but {it}"));
        self.problems.set("rig", doubt);
        let seed = match *self.seed {
            ..0 if self.base().is_inside_tree() => names::number(&self.base()),
            ..0 => self.base().instance_id().to_i64() as u32,
            seed => seed as u32,
        };
        let mut gaze = Gaze::new(&outline, rig, seed);
        former.iter().for_each(|state| gaze.driver.restore(state));
        self.gaze = Some(gaze);
    }

    /// The parts that a person has chosen, under the names that the skeleton has for them.
    fn overrides(&self, bones: &Skeleton3D) -> RigOverrides {
        let mut overrides = self.prepared.file.rig().clone();
        let head = (!self.rig_head.is_empty()).then(|| self.rig_head.to_string().into());
        let facing = (*self.rig_facing != Vector3::ZERO).then(|| self.rig_facing.to_array());
        (overrides.head, overrides.facing) = (overrides.head.or(head), overrides.facing.or(facing));

        let RigOverrides { head, neck, spine, eyes, joints, .. } = &mut overrides;
        let listed = [neck, spine, eyes].into_iter().flatten().flatten();
        let limited = joints.iter_mut().flatten().map(|it| &mut it.joint);
        for joint in head.iter_mut().chain(listed).chain(limited) {
            if let JointRef::Name(name) = joint
                && let Some(bone) = names::bone(bones, name)
            {
                *name = bones.get_bone_name(bone).to_string();
            }
        }
        overrides
    }
}

/// Heads that are set up alike, one after another, share one config, which then stays in the cache.
fn shared(config: HeadConfig) -> Arc<HeadConfig> {
    static LATEST: Mutex<Weak<HeadConfig>> = Mutex::new(Weak::new());
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    let config = latest.upgrade().filter(|it| **it == config).unwrap_or_else(|| Arc::new(config));
    *latest = Arc::downgrade(&config);
    config
}
