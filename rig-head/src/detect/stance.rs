//! The neutral pose in which a body is measured: the bind pose if there is one, else the rest pose.

use alloc::vec::Vec;

use rig_anim::Skeleton;
use rig_math::{Mat4, Vec3, rotation, vector};

use super::RigHints;

/// Bind and rest are one pose if no joint's axes differ by more than this, about half a degree.
const SAME_POSE: f32 = 0.01;
/// Matrices whose bones differ from the skeleton's by this share of their length are no bind pose.
const OTHER_BONES: f32 = 0.25;

/// Each joint's matrix to model space, in two poses.
pub(super) struct Stance {
    pub rest: Vec<Mat4>,
    pub neutral: Vec<Mat4>,
    /// Whether a bind pose vouches for `neutral`.
    pub is_bound: bool,
}

impl Stance {
    pub(super) fn new(skeleton: &Skeleton, hints: &RigHints) -> Self {
        let mut rest = Vec::new();
        skeleton.rest_pose().world_matrices(skeleton, &Mat4::identity(), &mut rest);
        let bound = bind_pose(skeleton, hints, &rest);
        Self { is_bound: bound.is_some(), neutral: bound.unwrap_or_else(|| rest.clone()), rest }
    }

    /// Where a direction fixed to `joint` in the neutral pose points at rest.
    pub(super) fn to_rest(&self, joint: usize, direction: Vec3) -> Vec3 {
        carry(&self.neutral[joint], &self.rest[joint], direction)
    }

    /// The inverse of [`Stance::to_rest`].
    pub(super) fn to_neutral(&self, joint: usize, direction: Vec3) -> Vec3 {
        carry(&self.rest[joint], &self.neutral[joint], direction)
    }
}

fn carry(from: &Mat4, to: &Mat4, direction: Vec3) -> Vec3 {
    match from.try_inverse().filter(|_| from != to) {
        Some(inverse) => {
            vector::normalize_or((to * inverse * direction.push(0.0)).xyz(), direction)
        }
        None => direction,
    }
}

pub(super) fn origin(matrix: &Mat4) -> Vec3 {
    matrix.column(3).xyz()
}

/// The signed axis of the space that lies nearest to `direction`.
pub(super) fn nearest_axis(direction: Vec3) -> Vec3 {
    let axis = direction.iamax();
    Vec3::ith(axis, 1.0_f32.copysign(direction[axis]))
}

/// The bind pose, moved from its mesh's space to where the rest pose stands.
fn bind_pose(skeleton: &Skeleton, hints: &RigHints, rest: &[Mat4]) -> Option<Vec<Mat4>> {
    let invert = |matrix: &Mat4| matrix.try_inverse().filter(|m| m.iter().all(|x| x.is_finite()));
    let bind: Vec<_> = (0..rest.len()).map(|j| invert(hints.inverse_bind.get(&j)?)).collect();
    let anchor = topmost(skeleton, &bind)?;
    let mut to_model = rest[anchor] * hints.inverse_bind[&anchor];
    let bound = || bind.iter().zip(rest).filter_map(|(bind, rest)| Some((bind.as_ref()?, rest)));
    let is_posed = bound().any(|(bind, rest)| {
        let axes = rest.fixed_view::<3, 3>(0, 0);
        ((to_model * bind).fixed_view::<3, 3>(0, 0) - axes).amax() > SAME_POSE * axes.amax()
    });
    if !is_posed {
        return Some(rest.to_vec());
    }
    // The anchor may be posed too. Meshes are modelled upright along an axis, so level on that.
    let up = nearest_axis((invert(&to_model)? * Vec3::y().push(0.0)).xyz());
    let tilted = vector::try_normalize((to_model * up.push(0.0)).xyz())?;
    to_model = rotation::between(tilted, Vec3::y()).to_homogeneous() * to_model;

    let mut pose = rest.to_vec();
    let (mut length, mut difference) = (0.0, 0.0);
    for &joint in skeleton.order() {
        let parent = skeleton.parent(joint);
        pose[joint] = match (bind[joint], parent) {
            (Some(bind), _) => to_model * bind,
            (None, Some(parent)) => pose[parent] * skeleton.rest(joint).matrix(),
            (None, None) => rest[joint],
        };
        if let Some(parent) = parent.filter(|&p| bind[p].is_some() && bind[joint].is_some()) {
            let bone = |pose: &[Mat4]| vector::length(origin(&pose[joint]) - origin(&pose[parent]));
            length += bone(rest);
            difference += (bone(&pose) - bone(rest)).abs();
        }
    }
    (difference <= OTHER_BONES * length).then_some(pose)
}

/// The bound joint with the most bound joints below it.
fn topmost(skeleton: &Skeleton, bind: &[Option<Mat4>]) -> Option<usize> {
    let mut below: Vec<usize> = bind.iter().map(|bind| usize::from(bind.is_some())).collect();
    for &joint in skeleton.order().iter().rev() {
        if let Some(parent) = skeleton.parent(joint) {
            below[parent] += below[joint];
        }
    }
    (0..bind.len()).filter(|&joint| bind[joint].is_some()).max_by_key(|&joint| below[joint])
}
