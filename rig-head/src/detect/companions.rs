//! The joints that a turning head must take along, or leave behind, against the skeleton's own order.

use alloc::vec::Vec;

use super::body::{Body, Bone, with_descendants};
use super::{Axes, limbs::Limbs, weights::*, words::Part};
use crate::rig::parent_at_rest;
use crate::{Bond, HeadRig, RigBuilder};

/// Adds the companions of `head` to its rig: the heaviest, if there are more than a rig holds.
pub(super) fn add(
    mut rig: RigBuilder,
    body: &Body<'_>,
    limbs: &Limbs,
    head: usize,
    axes: &Axes,
) -> RigBuilder {
    let skeleton = body.skeleton;
    let chain: Vec<usize> = body.line(head).collect();
    let face = face_elsewhere(body, limbs, &chain).into_iter().map(|joint| (joint, Bond::Follows));
    let mut found: Vec<_> =
        body_below(body, limbs, head, axes).map(|j| (j, Bond::Stays)).chain(face).collect();
    found.sort_by(|a, b| body.mass(b.0).total_cmp(&body.mass(a.0)));
    for (joint, bond) in found.into_iter().take(HeadRig::MAX_COMPANIONS) {
        let anchor = skeleton.ancestors(joint).find(|joint| chain.contains(joint));
        let parent = parent_at_rest(skeleton, joint, anchor);
        if parent.is_finite() && parent.scale.iter().all(|factor| factor.is_normal()) {
            rig = rig.companion(joint, bond, anchor, parent, skeleton.rest(joint));
        }
    }
    rig
}

/// The large branches that trail from a head with next to nothing above it, as a snake's body does.
fn body_below<'a>(
    body: &'a Body<'_>,
    limbs: &Limbs,
    head: usize,
    axes: &'a Axes,
) -> impl Iterator<Item = usize> + 'a {
    // The share of the surface that a branch moves, or else of the body's length that it spans.
    let share = |joint: usize| match body.is_weighted {
        true => body.mass(joint),
        false => body.bones[joint].reach / body.size,
    };
    let is_all = share(head) > ALL_BODY && limbs.pairs.len() == limbs.below[head];
    body.skeleton.children(head).iter().copied().filter(move |&joint| {
        let (bone, part) = (&body.bones[joint], body.part(joint));
        let lead = bone.branch.centre().unwrap_or(body.end(joint)) - body.bones[head].at;
        let trails = lead.dot(&(axes.face + axes.up)) < -TRAILS * lead.norm();
        let is_of_head = part.is_facial() || matches!(part, Part::Head | Part::Extra);
        is_all && !is_of_head && trails && share(joint) > LARGE_BRANCH
    })
}

/// The tops of the branches that are parts of the face, and hang neither from the head nor from a
/// limb. `chain` is the head and its ancestors.
fn face_elsewhere(body: &Body<'_>, limbs: &Limbs, chain: &[usize]) -> Vec<usize> {
    let head = chain[0];
    let mut is_taken = with_descendants(
        body.skeleton,
        limbs.pairs.iter().flat_map(|pair| pair.joints).chain([head]),
    );
    let mut tops = Vec::new();
    for &joint in body.skeleton.order() {
        is_taken[joint] |= body.skeleton.parent(joint).is_some_and(|parent| is_taken[parent]);
        if is_taken[joint] || limbs.below[joint] > 0 || chain.contains(&joint) {
            continue;
        }
        let bone = &body.bones[joint];
        let is_sibling = body.skeleton.parent(joint) == chain.get(1).copied();
        let is_called_so = bone.label.part.is_facial() && !bone.label.is_helper && is_sibling;
        let radii =
            if is_sibling || bone.label.part.is_facial() { ON_THE_SKULL } else { IN_THE_SKULL };
        let is_near = body.distance(joint, head) < NEAR * body.size;
        if body.strays.contains(&joint)
            || body.is_live(joint) && (is_called_so && is_near || lies_on(body, joint, head, radii))
        {
            is_taken[joint] = true;
            tops.push(joint);
        }
    }
    tops
}

/// Whether a branch is smaller than the head, within `radii` of its middle, and past the joint that
/// it turns on.
fn lies_on(body: &Body<'_>, branch: usize, head: usize, radii: f32) -> bool {
    let (Bone { branch: part, label, .. }, head) = (&body.bones[branch], &body.bones[head]);
    let skull = head.bulk();
    let Some((centre, middle)) = part.centre().zip(skull.centre()) else { return false };
    let is_past = (centre - head.at).dot(&(middle - head.at)) > 0.0;
    skull.holds(part, radii)
        && is_past
        && part.radius() < AROUND_A_SKULL * skull.radius()
        && !label.part.is_of_body()
        && !label.is_helper
}
