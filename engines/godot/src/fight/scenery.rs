//! Walls, through Godot's own physics.

use std::cell::RefCell;

use godot::classes::{
    CollisionObject3D, PhysicsDirectSpaceState3D, PhysicsServer3D, PhysicsShapeQueryParameters3D,
    SphereShape3D,
};
use godot::prelude::*;
use rig_fight::{Hit, Sweep};

use crate::link::within;

/// The bodies that are part of a subject: those below it, and one that it is the model of.
pub(super) fn bodies_of(subject: &Gd<Node3D>) -> Vec<Rid> {
    let above = std::iter::successors(subject.get_parent(), |node| node.get_parent());
    let carrier = above.filter_map(|node| node.try_cast::<CollisionObject3D>().ok()).take(1);
    let carrier = carrier.filter(|body| !body.is_class("StaticBody3D"));
    within(&subject.clone().upcast()).into_iter().chain(carrier).map(|it| it.get_rid()).collect()
}

/// Sweeps a ball through the bodies of some layers.
pub(super) struct Sweeper {
    space: RefCell<Gd<PhysicsDirectSpaceState3D>>,
    ball: Gd<SphereShape3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
    left_out: Array<Rid>,
    /// Whether to report every body on the way, and not only the first.
    finds_all: bool,
    /// The layers whose bodies are passed through.
    open_mask: u32,
}

impl Sweeper {
    /// One that finds the first body that is in `mask` and not in `open_mask`.
    pub(super) fn solid(
        space: &Gd<PhysicsDirectSpaceState3D>,
        left_out: &Array<Rid>,
        mask: u32,
        open_mask: u32,
    ) -> Self {
        let (ball, mut query) = (SphereShape3D::new_gd(), PhysicsShapeQueryParameters3D::new_gd());
        query.set_shape(&ball);
        query.set_collision_mask(mask);
        let (space, left_out) = (RefCell::new(space.clone()), left_out.clone());
        Self { space, ball, query, left_out, finds_all: false, open_mask }
    }

    /// One that finds each body in `mask`.
    pub(super) fn fading(
        space: &Gd<PhysicsDirectSpaceState3D>,
        left_out: &Array<Rid>,
        mask: u32,
    ) -> Self {
        Self { finds_all: true, ..Self::solid(space, left_out, mask, 0) }
    }

    /// The fractions of `motion` between which the ball first touches something.
    fn cast(&self, from: Vector3, motion: Vector3) -> Option<[f32; 2]> {
        let mut query = self.query.clone();
        query.set_transform(Transform3D::new(Basis::IDENTITY, from));
        query.set_motion(motion);
        let fractions = self.space.borrow_mut().cast_motion(&query);
        <[f32; 2]>::try_from(fractions.as_slice()).ok().filter(|[safe, _]| *safe < 1.0)
    }

    /// The body that the ball overlaps at `centre`, and its node's id.
    fn body_at(&self, centre: Vector3) -> Option<(Rid, u64)> {
        let mut query = self.query.clone();
        query.set_transform(Transform3D::new(Basis::IDENTITY, centre));
        query.set_motion(Vector3::ZERO);
        let found = self.space.borrow_mut().intersect_shape_ex(&query).max_results(1).done();
        let found = found.front()?;
        let id: i64 = found.get("collider_id")?.try_to().ok()?;
        Some((found.get("rid")?.try_to().ok()?, id.cast_unsigned()))
    }
}

impl Sweep for Sweeper {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius_m: f32, report: &mut dyn FnMut(Hit)) {
        /// The most bodies that one sweep meets.
        const MOST: usize = 8;
        /// Godot refuses a smaller ball.
        const LEAST_RADIUS: f32 = 0.001;
        self.ball.clone().set_radius(radius_m.max(LEAST_RADIUS));
        let from = Vector3::from_array(from);
        let (motion, mut passed) =
            (Vector3::from_array(to) - from, self.left_out.duplicate_shallow());
        for _ in 0..MOST {
            self.query.clone().set_exclude(&passed);
            let Some([safe, hit]) = self.cast(from, motion) else { return };
            let body = self.body_at(from + motion * hit);
            let layers = |(rid, _)| PhysicsServer3D::singleton().body_get_collision_layer(rid);
            let is_open = body.is_some_and(|body| layers(body) & self.open_mask != 0);
            if !is_open {
                // A cast is good to about 1/256 of its length, which would show as a tremor.
                // The second overlaps both ends, as Godot may miss a contact at either.
                let (start, span) = ((2.0 * safe - hit).max(0.0), 3.0 * (hit - safe));
                let finer = self.cast(from + motion * start, motion * span);
                let fraction = finer.map_or(safe, |[safe, _]| (start + span * safe).min(hit));
                report(Hit::new(fraction, body.map_or(0, |(_, id)| id)));
            }
            match body {
                Some((rid, _)) if is_open || self.finds_all => passed.push(rid),
                _ => return,
            }
        }
    }
}
