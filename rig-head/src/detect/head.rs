//! Which joint is the head. Each joint is scored by the clues for and against it, and the score
//! decides between those that have the strongest kind of evidence.

use alloc::{vec, vec::Vec};

use rig_math::scalar;

use super::body::{Body, Bone, unit, within};
use super::{weights::*, words::Part};

/// From the weakest to the strongest. A weaker kind never overrules a stronger.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Evidence {
    Shape,
    /// It is named for the head, and moves some surface.
    Name,
    /// The file's own humanoid map says so.
    Map,
}

/// The head and whether that is sure, if there is one; and every joint, the likeliest first.
pub(super) fn find(body: &Body) -> (Option<(usize, bool)>, Vec<usize>) {
    let mut scores = by_shape(body);
    let evidence = by_name(body, &mut scores);
    let mut likeliest = body.skeleton.order().to_vec();
    likeliest.sort_by(|&a, &b| evidence[b].cmp(&evidence[a]).then(scores[b].total_cmp(&scores[a])));
    let Some(&best) = likeliest.first() else { return (None, likeliest) };
    let head = if evidence[best] == Evidence::Map { best } else { mover(body, best) };
    // Having no head scores 0, and is a rival too. Another name for the same head is none.
    let near = NEAR * body.size;
    let is_alias = |it| evidence[it] > Evidence::Shape && body.distance(it, best) < near;
    let rivals = body.joints().filter(|&it| it != best && it != head && !is_alias(it));
    let lead = scores[best] - rivals.map(|it| scores[it]).fold(0.0, scalar::max);
    // It takes two kinds of evidence to be sure: with no name, a surface and a body of limbs. With
    // no surface, a name beside a nose may be that of a mesh on their common pivot.
    let beside = body.skeleton.parent(best).map_or(&[][..], |it| body.skeleton.children(it));
    let may_be_mesh = !body.is_weighted && beside.iter().any(|&it| body[it].label.part.is_facial());
    let is_sure = match evidence[best] {
        Evidence::Map => true,
        Evidence::Name => lead > NAME_LEADS && !may_be_mesh,
        Evidence::Shape => lead > SHAPE_LEADS && body.is_weighted && body.limbs.len() > 1,
    };
    ((evidence[best] > Evidence::Shape || scores[best] > 0.0).then_some((head, is_sure)), likeliest)
}

/// The score of each joint for its place in the skeleton and for its surface.
fn by_shape(body: &Body) -> Vec<f32> {
    let skeleton = &body.skeleton;
    // It is named as a control or an end is, and moves no surface itself.
    let is_marker = |joint: usize| body[joint].label.is_helper && body[joint].own.weight == 0.0;
    let mut children = vec![0; skeleton.len()];
    let parts = body.joints().filter(|&it| body[it].is_live && !is_marker(it));
    parts.filter_map(|it| skeleton.parent(it)).for_each(|parent| children[parent] += 1);
    // A neck ends where it stops, forks, or has only a marker beyond it: for the crown, or in its own place.
    let ends = |joint: usize| {
        let (bone, tip) = (&body[joint], &body[body[joint].next.unwrap_or(joint)]);
        let is_crown = tip.next.is_none() && tip.at.y - bone.at.y > SKULL * body.size;
        let is_marked = is_crown || tip.offset < SAME_PLACE * body.size;
        let is_end = if body.is_weighted { skeleton.children(joint).len() > 1 } else { is_marked };
        bone.limbs == 0 && (children[joint] != 1 || is_end)
    };
    let longest = body.limbs.iter().max_by(|a, b| a.rise.norm().total_cmp(&b.rise.norm()));
    let legs = longest.copied().unwrap_or_default();
    let excess = |a: f32, b: f32| (a - b) / (a + b);
    let score = |joint: usize| {
        let (bone, parent) = (&body[joint], skeleton.parent(joint).unwrap_or(joint));
        let (part, side, mass) = (bone.label.part, bone.label.side, bone.branch.weight);
        let is_past = |(chest, hips)| body.distance(joint, hips) > body.distance(chest, hips);
        let is_past_arms = bone.girdle.zip(body.girdles(joint).nth(1)).is_some_and(is_past);
        let is_sixth = part == Part::Spine && side == 0 && skeleton.name(joint).contains("006");
        let is_rigifys = is_sixth && (bone.own.weight > 0.0 || !body.is_weighted);
        let is_torso = matches!(part, Part::Spine | Part::Hips) || bone.label.is_loose;
        let is_torso = is_torso && part != Part::Head && !is_past_arms && !is_rigifys;
        let is_on_neck = body[parent].limbs == 0;
        let own = if bone.is_listed { bone.own } else { bone.bulk };
        let place = (bone.centre - body.middle) / (FAR_OUT * body.size);
        let spread = bone.branch.radius() / body.surface.radius() / scalar::sqrt(mass);
        let triangles = bone.flesh.corners.w / body.surface.corners.w;
        weigh(&[
            (CALLED_OTHERWISE, (part.is_never_head() || is_marker(joint)).into()),
            (CALLED_A_TORSO, is_torso.into()),
            (RIGIFY, (is_rigifys && bone.limbs == 0).into()),
            (NO_LIMBS, body.limbs.is_empty().into()),
            (ONE_OF_A_PAIR, bone.is_sided.into()),
            (PAST_THE_ARMS, is_past_arms.into()),
            (ENDS_A_NECK, ends(joint).into()),
            (PAST_THAT, skeleton.ancestors(joint).take(BONES).any(ends).into()),
            (HIGH, place.y * unit(place).y.abs()),
            (ASIDE, (bone.centre - legs.middle).dot(&legs.across).abs() / FAR_ASIDE / body.size),
            (BULKY, scalar::sqrt(own.weight / LARGE_HEAD)),
            (SWELLS, f32::from(is_on_neck) * excess(bone.own.weight, body[parent].own.weight)),
            (SLIGHT, f32::from(body.is_weighted) * scalar::max(1.0 - mass / SMALL_HEAD, 0.0)),
            (MOST_OF_IT, scalar::max(mass / MOST - 1.0, 0.0)),
            (SPRAWLS, spread / STRAGGLING),
            (FLAT_OR_LONG, bone.flesh.flatness()),
            (DETAILED, excess(triangles, scalar::max(bone.flesh.weight, SMALL_HEAD))),
            (BESIDE_LIMBS, (body.is_weighted && !is_on_neck).into()),
            (OUTWARD, unit(bone.centre - bone.at).dot(&unit(bone.at - body.middle))),
        ])
    };
    body.joints().map(score).collect()
}

/// Adds what their names say to the `scores` of the joints, and gives the evidence for each.
fn by_name(body: &Body, scores: &mut [f32]) -> Vec<Evidence> {
    let skeleton = &body.skeleton;
    let is_named = |joint: usize| {
        // One that moves only eyes or a headband is a part of the skull that its parent moves.
        let is_neck = |it: &&Bone| it.limbs == 0 || it.label.part == Part::Neck;
        let neck = skeleton.parent(joint).map(|it| &body[it]).filter(is_neck);
        let least = neck.map_or(0.0, |it| MERE_PART * it.own.weight);
        let moves_a_skull = body[joint].is_live && body[joint].branch.weight >= least;
        body[joint].label.part == Part::Head && (moves_a_skull || body.is_faceless(joint))
    };
    let heads = body.joints().filter(|&it| is_named(it) && body[it].label.is_head);
    let on_head = within(skeleton, heads.flat_map(|it| skeleton.children(it)).copied());
    let judge = |(joint, score): (usize, &mut f32)| {
        let (is_named, is_plain) = (is_named(joint), body[joint].label.is_head);
        let clues = [(NAMED, is_named), (PLAIN_NAME, is_plain), (ON_A_HEAD, on_head[joint])];
        *score += weigh(&clues.map(|(weight, clue)| (weight, clue.into())));
        let is_named = is_named && (is_plain || *score > 0.0);
        let unmapped = if is_named { Evidence::Name } else { Evidence::Shape };
        if body[joint].is_mapped && is_plain { Evidence::Map } else { unmapped }
    };
    scores.iter_mut().enumerate().map(judge).collect()
}

/// The joint that turns the skull, if `best` only stands for it. Rigify hangs the eyes from a control
/// in the bone's place, and a rigid mesh is turned by a bare parent, with its nose and ears.
fn mover(body: &Body, best: usize) -> usize {
    let (bone, parent) = (&body[best], body.skeleton.parent(best).unwrap_or(best));
    let is_twin = |&it: &usize| {
        let is_here = it != parent && body.distance(it, best) < SAME_PLACE * body.size;
        let is_skull = body[it].limbs == 0 && body[it].own.weight > bone.branch.weight;
        is_here && is_skull && body[it].is_listed && !body[it].label.part.is_never_head()
    };
    let (own, all) = (body[parent].own, body[parent].branch);
    let is_pivot = own.weight == 0.0 && all.radius() < AROUND_A_SKULL * bone.branch.radius();
    // One that is named for the head, alone and in a place of its own, needs no pivot.
    let is_placed = bone.label.part == Part::Head && bone.offset > 0.0 && all == bone.branch;
    let is_loose = !bone.is_listed && bone.own.weight > 0.0 && !is_placed;
    if is_loose && is_pivot { parent } else { body.joints().find(is_twin).unwrap_or(best) }
}
