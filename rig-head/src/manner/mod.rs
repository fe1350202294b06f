//! How a living head looks at things. It turns no joint: it tells the solver where the face should
//! point and what acting to add, and moves the line of sight.
//!
//! ```text
//!           ┌─ shoulder: let go of a camera at the side ────┐
//!           ├─ strain:   ask the body to turn, or give up ──┤
//! target ───┼─ shift:    the head takes its share ──────────┼─▶ aim ─▶ eyes: saccades
//!           └─ acting:   what the clip's head does just now ┘
//! ```
//!
//! Like the solver, it is written over [`Real`] and works in model space. What happens only now and
//! then, such as a blink, is in [`whims`](crate::whims), and comes in as a [`Cue`].

mod acting;
mod eyes;
mod shift;
mod shoulder;
mod stance;
mod strain;

use core::f32::consts::FRAC_PI_6;

use crate::aim::{Aimed, Angles, Checked, Focus, Joints, Lead, Mark, Real, Rotor, Situation};
use crate::aim::{State, Vector};
pub(crate) use eyes::Eyes;
pub(crate) use shift::Shift;
use stance::Stance;
pub(crate) use strain::Strain;

/// Eyes follow a target smoothly up to this many radians a second, 240°. Any faster, it has jumped.
const PURSUIT: f32 = 4.2;
/// However long a step is, a move of under the first of these is rounding, and one of over the second,
/// 3.5°, is a jump.
const PURSUITS: [f32; 2] = [1e-4, 0.061];
/// A shift of more than this, 30°, is a large one.
const LARGE: f32 = FRAC_PI_6;

/// The state of the layer. All zeros is a head that has not been natural yet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[repr(C)] // A crowd loads the fields four at a time, in this order.
pub(crate) struct Manner<F> {
    /// Where the clips have lately held the face, in model space.
    pub(crate) habit: Rotor<F>,
    /// What the eyes are after: a point or a direction, as the solver's mark is. It is kept in the
    /// world's axes, so that a turn of the body is no move of the target.
    pub(crate) sight: Vector<F>,
    /// The stance's facing at the last step, in world space.
    pub(crate) facing: Vector<F>,
    /// How much of a camera's weight its nearness to the shoulder line leaves.
    pub(crate) shoulder: F,
    /// How far the clip had turned the face from its habit at the last step.
    pub(crate) acting: Angles<F>,
    pub(crate) eyes: Eyes<F>,
    pub(crate) shift: Shift<F>,
    pub(crate) strain: Strain<F>,
}

/// What a head's whims add to one step.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Cue<F> {
    /// How far the eyes alone dart off the target, and how far the whole look goes away from it.
    pub(crate) dart: Angles<F>,
    pub(crate) away: Angles<F>,
    /// As [`Lead::gesture`].
    pub(crate) gesture: Angles<F>,
    /// The inverse of the time that the head takes over a quarter turn.
    pub(crate) pace: F,
    /// 1 if the target is worth turning the body for, and otherwise 0.
    pub(crate) asks: F,
}

/// What happened in one step, for a head's whims.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stir<Mask> {
    /// The eyes' goal jumped.
    pub(crate) jumped: Mask,
    /// A large shift began.
    pub(crate) shifted: Mask,
}

/// A natural head during one step.
#[derive(Clone, Copy)]
pub(crate) struct Living<F> {
    pub(crate) manner: Manner<F>,
    pub(crate) cue: Cue<F>,
}

/// What the first half of a step has decided.
pub(crate) struct Intent<F: Real> {
    pub(crate) lead: Lead<F>,
    /// What the eyes are after.
    sight: Mark<F>,
    pub(crate) stir: Stir<F::Mask>,
}

impl<F: Real> Living<F> {
    /// The first half of a step, before the head is turned from `state`.
    #[inline(always)]
    pub(crate) fn lead<J: Joints<F>>(
        &mut self,
        now: &Situation<'_, F>,
        state: &State<F>,
        joints: &Checked<'_, F, J>,
    ) -> Intent<F> {
        let (Self { manner, cue }, Situation { plan, request, .. }) = (self, now);
        let stance = Stance::new(now);
        let turn = stance.turn_since(now.body, &mut manner.facing);
        let is_known = manner.eyes.has_looked();
        let at = Vector::pick(is_known, now.body.unturn(manner.sight), state.mark.at);
        let seen = Mark { at, ..state.mark };
        let mark = Mark::pick(request.is_none, seen, now.side.mark(now.body, request));
        let target = stance.bearing(mark);

        let clear = shoulder::clearance(now);
        let wanted = manner.strain.step(now, state, target.angles, [turn, clear * cue.asks]);
        let wanted = wanted + cue.away.only_if(!request.is_none);
        let mut head = stance.bearing(state.mark).angles;
        let sight = stance.sight(&target, wanted, head);

        let most = rig_math::scalar::clamp(PURSUIT * plan.dt, PURSUITS[0], PURSUITS[1]);
        let has_jumped = stance.are_apart([seen, sight], most) | request.is_new | !is_known;
        manner.sight = now.body.turn(sight.at);
        let is_another = has_jumped & manner.shift.has_rested() | request.is_new | !is_known;
        manner.shoulder = shoulder::follow(now, manner.shoulder, clear, is_another);
        let weight = (now.weight() * manner.shoulder).only_if(!manner.strain.has_given_up());

        // A head that has faded out has no old aim to leave, and the fade makes its move.
        let wakes = state.fade.is_zero() & (weight * plan.config.chain_weight).above(0.0);
        head = head.only_if(!wakes);
        let begins = is_another | wakes;
        // One that is letting go keeps its aim, and the fade brings it home.
        let way = stance::way(head, wanted).only_if(weight.above(0.0));
        let shifted = begins & is_known & (way.length() * weight).above(LARGE);
        let aim = head + manner.shift.step(plan, way, [has_jumped, begins, wakes], cue.pace);

        let (acting, roll) = acting::step(now, joints, &mut manner.habit);
        let acted = (acting - core::mem::replace(&mut manner.acting, acting)).length();
        let mark = stance.mark(&target, aim);
        let jumped = has_jumped | manner.eyes.reweigh(plan, weight).above(most);
        let lead = Lead { mark, weight, acting, roll, acted, gesture: cue.gesture };
        Intent { lead, sight, stir: Stir { jumped, shifted } }
    }

    /// The second half: moves the line of sight, once the head is `aimed`. Gives what the eyes are
    /// after, and the angle that they are off the target by.
    #[inline(always)]
    pub(crate) fn look(
        &mut self,
        now: &Situation<'_, F>,
        state: &mut State<F>,
        aimed: &Aimed<F>,
        intent: &Intent<F>,
    ) -> (Focus<F>, F) {
        let Self { manner, cue } = self;
        let focus = aimed.focus(now.plan, intent.sight);
        let miss = manner.eyes.step(now.plan, state, &focus, intent.stir.jumped, cue.dart);
        manner.eyes.limit(now, state, aimed.face.rotation);
        (focus, miss + cue.away.length())
    }
}

impl<F: Real> Manner<F> {
    /// A sum that is not finite if a step could not go on from this state.
    #[inline(always)]
    pub(crate) fn sum(&self) -> F {
        let Self { habit, sight, facing, shoulder, acting, eyes, shift, strain } = *self;
        let own = habit.dot(habit) + sight.dot(sight) + facing.sum() + acting.sum();
        own + shoulder + eyes.sum() + shift.sum() + strain.sum()
    }
}

#[cfg(feature = "serde")]
impl Manner<f32> {
    /// Whether a step could have left it so. Each step brings times and speeds back into range.
    pub(crate) fn is_sound(&self) -> bool {
        let Eyes { landing, saccade, left, weight, .. } = self.eyes;
        self.sum().is_finite()
            && landing.length() + saccade.length() < 32.0
            && [left, weight].iter().all(|part| (0.0..=1.0).contains(part))
            && self.strain.yaw.abs() < 4.0
    }
}
