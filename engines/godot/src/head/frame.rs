//! Each frame: take in changed properties, find the head if need be, choose a target, and turn.

use godot::classes::skeleton_3d::ModifierCallbackModeProcess;
use godot::classes::{Camera3D, Engine, Skeleton3D};
use godot::prelude::*;
use rig_files::Settings;
use rig_head::{HeadConfig, HeadSettings, Preset, Target};

use super::HeadLookModifier3D;
use super::gaze::Gaze;
use super::outline::Outline;
use crate::files::{self, Source};

/// What the properties were when they were last taken in, and what was made of them.
pub(super) struct Prepared {
    source: Source,
    file: Settings,
    table: Option<HeadSettings>,
    pub(super) config: HeadConfig,
    /// The skeleton, its version, and the two properties that choose parts of the rig.
    searched: Option<(InstanceId, u64, GString, Vector3)>,
}

impl Default for Prepared {
    fn default() -> Self {
        let (source, file) = Default::default();
        Self { source, file, table: None, config: Preset::Natural.config(), searched: None }
    }
}

impl Prepared {
    pub(super) fn forget(&mut self) {
        (self.source, self.searched) = (Source::default(), None);
    }
}

impl HeadLookModifier3D {
    pub(super) fn turn(&mut self) {
        let Some(mut bones) = self.prepare() else { return };
        let (target, (frame, dt)) = (self.aim(), clock(&bones));
        // A skeleton is updated as it enters the tree, which its target may not have done yet.
        if *self.first_frame.get_or_insert(frame) == frame && target.is_err() {
            return self.tell();
        }
        let target = self.problems.check("target", target.map_err(str::to_owned));
        let target = target.unwrap_or(Target::NONE).weight(self.weight);
        if let Some(gaze) = &mut self.gaze {
            gaze.begin(frame);
            if **gaze.driver.config() != self.prepared.config {
                gaze.driver.set_config(self.prepared.config);
            }
            let skipped = gaze.turn(&mut bones, target, dt);
            self.problems
                .set("pose", skipped.map(|it| format!("it holds its last turn while {it}")));
        }
        if self.gaze.as_ref().is_some_and(Gaze::has_shapes) {
            let influence = self.base().get_influence();
            self.gaze.iter_mut().for_each(|gaze| gaze.show_face(influence));
        }
        self.tell();
    }

    pub(super) fn check_in_editor(&mut self) {
        self.prepare();
        self.tell();
    }

    /// The editor has its own warning for this.
    pub(super) fn check_parent(&mut self) {
        let problem = "it does nothing until it is the child of a Skeleton3D";
        self.problems.set("parent", self.base().get_skeleton().is_none().then(|| problem.into()));
        self.tell();
    }

    fn tell(&mut self) {
        let mut problems = std::mem::take(&mut self.problems);
        problems.tell(|| self.to_gd().upcast());
        self.problems = problems;
    }

    /// What is not valid leaves the last that was.
    pub(super) fn prepare(&mut self) -> Option<Gd<Skeleton3D>> {
        let Self { prepared, problems, .. } = self;
        if let Some(read) = prepared.source.read_new(&self.settings_file, files::settings)
            && let Some(file) = problems.check("settings_file", read)
        {
            prepared.searched.take_if(|_| file.rig() != prepared.file.rig());
            (prepared.file, prepared.table) = (file, None);
        }
        let table =
            self.settings.as_ref().map_or(Preset::Natural.settings(), |it| it.bind().table());
        if prepared.table.replace(table) != Some(table) {
            let config = prepared.file.over(table).validate().map_err(|error| error.to_string());
            prepared.config = problems.check("settings", config).unwrap_or(prepared.config);
        }

        let bones = self.base().get_skeleton()?;
        let (id, version) = (bones.instance_id(), bones.get_version());
        let now = (&id, &version, &self.rig_head, &self.rig_facing);
        if self.prepared.searched.as_ref().is_none_or(|it| (&it.0, &it.1, &it.2, &it.3) != now) {
            self.prepared.searched = Some((id, version, self.rig_head.clone(), self.rig_facing));
            self.search(&bones);
        }
        Some(bones)
    }

    fn search(&mut self, bones: &Gd<Skeleton3D>) {
        let mut overrides = self.prepared.file.rig().clone();
        let head = (!self.rig_head.is_empty()).then(|| self.rig_head.to_string().into());
        let facing = (self.rig_facing != Vector3::ZERO).then(|| self.rig_facing.to_array());
        (overrides.head, overrides.facing) = (overrides.head.or(head), overrides.facing.or(facing));

        self.gaze.take().iter_mut().for_each(Gaze::give_back);
        let found = Outline::of(bones).and_then(|it| Ok((it.rig(&overrides)?, it)));
        let (rig, outline) = match found {
            Ok(found) => found,
            Err(cause) => return self.problems.set("rig", Some(cause)),
        };
        let head = outline.skeleton.name(rig.head());
        let doubt =
            rig.rig().doubt().map(|it| format!("the head is taken to be {head:?}, but {it}"));
        self.problems.set("rig", doubt);
        let gaze = Gaze::new(&outline, rig, short_id(self.base().instance_id()).into());
        if gaze.has_shapes() {
            self.base_mut().set_process_internal(true);
        }
        self.gaze = Some(gaze);
    }

    fn aim(&self) -> Result<Target, &'static str> {
        match self.looked_at.is_picked() {
            true => (self.looked_at.placed().map(|node| self.toward(node)))
                .ok_or("its target has been freed or has left the tree"),
            false => (self.base().get_viewport().and_then(|it| it.get_camera_3d()))
                .map(|camera| toward_camera(&camera))
                .ok_or("it has no target, and its viewport has no camera"),
        }
    }

    fn toward(&self, node: Gd<Node3D>) -> Target {
        let id = node.instance_id();
        let point = match_class! { node,
            camera @ Camera3D => return toward_camera(&camera),
            other @ Self => (id != self.base().instance_id()).then(|| other.bind().eye()).flatten(),
            mut node => Some(node.get_global_transform_interpolated().origin),
        };
        point.map_or(Target::NONE, |point| Target::point(point.to_array()).id(short_id(id)))
    }
}

fn toward_camera(camera: &Gd<Camera3D>) -> Target {
    let Transform3D { basis, origin } = camera.get_camera_transform();
    let id = short_id(camera.instance_id());
    Target::camera(origin.to_array(), (-basis.col_c()).to_array()).id(id)
}

/// The number of the frame or the tick that the skeleton is updated for, and its seconds.
fn clock(bones: &Skeleton3D) -> (u64, f32) {
    let engine = Engine::singleton();
    match bones.get_modifier_callback_mode_process() {
        ModifierCallbackModeProcess::PHYSICS => {
            (engine.get_physics_frames(), bones.get_physics_process_delta_time() as f32)
        }
        _ => (engine.get_process_frames(), bones.get_process_delta_time() as f32),
    }
}

/// An id's lowest bits are its object's slot, which no other living object has.
fn short_id(id: InstanceId) -> u16 {
    id.to_i64() as u16
}
