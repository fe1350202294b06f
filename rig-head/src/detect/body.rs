//! A skeleton, measured.

use alloc::vec::Vec;
use core::iter::successors;

use rig_anim::Skeleton;
use rig_math::{Vec3, scalar, vector};

use super::RigHints;
use super::label::{Label, Part, Vocabulary};
use super::limbs::{self, Pair};
use super::stance::{Stance, origin};

/// What is known of one joint. Places are in model space, in the neutral pose.
#[derive(Clone, Debug, Default)]
pub(super) struct Bone {
    pub label: Label,
    /// Whether its label comes from a humanoid map.
    pub is_mapped: bool,
    pub at: Vec3,
    /// The centre of the surface that it moves.
    pub centre: Option<Vec3>,
    /// Its own share of all the skin weight.
    pub own_mass: f32,
    /// That share with its descendants'.
    pub mass: f32,
    /// The distance from its parent.
    pub offset: f32,
    /// The length of the longest path down from it.
    pub reach: f32,
    /// The child that starts that path.
    pub next: Option<usize>,
    /// Whether it, or an ancestor, is one of a mirrored pair.
    pub is_sided: bool,
    /// How many pairs of limbs hang from it and its descendants.
    pub limbs: usize,
}

pub(super) struct Body<'a> {
    pub skeleton: &'a Skeleton,
    pub stance: Stance,
    pub bones: Vec<Bone>,
    pub pairs: Vec<Pair>,
    /// Whether skin weights are known.
    pub is_weighted: bool,
    /// The longest side of the box around the joints that move something.
    pub size: f32,
    /// The lowest and highest Y in that box.
    pub heights: (f32, f32),
}

impl<'a> Body<'a> {
    pub(super) fn new(skeleton: &'a Skeleton, hints: &RigHints) -> Self {
        let body = Self::weighed(skeleton, hints, true);
        // A skin that covers no limb is a prop on a bare skeleton, and says nothing of the body.
        let limbs = || body.pairs.iter().filter(|pair| pair.is_limb);
        let is_bare = limbs().count() > 0 && limbs().all(|p| body.bones[p.joints[0]].mass == 0.0);
        if body.is_weighted && is_bare { Self::weighed(skeleton, hints, false) } else { body }
    }

    fn weighed(skeleton: &'a Skeleton, hints: &RigHints, use_skin: bool) -> Self {
        let stance = Stance::new(skeleton, hints);
        let vocabulary = Vocabulary::new();
        let total: f32 = hints.skin.range(..skeleton.len()).map(|(_, skin)| skin.0).sum();
        let is_weighted = use_skin && total.is_normal();
        let bone = |joint: usize| {
            let (mapped, matrix) = (hints.humanoid.get(&joint), &stance.neutral[joint]);
            let skin = hints.skin.get(&joint).filter(|_| is_weighted);
            let own_mass = skin.map_or(0.0, |skin| skin.0 / total);
            let centre = skin.map(|(weight, moment)| (matrix * (moment / *weight).push(1.0)).xyz());
            Bone {
                label: vocabulary.read(mapped.map_or(skeleton.name(joint), |bone| bone)),
                is_mapped: mapped.is_some(),
                at: origin(matrix),
                centre: centre.filter(|&centre| vector::is_finite(centre)),
                own_mass,
                mass: own_mass,
                ..Bone::default()
            }
        };
        let bones = (0..skeleton.len()).map(bone).collect();
        let (pairs, size, heights) = (Vec::new(), 0.0, (0.0, 0.0));
        let mut body = Self { skeleton, stance, bones, pairs, is_weighted, size, heights };
        body.measure_branches();
        // `Neck_Top` is a bone after all, if it moves surface and so do the joints below it.
        for bone in body.bones.iter_mut().filter(|bone| bone.label.part != Part::Head) {
            bone.label.is_helper &= bone.own_mass == 0.0 || bone.mass == bone.own_mass;
        }
        body.measure_extent();
        limbs::find(&mut body);
        body
    }

    fn measure_branches(&mut self) {
        for &joint in self.skeleton.order().iter().rev() {
            let Some(parent) = self.skeleton.parent(joint) else { continue };
            let offset = self.distance(joint, parent);
            self.bones[joint].offset = offset;
            let (mass, reach) = (self.bones[joint].mass, self.bones[joint].reach + offset);
            let parent = &mut self.bones[parent];
            parent.mass += mass;
            if parent.next.is_none() || reach > parent.reach {
                (parent.reach, parent.next) = (reach, Some(joint));
            }
        }
    }

    fn measure_extent(&mut self) {
        let counts = |bone: &&Bone| !self.is_weighted || bone.own_mass > 0.0 || bone.is_mapped;
        let points = self.bones.iter().filter(counts).flat_map(|bone| [Some(bone.at), bone.centre]);
        let corners = points.flatten().filter(|&point| vector::is_finite(point)).map(|p| (p, p));
        if let Some((low, high)) = corners.reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1))) {
            (self.size, self.heights) = ((high - low).max(), (low.y, high.y));
        }
    }

    pub(super) fn distance(&self, a: usize, b: usize) -> f32 {
        vector::length(self.bones[a].at - self.bones[b].at)
    }

    pub(super) fn part(&self, joint: usize) -> Part {
        self.bones[joint].label.part
    }

    /// Whether turning `joint` would move anything, as far as is known.
    pub(super) fn is_live(&self, joint: usize) -> bool {
        !self.is_weighted || self.bones[joint].mass > 0.0 || self.bones[joint].is_mapped
    }

    /// How high `point` is, from 0 at the body's lowest to 1 at its highest.
    pub(super) fn height(&self, point: Vec3) -> f32 {
        let (low, high) = self.heights;
        if high > low { scalar::clamp((point.y - low) / (high - low), 0.0, 1.0) } else { 0.5 }
    }

    /// `joint`, then the longest path down from it.
    pub(super) fn path(&self, joint: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        successors(Some(joint), |&joint| self.bones[joint].next)
    }

    /// Whether limbs join the body at the parent of `joint`, or on another branch of that parent.
    pub(super) fn leaves_limbs(&self, joint: usize) -> bool {
        let parent = self.skeleton.parent(joint);
        parent.is_some_and(|parent| self.bones[parent].limbs > self.bones[joint].limbs)
    }

    /// The ancestors of `joint` at which limbs join the body, nearest first: a chest, then hips.
    pub(super) fn girdles(&self, joint: usize) -> impl Iterator<Item = usize> + '_ {
        let line = successors(Some(joint), |&joint| self.skeleton.parent(joint));
        line.filter(|&joint| self.leaves_limbs(joint)).filter_map(|j| self.skeleton.parent(j))
    }

    /// `joint` and all below it, nearest first.
    pub(super) fn subtree(&self, joint: usize) -> Vec<usize> {
        let (mut joints, mut next) = (Vec::from([joint]), 0);
        while let Some(&joint) = joints.get(next) {
            joints.extend(self.skeleton.children(joint));
            next += 1;
        }
        joints
    }
}
