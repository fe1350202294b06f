//! Blinks: now and then, and with a large shift of the gaze.

use rig_math::scalar;

use crate::HeadConfig;
use crate::random::Random;

/// A lid falls fast, stays for a moment and lifts slowly: the parts of a blink at which it is shut.
const SHUT: [f32; 2] = [0.25, 0.42];
/// The gaps between blinks, against their mean.
const GAPS: [f32; 2] = [0.3, 1.7];
/// No shift brings a blink sooner than this many seconds after the last.
const SOONEST_S: f32 = 0.6;
/// The longest blink that the settings allow is over after this many seconds.
const OVER_S: f32 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Lids {
    /// The seconds since the last blink began, up to [`OVER_S`].
    since_s: f32,
    /// How many mean gaps are left until the next.
    due_in: f32,
}

impl Lids {
    pub(super) fn new(random: &mut Random) -> Self {
        Self { since_s: OVER_S, due_in: random.between([0.1, 1.0]) }
    }

    pub(super) fn step(&mut self, config: &HeadConfig, shifts: bool, random: &mut Random, dt: f32) {
        let settings = config.settings();
        let rate = settings.blinks_per_min / 60.0;
        self.since_s = scalar::clamp(self.since_s + dt, 0.0, OVER_S);
        self.due_in = scalar::min(self.due_in, GAPS[1]) - rate * dt;
        let is_due = self.due_in <= 0.0 || shifts && self.since_s >= SOONEST_S;
        if rate > 0.0 && is_due && self.since_s >= settings.blink_s {
            *self = Self { since_s: 0.0, due_in: random.between(GAPS) };
        }
    }

    /// From 0 for open to 1 for shut.
    pub(crate) fn blink(&self, config: &HeadConfig) -> f32 {
        let part = self.since_s / config.settings().blink_s;
        scalar::smoothstep(scalar::min(part / SHUT[0], (1.0 - part) / (1.0 - SHUT[1])))
    }

    pub(super) fn sum(&self) -> f32 {
        self.since_s + self.due_in
    }
}
