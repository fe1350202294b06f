//! Heads side by side, one in each lane of a vector.

use fearless_simd::{f32x4, f32x8, f32x16, mask32x4, mask32x8, mask32x16, prelude::*};

use crate::aim::Real;

/// A vector of `N` heads, made of blocks of four lanes.
pub(super) trait Lanes<S: Simd, const N: usize>: Real<Mask: SimdMask<S>> {
    fn from_blocks(simd: S, block: impl Fn(usize) -> [f32; 4]) -> Self;
    fn to_blocks(self, block: impl FnMut(usize, [f32; 4]));
    /// Transposes the 4 by 4 numbers that four vectors have in each block.
    fn transpose(vectors: [Self; 4]) -> [Self; 4];

    /// Four vectors, from four numbers of each head.
    #[inline(always)]
    fn gather(simd: S, row: impl Fn(usize) -> [f32; 4]) -> [Self; 4] {
        Self::transpose([
            Self::from_blocks(simd, |block| row(4 * block)),
            Self::from_blocks(simd, |block| row(4 * block + 1)),
            Self::from_blocks(simd, |block| row(4 * block + 2)),
            Self::from_blocks(simd, |block| row(4 * block + 3)),
        ])
    }

    /// Hands `row` four numbers of each head, from four vectors.
    #[inline(always)]
    fn scatter(vectors: [Self; 4], mut row: impl FnMut(usize, [f32; 4])) {
        let [a, b, c, d] = Self::transpose(vectors);
        a.to_blocks(|block, numbers| row(4 * block, numbers));
        b.to_blocks(|block, numbers| row(4 * block + 1, numbers));
        c.to_blocks(|block, numbers| row(4 * block + 2, numbers));
        d.to_blocks(|block, numbers| row(4 * block + 3, numbers));
    }
}

impl<S: Simd> Lanes<S, 4> for f32x4<S> {
    #[inline]
    fn from_blocks(simd: S, block: impl Fn(usize) -> [f32; 4]) -> Self {
        Self::load_array(simd, block(0))
    }

    #[inline]
    fn to_blocks(self, mut block: impl FnMut(usize, [f32; 4])) {
        block(0, *self);
    }

    #[inline]
    fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
        let ((e, f), (g, h)) = (a.interleave(c), b.interleave(d));
        [e.zip_low(g), e.zip_high(g), f.zip_low(h), f.zip_high(h)]
    }
}

/// The wide vectors of x86-64 shuffle all their blocks at once, which has no portable name.
#[cfg(target_arch = "x86_64")]
mod wide {
    use core::arch::x86_64::{
        _mm256_unpackhi_ps, _mm256_unpacklo_ps, _mm512_unpackhi_ps, _mm512_unpacklo_ps,
    };

    use fearless_simd::{Avx2, Avx512, f32x4, f32x8, f32x16, kernel, prelude::*};

    use super::Lanes;

    kernel!(
        #[inline]
        fn interleave_8(simd: Avx2, a: f32x8<Avx2>, b: f32x8<Avx2>) -> [f32x8<Avx2>; 2] {
            let (a, b) = (a.into(), b.into());
            [_mm256_unpacklo_ps(a, b).simd_into(simd), _mm256_unpackhi_ps(a, b).simd_into(simd)]
        }
    );

    kernel!(
        #[inline]
        fn interleave_16(
            simd: Avx512,
            a: f32x16<Avx512>,
            b: f32x16<Avx512>,
        ) -> [f32x16<Avx512>; 2] {
            let (a, b) = (a.into(), b.into());
            [_mm512_unpacklo_ps(a, b).simd_into(simd), _mm512_unpackhi_ps(a, b).simd_into(simd)]
        }
    );

    #[inline]
    fn pair<S: Simd>(simd: S, low: [f32; 4], high: [f32; 4]) -> f32x8<S> {
        simd.combine_f32x4(f32x4::load_array(simd, low), f32x4::load_array(simd, high))
    }

    impl Lanes<Avx2, 8> for f32x8<Avx2> {
        #[inline(always)]
        fn from_blocks(simd: Avx2, block: impl Fn(usize) -> [f32; 4]) -> Self {
            pair(simd, block(0), block(1))
        }

        #[inline]
        fn to_blocks(self, mut block: impl FnMut(usize, [f32; 4])) {
            let (a, b) = self.split();
            block(0, *a);
            block(1, *b);
        }

        #[inline]
        fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
            let ([e, f], [g, h]) = (interleave_8(a.simd, a, c), interleave_8(a.simd, b, d));
            let ([a, b], [c, d]) = (interleave_8(a.simd, e, g), interleave_8(a.simd, f, h));
            [a, b, c, d]
        }
    }

    impl Lanes<Avx512, 16> for f32x16<Avx512> {
        #[inline(always)]
        fn from_blocks(simd: Avx512, block: impl Fn(usize) -> [f32; 4]) -> Self {
            simd.combine_f32x8(pair(simd, block(0), block(1)), pair(simd, block(2), block(3)))
        }

        #[inline(always)]
        fn to_blocks(self, mut block: impl FnMut(usize, [f32; 4])) {
            let (low, high) = self.split();
            let ((a, b), (c, d)) = (low.split(), high.split());
            block(0, *a);
            block(1, *b);
            block(2, *c);
            block(3, *d);
        }

        #[inline]
        fn transpose([a, b, c, d]: [Self; 4]) -> [Self; 4] {
            let ([e, f], [g, h]) = (interleave_16(a.simd, a, c), interleave_16(a.simd, b, d));
            let ([a, b], [c, d]) = (interleave_16(a.simd, e, g), interleave_16(a.simd, f, h));
            [a, b, c, d]
        }
    }
}

macro_rules! real {
    ($($vector:ident with $mask:ident),+) => {$(
        impl<S: Simd> Real for $vector<S> {
            type Mask = $mask<S>;

            #[inline]
            fn splat(self, value: f32) -> Self {
                SimdBase::splat(self.simd, value)
            }
            #[inline]
            fn less(self, other: Self) -> $mask<S> {
                self.simd_lt(other)
            }
            #[inline]
            fn equals(self, other: Self) -> $mask<S> {
                self.simd_eq(other)
            }
            #[inline]
            fn pick(mask: $mask<S>, if_set: Self, otherwise: Self) -> Self {
                mask.select(if_set, otherwise)
            }
            #[inline]
            fn any(mask: $mask<S>) -> bool {
                mask.any_true()
            }
            #[inline]
            fn sqrt(self) -> Self {
                SimdFloat::sqrt(self)
            }
            #[inline]
            fn abs(self) -> Self {
                SimdBase::abs(self)
            }
            #[inline]
            fn copysign(self, sign: Self) -> Self {
                SimdFloat::copysign(self, sign)
            }
            // These instructions are defined as the comparison and choice that other CPUs spell out.
            #[cfg(target_arch = "x86_64")]
            #[inline]
            fn min(self, other: Self) -> Self {
                SimdBase::min(self, other)
            }
            #[cfg(target_arch = "x86_64")]
            #[inline]
            fn max(self, other: Self) -> Self {
                SimdBase::max(self, other)
            }
        }
    )+};
}
real!(f32x4 with mask32x4, f32x8 with mask32x8, f32x16 with mask32x16);
