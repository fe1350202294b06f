//! From a stick on the screen to a command in the fight.

use rig_math::{Vec3, ground, ground::Side};

use crate::player::facing_sign;

/// A step off the axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Sidestep {
    /// Away from the viewer.
    IntoScreen,
    /// Toward the viewer.
    OutOfScreen,
}

/// A player's directions on a screen, in one byte. The default is neutral.
///
/// Up and down are for jumping and crouching; the game decides which gesture is a sidestep. Behind a
/// fighter the two trade places: up is toward the opponent, and a step into the screen is a jump.
/// Online, pass it through [`Viewpoint::to_canonical`](crate::Viewpoint::to_canonical) before
/// sending it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "u8", into = "u8"))]
pub struct Stick(u8);

// Each direction takes two bits: the lower for positive, the higher for negative.
const RIGHT: u8 = 0;
const UP: u8 = 2;
const INTO_SCREEN: u8 = 4;

impl Stick {
    /// No direction.
    pub const NEUTRAL: Self = Self(0);

    /// A stick from the signs of `right` and `up`. For buttons, pass `right as i8 - left as i8`.
    #[must_use]
    pub fn new(right: i8, up: i8) -> Self {
        Self::NEUTRAL.with(RIGHT, right).with(UP, up)
    }

    /// The nearest of eight directions to an analogue stick; neutral inside `dead_zone` or for NaN.
    #[must_use]
    pub fn from_analog(right: f32, up: f32, dead_zone: f32) -> Self {
        const TAN_22_5_DEG: f32 = 0.414_213_57;
        let pushed = right * right + up * up > dead_zone * dead_zone;
        let digital = |own: f32, other: f32| {
            let counts = pushed && own.abs() > other.abs() * TAN_22_5_DEG;
            i8::from(counts && own > 0.0) - i8::from(counts && own < 0.0)
        };
        Self::new(digital(right, up), digital(up, right))
    }

    /// The same stick with this sidestep, or with none.
    #[must_use]
    pub fn with_sidestep(self, sidestep: impl Into<Option<Sidestep>>) -> Self {
        let depth = match sidestep.into() {
            Some(Sidestep::IntoScreen) => 1,
            Some(Sidestep::OutOfScreen) => -1,
            None => 0,
        };
        self.with(INTO_SCREEN, depth)
    }

    /// 1 for right, -1 for left, or 0.
    #[must_use]
    pub fn right(self) -> i8 {
        self.get(RIGHT)
    }

    /// 1 for up, -1 for down, or 0.
    #[must_use]
    pub fn up(self) -> i8 {
        self.get(UP)
    }

    /// The sidestep, if any.
    #[must_use]
    pub fn sidestep(self) -> Option<Sidestep> {
        match self.get(INTO_SCREEN) {
            0 => None,
            1 => Some(Sidestep::IntoScreen),
            _ => Some(Sidestep::OutOfScreen),
        }
    }

    /// The same wish, as seen from the far side of the fight.
    pub(crate) fn turned_about(self) -> Self {
        self.with(RIGHT, -self.get(RIGHT)).with(INTO_SCREEN, -self.get(INTO_SCREEN))
    }

    /// The same wish, of a screen whose camera has gone round by so many eighths of a turn.
    #[cfg(feature = "alloc")]
    pub(crate) fn turned(self, eighths: i8) -> Self {
        let eighth =
            |(right, into): (i8, i8), _| ((right - into).signum(), (right + into).signum());
        let (right, into) = (0..eighths & 7).fold((self.get(RIGHT), self.get(INTO_SCREEN)), eighth);
        self.with(RIGHT, right).with(INTO_SCREEN, into)
    }

    /// The same stick, with left for right.
    #[cfg(feature = "alloc")]
    pub(crate) fn mirrored(self) -> Self {
        self.with(RIGHT, -self.get(RIGHT))
    }

    /// The same stick, with up and into the screen in each other's places.
    #[cfg(feature = "alloc")]
    pub(crate) fn laid_flat(self) -> Self {
        self.with(UP, self.get(INTO_SCREEN)).with(INTO_SCREEN, self.get(UP))
    }

    fn get(self, shift: u8) -> i8 {
        i8::from(self.0 >> shift & 1 != 0) - i8::from(self.0 >> shift & 2 != 0)
    }

    fn with(self, shift: u8, sign: i8) -> Self {
        let bits = u8::from(sign > 0) | u8::from(sign < 0) << 1;
        Self(self.0 & !(3 << shift) | bits << shift)
    }
}

/// From the lowest bit: right, left, up, down, into the screen, out of it. The top two bits are
/// ignored, and opposite directions cancel.
impl From<u8> for Stick {
    fn from(bits: u8) -> Self {
        let copy = |stick: Self, shift| stick.with(shift, Self(bits).get(shift));
        [RIGHT, UP, INTO_SCREEN].into_iter().fold(Self::NEUTRAL, copy)
    }
}

impl From<Stick> for u8 {
    fn from(stick: Stick) -> Self {
        stick.0
    }
}

/// What a [`Stick`] means for one fighter; see [`FightAxis::command`](crate::FightAxis::command).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Command {
    /// 1 for forward, -1 for back, or 0.
    pub forward: i8,
    /// 1 for up, -1 for down, or 0.
    pub up: i8,
    /// The unit direction to walk in, in world space, or zero.
    pub walk_world: [f32; 3],
    /// The unit direction to sidestep in, in world space, or zero.
    pub sidestep_world: [f32; 3],
}

impl Command {
    pub(crate) fn new(stick: Stick, side: Side, right_world: Vec3) -> Self {
        let depth = f32::from(stick.get(INTO_SCREEN));
        Self {
            forward: stick.right() * facing_sign(side) as i8,
            up: stick.up(),
            walk_world: (right_world * f32::from(stick.right())).into(),
            sidestep_world: (ground::perpendicular(right_world) * depth).into(),
        }
    }

    /// The direction in numpad notation: 5 is neutral, 6 forward, 4 back, 8 up and 2 down.
    #[must_use]
    pub fn numpad(&self) -> u8 {
        (5 + self.forward.signum() + 3 * self.up.signum()).unsigned_abs()
    }
}
