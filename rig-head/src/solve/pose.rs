//! The forms in which a pose reaches the solver.

use rig_math::{Quat, Transform};

use crate::{HeadRig, rig::Placed};

/// Local transforms for a rig's joints.
pub(crate) trait Locals {
    /// Whether it has every joint of `rig`. If not, [`Self::local`] must not be called.
    fn fits(&self, rig: &HeadRig) -> bool;
    /// The joint at `position` among the rig's links and then its eyes, and at `index` in a pose.
    fn local(&self, position: usize, index: usize) -> Transform;
}

impl Locals for &[Transform] {
    #[inline(always)]
    fn fits(&self, rig: &HeadRig) -> bool {
        self.len() >= rig.layout.pose_len
    }

    #[inline(always)]
    fn local(&self, _: usize, index: usize) -> Transform {
        self[index]
    }
}

/// A chain whose ancestors are given as one transform.
pub(crate) struct ChainPose<'a> {
    /// The chain's parent in model space. It stands in for the first ancestor.
    parent: Transform,
    first: usize,
    locals: &'a [Transform],
}

impl<'a> ChainPose<'a> {
    /// The pose and its body. With no `body`, it is wherever the parent at rest would put it.
    pub(crate) fn new(
        rig: &HeadRig,
        parent_world: Transform,
        locals: &'a [Transform],
        body: Option<Transform>,
    ) -> (Self, Transform) {
        let first = rig.layout.first_turned;
        let (parent, body) = match body {
            _ if first == 0 => (Transform::IDENTITY, parent_world),
            Some(body) => (undo(&body) * parent_world, body),
            None => {
                let ancestors = rig.joints()[..first].iter();
                let rest = ancestors.fold(Transform::IDENTITY, |above, joint| above * joint.rest);
                (rest, parent_world * undo(&rest))
            }
        };
        (Self { parent, first, locals }, body)
    }
}

/// The inverse, which is exact when the scale factors are equal in size.
fn undo(transform: &Transform) -> Transform {
    Transform::IDENTITY.with_scale(transform.scale.map(f32::recip))
        * Transform::IDENTITY.with_rotation(transform.rotation.inverse())
        * Transform::from_translation(-transform.translation)
}

impl Locals for ChainPose<'_> {
    fn fits(&self, rig: &HeadRig) -> bool {
        self.first + self.locals.len() >= rig.layout.links.len() + rig.layout.eyes.len()
    }

    #[inline(always)]
    fn local(&self, position: usize, _: usize) -> Transform {
        match position.checked_sub(self.first) {
            Some(position) => self.locals[position],
            None if position == 0 => self.parent,
            None => Transform::IDENTITY,
        }
    }
}

/// A copy of a rig's joints, with the rest transform in place of any that is missing or unusable.
pub(crate) struct Mended {
    pub(crate) locals: [Transform; HeadRig::MAX_JOINTS + HeadRig::MAX_EYES],
    pub(crate) was_sound: bool,
}

impl Mended {
    pub(crate) fn rest(rig: &HeadRig) -> Self {
        let mut locals = [Transform::IDENTITY; _];
        locals.iter_mut().zip(rig.rests()).for_each(|(local, (_, rest))| *local = rest);
        Self { locals, was_sound: false }
    }

    pub(crate) fn new(rig: &HeadRig, pose: &impl Locals) -> Self {
        let mut mended = Self::rest(rig);
        if pose.fits(rig) {
            mended.was_sound = true;
            for (position, (index, _)) in rig.rests().enumerate() {
                let local = pose.local(position, index);
                if local.is_finite() && (0.5..2.0).contains(&local.rotation.norm_squared()) {
                    mended.locals[position] = local;
                } else {
                    mended.was_sound = false;
                }
            }
        }
        mended
    }
}

impl Locals for Mended {
    fn fits(&self, _: &HeadRig) -> bool {
        true
    }

    #[inline(always)]
    fn local(&self, position: usize, _: usize) -> Transform {
        self.locals[position]
    }
}

/// The last of the first `count` links, in model space, with `rotations` on those that turn.
pub(crate) fn place(rig: &HeadRig, pose: &impl Locals, rotations: &[Quat], count: usize) -> Placed {
    rig.layout.links[..count].iter().enumerate().fold(Placed::root(), |above, (position, link)| {
        let local = pose.local(position, link.index);
        let turned = link.slot.and_then(|slot| rotations.get(slot));
        above.child(&local.with_rotation(turned.copied().unwrap_or(local.rotation)))
    })
}
