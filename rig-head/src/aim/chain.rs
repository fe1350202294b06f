//! Sharing the turn over the spine, the neck and the head.
//!
//! All of it is in the frame of the animated chest. There each joint ends up as `turn * animated`,
//! where `turn` is the part of the whole that the joints so far have taken.

use rig_math::{Quat, Vec3};

use super::geometry::{Angles, Frame, Rotor, Vector};
use super::joints::{Checked, Joints};
use super::real::{Real, TINY};
use super::{Lean, Plan, Posture};

/// What the joints below the head share: undoing the chest's lean, and then turning by `angles`.
pub(super) struct Bend<'a, F> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) posture: &'a Posture<F>,
    /// The lean of the step before, which is known before this pose has been read. The head makes
    /// up the difference.
    pub(super) lean: Lean<F>,
    pub(super) angles: Angles<F>,
    /// How firmly the tracker holds the neck against the clip, from 0 to 1.
    pub(super) hold: F,
}

/// The chain once everything below the head has turned.
pub(super) struct Neck<F: Real> {
    /// The head joint's position and scale, in model space.
    pub(super) pivot: Vector<F>,
    pub(super) scale: F,
    /// From the head joint to the eye point, before the gaze turns it.
    pub(super) eye: Vector<F>,
    /// The head's parent in the chest frame.
    parent: Rotor<F>,
    animated: Rotor<F>,
    /// What is done to the face before the gaze turns it, for the heads in `keeps`.
    kept: Rotor<F>,
    keeps: F::Mask,
}

impl<F: Real> Bend<'_, F> {
    /// Turns the spine and the neck. The face is to be rolled by `roll`.
    #[inline(always)]
    pub(super) fn turn_to_head<J: Joints<F>>(
        &self,
        joints: &mut Checked<'_, F, J>,
        roll: F,
    ) -> Neck<F> {
        let (layout, chest, hold) = (self.plan.layout, self.posture.chest, self.hold);
        let is_masked = self.plan.config.mask_neck;
        let mut parent = self.turn_spine(joints);
        let mut unturned = Rotor::splat(hold, layout.chest_inverse);
        let head = layout.links.len() - 1;
        for position in layout.above_chest..head {
            let (link, local) = (&layout.links[position], joints.link(position));
            let mut own = local.rotation;
            if link.slot.is_some() && is_masked {
                own = own.blend(Rotor::splat(hold, link.rest), hold);
            }
            unturned = unturned * own;
            let mut rotation = self.through(position) * unturned;
            // Turns about different axes add up to a little more than their shares.
            if let Some(limit) = layout.limits.iter().find(|limit| limit.position == position) {
                let carried = parent.rotation * own;
                rotation = carried * (carried.inverse() * rotation).at_most(limit.angle);
            }
            joints.write(link.slot, local.rotation, parent.rotation.inverse() * rotation);
            parent = Frame { rotation, ..parent.child(&local) };
        }
        let local = joints.link(head);
        let Frame { position, scale, .. } = parent.child(&local);

        let mut eye = Vector::splat(hold, layout.eye) * scale;
        let mut kept = Rotor::splat(hold, Quat::identity());
        let keeps = hold.below(if is_masked { 1.0 } else { f32::MAX }) | !roll.is_zero();
        if F::any(keeps) {
            let face = unturned * local.rotation * Rotor::splat(hold, layout.face);
            let face = self.posture.lean.undo(hold.splat(-1.0)) * face;
            kept = face.blend(if is_masked { kept } else { face.roll() }, hold);
            kept = kept * Rotor::tilt(roll.splat(0.0), roll);
            eye = Vector::pick(keeps, kept.rotate(eye), eye);
        }
        let pivot = chest.position + chest.rotation.rotate(position);
        Neck { pivot, scale, eye, parent: parent.rotation, animated: local.rotation, kept, keeps }
    }

    /// Turns the `face` so, in the level frame, and gives the face frame there.
    #[inline(always)]
    pub(super) fn turn_head<J: Joints<F>>(
        &self,
        joints: &mut Checked<'_, F, J>,
        neck: &Neck<F>,
        mut face: Rotor<F>,
    ) -> Rotor<F> {
        let (layout, one) = (self.plan.layout, self.hold.splat(1.0));
        if F::any(neck.keeps) {
            face = Rotor::pick(neck.keeps, face * neck.kept, face);
        }
        let level = neck.parent.inverse() * self.posture.lean.undo(one);
        let mut local = level * (face * Rotor::splat(one, layout.face_inverse));
        let link = &layout.links[layout.links.len() - 1];
        // The gaze is already within about its reach. A sideways lean or a roll can ask for more.
        if let Some(limit) = layout.head_limit {
            let masked = if self.plan.config.mask_neck { self.hold } else { one.splat(0.0) };
            let unturned = neck.animated.blend(Rotor::splat(one, link.rest), masked);
            local = unturned * (unturned.inverse() * local).at_most(limit);
            face = level.inverse() * local * Rotor::splat(one, layout.face);
        }
        joints.write(link.slot, neck.animated, local);
        face
    }

    /// Gives the turned chest joint in the animated chest's frame, with its scale in model space.
    #[inline(always)]
    fn turn_spine<J: Joints<F>>(&self, joints: &mut Checked<'_, F, J>) -> Frame<F> {
        let (layout, mut scale) = (self.plan.layout, self.posture.chest.scale);
        let mut animated = Rotor::splat(scale, layout.chest_inverse);
        let mut chest =
            Frame { position: Vector::splat(scale, Vec3::zeros()), rotation: animated, scale };
        let Some(mut local) = self.posture.chest_joint else { return chest };
        let mut turn = self.through(layout.above_chest - 1);
        chest.rotation = turn * animated;

        // The chest frame is known only at the top, so the spine is turned from there down.
        for position in (layout.first_turned..layout.above_chest).rev() {
            let slot = layout.links[position].slot;
            if position == layout.first_turned {
                joints.write(slot, local.rotation, local.rotation * turn.seen_from(animated));
                break;
            }
            let below = self.through(position - 1);
            let own = (below.inverse() * turn).seen_from(animated);
            joints.write(slot, local.rotation, local.rotation * own);
            animated = animated * local.rotation.inverse();
            scale = scale / local.scale.x;
            let bone = animated.rotate(local.translation * scale);
            chest.position = chest.position + (below.rotate(bone) - bone);
            (turn, local) = (below, joints.link(position - 1));
        }
        chest
    }

    /// The turn that the joints up to and including the one at `position` take.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn through(&self, position: usize) -> Rotor<F> {
        let (Plan { config, layout, .. }, lean) = (self.plan, self.lean);
        let mut share = self.hold.splat(config.share(layout.links[position].turned));
        // What a joint's limit holds back is left to the head.
        for limit in layout.limits.iter().filter(|limit| limit.position <= position) {
            let Angles { yaw, pitch } = self.angles;
            let whole = Vector { x: pitch + lean.forward, y: yaw, z: lean.left };
            let most = share.splat(limit.angle) / (whole.dot(whole).sqrt() + TINY);
            share = share + (most - config.share(limit.part)).at_most(0.0);
        }
        lean.undo(share * self.hold) * Rotor::toward(self.angles * share)
    }
}
