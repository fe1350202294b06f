//! The spring that follows the goal, and its speed limit.

use super::geometry::{Angles, Rotor};
use super::goal::Goal;
use super::limits::Window;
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
        let most = state.fade.splat(plan.config.max_speed * plan.dt);
        let angles = state.angles.toward(state.goal + gap, most);
        Self { gap, velocity, angles }
    }

    /// Finishes the step, in which the fade goes from the state's to `fade`. Gives the angles that the
    /// spring has come to, which only [`limit`] may hand to the state.
    #[inline(always)]
    pub(super) fn follow(
        self,
        plan: &Plan<'_>,
        state: &mut State<F>,
        goal: &Goal<F>,
        fade: F,
    ) -> Angles<F> {
        let (before, now) = (goal.before * state.fade, goal.now * fade);
        let ([a, b], moved, most) = (plan.spring, now - before, plan.config.max_speed);
        let Angles { yaw, pitch } = self.velocity + moved.scaled(b[2]);
        state.velocity =
            Angles { yaw: yaw.within(-most, most), pitch: pitch.within(-most, most) }.flushed();
        (state.goal, state.fade) = (now, fade);
        now + (self.gap + moved.scaled(a[2])).flushed()
    }
}

/// Moves the state's angles to `free`, within the window and the speed limit. They are in this
/// step's `level` frame.
///
/// The limit is on how fast the face is seen to turn, in model space. So holding still against a
/// clip is free, and nothing that a clip does to the chest or the level frame adds to it. A clip's own
/// head may be faster, and have `acted` by more in this step.
#[inline(always)]
pub(super) fn limit<F: Real>(
    plan: &Plan<'_>,
    state: &mut State<F>,
    (level, window): (Rotor<F>, &Window<'_, F>),
    free: Angles<F>,
    acted: F,
) {
    let most = plan.config.max_speed * plan.dt;
    let mut angles = window.clamp(if plan.is_frozen { state.angles } else { free }, state.fade);
    // The face turns by no more than these two together, which is seldom near the limit.
    let (own, carried) = (angles - state.angles, level - state.level);
    let may_be_fast = (own.dot(own) + carried.dot(carried) * 4.0).above(0.5 * most * most);
    if F::any(may_be_fast) && !plan.is_frozen {
        let before = level.unrotate(state.level.rotate(Rotor::toward(state.angles).ahead()));
        let is_fast = may_be_fast & before.is_further(Rotor::toward(angles).ahead(), most);
        // As far as tracking has faded out, the head goes with its clip.
        let held = state.fade.only_if(state.level.dot(state.level).above(0.5));
        let steady = state.angles.blend(Angles::of(before), held);
        let slowed = window.clamp(steady.toward(angles, acted.at_least(most)), state.fade);
        angles = Angles::pick(is_fast, slowed, angles);
    }
    (state.angles, state.level) = (angles, level);
}
