//! Chains with mirrored or unevenly scaled joints.
//!
//! The kernel is given a plain chain whose joints stand in the same places. A mirror then needs
//! nothing more. A stretch also shears the head, so its aim is corrected with the true matrices.

use rig_math::{Mat4, Quat, Transform, Vec3, rotation, vector};

use super::{Locals, PoseCopy, Solved, place};
use crate::{
    HeadRig,
    rig::{Placed, mean_scale, unmirror},
};

/// Each pass leaves a fraction of the error: the eye's offset over the target's distance.
const AIMING_PASSES: usize = 4;

pub(super) fn straighten(rig: &HeadRig, pose: &impl Locals) -> PoseCopy {
    let mut straight = PoseCopy::rest(rig);
    let mut parent = Placed::root();
    for (position, (index, _)) in rig.rests().enumerate() {
        let mut local = pose.local(position, index);
        if position < rig.layout.links.len() {
            let joint = parent.child(&local);
            local = Transform {
                translation: parent.rotation.inverse() * parent.vector(local.translation)
                    / parent.scale,
                rotation: local.rotation * unmirror(local.scale),
                scale: Vec3::repeat(mean_scale(local.scale)),
            };
            parent = joint;
        }
        straight.0[position] = local;
    }
    straight
}

/// Takes the straightened chain's `rotations` back to `pose`, and gives the head's model matrix.
pub(super) fn restore(
    rig: &HeadRig,
    pose: &impl Locals,
    solved: &Solved,
    rotations: &mut [Quat],
) -> Mat4 {
    let links = &rig.layout.links;
    let mut head_slot = 0;
    for (position, link) in links.iter().enumerate() {
        if let Some(slot) = link.slot {
            rotations[slot] *= unmirror(pose.local(position, link.index).scale).inverse();
            head_slot = slot;
        }
    }
    let parent = place(rig, pose, rotations, links.len() - 1);
    let head = pose.local(links.len() - 1, rig.head()).with_rotation(rotations[head_slot]);
    let aimed = aim(rig, solved, &parent, head).unwrap_or(head.rotation);
    if solved.hold > 0.0 {
        rotations[head_slot] = rotation::nlerp(head.rotation, aimed, solved.hold);
    }
    parent.child(&head.with_rotation(rotations[head_slot])).matrix
}

/// The head's local rotation that looks, from the true eye, at what the plain head looks at.
fn aim(rig: &HeadRig, solved: &Solved, parent: &Placed, mut head: Transform) -> Option<Quat> {
    let layout = &rig.layout;
    let plain = solved.head_in_model(layout);
    let face = plain.rotation * layout.face;
    let eye = plain.translation + face * layout.eye * solved.scale;
    let distance = vector::length(solved.target() - solved.face * layout.eye * solved.scale);
    let nearness = if solved.parallax > 0.0 { solved.parallax / distance } else { 0.0 };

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
