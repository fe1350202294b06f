//! How a living head looks at things. It turns no joint: it tells the solver where the face should
//! point, where the eyes should, and what acting to add.
//!
//! ```text
//!            ┌─ eyes:   jump to the target, and dart about it ─┐
//! target ─┬──┼─ shift:  the head follows all but a glance ─────┼─▶ aim
//!         │  └─ acting: what the clip's head does just now ────┘
//!         ├──── lids:   blink
//!         └──── strain: ask the body to turn, or give up
//! ```

mod acting;
mod eyes;
mod lids;
mod shift;
mod stance;
mod strain;

use rig_math::{Vec3, vector};

use crate::Target;
use crate::aim::{Acting, Angles, Local, Plan, Side, State};
use crate::random::Random;
use crate::solve::Figure;
use crate::target::{Key, Kind};
use acting::Habit;
use eyes::Eyes;
use lids::Lids;
use shift::Shift;
use stance::{Animated, Stance};
use strain::Strain;

/// A direction is looked along as a point this many times as far as the head is from its origin.
const FAR: f32 = 1e4;
/// A shift of more than this, 30°, is a large one.
const LARGE: f32 = core::f32::consts::FRAC_PI_6;
/// Characters are up to this much quicker or slower than the settings say.
const TEMPERS: [f32; 2] = [0.8, 1.2];

/// The state of the layer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Manner {
    random: Random,
    /// How long this character takes over things, against the settings.
    temper: f32,
    key: Key,
    /// Of the true target. The solver sees only where the head has got to.
    pub(crate) side: Side<f32>,
    /// From the eyes to the target, in model space.
    distance: f32,
    /// The stance's facing at the last step, in world space.
    facing: Vec3,
    habit: Habit,
    shift: Shift,
    eyes: Eyes,
    pub(crate) lids: Lids,
    pub(crate) strain: Strain,
}

/// What the solver is to do in one step.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cue {
    pub(crate) target: Target,
    pub(crate) acting: Acting<f32>,
    /// Whether the point for the eyes has got to the target, but for a small saccade.
    pub(crate) has_arrived: bool,
}

impl Manner {
    pub(crate) fn new(seed: u32) -> Self {
        let mut random = Random::new(seed);
        Self {
            temper: random.between(TEMPERS),
            lids: Lids::new(&mut random),
            random,
            key: Key::default(),
            side: Side::default(),
            distance: 0.0,
            facing: Vec3::zeros(),
            habit: Habit::default(),
            shift: Shift::default(),
            eyes: Eyes::default(),
            strain: Strain::default(),
        }
    }

    /// Whether it has been stepped under the natural setting since it was last without.
    pub(crate) fn is_awake(&self) -> bool {
        self.side.sign != 0.0
    }

    /// Moves on by a step of a head whose solver is at `aim`. With `None` the frame cannot be used,
    /// and `self` must be thrown away.
    pub(crate) fn step(
        &mut self,
        plan: &Plan<'_>,
        aim: &State<f32>,
        figure: Figure<'_, '_>,
        target: &Target,
    ) -> Option<Cue> {
        if !plan.config.settings().natural {
            if self.is_awake() {
                *self = Self { random: self.random, temper: self.temper, ..Self::new(0) };
            }
            return Some(Cue { target: *target, has_arrived: true, ..Cue::default() });
        }
        let (config, dt, is_new) = (plan.config, plan.dt, !self.is_awake());
        let (body, request) = (Local::from(figure.body), target.request(config, self.key));
        let plan = &if is_new { plan.settling() } else { *plan };
        let animated = Animated::read(plan, figure, &body, aim.standing);
        let side = self.side.next(plan, &body, &animated.posture, &request);
        if request.is_none || request.is_new || request.is_camera && side.sign != self.side.sign {
            self.strain = if is_new { Strain::settled() } else { Strain::default() };
        }
        self.side = side;
        self.key = self.key.after(target);
        let (angles, roll) = self.habit.step(plan, &animated);
        let (stance, from) =
            (Stance::new(plan.layout, self.side, &animated.posture), self.habit.eye);

        let mark = self.side.mark(&body, &request);
        let offset = Vec3::from(mark.seen_from(from.into()));
        let mut gaps = [0.0; 2];
        if !request.is_none {
            let far = FAR * (vector::length(from) + animated.posture.chest.scale);
            self.distance = if mark.parallax > 0.0 { vector::length(offset) } else { far };
            let is_wanted = request.weight * config.weight > 0.0;
            let can_turn = is_wanted && animated.posture.standing > 0.5;
            let turned = -stance.angles(body.to_own(self.facing.into()).into()).yaw;
            let turned = can_turn.then_some(if is_new { 0.0 } else { turned });
            let wanted = self.strain.step(plan, stance.angles(offset), turned, dt);
            if is_new || aim.fade == 0.0 {
                // The fade makes the move.
                self.shift = Shift::at_rest(stance.direction(wanted));
                self.eyes.sight = self.shift.aim;
            }
            let in_view = self.shift.in_view(&stance, wanted);
            gaps = self.eyes.step(config, &stance, in_view, &mut self.random, dt);
            let shift_s = target.rate.map_or(config.settings().shift_s * self.temper, f32::recip);
            self.shift.step(config, &stance, wanted, [self.temper, shift_s], dt);
        }
        self.facing = figure.body.transform_vector(stance.direction(Angles::default()));
        self.lids.step(config, gaps[0] > LARGE, &mut self.random, dt);

        let point = |direction: Vec3| from + direction * self.distance;
        let position = figure.body.transform_point(point(self.shift.aim)).into();
        let kind = if request.is_none { Kind::None } else { Kind::Point };
        let weight = target.weight * f32::from(!self.strain.has_given_up);
        let eyes_on = point(self.eyes.sight).into();
        (self.is_sound() && vector::is_finite(offset + Vec3::from(target.position))).then_some(
            Cue {
                target: Target { position, weight, key: Key { kind, id: 0 }, ..*target },
                acting: Acting { angles, roll, eyes_on },
                has_arrived: gaps[1] < config.reached_within,
            },
        )
    }

    /// Whether a step could have left it so. Each step brings times and speeds back into range.
    pub(crate) fn is_sound(&self) -> bool {
        let Side { frontness, sign, astray_s } = self.side;
        let own = self.distance * self.distance + self.facing.sum() + frontness + sign + astray_s;
        let parts = self.habit.sum() + self.shift.sum() + self.eyes.sum();
        let sum = own + parts + self.lids.sum() + self.strain.sum();
        sum.is_finite() && (TEMPERS[0]..=TEMPERS[1]).contains(&self.temper)
    }
}

/// The size of a change of angles.
fn length(angles: Angles<f32>) -> f32 {
    rig_math::scalar::sqrt(angles.dot(angles))
}
