//! The two widths of the solver: one head, and eight.

use core::ops::{Add, BitAnd, BitOr, Div, Mul, Neg, Not, Sub};

use fearless_simd::{f32x4, f32x8, mask32x4, mask32x8, prelude::*, u32x4};

use super::lanes::{Heads, Lanes};

/// Evaluates `$work` with `$simd` bound to the best instruction set of `$level` that pays for its
/// copy of the solver. On x86-64 those are AVX2 and the baseline.
macro_rules! with_simd {
    ($level:expr, $simd:ident => $work:expr) => {{
        let level: fearless_simd::Level = $level;
        #[cfg(target_arch = "x86_64")]
        let result = match (level.as_avx2(), level.as_sse2()) {
            (Some($simd), _) => fearless_simd::Simd::vectorize($simd, #[cfg_attr(optimized, inline(always))] || $work),
            (None, Some($simd)) => fearless_simd::Simd::vectorize($simd, #[cfg_attr(optimized, inline(always))] || $work),
            (None, None) => unreachable!("every x86-64 CPU has SSE2"),
        };
        #[cfg(not(target_arch = "x86_64"))]
        let result = fearless_simd::dispatch!(level, $simd => $work);
        result
    }};
}
pub(crate) use with_simd;

/// The CPU's instruction set or, without `std` to ask it, the one that the build assumes.
#[inline]
pub(crate) fn best_level() -> fearless_simd::Level {
    fearless_simd::Level::try_detect().unwrap_or(fearless_simd::Level::baseline())
}

macro_rules! lanes {
    ($vector:ident, $mask:ident) => {
        impl<S: Simd> Lanes for $vector<S> {
            type Mask = $mask<S>;

            #[cfg_attr(optimized, inline(always))]
            fn splat(self, value: f32) -> Self {
                <Self as SimdBase<S>>::splat(self.simd, value)
            }
            #[cfg_attr(optimized, inline(always))]
            fn less(self, other: Self) -> $mask<S> {
                self.simd_lt(other)
            }
            #[cfg_attr(optimized, inline(always))]
            fn equals(self, other: Self) -> $mask<S> {
                self.simd_eq(other)
            }
            #[cfg_attr(optimized, inline(always))]
            fn pick(mask: $mask<S>, if_set: Self, otherwise: Self) -> Self {
                mask.select(if_set, otherwise)
            }
            #[cfg_attr(optimized, inline(always))]
            fn any(mask: $mask<S>) -> bool {
                mask.any_true()
            }
            #[cfg_attr(optimized, inline(always))]
            fn root(self) -> Self {
                self.sqrt()
            }
            #[cfg_attr(optimized, inline(always))]
            fn magnitude(self) -> Self {
                self.abs()
            }
            #[cfg_attr(optimized, inline(always))]
            fn with_sign_of(self, sign: Self) -> Self {
                self.copysign(sign)
            }
            // These instructions are defined as the comparison and choice that other CPUs spell out.
            #[cfg(target_arch = "x86_64")]
            #[cfg_attr(optimized, inline(always))]
            fn least(self, other: Self) -> Self {
                self.min(other)
            }
            #[cfg(target_arch = "x86_64")]
            #[cfg_attr(optimized, inline(always))]
            fn greatest(self, other: Self) -> Self {
                self.max(other)
            }
        }
    };
}
lanes!(f32x4, mask32x4);
lanes!(f32x8, mask32x8);

/// One head. A single number is the same in all four lanes.
impl<S: Simd> Heads for f32x4<S> {
    type Four = Self;

    #[cfg_attr(optimized, inline(always))]
    fn spread(self) -> Self {
        self
    }
    #[cfg_attr(optimized, inline(always))]
    fn spread_mask(mask: mask32x4<S>) -> mask32x4<S> {
        mask
    }
    #[cfg_attr(optimized, inline(always))]
    fn constant(self, values: [f32; 4]) -> Self {
        Self::load_array(self.simd, values)
    }
    #[cfg_attr(optimized, inline(always))]
    fn signed(four: Self, [a, b, c, d]: [f32; 4]) -> Self {
        let zeros = four.constant([a * 0.0, b * 0.0, c * 0.0, d * 0.0]);
        (four.bitcast::<u32x4<S>>() ^ zeros.bitcast::<u32x4<S>>()).bitcast()
    }
    #[cfg_attr(optimized, inline(always))]
    fn common(four: Self) -> Self {
        four
    }
    #[cfg_attr(optimized, inline(always))]
    fn squeeze(four: Self) -> Self {
        four
    }
    #[cfg_attr(optimized, inline(always))]
    fn part<const A: usize>(four: Self) -> Self {
        Self::order::<A, A, A, A>(four)
    }
    #[cfg_attr(optimized, inline(always))]
    fn mix<const A: usize, const B: usize, const C: usize, const D: usize>(
        low: Self,
        high: Self,
    ) -> Self {
        let both = [low, high];
        low.constant([
            both[A / 4][A % 4],
            both[B / 4][B % 4],
            both[C / 4][C % 4],
            both[D / 4][D % 4],
        ])
    }
}

/// Eight heads, one in each lane.
impl<S: Simd> Heads for f32x8<S> {
    type Four = Four<Self>;

    #[cfg_attr(optimized, inline(always))]
    fn spread(self) -> Four<Self> {
        Four([self, self, self, self])
    }
    #[cfg_attr(optimized, inline(always))]
    fn spread_mask(mask: mask32x8<S>) -> Four<mask32x8<S>> {
        Four([mask, mask, mask, mask])
    }
    #[cfg_attr(optimized, inline(always))]
    fn constant(self, [a, b, c, d]: [f32; 4]) -> Four<Self> {
        Four([self.splat(a), self.splat(b), self.splat(c), self.splat(d)])
    }
    #[cfg_attr(optimized, inline(always))]
    fn signed(four: Four<Self>, signs: [f32; 4]) -> Four<Self> {
        four * four.0[0].constant(signs)
    }
    #[cfg_attr(optimized, inline(always))]
    fn common(four: Four<Self>) -> Self {
        four.0[0]
    }
    #[cfg_attr(optimized, inline(always))]
    fn squeeze(Four([a, b, c, d]): Four<Self>) -> Self {
        (a + b) + (c + d)
    }
    #[cfg_attr(optimized, inline(always))]
    fn part<const A: usize>(four: Four<Self>) -> Self {
        four.0[A]
    }
    #[cfg_attr(optimized, inline(always))]
    fn mix<const A: usize, const B: usize, const C: usize, const D: usize>(
        low: Four<Self>,
        high: Four<Self>,
    ) -> Four<Self> {
        let both = [low.0, high.0];
        Four([both[A / 4][A % 4], both[B / 4][B % 4], both[C / 4][C % 4], both[D / 4][D % 4]])
    }
}

/// Four registers treated as one. The compiler drops whichever of them goes unused.
#[derive(Clone, Copy)]
pub(crate) struct Four<T>(pub(crate) [T; 4]);

/// A [`Four`] from an expression of `$part`, unrolled so that it is always inlined.
macro_rules! each {
    (|$part:ident| $value:expr) => {
        each!($part, $value, 0 1 2 3)
    };
    ($part:ident, $value:expr, $($index:literal)+) => {
        Four([$({ const $part: usize = $index; $value }),+])
    };
}

macro_rules! operators {
    (binary: $($binary:ident $with:ident),+; by_number: $($scaled:ident $by:ident),+; unary: $($unary:ident $of:ident),+) => {
        $(impl<T: Copy + $binary<Output = T>> $binary for Four<T> {
            type Output = Self;
            #[cfg_attr(optimized, inline(always))]
            fn $with(self, other: Self) -> Self {
                each!(|I| self.0[I].$with(other.0[I]))
            }
        })+
        $(impl<T: Copy + $scaled<f32, Output = T>> $scaled<f32> for Four<T> {
            type Output = Self;
            #[cfg_attr(optimized, inline(always))]
            fn $by(self, number: f32) -> Self {
                each!(|I| self.0[I].$by(number))
            }
        })+
        $(impl<T: Copy + $unary<Output = T>> $unary for Four<T> {
            type Output = Self;
            #[cfg_attr(optimized, inline(always))]
            fn $of(self) -> Self {
                each!(|I| self.0[I].$of())
            }
        })+
    };
}
operators! {
    binary: Add add, Sub sub, Mul mul, Div div, BitAnd bitand, BitOr bitor;
    by_number: Add add, Sub sub, Mul mul;
    unary: Neg neg, Not not
}

impl<F: Lanes> Lanes for Four<F> {
    type Mask = Four<F::Mask>;

    #[cfg_attr(optimized, inline(always))]
    fn splat(self, value: f32) -> Self {
        each!(|I| self.0[I].splat(value))
    }
    #[cfg_attr(optimized, inline(always))]
    fn less(self, other: Self) -> Self::Mask {
        each!(|I| self.0[I].less(other.0[I]))
    }
    #[cfg_attr(optimized, inline(always))]
    fn equals(self, other: Self) -> Self::Mask {
        each!(|I| self.0[I].equals(other.0[I]))
    }
    #[cfg_attr(optimized, inline(always))]
    fn pick(mask: Self::Mask, if_set: Self, otherwise: Self) -> Self {
        each!(|I| F::pick(mask.0[I], if_set.0[I], otherwise.0[I]))
    }
    #[cfg_attr(optimized, inline(always))]
    fn any(Four([a, b, c, d]): Self::Mask) -> bool {
        F::any((a | b) | (c | d))
    }
    #[cfg_attr(optimized, inline(always))]
    fn root(self) -> Self {
        each!(|I| self.0[I].root())
    }
    #[cfg_attr(optimized, inline(always))]
    fn magnitude(self) -> Self {
        each!(|I| self.0[I].magnitude())
    }
    #[cfg_attr(optimized, inline(always))]
    fn with_sign_of(self, sign: Self) -> Self {
        each!(|I| self.0[I].with_sign_of(sign.0[I]))
    }
    #[cfg_attr(optimized, inline(always))]
    fn least(self, other: Self) -> Self {
        each!(|I| self.0[I].least(other.0[I]))
    }
    #[cfg_attr(optimized, inline(always))]
    fn greatest(self, other: Self) -> Self {
        each!(|I| self.0[I].greatest(other.0[I]))
    }
}
