use rig_math::ground::Side;

/// One of the two fighters that define the axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Player {
    /// The first position given to a step.
    One,
    /// The second.
    Two,
}

impl Player {
    /// Both players, in order.
    pub const BOTH: [Self; 2] = [Self::One, Self::Two];

    /// The other player.
    #[inline]
    #[must_use]
    pub const fn opponent(self) -> Self {
        match self {
            Self::One => Self::Two,
            Self::Two => Self::One,
        }
    }

    /// 0 for player one and 1 for player two.
    #[inline]
    #[must_use]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// This player's side when player one is on `side`. It is its own inverse.
    #[inline]
    pub(crate) const fn side_given(self, side: Side) -> Side {
        match self {
            Self::One => side,
            Self::Two => side.opposite(),
        }
    }
}

/// +1 for a fighter on the left, who faces along the axis, and -1 for one on the right.
#[inline]
pub(crate) const fn facing_sign(side: Side) -> f32 {
    match side {
        Side::Left => 1.0,
        Side::Right => -1.0,
    }
}
