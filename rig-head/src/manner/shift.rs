//! When and how fast the head follows the eyes.
//!
//! It rests while the target is within a glance. Past that it waits a moment, speeds up briskly,
//! and brakes evenly onto the target. Even braking makes the time grow as the root of the angle,
//! so a small shift is quicker than a large one, and a large one is faster at its peak.

use core::f32::consts::FRAC_PI_2;

use rig_math::{Vec3, scalar};

use super::length;
use super::stance::{Stance, way};
use crate::HeadConfig;
use crate::aim::Angles;

/// From the eyes' leaving to the head's, in seconds.
const REACTION_S: f32 = 0.05;
/// A head speeds up this many times as hard as it brakes.
const BRISKNESS: f32 = 4.0;
/// It follows until the target has moved slower than this, under 1° a second, for this many seconds.
const STILL: f32 = 0.012;
const STILL_FOR_S: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Shift {
    /// The unit direction that the face is sent along, in model space.
    pub(super) aim: Vec3,
    speed: f32,
    /// The seconds until it starts, and then until it rests. It is resting if the second is 0.
    starts_in_s: f32,
    rests_in_s: f32,
}

impl Shift {
    pub(super) fn at_rest(aim: Vec3) -> Self {
        Self { aim, ..Self::default() }
    }

    /// `temper` stretches the reaction, and a quarter turn takes `shift_s`.
    pub(super) fn step(
        &mut self,
        config: &HeadConfig,
        stance: &Stance,
        wanted: Angles<f32>,
        [temper, shift_s]: [f32; 2],
        dt: f32,
    ) {
        let (settings, from) = (config.settings(), stance.angles(self.aim));
        let way = way(from, wanted);
        let gap = length(way);
        if self.rests_in_s <= 0.0 {
            if gap <= settings.glance_deg.to_radians() {
                return;
            }
            (self.speed, self.starts_in_s) = (0.0, REACTION_S * temper * temper);
            self.rests_in_s = STILL_FOR_S;
        }
        let waited = scalar::min(scalar::clamp(self.starts_in_s, 0.0, 1.0), dt);
        self.starts_in_s = scalar::clamp(self.starts_in_s - waited, 0.0, 1.0);
        let dt = dt - waited;

        // Braking at this rate stops a quarter turn in `shift_s`.
        let shift_s = scalar::max(shift_s, 0.01);
        let braking = 2.0 * FRAC_PI_2 / (shift_s * shift_s);
        let able = scalar::min(self.speed + BRISKNESS * braking * dt, config.max_speed);
        self.speed = scalar::clamp(able, 0.0, scalar::sqrt(2.0 * braking * gap));
        let moved = scalar::min(self.speed * dt, gap);
        if moved > 0.0 {
            self.aim = stance.direction(from + way * (moved / gap));
        }
        let left_s = if moved > STILL * dt { STILL_FOR_S } else { self.rests_in_s - dt };
        self.rests_in_s = scalar::clamp(left_s, 0.0, STILL_FOR_S);
    }

    /// `wanted`, brought round to within a right angle of the face, so that the eyes have a side to
    /// lead to.
    pub(super) fn in_view(&self, stance: &Stance, wanted: Angles<f32>) -> Angles<f32> {
        let face = stance.angles(self.aim);
        Angles {
            yaw: face.yaw + scalar::clamp(way(face, wanted).yaw, -FRAC_PI_2, FRAC_PI_2),
            ..wanted
        }
    }

    pub(super) fn sum(&self) -> f32 {
        self.aim.norm_squared() + self.speed + self.starts_in_s + self.rests_in_s
    }
}
