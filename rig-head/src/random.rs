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

    /// How long the entrant `id` of a lot waits for its turn: above 0, and 1 on average. When each
    /// wait is divided by its entrant's odds, each is the shortest as often as its odds say.
    pub(crate) fn wait_of(self, id: u16) -> f32 {
        -rig_math::scalar::ln(Self(self.0 ^ scramble(id.into())).between([1e-7, 0.9999]))
    }
}

/// Lets every bit change every other, with the constants of `MurmurHash3`'s last step.
fn scramble(bits: u32) -> u32 {
    let fold = |bits: u32, by: u32| bits ^ bits >> by;
    fold(fold(fold(bits, 16).wrapping_mul(0x85eb_ca6b), 13).wrapping_mul(0xc2b2_ae35), 16)
}

/// Takes `passed` off what is `left` of a wait. Each time that runs out, `next` acts and gives the
/// next wait. What was over is carried, so a long step does not bring a crowd into step.
#[inline]
pub(crate) fn count_down(left: &mut f32, passed: f32, mut next: impl FnMut() -> f32) {
    /// Waits are about 1, in their own unit. After this much nothing is left of their order.
    const LONGEST: f32 = 32.0;
    *left -= rig_math::scalar::min(passed, LONGEST);
    if *left <= 0.0 {
        run_out(left, &mut next);
    }
}

#[cold]
fn run_out(left: &mut f32, next: &mut dyn FnMut() -> f32) {
    while *left <= 0.0 {
        *left += next();
    }
}
