//! Which joint is the head. Each joint is scored by the clues for and against it, and the score
//! decides between those that have the strongest kind of evidence.

use alloc::{vec, vec::Vec};

use rig_math::{Vec3, scalar};

use super::body::{Body, Bone, count_below, unit, with_descendants};
use super::limbs::{Limbs, Pair};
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
pub(super) fn find(body: &Body<'_>, limbs: &Limbs) -> (Option<(usize, bool)>, Vec<usize>) {
    let mut likeliest = body.skeleton.order().to_vec();
    let mut scores = by_shape(body, limbs);
    let Some(shaped) = likeliest.iter().copied().max_by(|&a, &b| scores[a].total_cmp(&scores[b]))
    else {
        return (None, likeliest);
    };
    let evidence = by_name(body, limbs, shaped, &mut scores);
    likeliest.sort_by(|&a, &b| evidence[b].cmp(&evidence[a]).then(scores[b].total_cmp(&scores[a])));
    let (best, head) = (likeliest[0], pivot(body, likeliest[0]));
    let rivals = likeliest.iter().filter(|&&it| it != best && it != head);
    // Having no head scores 0, and is a rival too.
    let lead = scores[best] - rivals.map(|&it| scores[it]).fold(0.0, scalar::max);
    let is_another = |&it: &usize| {
        evidence[it] == Evidence::Name
            && scores[it] > ANOTHER_HEAD
            && body.distance(it, best) > NEAR * body.size
    };
    // With no surface to go by, a leaf beside a nose may be the mesh on their common pivot.
    let siblings = body.skeleton.parent(best).map_or(&[][..], |it| body.skeleton.children(it));
    let may_be_mesh = !body.is_weighted
        && body.bones[best].next.is_none()
        && siblings.iter().any(|&it| body.part(it).is_facial());
    let is_sure = match evidence[best] {
        Evidence::Map => true,
        Evidence::Name if body.is_called_head(best) => {
            lead > NAME_LEADS && !may_be_mesh && !likeliest.iter().any(is_another)
        }
        _ => body.is_weighted && lead > SHAPE_LEADS,
    };
    // A body that has lost its head ends in a chest, which is round and high too.
    let is_torso = limbs.below[best] > 0 && body.part(best).is_of_body();
    let is_head = evidence[best] > Evidence::Shape || scores[best] > 0.0 && !is_torso;
    let bone = bone_of(body, limbs, head).filter(|_| evidence[best] != Evidence::Map);
    (is_head.then_some((bone.unwrap_or(head), is_sure)), likeliest)
}

/// The joint that `control` stands for, if it is one: another in its place, in another chain, whose own
/// surface is more than all that the control moves. Rigify hangs the eyes from such a control.
fn bone_of(body: &Body<'_>, limbs: &Limbs, control: usize) -> Option<usize> {
    let own = |joint: usize| body.bones[joint].own.weight;
    let is_twin = |&it: &usize| {
        body.bones[it].is_listed
            && limbs.below[it] == 0
            && body.skeleton.parent(it) != body.skeleton.parent(control)
            && !matches!(body.part(it), Part::Tail | Part::Extra | Part::Limb)
            && body.distance(it, control) < SAME_PLACE * body.size
            && own(it) > body.mass(control)
    };
    let twin = (0..body.bones.len()).filter(is_twin).max_by(|&a, &b| own(a).total_cmp(&own(b)))?;
    body.line(control).all(|it| it != twin).then_some(twin)
}

/// What lies on the way from the root to a joint.
#[derive(Clone, Copy, Default)]
struct Way {
    /// The first joint at which limbs join the body, and the last after that.
    hips: Option<usize>,
    chest: Option<usize>,
    /// How many joints it has gone on from the last of those, and whether it has forked since.
    steps: usize,
    has_forked: bool,
}

impl Way {
    /// The way to `joint`, from this one to its `parent`, which has so many `children`.
    fn to(self, joint: usize, parent: usize, children: usize, limbs: &Limbs) -> Self {
        if limbs.below[parent] > limbs.below[joint] {
            let (hips, chest) = (self.hips.or(Some(parent)), self.hips.and(Some(parent)));
            return Self { hips, chest, steps: 1, has_forked: false };
        }
        let goes_on = self.hips.is_some() && limbs.below[parent] == 0;
        // A neck's first joint may fork once too, for a collar or a twist bone.
        let forks = goes_on && children > 1 + usize::from(self.steps == 1);
        let steps = if goes_on { self.steps + 1 } else { 0 };
        Self { steps, has_forked: self.has_forked || forks, ..self }
    }
}

/// The score of each joint for its place in the skeleton and on the surface.
fn by_shape(body: &Body<'_>, limbs: &Limbs) -> Vec<f32> {
    let skeleton = body.skeleton;
    let parts = || (0..skeleton.len()).filter(|&it| body.is_live(it) && !body.is_marker(it));
    let faces = parts().filter(|&it| body.part(it).is_facial());
    let faces = count_below(skeleton, faces.filter_map(|it| skeleton.parent(it)));
    let mut children = vec![0; skeleton.len()];
    parts().filter_map(|it| skeleton.parent(it)).for_each(|parent| children[parent] += 1);
    let reach = |pair: &&Pair| body.bones[pair.joints[0]].reach;
    let longest = limbs.pairs.iter().max_by(|a, b| reach(a).total_cmp(&reach(b)));
    let (middle, across) = longest.and_then(|pair| pair.span(body)).unwrap_or_default();
    let rise = unit(limbs.pairs.iter().map(|pair| pair.rise(body)).sum());
    let are_named = limbs.pairs.iter().any(|pair| pair.is_named);
    let is_adrift = |joint: usize| body.bones[joint].offset < SAME_PLACE * body.size;
    let (mut ways, mut scores) = (vec![Way::default(); skeleton.len()], vec![0.0; skeleton.len()]);
    for &joint in skeleton.order() {
        let (bone, parent) = (&body.bones[joint], skeleton.parent(joint).unwrap_or(joint));
        ways[joint] = ways[parent].to(joint, parent, children[parent], limbs);
        let (way, part, is_end) = (ways[joint], bone.label.part, limbs.below[joint] == 0);
        let is_past = |(hips, chest)| body.distance(joint, hips) > body.distance(chest, hips);
        let is_past_arms = way.hips.zip(way.chest).is_some_and(is_past);
        let is_torso = matches!(part, Part::Spine | Part::Hips) || bone.label.is_loose;
        let is_torso = is_torso && part != Part::Head && !is_past_arms;
        let is_other = matches!(part, Part::Tail | Part::Extra | Part::Limb);
        let is_rigifys = part == Part::Spine && is_end && skeleton.name(joint).contains("006");
        let swell = excess(bone.own.weight, body.bones[parent].own.weight);
        let place = (bone.centre() - body.middle) / (FAR_OUT * body.size);
        let toward = |way: Vec3| place.dot(&way) * unit(place).dot(&way).abs();
        let clues = [
            (CALLED_OTHERWISE, (is_other || body.is_marker(joint)).into()),
            (CALLED_A_TORSO, is_torso.into()),
            (ONLY_A_TORSO, (is_torso && way.steps == 1 && are_named).into()),
            (RIGIFY, is_rigifys.into()),
            (HAS_A_FACE, (faces[joint] > 0).into()),
            (NO_LIMBS, limbs.pairs.is_empty().into()),
            (CARRIES_LIMBS, limbs.below[joint] as f32 / limbs.pairs.len() as f32),
            (ONE_OF_A_PAIR, limbs.is_sided[joint].into()),
            (PAST_THE_ARMS, is_past_arms.into()),
            (BESIDE_LIMBS, (way.steps == 1).into()),
            (FAR_ALONG, (way.steps > 2).into()),
            (FORKS, (children[joint] > 1).into()),
            (PAST_A_FORK, way.has_forked.into()),
            (UNDER_A_CROWN, (!body.is_weighted && is_end && has_crown(body, bone)).into()),
            (BARE_END, (!body.is_weighted && children[joint] == 0).into()),
            (ADRIFT, is_adrift(joint).into()),
            (GROUPS, bone.next.is_some_and(is_adrift).into()),
            (SWELLS, f32::from(limbs.below[parent] == 0) * swell),
            (HIGH, toward(Vec3::y())),
            (ABOVE_THE_LEGS, toward(rise)),
            (ASIDE, (bone.centre() - middle).dot(&across).abs() / (FAR_ASIDE * body.size)),
        ];
        scores[joint] = weigh(&clues) + by_surface(body, bone);
    }
    scores
}

/// How like a skull the surface of `bone` is.
fn by_surface(body: &Body<'_>, bone: &Bone) -> f32 {
    let (own, mass) = (if bone.is_listed { bone.own } else { bone.bulk() }, bone.branch.weight);
    let triangles = own.triangles() / body.surface.triangles();
    let spread = bone.branch.radius() / body.surface.radius() / scalar::sqrt(mass);
    weigh(&[
        (BULKY, scalar::sqrt(own.weight / LARGE_HEAD)),
        (SLIGHT, f32::from(body.is_weighted) * scalar::max(1.0 - mass / SMALL_HEAD, 0.0)),
        (MOST_OF_IT, scalar::max(mass / MOST - 1.0, 0.0)),
        (DETAILED, excess(triangles, own.weight)),
        (SPRAWLS, spread / STRAGGLING),
        (OUTWARD, unit(bone.centre() - bone.at).dot(&unit(bone.at - body.middle))),
    ])
}

/// How much greater `a` is than `b`, from -1 to 1.
fn excess(a: f32, b: f32) -> f32 {
    (a - b) / (a + b)
}

/// Whether a joint marks the top of a skull that starts at `bone`.
fn has_crown(body: &Body<'_>, bone: &Bone) -> bool {
    let Some(tip) = bone.next.map(|it| &body.bones[it]) else { return false };
    let is_long = tip.offset > scalar::min(SKULL * body.size, OVER_A_NECK * bone.offset);
    tip.next.is_none() && is_long && tip.at.y - bone.at.y > STEEP * tip.offset
}

/// Adds what their names say to the `scores` of the joints, of which `shaped` is most like a head.
fn by_name(body: &Body<'_>, limbs: &Limbs, shaped: usize, scores: &mut [f32]) -> Vec<Evidence> {
    let skeleton = body.skeleton;
    // One that moves only eyes or a headband is a control, for its parent or a joint in its place.
    let moves_a_skull = |joint: usize| {
        let parent = skeleton.parent(joint).filter(|&it| limbs.below[it] == 0);
        let twin = Some(shaped).filter(|&it| body.distance(it, joint) < APART * body.size);
        let dwarfs = |it: usize| body.mass(joint) < MERE_PART * body.bones[it].own.weight;
        body.is_live(joint) && !parent.into_iter().chain(twin).any(dwarfs)
    };
    // The character itself may be called a head, but its root moves no surface of its own.
    let is_root = |joint: usize| limbs.below[joint] > 1 && body.bones[joint].own.weight == 0.0;
    let is_named = |joint: usize| {
        body.part(joint) == Part::Head
            && !is_root(joint)
            && (moves_a_skull(joint) || body.is_faceless(joint))
    };
    let heads = (0..skeleton.len()).filter(|&it| is_named(it) && body.is_called_head(it));
    let on_head = with_descendants(skeleton, heads.flat_map(|it| skeleton.children(it)).copied());
    let judge = |(joint, score): (usize, &mut f32)| {
        let (is_named, is_plain) = (is_named(joint), body.is_called_head(joint));
        *score += weigh(&[
            (NAMED, is_named.into()),
            (PLAIN_NAME, is_plain.into()),
            (ON_A_HEAD, on_head[joint].into()),
        ]);
        if body.bones[joint].is_mapped && body.part(joint) == Part::Head {
            Evidence::Map
        } else if is_named && (*score > 0.0 || is_plain && !limbs.is_sided[joint]) {
            Evidence::Name
        } else {
            Evidence::Shape
        }
    };
    scores.iter_mut().enumerate().map(judge).collect()
}

/// The bare node that a rigid mesh is turned by, if it has one: a parent that carries little else
/// but its nose and ears.
fn pivot(body: &Body<'_>, mesh: usize) -> usize {
    let (bone, parent) = (&body.bones[mesh], body.skeleton.parent(mesh).unwrap_or(mesh));
    let mut siblings =
        body.skeleton.children(parent).iter().filter(|&&it| it != mesh && body.is_live(it));
    let is_feature = |&it: &usize| {
        bone.branch.holds(&body.bones[it].branch, ON_THE_SKULL) && !body.part(it).is_of_body()
    };
    let is_bare =
        body.bones[parent].own.weight == 0.0 && body.mass(mesh) > MOST * body.mass(parent);
    let is_apart = bone.offset > 0.0 && bone.label.part == Part::Head;
    let is_its_pivot = siblings.clone().all(is_feature) && (!is_apart || siblings.next().is_some());
    let is_rigid = !bone.is_listed && bone.own.weight > 0.0;
    if is_rigid && is_bare && is_its_pivot { parent } else { mesh }
}
