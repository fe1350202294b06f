//! The yaw: gentle for sidesteps, yet never so far behind that the sides look swapped.

use core::f32::consts::PI;

use rig_anim::SpringStep;
use rig_math::{angle, scalar};

use super::{CameraConfig, motion::Chaser};

/// A wanted yaw that jumps further than this is met with a cut. The axis itself turns at most a
/// little over 90° in a step, unless a side is forced or the viewpoint changes.
const CUT_ANGLE: f32 = 140.0 * PI / 180.0;
/// The goal's top speed in rad/s, which turns a jump of the axis into a quick ramp.
const GOAL_SPEED: f32 = 4.0 * PI;
/// Beyond this lag the spring stiffens and its acceleration limit lifts. At 90° the sides on
/// screen would be wrong.
const URGENT_LAG: f32 = 43.0 * PI / 180.0;
/// The extra pull for each radian of urgent lag, and the lag that doubles the limit.
const URGENT_PULL: f32 = 3.0;
const URGENT_DOUBLING: f32 = 6.0 * PI / 180.0;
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

    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        wanted: f32,
        overlapping: bool,
        distance: f32,
        dt: f32,
    ) {
        let (before, rate) = (self.yaw, config.rates.turn);
        let most = GOAL_SPEED * dt;
        let mut goal = before.goal + scalar::clamp(angle::delta(before.goal, wanted), -most, most);
        if overlapping && (goal - before.value()).abs() < OVERLAP_TOLERANCE {
            goal = before.value();
        }

        let step = SpringStep::from_rate(rate, dt);
        let mut limit = config.settings.turn_limit_m_s2 / distance;
        let lag = 0.5 * (before.goal + goal) - before.value();
        let catching_up =
            (before.spring.velocity - (goal - before.goal) / dt) * 1.0f32.copysign(lag);
        let urgency = lag.abs() - scalar::max(catching_up, 0.0) * URGENT_FORESIGHT_S - URGENT_LAG;
        if urgency > 0.0 {
            // A long step closes most of the lag by itself, and would overshoot with more pull.
            let pull = (URGENT_PULL * urgency / (1.0 + rate * dt * rate * dt)).copysign(lag);
            self.yaw.spring.follow(&step, before.goal + pull, goal + pull);
            self.yaw.goal = goal;
            limit *= 1.0 + (urgency / URGENT_DOUBLING) * (urgency / URGENT_DOUBLING);
        } else {
            self.yaw.chase(&step, goal);
        }
        self.yaw.limit(before.spring, limit, rate, dt);

        let yaw = self.yaw.value();
        self.yaw.shift(angle::wrap_signed(yaw) - yaw);
    }
}
