//! The neutral pose in which a body is measured: the bind pose if there is one, else the rest pose.

use alloc::{vec, vec::Vec};

use rig_anim::Skeleton;
use rig_math::{Mat4, Vec3, rotation, vector};

use super::RigHints;
use super::tree::count_below;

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

    /// Whether the bind pose shows the rest pose to be a pose.
    pub(super) fn is_posed(&self) -> bool {
        self.rest != self.neutral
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

/// The bind pose, moved from its mesh's space to where the rest pose stands.
fn bind_pose(skeleton: &Skeleton, hints: &RigHints, rest: &[Mat4]) -> Option<Vec<Mat4>> {
    let weights = &weights(skeleton, hints);
    let trusted = trusted(skeleton, weights);
    let bind = |joint| invert(&hints.of(joint).inverse_bind.filter(|_| trusted[joint])?);
    let mut bind: Vec<_> = (0..rest.len()).map(bind).collect();
    let is_given: Vec<bool> = bind.iter().map(Option::is_some).collect();
    bind_ancestors(skeleton, hints, weights.clone(), &mut bind);
    let bound_joints = (0..bind.len()).filter(|&joint| bind[joint].is_some());
    let below = count_below(skeleton, bound_joints.clone());
    let anchor = bound_joints.max_by_key(|&j| below[j])?;
    let mut to_model = rest[anchor] * invert(&bind[anchor]?)?;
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
    let is_skinned = (0..rest.len()).any(|joint| hints.of(joint).skin.is_some());
    let own_up = |joint: usize| {
        let up = vector::try_normalize((bind[joint]? * invert(&rest[joint])?).column(1).xyz())?;
        Some(up * if is_skinned { weights[joint] } else { below[joint] as f32 })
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
        if let Some(parent) = parent.filter(|&p| is_given[p] && is_given[joint]) {
            let bone = |pose: &[Mat4]| vector::length(origin(&pose[joint]) - origin(&pose[parent]));
            length += bone(rest);
            difference += (bone(&pose) - bone(rest)).abs();
        }
    }
    (difference <= OTHER_BONES * length).then_some(pose)
}

/// Binds each joint that lies above the bound ones: by its own matrix if that puts its children
/// where they are, and else by working back from the child that moves the most surface. Hips that
/// move none themselves then stand as the body does, not as one leg does.
fn bind_ancestors(
    skeleton: &Skeleton,
    hints: &RigHints,
    mut weights: Vec<f32>,
    bind: &mut [Option<Mat4>],
) {
    for &joint in skeleton.order().iter().rev() {
        let children = skeleton.children(joint).iter().copied();
        let bound = || children.clone().filter_map(|child| Some((child, bind[child]?)));
        let fits = |own: &Mat4| {
            bound().count() > 1
                && bound().all(|(child, at)| {
                    let placed = (own * skeleton.rest(child).translation.push(1.0)).xyz();
                    (placed - origin(&at)).norm() <= OTHER_BONES * (placed - origin(own)).norm()
                })
        };
        let own = hints.of(joint).inverse_bind.as_ref().and_then(invert).filter(fits);
        let heaviest = bound().max_by(|a, b| weights[a.0].total_cmp(&weights[b.0]));
        let back = |(child, at): (usize, Mat4)| Some(at * invert(&skeleton.rest(child).matrix())?);
        bind[joint] = bind[joint].or(own).or_else(|| back(heaviest?));
        weights[joint] += children.map(|child| weights[child]).sum::<f32>();
    }
}

/// How much surface each joint moves itself, by its skins and by the rigid meshes on it
/// or just below it.
fn weights(skeleton: &Skeleton, hints: &RigHints) -> Vec<f32> {
    let skin = |joint| hints.of(joint).skin.map_or(0.0, |skin| skin.weight);
    let mut weights: Vec<f32> = (0..skeleton.len()).map(skin).collect();
    for node in 0..skeleton.len() {
        let Some(mesh) = hints.of(node).rigid else { continue };
        let mut holders = [node].into_iter().chain(skeleton.parent(node));
        if let Some(bone) = holders.find(|&joint| hints.of(joint).is_bone) {
            weights[bone] += mesh.weight;
        }
    }
    weights
}

/// Exporters write anything as the bind matrix of a root or a tip that moves no surface, so only
/// joints that move some, and those between them, are believed.
fn trusted(skeleton: &Skeleton, weights: &[f32]) -> Vec<bool> {
    let is_unweighted = weights.iter().all(|&weight| weight == 0.0);
    let is_skinned = |joint: usize| is_unweighted || weights[joint] > 0.0;
    let below = count_below(skeleton, (0..skeleton.len()).filter(|&joint| is_skinned(joint)));
    let mut trusted = vec![false; skeleton.len()];
    for &joint in skeleton.order() {
        let is_between = below[joint] > 0 && skeleton.parent(joint).is_some_and(|p| trusted[p]);
        trusted[joint] = is_skinned(joint) || is_between;
    }
    trusted
}
