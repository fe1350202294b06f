//! The arithmetic that the solver is written in: one `f32`, or eight side by side.
//!
//! It has only operations whose result IEEE 754 fixes, so every width gives the same bits.

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

/// Keeps a zero out of a divisor, and is too small to change any other.
pub(crate) const TINY: f32 = 1e-30;

pub(crate) trait Lanes:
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
    type Mask: Copy
        + BitAnd<Output = Self::Mask>
        + BitOr<Output = Self::Mask>
        + Not<Output = Self::Mask>;

    /// `value` in every lane. `self` only lends its proof that the instructions exist.
    fn splat(self, value: f32) -> Self;
    fn less(self, other: Self) -> Self::Mask;
    fn equals(self, other: Self) -> Self::Mask;
    fn pick(mask: Self::Mask, if_set: Self, otherwise: Self) -> Self;
    /// Guards work that few steps need. That work must change only the lanes of its mask.
    fn any(mask: Self::Mask) -> bool;
    fn root(self) -> Self;
    fn magnitude(self) -> Self;
    fn with_sign_of(self, sign: Self) -> Self;

    #[inline(always)]
    fn below(self, limit: f32) -> Self::Mask {
        self.less(self.splat(limit))
    }

    #[inline(always)]
    fn above(self, limit: f32) -> Self::Mask {
        self.splat(limit).less(self)
    }

    #[inline(always)]
    fn is_zero(self) -> Self::Mask {
        self.equals(self.splat(0.0))
    }

    // The CPUs' own minimum and maximum disagree about zeros and NaN.
    #[inline(always)]
    fn least(self, other: Self) -> Self {
        Self::pick(self.less(other), self, other)
    }

    #[inline(always)]
    fn greatest(self, other: Self) -> Self {
        Self::pick(other.less(self), self, other)
    }

    #[inline(always)]
    fn at_most(self, limit: f32) -> Self {
        self.least(self.splat(limit))
    }

    #[inline(always)]
    fn at_least(self, limit: f32) -> Self {
        self.greatest(self.splat(limit))
    }

    #[inline(always)]
    fn within(self, low: f32, high: f32) -> Self {
        self.at_least(low).at_most(high)
    }

    #[inline(always)]
    fn only_if(self, mask: Self::Mask) -> Self {
        Self::pick(mask, self, self.splat(0.0))
    }

    #[inline(always)]
    fn inverse(self) -> Self {
        self.splat(1.0) / self
    }
}

impl Lanes for f32 {
    type Mask = bool;

    #[inline(always)]
    fn splat(self, value: f32) -> Self {
        value
    }
    #[inline(always)]
    fn less(self, other: Self) -> bool {
        self < other
    }
    #[inline(always)]
    fn equals(self, other: Self) -> bool {
        self == other
    }
    #[inline(always)]
    fn pick(mask: bool, if_set: Self, otherwise: Self) -> Self {
        if mask { if_set } else { otherwise }
    }
    #[inline(always)]
    fn any(mask: bool) -> bool {
        mask
    }
    #[inline(always)]
    fn root(self) -> Self {
        rig_math::scalar::sqrt(self)
    }
    #[inline(always)]
    fn magnitude(self) -> Self {
        self.abs()
    }
    #[inline(always)]
    fn with_sign_of(self, sign: Self) -> Self {
        self.copysign(sign)
    }
}

/// The angle of the point (`x`, `y`), to within 2e-6 rad; 0 at the origin.
#[inline(always)]
pub(crate) fn atan2<F: Lanes>(y: F, x: F) -> F {
    use core::f32::consts::{FRAC_PI_2, PI};
    let (along, across) = (x.magnitude(), y.magnitude());
    let t = along.least(across) / (along.greatest(across) + TINY);
    let t2 = t * t;
    let t4 = t2 * t2;
    // A minimax polynomial for 0..=1, in pairs of terms so that few operations wait on others.
    let high = (t2 * -0.116_432_87 + 0.193_543_46) + t4 * (t2 * -0.011_721_2 + 0.052_653_32);
    let octant = t * ((t2 * -0.332_623_47 + 0.999_977_26) + t4 * high);
    let quadrant = F::pick(along.less(across), t.splat(FRAC_PI_2) - octant, octant);
    F::pick(x.below(0.0), t.splat(PI) - quadrant, quadrant).with_sign_of(y)
}

/// The sine and cosine of half of `angle`, to within 1e-5 for angles up to 120°.
#[inline(always)]
pub(crate) fn half_sin_cos<F: Lanes>(angle: F) -> (F, F) {
    let a2 = angle * angle;
    let a4 = a2 * a2;
    let sin = (a2 * (-1.0 / 48.0) + 0.5) + a4 * (a2 * (-1.0 / 645_120.0) + 1.0 / 3840.0);
    // The last term stands in for the next one too, at the middle of the range.
    let cos = (a2 * -0.125 + 1.0) + a4 * (a2 * (-1.0 / 46_850.0) + 1.0 / 384.0);
    (angle * sin, cos)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn atan2_matches_libm_all_the_way_round() {
        for step in -3140..=3140 {
            let angle = step as f32 * 1e-3;
            let (sin, cos) = rig_math::scalar::sin_cos(angle);
            assert!((atan2(sin * 7.0, cos * 7.0) - angle).abs() < 2.5e-6, "{angle}");
        }
        assert_eq!(atan2(0.0, 0.0), 0.0);
    }

    #[test]
    fn half_sin_cos_matches_libm_up_to_the_widest_limit() {
        for step in -2095..=2095 {
            let angle = step as f32 * 1e-3;
            let (found, wanted) = (half_sin_cos(angle), rig_math::scalar::sin_cos(angle / 2.0));
            assert!((found.0 - wanted.0).abs() < 5e-6, "{angle}");
            assert!((found.1 - wanted.1).abs() < 1e-5, "{angle}");
        }
    }
}
