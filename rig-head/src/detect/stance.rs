//! The neutral pose in which a body is measured: the bind pose if there is one, else the rest pose.

use alloc::{vec, vec::Vec};

use rig_anim::Skeleton;
use rig_math::{Mat4, Vec3, rotation, vector};

use super::{RigHints, body::count_below, weights::*};

/// Each joint's matrix to model space, in two poses.
pub(super) struct Stance {
    pub rest: Vec<Mat4>,
    pub neutral: Vec<Mat4>,
}

impl Stance {
    pub(super) fn new(skeleton: &Skeleton, hints: &RigHints) -> Self {
        let mut rest = Vec::new();
        skeleton.rest_pose().world_matrices(skeleton, Mat4::identity(), &mut rest);
        Self { neutral: bind_pose(skeleton, hints, &rest).unwrap_or_else(|| rest.clone()), rest }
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

fn invert(matrix: &Mat4) -> Option<Mat4> {
    matrix.try_inverse().filter(|inverse| inverse.iter().all(|x| x.is_finite()))
}

pub(super) fn origin(matrix: &Mat4) -> Vec3 {
    matrix.column(3).xyz()
}

/// The signed axis of the space that lies nearest to `direction`.
pub(super) fn nearest_axis(direction: Vec3) -> Vec3 {
    let axis = direction.iamax();
    Vec3::ith(axis, 1.0_f32.copysign(direction[axis]))
}

/// The bind pose, moved from its mesh's space to where the rest pose stands, if they differ.
fn bind_pose(skeleton: &Skeleton, hints: &RigHints, rest: &[Mat4]) -> Option<Vec<Mat4>> {
    let given: Vec<_> = (0..rest.len()).map(|it| invert(&hints.of(it).inverse_bind?)).collect();
    // Exporters write anything for a joint that moves no surface. No pose changes a bone's length, so a
    // matrix is believed if it keeps that to a parent or a child, and one of the two moves some.
    let is_skinned = (0..rest.len()).any(|joint| hints.of(joint).skin.weight > 0.0);
    let has_surface = |joint: usize| {
        let mut meshes = skeleton.children(joint).iter().chain([&joint]).take(BRANCHES);
        hints.of(joint).skin.weight > 0.0 || meshes.any(|&node| hints.of(node).rigid.weight > 0.0)
    };
    let mut bind = vec![None; rest.len()];
    for (joint, parent) in (0..rest.len()).filter_map(|it| Some((it, skeleton.parent(it)?))) {
        let (Some(own), Some(above)) = (given[joint], given[parent]) else { continue };
        if is_skinned && !has_surface(joint) && !has_surface(parent) {
            continue;
        }
        let placed = origin(&(above * skeleton.rest(joint).matrix()));
        if (placed - origin(&own)).norm() < SAME_BONE * (placed - origin(&above)).norm() {
            (bind[joint], bind[parent]) = (Some(own), Some(above));
        }
    }
    let below = count_below(skeleton, (0..rest.len()).filter(|&joint| bind[joint].is_some()));
    let anchor = (0..rest.len()).filter(|&it| bind[it].is_some()).max_by_key(|&it| below[it])?;
    let to_model = rest[anchor] * invert(&bind[anchor]?)?;
    let bound = bind.iter().zip(rest).filter_map(|(bind, rest)| Some((bind.as_ref()?, rest)));
    bound.clone().find(|(bind, rest)| {
        let axes = rest.fixed_view::<3, 3>(0, 0);
        ((to_model * *bind).fixed_view::<3, 3>(0, 0) - axes).amax() > SAME_POSE * axes.amax()
    })?;
    // The anchor may be posed too. Meshes are modelled upright along an axis, so level on the one that
    // most of the body holds nearest to up.
    let own_up = |joint: usize| {
        let up = vector::try_normalize((bind[joint]? * invert(&rest[joint])?).column(1).xyz())?;
        Some(up * below[joint] as f32)
    };
    let up = nearest_axis((0..rest.len()).filter_map(own_up).sum());
    let tilted = vector::try_normalize((to_model * up.push(0.0)).xyz())?;
    let to_model = rotation::between(tilted, Vec3::y()).to_homogeneous() * to_model;

    let mut pose = rest.to_vec();
    for &joint in skeleton.order() {
        let carried = skeleton.parent(joint).map(|it| pose[it] * skeleton.rest(joint).matrix());
        let own = bind[joint].or(given[joint].filter(|_| hints.of(joint).skin.weight > 0.0));
        pose[joint] = own.map(|own| to_model * own).or(carried).unwrap_or(rest[joint]);
    }
    Some(pose)
}
