//! The numbers that the solver is written in: `f32` for one head, or a vector with a head in each
//! lane. Every operation has a result that IEEE 754 fixes, so both give the same bits.

use core::f32::consts::{FRAC_PI_2, PI, TAU};
use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use rig_math::scalar;

/// Keeps a zero out of a divisor, and is too small to change any other.
pub(crate) const TINY: f32 = 1e-30;

pub(crate) trait Real:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Neg<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// A yes or a no for each head.
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// `value` for every head. `self` only lends its proof that the instructions exist.
    fn splat(self, value: f32) -> Self;
    fn less(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn pick(mask: Self::Mask, if_set: Self, otherwise: Self) -> Self;
    /// Guards work that few steps need. That work must change only the heads of its mask.
    fn any(mask: Self::Mask) -> bool;
    fn sqrt(self) -> Self;
    fn abs(self) -> Self;
    fn copysign(self, sign: Self) -> Self;

    // The CPUs' own minimum and maximum disagree about zeros and NaN.
    #[inline]
    fn min(self, other: Self) -> Self {
        Self::pick(self.less(other), self, other)
    }

    #[inline]
    fn max(self, other: Self) -> Self {
        Self::pick(other.less(self), self, other)
    }

    #[inline]
    fn below(self, limit: f32) -> Self::Mask {
        self.less(self.splat(limit))
    }

    #[inline]
    fn above(self, limit: f32) -> Self::Mask {
        self.splat(limit).less(self)
    }

    #[inline]
    fn is_zero(self) -> Self::Mask {
        self.equals(self.splat(0.0))
    }

    #[inline]
    fn at_most(self, limit: f32) -> Self {
        self.min(self.splat(limit))
    }

    #[inline]
    fn at_least(self, limit: f32) -> Self {
        self.max(self.splat(limit))
    }

    #[inline]
    fn within(self, low: f32, high: f32) -> Self {
        self.at_least(low).at_most(high)
    }

    /// `self` where `mask` is set, and otherwise 0.
    #[inline]
    fn only_if(self, mask: Self::Mask) -> Self {
        Self::pick(mask, self, self.splat(0.0))
    }

    /// 0 up to `start` and 1 from `end`, with a straight line between.
    #[inline]
    fn ramp(self, [start, end]: [f32; 2]) -> Self {
        ((self - start) * (1.0 / (end - start))).within(0.0, 1.0)
    }

    /// From 0 to 1 as `self` goes from 0 to 1, with a gentle start and stop.
    #[inline]
    fn eased(self) -> Self {
        self * self * (self * -2.0 + 3.0)
    }

    /// The same angle, within half a turn of 0 if it was within one and a half.
    #[inline]
    fn wrapped(self) -> Self {
        self - self.splat(TAU).copysign(self).only_if(self.abs().above(PI))
    }

    /// `goal`, or as near as a change of `most` gets.
    #[inline]
    fn toward(self, goal: Self, most: Self) -> Self {
        goal.max(self - most).min(self + most)
    }
}

impl Real for f32 {
    type Mask = bool;

    #[inline]
    fn splat(self, value: f32) -> f32 {
        value
    }
    #[inline]
    fn less(self, other: f32) -> bool {
        self < other
    }
    #[inline]
    fn equals(self, other: f32) -> bool {
        self == other
    }
    #[inline]
    fn pick(mask: bool, if_set: f32, otherwise: f32) -> f32 {
        if mask { if_set } else { otherwise }
    }
    #[inline]
    fn any(mask: bool) -> bool {
        mask
    }
    #[inline]
    fn sqrt(self) -> f32 {
        scalar::sqrt(self)
    }
    #[inline]
    fn abs(self) -> f32 {
        f32::abs(self)
    }
    #[inline]
    fn copysign(self, sign: f32) -> f32 {
        f32::copysign(self, sign)
    }
}

// `rig_math`'s trigonometry branches on its argument, which lanes cannot do.

/// The angle of the point (`x`, `y`), to within 2e-6 rad; 0 at the origin.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn atan2<F: Real>(y: F, x: F) -> F {
    let (along, across) = (x.abs(), y.abs());
    let t = along.min(across) / along.max(across).at_least(TINY);
    let t2 = t * t;
    let t4 = t2 * t2;
    // A minimax polynomial for 0..=1, in pairs of terms so that few operations wait on others.
    let high = (t2 * -0.116_432_87 + 0.193_543_46) + t4 * (t2 * -0.011_721_2 + 0.052_653_32);
    let series = (t2 * -0.332_623_47 + 0.999_977_26) + t4 * high;
    // The angle is so much either side of the nearest axis.
    let steep = along.less(across);
    let axis = F::pick(steep, t.splat(FRAC_PI_2), t.splat(PI).only_if(x.below(0.0)));
    (axis + t.copysign(F::pick(steep, -x, x)) * series).copysign(y)
}

/// `sin(a / 2) / a` and `cos(a / 2)` from `a²`, to within 1e-5 for angles up to 120°.
#[inline(always)]
pub(crate) fn half_sinc_cos<F: Real>(a2: F) -> (F, F) {
    let a4 = a2 * a2;
    let sinc = (a2 * (-1.0 / 48.0) + 0.5) + a4 * (a2 * (-1.0 / 645_120.0) + 1.0 / 3840.0);
    // The last term stands in for the next one too, at the middle of the range.
    let cos = (a2 * -0.125 + 1.0) + a4 * (a2 * (-1.0 / 46_850.0) + 1.0 / 384.0);
    (sinc, cos)
}

#[cfg(test)]
mod tests {
    use rig_math::scalar::sin_cos;

    use super::{atan2, half_sinc_cos};

    #[test]
    fn atan2_matches_libm_all_the_way_round() {
        for angle in (-3140..=3140).map(|step| step as f32 * 1e-3) {
            let (sin, cos) = sin_cos(angle);
            assert!((atan2(sin * 7.0, cos * 7.0) - angle).abs() < 2.5e-6, "{angle}");
        }
        assert_eq!(atan2(0.0, 0.0), 0.0);
    }

    #[test]
    fn half_sinc_cos_matches_libm_up_to_the_widest_limit() {
        for angle in (-2095..=2095).map(|step| step as f32 * 1e-3) {
            let ((sinc, found), (sin, cos)) = (half_sinc_cos(angle * angle), sin_cos(angle / 2.0));
            assert!((sinc * angle - sin).abs() < 1e-5 && (found - cos).abs() < 1e-5, "{angle}");
        }
    }
}
