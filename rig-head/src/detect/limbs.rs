//! Mirrored pairs of branches, and which of them are limbs.

use alloc::{vec, vec::Vec};

use rig_math::{Vec3, scalar, vector};

use super::body::{Body, count_below, with_descendants};
use super::{weights::*, words::Part};

/// Two siblings that mirror each other.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    pub parent: usize,
    pub joints: [usize; 2],
    /// Whether their names say left and right.
    pub is_named: bool,
}

impl Pair {
    /// The point between the two, and the direction across them, at their first joints that lie apart.
    pub(super) fn span(&self, body: &Body<'_>) -> Option<(Vec3, Vec3)> {
        let [a, b] = self.joints.map(|joint| body.path(joint).map(|it| body.bones[it].at));
        let (a, b) = a.zip(b).find(|(a, b)| (a - b).norm() > APART * body.size)?;
        Some(((a + b) / 2.0, vector::try_normalize(a - b)?))
    }

    /// From between their ends to between their roots.
    pub(super) fn rise(&self, body: &Body<'_>) -> Vec3 {
        let [a, b] = self.joints.map(|it| body.bones[it].at - body.end(it));
        (a + b) / 2.0
    }
}

pub(super) struct Limbs {
    /// Arms, legs and wings; and the other pairs, such as eyes, ears and controls.
    pub pairs: Vec<Pair>,
    pub others: Vec<Pair>,
    /// For each joint, whether it is on one of any pair, and how many pairs of limbs hang below it.
    pub is_sided: Vec<bool>,
    pub below: Vec<usize>,
}

impl Limbs {
    pub(super) fn find(body: &Body<'_>) -> Self {
        let (skeleton, mut all) = (body.skeleton, Vec::new());
        // The reach of the longest pair under each joint. Two characters side by side match too, but
        // each has a head or long limbs of its own.
        let heads = (0..skeleton.len()).filter(|&joint| body.is_called_head(joint));
        let (heads, mut widest) = (count_below(skeleton, heads), vec![0.0; skeleton.len()]);
        for &parent in skeleton.order().iter().rev() {
            let found = pairs_under(body, parent, |it| {
                heads[it] == 0 && widest[it] <= SLENDER * body.bones[it].reach
            });
            let own = found.iter().map(|pair| body.bones[pair.joints[0]].reach);
            let below = skeleton.children(parent).iter().map(|&child| widest[child]);
            widest[parent] = own.chain(below).fold(0.0, scalar::max);
            all.extend(found);
        }
        let is_sided = with_descendants(skeleton, all.iter().flat_map(|pair| pair.joints));
        all.retain(|pair| !is_sided[pair.parent]);

        // A limb of one block has no bone, but its mesh or its offset gives it a size.
        let length = |pair: &Pair| {
            let (bone, joint) = (&body.bones[pair.joints[0]], pair.joints[0]);
            let is_small = bone.label.part.is_facial() || bone.label.part == Part::Extra;
            let counts = !is_small && !bone.label.is_helper && body.is_live(joint);
            let mesh =
                bone.own.centre().map_or(STUB * bone.offset, |it| 2.0 * (it - bone.at).norm());
            scalar::max(bone.reach, mesh) * f32::from(counts)
        };
        let is_called_limb = |pair: &Pair| body.part(pair.joints[0]) == Part::Limb;
        let least = SHORTEST_LIMB * all.iter().map(length).fold(0.0, scalar::max);
        let is_long = |it: &Pair| length(it) > least || is_called_limb(it) && length(it) > 0.0;
        let long = count_below(skeleton, all.iter().filter(|it| is_long(it)).map(|it| it.parent));
        // The last two joints above each at which long pairs join the body.
        let mut girdles = vec![[None; 2]; skeleton.len()];
        for (joint, parent) in
            skeleton.order().iter().filter_map(|&it| Some((it, skeleton.parent(it)?)))
        {
            let above = girdles[parent];
            girdles[joint] =
                if long[parent] > long[joint] { [Some(parent), above[0]] } else { above };
        }
        let is_hair = |&Pair { parent, .. }: &Pair| match girdles[parent] {
            _ if body.part(parent) == Part::Head => true,
            [Some(chest), Some(hips)] => {
                body.distance(parent, chest) < NECK_LENGTH * body.distance(chest, hips)
            }
            _ => false,
        };
        let (pairs, others): (Vec<_>, _) =
            all.into_iter().partition(|it| is_long(it) && (is_called_limb(it) || !is_hair(it)));
        Self {
            below: count_below(skeleton, pairs.iter().map(|it| it.parent)),
            pairs,
            others,
            is_sided,
        }
    }

    /// The ancestors of `joint` at which limbs join the body, nearest first: a chest, then hips.
    pub(super) fn girdles<'a>(
        &'a self,
        body: &'a Body<'_>,
        joint: usize,
    ) -> impl Iterator<Item = usize> {
        let parent = |it| body.skeleton.parent(it).filter(|&up| self.below[up] > self.below[it]);
        body.line(joint).filter_map(parent)
    }
}

fn pairs_under(body: &Body<'_>, parent: usize, is_slender: impl Fn(usize) -> bool) -> Vec<Pair> {
    let length = |joint: usize| body.bones[joint].offset + body.bones[joint].reach;
    let mut branches = body.skeleton.children(parent).to_vec();
    branches.sort_by(|&a, &b| length(b).total_cmp(&length(a)));
    branches.truncate(BRANCHES);
    let may_be_twin = |joint: usize| {
        let is_lone =
            matches!(body.part(joint), Part::Head | Part::Neck | Part::Spine | Part::Extra);
        is_slender(joint) && (!is_lone || body.bones[joint].label.side != 0)
    };
    let mut options = Vec::new();
    for (a, b) in (0..branches.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
        let (a, b) = (branches[a], branches[b]);
        let (first, second) = (&body.bones[a].label, &body.bones[b].label);
        let is_named = first.side * second.side < 0 && first.stem == second.stem;
        if is_named || first.side * second.side <= 0 && may_be_twin(a) && may_be_twin(b) {
            let cost = mismatch(body, a, b) - NAMED_TWINS * f32::from(is_named);
            options.extend(
                (cost < TWINS).then_some((cost, Pair { parent, joints: [a, b], is_named })),
            );
        }
    }
    options.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut pairs: Vec<Pair> = Vec::new();
    for (_, pair) in options {
        let mut taken = pairs.iter().flat_map(|taken| taken.joints);
        let is_free = !taken.any(|joint| pair.joints.contains(&joint));
        pairs.extend(is_free.then_some(pair));
    }
    pairs
}

/// How unlike two branches are, from 0 to 1. It compares bone lengths, which no pose changes.
fn mismatch(body: &Body<'_>, a: usize, b: usize) -> f32 {
    let (mut difference, mut compared, mut apart) = (0.0, 0.0, 0.0);
    for (a, b) in body.path(a).zip(body.path(b)).take(BONES) {
        let [one, other] = [a, b].map(|joint| body.bones[joint].offset);
        (difference, compared) = (difference + (one - other).abs(), compared + one + other);
        apart = scalar::max(apart, body.distance(a, b));
    }
    // One hand may hold a sword, so the shorter branch need only match half of the two.
    let whole: f32 = [a, b].iter().map(|&it| body.bones[it].offset + body.bones[it].reach).sum();
    // Twins start equally far from the joint before their parent; a head and a cape do not.
    let before = body.skeleton.ancestors(a).nth(1);
    let lead = before.map_or(0.0, |it| (body.distance(a, it) - body.distance(b, it)).abs());
    let is_abreast = lead <= ABREAST * body.distance(a, b) + SAME_PLACE * body.size;
    let [one, other] = [a, b].map(|joint| body.bones[joint].own.weight);
    let is_lopsided = scalar::min(one, other) < LOPSIDED * scalar::max(one, other);
    let is_alike = compared > MOST * whole && apart > APART * compared && !is_lopsided;
    if is_alike && is_abreast { difference / compared } else { 1.0 }
}
