use rig_math::scalar;

use crate::{Repeat, time};

/// A sum of time steps that does not drift.
///
/// Adding a small step to a large `f32` rounds the same way every time, so a plain sum runs fast
/// or slow, and in the end stops. This keeps what rounding left out. It is two `f32`s and not an
/// `f64` because JSON parsers give those back to the last bit.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Clock {
    /// The time, to the nearest `f32`.
    pub(crate) seconds: f32,
    /// The true time minus `seconds`.
    pub(crate) carry_s: f32,
}

impl Clock {
    #[inline]
    pub(crate) const fn at(seconds: f32) -> Self {
        Self { seconds, carry_s: 0.0 }
    }

    /// The clock `dt` seconds later.
    #[inline]
    pub(crate) fn after(self, dt: f32) -> Self {
        Self::split(self.exact_s() + f64::from(time::span(dt)))
    }

    /// Whether the step of `dt` seconds that led here was the one to reach `end_s`.
    ///
    /// `n` steps of `1 / rate` can fall short of `n / rate`, as both are rounded. A gap that small
    /// counts as none, unless the next step would land nearer.
    #[inline]
    pub(crate) fn has_reached(self, end_s: f32, dt: f32) -> bool {
        let slack_s = scalar::min(2.0 * f32::EPSILON * end_s.abs(), 0.5 * time::span(dt));
        f64::from(end_s) - self.exact_s() <= f64::from(slack_s)
    }

    /// As [`Repeat::fold`], with no rounding.
    #[inline]
    pub(crate) fn folded(self, repeat: Repeat, duration_s: f32) -> Self {
        let (time_s, period_s) = (self.exact_s(), f64::from(repeat.period_s(duration_s)));
        if (0.0..period_s).contains(&time_s) {
            self
        } else if repeat != Repeat::Once && time_s > 0.0 && period_s > 0.0 {
            Self::split(time_s % period_s)
        } else {
            Self::at(repeat.fold(self.seconds, duration_s))
        }
    }

    #[inline]
    fn exact_s(self) -> f64 {
        f64::from(self.seconds) + f64::from(self.carry_s)
    }

    #[inline]
    fn split(exact_s: f64) -> Self {
        let exact_s = exact_s.clamp(f32::MIN.into(), f32::MAX.into());
        let seconds = exact_s as f32;
        Self { seconds, carry_s: (exact_s - f64::from(seconds)) as f32 }
    }
}
