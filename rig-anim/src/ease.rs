use core::f32::consts::{FRAC_PI_2, PI};

use keyframe::{EasingFunction, functions as curves};
use rig_math::scalar;

/// An easing curve that can be copied, compared and stored.
///
/// The polynomial curves are keyframe's. Its sine curves call the platform's maths, so those are
/// the same shapes on portable functions. A [`Tween`](crate::Tween) also takes any other
/// [`EasingFunction`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Ease {
    /// Starts and ends at rest: `4t³` up to the middle, and its mirror image after.
    #[default]
    InOutCubic,
    /// Speeds up as `t³`.
    InCubic,
    /// Slows down as `t³`.
    OutCubic,
    /// Keeps one speed.
    Linear,
    /// Jumps to the end half way through.
    Step,
    /// Stays at the start until the time is up.
    Hold,
    /// Speeds up, then slows down, as `t²`.
    InOutQuad,
    /// Speeds up as `t²`.
    InQuad,
    /// Slows down as `t²`.
    OutQuad,
    /// Speeds up, then slows down, as `t⁴`.
    InOutQuart,
    /// Speeds up as `t⁴`.
    InQuart,
    /// Slows down as `t⁴`.
    OutQuart,
    /// Speeds up, then slows down, as `t⁵`.
    InOutQuint,
    /// Speeds up as `t⁵`.
    InQuint,
    /// Slows down as `t⁵`.
    OutQuint,
    /// Half a cosine wave.
    InOutSine,
    /// Speeds up along a quarter of a sine wave.
    InSine,
    /// Slows down along a quarter of a sine wave.
    OutSine,
}

impl Ease {
    /// Every curve, in the order of their declaration.
    pub const ALL: &[Self] = &[
        Self::InOutCubic,
        Self::InCubic,
        Self::OutCubic,
        Self::Linear,
        Self::Step,
        Self::Hold,
        Self::InOutQuad,
        Self::InQuad,
        Self::OutQuad,
        Self::InOutQuart,
        Self::InQuart,
        Self::OutQuart,
        Self::InOutQuint,
        Self::InQuint,
        Self::OutQuint,
        Self::InOutSine,
        Self::InSine,
        Self::OutSine,
    ];

    /// The curve's height at `t`: exactly 0 up to `t = 0` (and for NaN), exactly 1 from `t = 1`.
    #[inline]
    #[must_use]
    pub fn apply(self, t: f32) -> f32 {
        if t > 0.0 && t < 1.0 { self.y(f64::from(t)) as f32 } else { scalar::clamp(t, 0.0, 1.0) }
    }
}

impl EasingFunction for Ease {
    #[inline]
    fn y(&self, x: f64) -> f64 {
        match self {
            Self::InOutCubic => curves::EaseInOutCubic.y(x),
            other => other.uncommon_y(x),
        }
    }
}

impl Ease {
    /// Every curve but the default, kept out of line so that the default inlines.
    fn uncommon_y(self, x: f64) -> f64 {
        match self {
            Self::InOutCubic => curves::EaseInOutCubic.y(x),
            Self::InCubic => curves::EaseInCubic.y(x),
            Self::OutCubic => curves::EaseOutCubic.y(x),
            Self::Linear => curves::Linear.y(x),
            Self::Step => curves::Step.y(x),
            Self::Hold => curves::Hold.y(x),
            Self::InOutQuad => curves::EaseInOutQuad.y(x),
            Self::InQuad => curves::EaseInQuad.y(x),
            Self::OutQuad => curves::EaseOutQuad.y(x),
            Self::InOutQuart => curves::EaseInOutQuart.y(x),
            Self::InQuart => curves::EaseInQuart.y(x),
            Self::OutQuart => curves::EaseOutQuart.y(x),
            Self::InOutQuint => curves::EaseInOutQuint.y(x),
            Self::InQuint => curves::EaseInQuint.y(x),
            Self::OutQuint => curves::EaseOutQuint.y(x),
            Self::InOutSine => f64::from(0.5 - 0.5 * scalar::cos(x as f32 * PI)),
            Self::InSine => f64::from(1.0 - scalar::cos(x as f32 * FRAC_PI_2)),
            Self::OutSine => f64::from(scalar::sin(x as f32 * FRAC_PI_2)),
        }
    }
}
