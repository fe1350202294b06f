//! Which joint is the head: names and shape each give evidence, and the two are added.

use alloc::{vec, vec::Vec};
use core::iter::successors;

use rig_math::scalar;

use super::body::Body;
use super::label::Part;
use super::limbs::Pair;

/// The least score at which a joint is taken for a head.
pub(super) const ENOUGH: f32 = 0.5;
/// The score of a joint that a humanoid map calls the head.
pub(super) const CERTAIN: f32 = 2.0;
/// A branch that moves less than this share of the surface is too small to be a head. With no
/// neck to go by, three times as much is asked.
const LEAST_MASS: f32 = 0.015;

/// Every joint with its score, the likeliest first.
pub(super) fn ranking(body: &Body<'_>) -> Vec<(usize, f32)> {
    let shape = shape_scores(body);
    let scored = body.skeleton.order().iter().map(|&j| (j, score(body, j, shape[j])));
    let mut ranking: Vec<_> = scored.collect();
    if ranking.iter().all(|&(_, score)| score < ENOUGH) {
        // With no head to belong to, a face that moves a head's worth of surface is one.
        let faces = ranking.iter_mut().filter(|(joint, _)| {
            let bone = &body.bones[*joint];
            let is_face = bone.label.part == Part::Face && !bone.label.is_helper;
            is_face && !bone.is_sided && bone.limbs == 0 && bone.mass >= 3.0 * LEAST_MASS
        });
        if let Some(face) =
            faces.min_by(|a, b| body.bones[b.0].mass.total_cmp(&body.bones[a.0].mass))
        {
            face.1 = ENOUGH;
        }
    }
    ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
    ranking
}

fn score(body: &Body<'_>, joint: usize, shape: f32) -> f32 {
    let (bone, label) = (&body.bones[joint], &body.bones[joint].label);
    if bone.is_mapped && label.part == Part::Head {
        return CERTAIN;
    }
    let above = || body.skeleton.ancestors(joint).take(3).map(|j| &body.bones[j].label);
    let on_neck = above().any(|label| label.part == Part::Neck);
    // A mesh or marker named after the head often hangs from it.
    let on_head = above().any(|l| l.part == Part::Head && !l.is_helper && !l.is_loose);
    let name = match label.part {
        Part::Head if label.is_helper => 0.15,
        Part::Head if on_head => 0.2,
        Part::Head if label.is_loose => 0.4,
        Part::Head => 1.0,
        Part::Face if !on_head => 0.3,
        _ => 0.0,
    };
    let place = if name > 0.0 || shape >= ENOUGH { 0.2 * f32::from(on_neck) } else { 0.0 };
    // A slight pull upward breaks ties, and orders the joints that an error lists.
    let mut score = name + shape + place + 0.05 * body.height(bone.at);
    if !body.is_live(joint) {
        score *= 0.25;
    }
    // A mesh named after the head lies on its parent, outside the skeleton proper.
    let is_adrift = || bone.offset == 0.0 && bone.next.is_none() && shape < ENOUGH && !on_neck;
    if bone.is_sided || !body.is_weighted && !body.pairs.is_empty() && is_adrift() {
        score *= 0.5;
    }
    if bone.limbs > 0 && body.skeleton.parent(joint).is_none() {
        score *= 0.6;
    }
    if score.is_finite() { score } else { 0.0 }
}

/// Looks for a branch that leaves the trunk where limbs join it and has none of its own. The best
/// one's head scores enough by itself, and the rest of that branch a little.
fn shape_scores(body: &Body<'_>) -> Vec<f32> {
    let mut scores = vec![0.0; body.bones.len()];
    // How many girdles lie above each joint, and the first of them.
    let mut above: Vec<(usize, Option<usize>)> = vec![(0, None); body.bones.len()];
    let mut limbs = vec![None; body.bones.len()];
    body.pairs.iter().filter(|pair| pair.is_limb).for_each(|pair| limbs[pair.parent] = Some(pair));
    let mut best: Option<(f32, Vec<usize>, usize)> = None;
    for &joint in body.skeleton.order() {
        let Some(parent) = body.skeleton.parent(joint) else { continue };
        above[joint] = above[parent];
        if !body.leaves_limbs(joint) {
            continue;
        }
        let (girdles, hips) = (above[parent].0 + 1, above[parent].1.unwrap_or(parent));
        above[joint] = (girdles, Some(hips));
        if body.bones[joint].limbs > 0 || body.bones[joint].is_sided {
            continue;
        }
        let line = centre_line(body, joint);
        let head = head_on(body, &line);
        let goes_on = girdles > 1 && body.distance(head, hips) > body.distance(parent, hips);
        let is_on_body = is_between_limbs(body, limbs[parent], joint, girdles);
        let merit = if is_on_body { merit(body, &line, head, goes_on) } else { 0.0 };
        scores[head] = 0.1;
        if merit > best.as_ref().map_or(0.0, |best| best.0) {
            best = Some((merit, line, head));
        }
    }
    if let Some((_, line, head)) = best {
        line.iter().for_each(|&joint| scores[joint] = 0.2);
        scores[head] = if is_called_otherwise(body, &line, head) { 0.3 } else { 0.6 };
    }
    scores
}

/// Whether `branch` starts midway between real limbs. Any machine or scene has parts that match
/// by chance, but seldom jointed ones, or two pairs, with something square between them.
fn is_between_limbs(body: &Body<'_>, limbs: Option<&Pair>, branch: usize, girdles: usize) -> bool {
    let Some(&Pair { parent, joints: [a, b], is_named, .. }) = limbs else { return true };
    let is_jointed = body.bones[a].reach > 0.0;
    let lead = (body.distance(branch, a) - body.distance(branch, b)).abs();
    let is_midway = lead <= 0.15 * body.distance(a, b) + 0.01 * body.size;
    is_named || is_midway && (is_jointed || girdles > 1 || body.bones[parent].limbs > 1)
}

/// The way down from `start` that keeps to the middle and follows the most surface.
fn centre_line(body: &Body<'_>, start: usize) -> Vec<usize> {
    let rank = |joint: usize| {
        let bone = &body.bones[joint];
        (bone.mass, body.skeleton.children(joint).len(), bone.offset + bone.reach)
    };
    let next = |&joint: &usize| {
        let children = body.skeleton.children(joint).iter().copied();
        let middle = children.filter(|&child| !body.bones[child].is_sided);
        middle.reduce(|a, b| if rank(b) > rank(a) { b } else { a })
    };
    successors(Some(start), next).collect()
}

/// Eyes, jaw and hair fork from a head. With no fork, it is the last joint that is more than a tip.
fn head_on(body: &Body<'_>, line: &[usize]) -> usize {
    let is_beyond = |&joint: &usize| {
        let label = &body.bones[joint].label;
        label.is_helper && label.part != Part::Head
            || matches!(label.part, Part::Eye | Part::Snout | Part::Extra)
    };
    let line = &line[..line.iter().position(is_beyond).unwrap_or(line.len()).max(1)];
    let forks = |&joint: &usize| body.skeleton.children(joint).len();
    let heaviest = line.iter().map(|&joint| body.bones[joint].own_mass).fold(0.0, scalar::max);
    let is_solid = |joint: &usize| body.bones[*joint].mass >= 0.3 * heaviest;
    let line = &line[..line.iter().rposition(is_solid).map_or(line.len(), |last| last + 1)];
    // A neck's first joint may fork once too, for a collar or a twist bone.
    let is_skull = |&(place, &joint): &(usize, &usize)| {
        let is_heaviest = body.is_weighted && body.bones[joint].own_mass >= heaviest;
        forks(&joint) > if place > 0 || is_heaviest { 1 } else { 2 }
    };
    if let Some((place, &fork)) = line.iter().enumerate().find(is_skull) {
        // A joint that only groups the face lies on the head.
        let is_group = place > 1 && body.bones[fork].offset < 1e-3 * body.size;
        return line[place - usize::from(is_group)];
    }
    match *line {
        [.., head, last] if is_tip(body, last, line.len()) => head,
        _ => line[line.len() - 1],
    }
}

/// Whether a line of `joints` ends in a marker at the crown, a whole skull above its parent.
fn is_tip(body: &Body<'_>, last: usize, joints: usize) -> bool {
    let bone = &body.bones[last];
    let Some(parent) = body.skeleton.parent(last).map(|parent| &body.bones[parent]) else {
        return false;
    };
    let is_upright = bone.at.y - parent.at.y > 0.7 * bone.offset;
    let is_long =
        bone.offset > 0.085 * body.size || joints > 2 && bone.offset > 1.6 * parent.offset;
    bone.label.is_helper || !body.is_weighted && bone.next.is_none() && is_upright && is_long
}

/// How much a branch is like a neck and head, and not a tail or a cape; 0 if not at all.
fn merit(body: &Body<'_>, line: &[usize], head: usize, goes_on: bool) -> f32 {
    let (first, bone) = (&body.bones[line[0]], &body.bones[head]);
    let height = body.height(bone.centre.unwrap_or(bone.at));
    let least = if line.len() > 1 { LEAST_MASS } else { 3.0 * LEAST_MASS };
    let is_slight = body.is_weighted && first.mass < least && !first.is_mapped;
    if is_slight || !goes_on && height < 0.5 {
        return 0.0;
    }
    let is_named = |parts: &[Part]| line.iter().any(|&joint| parts.contains(&body.part(joint)));
    let is_whip = line.len() > 3 && line.iter().all(|&j| body.skeleton.children(j).len() < 2);
    let is_other = matches!(first.label.part, Part::Tail | Part::Extra | Part::Limb | Part::Wing);
    let merit = 0.3 + 0.5 * f32::from(goes_on) + 0.4 * height + 0.6 * scalar::sqrt(first.mass)
        - 0.2 * f32::from(is_whip)
        + 0.6 * f32::from(is_named(&[Part::Neck, Part::Head]));
    if is_other || first.label.is_helper { 0.1 * merit } else { merit }
}

/// Whether the name of a joint that is shaped like a head says that it is something else.
fn is_called_otherwise(body: &Body<'_>, line: &[usize], head: usize) -> bool {
    let bone = &body.bones[head];
    match bone.label.part {
        _ if bone.label.is_helper => true,
        Part::Blank | Part::Head | Part::Face | Part::Neck | Part::Spine => false,
        // Where the other names are plain, a head would be called one, have a neck, or be large.
        Part::Unknown => {
            let names_are_plain = body.pairs.iter().any(|p| body.part(p.joints[0]) == Part::Limb);
            let has_neck = line.iter().any(|&joint| body.part(joint) == Part::Neck);
            names_are_plain && !has_neck && bone.mass < 3.0 * LEAST_MASS
        }
        _ => true,
    }
}
