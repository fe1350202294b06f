//! The yaw: gentle for sidesteps, yet never so far behind that the sides look swapped.

use core::f32::consts::PI;

use rig_math::{angle, scalar};

use super::motion::{Chaser, Filter, Strides};

/// A wanted yaw that jumps further than this is met with a cut. The axis itself turns at most a
/// little over 90° in a step, unless a side is forced or the viewpoint changes.
const CUT_ANGLE: f32 = 140.0 * PI / 180.0;
/// The goal's top speed in rad/s, which turns a jump of the axis into a quick ramp.
const GOAL_SPEED: f32 = 4.0 * PI;
/// Beyond this lag the spring stiffens and its acceleration limit lifts. At 90° the sides on
/// screen would be wrong.
const URGENT_LAG: f32 = 49.0 * PI / 180.0;
/// The extra pull for each radian of urgent lag, and the lag that doubles the limit.
const URGENT_PULL: f32 = 5.0;
const URGENT_DOUBLING: f32 = 4.0 * PI / 180.0;
/// Lag that the camera will have made up within this time is not urgent.
const URGENT_FORESIGHT_S: f32 = 0.2;
/// The axis freezes on whatever jitter it saw as the fighters began to overlap. An error this
/// small is then not worth turning for.
const OVERLAP_TOLERANCE: f32 = 4.0 * PI / 180.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Turn {
    pub(super) yaw: Chaser,
}

impl Turn {
    pub(super) fn at_rest(yaw: f32) -> Self {
        Self { yaw: Chaser::at_rest(angle::wrap_signed(yaw)) }
    }

    #[inline]
    pub(super) fn needs_cut(&self, wanted: f32) -> bool {
        angle::smallest_difference(self.yaw.goal, wanted) > CUT_ANGLE
    }

    /// `limit` is the usual most that it accelerates by, in rad/s².
    #[inline]
    pub(super) fn step(&mut self, wanted: f32, overlapping: bool, limit: f32, strides: &Strides) {
        let (before, most) = (self.yaw, GOAL_SPEED * strides.dt);
        let mut goal = wanted;
        if (wanted - before.goal).abs() > scalar::min(most, PI) {
            goal = before.goal + scalar::clamp(angle::delta(before.goal, wanted), -most, most);
        }
        if overlapping && (goal - before.value).abs() < OVERLAP_TOLERANCE {
            goal = before.value;
        }

        let lag = 0.5 * (before.goal + goal) - before.value;
        if lag.abs() > URGENT_LAG {
            self.hurry(goal, lag, limit, strides);
        } else {
            self.yaw.chase(strides, Filter::Turn, goal);
            if self.yaw.exceeded(before, limit, strides.dt) {
                self.yaw.limit(before, limit, strides, Filter::Turn);
            }
        }
        if self.yaw.value.abs() > PI {
            let wrapped = angle::wrap_signed(self.yaw.value);
            (self.yaw.value, self.yaw.goal) = (wrapped, wrapped + (self.yaw.goal - self.yaw.value));
        }
    }

    #[cold]
    fn hurry(&mut self, goal: f32, lag: f32, limit: f32, strides: &Strides) {
        let before = self.yaw;
        let gaining = (before.velocity - (goal - before.goal) / strides.dt) * 1.0f32.copysign(lag);
        let foreseen = lag.abs() - scalar::max(gaining, 0.0) * URGENT_FORESIGHT_S;
        let urgency = scalar::max(foreseen - URGENT_LAG, 0.0);
        // A long step closes most of the lag by itself, and would overshoot with more pull.
        let span = strides.rate(Filter::Turn) * strides.dt;
        let pull = (URGENT_PULL * urgency / (1.0 + span * span)).copysign(lag);
        self.yaw.goal += pull;
        self.yaw.chase(strides, Filter::Turn, goal + pull);
        self.yaw.goal = goal;
        let lift = 1.0 + (urgency / URGENT_DOUBLING) * (urgency / URGENT_DOUBLING);
        self.yaw.limit(before, limit * lift, strides, Filter::Turn);
    }
}
