//! Which way a body faces. Its limbs give the axis across it, which leaves two choices, and several
//! clues vote between them.

use alloc::vec::Vec;

use rig_math::{Vec3, scalar, vector};
use vector::angle_between;

use super::body::{Body, Bone, unit, with_descendants};
use super::limbs::{Limbs, Pair};
use super::{patch::Patch, stance::nearest_axis, weights::*, words::Part};

/// One character among a skeleton's joints, which may hold several.
pub(super) struct Figure<'a> {
    body: &'a Body<'a>,
    head: usize,
    bones: Vec<&'a Bone>,
    /// Its limbs, nearest the head first. With no limbs, its other pairs.
    pairs: Vec<Pair>,
    /// The middle of the limbs' roots, or of the body; and from there to the middle of the head.
    middle: Vec3,
    trunk: Vec3,
    /// From the ends of its nearest limbs, and of its longest, to their roots.
    arms: Vec3,
    legs: Vec3,
}

impl<'a> Figure<'a> {
    pub(super) fn new(body: &'a Body<'a>, limbs: &'a Limbs, head: usize) -> Self {
        let (skeleton, skull) = (body.skeleton, body.bones[head].centre());
        let is_body = |joint: usize| limbs.below[joint] > 1;
        let bodies = |it| skeleton.children(it).iter().filter(|&&it| is_body(it)).count();
        let is_root =
            |&it: &usize| skeleton.parent(it).is_none_or(|up| is_body(it) && bodies(up) > 1);
        let root = body.line(head).find(is_root).unwrap_or(head);
        // The limbs of a figure of loose blocks may be roots of their own.
        let (is_in, is_loose) = (with_descendants(skeleton, [root]), limbs.below[root] == 0);
        let joints = (0..is_in.len()).filter(|&it| is_in[it] || is_loose);
        let bones = joints.map(|it| &body.bones[it]).collect();
        let pairs = if is_loose { &limbs.others } else { &limbs.pairs };
        let mut pairs: Vec<Pair> = pairs.iter().filter(|it| is_in[it.parent]).copied().collect();
        let start =
            |pair: &Pair| (body.bones[pair.joints[0]].at + body.bones[pair.joints[1]].at) / 2.0;
        pairs.sort_by(|a, b| (start(a) - skull).norm().total_cmp(&(start(b) - skull).norm()));
        pairs.truncate(PAIRS);
        // A lone pair may be legs, or the fins beside a head.
        let roots = pairs.iter().map(start).sum::<Vec3>() / pairs.len() as f32;
        let middle = if is_body(root) { roots } else { body.middle };
        let mut rises = pairs.iter().map(|pair| pair.rise(body));
        let arms = rises.next().unwrap_or_default();
        let legs = rises.max_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or_default();
        Self { body, head, bones, pairs, middle, trunk: skull - middle, arms, legs }
    }

    /// Four like legs pair up in any way, so the head must be midway between two that are not named.
    fn across(&self, pair: &Pair) -> Option<Vec3> {
        let (middle, across) = pair.span(self.body)?;
        let aside = (self.middle + self.trunk - middle).dot(&across).abs();
        (pair.is_named || aside < MIDWAY * self.body.size).then_some(across)
    }

    /// +Y, unless the body plainly stands along another axis, as in a file that is Z-up.
    pub(super) fn up(&self) -> Vec3 {
        let (trunk, legs, axis) = (self.trunk, self.legs, nearest_axis(self.legs));
        // A bird in flight trails its legs as a biped on its face does.
        let has_tail =
            self.bones.iter().any(|it| it.label.part == Part::Tail && !it.label.is_helper);
        let is_lying = |way: Vec3| angle_between(way, Vec3::y()) > LYING;
        let on_two = angle_between(trunk, legs) < IN_LINE && !has_tail && is_lying(trunk);
        let is_across = [legs, -legs].iter().all(|&it| angle_between(trunk, it) > LYING);
        let is_foreleg = self.arms.norm() > FORELEG * legs.norm();
        let on_four = is_foreleg && angle_between(self.arms, legs) < IN_LINE && is_across;
        let stands = legs.norm() > SHORT_LEG * trunk.norm() && angle_between(legs, axis) < IN_LINE;
        if is_lying(legs) && stands && (on_two || on_four) { axis } else { Vec3::y() }
    }

    /// The unit direction that the chest faces, square to `up`, and whether that is sure.
    pub(super) fn forward(&self, up: Vec3, stated: Option<Vec3>) -> (Vec3, bool) {
        // A Z-up character usually faces -Y, as it does in Blender.
        let usual = level(Vec3::z(), up).or(level(-Vec3::y(), up)).unwrap_or(Vec3::z());
        let (usual, trust) =
            stated.and_then(|it| level(it, up)).map_or((usual, USUAL), |it| (it, STATED));
        let lean = vector::reject(unit(self.trunk), up);
        let prone = vote(lean.norm() / UPRIGHT - 1.0).max(0.0);
        let spans = self.pairs.iter().filter_map(|pair| self.across(pair));
        let spans = spans.filter(|way| way.dot(&up).abs() < STEEP);
        let mut lines: Vec<Vec3> = spans.filter_map(|way| level(way.cross(&up), up)).collect();
        lines.extend(level(lean, up).filter(|_| lines.is_empty() && prone > 0.0));
        let (axis, is_settled) = settle(&lines, up).unwrap_or((usual, true));
        // A body whose legs trail and whose arms are spread may be a bird in flight, or a person laid down.
        let trails = self.legs.norm() > 0.0 && angle_between(self.legs, lean) < IN_LINE;
        let is_laid_out = prone > 0.0 && trails && self.arms.norm() < FORELEG * self.legs.norm();

        let (body, head) = (self.body, &self.body.bones[self.head]);
        let on_feet = scalar::lerp(1.0, PAWS, prone);
        let [toes, soles, shoes] = self.feet(axis, up).map(|it| on_feet * vote(it));
        let shape = weigh(&[
            (LEAN, prone * unit(lean).dot(&axis)),
            (FACE_PARTS, self.face_parts(axis)),
            (FEATURES, head.bulk().detail().dot(&axis) / ON_A_FACE),
            (BROW, self.ahead(head.centre() - head.at, axis)),
            (FRONT, body.surface.detail().dot(&axis) / ON_A_BODY),
            (TOES, toes),
            (SOLES, soles),
            (SHOES, shoes),
        ]);
        let lead =
            shape + weigh(&[(SIDES, self.sides(up.cross(&axis))), (trust, usual.dot(&axis))]);
        let has_no_front = body.is_weighted && shape.abs() < NO_FRONT;
        let needed = if has_no_front { DECIDED_UNSEEN } else { DECIDED };
        (if lead < 0.0 { -axis } else { axis }, is_settled && !is_laid_out && lead.abs() >= needed)
    }

    /// Where the face points in a rest pose that no bind pose undoes. If the arms are posed, and the
    /// chest keeps an axis across the body, the head's own axes tell how it is turned.
    pub(super) fn posed_face(&self, forward: Vec3, up: Vec3) -> Option<Vec3> {
        let own_axis = |joint: usize, way: Vec3| {
            let matrix = self.body.stance.neutral[joint];
            let axes = [0, 1, 2].map(|it| unit(matrix.column(it).xyz()));
            let nearest = nearest_axis(Vec3::from(axes.map(|axis| axis.dot(&way))));
            axes[0] * nearest.x + axes[1] * nearest.y + axes[2] * nearest.z
        };
        let is_posed = |pair: &Pair| {
            let [a, b] =
                pair.joints.map(|it| self.body.path(it).take(POSED_BONES).last().unwrap_or(it));
            let ends = self.body.bones[a].at - self.body.bones[b].at;
            self.across(pair).is_some_and(|it| angle_between(it, ends) > MIRRORED)
        };
        let arms = self.pairs.first().filter(|_| self.pairs.iter().any(is_posed))?;
        self.across(arms).filter(|&it| angle_between(own_axis(arms.parent, it), it) < MIRRORED)?;
        let face = vector::try_normalize(own_axis(self.head, up.cross(&forward)).cross(&up));
        face.filter(|&face| angle_between(face, forward) < GLANCE)
    }

    fn ahead(&self, offset: Vec3, axis: Vec3) -> f32 {
        vote(offset.dot(&axis) / (AHEAD * self.body.size))
    }

    /// Eyes and a jaw are ahead of the head's joint, and a control for the gaze floats further ahead.
    fn face_parts(&self, axis: Vec3) -> f32 {
        let near = NEAR * self.body.size;
        let ahead = |it: &&Bone| {
            let (part, offset) = (it.label.part, it.at - self.body.bones[self.head].at);
            let is_part = part.is_facial() && !it.label.is_helper && offset.norm() < near;
            // A mesh that is named after the head or the eyes lies on its parent.
            let is_aim = matches!(part, Part::Head | Part::Eye)
                && it.offset > 0.0
                && offset.dot(&axis).abs() > near;
            f32::from(is_part || is_aim) * self.ahead(offset, axis)
        };
        self.bones.iter().map(ahead).sum()
    }

    /// How far ahead the toes are, the soles, and the feet's triangles. Feet are whatever is low
    /// down and to one side: those that are placed by hand hang from the root.
    fn feet(&self, axis: Vec3, up: Vec3) -> [f32; 3] {
        let (body, side) = (self.body, up.cross(&axis));
        let is_aside = |it: &Bone| (it.at - self.middle).dot(&side).abs() > APART * body.size;
        let sided =
            self.bones.iter().filter(|it| is_aside(it) && it.is_live && !it.label.is_helper);
        let floor = sided.clone().map(|it| it.at.dot(&up)).fold(f32::INFINITY, scalar::min);
        let ankle = scalar::lerp(floor, (self.middle + self.trunk).dot(&up), ANKLE);
        let (mut toes, mut soles, mut feet) = (Vec3::zeros(), Vec3::zeros(), Patch::default());
        for foot in sided.filter(|it| it.at.dot(&up) <= ankle && ankle < self.middle.dot(&up)) {
            toes += foot.next.map_or(Vec3::zeros(), |toe| body.bones[toe].at - foot.at);
            soles += (foot.centre() - foot.at) * foot.own.weight;
            feet += foot.own;
        }
        // A shin that has no foot points down, and says little.
        let [toes, soles] = [toes, soles].map(|way| unit(way).dot(&axis) / FLAT);
        [toes * toes.abs(), soles * soles.abs(), feet.detail().dot(&axis) / ON_A_BODY]
    }

    /// Riggers do swap left and right, and a mirror always does.
    fn sides(&self, left: Vec3) -> f32 {
        let hand = self.body.stance.neutral[self.head].fixed_view::<3, 3>(0, 0).determinant();
        let agrees = |it: &&Bone| f32::from(it.label.side) * self.ahead(it.at - self.middle, left);
        self.bones.iter().map(agrees).sum::<f32>() / SIDED_JOINTS.copysign(hand)
    }
}

pub(super) fn level(way: Vec3, up: Vec3) -> Option<Vec3> {
    vector::try_normalize(vector::reject(way, up)).filter(|_| way.dot(&up).abs() < PLUMB)
}

/// The line that a body faces along, from those of its `parts` with the chest's first, and whether
/// most agree. Where a pose has twisted them apart, one that keeps to an axis of the model shows how
/// the character was set down.
pub(super) fn settle(parts: &[Vec3], up: Vec3) -> Option<(Vec3, bool)> {
    let apart = |a: Vec3, b: Vec3| scalar::asin(scalar::min(a.cross(&b).norm(), 1.0));
    let chest = *parts.first()?;
    let spread = parts.iter().map(|&part| apart(part, chest)).fold(0.0, scalar::max);
    let slack = scalar::clamp(spread, ROUNDING, ON_AXIS);
    let on_axis =
        |&part: &Vec3| level(nearest_axis(part), up).filter(|&it| apart(part, it) <= slack);
    let square = parts.iter().filter_map(on_axis).find(|&it| apart(it, chest) < WIDEST_TWIST);
    let most_keep_to =
        |line| 2 * parts.iter().filter(|&&it| apart(it, line) < TWISTED).count() > parts.len();
    Some((square.unwrap_or(chest), square.map_or(spread < ON_AXIS, most_keep_to)))
}
