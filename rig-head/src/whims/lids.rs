//! Blinks: now and then, and with a large shift of the gaze.

use rig_math::scalar;

use crate::HeadConfig;
use crate::aim::Plan;
use crate::random::{Random, count_down};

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
    pub(crate) since_s: f32,
    /// How many mean gaps are left until the next.
    pub(crate) due_in: f32,
}

impl Lids {
    pub(super) fn new(random: &mut Random) -> Self {
        Self { since_s: OVER_S, due_in: random.between([0.1, 1.0]) }
    }

    /// It blinks `often` times as much as the settings say, and at once if it has `shifted`.
    #[inline]
    pub(super) fn step(&mut self, plan: &Plan<'_>, often: f32, shifted: bool, random: &mut Random) {
        let settings = plan.config.settings();
        let (rate, is_open) = (often * plan.config.blink_rate, self.since_s >= settings.blink_s);
        let is_brought_on = shifted && self.since_s >= SOONEST_S;
        self.due_in = scalar::clamp(self.due_in, 0.0, if is_brought_on { 0.0 } else { GAPS[1] });
        let mut gap = None;
        if rate > 0.0 {
            count_down(&mut self.due_in, rate * plan.dt, || *gap.insert(random.between(GAPS)));
        }
        // A blink began when it fell due, which after a long step is long ago.
        let since_s = gap.filter(|_| is_open).map(|gap| (gap - self.due_in) / rate);
        self.since_s = scalar::clamp(since_s.unwrap_or(self.since_s + plan.dt), 0.0, OVER_S);
    }

    #[inline]
    pub(super) fn open(&mut self) {
        self.since_s = OVER_S;
    }

    /// From 0 for open to 1 for shut.
    pub(crate) fn blink(&self, config: &HeadConfig) -> f32 {
        let part = self.since_s / config.settings().blink_s;
        scalar::smoothstep(scalar::min(part / SHUT[0], (1.0 - part) / (1.0 - SHUT[1])))
    }

    #[cfg(feature = "serde")]
    pub(super) fn sum(&self) -> f32 {
        self.since_s + self.due_in
    }
}
