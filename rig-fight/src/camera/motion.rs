//! The two filters that following is built from.

use rig_anim::{Spring, SpringStep};
use rig_math::scalar;

/// A critically damped spring that remembers its goal, and so can treat it as moving steadily
/// through a step. That is what makes the path the same at any tick rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Chaser {
    pub(super) spring: Spring<f32>,
    pub(super) goal: f32,
}

impl Chaser {
    #[inline]
    pub(super) fn at_rest(value: f32) -> Self {
        Self { spring: Spring::at_rest(value), goal: value }
    }

    #[inline]
    pub(super) fn value(&self) -> f32 {
        self.spring.value
    }

    #[inline]
    pub(super) fn chase(&mut self, step: &SpringStep, goal: f32) {
        self.spring.follow(step, self.goal, goal);
        self.goal = goal;
    }

    /// Redoes the step just taken from `before`, if it accelerated by more than `limit`.
    ///
    /// Braking may always reach `rate` times the speed. That is all the spring asks for while it
    /// is on course, so the limit never makes it overshoot.
    #[inline]
    pub(super) fn limit(&mut self, before: Spring<f32>, limit: f32, rate: f32, dt: f32) {
        let change = self.spring.velocity - before.velocity;
        let braking = rate * -before.velocity * 1.0f32.copysign(change);
        let allowed = scalar::max(limit, braking) * dt;
        if change.abs() > allowed {
            let velocity = before.velocity + allowed.copysign(change);
            let value = before.value + 0.5 * (before.velocity + velocity) * dt;
            self.spring = Spring { value, velocity };
        }
    }

    #[inline]
    pub(super) fn shift(&mut self, offset: f32) {
        self.spring.value += offset;
        self.goal += offset;
    }

    #[cfg(feature = "serde")]
    pub(super) fn numbers(&self) -> [f32; 3] {
        [self.spring.value, self.spring.velocity, self.goal]
    }
}

/// One step of exponential decay, for a goal that moves steadily through the step.
#[derive(Clone, Copy, Debug)]
pub(super) struct Decay {
    /// The share of the old gap that is left.
    kept: f32,
    /// The share of the goal's move that is not yet made up.
    trailing: f32,
}

impl Decay {
    /// `span` is the rate times the step. A cubic stands for its exponential: close for short
    /// steps, stable for long ones, and with no cancellation at zero.
    #[inline]
    pub(super) fn over(span: f32) -> Self {
        let growth_per_span = 1.0 + span * (0.5 + span * (1.0 / 6.0));
        let kept = 1.0 / (1.0 + span * growth_per_span);
        Self { kept, trailing: growth_per_span * kept }
    }

    /// The new gap from a value up to its goal, after the goal has `moved`.
    #[inline]
    pub(super) fn gap(self, gap: f32, moved: f32) -> f32 {
        /// Anything smaller is closed. Left to decay it would turn denormal, which is slow.
        const CLOSED: f32 = 1e-12;
        let gap = gap * self.kept + moved * self.trailing;
        if gap.abs() < CLOSED { 0.0 } else { gap }
    }
}
