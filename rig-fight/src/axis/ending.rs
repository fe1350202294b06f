//! A side that is to be forced when a shot reaches its last key.

use crate::{Player, Side, checksum::Checksum, shot::Link};

/// Sides are gameplay, so it keeps its own time: the camera's stops when one peer's window is
/// minimised.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Ending {
    pub(crate) shot: Link,
    pub(crate) attacker: Player,
    pub(crate) side: Side,
    /// `None` until the shot's first step.
    pub(crate) time_s: Option<f32>,
}

impl Ending {
    /// The shot's place in its library is left out, as that may differ between peers.
    pub(super) fn add_to(&self, checksum: Checksum) -> Checksum {
        let name = self.shot.name.into_iter().flat_map(u32::to_le_bytes);
        checksum.bytes([self.attacker as u8, self.side as u8]).bytes(name).numbers(self.time_s)
    }
}
