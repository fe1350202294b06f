//! How far and how fast the head follows the eyes.
//!
//! It leaves part of a shift to the eyes, and comes the rest of the way as it dwells. It speeds up
//! briskly and brakes evenly. Even braking makes the time grow as the root of the angle, so a small
//! shift is quicker than a large one, and a large one is faster at its peak.
//!
//! ```text
//! target ┬──────────────────────────────___------
//!        │     ______-------‾‾‾‾‾‾‾‾‾‾‾‾            ↕ slack
//!        │   ╱
//!   head ┴__╱
//!        0   0.5 s                              5 s
//! ```

use core::f32::consts::PI;

use rig_math::scalar;

use crate::aim::{Angles, Plan, Real, TINY};

/// The eyes are left no more than this part of any shift.
const EYES_SHARE: f32 = 0.84;
/// They are left no more than this part of their range.
const COMFORT: f32 = 0.75;
/// The seconds after a shift at which the head starts to come the rest of the way, and has come.
const DWELLING_S: [f32; 2] = [0.5, 5.0];
/// A jump that comes sooner than this many seconds after the last begins no shift. While such jumps go
/// on, the head takes up its slack in about a second.
const SOONEST_S: f32 = 0.15;
/// A head speeds up this many times as hard as it brakes.
const BRISKNESS: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[repr(C)]
pub(crate) struct Shift<F> {
    pub(crate) speed: F,
    /// The angle that the latest shift left to the eyes, and the seconds since the latest jump.
    pub(crate) slack: F,
    pub(crate) dwelt_s: F,
}

impl<F: Real> Shift<F> {
    /// Gives the head's move along the `way` to a target that may have `jumped`. That `begins` a
    /// shift, or else is one more step of a target that moves in steps. Where the head `leaps`, it
    /// makes its move at once.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        plan: &Plan<'_>,
        way: Angles<F>,
        [jumped, begins, leaps]: [F::Mask; 3],
        pace: F,
    ) -> Angles<F> {
        // Braking at this rate stops a quarter turn in the inverse of `pace`.
        let (gap, dt, braking) = (way.length(), plan.dt, pace * pace * PI);
        let coasting = (self.speed * self.speed / (braking * 2.0)).only_if(!leaps);
        let kept = self.slack - (self.slack * self.dwelt_s).only_if(jumped);
        self.slack =
            F::pick(begins, (gap - coasting) * EYES_SHARE, kept).within(0.0, most_slack(plan));
        self.dwelt_s = (self.dwelt_s.only_if(!(jumped | begins)) + dt).within(0.0, DWELLING_S[1]);
        let slack = self.slack - self.slack * self.dwelt_s.ramp(DWELLING_S).eased();
        let left = (gap - slack).at_least(0.0);

        let able = (self.speed + braking * (BRISKNESS * dt)).within(0.0, plan.config.max_speed);
        self.speed = able.min((braking * left * 2.0).sqrt()).only_if(!leaps);
        way * (F::pick(leaps, left, left.min(self.speed * dt)) / (gap + TINY))
    }

    /// Whether a jump would begin a shift.
    #[inline(always)]
    pub(super) fn has_rested(&self) -> F::Mask {
        self.dwelt_s.above(SOONEST_S)
    }

    #[inline(always)]
    pub(super) fn sum(self) -> F {
        self.speed + self.slack + self.dwelt_s
    }
}

/// The widest angle that the eyes are left. Eyes that show only a part of the gaze are left so
/// little that they seem at most 2° off.
#[inline]
fn most_slack(Plan { config, layout, .. }: &Plan<'_>) -> f32 {
    let range =
        scalar::min(scalar::min(config.eye_limits.side, config.eye_limits.up), layout.eye_stop);
    let gain = layout.eye_gain * config.eye_weight;
    scalar::min(config.settings().glance_deg.to_radians(), COMFORT * range) * gain * gain
}
