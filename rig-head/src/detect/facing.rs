//! Which way a body faces. Its mirrored pairs give the axis across it, which leaves two choices,
//! and several clues vote between them.

use alloc::{vec, vec::Vec};

use rig_math::{Mat4, Vec3, scalar, vector};

use super::body::Body;
use super::label::Part;
use super::limbs::Pair;
use super::stance::nearest_axis;

/// Pairs that disagree by more than this, in radians, belong to a body that is posed.
const POSED: f32 = 0.03;
/// The farthest that a facing is rounded to an axis, in radians.
const ROUNDING: f32 = 0.1;
/// The farthest that a posed head is taken to be turned from the chest, in radians.
const TURNED: f32 = 0.6;
/// A pair whose axis has more than this component along the body is not a left and a right.
const ASKEW: f32 = 0.2;

/// One character among a skeleton's joints, which may hold several.
pub(super) struct Figure<'a> {
    body: &'a Body<'a>,
    head: usize,
    joints: Vec<usize>,
    /// Its limbs, nearest the head first. With no limbs, its other pairs.
    pairs: Vec<Pair>,
    /// Where the trunk starts.
    base: Vec3,
}

impl<'a> Figure<'a> {
    pub(super) fn new(body: &'a Body<'a>, head: usize, trunk_start: usize) -> Self {
        let mut root = head;
        for parent in body.skeleton.ancestors(head) {
            let is_body = |joint: &&usize| body.bones[**joint].limbs >= 2;
            if body.skeleton.children(parent).iter().filter(is_body).count() > 1 && is_body(&&root)
            {
                break;
            }
            root = parent;
        }
        let joints = body.subtree(root);
        let mut is_member = vec![false; body.bones.len()];
        joints.iter().for_each(|&joint| is_member[joint] = true);
        let has_limbs = body.bones[root].limbs > 0;
        let counts = |pair: &&Pair| is_member[pair.parent] && pair.is_limb == has_limbs;
        let mut pairs: Vec<Pair> = body.pairs.iter().filter(counts).copied().collect();
        let distance = |pair: &Pair| body.distance(pair.parent, head);
        pairs.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        pairs.truncate(8);
        let hips = pairs.last().filter(|_| has_limbs).map_or(trunk_start, |pair| pair.parent);
        Self { body, head, joints, pairs, base: body.bones[hips].at }
    }

    fn at(&self, joint: usize) -> Vec3 {
        self.body.bones[joint].at
    }

    fn trunk(&self) -> Vec3 {
        self.at(self.head) - self.base
    }

    /// The direction from the second of a pair to the first, at their first joints that lie apart.
    fn across(&self, pair: &Pair) -> Option<Vec3> {
        let [a, b] = pair.joints.map(|joint| self.body.path(joint));
        let mut spans = a.zip(b).map(|(a, b)| self.at(a) - self.at(b));
        vector::try_normalize(spans.find(|span| span.norm() > 0.02 * self.body.size)?)
    }

    /// From where a pair starts to where it ends, between its two sides.
    fn hang(&self, pair: &Pair) -> Vec3 {
        let hang = |joint| self.at(self.body.path(joint).last().unwrap_or(joint)) - self.at(joint);
        (hang(pair.joints[0]) + hang(pair.joints[1])) / 2.0
    }

    fn named(&self, part: Part) -> impl Iterator<Item = usize> + '_ {
        self.joints.iter().copied().filter(move |&joint| {
            self.body.part(joint) == part && !self.body.bones[joint].label.is_helper
        })
    }

    /// +Y, unless the body plainly stands along another axis, as in a file that is Z-up.
    pub(super) fn up(&self) -> Vec3 {
        let (trunk, leans) = (self.trunk(), vector::angle_between);
        let mut hangs = self.pairs.iter().map(|pair| self.hang(pair));
        let arms = hangs.next().unwrap_or_default();
        let Some(legs) = hangs.max_by(|a, b| a.norm().total_cmp(&b.norm())) else {
            return Vec3::y();
        };
        if leans(trunk, Vec3::y()) < 0.9 || legs.norm() < 0.35 * trunk.norm() {
            return Vec3::y();
        }
        // A bird in flight trails its legs as a biped on its face does.
        let is_beast = self.named(Part::Wing).chain(self.named(Part::Tail)).next().is_some();
        let on_two = leans(trunk, -legs) < 0.5 && !is_beast;
        let on_four = leans(arms, legs) < 0.5 && leans(-legs, Vec3::y()) > 0.9;
        let Some(up) = vector::try_normalize(if on_two { trunk - legs } else { -legs }) else {
            return Vec3::y();
        };
        let is_square = leans(up, nearest_axis(up)) < 0.4;
        if is_square && (on_two || on_four && !(0.0..0.9).contains(&leans(trunk, up))) {
            nearest_axis(up)
        } else {
            Vec3::y()
        }
    }

    /// The unit direction that the chest faces, square to `up`, and how sure that is, from 0 to 1.
    pub(super) fn forward(&self, up: Vec3, usual: Option<Vec3>) -> (Vec3, f32) {
        let level = |direction| vector::try_normalize(vector::reject(direction, up));
        // A Z-up character usually faces -Y, as it does in Blender.
        let by_default = level(Vec3::z()).or(level(-Vec3::y())).unwrap_or(Vec3::z());
        let (usual, trust) = usual.and_then(level).map_or((by_default, 0.6), |way| (way, 1.5));
        let is_level = |way: &Vec3| way.dot(&up).abs() < 0.7;
        let on_all_fours = self.on_all_fours(up);
        // Four like legs on one parent, with no sides in their names, pair up in any way.
        let is_unsure = self.pairs.iter().all(|p| !p.is_named && p.parent == self.pairs[0].parent);
        let is_mispaired = |way: &Vec3| {
            is_unsure && on_all_fours.is_some_and(|ahead| way.dot(&ahead).abs() > ASKEW)
        };
        let mut spans = self.pairs.iter().filter_map(|pair| self.across(pair));
        let across = spans.find(|way| is_level(way) && !is_mispaired(way));
        let prone = on_all_fours.or_else(|| self.prone(up));
        let Some(axis) = across.and_then(|across| level(across.cross(&up))).or(prone) else {
            return (usual, 0.0);
        };
        let square = nearest_axis(axis);
        // Legs that are paired crosswise disagree without being posed.
        let is_crosswise = across.is_none() && is_unsure && on_all_fours.is_some();
        let slack = if is_crosswise { 0.0 } else { scalar::min(self.spread(), ROUNDING) };
        let is_square = vector::angle_between(axis, square) <= slack;
        let axis = level(square).filter(|_| is_square).unwrap_or(axis);
        let votes = trust * usual.dot(&axis)
            + 4.0 * prone.map_or(0.0, |way| way.dot(&axis))
            + 3.0 * self.named_parts(axis)
            + 1.5 * self.look_target(axis)
            + self.feet(axis, up)
            + 1.2 * self.sides(axis, up);
        let votes = if votes.is_finite() { votes } else { 0.0 };
        (axis * 1.0_f32.copysign(votes), scalar::min(votes.abs() / 3.0, 1.0))
    }

    /// The direction that the face points. With no bind pose to undo a posed rest, the head joint's
    /// own axes tell how it is turned, in a rig whose joints all keep an axis across the body.
    pub(super) fn face(&self, forward: Vec3, up: Vec3) -> Vec3 {
        let stance = &self.body.stance;
        let Some(arms) = self.pairs.first().filter(|_| !stance.is_bound && self.is_posed()) else {
            return forward;
        };
        let across = self.across(arms).filter(|across| across.dot(&forward).abs() <= ASKEW);
        let Some(across) = across else { return forward };
        let (chest, head) = (&stance.neutral[arms.parent], &stance.neutral[self.head]);
        let keeps_axis = vector::angle_between(own_axis(chest, across), across) < POSED;
        let face = vector::try_normalize(own_axis(head, up.cross(&forward)).cross(&up));
        face.filter(|&face| keeps_axis && vector::angle_between(face, forward) < TURNED)
            .unwrap_or(forward)
    }

    /// Whether some limb is not the mirror image of its twin.
    fn is_posed(&self) -> bool {
        self.pairs.iter().any(|pair| {
            let ends =
                pair.joints.map(|joint| self.body.path(joint).take(3).last().unwrap_or(joint));
            let span = self.at(ends[0]) - self.at(ends[1]);
            self.across(pair).is_some_and(|across| vector::angle_between(across, span) > POSED)
        }) || self.spread() > POSED
    }

    /// How far the pairs disagree on the axis across the body, in radians.
    fn spread(&self) -> f32 {
        let mut axes = self.pairs.iter().filter_map(|pair| self.across(pair));
        let Some(first) = axes.next() else { return ROUNDING };
        axes.map(|axis| scalar::asin(scalar::min(axis.cross(&first).norm(), 1.0)))
            .fold(0.005, scalar::max)
    }

    /// The way from the middle of the limbs to the head, where the limbs start one behind another
    /// and the head is at one end. It holds wherever their parent lies, and however long the neck.
    fn on_all_fours(&self, up: Vec3) -> Option<Vec3> {
        let limbs = self.pairs.iter().filter(|pair| pair.is_limb);
        let roots: Vec<Vec3> = limbs.flat_map(|pair| pair.joints).map(|j| self.at(j)).collect();
        if roots.len() < 4 {
            return None;
        }
        let middle = roots.iter().sum::<Vec3>() / roots.len() as f32;
        let lead = vector::reject(self.at(self.head) - middle, up);
        let ahead = vector::try_normalize(lead)?;
        let extent =
            |way: Vec3| roots.iter().map(|at| (at - middle).dot(&way).abs()).fold(0.0, scalar::max);
        let length = extent(ahead);
        let is_long = length > 2.0 * extent(up) && length > 0.1 * self.body.size;
        (is_long && lead.norm() > 0.5 * length).then_some(ahead)
    }

    /// The way from hips to head, for a body that lies along the ground.
    fn prone(&self, up: Vec3) -> Option<Vec3> {
        let along = vector::reject(self.trunk(), up);
        vector::try_normalize(along).filter(|_| along.norm() > 0.55 * self.trunk().norm())
    }

    /// Eyes and jaws lie ahead of the head joint, and tails behind the hips. From -1 to 1.
    fn named_parts(&self, axis: Vec3) -> f32 {
        let lead = |offset: Vec3| vote(offset.dot(&axis) / (0.02 * self.body.size));
        let front = self.named(Part::Eye).chain(self.named(Part::Snout));
        let front = front.map(|joint| lead(self.at(joint) - self.at(self.head)));
        let tail =
            self.named(Part::Tail).last().map(|joint| 0.5 * lead(self.base - self.at(joint)));
        vote(front.chain(tail).sum())
    }

    /// A control for the head or eyes that floats well clear of the body is what they look at.
    fn look_target(&self, axis: Vec3) -> f32 {
        let is_aim = |joint: &&usize| {
            let bone = &self.body.bones[**joint];
            // A mesh named after the head sits at the origin, on its parent.
            matches!(bone.label.part, Part::Head | Part::Eye) && bone.offset > 0.0
        };
        let lead = |&joint: &usize| (self.at(joint) - self.at(self.head)).dot(&axis);
        let leads = self.joints.iter().filter(is_aim).map(lead);
        let is_clear = |lead: &f32| lead.abs() > 0.3 * vector::length(self.trunk());
        vote(leads.filter(is_clear).map(|lead| 1.0_f32.copysign(lead)).sum())
    }

    /// Toes and the bulk of a foot lie ahead of the ankle, and knees bend forward.
    fn feet(&self, axis: Vec3, up: Vec3) -> f32 {
        let depth = |pair: &&Pair| (self.at(pair.joints[0]) + self.hang(pair)).dot(&up);
        let drop = |pair: &Pair| -self.hang(pair).dot(&up);
        let hangs =
            |pair: &&Pair| pair.is_limb && drop(pair) > 0.5 * self.body.bones[pair.joints[0]].reach;
        let legs = self.pairs.iter().filter(hangs).min_by(|a, b| depth(a).total_cmp(&depth(b)));
        let Some((legs, drop)) = legs.map(|legs| (legs, drop(legs))) else { return 0.0 };
        let leg = |top: usize| {
            let is_foot = |joint: &usize| (self.at(top) - self.at(*joint)).dot(&up) > 0.72 * drop;
            let path = self.body.path(top);
            let ankle = self.at(path.clone().find(is_foot)?);
            let foot = || path.clone().skip_while(|joint| !is_foot(joint));
            let lead = |point: Vec3, unit: f32| vote((point - ankle).dot(&axis) / (unit * drop));
            let toes = lead(self.at(foot().last()?), 0.1);
            let bulk = foot().filter_map(|joint| self.body.bones[joint].centre).last();
            let knee = self.at(path.clone().take_while(|joint| !is_foot(joint)).last()?);
            let bend = vector::reject(knee - self.at(top), ankle - self.at(top)).dot(&axis);
            let bulk = bulk.map_or(0.0, |centre| lead(centre, 0.05));
            Some(2.5 * toes + 2.0 * bulk + 0.8 * vote(bend / (0.03 * drop)))
        };
        legs.joints.into_iter().filter_map(leg).sum::<f32>() / 2.0
    }

    /// Whether what is called left lies on the left. Riggers do swap them, and a mirror always does.
    fn sides(&self, axis: Vec3, up: Vec3) -> f32 {
        let agrees = |pair: &Pair| {
            let axes = self.body.stance.neutral[pair.parent].fixed_view::<3, 3>(0, 0);
            Some(self.across(pair)?.dot(&up.cross(&axis)) * 1.0_f32.copysign(axes.determinant()))
        };
        vote(self.pairs.iter().filter(|pair| pair.is_named).filter_map(agrees).sum())
    }
}

fn vote(lead: f32) -> f32 {
    if lead.is_nan() { 0.0 } else { scalar::clamp(lead, -1.0, 1.0) }
}

/// The signed axis of a joint that lies nearest to `direction`.
fn own_axis(joint: &Mat4, direction: Vec3) -> Vec3 {
    let axes = [0, 1, 2].map(|index| vector::normalize_or(joint.column(index).xyz(), direction));
    let nearest = nearest_axis(Vec3::from(axes.map(|axis| axis.dot(&direction))));
    axes[0] * nearest.x + axes[1] * nearest.y + axes[2] * nearest.z
}
