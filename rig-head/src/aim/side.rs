//! Whether the target is in front, and so what to look at.
//!
//! The body's transform says which way a character faces, so no twist or spin of a clip changes
//! sides. Only a pose that stays turned round or lying down takes its place. A clip that carries
//! the body away takes the origin along.

use super::geometry::{Local, Vector};
use super::real::{Real, TINY};
use super::{Mark, Plan, Posture, Request, Side};

/// A pose goes astray 70° from the body's facing, and is back within 55°. These are their cosines.
const ASTRAY: [f32; 2] = [0.34, 0.57];
/// It is believed after this many seconds, which is longer than a spinning kick shows its back.
const BELIEVED_AFTER_S: f32 = 0.8;
/// It is forgotten this many times as fast, so a spin that goes on never adds up.
const FORGETTING: f32 = 3.0;
/// Someone on the floor meets a camera above them even from their side, so their front is tipped
/// toward the sky by this much. It is under 1, so that lying face down still faces the floor.
const SKYWARD: f32 = 0.9;
/// A body whose facing has less run than this for its rise (76°) is lying down.
const LYING_DOWN: f32 = 0.25;
/// A target with less of its offset on the ground than this (81° up) has an unsteady heading, so
/// its frontness shrinks, which widens the hysteresis.
const OVERHEAD: f32 = 0.15;

impl<F: Real> Side<F> {
    /// The side that the target is on, one step after `self`.
    #[inline(always)]
    pub(crate) fn next(
        self,
        plan: &Plan<'_>,
        body: &Local<F>,
        posture: &Posture<F>,
        request: &Request<F>,
    ) -> Self {
        let one = self.sign.splat(1.0);
        let mut facing = Vector::splat(one, plan.layout.facing);
        let mut offset = request.position - body.translation;
        let mut lying = posture.standing.below(0.5);

        let least = F::pick(self.follows_pose(), one.splat(ASTRAY[1]), one.splat(ASTRAY[0]));
        let astray = lying | posture.level.ahead().dot(facing).less(least);
        let passed = F::pick(astray, one.splat(plan.dt), one.splat(-FORGETTING * plan.dt));
        let astray_s = (self.astray_s + passed).within(0.0, 1.0);

        let by_pose = Self { astray_s, ..self }.follows_pose();
        let origin = Vector::splat(one, plan.layout.origin) + posture.travel;
        if F::any(by_pose | origin.dot(origin).above(0.0)) {
            facing = Vector::pick(by_pose, posture.front(), facing);
            offset = offset - body.to_parent(Vector::pick(by_pose, posture.chest.position, origin));
        }
        lying = lying & by_pose;

        let toward = Vector::pick(request.is_direction, request.forward, offset);
        let measured = frontness(body.to_parent(facing), toward, lying);
        let frontness = F::pick(request.is_none, self.frontness, measured);
        let in_front = (self.sign * -plan.config.hysteresis).less(frontness);
        Self { frontness, sign: F::pick(in_front, one, -one), astray_s }
    }

    /// Whether front and behind go by the pose, and not by the body's transform.
    #[inline]
    pub(crate) fn follows_pose(self) -> F::Mask {
        self.astray_s.above(BELIEVED_AFTER_S)
    }

    /// What to look at for a target on this side.
    #[inline(always)]
    pub(crate) fn mark(self, body: &Local<F>, request: &Request<F>) -> Mark<F> {
        let along = request.is_direction | (request.is_camera & self.sign.below(0.0));
        let world = Vector::pick(along, request.forward, request.position - body.translation);
        Mark { at: body.to_own(world), parallax: self.sign.splat(1.0).only_if(!along) }
    }
}

impl<F: Real> Posture<F> {
    /// The way that a player would say the pose faces, in model space.
    #[inline(always)]
    pub(crate) fn front(&self) -> Vector<F> {
        self.level.ahead() + self.up * ((-self.standing + 1.0) * SKYWARD)
    }
}

/// The cosine of the angle between two directions of the world: on the ground, or in three
/// dimensions for a character that is `lying` or whose facing is steep.
#[inline(always)]
fn frontness<F: Real>(facing: Vector<F>, toward: Vector<F>, lying: F::Mask) -> F {
    let run_squared = facing.x * facing.x + facing.z * facing.z;
    let lying = lying | run_squared.less(facing.y * facing.y * (LYING_DOWN * LYING_DOWN));
    let least = toward.dot(toward) * (OVERHEAD * OVERHEAD);
    let facing = Vector { y: facing.y.only_if(lying), ..facing };
    let toward = Vector { y: toward.y.only_if(lying), ..toward };
    let lengths = facing.dot(facing).sqrt() * toward.dot(toward).max(least).sqrt();
    // A length whose square is too small for `f32` is 0, while the product may not be.
    (facing.dot(toward) / (lengths + TINY)).within(-1.0, 1.0)
}
