//! The arithmetic that the solver is written in: numbers side by side, each in its own lane.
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

    #[cfg_attr(optimized, inline(always))]
    fn below(self, limit: f32) -> Self::Mask {
        self.less(self.splat(limit))
    }

    #[cfg_attr(optimized, inline(always))]
    fn above(self, limit: f32) -> Self::Mask {
        self.splat(limit).less(self)
    }

    #[cfg_attr(optimized, inline(always))]
    fn is_zero(self) -> Self::Mask {
        self.equals(self.splat(0.0))
    }

    // The CPUs' own minimum and maximum disagree about zeros and NaN.
    #[cfg_attr(optimized, inline(always))]
    fn least(self, other: Self) -> Self {
        Self::pick(self.less(other), self, other)
    }

    #[cfg_attr(optimized, inline(always))]
    fn greatest(self, other: Self) -> Self {
        Self::pick(other.less(self), self, other)
    }

    #[cfg_attr(optimized, inline(always))]
    fn at_most(self, limit: f32) -> Self {
        self.least(self.splat(limit))
    }

    #[cfg_attr(optimized, inline(always))]
    fn at_least(self, limit: f32) -> Self {
        self.greatest(self.splat(limit))
    }

    #[cfg_attr(optimized, inline(always))]
    fn within(self, low: f32, high: f32) -> Self {
        self.at_least(low).at_most(high)
    }

    #[cfg_attr(optimized, inline(always))]
    fn only_if(self, mask: Self::Mask) -> Self {
        Self::pick(mask, self, self.splat(0.0))
    }

    #[cfg_attr(optimized, inline(always))]
    fn inverse(self) -> Self {
        self.splat(1.0) / self
    }
}

/// One number for each head being solved, and the way that four such numbers are kept together.
///
/// For one head, four numbers fill a vector register and [`mix`](Self::mix) is a shuffle. For
/// eight heads they are four registers, and it costs nothing. The arithmetic is the same.
pub(crate) trait Heads: Lanes {
    type Four: Lanes;

    fn spread(self) -> Self::Four;
    fn spread_mask(mask: Self::Mask) -> <Self::Four as Lanes>::Mask;
    fn constant(self, values: [f32; 4]) -> Self::Four;
    fn part<const A: usize>(four: Self::Four) -> Self;
    /// Four parts squeezed into one number, only to test them: if it is finite, or under a bound that
    /// their sizes were, in all of a head's lanes, then so is each part.
    fn squeeze(four: Self::Four) -> Self;
    /// `four` with a part negated wherever `signs`, each 1 or -1, says so.
    fn signed(four: Self::Four, signs: [f32; 4]) -> Self::Four;
    /// The one number that all four parts are equal to.
    fn common(four: Self::Four) -> Self;
    /// Four of eight parts: 0 to 3 are `low`'s, and 4 to 7 are `high`'s.
    fn mix<const A: usize, const B: usize, const C: usize, const D: usize>(
        low: Self::Four,
        high: Self::Four,
    ) -> Self::Four;

    #[cfg_attr(optimized, inline(always))]
    fn order<const A: usize, const B: usize, const C: usize, const D: usize>(
        four: Self::Four,
    ) -> Self::Four {
        Self::mix::<A, B, C, D>(four, four)
    }

    #[cfg_attr(optimized, inline(always))]
    fn join([a, b, c, d]: [Self; 4]) -> Self::Four {
        let low = Self::mix::<0, 5, 2, 3>(a.spread(), b.spread());
        Self::mix::<0, 1, 6, 7>(low, Self::mix::<0, 1, 2, 7>(c.spread(), d.spread()))
    }
}

/// Marks the branch that calls it as rare, so that the usual path keeps the registers.
#[cold]
#[inline]
pub(crate) fn rare() {}

/// The angle of the point (`x`, `y`), to within 2e-6 rad; 0 at the origin.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn atan2<F: Lanes>(y: F, x: F) -> F {
    use core::f32::consts::{FRAC_PI_2, PI};
    let (along, across) = (x.magnitude(), y.magnitude());
    let t = along.least(across) / along.greatest(across).at_least(TINY);
    let t2 = t * t;
    let t4 = t2 * t2;
    // A minimax polynomial for 0..=1, in pairs of terms so that few operations wait on others.
    let high = (t2 * -0.116_432_87 + 0.193_543_46) + t4 * (t2 * -0.011_721_2 + 0.052_653_32);
    let series = (t2 * -0.332_623_47 + 0.999_977_26) + t4 * high;
    // The angle is so much either side of the nearest axis.
    let steep = along.less(across);
    let axis = F::pick(steep, t.splat(FRAC_PI_2), t.splat(PI).only_if(x.below(0.0)));
    (axis + t.with_sign_of(F::pick(steep, -x, x)) * series).with_sign_of(y)
}

/// The sine and cosine of half of `angle`, to within 1e-5 for angles up to 120°.
#[cfg_attr(optimized, inline(always))]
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
    use fearless_simd::{Level, dispatch, f32x4, prelude::*};

    use super::{atan2, half_sin_cos};

    #[test]
    fn atan2_matches_libm_all_the_way_round() {
        let ours = |y: f32, x: f32| dispatch!(Level::baseline(), simd => atan2(f32x4::splat(simd, y), f32x4::splat(simd, x))[0]);
        for step in -3140..=3140 {
            let angle = step as f32 * 1e-3;
            let (sin, cos) = rig_math::scalar::sin_cos(angle);
            assert!((ours(sin * 7.0, cos * 7.0) - angle).abs() < 2.5e-6, "{angle}");
        }
        assert_eq!(ours(0.0, 0.0), 0.0);
    }

    #[test]
    fn half_sin_cos_matches_libm_up_to_the_widest_limit() {
        for step in -2095..=2095 {
            let angle = step as f32 * 1e-3;
            let found = dispatch!(Level::baseline(), simd => {
                let (sin, cos) = half_sin_cos(f32x4::splat(simd, angle));
                (sin[0], cos[0])
            });
            let wanted = rig_math::scalar::sin_cos(angle / 2.0);
            assert!(
                (found.0 - wanted.0).abs() < 1e-5 && (found.1 - wanted.1).abs() < 1e-5,
                "{angle}"
            );
        }
    }
}
