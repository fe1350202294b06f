//! A skeleton, measured.

use alloc::{vec, vec::Vec};
use core::{iter::successors, ops::Index, ops::Range};

use rig_anim::Skeleton;
use rig_math::{Mat4, Vec3, vector};

use super::label::{self, Label};
use super::limbs::{self, Pair};
use super::{RigHints, patch::Patch, stance, weights::*, words::Part};

/// What is known of one joint. Places are in model space, in the neutral pose.
#[derive(Clone, Debug, Default)]
pub(super) struct Bone {
    pub label: Label,
    /// Whether its label comes from a humanoid map; and whether that or a skin lists it.
    pub is_mapped: bool,
    pub is_listed: bool,
    /// Whether turning it would move anything, as far as is known.
    pub is_live: bool,
    /// Whether it is a rigid mesh that is the face of a head which it does not hang from.
    pub is_stray: bool,
    /// Its matrix to model space in the bind pose if there is one, or else at rest.
    pub neutral: Mat4,
    pub at: Vec3,
    /// The surface that it moves itself; that with its descendants'; and that less what is worn or held.
    pub own: Patch,
    pub branch: Patch,
    pub flesh: Patch,
    /// Its own surface, or for a bare pivot that of its branch; and the middle of that, or else `at`.
    pub bulk: Patch,
    pub centre: Vec3,
    /// The distance from its parent.
    pub offset: f32,
    /// The longest path down from it to no prop: its length, the child on it, and where it ends.
    pub reach: f32,
    pub next: Option<usize>,
    pub end: Vec3,
    /// Whether it is on one of any pair, and how many pairs of limbs hang below it.
    pub is_sided: bool,
    pub limbs: usize,
    /// Its nearest ancestor at which limbs join the body.
    pub girdle: Option<usize>,
}

#[derive(Default)]
pub(super) struct Body {
    pub skeleton: Skeleton,
    pub bones: Vec<Bone>,
    /// Each joint's matrix to model space at rest.
    pub rest: Vec<Mat4>,
    /// Arms, legs and wings; and the other pairs, such as eyes, ears and controls.
    pub limbs: Vec<Pair>,
    pub others: Vec<Pair>,
    /// Whether it is known what surface each joint moves.
    pub is_weighted: bool,
    /// All of the surface, which weighs 1, and its centre or else the joints'.
    pub surface: Patch,
    pub middle: Vec3,
    /// The longest side of the box around the joints that move something.
    pub size: f32,
}

impl Index<usize> for Body {
    type Output = Bone;

    fn index(&self, joint: usize) -> &Bone {
        &self.bones[joint]
    }
}

impl Body {
    /// Measures a body by its surface, unless that is only props, which leave all of its limbs bare.
    pub(super) fn new(skeleton: &Skeleton, hints: &RigHints) -> Self {
        let clothed = Self::measure(skeleton, hints, true);
        let bare = clothed.limbs.is_empty().then(|| Self::measure(skeleton, hints, false));
        bare.filter(|bare| bare.limbs.len() > 1).unwrap_or(clothed)
    }

    fn measure(skeleton: &Skeleton, hints: &RigHints, clothed: bool) -> Self {
        let rest = stance::rest(skeleton);
        let bound = stance::bound(skeleton, hints, &rest);
        let name = |joint| hints.of(joint).humanoid.as_deref().unwrap_or(skeleton.name(joint));
        let bone = |(joint, label): (usize, Label)| {
            let (known, neutral) = (hints.of(joint), bound.as_ref().unwrap_or(&rest)[joint]);
            let (is_mapped, at) = (known.humanoid.is_some(), stance::origin(&neutral));
            let is_listed = is_mapped || known.is_bone || known.skin.weight > 0.0;
            Bone { label, is_mapped, is_listed, neutral, at, end: at, ..Bone::default() }
        };
        let bones = (0..).zip(label::read_all((0..skeleton.len()).map(name))).map(bone).collect();
        let mut body = Self { skeleton: skeleton.clone(), bones, rest, ..Self::default() };
        // A surface of one piece does not tell the joints apart.
        if clothed && body.joints().filter(|&joint| hints.weight(joint) > 0.0).count() > 1 {
            body.weigh(hints);
        }
        skeleton.order().iter().rev().for_each(|&joint| body.gather(joint));
        let bones = body.bones.iter().filter(|it| !body.is_weighted || it.own.weight > 0.0);
        let points = bones.flat_map(|bone| [bone.at, bone.centre]);
        let boxes = points.filter(|&point| vector::is_finite(point)).map(|point| (point, point));
        let (low, high) = boxes.reduce(|a, b| (a.0.inf(&b.0), a.1.sup(&b.1))).unwrap_or_default();
        body.middle = body.surface.centre().unwrap_or((low + high) / 2.0);
        body.size = (high - low).max();
        limbs::find(&mut body);
        body
    }

    /// Sums up the branch at `joint`, whose children are done, and adds it to its parent's.
    fn gather(&mut self, joint: usize) {
        let parent = self.skeleton.parent(joint);
        let offset = self.distance(joint, parent.unwrap_or(joint));
        let bone = &mut self.bones[joint];
        self.surface += bone.own;
        bone.branch += bone.own;
        bone.flesh += bone.own;
        bone.bulk = if bone.own.weight > 0.0 { bone.own } else { bone.branch };
        (bone.centre, bone.offset) = (bone.bulk.centre().unwrap_or(bone.at), offset);
        bone.is_live = !self.is_weighted || bone.branch.weight > 0.0 || bone.is_mapped;
        let Bone { branch, flesh, reach, end, label: Label { part, .. }, .. } = *bone;
        let Some(parent) = parent.map(|parent| &mut self.bones[parent]) else { return };
        parent.branch += branch;
        parent.flesh += if part == Part::Extra { Patch::default() } else { flesh };
        if part != Part::Extra && (parent.next.is_none() || reach + offset > parent.reach) {
            (parent.reach, parent.next, parent.end) = (reach + offset, Some(joint), end);
        }
    }

    /// Gives each joint its surface. A helmet counts toward the bone that it hangs from; in a figure
    /// of loose blocks, each block counts for itself.
    fn weigh(&mut self, hints: &RigHints) {
        self.is_weighted = true;
        let factor = 1.0 / self.joints().map(|joint| hints.weight(joint)).sum::<f32>();
        for (joint, bone) in self.bones.iter_mut().enumerate() {
            bone.own = hints.of(joint).skin.moved(&bone.neutral, factor);
        }
        let faceless = self.joints().find(|&joint| self.is_faceless(joint));
        let mut carriers = vec![None; self.bones.len()];
        for &node in self.skeleton.order() {
            let inherited = self.skeleton.parent(node).and_then(|parent| carriers[parent]);
            carriers[node] = self[node].is_listed.then_some(node).or(inherited);
            let mesh = hints.of(node).rigid.moved(&self[node].neutral, factor);
            let is_face = faceless.is_some_and(|head| mesh.surrounds(self[head].at, ON_A_SKULL));
            let is_stray = is_face && mesh.weight < MOST && carriers[node] != faceless;
            self.bones[node].is_stray = is_stray;
            self.bones[carriers[node].filter(|_| !is_stray).unwrap_or(node)].own += mesh;
        }
    }

    /// Whether `joint` is called the head and has no surface, on a neck that has no skull.
    pub(super) fn is_faceless(&self, joint: usize) -> bool {
        let neck = self.skeleton.parent(joint).map_or(0.0, |neck| self[neck].own.weight);
        let is_head = self[joint].is_listed && self[joint].label.is_head;
        is_head && self[joint].own.weight == 0.0 && neck > 0.0 && neck < SMALL_HEAD
    }

    pub(super) fn joints(&self) -> Range<usize> {
        0..self.bones.len()
    }

    /// The ancestors of `joint` at which limbs join the body, nearest first: a chest, then hips.
    pub(super) fn girdles(&self, joint: usize) -> impl Iterator<Item = usize> + Clone {
        successors(self[joint].girdle, |&it| self[it].girdle)
    }

    pub(super) fn distance(&self, a: usize, b: usize) -> f32 {
        vector::length(self[a].at - self[b].at)
    }

    /// `joint`, then the first few on the longest path down from it.
    pub(super) fn path(&self, joint: usize) -> impl Iterator<Item = &Bone> {
        successors(Some(&self[joint]), |bone| Some(&self[bone.next?])).take(BONES)
    }
}

/// The direction of `way`, or zero.
pub(super) fn unit(way: Vec3) -> Vec3 {
    vector::normalize_or(way, Vec3::zeros())
}

/// For each joint, whether it is one of `tops` or lies below one.
pub(super) fn within(tree: &Skeleton, tops: impl IntoIterator<Item = usize>) -> Vec<bool> {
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
