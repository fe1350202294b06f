//! The neutral pose in which a body is measured: the bind pose if there is one, else the rest pose.

use alloc::{vec, vec::Vec};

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
        skeleton.rest_pose().world_matrices(skeleton, Mat4::identity(), &mut rest);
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
    let trusted = trusted(skeleton, hints);
    let bind = |joint| invert(hints.inverse_bind.get(&joint).filter(|_| trusted[joint])?);
    let bind: Vec<_> = (0..rest.len()).map(bind).collect();
    let below = count_below(skeleton, |joint| bind[joint].is_some());
    let anchor = (0..bind.len()).filter(|&j| bind[j].is_some()).max_by_key(|&j| below[j])?;
    let mut to_model = rest[anchor] * hints.inverse_bind[&anchor];
    let bound = || bind.iter().zip(rest).filter_map(|(bind, rest)| Some((bind.as_ref()?, rest)));
    let is_posed = bound().any(|(bind, rest)| {
        let axes = rest.fixed_view::<3, 3>(0, 0);
        ((to_model * bind).fixed_view::<3, 3>(0, 0) - axes).amax() > SAME_POSE * axes.amax()
    });
    if !is_posed {
        return Some(rest.to_vec());
    }
    // The anchor may be posed too. Meshes are modelled upright along an axis, so find the one that
    // most of the body holds nearest to up, and level on that.
    let own_up = |joint: usize| {
        let up = vector::try_normalize((bind[joint]? * invert(&rest[joint])?).column(1).xyz())?;
        let skin = hints.skin.get(&joint).map_or(0.0, |skin| skin.0);
        Some(up * if hints.skin.is_empty() { below[joint] as f32 } else { skin })
    };
    let up = nearest_axis((0..rest.len()).filter_map(own_up).sum());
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

/// Exporters write anything as the bind matrix of a root or a tip that moves no surface, so only
/// joints with skin weight, and those between them, are believed.
fn trusted(skeleton: &Skeleton, hints: &RigHints) -> Vec<bool> {
    let is_skinned = |joint: usize| hints.skin.is_empty() || hints.skin.contains_key(&joint);
    let below = count_below(skeleton, is_skinned);
    let mut trusted = vec![false; skeleton.len()];
    for &joint in skeleton.order() {
        let is_between = below[joint] > 0 && skeleton.parent(joint).is_some_and(|p| trusted[p]);
        trusted[joint] = is_skinned(joint) || is_between;
    }
    trusted
}

/// For each joint, how many of it and its descendants pass `test`.
fn count_below(skeleton: &Skeleton, test: impl Fn(usize) -> bool) -> Vec<usize> {
    let mut below: Vec<usize> = (0..skeleton.len()).map(|joint| usize::from(test(joint))).collect();
    for &joint in skeleton.order().iter().rev() {
        if let Some(parent) = skeleton.parent(joint) {
            below[parent] += below[joint];
        }
    }
    below
}
