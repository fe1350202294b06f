//! Whether the target is in front, and so what to look at.

use super::{
    Plan,
    geometry::{Local, Vector},
    lanes::{Heads, Lanes, TINY, rare},
    state::{Mark, State},
};
use crate::target::{CAMERA_KEYS, DIRECTION_KEYS, POINT_KEYS};

/// A body whose facing has less run than this for its rise (76°) is lying down. Then front and
/// behind are judged in three dimensions.
const LYING_DOWN: f32 = 0.25;
/// A target with less of its offset on the ground than this (81° up) has an unsteady heading, so
/// its frontness shrinks, which widens the hysteresis.
const OVERHEAD: f32 = 0.15;

/// A [`Target`](crate::Target) over lanes.
#[derive(Clone, Copy)]
pub(crate) struct Aim<F: Heads> {
    pub(crate) position: Vector<F>,
    pub(crate) forward: Vector<F>,
    pub(crate) weight: F,
    pub(crate) key: F,
}

impl<F: Heads> Aim<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn from_rows([position, forward]: [F::Four; 2]) -> Self {
        let (weight, key) = (F::part::<3>(position), F::part::<3>(forward));
        Self { position: Vector(position), forward: Vector(forward), weight, key }
    }
}

/// The target and the body that sees it.
pub(super) struct Sighting<F: Heads> {
    pub(super) key: F,
    pub(super) is_camera: F::Mask,
    /// What to look at if the side has not changed, in model space. With no target, it is the last
    /// mark. Going by the old side lets the aiming start before the new one is known.
    pub(super) mark: Mark<F>,
    /// Not finite if an input was not.
    pub(super) check: F,
    absent: F::Mask,
    is_direction: F::Mask,
    offset: Vector<F>,
    forward: Vector<F>,
    body: Local<F>,
}

/// Where the target is round the body: as [`State::frontness`] and [`State::side`].
pub(super) struct Side<F> {
    pub(super) frontness: F,
    pub(super) side: F,
}

impl<F: Heads> Sighting<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(state: &State<F>, body: Local<F>, aim: &Aim<F>) -> Self {
        let absent = aim.key.below(CAMERA_KEYS);
        let offset = aim.position - body.translation;
        let mut seen = Self {
            key: F::pick(absent, state.key, aim.key),
            is_camera: !absent & aim.key.below(POINT_KEYS),
            mark: state.mark,
            check: aim.weight,
            absent,
            is_direction: !aim.key.below(DIRECTION_KEYS),
            offset,
            forward: aim.forward,
            body,
        };
        let mark = seen.mark_for(state.side);
        seen.check = F::squeeze((offset + aim.forward).0 + mark.0);
        seen.mark = Mark::pick(absent, state.mark, mark);
        seen
    }

    /// What to look at for a target on this `side`, in model space.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn mark_for(&self, side: F) -> Mark<F> {
        let along = self.is_direction | (self.is_camera & side.below(0.0));
        let world = Vector::pick(along, self.forward, self.offset);
        let at = self.body.rotation.unrotate(world).0 * self.body.scale.0.inverse();
        Mark::new(Vector(at), side.splat(1.0).only_if(!along))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn side(&mut self, plan: &Plan<'_>, state: &State<F>) -> Side<F> {
        let mut from_origin = self.offset;
        if let Some(origin) = plan.layout.origin {
            rare();
            from_origin = self.offset - to_world(&self.body, origin);
        }
        let toward = Vector::pick(self.is_direction, self.forward, from_origin);
        let (frontness, size) = frontness(to_world(&self.body, plan.layout.facing), toward);
        self.check = self.check + size;
        let frontness = F::pick(self.absent, state.frontness, frontness);
        let in_front = (state.side * -plan.config.hysteresis).less(frontness);
        Side { frontness, side: F::pick(in_front, size.splat(1.0), size.splat(-1.0)) }
    }
}

#[cfg_attr(optimized, inline(always))]
fn to_world<F: Heads>(body: &Local<F>, model: rig_math::Vec3) -> Vector<F> {
    body.rotation.rotate(Vector::splat(body.scale.x(), model).times(body.scale))
}

/// The cosine of the angle on the ground between two vectors, and the product of their lengths.
#[cfg_attr(optimized, inline(always))]
fn frontness<F: Heads>(facing: Vector<F>, toward: Vector<F>) -> (F, F) {
    let [facing_x, facing_rise, facing_z] = facing.times(facing).parts();
    let [toward_x, toward_rise, toward_z] = toward.times(toward).parts();
    let [both_x, both_y, both_z] = facing.times(toward).parts();
    let (mut facing_squared, mut toward_squared, mut dot) =
        (facing_x + facing_z, toward_x + toward_z, both_x + both_z);
    let least = (toward_squared + toward_rise) * (OVERHEAD * OVERHEAD);
    let lying = facing_squared.less(facing_rise * (LYING_DOWN * LYING_DOWN));
    if F::any(lying) {
        rare();
        facing_squared = F::pick(lying, facing_squared + facing_rise, facing_squared);
        toward_squared = F::pick(lying, toward_squared + toward_rise, toward_squared);
        dot = F::pick(lying, dot + both_y, dot);
    }
    let lengths = facing_squared.root() * toward_squared.greatest(least).root();
    (dot / (lengths + TINY), lengths + facing_rise)
}
