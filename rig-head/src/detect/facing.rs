//! Which way a body faces. Its limbs give the axis across it, which leaves two choices, and several
//! clues vote between them.

use alloc::vec::Vec;

use rig_math::{Vec3, scalar, vector};
use vector::angle_between;

use super::limbs::{Limbs, Pair};
use super::{
    body::{Body, with_descendants},
    patch::Patch,
    stance::nearest_axis,
    weights::*,
    words::Part,
};

/// One character among a skeleton's joints, which may hold several.
pub(super) struct Figure<'a> {
    body: &'a Body<'a>,
    /// The head's joint, and the middle of its surface.
    pivot: Vec3,
    head: Vec3,
    joints: Vec<usize>,
    /// Its limbs, nearest the head first. With no limbs, its other pairs.
    pairs: Vec<Pair>,
    /// From the middle of the limbs' roots, or of the body, to the head.
    trunk: Vec3,
    /// -1 if it is mirrored, and otherwise 1.
    hand: f32,
}

impl<'a> Figure<'a> {
    pub(super) fn new(body: &'a Body<'a>, limbs: &'a Limbs, head: usize) -> Self {
        let is_body = |joint: usize| limbs.below[joint] > 1;
        let bodies = |it| body.skeleton.children(it).iter().filter(|&&it| is_body(it)).count();
        let mut line = [head].into_iter().chain(body.skeleton.ancestors(head));
        let root = line
            .find(|&it| body.skeleton.parent(it).is_none_or(|up| is_body(it) && bodies(up) > 1));
        let hand =
            1.0_f32.copysign(body.stance.neutral[head].fixed_view::<3, 3>(0, 0).determinant());
        let (root, pivot) = (root.unwrap_or(head), body.bones[head].at);
        let head = body.bones[head].bulk().centre().unwrap_or(pivot);
        // The limbs of a figure of loose blocks may be roots of their own.
        let is_in = with_descendants(body.skeleton, [root]);
        let joints =
            Vec::from_iter((0..is_in.len()).filter(|&it| is_in[it] || limbs.below[root] == 0));
        let pairs = if limbs.below[root] > 0 { &limbs.pairs } else { &limbs.others };
        let mut pairs: Vec<Pair> = pairs.iter().filter(|it| is_in[it.parent]).copied().collect();
        let start =
            |pair: &Pair| (body.bones[pair.joints[0]].at + body.bones[pair.joints[1]].at) / 2.0;
        pairs.sort_by(|a, b| (start(a) - head).norm().total_cmp(&(start(b) - head).norm()));
        pairs.truncate(8);
        // A lone pair may be legs, or the fins beside a head.
        let middle = match is_body(root) {
            true => pairs.iter().map(start).sum::<Vec3>() / pairs.len() as f32,
            false => joints.iter().map(|&it| body.bones[it].at).sum::<Vec3>() / joints.len() as f32,
        };
        let mut surface = Patch::default();
        joints.iter().for_each(|&joint| surface += body.bones[joint].own);
        let middle = surface.centre().filter(|_| !is_body(root)).unwrap_or(middle);
        Self { body, pivot, head, joints, pairs, trunk: head - middle, hand }
    }

    fn at(&self, joint: usize) -> Vec3 {
        self.body.bones[joint].at
    }

    /// The direction from the second of a pair to the first, at their first joints that lie apart.
    /// Four like legs pair up in any way, so the head must be midway between two that are not named.
    fn across(&self, pair: &Pair) -> Option<Vec3> {
        let [a, b] = pair.joints.map(|joint| self.body.path(joint).map(|it| self.at(it)));
        let (a, b) = a.zip(b).find(|(a, b)| (a - b).norm() > APART * self.body.size)?;
        let aside = |way: &Vec3| (self.head - (a + b) / 2.0).dot(way).abs();
        vector::try_normalize(a - b)
            .filter(|way| pair.is_named || aside(way) < MIDWAY * self.body.size)
    }

    fn named(&self, part: fn(Part) -> bool) -> impl Iterator<Item = usize> + '_ {
        let label = |joint: usize| &self.body.bones[joint].label;
        self.joints.iter().copied().filter(move |&it| part(label(it).part) && !label(it).is_helper)
    }

    /// From the ends of its arms, and of its legs, to their roots.
    fn rises(&self) -> Option<[Vec3; 2]> {
        let rise = |joint| self.at(joint) - self.at(self.body.path(joint).last().unwrap_or(joint));
        let mut rises = self.pairs.iter().map(|it| (rise(it.joints[0]) + rise(it.joints[1])) / 2.0);
        Some([rises.next()?, rises.max_by(|a, b| a.norm().total_cmp(&b.norm()))?])
    }

    /// +Y, unless the body plainly stands along another axis, as in a file that is Z-up.
    pub(super) fn up(&self) -> Vec3 {
        let Some([arms, legs]) = self.rises() else { return Vec3::y() };
        // A bird in flight trails its legs as a biped on its face does.
        let has_tail = self.named(|part| part == Part::Tail).next().is_some();
        let on_two = angle_between(self.trunk, legs) < IN_LINE && !has_tail;
        let on_four =
            angle_between(arms, legs) < IN_LINE && angle_between(self.trunk, legs) > LYING;
        let is_lying = [self.trunk, legs].iter().all(|&way| angle_between(way, Vec3::y()) > LYING);
        let stands = legs.norm() > SHORTEST_LIMB * self.trunk.norm()
            && angle_between(legs, nearest_axis(legs)) < IN_LINE;
        let is_lying = is_lying || on_four && angle_between(legs, Vec3::y()) > LYING;
        if is_lying && stands && (on_two || on_four) { nearest_axis(legs) } else { Vec3::y() }
    }

    /// The unit direction that the chest faces, square to `up`, and whether that is sure.
    pub(super) fn forward(&self, up: Vec3, stated: Option<Vec3>) -> (Vec3, bool) {
        // A Z-up character usually faces -Y, as it does in Blender.
        let usual = level(Vec3::z(), up).or(level(-Vec3::y(), up)).unwrap_or(Vec3::z());
        let (usual, trust) =
            stated.and_then(|it| level(it, up)).map_or((usual, USUAL), |it| (it, STATED));
        let lean = vector::reject(vector::normalize_or(self.trunk, up), up);
        let prone = vote(lean.norm() / UPRIGHT - 1.0).max(0.0);
        let spans = self.pairs.iter().filter_map(|pair| self.across(pair));
        let lines = spans
            .filter(|way| way.dot(&up).abs() < 0.7)
            .filter_map(|way| level(way.cross(&up), up));
        let mut lines: Vec<Vec3> = lines.collect();
        lines.extend(level(lean, up).filter(|_| lines.is_empty() && prone > 0.0));
        let (axis, is_settled) = settle(&lines, up).unwrap_or((usual, true));

        // A body whose legs trail and whose arms are spread may be a bird in flight, or a person laid down.
        let trails = |[arms, legs]: [Vec3; 2]| {
            angle_between(legs, lean) < IN_LINE && arms.norm() < 0.5 * legs.norm()
        };
        let is_laid_out = prone > 0.0 && self.rises().is_some_and(trails);
        let [toes, soles] = self.feet(axis, up);
        let on_feet = scalar::lerp(1.0, PAWS, prone);
        let lead = LEAN * prone * vector::normalize_or(lean, up).dot(&axis)
            + FACE_PARTS * self.face_parts(axis)
            + on_feet * (TOES * toes + SOLES * soles)
            + AIM * self.aims(axis)
            + BROW * self.ahead(self.head - self.pivot, axis)
            + SIDES * self.sides(up.cross(&axis))
            + trust * usual.dot(&axis);
        (if lead < 0.0 { -axis } else { axis }, is_settled && !is_laid_out && lead.abs() >= DECIDED)
    }

    /// Where the face points in a rest pose that no bind pose undoes. If the arms are posed, and the
    /// chest keeps an axis across the body, the head's own axes tell how it is turned.
    pub(super) fn posed_face(&self, head: usize, forward: Vec3, up: Vec3) -> Option<Vec3> {
        let own_axis = |joint: usize, way: Vec3| {
            let matrix = self.body.stance.neutral[joint];
            let axes = [0, 1, 2].map(|it| vector::normalize_or(matrix.column(it).xyz(), way));
            let nearest = nearest_axis(Vec3::from(axes.map(|axis| axis.dot(&way))));
            axes[0] * nearest.x + axes[1] * nearest.y + axes[2] * nearest.z
        };
        let is_posed = |pair: &Pair| {
            let [a, b] = pair.joints.map(|it| self.body.path(it).take(3).last().unwrap_or(it));
            self.across(pair)
                .is_some_and(|it| angle_between(it, self.at(a) - self.at(b)) > MIRRORED)
        };
        let arms = self.pairs.first().filter(|_| self.pairs.iter().any(is_posed))?;
        self.across(arms).filter(|&it| angle_between(own_axis(arms.parent, it), it) < MIRRORED)?;
        let face = vector::try_normalize(own_axis(head, up.cross(&forward)).cross(&up));
        face.filter(|&face| angle_between(face, forward) < IN_LINE)
    }

    fn ahead(&self, offset: Vec3, axis: Vec3) -> f32 {
        vote(offset.dot(&axis) / (AHEAD * self.body.size))
    }

    fn face_parts(&self, axis: Vec3) -> f32 {
        let offsets = self.named(Part::is_facial).map(|joint| self.at(joint) - self.pivot);
        // A mesh that is named after the eyes or teeth sits at the origin.
        let face =
            offsets.filter(|it| it.norm() < NEAR * self.body.size).map(|it| self.ahead(it, axis));
        let tail = self
            .named(|it| it == Part::Tail)
            .map(|it| self.ahead(self.head - self.trunk - self.at(it), axis));
        vote(face.sum::<f32>() + 0.5 * vote(tail.sum()))
    }

    fn aims(&self, axis: Vec3) -> f32 {
        let aims =
            self.joints.iter().filter(|&&it| matches!(self.body.part(it), Part::Head | Part::Eye));
        // A mesh that is named after the head lies on its parent.
        let leads = aims.filter(|&&it| self.body.bones[it].offset > 0.0);
        let leads = leads.map(|&it| (self.at(it) - self.pivot).dot(&axis) / self.body.size);
        vote(leads.filter(|lead| lead.abs() > NEAR).map(|lead| 1.0_f32.copysign(lead)).sum())
    }

    /// How far the toes and the soles are ahead of the ankles. Feet are whatever moves something low
    /// down and to one side: those that are placed by hand hang from the root.
    fn feet(&self, axis: Vec3, up: Vec3) -> [f32; 2] {
        let (body, side) = (self.body, up.cross(&axis));
        let is_aside =
            |it: usize| (self.at(it) - self.head + self.trunk).dot(&side).abs() > APART * body.size;
        let counts =
            |&it: &usize| is_aside(it) && body.is_live(it) && !body.bones[it].label.is_helper;
        let sided = self.joints.iter().copied().filter(counts);
        let height = |joint: usize| self.at(joint).dot(&up);
        let floor = sided.clone().map(height).fold(f32::INFINITY, scalar::min);
        let ankle = scalar::lerp(floor, self.head.dot(&up), ANKLE);
        let [mut toes, mut soles] = [Vec3::zeros(); 2];
        for foot in
            sided.filter(|&it| height(it) <= ankle && ankle < (self.head - self.trunk).dot(&up))
        {
            let foot = &body.bones[foot];
            toes += foot.next.map_or(Vec3::zeros(), |toe| self.at(toe) - foot.at);
            soles += (foot.own.centre().unwrap_or(foot.at) - foot.at) * foot.own.weight;
        }
        // A shin that has no foot points down, and says little.
        [toes, soles]
            .map(|way| vector::normalize_or(way, up).dot(&axis))
            .map(|it| vote(FLAT * it * it.abs()))
    }

    /// Riggers do swap left and right, and a mirror always does.
    fn sides(&self, left: Vec3) -> f32 {
        let agrees = |&joint: &usize| {
            let side = f32::from(self.body.bones[joint].label.side);
            side * self.ahead(self.at(joint) - self.head + self.trunk, left)
        };
        vote(0.5 * self.joints.iter().map(agrees).sum::<f32>()) * self.hand
    }
}

fn vote(lead: f32) -> f32 {
    if lead.is_nan() { 0.0 } else { scalar::clamp(lead, -1.0, 1.0) }
}

pub(super) fn level(way: Vec3, up: Vec3) -> Option<Vec3> {
    vector::try_normalize(vector::reject(way, up)).filter(|_| way.dot(&up).abs() < 0.999)
}

/// The line that a body faces along, from those of its `parts` with the chest's first, and whether
/// most agree. Where a pose has twisted them apart, one that keeps to an axis of the model shows how
/// the character was set down.
pub(super) fn settle(parts: &[Vec3], up: Vec3) -> Option<(Vec3, bool)> {
    let apart = |a: Vec3, b: Vec3| scalar::asin(scalar::min(a.cross(&b).norm(), 1.0));
    let chest = *parts.first()?;
    let spread = parts.iter().map(|&part| apart(part, chest)).fold(0.5 * SAME_POSE, scalar::max);
    let slack = scalar::min(spread, ON_AXIS);
    let on_axis =
        |&part: &Vec3| level(nearest_axis(part), up).filter(|&it| apart(part, it) <= slack);
    let square = parts.iter().filter_map(on_axis).find(|&it| apart(it, chest) < LYING);
    let most_keep_to =
        |line| 2 * parts.iter().filter(|&&it| apart(it, line) < TWISTED).count() > parts.len();
    Some((square.unwrap_or(chest), square.map_or(spread < ON_AXIS, most_keep_to)))
}
