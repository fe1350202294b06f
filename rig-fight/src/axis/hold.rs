//! When the axis stands still although the line between the fighters turns.
//!
//! ```text
//!   from above         .------------------------.
//!                    /            .---.           \     slack: only while one
//!   ---- axis ------<------------|  P2 |----------->--  passes over the other
//!                    \    P1 ->   '---' core      /
//!                      '------------------------'
//! ```

use rig_math::scalar;

use super::AxisSettings;

/// Metres of slack for each metre of height, so that slack fades out as a jumper lands.
const SLACK_PER_HEIGHT: f32 = 2.0;
/// Metres of slack for each metre inside the reach, so that it also fades out as they part.
const SLACK_PER_NEARNESS: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hold {
    pub(super) overlapping: bool,
    /// One fighter is airborne and they have closed in. Circling a juggled opponent is no pass.
    pub(super) passing: bool,
    /// The greatest ground distance since one became airborne.
    pub(super) farthest: f32,
    /// How far from the axis a fighter may be without turning it.
    pub(super) slack: f32,
}

impl Hold {
    #[inline]
    pub(super) fn step(&mut self, rules: &AxisSettings, distance: f32, rise: f32) {
        let exit = if self.overlapping { rules.core_exit_m } else { 0.0 };
        self.overlapping = distance < rules.core_radius_m + exit;

        let clearance = rise.abs() - rules.airborne_m;
        if clearance > 0.0 {
            self.farthest = scalar::max(self.farthest, distance);
            self.passing |= distance <= self.farthest - rules.pass_closing_m;
        } else {
            (self.farthest, self.passing) = (distance, false);
        }
        let nearness = rules.pass_reach_m - distance;
        let room = scalar::min(SLACK_PER_HEIGHT * clearance, SLACK_PER_NEARNESS * nearness);
        self.slack = if self.passing { scalar::clamp(room, 0.0, rules.pass_width_m) } else { 0.0 };
    }

    #[inline]
    pub(super) fn is_free(&self) -> bool {
        !self.overlapping && self.slack == 0.0
    }

    /// Whether a fighter `across` metres from the axis leaves it unturned.
    #[inline]
    pub(super) fn covers(&self, across: f32) -> bool {
        self.overlapping || across.abs() < self.slack
    }
}
