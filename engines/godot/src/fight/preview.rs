//! The camera in the editor: what its preview shows, and the lines of its gizmo.
//!
//! The view goes straight to the renderer. The node is never moved, so there is nothing to save, to
//! undo, or to copy with it.

use godot::classes::{EditorInterface, Input, LineEdit, ProjectSettings};
use godot::global::MouseButton;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use rig_fight::{Operator, Player, Scene, Scenery, Shot, StagePlan, debug};
use rig_math::{Line, Vec3, lines};

use super::FightCamera3D;
use super::lens::Lens;
use crate::files::Rereading;

const PATH_STEPS: u8 = 48;
const PATH: [f32; 4] = [1.0, 0.9, 0.3, 1.0];

#[derive(Default)]
pub(super) struct Preview {
    /// The node's own lens, and the one that the renderer was given in its place.
    lenses: Option<[Lens; 2]>,
    gizmo: Vec<Line>,
    /// The gizmo has a dot on each corner and pillar of this, even while they make no stage.
    plan: Option<StagePlan>,
    /// What the inspector offers: the shots' names, and the seconds of the chosen one.
    offered: (String, f32),
    rereading: Rereading,
}

impl FightCamera3D {
    pub(crate) fn gizmo(&self) -> &[Line] {
        &self.previewed.gizmo
    }

    pub(crate) fn previewed_transform(&self) -> Option<Transform3D> {
        self.previewed.lenses.map(|[_, shown]| shown.transform)
    }

    /// One of the editor's frames.
    pub(super) fn edit(&mut self) {
        let dt = self.base().get_process_delta_time() as f32;
        if self.previewed.rereading.is_due(dt) {
            self.reload_files();
        }
        self.check_lock();
        self.prepare();
        let shot = self.chosen_shot();
        self.offer(shot.as_ref(), dt);

        let gizmo = self.film(shot.as_ref(), dt);
        let plan = self.edited_stage().map(|stage| stage.bind().plan());
        if (&gizmo, &plan) != (&self.previewed.gizmo, &self.previewed.plan) {
            (self.previewed.gizmo, self.previewed.plan) = (gizmo, plan);
            self.base_mut().update_gizmos();
        }
        self.show_preview(false);
    }

    /// Each call makes the editor draw, so the renderer is told only of a change, or if the node has
    /// just told it something else.
    pub(super) fn show_preview(&mut self, is_overwritten: bool) {
        if !self.base().is_inside_tree() {
            return;
        }
        let (own, focus) = (Lens::of(&self.base()), self.operator.focus_world(1.0));
        let view = self.operator.view(1.0);
        // The editor's 3D view is often narrower than the game, and would crop the fighters.
        let editor = EditorInterface::singleton().get_editor_viewport_3d();
        let seen_in = editor.map_or(1.0, |it| it.get_visible_rect().size.aspect());
        let shown = view.map_or(own, |view| {
            own.containing(view.aspect, seen_in).fitted(&view, Vector3::from_array(focus))
        });
        if self.previewed.lenses.replace([own, shown]) != Some([own, shown]) || is_overwritten {
            shown.render(self.base().get_camera_rid());
        }
    }

    pub(super) fn hint(&self, property: &mut PropertyInfo) {
        let (names, length_s) = &self.previewed.offered;
        if property.property_name == "preview_shot" {
            property.hint_info.hint_string = names.into();
        } else if property.property_name == "preview_time_s" {
            let range = format!("0,{},0.01,suffix:s", length_s.max(0.01));
            property.hint_info.hint_string = GString::from(&range);
        }
    }

    /// The size of the game's picture, which is not that of the editor's viewport.
    pub(super) fn edited_size(&self) -> Option<Vector2> {
        let (viewport, root) = (self.base().get_viewport()?, self.base().get_owner());
        if root.is_some_and(|it| it == viewport.clone().upcast() || it.is_ancestor_of(&viewport)) {
            return Some(viewport.get_visible_rect().size);
        }
        let [width, height] = ["width", "height"].map(|side| {
            let name = format!("display/window/size/viewport_{side}");
            ProjectSettings::singleton().get_setting(&name).try_to_relaxed::<f32>().ok()
        });
        Some(Vector2::new(width?, height?))
    }

    fn chosen_shot(&self) -> Option<Shot> {
        let shots = &self.operator.setup.shots;
        shots.get(shots.find(&self.preview_shot.to_string())?).filter(|_| !self.classic).cloned()
    }

    /// Keeps the inspector's list of shots and its slider up to date, and plays the chosen shot.
    fn offer(&mut self, shot: Option<&Shot>, dt: f32) {
        let length_s =
            shot.map_or(0.0, |it| it.duration_s() + if it.hold { 0.0 } else { it.blend_out_s });
        if self.preview_playing && length_s > 0.0 {
            self.preview_time_s = (self.preview_time_s + dt) % length_s;
        }
        let names = self.operator.setup.shots.iter().map(|(_, shot)| shot.name.as_str());
        let offered = (Vec::from_iter(names).join(","), length_s);
        if offered != self.previewed.offered && !is_person_editing() {
            self.previewed.offered = offered;
            self.base_mut().notify_property_list_changed();
        }
    }

    /// Leaves the operator as a game's would be on its first frame, or at that time in `shot`.
    fn film(&mut self, shot: Option<&Shot>, dt: f32) -> Vec<Line> {
        // The original camera has no settled start, so it is left to ease there.
        let dt = if self.classic { dt } else { 0.0 };
        if !self.classic {
            let mut fresh = Operator::new(std::mem::take(&mut self.operator.setup));
            let Operator { viewpoint, behind, seed, .. } = self.operator;
            (fresh.viewpoint, fresh.behind, fresh.seed) = (viewpoint, behind, seed);
            self.operator = fresh;
        }
        if let Some(shot) = shot {
            let attacker = if self.preview_attacker == 2 { Player::Two } else { Player::One };
            _ = self.operator.play_shot(&shot.name, attacker);
        }

        let (mut gizmo, time_s) = (Vec::new(), self.preview_time_s);
        let draw = &mut |line| gizmo.push(line);
        let space = self.space().filter(|_| self.wall_mask != 0);
        let report = self.watch(1.0, space, |operator, scene, scenery| {
            let mut report = operator.step(scene, scenery, dt);
            if let Some(shot) = shot {
                lines::path(path(operator.clone(), shot, scene, scenery), PATH, draw);
                _ = operator.seek_shot(&shot.name, time_s);
                report.fault = report.fault.or(operator.step(scene, scenery, 0.0).fault);
            }
            operator.debug_lines(scene, draw);
            report
        });
        self.framing = report.fight.camera.framing;
        self.fades.surveys.pass(|_| false);
        self.problems.set("preview", report.fault.map(|fault| fault.to_string()));
        if let Some(view) = self.operator.view(1.0) {
            let focus = Vec3::from(self.operator.focus_world(1.0));
            debug::frustum(&view, (focus - view.eye).dot(&view.forward()), draw);
        }
        gizmo
    }
}

/// Where the eye goes from the start of a playing shot to its last key.
fn path(mut operator: Operator, shot: &Shot, scene: &Scene<'_>, scenery: Scenery<'_>) -> Vec<Vec3> {
    let eye = |step| {
        let share = f32::from(step) / f32::from(PATH_STEPS);
        operator.seek_shot(&shot.name, share * shot.duration_s()).ok()?;
        operator.step(scene, scenery, 0.0);
        Some(operator.view(1.0)?.eye)
    };
    (0..=PATH_STEPS).filter_map(eye).collect()
}

/// New hints rebuild the inspector, which would end a drag or take the caret from a name.
fn is_person_editing() -> bool {
    let editor = EditorInterface::singleton().get_base_control();
    let focused = editor.and_then(|it| it.get_viewport()?.gui_get_focus_owner());
    Input::singleton().is_mouse_button_pressed(MouseButton::LEFT)
        || focused.is_some_and(|it| it.try_cast::<LineEdit>().is_ok_and(|it| it.is_editing()))
}
