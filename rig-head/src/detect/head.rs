//! Which joint is the head. The evidence is ranked, and a weaker kind never overrules a stronger: the
//! file's own humanoid map; then a joint named for the head that moves some surface; then shape.

use alloc::{vec, vec::Vec};
use core::iter::successors;

use rig_math::{Vec3, scalar, vector};

use super::body::{Body, Bone, count_below, with_descendants};
use super::{limbs::Limbs, weights::*, words::Part};

/// A joint that may be the head, its score, and whether to be sure of it if nothing comes close.
#[derive(Clone, Copy)]
struct Claim(usize, f32, bool);

/// The head and the confidence in it, if there is one; and every joint, the likeliest first.
pub(super) fn find(
    body: &Body<'_>,
    limbs: &Limbs,
    usual: Vec3,
) -> (Option<(usize, f32)>, Vec<usize>) {
    let joints = body.skeleton.order().iter().copied();
    let is_mapped = |&joint: &usize| body.bones[joint].is_mapped && body.part(joint) == Part::Head;
    let mapped = joints.clone().filter(is_mapped).map(|joint| Claim(joint, ENOUGH, true)).collect();
    let mut shapes = by_shape(body, limbs, usual);
    let mut names = by_name(body, limbs);
    [&mut shapes, &mut names].into_iter().for_each(|it| it.sort_by(|a, b| b.1.total_cmp(&a.1)));
    let best = shapes.first().copied();
    let moves = |it: &Claim| moves_a_skull(body, limbs, it.0, best.map(|best| best.0));
    let (named, idle) = names.into_iter().partition(moves);
    let mut kinds: [Vec<Claim>; 4] = [mapped, named, shapes, idle];
    // A name that moves nothing is a control's, if the shape is sure of another joint.
    let shaped = best.filter(|best| best.2).map(|best| best.0);
    let has_bones = body.bones.iter().any(|bone| bone.is_listed);
    let is_bone = |bone: &Bone| bone.is_listed == has_bones && bone.label.is_plainly(Part::Head);
    kinds[3].retain(|it| !body.is_live(it.0) && is_bone(&body.bones[it.0]));
    if shaped.is_none() {
        kinds.swap(2, 3);
    }
    let found = kinds.iter().enumerate().find_map(|(rank, claims)| {
        let &Claim(head, score, is_sure) = claims.first().filter(|best| best.1 >= ENOUGH)?;
        let is_clear = claims.get(1).is_none_or(|rival| score - rival.1 >= CLEAR);
        // A doubtful name is made good by the shape.
        let is_sure = is_clear && (is_sure && rank < 2 || shaped == Some(head));
        Some((pivot(body, head), if is_sure { 1.0 } else { GUESS }))
    });
    let mut likeliest: Vec<usize> = kinds.iter().flatten().map(|claim| claim.0).collect();
    likeliest.extend(joints.rev());
    let mut is_listed = vec![false; body.bones.len()];
    likeliest.retain(|&joint| !core::mem::replace(&mut is_listed[joint], true));
    (found, likeliest)
}

/// Whether a joint moves more than eyes or a headband. The skull is then its parent's, or that of the
/// `shaped` head in the same place, for which it is a control.
fn moves_a_skull(body: &Body<'_>, limbs: &Limbs, joint: usize, shaped: Option<usize>) -> bool {
    let parent = body.skeleton.parent(joint).filter(|&it| limbs.below[it] == 0);
    let twin = shaped.filter(|&it| body.distance(it, joint) < APART * body.size);
    let dwarfs = |it: usize| body.mass(joint) < DETAIL * body.bones[it].own.weight;
    body.is_live(joint) && !parent.into_iter().chain(twin).any(dwarfs) || body.is_faceless(joint)
}

fn weigh(clues: &[(f32, bool)]) -> f32 {
    clues.iter().map(|&(weight, holds)| weight * f32::from(holds)).sum()
}

fn by_name(body: &Body<'_>, limbs: &Limbs) -> Vec<Claim> {
    let skeleton = body.skeleton;
    let is_plain = |joint: usize| body.bones[joint].label.is_plainly(Part::Head);
    // The character itself may be called a head, but its root moves no surface of its own.
    let is_root = |joint: usize| limbs.below[joint] > 1 && body.bones[joint].own.weight == 0.0;
    let named = (0..skeleton.len()).filter(|&joint| body.part(joint) == Part::Head);
    // One that has no skin, and only leads to another that has, is that one's control.
    let only_leads = |joint: usize| {
        let takes_all = |&it: &usize| {
            is_plain(it) && body.bones[it].is_listed && body.mass(it) == body.mass(joint)
        };
        body.is_weighted && skeleton.children(joint).iter().any(takes_all)
    };
    let named = named.filter(|&joint| !only_leads(joint));
    let tops =
        named.clone().filter(|&joint| is_plain(joint) && !is_root(joint) && body.is_live(joint));
    let on_head = with_descendants(skeleton, tops.flat_map(|it| skeleton.children(it)).copied());
    let on_limb = with_descendants(skeleton, limbs.pairs.iter().flat_map(|pair| pair.joints));
    let facial = (0..skeleton.len()).filter(|&joint| body.part(joint).is_facial());
    let face = facial.map(|joint| body.mass(joint)).fold(0.0, scalar::max);
    let claim = |joint: usize| {
        let (bone, parent) = (&body.bones[joint], skeleton.parent(joint).unwrap_or(joint));
        let on_neck = skeleton.ancestors(joint).take(3).any(|it| body.part(it) == Part::Neck);
        // With no surface to go by, a leaf that lies on its parent or beside a nose may be a mesh.
        let is_leaf = !body.is_weighted && bone.next.is_none();
        let mut siblings = skeleton.children(parent).iter().take(32);
        let may_be_mesh = is_leaf && siblings.any(|&it| body.part(it).is_facial());
        let is_adrift = is_leaf && bone.offset == 0.0;
        let score = weigh(&[
            (PLAIN_NAME, is_plain(joint)),
            (A_CONTROL, bone.label.is_helper),
            (ON_A_NECK, on_neck),
            (ON_A_HEAD, on_head[joint]),
            (A_WHOLE_BODY, is_root(joint)),
            (ON_A_LIMB, on_limb[joint]),
            (ADRIFT, is_adrift),
        ]);
        let is_whole = body.is_live(joint) && body.strays.is_empty() && face <= body.mass(joint);
        let is_sure = is_plain(joint) && is_whole && !may_be_mesh && !is_adrift;
        Claim(joint, score + HEIGHT * body.height(joint), is_sure)
    };
    named.map(claim).collect()
}

/// Each branch that leaves the trunk where limbs join it, or is called a neck or a face, may end in
/// the head.
fn by_shape(body: &Body<'_>, limbs: &Limbs, usual: Vec3) -> Vec<Claim> {
    let (skeleton, mut claims) = (body.skeleton, Vec::new());
    let is_facial = |&it: &usize| body.part(it).is_facial() && body.is_live(it);
    let faces = count_below(skeleton, (0..skeleton.len()).filter(is_facial));
    // Any machine has two parts that match by chance, but seldom jointed ones.
    let is_no_body =
        matches!(limbs.pairs[..], [it] if !it.is_named && body.bones[it.joints[0]].reach == 0.0);
    // How many girdles lie above each joint, the first of them, and whether it has been walked.
    let mut above = vec![(0, None, false); skeleton.len()];
    for (joint, parent) in
        skeleton.order().iter().filter_map(|&it| Some((it, skeleton.parent(it)?)))
    {
        let leaves_limbs = limbs.below[parent] > limbs.below[joint];
        let (girdles, hips, is_walked) = above[parent];
        let (girdles, hips) =
            (girdles + usize::from(leaves_limbs), hips.or(leaves_limbs.then_some(parent)));
        let is_called = matches!(body.part(joint), Part::Neck | Part::Face) && !is_walked;
        let starts =
            (leaves_limbs || is_called) && limbs.below[joint] == 0 && !limbs.is_sided[joint];
        above[joint] = (girdles, hips, starts && is_called || is_walked);
        if !starts || !body.is_live(joint) {
            continue;
        }
        let line = centre_line(body, limbs, joint);
        let (head, hips) = (skull_on(body, &line), hips.unwrap_or(parent));
        let (bone, mass) = (&body.bones[head], body.mass(joint));
        let goes_on = girdles > 1 && body.distance(head, hips) > body.distance(parent, hips);
        let lead = bone.own.centre().unwrap_or(bone.at) - body.bones[parent].at;
        let is_beast = limbs.below[hips] > 1 && vector::length(lead) * IN_LINE < lead.xz().norm();
        let before = skeleton.parent(head).filter(|_| head != joint);
        let is_thinner = before.is_some_and(|it| body.mass(head) < body.bones[it].own.weight);
        let is_other = |it: usize| {
            matches!(body.part(it), Part::Tail | Part::Extra | Part::Limb)
                || body.bones[it].label.is_helper && body.bones[it].own.weight == 0.0
        };
        // Where the limbs are named, a head with no neck would be too, and not as a torso or a gun.
        let is_named = bone.label.is_loose || matches!(body.part(head), Part::Spine | Part::Hips);
        let is_torso =
            head == joint && !goes_on && is_named && limbs.pairs.iter().any(|it| it.is_named);
        let least = if line.len() > 1 || goes_on { LEAST_HEAD } else { NECK };
        let score = weigh(&[
            (HEIGHT * body.height(head), true),
            (BULK * scalar::sqrt(mass), true),
            (PAST_THE_ARMS, goes_on),
            (CALLED_A_NECK, line.iter().any(|&it| body.part(it) == Part::Neck)),
            (HAS_A_FACE, faces[joint] > 0),
            (
                LEADS * vector::normalize_or(lead, Vec3::y()).dot(&usual),
                is_beast && body.is_weighted,
            ),
            (TAPERS, is_thinner && skeleton.children(head).len() < 2),
            (CALLED_OTHERWISE, is_other(joint) || is_other(head) || is_torso),
            (TOO_SLIGHT, body.is_weighted && mass < least),
            (NO_BODY, is_no_body),
        ]);
        let swells = before.is_some_and(|it| bone.own.weight > SWELL * body.bones[it].own.weight);
        let is_sure =
            body.is_weighted && goes_on && !is_beast && (swells || line.len() == 1 && !is_named);
        claims.push(Claim(head, if score.is_finite() { score } else { 0.0 }, is_sure));
    }
    claims.sort_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
    claims.dedup_by_key(|claim| claim.0);
    claims
}

/// The way down from `start` that keeps to the middle and follows the most surface, as far as
/// anything that is only on a head.
fn centre_line(body: &Body<'_>, limbs: &Limbs, start: usize) -> Vec<usize> {
    let rank = |joint: usize| {
        let bone = &body.bones[joint];
        (body.mass(joint), body.skeleton.children(joint).len(), bone.offset + bone.reach)
    };
    let is_beyond = |joint: usize| {
        let (bone, part) = (&body.bones[joint], body.part(joint));
        part.is_facial() || part == Part::Extra || bone.label.is_helper && bone.own.weight == 0.0
    };
    let next = |&joint: &usize| {
        let children = body.skeleton.children(joint).iter().copied();
        let middle =
            children.filter(|&it| !limbs.is_sided[it] && !is_beyond(it) && body.is_live(it));
        middle.reduce(|a, b| if rank(b) > rank(a) { b } else { a })
    };
    successors(Some(start), next).collect()
}

/// A skull swells after its neck, or eyes and a jaw fork from it. Failing those it is the last joint
/// that is more than a tip.
fn skull_on(body: &Body<'_>, line: &[usize]) -> usize {
    let own = |place: usize| body.bones[line[place]].own.weight;
    let forks = |place: usize| {
        let children = body.skeleton.children(line[place]).iter();
        // A neck's first joint may fork once too, for a collar or a twist bone.
        children.filter(|&&it| body.is_live(it)).count() > if place > 0 { 1 } else { 2 }
    };
    let is_tip = |place: usize| {
        let (bone, below) = (&body.bones[line[place]], &body.bones[line[place - 1]]);
        let is_long =
            bone.offset > SKULL * body.size || place > 1 && bone.offset > 1.6 * below.offset;
        let is_crown = bone.next.is_none() && is_long && bone.at.y - below.at.y > 0.7 * bone.offset;
        if body.is_weighted { bone.branch.weight < TIP * below.own.weight } else { is_crown }
    };
    let last = line.len() - 1;
    let is_before_tip = |place: usize| place + 1 == last && is_tip(last);
    // A joint that only groups the face lies on the head.
    let is_before_group = |it: usize| it > 0 && body.bones[line[it + 1]].offset < 1e-3 * body.size;
    let swells = |&it: &usize| own(it) > scalar::max(SWELL * own(it - 1), LEAST_HEAD);
    let swollen = (1..line.len()).filter(swells).max_by(|&a, &b| own(a).total_cmp(&own(b)));
    let forked = (0..last).find(|&it| forks(it) || is_before_group(it) || is_before_tip(it));
    line[swollen.or(forked).unwrap_or(last)]
}

/// The bare node that a rigid mesh is turned by, if it has one: a parent on which it lies, or which
/// also carries its nose and ears.
fn pivot(body: &Body<'_>, mesh: usize) -> usize {
    let (bone, parent) = (&body.bones[mesh], body.skeleton.parent(mesh).unwrap_or(mesh));
    let mut siblings =
        body.skeleton.children(parent).iter().filter(|&&it| it != mesh && body.is_live(it));
    let is_feature = |&it: &usize| {
        bone.branch.holds(&body.bones[it].branch, ON_THE_SKULL) && !body.part(it).is_of_body()
    };
    let is_bare =
        body.bones[parent].own.weight == 0.0 && body.mass(parent) < SWELL * body.mass(mesh);
    let is_turned_by_it =
        siblings.clone().all(is_feature) && (bone.offset == 0.0 || siblings.next().is_some());
    if !bone.is_listed && bone.own.weight > 0.0 && is_bare && is_turned_by_it {
        parent
    } else {
        mesh
    }
}
