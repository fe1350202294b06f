//! The frame in which a look is planned.

use core::f32::consts::{PI, TAU};

use rig_math::Vec3;

use crate::aim::{Angles, Local, Mark, Real, Rotor, Situation, Vector};

/// A look goes through the front, unless the way round the back is shorter than this, 60°.
const ROUND_THE_BACK: f32 = PI / 3.0;
/// The eyes lead the head's aim by no more than this to the side, 80°, and up or down, 50°. So they
/// always have a way to go that is not over the top or round the back.
const FURTHEST_LEAD: [f32; 2] = [1.4, 0.87];

/// The way that a player would say the character faces. No sway of a clip turns it.
pub(super) struct Stance<F> {
    rotation: Rotor<F>,
    /// The point level with the eyes that a resting head turns about.
    eye: Vector<F>,
}

/// A mark as it is seen from a [`Stance`].
pub(super) struct Bearing<F> {
    mark: Mark<F>,
    pub(super) angles: Angles<F>,
    distance: F,
}

impl<F: Real> Stance<F> {
    #[inline(always)]
    pub(super) fn new(Situation { plan, posture, side, .. }: &Situation<'_, F>) -> Self {
        let (layout, like) = (plan.layout, posture.standing);
        let upright = Rotor::splat(like, layout.upright);
        let eye = layout.head_at_rest + Vec3::y() * layout.eye_rise;
        Self {
            rotation: Rotor::pick(side.follows_pose(), posture.level, upright),
            eye: posture.chest.point(Vector::splat(like, eye)),
        }
    }

    /// How far it has turned to its left since it faced along `facing` in the world, which is then
    /// brought up to date.
    #[inline(always)]
    pub(super) fn turn_since(&self, body: &Local<F>, facing: &mut Vector<F>) -> F {
        let before = body.unturn(*facing);
        *facing = body.turn(self.rotation.ahead());
        -before.dot(self.rotation.left())
    }

    /// Whether two marks are seen further apart than a small `angle`. One with no direction always is.
    #[inline(always)]
    pub(super) fn are_apart(&self, marks: [Mark<F>; 2], angle: f32) -> F::Mask {
        let (from, to) = (marks[0].seen_from(self.eye), marks[1].seen_from(self.eye));
        let (across, along) = (from.cross(to), from.dot(to) * angle);
        (along * along).less(across.dot(across)) | !along.above(0.0)
    }

    #[inline(always)]
    pub(super) fn bearing(&self, mark: Mark<F>) -> Bearing<F> {
        let offset = self.rotation.unrotate(mark.seen_from(self.eye));
        Bearing { mark, angles: Angles::of(offset), distance: offset.length() }
    }

    /// The mark at `angles` that is as far off as `like`. At its own angles it is `like` itself.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn mark(&self, like: &Bearing<F>, angles: Angles<F>) -> Mark<F> {
        let off = angles - like.angles;
        let is_other = off.dot(off).above(1e-12);
        if !F::any(is_other) {
            return like.mark;
        }
        let along = self.rotation.rotate(Rotor::toward(angles).ahead());
        let at = self.eye * like.mark.parallax + along * like.distance;
        Mark { at: Vector::pick(is_other, at, like.mark.at), ..like.mark }
    }

    /// What the eyes go for when they want to look along `wanted`, and the head is aimed at `head`.
    #[inline(always)]
    pub(super) fn sight(&self, like: &Bearing<F>, wanted: Angles<F>, head: Angles<F>) -> Mark<F> {
        let (Angles { yaw, pitch }, [aside, steep]) = (way(head, wanted), FURTHEST_LEAD);
        let excess = Angles {
            yaw: yaw - yaw.within(-aside, aside),
            pitch: pitch - pitch.within(-steep, steep),
        };
        self.mark(like, wanted - excess)
    }
}

/// The change of angles that takes a look `from` one place `to` another.
#[inline(always)]
pub(super) fn way<F: Real>(from: Angles<F>, to: Angles<F>) -> Angles<F> {
    let Angles { yaw, pitch } = to - from;
    Angles { yaw: F::pick(yaw.abs().above(TAU - ROUND_THE_BACK), yaw.wrapped(), yaw), pitch }
}
