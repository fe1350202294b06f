//! Chains with mirrored or unevenly scaled joints.
//!
//! The solver is given a plain chain whose joints stand in the same places and face the same ways.
//! A mirror then needs nothing more. A stretch also shears the head, so its aim is corrected with
//! the true matrices.

use rig_math::{Mat4, Quat, Transform, Vec3, rotation, vector};

use crate::HeadRig;
use crate::pose::{Locals, PoseCopy, place};
use crate::rig::{Placed, mean_scale, unmirror};
use crate::step::Solved;

/// Each pass leaves a fraction of the error: the eye's offset over the target's distance.
const AIMING_PASSES: usize = 4;

/// A pose with one positive scale for each joint.
pub(super) struct Straight {
    pub(super) pose: PoseCopy,
    /// The half turn that rights each joint which the pose mirrors against its rest.
    ///
    /// [`unmirror`] ignores an overall sign. Against the rest pose that sign reverses all three of
    /// forward, up and left, and half a turn about left brings the first two back.
    flips: [Option<Quat>; HeadRig::MAX_JOINTS],
}

pub(super) fn straighten(rig: &HeadRig, pose: &dyn Locals) -> Straight {
    let mut straight = Straight { pose: PoseCopy::new(rig, pose), flips: [None; _] };
    let mirrors = |scale: Vec3| (scale.x < 0.0) ^ (scale.y < 0.0) ^ (scale.z < 0.0);
    let left = rig.up().cross(&rig.facing());
    let (mut parent, mut rest, mut is_mirrored) = (Placed::root(), Placed::root(), false);
    for (position, joint) in rig.joints().iter().enumerate() {
        let local = straight.pose.0[position];
        rest = rest.child(&joint.rest);
        is_mirrored ^= mirrors(local.scale) != mirrors(joint.rest.scale);
        let axis = rest.rotation.inverse() * left;
        straight.flips[position] =
            is_mirrored.then(|| rotation::from_xyzw([axis.x, axis.y, axis.z, 0.0]));

        let [above, own] = straight.flips_at(position);
        let translation = parent.rotation.inverse() * parent.vector(local.translation);
        straight.pose.0[position] = Transform {
            translation: above.inverse() * translation / parent.scale,
            rotation: above.inverse() * local.rotation * unmirror(local.scale) * own,
            scale: Vec3::repeat(mean_scale(local.scale)),
        };
        parent = parent.child(&local);
    }
    straight
}

impl Straight {
    /// Whether the head is the mirror image of its rest.
    pub(super) fn is_mirrored(&self, rig: &HeadRig) -> bool {
        self.flips[rig.joints().len() - 1].is_some()
    }

    /// Takes this chain's `rotations` back to `pose`, and gives the head's model matrix. The
    /// tracker has `hold` of the head, from 0 to 1.
    pub(super) fn restore(
        &self,
        rig: &HeadRig,
        pose: &dyn Locals,
        (solved, hold): (&Solved<f32>, f32),
        rotations: &mut [Quat],
    ) -> Mat4 {
        let links = &rig.layout.links;
        let mut head_slot = 0;
        for (position, link) in links.iter().enumerate() {
            let (Some(slot), local) = (link.slot, pose.local(position, link.index)) else {
                continue;
            };
            let [above, own] = self.flips_at(position);
            rotations[slot] = if rotations[slot] == self.pose.0[position].rotation {
                local.rotation
            } else {
                above * rotations[slot] * (unmirror(local.scale) * own).inverse()
            };
            head_slot = slot;
        }
        let parent = place(rig, pose, rotations, links.len() - 1);
        let head = pose.local(links.len() - 1, rig.head()).with_rotation(rotations[head_slot]);
        let aimed = aim(rig, solved, &parent, head).unwrap_or(head.rotation);
        if hold > 0.0 {
            rotations[head_slot] = rotation::nlerp(head.rotation, aimed, hold);
        }
        parent.child(&head.with_rotation(rotations[head_slot])).matrix
    }

    /// The flips of a joint's parent and of the joint.
    fn flips_at(&self, position: usize) -> [Quat; 2] {
        [position.checked_sub(1).and_then(|parent| self.flips[parent]), self.flips[position]]
            .map(Option::unwrap_or_default)
    }
}

/// The head's local rotation that looks, from the true eye, at what the plain head looks at.
fn aim(rig: &HeadRig, solved: &Solved<f32>, parent: &Placed, mut head: Transform) -> Option<Quat> {
    let (layout, face) = (&rig.layout, Quat::from(solved.face.rotation));
    let eye = Vec3::from(solved.face.point(layout.eye.into()));
    let is_point = solved.focus.parallax > 0.0;
    let nearness = if is_point { 1.0 / vector::length(solved.focus.offset.into()) } else { 0.0 };

    let [forward, up] =
        [layout.forward_local, layout.up_local].map(|axis| axis.component_mul(&head.scale));
    let own = rotation::face(forward, up).inverse();
    let up = parent.local_direction(face * Vec3::y())?;
    for _ in 0..AIMING_PASSES {
        let true_eye =
            parent.position() + parent.vector(head.transform_point(layout.eye_point_local));
        let forward = parent.local_direction(face * Vec3::z() + (eye - true_eye) * nearness)?;
        head.rotation = rotation::face(forward, up) * own;
    }
    Some(head.rotation)
}
