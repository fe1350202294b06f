//! Sharing the turn over the spine, the neck and the head.
//!
//! All of it is in the frame of the animated chest. There each joint ends up as `turn * animated`,
//! where `turn` is the yaw and pitch that the joints so far have taken, so no joint gains roll.

use super::{
    Joints, Plan,
    geometry::{Angles, Local, Rotor, Vector},
    lanes::{Heads, Lanes},
};
use crate::rig::Link;

/// Scale factors that differ by less than this fraction are one scale, rounded by an exporter.
pub(crate) const SAME_SCALE: f32 = 1e-4;

/// A place in model space.
#[derive(Clone, Copy)]
pub(crate) struct Frame<F: Heads> {
    pub(crate) position: Vector<F>,
    pub(crate) rotation: Rotor<F>,
    pub(crate) scale: F,
}

/// The chain once everything below the head has turned.
pub(super) struct Neck<F: Heads> {
    pub(super) chest: Frame<F>,
    /// The head joint's position in the chest frame, and its scale in model space.
    pub(super) pivot: Vector<F>,
    pub(super) scale: F,
    /// From the head joint to the eye point, before the head turns.
    pub(super) eye: Vector<F>,
    /// The head's parent in the chest frame.
    parent: Rotor<F>,
    animated: Rotor<F>,
    /// What remains of the clip's own head motion, in the chest frame.
    kept: Rotor<F>,
}

/// One pass over a chain.
pub(super) struct Walk<'a, F: Heads, J> {
    plan: &'a Plan<'a>,
    pub(super) joints: &'a mut J,
    /// How firmly the tracker holds the neck against the clip, from 0 to 1.
    pub(super) hold: F,
    /// Whether every lane is fully held and masked, so that nothing of a clip's neck is kept.
    masked: bool,
    /// Lanes whose pose is passed through untouched.
    idle: F::Mask,
    /// Lanes in which every scale so far was positive and the same on all three axes.
    pub(super) plain: F::Mask,
    /// Not finite if a result was not.
    pub(super) check: F,
}

impl<'a, F: Heads, J: Joints<F>> Walk<'a, F, J> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(
        plan: &'a Plan<'a>,
        joints: &'a mut J,
        hold: F,
        idle: F::Mask,
        masked: bool,
    ) -> Self {
        Self { plan, joints, hold, masked, idle, plain: idle | !idle, check: hold }
    }

    /// Turns the spine and the neck by their shares of `angles`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn turn_to_head(&mut self, angles: Angles<F>) -> Neck<F> {
        let (layout, like) = (self.plan.layout, self.hold);
        let (chest, mut pivot, mut parent) = self.turn_spine(angles);
        let mut unturned = Rotor::splat(like, layout.chest_inverse);
        let mut scale = chest.scale;
        let head = self.plan.links.len() - 1;
        for position in layout.above_chest..head {
            let (link, local) = (&self.plan.links[position], self.read(position));
            pivot = pivot + parent.rotate(local.translation * scale);
            scale = scale * local.scale.x();
            let mut own = local.rotation;
            if link.slot.is_some() && (self.masked || self.plan.config.mask_neck) {
                let rest = Rotor::splat(like, link.rest);
                own = if self.masked { rest } else { own.blend(rest, self.hold) };
            }
            unturned = unturned.times(own);
            let turned = self.share(link, angles).times(unturned);
            self.write(link.slot, local.rotation, parent.to(turned));
            parent = turned;
        }
        let local = self.read(head);
        pivot = pivot + parent.rotate(local.translation * scale);
        scale = scale * local.scale.x();

        let mut eye = Vector::splat(like, layout.eye) * scale;
        let mut kept = Rotor::splat(like, rig_math::Quat::identity());
        if !self.masked {
            let face = unturned.times(local.rotation).times(Rotor::splat(like, layout.face));
            kept =
                face.blend(if self.plan.config.mask_neck { kept } else { face.roll() }, self.hold);
            eye = Vector::pick(self.keeps_clip(), kept.rotate(eye), eye);
        }
        Neck { chest, pivot, scale, eye, parent, animated: local.rotation, kept }
    }

    /// Points the face along `angles`, and gives the face frame in the chest frame.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn turn_head(&mut self, neck: &Neck<F>, angles: Angles<F>) -> Rotor<F> {
        let layout = self.plan.layout;
        let mut face = Rotor::toward(angles);
        if !self.masked {
            face = Rotor::pick(self.keeps_clip(), face.times(neck.kept), face);
        }
        let local = neck.parent.to(face).times(Rotor::splat(self.hold, layout.face_inverse));
        self.write(self.plan.links[self.plan.links.len() - 1].slot, neck.animated, local);
        face
    }

    /// Gives an eye joint a rotation, as far as the tracker has hold of it.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn turn_eye(&mut self, eye: usize, rotation: Rotor<F>) {
        let layout = self.plan.layout;
        let animated =
            self.joints.read(self.plan.links.len() + eye, layout.eyes[eye].index).rotation;
        let slot = layout.turned.len() - layout.eyes.len() + eye;
        self.write(Some(slot), animated, animated.blend(rotation, self.hold));
    }

    /// Gives the animated chest frame, and the turned chest joint's position and rotation in it.
    #[cfg_attr(optimized, inline(always))]
    fn turn_spine(&mut self, angles: Angles<F>) -> (Frame<F>, Vector<F>, Rotor<F>) {
        let (layout, like) = (self.plan.layout, self.hold);
        let mut shift = Vector::splat(like, rig_math::Vec3::zeros());
        let mut animated = Rotor::splat(like, layout.chest_inverse);
        let Some(top) = layout.above_chest.checked_sub(1) else {
            let rotation = animated.inverse();
            return (Frame { position: shift, rotation, scale: like.splat(1.0) }, shift, animated);
        };
        let (chest, mut local) = self.find_chest(top);
        let mut turn = self.share(&self.plan.links[top], angles);
        let turned_chest = turn.times(animated);

        // The chest frame is known only at the top, so the spine is turned from there down.
        let mut scale = chest.scale;
        for position in (layout.first_turned..=top).rev() {
            let slot = self.plan.links[position].slot;
            if position == layout.first_turned {
                self.write(slot, local.rotation, local.rotation.times(turn.seen_from(animated)));
                break;
            }
            let below = self.share(&self.plan.links[position - 1], angles);
            let own = below.to(turn).seen_from(animated);
            self.write(slot, local.rotation, local.rotation.times(own));
            animated = animated.times(local.rotation.inverse());
            scale = scale / local.scale.x();
            let bone = animated.rotate(local.translation * scale);
            shift = shift + (below.rotate(bone) - bone);
            (turn, local) = (below, self.read(position - 1));
        }
        (chest, shift, turned_chest)
    }

    /// The chest frame in model space, and the local transform of the chest joint, at `top`.
    #[cfg_attr(optimized, inline(always))]
    fn find_chest(&mut self, top: usize) -> (Frame<F>, Local<F>) {
        let mut local = self.read(0);
        let mut at =
            Frame { position: local.translation, rotation: local.rotation, scale: local.scale.x() };
        for position in 1..top + 1 {
            local = self.read(position);
            at = Frame {
                position: at.position + at.rotation.rotate(local.translation * at.scale),
                rotation: at.rotation.times(local.rotation),
                scale: at.scale * local.scale.x(),
            };
        }
        at.rotation = at.rotation.times(Rotor::splat(at.scale, self.plan.layout.chest));
        (at, local)
    }

    /// The turn that the joints up to and including `link` take.
    #[cfg_attr(optimized, inline(always))]
    fn share(&self, link: &Link, angles: Angles<F>) -> Rotor<F> {
        let [spine, neck] = self.plan.config.shares;
        Rotor::toward(angles.scaled(spine * link.turned[0] + neck * link.turned[1]))
    }

    #[cfg_attr(optimized, inline(always))]
    fn keeps_clip(&self) -> F::Mask {
        self.hold.below(if self.plan.config.mask_neck { 1.0 } else { f32::MAX })
    }

    #[cfg_attr(optimized, inline(always))]
    fn read(&mut self, position: usize) -> Local<F> {
        let local = self.joints.read(position, self.plan.links[position].index);
        let (scale, x) = (local.scale.0, local.scale.x());
        self.plain = self.plain & F::squeeze((scale - x.spread()).magnitude()).less(x * SAME_SCALE);
        local
    }

    #[cfg_attr(optimized, inline(always))]
    fn write(&mut self, slot: Option<usize>, animated: Rotor<F>, mut turned: Rotor<F>) {
        let Some(slot) = slot else { return };
        if !self.masked {
            turned = Rotor::pick(self.idle, animated, turned);
        }
        self.check = self.check + F::squeeze(turned.0);
        self.joints.write(slot, turned);
    }
}
