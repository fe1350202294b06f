//! When the camera steps, what it is given, and what it shows.

use godot::classes::camera_3d::KeepAspect;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{Engine, PhysicsDirectSpaceState3D};
use godot::prelude::*;
use rig_fight::{Operator, Player, Scene, Scenery, ShotPoint, Subject, Sweep, View, Viewpoint};

use super::scenery::{Sweeper, bodies_of};
use super::subjects::{point, side_name};
use super::{FightCamera3D, UpdateMode};
use crate::convert::quaternion;
use crate::problems::{is_editor, warn};

/// It steps after nodes of the usual priority have moved.
const PRIORITY: i32 = 100;

fn tick_s() -> f32 {
    1.0 / Engine::singleton().get_physics_ticks_per_second() as f32
}

fn engine_time_scale() -> f32 {
    Engine::singleton().get_time_scale() as f32
}

impl FightCamera3D {
    pub(super) fn start(&mut self) {
        let mut node = self.base_mut();
        node.set_process(true);
        if is_editor() {
            return;
        }
        node.set_physics_process(true);
        node.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        node.set_keep_aspect_mode(KeepAspect::HEIGHT);
        if (node.get_process_priority(), node.get_physics_process_priority()) == (0, 0) {
            node.set_process_priority(PRIORITY);
            node.set_physics_process_priority(PRIORITY);
        }
    }

    pub(super) fn physics_tick(&mut self) {
        if self.update_mode == UpdateMode::Physics {
            self.advance(tick_s(), engine_time_scale());
        }
    }

    pub(super) fn frame(&mut self) {
        match self.update_mode {
            UpdateMode::Idle => {
                // At a time scale of 0 a frame has no length, so it is taken for a tick.
                let (delta, scale) = (self.base().get_process_delta_time(), engine_time_scale());
                self.advance(if scale > 0.0 { delta as f32 / scale } else { tick_s() }, scale);
            }
            UpdateMode::Physics if self.operator.view(1.0).is_none() => self.preview(),
            _ if self.base().get_tree().is_physics_interpolation_enabled() => {
                let fraction = Engine::singleton().get_physics_interpolation_fraction();
                self.show(self.operator.view(fraction as f32));
            }
            _ => {}
        }
    }

    /// A frame may be drawn before the first tick.
    fn preview(&mut self) {
        let view = self.watch(1.0, None, |operator, scene, scenery| {
            let mut operator = operator.clone();
            operator.step(scene, scenery, 0.0);
            operator.view(1.0)
        });
        self.show(view);
    }

    pub(super) fn advance(&mut self, real_s: f32, time_scale: f32) {
        let space = self.space();
        let report =
            self.watch(time_scale, space, |it, scene, scenery| it.step(scene, scenery, real_s));
        self.show(self.operator.view(1.0));
        self.tell_manager();
        report.fault.inspect(|fault| warn(&self.base(), fault));
        if report.cut {
            self.signals().camera_cut().emit();
        }
        if report.sides_changed {
            let [p1, p2] = Player::BOTH.map(|it| GString::from(side_name(self.operator.side(it))));
            self.signals().sides_changed().emit(&p1, &p2);
        }
        let mut occluders = report.fight.camera.occluders().to_vec();
        occluders.sort_unstable();
        if occluders != self.occluders {
            self.occluders = occluders;
            let nodes = self.get_occluders();
            self.signals().occluders_changed().emit(&nodes);
        }
    }

    pub(super) fn space(&self) -> Option<Gd<PhysicsDirectSpaceState3D>> {
        let is_felt = self.wall_mask | self.fade_mask != 0 && self.base().is_inside_tree();
        is_felt.then(|| self.base().get_world_3d()?.get_direct_space_state())?
    }

    /// Calls `step` with the scene as it is now.
    pub(super) fn watch<T>(
        &mut self,
        time_scale: f32,
        space: Option<Gd<PhysicsDirectSpaceState3D>>,
        step: impl FnOnce(&mut Operator, &Scene<'_>, Scenery<'_>) -> T,
    ) -> T {
        self.prepare();
        let (fighters, others) = (self.fighters(), self.other_subjects());
        let players = fighters.each_ref().map(|it| it.as_ref().map(|node| self.subject(node)));
        let mut subjects = Vec::from(Subject::players(players));
        subjects.extend(others.iter().map(|node| self.subject(node)));

        let names = self.operator.current_shot().map(|_| self.operator.setup.shots.point_names());
        let mut points = Vec::new();
        for name in names.iter().flatten().map(|name| name.as_str()) {
            let found = fighters.iter().enumerate().filter_map(|(index, fighter)| {
                Some(ShotPoint::new(index, name, point(fighter.as_ref()?, name)?.to_array()))
            });
            points.extend(found);
        }

        let own: Array<Rid> =
            fighters.iter().flatten().chain(&others).flat_map(bodies_of).collect();
        let (walls, fading) = (self.wall_mask, self.fade_mask);
        let space = |mask| space.as_ref().filter(|_| mask != 0);
        let solid = space(walls).map(|space| Sweeper::solid(space, &own, walls, fading));
        let fading = space(fading).map(|space| Sweeper::fading(space, &own, fading));
        let mut scenery = Scenery::default();
        [scenery.solid, scenery.fading] =
            [&solid, &fading].map(|it| it.as_ref().map(|it| it as &dyn Sweep));

        let size = self.base().get_viewport().map(|viewport| viewport.get_visible_rect().size);
        self.aspect = size.filter(|it| it.x.min(it.y) > 0.0).map(|it| it.x / it.y).or(self.aspect);
        let scene = Scene::new(&subjects)
            .points(&points)
            .viewpoint(if self.opposite { Viewpoint::Opposite } else { Viewpoint::Canonical })
            .time_scale(self.time_scale * time_scale);
        step(&mut self.operator, &self.aspect.map_or(scene, |it| scene.aspect(it)), scenery)
    }

    pub(super) fn show(&mut self, view: Option<View>) {
        let Some(view) = view.filter(|_| self.base().is_inside_tree()) else { return };
        let basis = Basis::from_quaternion(quaternion(view.rotation_xyzw()));
        let mut node = self.base_mut();
        node.set_global_transform(Transform3D::new(basis, Vector3::from_array(view.eye_xyz())));
        node.set_perspective(view.fov_y.to_degrees(), view.near, view.far);
    }
}
