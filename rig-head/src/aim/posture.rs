//! How the clip has left the body: where the chest is, and how far it leans from the horizon.
//!
//! A neck first undoes the chest's lean and then turns, so a runner looks aside with level eyes.
//! The *level frame* is the chest's, tipped upright by the shortest way. The gaze is a yaw and a
//! pitch in that frame.
//!
//! ```text
//!         level  │   ╱ chest
//!                │  ╱
//!                │ ╱  lean
//!                o──────▶ yaw 0, pitch 0
//! ```

use core::f32::consts::FRAC_PI_2;

use rig_math::Vec3;

use super::Plan;
use super::geometry::{Frame, Local, Rotor, Vector};
use super::joints::{Checked, Joints};
use super::real::{Real, TINY, atan2};

/// A chest is lying down or on its feet at these values of how upright it is. On its back or its
/// side that is the cosine of its lean, so they stand for 63° and 53°.
const LYING_TO_STANDING: [f32; 2] = [0.45, 0.6];
/// People hold their heads up far longer when they lean forward: with this, to 78° even over level
/// hips. Over upright hips, as in a crouch, they are never lying down.
const FORWARD_ALLOWANCE: f32 = 0.4;
/// Hips that a clip has moved by these parts of the character's height have begun to travel, and
/// have left the body's transform behind. For a person they are 0.25 and 0.5 m.
const SWAY_TO_TRAVEL: [f32; 2] = [0.15, 0.3];
/// How much of the change between standing and lying passes in a second.
const LEVELLING_RATE: f32 = 3.0;

/// The animated body, in model space.
pub(crate) struct Posture<F> {
    /// The chest frame, and the chest joint's own transform if the rig has a chest joint.
    pub(crate) chest: Frame<F>,
    pub(super) chest_joint: Option<Local<F>>,
    /// How far the clip has carried the body from its transform. A sway counts for nothing.
    pub(crate) travel: Vector<F>,
    pub(crate) lean: Lean<F>,
    pub(crate) level: Rotor<F>,
    /// The unit direction of the sky.
    pub(crate) up: Vector<F>,
    /// As [`State::standing`](super::State::standing).
    pub(crate) standing: F,
}

/// The chest's lean from the level frame, in radians.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Lean<F> {
    pub(crate) forward: F,
    pub(crate) left: F,
}

impl<F: Real> Lean<F> {
    /// The turn, in the chest frame, that undoes a `share` of the lean.
    #[inline(always)]
    pub(super) fn undo(self, share: F) -> Rotor<F> {
        Rotor::tilt(-self.forward * share, self.left * share)
    }
}

impl<F: Real> Posture<F> {
    /// `stood` is how far the character was standing at the last step.
    #[inline(always)]
    pub(crate) fn read<J: Joints<F>>(
        plan: &Plan<'_>,
        joints: &mut Checked<'_, F, J>,
        body: &Local<F>,
        stood: F,
    ) -> Self {
        let (layout, one) = (plan.layout, stood.splat(1.0));
        let up = sky(plan, body);
        let mut chest = Frame {
            position: Vector::splat(one, Vec3::zeros()),
            rotation: Rotor::splat(one, rig_math::Quat::identity()),
            scale: one,
        };
        let (mut chest_joint, mut hips_upright) = (None, one.splat(0.0));
        let mut travel = chest.position;
        for position in 0..layout.above_chest {
            let local = joints.link(position);
            let Local { translation, rotation, scale } = local;
            chest = match position {
                0 => Frame { position: translation, rotation, scale: scale.x },
                _ => chest.child(&local),
            };
            if position + 1 == layout.first_turned {
                hips_upright = chest.rotation.rotate(Vector::splat(one, layout.hips_up)).dot(up);
            }
            if position <= layout.first_turned {
                travel = chest.position - Vector::splat(one, layout.waist_at_rest);
            }
            chest_joint = Some(local);
        }
        let [sway, gone] = SWAY_TO_TRAVEL.map(|part| part * part * layout.height_squared);
        let mut part = one.splat(0.0);
        if F::any(travel.dot(travel).above(sway)) {
            part = travel.dot(travel).ramp([sway, gone + TINY]);
        }
        travel = travel * part;
        chest.rotation = chest.rotation * Rotor::splat(one, layout.chest);

        let sky = chest.rotation.unrotate(up);
        let allowance = (-sky.z).at_least(0.0) * (hips_upright.at_least(0.0) + FORWARD_ALLOWANCE);
        let stands = (sky.y + allowance).ramp(LYING_TO_STANDING);
        let standing = stood.toward(stands, one.splat(LEVELLING_RATE * plan.dt));

        // Past a right angle the lean shrinks again, so upside down there is no way round to choose.
        let sine = (sky.x * sky.x + sky.z * sky.z).sqrt();
        let angle = atan2(sine, sky.y.at_least(0.0)) * standing;
        let gain = angle / F::pick(sky.y.below(0.0), one, sine + TINY);
        let most = plan.config.max_tilt;
        let lean = Lean {
            forward: (-sky.z * gain).within(-FRAC_PI_2, FRAC_PI_2),
            left: (-sky.x * gain).within(-most, most),
        };
        let level = chest.rotation * lean.undo(one);
        Self { chest, chest_joint, travel, lean, level, up, standing }
    }
}

/// The world's up in model space, or the model's own once the body is tilted as far as a wall.
#[inline(always)]
fn sky<F: Real>(plan: &Plan<'_>, body: &Local<F>) -> Vector<F> {
    let (rotation, one) = (body.rotation, body.scale.x.splat(1.0));
    let world = body.mirror(Rotor { w: -rotation.w, ..rotation }.up());
    let own = Vector::splat(one, plan.layout.up);
    let trust = world.dot(own).ramp(plan.config.own_up_to_worlds);
    let is_steep = trust.below(1.0);
    if !F::any(is_steep) {
        return world;
    }
    let mixed = own + (world - own) * trust;
    Vector::pick(is_steep, mixed * (one / mixed.dot(mixed).sqrt()), world)
}
