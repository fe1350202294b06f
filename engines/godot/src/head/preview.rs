//! A head in the editor: its preview, and the lines of its gizmo.

use std::f32::consts::TAU;

use godot::classes::{BoneAttachment3D, EditorInterface, PhysicalBoneSimulator3D, Skeleton3D};
use godot::prelude::*;
use godot::register::info::{PropertyHint, PropertyInfo};
use rig_head::{HeadDriver, Target, debug};
use rig_math::{Line, Vec3, lines};

use super::HeadLookModifier3D;
use super::outline::Outline;
use crate::editor::is_selected;
use crate::fight::FightCamera3D;
use crate::files::Rereading;
use crate::link::children;

const HEAD: [f32; 4] = [1.0, 0.35, 0.6, 1.0];
const JOINT: [f32; 4] = [1.0, 1.0, 1.0, 1.0];
const FACING: [f32; 4] = [0.3, 0.9, 0.4, 1.0];

#[derive(Default)]
pub(super) struct Preview {
    /// What it looks at in place of its target, where the editor shows that elsewhere.
    pub(super) target: Option<Target>,
    /// Whether the scene may hold anything of the preview's.
    is_shown: bool,
    is_saving: bool,
    rereading: Rereading,
    gizmo: Vec<Line>,
}

impl HeadLookModifier3D {
    pub(crate) fn gizmo(&self) -> &[Line] {
        &self.previewed.gizmo
    }

    /// The skeleton's update. Only during this are its bones as they are drawn.
    pub(super) fn turn_in_editor(&mut self) {
        if self.is_previewing() {
            self.previewed.target = self.stand_in();
            self.previewed.is_shown = true;
            self.turn();
            self.draw_gizmo();
        }
    }

    pub(super) fn edit(&mut self) {
        let dt = self.base().get_process_delta_time() as f32;
        if self.previewed.rereading.is_due(dt) {
            self.reload_file();
        }
        let problem = "it has no preview until it comes after the PhysicalBoneSimulator3D, \
                       whose bodies the editor would save as the preview had turned them";
        let is_held = self.preview && self.is_before_ragdoll();
        self.problems.set("preview", is_held.then(|| problem.into()));
        self.check_in_editor();
        if !self.is_previewing() {
            self.end_preview();
            self.draw_gizmo();
        }
    }

    pub(super) fn hint(&self, property: &mut PropertyInfo) {
        if property.property_name == "rig_head"
            && let Some(bones) = self.base().get_skeleton()
        {
            property.hint_info.hint = PropertyHint::ENUM_SUGGESTION;
            property.hint_info.hint_string = GString::from(&bones.get_concatenated_bone_names());
        }
    }

    pub(super) fn set_saving(&mut self, is_saving: bool) {
        self.previewed.is_saving = is_saving;
        self.end_preview();
    }

    /// Godot takes back the bones, but not the face, or the nodes that it has moved with them.
    pub(super) fn end_preview(&mut self) {
        if !std::mem::take(&mut self.previewed.is_shown) {
            return;
        }
        self.rest();
        self.problems.set("target", None);
        let Some(mut bones) = self.base().get_skeleton() else { return };
        let _unbound = self.base_mut();
        bones.emit_signal("skeleton_updated", &[]);
        // Those that have left the tree before this node no longer listen.
        children::<BoneAttachment3D>(&bones).for_each(|mut it| it.on_skeleton_update());
    }

    fn is_previewing(&self) -> bool {
        let is_on = self.preview && self.base().is_active();
        is_on && !self.previewed.is_saving && !self.is_before_ragdoll()
    }

    /// Its bodies follow the bones as it finds them, and the editor takes each move for an edit.
    fn is_before_ragdoll(&self) -> bool {
        let Some(bones) = self.base().get_skeleton() else { return false };
        let place = self.base().get_index();
        children::<PhysicalBoneSimulator3D>(&bones)
            .any(|it| it.is_active() && it.get_index() > place)
    }

    /// The editor's view stands for the viewport's camera, and a fight camera's preview for its node.
    fn stand_in(&self) -> Option<Target> {
        let Transform3D { basis, origin } = if self.looked_at.is_picked() {
            self.looked_at.get::<FightCamera3D>()?.bind().previewed_transform()?
        } else {
            let view = EditorInterface::singleton().get_editor_viewport_3d()?;
            view.get_camera_3d()?.get_global_transform()
        };
        Some(Target::camera(origin.to_array(), (-basis.col_c()).to_array()))
    }

    /// Only a selected head has one, as a scene may hold hundreds.
    fn draw_gizmo(&mut self) {
        let mut gizmo = Vec::new();
        let bones = self.base().get_skeleton().filter(|_| is_selected(&self.to_gd().upcast()));
        if let Some((mut bones, gaze)) = bones.zip(self.gaze.as_mut()) {
            let mut draw = |line| gizmo.push(line);
            if self.previewed.is_shown {
                gaze.driver.debug_lines(&mut draw);
            } else {
                gaze.read_body(&mut bones);
                gaze.read_bones(&bones);
                let mut driver = gaze.driver.clone();
                driver.look_at(Target::NONE);
                driver.reset();
                driver.step(0.0);
                debug::limits(&driver.last_turn(), driver.config(), 0.4, &mut draw);
            }
            joints(&gaze.driver, &bones, &mut draw);
        }
        if gizmo != self.previewed.gizmo {
            self.previewed.gizmo = gizmo;
            self.base_mut().update_gizmos();
        }
    }
}

/// A ball on each joint that it turns, lines from the spine to the eyes, and an arrow for the facing.
fn joints(driver: &HeadDriver, bones: &Gd<Skeleton3D>, draw: &mut impl FnMut(Line)) {
    let (rig, placed) = (driver.rig().rig(), bones.get_global_transform());
    let bone = |joint: usize| driver.rig().joints()[joint] as i32;
    let place =
        |joint| Vec3::from((placed * bones.get_bone_global_pose(bone(joint)).origin).to_array());
    let is_bone = |&joint: &usize| bone(joint) < bones.get_bone_count();
    let chain = || rig.spine().chain(rig.neck()).chain([rig.head()]).filter(is_bone);
    lines::path(chain().map(place), JOINT, draw);
    for eye in rig.eyes().filter(is_bone) {
        draw(Line::new(place(rig.head()), place(eye), JOINT));
    }
    for joint in chain().chain(rig.eyes().filter(is_bone)) {
        let (radius, color) = if joint == rig.head() { (0.04, HEAD) } else { (0.015, JOINT) };
        for [axis, spoke] in
            [[Vec3::x(), Vec3::y()], [Vec3::y(), Vec3::z()], [Vec3::z(), Vec3::x()]]
        {
            lines::arc(place(joint), axis, spoke * radius, TAU, color, draw);
        }
    }
    let body = placed * Outline::holder(bones).affine_inverse();
    let ahead = (body.basis * Vector3::from_array(rig.facing_xyz())).normalized_or_zero();
    if let Some(from) = chain().next().map(place) {
        lines::arrow(from, from + Vec3::from(ahead.to_array()) * 0.6, FACING, draw);
    }
}
