//! Choices that follow from a seed and a count, so that they roll back.

/// A number from 0 up to 1. Each `purpose` has a run of its own.
pub(crate) fn roll(seed: u32, count: u32, purpose: u32) -> f32 {
    let mix = |bits: u32, more: u32| {
        let bits = scramble((bits ^ more).wrapping_add(0x9e37_79b9));
        bits ^ bits >> 16
    };
    ([seed, count, purpose].into_iter().fold(0, mix) >> 8) as f32 / (1 << 24) as f32
}

/// Makes the high bits depend on every bit of `bits`.
#[inline]
pub(crate) fn scramble(bits: u32) -> u32 {
    let bits = (bits ^ bits >> 16).wrapping_mul(0x85eb_ca6b);
    (bits ^ bits >> 13).wrapping_mul(0xc2b2_ae35)
}
