//! Whether the target is in front, and so what to look at.

use super::{
    Plan,
    geometry::{Local, Rotor, Vector},
    lanes::{Heads, Lanes, TINY},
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
    #[inline(always)]
    pub(crate) fn from_rows([position, forward]: [F::Four; 2]) -> Self {
        let (weight, key) = (F::part::<3>(position), F::part::<3>(forward));
        Self { position: Vector(position), forward: Vector(forward), weight, key }
    }
}

/// The target as the body sees it.
pub(super) struct Sighting<F: Heads> {
    pub(super) frontness: F,
    pub(super) side: F,
    pub(super) key: F,
    pub(super) is_camera: F::Mask,
    /// What to look at if the side has not changed, in model space. With no target, it is the last
    /// mark. Going by the old side lets the aiming start before the new one is known.
    pub(super) mark: Mark<F>,
    /// Not finite if an input was not.
    pub(super) check: F,
    offset: Vector<F>,
    forward: Vector<F>,
    body_rotation: Rotor<F>,
    inverse_scale: Vector<F>,
}

impl<F: Heads> Sighting<F> {
    #[inline(always)]
    pub(super) fn new(plan: &Plan<'_>, state: &State<F>, body: &Local<F>, aim: &Aim<F>) -> Self {
        let absent = aim.key.below(CAMERA_KEYS);
        let is_camera = !absent & aim.key.below(POINT_KEYS);
        let is_direction = !aim.key.below(DIRECTION_KEYS);
        let offset = aim.position - body.translation;
        let mut from_origin = offset;
        if plan.layout.origin != rig_math::Vec3::zeros() {
            from_origin = offset - to_world(body, plan.layout.origin);
        }
        let toward = Vector::pick(is_direction, aim.forward, from_origin);
        let (frontness, size) = frontness(to_world(body, plan.layout.facing), toward);
        let frontness = F::pick(absent, state.frontness, frontness);
        let in_front = (state.side * -plan.config.hysteresis).less(frontness);
        let inverse_scale = Vector(body.scale.0.inverse());
        let mut seen = Self {
            frontness,
            side: F::pick(in_front, size.splat(1.0), size.splat(-1.0)),
            key: F::pick(absent, state.key, aim.key),
            is_camera,

            mark: state.mark,
            check: size + F::squeeze((offset + aim.forward + inverse_scale).0),
            offset,
            forward: aim.forward,
            body_rotation: body.rotation,
            inverse_scale,
        };
        seen.mark = Mark::pick(
            absent,
            state.mark,
            seen.mark_for(is_direction | (is_camera & state.side.below(0.0))),
        );
        seen
    }

    /// The target's forward where `along` is set, and elsewhere its position, in model space.
    #[inline(always)]
    pub(super) fn mark_for(&self, along: F::Mask) -> Mark<F> {
        let world = Vector::pick(along, self.forward, self.offset);
        let at = self.body_rotation.unrotate(world).times(self.inverse_scale);
        Mark::new(at, self.side.splat(1.0).only_if(!along))
    }
}

#[inline(always)]
fn to_world<F: Heads>(body: &Local<F>, model: rig_math::Vec3) -> Vector<F> {
    body.rotation.rotate(Vector::splat(body.scale.x(), model).times(body.scale))
}

/// The cosine of the angle on the ground between two vectors, and the product of their lengths.
#[inline(always)]
fn frontness<F: Heads>(facing: Vector<F>, toward: Vector<F>) -> (F, F) {
    let [facing_x, facing_rise, facing_z] = facing.times(facing).parts();
    let [toward_x, toward_rise, toward_z] = toward.times(toward).parts();
    let [both_x, both_y, both_z] = facing.times(toward).parts();
    let (mut facing_squared, mut toward_squared, mut dot) =
        (facing_x + facing_z, toward_x + toward_z, both_x + both_z);
    let least = (toward_squared + toward_rise) * (OVERHEAD * OVERHEAD);
    let lying = facing_squared.less(facing_rise * (LYING_DOWN * LYING_DOWN));
    if F::any(lying) {
        facing_squared = F::pick(lying, facing_squared + facing_rise, facing_squared);
        toward_squared = F::pick(lying, toward_squared + toward_rise, toward_squared);
        dot = F::pick(lying, dot + both_y, dot);
    }
    let lengths = facing_squared.root() * toward_squared.greatest(least).root();
    (dot / (lengths + TINY), lengths + facing_rise)
}
