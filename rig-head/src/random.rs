/// A stream of numbers that is the same on every CPU, and rolls back with its owner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Random(u32);

impl Random {
    pub(crate) fn new(seed: u32) -> Self {
        Self(scramble(seed))
    }

    /// A number spread evenly from `low` to `high`.
    pub(crate) fn between(&mut self, [low, high]: [f32; 2]) -> f32 {
        /// 2³² over the golden ratio: steps of this visit every state, each far from the last.
        const STRIDE: u32 = 0x9e37_79b9;
        self.0 = self.0.wrapping_add(STRIDE);
        low + (high - low) * ((scramble(self.0) >> 8) as f32 / (1 << 24) as f32)
    }
}

/// Lets every bit change every other, with the constants of `MurmurHash3`'s last step.
fn scramble(bits: u32) -> u32 {
    let fold = |bits: u32, by: u32| bits ^ bits >> by;
    fold(fold(fold(bits, 16).wrapping_mul(0x85eb_ca6b), 13).wrapping_mul(0xc2b2_ae35), 16)
}
