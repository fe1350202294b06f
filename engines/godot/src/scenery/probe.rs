//! Queries of the physics space that see one kind of body.

use std::cell::RefCell;

use godot::classes::{
    PhysicsDirectSpaceState3D, PhysicsRayQueryParameters3D, PhysicsShapeQueryParameters3D, Shape3D,
};
use godot::prelude::*;

use super::{Kind, Rules};

/// The most bodies that one query is asked again for.
pub(super) const MOST_BODIES: usize = 64;

/// A straight way for a ball.
#[derive(Clone, Copy)]
pub(super) struct Path {
    pub(super) from: Vector3,
    pub(super) to: Vector3,
    pub(super) radius: f32,
}

impl Path {
    pub(super) fn new(from: [f32; 3], to: [f32; 3], radius: f32) -> Self {
        /// Godot refuses a smaller ball.
        const LEAST_RADIUS: f32 = 0.001;
        let [from, to] = [from, to].map(Vector3::from_array);
        Self { from, to, radius: radius.max(LEAST_RADIUS) }
    }

    pub(super) fn motion(self) -> Vector3 {
        self.to - self.from
    }

    /// Whether it looks for a floor. The back of a face is none: that is the inside of a pillar.
    pub(super) fn is_down(self) -> bool {
        let Vector3 { x, y, z } = self.motion();
        x == 0.0 && y < 0.0 && z == 0.0
    }

    /// How far along it is nearest to `point`, from 0 to 1.
    pub(super) fn fraction(self, point: Vector3) -> f32 {
        ((point - self.from).dot(self.motion()) / self.motion().length_squared()).clamp(0.0, 1.0)
    }
}

#[derive(Clone)]
pub(super) struct Body {
    pub(super) rid: Rid,
    pub(super) node: Option<Gd<Node3D>>,
}

impl Body {
    fn of(found: &VarDictionary) -> Option<Self> {
        let node = found.get("collider").and_then(|it| it.try_to().ok());
        Some(Self { rid: found.get("rid")?.try_to().ok()?, node })
    }
}

/// It lasts for one step.
pub(super) struct Probe<'a> {
    space: Gd<PhysicsDirectSpaceState3D>,
    pub(super) rules: &'a Rules,
    kind: Kind,
    ray: Gd<PhysicsRayQueryParameters3D>,
    shape: Gd<PhysicsShapeQueryParameters3D>,
    /// The bodies that have turned out not to be of its kind.
    others: RefCell<Vec<Rid>>,
}

impl<'a> Probe<'a> {
    pub(super) fn new(
        space: &Gd<PhysicsDirectSpaceState3D>,
        rules: &'a Rules,
        kind: Kind,
        solid: &Gd<Shape3D>,
    ) -> Self {
        let mut ray = PhysicsRayQueryParameters3D::new_gd();
        ray.set_collision_mask(rules.mask(kind));
        ray.set_hit_from_inside(kind == Kind::Fading);
        let mut shape = PhysicsShapeQueryParameters3D::new_gd();
        shape.set_collision_mask(rules.mask(kind));
        shape.set_shape(solid);
        Self { space: space.clone(), rules, kind, ray, shape, others: RefCell::default() }
    }

    /// Whether a body is of its kind. If not, no later query finds it.
    pub(super) fn wants(&self, body: &Body) -> bool {
        let is_wanted = self.rules.kind(body.rid, body.node.as_ref()) == Some(self.kind);
        self.others.borrow_mut().extend((!is_wanted).then_some(body.rid));
        is_wanted
    }

    /// The first body of its kind on the middle of a path that is not `passed`, and how far along.
    pub(super) fn ray(&self, path: Path, passed: &[Rid]) -> Option<(Body, f32)> {
        let mut query = self.ray.clone();
        query.set_from(path.from);
        query.set_to(path.to);
        query.set_hit_back_faces(!path.is_down());
        for _ in 0..MOST_BODIES {
            query.set_exclude(&self.left_out(passed));
            let found = self.space.clone().intersect_ray(&query);
            let body = Body::of(&found)?;
            if self.wants(&body) {
                return Some((body, path.fraction(found.get("position")?.try_to().ok()?)));
            }
        }
        None
    }

    /// Some of the bodies, of any kind, that its shape overlaps and that are not `passed`.
    pub(super) fn overlaps(&self, place: Transform3D, passed: &[Rid], most: usize) -> Vec<Body> {
        let query = self.placed(place, Vector3::ZERO, passed);
        let found = self.space.clone().intersect_shape_ex(&query).max_results(most as i32).done();
        found.iter_shared().filter_map(|found| Body::of(&found)).collect()
    }

    /// The fractions of `motion` between which its shape first touches a body of any kind.
    pub(super) fn cast(&self, from: Vector3, motion: Vector3) -> Option<[f32; 2]> {
        let query = self.placed(Transform3D::new(Basis::IDENTITY, from), motion, &[]);
        let fractions = self.space.clone().cast_motion(&query);
        <[f32; 2]>::try_from(fractions.as_slice()).ok().filter(|[safe, _]| *safe < 1.0)
    }

    fn placed(
        &self,
        place: Transform3D,
        motion: Vector3,
        passed: &[Rid],
    ) -> Gd<PhysicsShapeQueryParameters3D> {
        let mut query = self.shape.clone();
        query.set_transform(place);
        query.set_motion(motion);
        query.set_exclude(&self.left_out(passed));
        query
    }

    fn left_out(&self, passed: &[Rid]) -> Array<Rid> {
        self.others.borrow().iter().chain(passed).copied().collect()
    }
}
