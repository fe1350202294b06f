//! A skeleton, measured.

use alloc::{vec, vec::Vec};
use core::iter::successors;

use rig_anim::Skeleton;
use rig_math::{Vec3, vector};

use super::label::{self, Label};
use super::stance::{Stance, origin};
use super::{RigHints, patch::Patch, weights::*, words::Part};

/// What is known of one joint. Places are in model space, in the neutral pose.
#[derive(Clone, Debug, Default)]
pub(super) struct Bone {
    pub label: Label,
    /// Whether its label comes from a humanoid map; and whether that or a skin lists it.
    pub is_mapped: bool,
    pub is_listed: bool,
    /// Whether turning it would move anything, as far as is known.
    pub is_live: bool,
    pub at: Vec3,
    /// The surface that it moves itself, and that with its descendants'. All of it weighs 1.
    pub own: Patch,
    pub branch: Patch,
    /// The distance from its parent, the length of the longest path down to no prop, and the child on that.
    pub offset: f32,
    pub reach: f32,
    pub next: Option<usize>,
}

impl Bone {
    /// The middle of its bulk, or else its own place.
    pub(super) fn centre(&self) -> Vec3 {
        self.bulk().centre().unwrap_or(self.at)
    }

    /// Its own surface; or for a bare pivot, that of what it carries.
    pub(super) fn bulk(&self) -> Patch {
        if self.own.weight > 0.0 { self.own } else { self.branch }
    }
}

pub(super) struct Body<'a> {
    pub skeleton: &'a Skeleton,
    pub stance: Stance,
    pub bones: Vec<Bone>,
    /// Rigid meshes that are the face of a head which they do not hang from.
    pub strays: Vec<usize>,
    /// Whether it is known what surface each joint moves.
    pub is_weighted: bool,
    /// All of the surface, and its centre or else the joints'.
    pub surface: Patch,
    pub middle: Vec3,
    /// The longest side of the box around the joints that move something.
    pub size: f32,
}

impl<'a> Body<'a> {
    /// Without `use_surface`, the skins and meshes in `hints` are ignored.
    pub(super) fn new(skeleton: &'a Skeleton, hints: &RigHints, use_surface: bool) -> Self {
        let stance = Stance::new(skeleton, hints);
        let name = |joint| hints.of(joint).humanoid.as_deref().unwrap_or(skeleton.name(joint));
        let bone = |(joint, label): (usize, Label)| {
            let (own, at) = (hints.of(joint), origin(&stance.neutral[joint]));
            let is_mapped = own.humanoid.is_some();
            let is_listed = is_mapped || own.is_bone || own.skin.weight > 0.0;
            Bone { label, is_mapped, is_listed, at, ..Bone::default() }
        };
        let bones = (0..).zip(label::read_all((0..skeleton.len()).map(name))).map(bone).collect();
        let (strays, is_weighted, surface, middle, size) = Default::default();
        let mut body = Self { skeleton, stance, bones, strays, is_weighted, surface, middle, size };
        if use_surface {
            body.weigh(hints);
        }
        for &joint in skeleton.order().iter().rev() {
            let bone = &mut body.bones[joint];
            bone.branch += bone.own;
            bone.is_live = !body.is_weighted || bone.branch.weight > 0.0 || bone.is_mapped;
            body.surface += bone.own;
            let Some(parent) = skeleton.parent(joint) else { continue };
            body.bones[joint].offset = body.distance(joint, parent);
            let Bone { branch, reach, offset, .. } = body.bones[joint];
            let is_prop = body.part(joint) == Part::Extra;
            let parent = &mut body.bones[parent];
            parent.branch += branch;
            if !is_prop && (parent.next.is_none() || reach + offset > parent.reach) {
                (parent.reach, parent.next) = (reach + offset, Some(joint));
            }
        }
        let bones = body.bones.iter().filter(|it| !body.is_weighted || it.own.weight > 0.0);
        let points = bones.flat_map(|bone| [Some(bone.at), bone.own.centre()]).flatten();
        let boxes = points.filter(|&point| vector::is_finite(point)).map(|point| (point, point));
        let (low, high) = boxes.reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1))).unwrap_or_default();
        let middle = body.surface.centre().unwrap_or((low + high) / 2.0);
        Self { middle, size: (high - low).max(), ..body }
    }

    /// Gives each joint its surface. A helmet counts toward the bone that it hangs from; in a figure
    /// of loose blocks, each block counts for itself.
    fn weigh(&mut self, hints: &RigHints) {
        let joints = 0..self.bones.len();
        let weight = |joint: usize| hints.of(joint).skin.weight + hints.of(joint).rigid.weight;
        let factor = 1.0 / joints.clone().map(weight).sum::<f32>();
        for (joint, bone) in self.bones.iter_mut().enumerate() {
            bone.own = hints.of(joint).skin.moved(&self.stance.neutral[joint], factor);
        }
        let faceless = joints.into_iter().find(|&joint| self.is_faceless(joint));
        let mut carriers = vec![None; self.bones.len()];
        for &node in self.skeleton.order() {
            let inherited = self.skeleton.parent(node).and_then(|parent| carriers[parent]);
            carriers[node] = self.bones[node].is_listed.then_some(node).or(inherited);
            let mesh = hints.of(node).rigid.moved(&self.stance.neutral[node], factor);
            let carrier = carriers[node].unwrap_or(node);
            let is_its_face = |&head: &usize| {
                mesh.surrounds(self.bones[head].at, ON_THE_SKULL) && mesh.weight < MOST
            };
            let head = faceless.filter(|&head| head != carrier).filter(is_its_face);
            self.strays.extend(head.map(|_| node));
            self.bones[head.unwrap_or(carrier)].own += mesh;
        }
        self.is_weighted = self.bones.iter().any(|bone| bone.own.weight > 0.0);
    }

    /// Whether `joint` is called the head and has no surface, on a neck that has no skull.
    pub(super) fn is_faceless(&self, joint: usize) -> bool {
        let (bone, neck) = (&self.bones[joint], self.skeleton.parent(joint));
        let is_bare =
            |neck: usize| (f32::MIN_POSITIVE..NECK).contains(&self.bones[neck].own.weight);
        let is_head = bone.is_listed && self.is_called_head(joint);
        is_head && bone.own.weight == 0.0 && neck.is_some_and(is_bare)
    }

    pub(super) fn distance(&self, a: usize, b: usize) -> f32 {
        vector::length(self.bones[a].at - self.bones[b].at)
    }

    pub(super) fn part(&self, joint: usize) -> Part {
        self.bones[joint].label.part
    }

    /// The share of all the surface that `joint` and its descendants move.
    pub(super) fn mass(&self, joint: usize) -> f32 {
        self.bones[joint].branch.weight
    }

    pub(super) fn is_live(&self, joint: usize) -> bool {
        self.bones[joint].is_live
    }

    /// Whether it is named as a control or an end is, and moves no surface itself.
    pub(super) fn is_marker(&self, joint: usize) -> bool {
        self.bones[joint].label.is_helper && self.bones[joint].own.weight == 0.0
    }

    /// Whether its name says that it is a head, with nothing to cast doubt on that.
    pub(super) fn is_called_head(&self, joint: usize) -> bool {
        let label = &self.bones[joint].label;
        label.part == Part::Head && !label.is_helper && !label.is_loose
    }

    /// `joint`, then its ancestors.
    pub(super) fn line(&self, joint: usize) -> impl Iterator<Item = usize> + '_ {
        successors(Some(joint), |&joint| self.skeleton.parent(joint))
    }

    /// `joint`, then the longest path down from it.
    pub(super) fn path(&self, joint: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        successors(Some(joint), |&joint| self.bones[joint].next)
    }

    /// Where that path ends.
    pub(super) fn end(&self, joint: usize) -> Vec3 {
        self.bones[self.path(joint).last().unwrap_or(joint)].at
    }

    /// `joint` and all below it, parents first.
    pub(super) fn subtree(&self, joint: usize) -> Vec<usize> {
        let is_in = with_descendants(self.skeleton, [joint]);
        self.skeleton.order().iter().copied().filter(|&joint| is_in[joint]).collect()
    }
}

/// The direction of `way`, or zero.
pub(super) fn unit(way: Vec3) -> Vec3 {
    vector::normalize_or(way, Vec3::zeros())
}

/// For each joint, whether it is one of `tops` or lies below one.
pub(super) fn with_descendants(
    tree: &Skeleton,
    tops: impl IntoIterator<Item = usize>,
) -> Vec<bool> {
    let mut is_in = vec![false; tree.len()];
    tops.into_iter().for_each(|joint| is_in[joint] = true);
    for &joint in tree.order() {
        is_in[joint] |= tree.parent(joint).is_some_and(|parent| is_in[parent]);
    }
    is_in
}

/// For each joint, how many of `joints` are it or its descendants. One may be listed many times.
pub(super) fn count_below(tree: &Skeleton, joints: impl IntoIterator<Item = usize>) -> Vec<usize> {
    let mut below = vec![0; tree.len()];
    joints.into_iter().for_each(|joint| below[joint] += 1);
    for &joint in tree.order().iter().rev() {
        tree.parent(joint).into_iter().for_each(|parent| below[parent] += below[joint]);
    }
    below
}
