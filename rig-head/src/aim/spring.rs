//! The spring that follows the goal, and its speed limit.

use super::geometry::Angles;
use super::goal::Goal;
use super::real::Real;
use super::{Plan, State};

/// The part of a spring's step that is known before the goal is.
pub(super) struct Coast<F> {
    gap: Angles<F>,
    velocity: Angles<F>,
    /// Where the gaze would get to if the goal stood still. The spine and neck turn by this, which
    /// fixes where the head is, so that the head can then be aimed exactly in one pass.
    pub(super) angles: Angles<F>,
}

impl<F: Real> Coast<F> {
    #[inline(always)]
    pub(super) fn new(plan: &Plan<'_>, state: &State<F>) -> Self {
        let ([a, b], gap_before) = (plan.spring, state.angles - state.goal);
        let gap = gap_before.scaled(a[0]) + state.velocity.scaled(a[1]);
        let velocity = gap_before.scaled(b[0]) + state.velocity.scaled(b[1]);
        let angles = state.angles.toward(state.goal + gap, plan.config.max_speed * plan.dt);
        Self { gap, velocity, angles }
    }

    /// Finishes the step, in which the fade goes from the state's to `fade`.
    #[inline(always)]
    pub(super) fn follow(self, plan: &Plan<'_>, state: &mut State<F>, goal: &Goal<F>, fade: F) {
        let (before, now) = (goal.before * state.fade, goal.now * fade);
        let ([a, b], moved, most) = (plan.spring, now - before, plan.config.max_speed);
        let free = now + (self.gap + moved.scaled(a[2])).flushed();
        let Angles { yaw, pitch } = self.velocity + moved.scaled(b[2]);

        // Holding still is no motion that anyone sees, so it has no speed limit.
        let steady = state.angles + goal.counter_turn.scaled(plan.counter_turn);
        state.angles = steady.toward(free, most * plan.dt);
        state.velocity =
            Angles { yaw: yaw.within(-most, most), pitch: pitch.within(-most, most) }.flushed();
        (state.goal, state.fade) = (now, fade);
    }
}
