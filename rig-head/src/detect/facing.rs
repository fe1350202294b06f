//! Which way a body faces. Its limbs give the axis across it, which leaves two choices, and several
//! clues vote between them.

use alloc::vec::Vec;

use rig_math::{Vec3, scalar, vector, vector::angle_between};

use super::body::{Body, Bone, unit, within};
use super::stance::{carry, nearest_axis};
use super::{RigHints, chain, label::Label, limbs::Pair, patch::Patch, weights::*, words::Part};

/// One character among a skeleton's joints, which may hold several.
pub(super) struct Figure<'a> {
    body: &'a Body,
    head: usize,
    pub chest: usize,
    bones: Vec<&'a Bone>,
    /// Its limbs, those that are named and nearest the head first. With no limbs, its other pairs.
    pairs: Vec<Pair>,
    /// The middle of the limbs' roots, or of the body.
    middle: Vec3,
    pub up: Vec3,
}

impl<'a> Figure<'a> {
    pub(super) fn new(body: &'a Body, head: usize, up: Option<Vec3>) -> Self {
        let skeleton = &body.skeleton;
        let bodies = |it| skeleton.children(it).iter().filter(|&&it| body[it].limbs > 1).count();
        let root = skeleton.ancestors(head).take_while(|&it| bodies(it) < 2).last().unwrap_or(head);
        // The limbs of a figure of loose blocks may be roots of their own.
        let (is_in, is_loose) = (within(skeleton, [root]), body[root].limbs == 0);
        let bones = body.joints().filter(|&it| is_in[it] || is_loose).map(|it| &body[it]).collect();
        let mut pairs = if is_loose { &body.others } else { &body.limbs }.clone();
        pairs.retain(|pair| is_in[pair.parent]);
        let skull = body[head].centre;
        let far = |it: &Pair| (it.middle - skull).norm() + f32::from(!it.is_named) * body.size;
        pairs.sort_by(|a, b| far(a).total_cmp(&far(b)));
        // A lone pair may be legs, or the fins beside a head.
        let roots = pairs.iter().map(|pair| pair.middle).sum::<Vec3>() / pairs.len() as f32;
        let middle = if body[root].limbs > 1 { roots } else { body.middle };
        let up = up.unwrap_or_else(|| upright(&pairs, skull - middle));
        let (spine, neck) = chain::spine_and_neck(body, head);
        let chest = spine.first().or(neck.last()).copied().unwrap_or(head);
        Self { body, head, chest, bones, pairs, middle, up }
    }

    /// The way that the body faces at rest, the way that the face points in the neutral pose, and
    /// whether those are sure.
    pub(super) fn facing(&self, chosen: Option<Vec3>, hints: &RigHints) -> (Vec3, Vec3, bool) {
        let Self { body, head, chest, up, .. } = *self;
        if let Some(chosen) = chosen {
            let ahead = carry(&body.rest[chest], &body[chest].neutral, chosen);
            return (chosen, level(ahead, up).unwrap_or(chosen), true);
        }
        let (ahead, is_sure) = self.forward(hints.facing);
        let at_rest = |it: usize| level(carry(&body[it].neutral, &body.rest[it], ahead), up);
        // A posed body was set down along the axis that its chest or its hips keep to, if any.
        let facing = at_rest(chest).unwrap_or(ahead);
        let mut parts = [facing].into_iter().chain(body.girdles(head).filter_map(at_rest));
        let twist = parts.clone().map(|it| angle_between(it, facing)).fold(0.0, scalar::max);
        let is_uneven = |pair: &Pair| pair.rise.dot(&pair.across).abs() > APART * body.size;
        let is_posed = twist > ROUNDING || self.pairs.iter().any(is_uneven);
        let slack = if is_posed { ON_AXIS } else { ROUNDING };
        let axis = |it| level(nearest_axis(it), up).filter(|&to| angle_between(it, to) <= slack);
        let axis = parts.find_map(axis);
        let is_askew = axis.map_or(is_posed, |it| twist > TWISTED && it.dot(&facing) < PLUMB);
        let face = self.posed_face(ahead).filter(|_| hints.of(head).inverse_bind.is_none());
        (axis.unwrap_or(facing), face.filter(|_| is_posed).unwrap_or(ahead), is_sure && !is_askew)
    }

    /// How the head's own axes say that it is turned, if the chest keeps one of its own across the arms.
    fn posed_face(&self, ahead: Vec3) -> Option<Vec3> {
        let axes = |joint: usize| self.body[joint].neutral.fixed_view::<3, 3>(0, 0);
        let own_axis = |joint, way: Vec3| axes(joint) * nearest_axis(axes(joint).tr_mul(&way));
        let Pair { parent, across, .. } = *self.pairs.first()?;
        let is_square = angle_between(own_axis(parent, across), across) < SQUARE;
        let face = unit(own_axis(self.head, self.up.cross(&ahead)).cross(&self.up));
        (is_square && angle_between(face, ahead) < IN_LINE).then_some(face)
    }

    /// The unit direction that the chest faces in the neutral pose, and whether that is sure.
    fn forward(&self, stated: Option<Vec3>) -> (Vec3, bool) {
        let (body, head, up) = (self.body, &self.body[self.head], self.up);
        // A Z-up character usually faces -Y, as it does in Blender.
        let usual = level(Vec3::z(), up).or(level(-Vec3::y(), up)).unwrap_or(Vec3::z());
        let stated = stated.and_then(|it| level(it, up));
        let (usual, trust) = stated.map_or((usual, USUAL), |it| (it, STATED));
        let lean = vector::reject(unit(head.centre - self.middle), up);
        let prone = vote(lean.norm() / UPRIGHT - 1.0).max(0.0);
        // Four like legs pair up in any way, so the head must be midway between two that are not named.
        let aside = |pair: &Pair| (head.centre - pair.middle).dot(&pair.across).abs();
        let pairs = self.pairs.iter().filter(|it| it.is_named || aside(it) < FAR_ASIDE * body.size);
        let mut lines = pairs.filter_map(|it| level(it.across.cross(&up), up));
        // Shoulders may be modelled askew, so any pair that is square to the model goes first.
        let axis = lines.clone().find(|line| line.amax() > PLUMB).or(lines.next());
        let axis = axis.or(level(lean, up).filter(|_| prone > 0.0)).unwrap_or(usual);

        let ahead = |offset: Vec3, way: Vec3| vote(offset.dot(&way) / (APART * body.size));
        // Eyes and a jaw are ahead of the head's joint, and a control for the gaze floats further ahead.
        let is_of_face = |it: &Label| it.part.is_facial() || it.part == Part::Head && !it.is_loose;
        let face = self.bones.iter().filter(|it| is_of_face(&it.label) && it.offset > 0.0);
        let of_any = weigh(&[
            (LEAN, prone * unit(lean).dot(&axis)),
            (FACE_PARTS, face.map(|it| ahead(it.at - head.at, axis)).sum()),
            (FEATURES, head.flesh.detail().dot(&axis) / CROWDED),
            (BROW, ahead(head.centre - head.at, axis)),
        ]);
        let shape = of_any + (1.0 - prone) * self.stands_toward(axis);
        // Riggers do swap left and right, and a mirror always does.
        let left = up.cross(&axis) * head.neutral.fixed_view::<3, 3>(0, 0).determinant().signum();
        let side = |it: &&Bone| f32::from(it.label.side) * ahead(it.at - self.middle, left);
        let sides = vote(self.bones.iter().map(side).sum());
        let kinds = [shape, SIDES * sides, trust * usual.dot(&axis)];
        let lead: f32 = kinds.iter().sum();
        // The shape, the names and the convention are independent, so no one of them is sure against both others.
        let against = kinds.iter().filter(|&&kind| kind * lead.signum() < -FAINT).count();
        (axis * 1.0_f32.copysign(lead), lead.abs() >= DECIDED && against < 2)
    }

    /// The vote of the clues that hold only for a body that stands erect. Feet are whatever is low
    /// down and to one side: those that are placed by hand hang from the root.
    fn stands_toward(&self, axis: Vec3) -> f32 {
        let (body, head, up) = (self.body, &self.body[self.head], self.up);
        let aside = |it: &Bone| (it.at - self.middle).dot(&up.cross(&axis)).abs();
        let sided = self.bones.iter().filter(|it| aside(it) > APART * body.size && it.is_live);
        let floor = sided.clone().map(|it| it.at.dot(&up)).fold(f32::INFINITY, scalar::min);
        let ankle = scalar::lerp(floor, head.centre.dot(&up), ANKLE);
        let (mut toes, mut soles, mut shins) = (Vec3::zeros(), Vec3::zeros(), Patch::default());
        for foot in sided.filter(|it| it.at.dot(&up) <= ankle && ankle < self.middle.dot(&up)) {
            toes += foot.next.map_or(Vec3::zeros(), |toe| body[toe].at - foot.at);
            soles += (foot.centre - foot.at) * foot.own.weight;
        }
        self.bones.iter().filter(|it| it.centre.dot(&up) < ankle).for_each(|it| shins += it.own);
        // A shin that has no foot joint points down and says little, but its surface has the foot.
        let [toes, soles] = [toes, soles].map(|way| unit(way).dot(&axis) / FLAT);
        weigh(&[
            (TOES, toes * toes.abs()),
            (SOLES, soles * soles.abs()),
            (SHINS, shins.jut(up).dot(&axis) / JUTS),
            (CHIN, head.flesh.jut(up).dot(&axis) / JUTS),
            (FRONT, body.surface.detail().dot(&axis) / FRONTED),
        ])
    }
}

/// +Y, unless the body plainly stands along another axis, as in a file that is Z-up.
fn upright(pairs: &[Pair], trunk: Vec3) -> Vec3 {
    let mut rises = pairs.iter().map(|pair| pair.rise);
    let arms = rises.next().unwrap_or_default();
    let legs = rises.max_by(|a, b| a.norm().total_cmp(&b.norm())).unwrap_or_default();
    let (axis, is_lying) = (nearest_axis(legs), |way| angle_between(way, Vec3::y()) > LYING);
    let on_two = angle_between(trunk, legs) < IN_LINE && is_lying(trunk);
    let is_across = [legs, -legs].iter().all(|&it| angle_between(trunk, it) > LYING);
    let on_four = is_across && (arms - legs).norm() < FORELEG * legs.norm();
    let stands = legs.norm() > SHORTEST_LIMB * trunk.norm() && angle_between(legs, axis) < IN_LINE;
    if is_lying(legs) && stands && (on_two || on_four) { axis } else { Vec3::y() }
}

pub(super) fn level(way: Vec3, up: Vec3) -> Option<Vec3> {
    vector::try_normalize(vector::reject(way, up)).filter(|_| way.dot(&up).abs() < PLUMB)
}
