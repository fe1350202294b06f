//! When the axis stands still although the line between the fighters turns.
//!
//! ```text
//!   from above         .------------------------.
//!                    /            .---.           \     slack: only while one
//!   ---- axis ------<------------|  P2 |----------->--  passes over the other
//!                    \    P1 ->   '---' core      /
//!                      '------------------------'
//! ```
//!
//! A pass runs along the axis and a sidestep across it. That, and not height alone, tells a jump
//! over the opponent from footwork on a slope or round a juggle.

use rig_math::{Vec3, ground, scalar};

use super::AxisConfig;

/// Metres of slack for each metre of height, so that slack fades out as a jumper lands.
const SLACK_PER_HEIGHT: f32 = 2.0;
/// Metres of slack for each metre inside the reach, so that it also fades out as they part.
const SLACK_PER_NEARNESS: f32 = 0.6;
/// The way that the fighters move is judged over this many metres, which is well above jitter.
const STRIDE: f32 = 0.1;
/// A stride that goes this many times further across the axis than along it, 60°, is a sidestep.
const SIDESTEP_RATIO: f32 = 1.73;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Hold {
    pub(super) overlapping: bool,
    /// One fighter is airborne and they have closed in, with no sidestep since.
    pub(super) passing: bool,
    /// The greatest ground distance since one became airborne or sidestepped.
    pub(super) farthest: f32,
    /// How far from the axis a fighter may be without turning it.
    pub(super) slack: f32,
    /// The X and Z of the line between the fighters when this stride began.
    pub(super) stride_from: [f32; 2],
}

impl Hold {
    /// `line` runs from player one to player two, and `lift` is how far one is airborne. Gives
    /// whether a pass is under way and has just made a stride.
    pub(super) fn step(
        &mut self,
        config: &AxisConfig,
        right: Vec3,
        line: Vec3,
        distance: f32,
        lift: f32,
    ) -> bool {
        let rules = &config.sized;
        let exit = if self.overlapping { rules.core_exit_m } else { 0.0 };
        self.overlapping = distance < rules.core_radius_m + exit;

        let clearance = lift.abs() - rules.airborne_m;
        let stride = self.stride(line, STRIDE * config.scale);
        let is_sidestep = |moved: Vec3| {
            moved.dot(&ground::perpendicular(right)).abs()
                > SIDESTEP_RATIO * moved.dot(&right).abs()
        };
        if stride.is_some_and(is_sidestep) || clearance <= 0.0 {
            (self.farthest, self.passing) = (distance, false);
        } else {
            self.farthest = scalar::max(self.farthest, distance);
            self.passing |= distance <= self.farthest - rules.pass_closing_m;
        }
        let nearness = rules.pass_reach_m - distance;
        let room = scalar::min(SLACK_PER_HEIGHT * clearance, SLACK_PER_NEARNESS * nearness);
        self.slack = if self.passing { scalar::clamp(room, 0.0, rules.pass_width_m) } else { 0.0 };
        self.passing && stride.is_some()
    }

    /// How the line has moved, if a stride has just ended.
    fn stride(&mut self, line: Vec3, length: f32) -> Option<Vec3> {
        let moved = line - Vec3::new(self.stride_from[0], 0.0, self.stride_from[1]);
        (moved.dot(&moved) >= length * length).then(|| {
            self.stride_from = [line.x, line.z];
            moved
        })
    }

    /// Whether a fighter `across` metres from the axis leaves it unturned.
    pub(super) fn covers(&self, across: f32) -> bool {
        self.overlapping || across.abs() < self.slack
    }
}
