//! The yaw: gentle for sidesteps, yet never so far behind that the sides look swapped.

use core::f32::consts::PI;

use rig_math::{angle, scalar};

use super::motion::{Chaser, Filter, Strides};
use crate::FightAxis;

const DEGREE: f32 = PI / 180.0;

/// A wanted yaw that jumps further than this is met with a cut. The axis itself turns at most a
/// little over 90° in a step, unless a side is forced or the viewpoint changes.
const CUT_ANGLE: f32 = 140.0 * DEGREE;
/// The goal's top speed in rad/s, which turns a jump of the axis into a quick ramp.
const GOAL_SPEED: f32 = 4.0 * PI;
/// The axis freezes on whatever jitter it saw as the fighters began to overlap. An error this
/// small is then not worth turning for.
const OVERLAP_TOLERANCE: f32 = 4.0 * DEGREE;

// At 90° of lag the sides on screen would be wrong. Three things keep it below that.
/// Beyond this lag the spring stiffens, by so much extra pull for each radian.
const STIFF_LAG: f32 = 53.0 * DEGREE;
const STIFF_PULL: f32 = 5.0;
/// The acceleration limit gives way to whatever would just stop the lag from growing past this.
const PLANNED_LAG: f32 = 73.0 * DEGREE;
/// Beyond this lag the limit lifts steeply: it has doubled after so much more.
const DIRE_LAG: f32 = 70.0 * DEGREE;
const DIRE_DOUBLING: f32 = 3.0 * DEGREE;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Turn {
    pub(super) yaw: Chaser,
    /// The axis is held off the line, or the goal is still on its way back from there. It then
    /// moves in a burst, which says nothing of how fast the fighters are circling.
    bursting: bool,
}

impl Turn {
    pub(super) fn at_rest(yaw: f32) -> Self {
        Self { yaw: Chaser::at_rest(angle::wrap_signed(yaw)), bursting: false }
    }

    #[inline]
    pub(super) fn needs_cut(&self, wanted: f32) -> bool {
        angle::smallest_difference(self.yaw.goal, wanted) > CUT_ANGLE
    }

    /// `limit` is the usual most that it accelerates by, in rad/s².
    #[inline]
    pub(super) fn step(
        &mut self,
        wanted: f32,
        axis: Option<&FightAxis>,
        limit: f32,
        strides: &Strides,
    ) {
        let (before, most) = (*self, GOAL_SPEED * strides.dt);
        let overlapping = axis.is_some_and(FightAxis::is_overlapping);
        self.bursting = overlapping | axis.is_some_and(FightAxis::is_passing);
        let mut goal = wanted;
        if (wanted - before.yaw.goal).abs() > scalar::min(most, PI) {
            let turn = angle::delta(before.yaw.goal, wanted);
            goal = before.yaw.goal + scalar::clamp(turn, -most, most);
            self.bursting |= before.bursting && turn.abs() > most;
        }
        if overlapping && (goal - before.yaw.value).abs() < OVERLAP_TOLERANCE {
            goal = before.yaw.value;
        }

        self.yaw.chase(strides, Filter::Turn, goal);
        let lag = 0.5 * (before.yaw.goal + goal) - before.yaw.value;
        if lag.abs() > STIFF_LAG || self.yaw.exceeded(before.yaw, limit, strides.dt) {
            self.strain(before, lag, limit, strides);
        }
        if self.yaw.value.abs() > PI {
            let wrapped = angle::wrap_signed(self.yaw.value);
            (self.yaw.value, self.yaw.goal) = (wrapped, wrapped + (self.yaw.goal - self.yaw.value));
        }
    }

    /// Redoes the step from `before` with no more acceleration than the sides on screen need.
    #[cold]
    fn strain(&mut self, before: Self, lag: f32, limit: f32, strides: &Strides) {
        /// The most of a burst's speed that is expected to last, in rad/s.
        const LASTING_SPEED: f32 = 1.5;
        /// Keeps the planned acceleration finite as the lag reaches its planned limit.
        const LEAST_ROOM: f32 = 8.0 * DEGREE;

        let goal = self.yaw.goal;
        let believed = if before.bursting || self.bursting { LASTING_SPEED } else { GOAL_SPEED };
        let goal_speed = scalar::clamp((goal - before.yaw.goal) / strides.dt, -believed, believed);
        let slip = goal_speed - before.yaw.velocity;
        let foreseen = foreseen_lag(lag.abs(), slip * 1.0f32.copysign(lag));

        // A long step closes most of the lag by itself, and would overshoot with more pull.
        let span = strides.rate(Filter::Turn) * strides.dt;
        let stiffness = STIFF_PULL / (1.0 + span * span);
        let pull = (stiffness * scalar::max(foreseen - STIFF_LAG, 0.0)).copysign(lag);
        self.yaw = Chaser { goal: before.yaw.goal + pull, ..before.yaw };
        self.yaw.chase(strides, Filter::Turn, goal + pull);
        self.yaw.goal = goal;

        let way = 1.0f32.copysign(self.yaw.velocity - before.yaw.velocity);
        let (slip, room) = (scalar::max(slip * way, 0.0), PLANNED_LAG - lag * way);
        let planned = 0.5 * slip * slip / scalar::max(room, LEAST_ROOM);
        let dire = scalar::max(scalar::min(foreseen, lag.abs()) - DIRE_LAG, 0.0) / DIRE_DOUBLING;
        let lifted = left_by_orbit(limit, before.yaw.velocity) * (1.0 + dire * dire);
        self.yaw.limit(before.yaw, scalar::max(lifted, planned), strides, Filter::Turn);
    }
}

/// The lag a moment from now. Growth is trusted little, as pulling for too much of it overshoots.
fn foreseen_lag(lag: f32, growth: f32) -> f32 {
    lag + scalar::min(0.2 * growth, scalar::min(0.1 * growth, 15.0 * DEGREE))
}

/// An orbiting eye already accelerates inward. This is what that leaves of `limit`.
fn left_by_orbit(limit: f32, speed: f32) -> f32 {
    let (whole, inward) = (1.7 * limit, speed * speed);
    let left = scalar::sqrt(scalar::max(whole * whole - inward * inward, 0.0));
    scalar::clamp(left, 0.5 * limit, limit)
}
