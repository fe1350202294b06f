use rig_math::scalar;

/// What a tween or a clip does when it reaches its end.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Repeat {
    /// It stays there.
    #[default]
    Once,
    /// It starts again.
    Loop,
    /// It runs back to the start, then forward again.
    PingPong,
}

impl Repeat {
    /// The place in `0..=duration_s` that is reached after `time_s`. A NaN time is the start.
    #[inline]
    #[must_use]
    pub fn position(self, time_s: f32, duration_s: f32) -> f32 {
        let time_s = self.fold(time_s, duration_s);
        if time_s > duration_s { 2.0 * duration_s - time_s } else { time_s }
    }

    /// The earliest time that plays on in the same way. Clocks keep this, so that they stay
    /// small as the hours pass.
    #[inline]
    pub(crate) fn fold(self, time_s: f32, duration_s: f32) -> f32 {
        match self {
            Self::Once => scalar::clamp(time_s, 0.0, duration_s),
            Self::Loop | Self::PingPong => scalar::wrap(time_s, self.period_s(duration_s)),
        }
    }

    /// How long it plays before it stops or starts again.
    #[inline]
    pub(crate) fn period_s(self, duration_s: f32) -> f32 {
        if self == Self::PingPong { 2.0 * duration_s } else { duration_s }
    }
}

/// A span of time, or 0 if it is negative or not finite.
#[inline]
pub(crate) fn span(seconds: f32) -> f32 {
    if seconds > 0.0 && seconds.is_finite() { seconds } else { 0.0 }
}

/// How much of `duration_s` has passed at `time_s`, in 0..=1. What takes no time is complete.
#[inline]
pub(crate) fn progress(time_s: f32, duration_s: f32) -> f32 {
    if duration_s > 0.0 { scalar::clamp(time_s / duration_s, 0.0, 1.0) } else { 1.0 }
}
