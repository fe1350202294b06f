//! The line of sight. It holds its goal whatever the head does, and follows one that moves. When
//! the goal jumps the eyes stay where they were, and a saccade then takes up the difference.

use crate::aim::{Angles, Focus, Plan, Real, Rotor, Situation, State, Vector};

/// People's saccades last 21 ms, and 2.2 ms more for each degree.
const SHORTEST_S: f32 = 0.021;
const SECONDS_PER_RADIAN: f32 = 0.126;
/// The line of sight turns no faster than this many radians a second, 850°.
const FASTEST: f32 = 14.8;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[repr(C)]
pub(crate) struct Eyes<F> {
    /// How far off their goal the eyes will be once the latest saccade is over.
    pub(crate) landing: Angles<F>,
    /// That saccade's whole move, and the part of its time that is left.
    pub(crate) saccade: Angles<F>,
    pub(crate) left: F,
    /// How much of the way to the target their goal is.
    pub(crate) weight: F,
    /// The unit line of sight at the last step, in world space, or zero if that is not known.
    pub(crate) line: Vector<F>,
}

impl<F: Real> Eyes<F> {
    /// Whether there has been a natural step to go on from.
    #[inline(always)]
    pub(super) fn has_looked(&self) -> F::Mask {
        self.line.dot(self.line).above(0.5)
    }

    /// Takes the weight of all tracking, and gives the most that its change moves the goal by.
    #[inline(always)]
    pub(super) fn reweigh(&mut self, plan: &Plan<'_>, weight: F) -> F {
        let before = core::mem::replace(&mut self.weight, weight * plan.config.eye_weight);
        (self.weight - before).abs() * plan.eye_field().side
    }

    /// Moves the state's line of sight, and gives the angle that it is off `focus` by, but for a dart.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        plan: &Plan<'_>,
        state: &mut State<F>,
        focus: &Focus<F>,
        jumped: F::Mask,
        dart: Angles<F>,
    ) -> F {
        let [wanted, allowed] = focus.angles(plan.eye_field());
        let (goal, dart) = (allowed * self.weight, dart * self.weight);
        let to_go = self.saccade * profile(self.left);
        self.landing = Angles::pick(jumped, state.eyes - goal + to_go, self.landing);

        // A saccade runs its course, unless a longer one is called for.
        let (error, running) = (dart - self.landing, self.saccade.only_if(self.left.above(0.0)));
        let starts = running.dot(running).less(error.dot(error));
        self.saccade = Angles::pick(starts, error + to_go, self.saccade);
        self.landing = Angles::pick(starts, dart, self.landing);

        let duration_s = self.saccade.length() * SECONDS_PER_RADIAN + SHORTEST_S;
        let left = F::pick(starts, duration_s.splat(1.0), self.left);
        self.left = (left - left.splat(plan.dt) / duration_s).at_least(0.0);

        let offset = self.landing - self.saccade * profile(self.left);
        state.eyes = plan.eye_field().clamp(goal + offset);
        (wanted - plan.config.eye_limits.clamp(goal)).length()
            + (offset.length() - plan.config.dart).at_least(0.0)
    }

    /// Holds the line of sight back if a saccade, the head and the body together would carry it too
    /// fast. Another saccade makes that up.
    #[inline(always)]
    pub(super) fn limit(&mut self, now: &Situation<'_, F>, state: &mut State<F>, face: Rotor<F>) {
        let (Situation { plan, body, .. }, most) = (now, FASTEST * now.plan.dt);
        let mut line = body.turn(face.rotate(Rotor::toward(state.eyes).ahead()));
        let is_fast = line.is_further(self.line, most) & self.has_looked();
        if F::any(is_fast) && !plan.is_frozen {
            let still = Angles::of(face.unrotate(body.unturn(self.line)));
            let held = plan.eye_field().clamp(still.toward(state.eyes, still.yaw.splat(most)));
            self.landing = Angles::pick(is_fast, self.landing + (held - state.eyes), self.landing);
            state.eyes = Angles::pick(is_fast, held, state.eyes);
            line = body.turn(face.rotate(Rotor::toward(state.eyes).ahead()));
        }
        self.line = line;
    }

    #[inline(always)]
    pub(super) fn sum(self) -> F {
        (self.landing + self.saccade).sum() + self.left + self.weight + self.line.dot(self.line)
    }
}

/// The part of a saccade's way that goes with this part of its time. Its speed is a bell, which
/// peaks at 1.6 times its mean.
#[inline(always)]
fn profile<F: Real>(time: F) -> F {
    let smoother = time * time * time * (time * (time * 6.0 - 15.0) + 10.0);
    time.eased() * 0.7 + smoother * 0.3
}
