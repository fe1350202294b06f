//! The cues that wait for a step, and what was chosen for those before.

use crate::Player;

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Cue {
    /// A hash of its name.
    pub(super) name: u32,
    pub(crate) attacker: Player,
}

/// What has been chosen so far.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Choices<Names: ?Sized> {
    /// How many cues have been answered. It wraps.
    pub(crate) count: u32,
    /// A hash of the name of the shot last chosen, for each of the latest cues.
    pub(crate) last: Names,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Cues {
    /// In the order that they were given. No more shots than this can play at once.
    waiting: [Option<Cue>; 4],
    /// The camera's own choices. Those that decide a side are the axis's.
    pub(super) choices: Choices<[u32; 16]>,
}

impl Cues {
    /// The same with none waiting.
    pub(crate) fn answered(self) -> Self {
        Self { waiting: [None; 4], ..self }
    }
}

#[cfg(feature = "alloc")]
impl Cues {
    /// A fifth in one tick takes the first's place.
    pub(crate) fn give(&mut self, name: &str, attacker: Player) {
        self.waiting.rotate_left(1);
        self.waiting[3] = Some(Cue { name: super::hash(name), attacker });
    }

    #[inline]
    pub(crate) fn is_waiting(&self) -> bool {
        self.waiting[3].is_some()
    }

    pub(crate) fn take(&mut self) -> impl Iterator<Item = Cue> + use<> {
        core::mem::take(&mut self.waiting).into_iter().flatten()
    }
}
