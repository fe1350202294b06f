use crate::{Player, Skipped};

/// What one [`FightAxis::step`](crate::FightAxis::step) did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct AxisStep {
    /// How the sides changed, if they did.
    pub crossing: Option<Crossing>,
    /// Why the step was skipped, leaving the axis as it was.
    pub skipped: Option<Skipped>,
}

impl AxisStep {
    /// Whether the players have changed sides since the step before.
    #[inline]
    #[must_use]
    pub fn sides_changed(&self) -> bool {
        self.crossing.is_some()
    }
}

/// Why the sides changed. The player named is the one who did most of the moving.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Crossing {
    /// This player went over the other.
    CrossUp(Player),
    /// This player went under the other.
    CrossUnder(Player),
    /// This player went through or close by the other, at the same height.
    GroundPass(Player),
    /// The game called [`force_side`](crate::FightAxis::force_side).
    Forced,
    /// A partner took over on the other side; see [`hand_over`](crate::FightAxis::hand_over).
    HandOver,
}

impl Crossing {
    /// The name of its kind in a track and in the engines, such as `cross_up`.
    #[must_use]
    pub fn key(self) -> &'static str {
        match self {
            Self::CrossUp(_) => "cross_up",
            Self::CrossUnder(_) => "cross_under",
            Self::GroundPass(_) => "ground_pass",
            Self::Forced => "forced",
            Self::HandOver => "hand_over",
        }
    }

    /// Who did most of the moving, unless it was the game's doing.
    #[must_use]
    pub fn player(self) -> Option<Player> {
        match self {
            Self::CrossUp(it) | Self::CrossUnder(it) | Self::GroundPass(it) => Some(it),
            Self::Forced | Self::HandOver => None,
        }
    }
}
