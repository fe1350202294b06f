//! The skeleton. At rest it stands straight with its arms down, and no joint is rotated.

use rig_anim::{Joint, Skeleton};
use rig_math::{Transform, Vec3};

pub(super) const HIPS: usize = 0;
pub(super) const SPINE: usize = 1;
pub(super) const CHEST: usize = 2;
pub(super) const NECK: usize = 3;
pub(super) const HEAD: usize = 4;
pub(super) const COUNT: usize = 21;

/// The joints of one half of the body.
#[derive(Clone, Copy)]
pub(super) struct Half {
    /// 1 on the left, which is +X, and -1 on the right.
    pub(super) sign: f32,
    pub(super) eye: usize,
    pub(super) lid: usize,
    /// Shoulder, elbow and wrist.
    pub(super) arm: [usize; 3],
    /// Hip, knee and ankle.
    pub(super) leg: [usize; 3],
}

pub(super) const HALVES: [Half; 2] = [
    Half { sign: 1.0, eye: 5, lid: 19, arm: [7, 8, 9], leg: [13, 14, 15] },
    Half { sign: -1.0, eye: 6, lid: 20, arm: [10, 11, 12], leg: [16, 17, 18] },
];

/// Each joint's name, parent and rest position in model space.
const JOINTS: [(&str, Option<usize>, [f32; 3]); COUNT] = [
    ("hips", None, [0.0, 0.92, 0.0]),
    ("spine", Some(HIPS), [0.0, 1.04, 0.0]),
    ("chest", Some(SPINE), [0.0, 1.2, 0.0]),
    ("neck", Some(CHEST), [0.0, 1.41, 0.0]),
    ("head", Some(NECK), [0.0, 1.5, 0.0]),
    ("left_eye", Some(HEAD), [0.052, 1.605, 0.098]),
    ("right_eye", Some(HEAD), [-0.052, 1.605, 0.098]),
    ("left_upper_arm", Some(CHEST), [0.225, 1.34, 0.0]),
    ("left_forearm", Some(7), [0.225, 1.08, 0.0]),
    ("left_hand", Some(8), [0.225, 0.85, 0.0]),
    ("right_upper_arm", Some(CHEST), [-0.225, 1.34, 0.0]),
    ("right_forearm", Some(10), [-0.225, 1.08, 0.0]),
    ("right_hand", Some(11), [-0.225, 0.85, 0.0]),
    ("left_thigh", Some(HIPS), [0.092, 0.88, 0.0]),
    ("left_shin", Some(13), [0.092, 0.48, 0.0]),
    ("left_foot", Some(14), [0.092, 0.08, 0.0]),
    ("right_thigh", Some(HIPS), [-0.092, 0.88, 0.0]),
    ("right_shin", Some(16), [-0.092, 0.48, 0.0]),
    ("right_foot", Some(17), [-0.092, 0.08, 0.0]),
    ("left_lid", Some(HEAD), [0.052, 1.605, 0.098]),
    ("right_lid", Some(HEAD), [-0.052, 1.605, 0.098]),
];

/// Where a joint rests, in model space.
pub(super) fn position(joint: usize) -> Vec3 {
    JOINTS[joint].2.into()
}

/// Where a joint rests, in its parent's space.
pub(super) fn offset(joint: usize) -> Vec3 {
    position(joint) - JOINTS[joint].1.map_or(Vec3::zeros(), position)
}

pub(super) fn skeleton() -> Skeleton {
    let joints = JOINTS.iter().enumerate().map(|(joint, &(name, parent, _))| {
        Joint::new(name, parent, Transform::from_translation(offset(joint)))
    });
    Skeleton::new(joints).expect("the table is a tree")
}
