use rig_math::ground::Side;

use crate::{FightAxis, Player, Stick};

/// Which side of the fight this machine watches from. It is local: never send or checksum it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Viewpoint {
    /// The screen agrees with the [`FightAxis`].
    #[default]
    Canonical,
    /// The camera has orbited half a turn. The picture is not mirrored.
    Opposite,
}

impl Viewpoint {
    /// The viewpoint that shows `player` on `side` of the screen now. Choose it as a round starts.
    #[must_use]
    pub fn showing(axis: &FightAxis, player: Player, side: Side) -> Self {
        if axis.side(player) == side { Self::Canonical } else { Self::Opposite }
    }

    /// The side of this screen that `player` is on.
    #[must_use]
    pub fn screen_side(self, axis: &FightAxis, player: Player) -> Side {
        match self {
            Self::Canonical => axis.side(player),
            Self::Opposite => axis.side(player).opposite(),
        }
    }

    /// A stick pushed on this screen, as every peer must read it.
    #[must_use]
    pub fn to_canonical(self, stick: Stick) -> Stick {
        match self {
            Self::Canonical => stick,
            Self::Opposite => stick.turned_about(),
        }
    }
}
