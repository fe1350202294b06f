//! FNV-1a, which is the same on every CPU and in every release.

#[derive(Clone, Copy)]
pub(crate) struct Checksum(pub(crate) u64);

impl Checksum {
    pub(crate) const EMPTY: Self = Self(0xcbf2_9ce4_8422_2325);

    pub(crate) fn bytes(self, bytes: impl IntoIterator<Item = u8>) -> Self {
        let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        Self(bytes.into_iter().fold(self.0, mix))
    }

    /// Adding zero turns -0 into 0.
    pub(crate) fn numbers(self, numbers: impl IntoIterator<Item = f32>) -> Self {
        self.bytes(numbers.into_iter().flat_map(|number| (number + 0.0).to_le_bytes()))
    }
}
