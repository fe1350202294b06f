//! The neck, spine and eyes that go with a head.

use alloc::vec::Vec;

use super::body::Body;
use super::words::{BESIDE_AN_EYE, Part};
use super::{limbs::Limbs, weights::SAME_PLACE};
use crate::HeadRig;

/// The most spine and neck joints that a rig can turn beside a head and its eyes.
const LONGEST: usize = HeadRig::MAX_TURNED - 1 - HeadRig::MAX_EYES;

/// The joints between the hips and the head, each list from the root outward.
pub(super) fn spine_and_neck(
    body: &Body<'_>,
    limbs: &Limbs,
    head: usize,
) -> (Vec<usize>, Vec<usize>) {
    let mut trunk: Vec<usize> = body.skeleton.ancestors(head).take(LONGEST).collect();
    let place = |joint: usize| trunk.iter().position(|&other| other == joint);
    let girdles: Vec<usize> = limbs.girdles(body, head).map_while(place).collect();
    let called = |part| trunk.iter().position(|&joint| body.part(joint) == part);
    let first_neck = trunk.iter().rposition(|&joint| body.part(joint) == Part::Neck);

    // With limbs at only one joint, it is the chest if it is named so, or if the hips lie below it.
    let is_chest = |index: usize| {
        girdles.len() > 1
            || matches!(body.part(trunk[index]), Part::Spine | Part::Neck)
            || called(Part::Hips).is_some_and(|hips| hips > index + 1)
    };
    let chest = girdles.first().copied().filter(|&index| is_chest(index));
    let legs = girdles.iter().copied().find(|&index| {
        // Some rigs hang wings, or a second pair of arms, a joint below the first.
        let is_wing = |joint: usize| body.bones[joint].label.stem.contains("wing");
        let has_legs =
            limbs.pairs.iter().any(|it| it.parent == trunk[index] && !is_wing(it.joints[0]));
        Some(index) != chest && (has_legs || Some(&index) == girdles.last())
    });
    let named = trunk.iter().rposition(|&joint| body.part(joint) == Part::Spine);
    let named = named.max(first_neck).max(chest).map_or(0, |last| last + 1);
    let end = legs.into_iter().chain(called(Part::Hips)).min().unwrap_or(named);
    let neck = match (first_neck, chest) {
        (Some(first), _) => first + 1,
        (None, Some(chest)) => chest,
        (None, None) => called(Part::Spine).unwrap_or(end.div_ceil(2)),
    };
    trunk.truncate(end.max(first_neck.map_or(0, |first| first + 1)));
    let neck = neck.min(trunk.len());
    trunk.reverse();
    let neck = trunk.split_off(trunk.len() - neck);
    (trunk, neck)
}

/// The left eye and the right, if the names under `head` give both.
pub(super) fn eyes(body: &Body<'_>, head: usize) -> Vec<usize> {
    let below = body.subtree(head);
    let label = |joint: usize| &body.bones[joint].label;
    let named = |side: i8| {
        below[1..].iter().copied().filter(move |&joint| {
            label(joint).part == Part::Eye && label(joint).side == side && !label(joint).is_helper
        })
    };
    let strict = |side: i8| {
        let eyes = named(side).filter(|&joint| !label(joint).is_loose);
        eyes.min_by_key(|&joint| (!body.bones[joint].is_mapped, !body.is_live(joint)))
    };
    // `left_eye_smplhf` is an eye, but several such names on one side are the skin around one.
    let loose = |side: i8| {
        let is_beside = |joint| BESIDE_AN_EYE.split(' ').any(|w| label(joint).stem.contains(w));
        let mut eyes = named(side).filter(|&joint| !is_beside(joint));
        eyes.next().filter(|_| eyes.next().is_none())
    };
    match strict(1).zip(strict(-1)).or_else(|| loose(1).zip(loose(-1))) {
        // Eye meshes whose origins coincide would not turn about their own centres.
        Some((left, right)) if body.distance(left, right) > SAME_PLACE * body.size => {
            Vec::from([left, right])
        }
        _ => Vec::new(),
    }
}
