//! Whether the target is in front, and so what to look at.

use super::{
    Plan,
    geometry::{Local, Rotor, Vector},
    lanes::{Lanes, TINY},
    state::{Mark, State},
};
use crate::target::{CAMERA_KEYS, DIRECTION_KEYS, POINT_KEYS};

/// A body tilted until this little of its facing is level (75°) is lying down, and then front and
/// behind are judged in three dimensions.
const LYING_DOWN: f32 = 0.25;
/// A target with less of its offset on the ground than this (81° up) has an unsteady heading, so
/// its frontness shrinks, which widens the hysteresis.
const OVERHEAD: f32 = 0.15;

/// A [`Target`](crate::Target) over lanes.
#[derive(Clone, Copy)]
pub(crate) struct Aim<F> {
    pub(crate) position: Vector<F>,
    pub(crate) forward: Vector<F>,
    pub(crate) weight: F,
    pub(crate) key: F,
}

impl<F: Copy> Aim<F> {
    #[inline(always)]
    pub(crate) fn from_rows([[x, y, z, weight], forward]: [[F; 4]; 2]) -> Self {
        let position = Vector { x, y, z };
        let [x, y, z, key] = forward;
        Self { position, forward: Vector { x, y, z }, weight, key }
    }
}

/// The target as the body sees it.
pub(super) struct Sighting<F: Lanes> {
    pub(super) frontness: F,
    pub(super) side: F,
    pub(super) key: F,
    pub(super) is_camera: F::Mask,
    /// Whether the gaze goes along the target's forward, and not to its position.
    pub(super) along: F::Mask,
    /// What to look at, in model space. With no target, it is the last one.
    pub(super) mark: Mark<F>,
    /// Not finite if an input was not.
    pub(super) check: F,
    offset: Vector<F>,
    forward: Vector<F>,
    body_rotation: Rotor<F>,
    inverse_scale: Vector<F>,
}

impl<F: Lanes> Sighting<F> {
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
        let Vector { x, y, z } = body.scale;
        let inverse_scale = Vector { x: x.inverse(), y: y.inverse(), z: z.inverse() };
        let mut seen = Self {
            frontness,
            side: F::pick(in_front, x.splat(1.0), x.splat(-1.0)),
            key: F::pick(absent, state.key, aim.key),
            is_camera,
            along: is_direction | (is_camera & !in_front),
            mark: state.mark,
            check: size + (offset + aim.forward + inverse_scale).sum() + aim.weight,
            offset,
            forward: aim.forward,
            body_rotation: body.rotation,
            inverse_scale,
        };
        seen.mark = Mark::pick(absent, state.mark, seen.mark_for(seen.along));
        seen
    }

    /// The target's forward where `along` is set, and elsewhere its position, in model space.
    #[inline(always)]
    pub(super) fn mark_for(&self, along: F::Mask) -> Mark<F> {
        let world = Vector::pick(along, self.forward, self.offset);
        let at = self.body_rotation.unrotate(world).times(self.inverse_scale);
        Mark { at, w: at.x.splat(1.0).only_if(!along) }
    }
}

impl<F: Lanes> Mark<F> {
    #[inline(always)]
    pub(super) fn pick(mask: F::Mask, if_set: Self, otherwise: Self) -> Self {
        Self {
            at: Vector::pick(mask, if_set.at, otherwise.at),
            w: F::pick(mask, if_set.w, otherwise.w),
        }
    }
}

#[inline(always)]
fn to_world<F: Lanes>(body: &Local<F>, model: rig_math::Vec3) -> Vector<F> {
    body.rotation.rotate(Vector::splat(body.scale.x, model).times(body.scale))
}

/// The cosine of the angle on the ground between two vectors, and the product of their lengths.
#[inline(always)]
fn frontness<F: Lanes>(facing: Vector<F>, toward: Vector<F>) -> (F, F) {
    let facing_level = facing.x * facing.x + facing.z * facing.z;
    let toward_level = toward.x * toward.x + toward.z * toward.z;
    let (facing_rise, toward_rise) = (facing.y * facing.y, toward.y * toward.y);
    let lying = facing_level.less((facing_level + facing_rise) * (LYING_DOWN * LYING_DOWN));
    let dot = facing.x * toward.x + facing.z * toward.z + (facing.y * toward.y).only_if(lying);
    let least = (toward_level + toward_rise) * (OVERHEAD * OVERHEAD);
    let lengths = (facing_level + facing_rise.only_if(lying)).root()
        * (toward_level + toward_rise.only_if(lying)).greatest(least).root();
    (dot / (lengths + TINY), lengths + facing_rise)
}
