//! Mirrored pairs of branches, and which of them are limbs.

use alloc::vec::Vec;

use rig_math::{Vec3, scalar};

use super::body::{Body, Bone, count_below, unit, within};
use super::{weights::*, words::Part};

/// Two siblings that mirror each other.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pair {
    pub parent: usize,
    pub joints: [usize; 2],
    /// Whether their names say left and right.
    pub is_named: bool,
    /// The point between the two, and the direction across them, where they first lie apart.
    pub middle: Vec3,
    pub across: Vec3,
    /// From between their ends to between their roots.
    pub rise: Vec3,
}

/// Two siblings as a pair, if they are one, and how unlike they are. That goes by their names, or by
/// the lengths of their bones, which no pose changes.
fn pair(body: &Body, parent: usize, [a, b]: [usize; 2]) -> Option<(f32, Pair)> {
    let (one, other) = (&body[a], &body[b]);
    let sides = one.label.side * other.label.side;
    let is_named = sides < 0 && one.label.stem == other.label.stem;
    let bones = || body.path(a).zip(body.path(b));
    let length: f32 = bones().map(|(a, b)| a.offset + b.offset).sum();
    // Twins also start equally far from the joint before their parent; a head and a cape do not.
    let before = body.skeleton.parent(parent).unwrap_or(parent);
    let lead = (body.distance(a, before) - body.distance(b, before)).abs();
    let unlike = bones().fold(lead, |sum, (a, b)| sum + (a.offset - b.offset).abs()) / length;
    // One hand may hold a sword, so the shorter branch need only match half of the two.
    let is_whole = length > MOST * (one.offset + one.reach + other.offset + other.reach);
    let (left, right) = bones().find(|(a, b)| (a.at - b.at).norm() > APART * body.size)?;
    let (middle, across) = ((left.at + right.at) / 2.0, unit(left.at - right.at));
    let rise = (one.at + other.at - one.end - other.end) / 2.0;
    let pair = Pair { parent, joints: [a, b], is_named, middle, across, rise };
    let is_alike = sides <= 0 && is_whole && unlike < TWINS;
    (is_named || is_alike).then_some((unlike - f32::from(is_named), pair))
}

/// Finds a body's pairs, and notes on each bone where it lies among them.
pub(super) fn find(body: &mut Body) {
    let (skeleton, mut all) = (&body.skeleton, Vec::new());
    // Two characters side by side match too, but each has a head of its own.
    let heads = count_below(skeleton, body.joints().filter(|&it| body[it].label.is_head));
    let is_lone = |it: usize| matches!(body[it].label.part, Part::Neck | Part::Spine | Part::Extra);
    for parent in body.joints() {
        let mut free = skeleton.children(parent).to_vec();
        free.retain(|&it| body[it].label.side != 0 || heads[it] == 0 && !is_lone(it));
        free.sort_by(|&a, &b| body[b].reach.total_cmp(&body[a].reach));
        free.truncate(BRANCHES);
        let ways = (0..).zip(&free).flat_map(|(at, &a)| free[..at].iter().map(move |&b| [a, b]));
        let mut ways: Vec<_> = ways.filter_map(|joints| pair(body, parent, joints)).collect();
        ways.sort_by(|a, b| a.0.total_cmp(&b.0));
        while let Some(&(_, best)) = ways.first() {
            ways.retain(|(_, pair)| !pair.joints.iter().any(|it| best.joints.contains(it)));
            all.push(best);
        }
    }
    let is_sided = within(skeleton, all.iter().flat_map(|pair| pair.joints));
    all.retain(|pair| !is_sided[pair.parent]);

    // A limb of one block has no bone, but its mesh or its offset gives it a size.
    let length = |pair: &Pair| {
        let Bone { ref label, at, offset, reach, branch, is_live, .. } = body[pair.joints[0]];
        let is_small = label.part.is_facial() || label.part == Part::Extra;
        let mesh = branch.centre().map_or(STUB * offset, |it| 2.0 * (it - at).norm());
        scalar::max(reach, mesh) * f32::from(is_live && !is_small && !label.is_helper)
    };
    let least = SHORTEST_LIMB * all.iter().map(length).fold(0.0, scalar::max);
    let is_limb = |pair: &Pair| match body[pair.joints[0]].label.part {
        Part::Limb => length(pair) > 0.0,
        _ => length(pair) > least && body[pair.parent].label.part != Part::Head,
    };
    (body.limbs, body.others) = all.into_iter().partition(is_limb);
    body.bones.iter_mut().zip(is_sided).for_each(|(bone, is_sided)| bone.is_sided = is_sided);
    place(body);
    // A third pair, past the legs and the arms, is hair unless it has sides in its names.
    let is_hair = |it: &Pair| !it.is_named && body.girdles(it.parent).nth(1).is_some();
    body.limbs = body.limbs.iter().copied().filter(|it| !is_hair(it)).collect();
    place(body);
}

/// Notes on each bone the limbs below it, and where the last above it join the body.
fn place(Body { skeleton, bones, limbs, .. }: &mut Body) {
    let below = count_below(skeleton, limbs.iter().map(|it| it.parent));
    for &joint in skeleton.order() {
        let girdle = |it: usize| if below[it] > below[joint] { Some(it) } else { bones[it].girdle };
        bones[joint].girdle = skeleton.parent(joint).and_then(girdle);
        bones[joint].limbs = below[joint];
    }
}
