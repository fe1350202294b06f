//! Directions on the ground plane. Heights are ignored throughout.
//!
//! A heading is a turn about +Y, anticlockwise when seen from above:
//!
//! ```text
//!              -Z (π)
//!                |
//!   -X (-π/2) ---+--- +X (π/2)
//!                |
//!              +Z (0)
//! ```

use crate::{Vec3, scalar, vector};

/// Which hand something is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    /// Displays as `LEFT`.
    Left,
    /// Displays as `RIGHT`.
    Right,
}

impl Side {
    /// The other side.
    #[inline]
    #[must_use]
    pub const fn opposite(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }
}

impl core::fmt::Display for Side {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.pad(match self {
            Self::Left => "LEFT",
            Self::Right => "RIGHT",
        })
    }
}

/// `vector` with its height set to zero.
#[inline]
#[must_use]
pub fn flatten(vector: Vec3) -> Vec3 {
    Vec3::new(vector.x, 0.0, vector.z)
}

/// The heading of `direction`, in -π..=π; 0 if it is vertical, zero or not finite.
#[inline]
#[must_use]
pub fn heading(direction: Vec3) -> f32 {
    let is_level = direction.x != 0.0 || direction.z != 0.0;
    if is_level && vector::is_finite(direction) {
        scalar::atan2(direction.x, direction.z)
    } else {
        0.0
    }
}

/// The level unit vector with this `heading`.
#[inline]
#[must_use]
pub fn direction(heading: f32) -> Vec3 {
    let (sin, cos) = scalar::sin_cos(heading);
    Vec3::new(sin, 0.0, cos)
}

/// `vector`, flattened and turned a quarter turn to its left (its heading plus π/2).
#[inline]
#[must_use]
pub fn perpendicular(vector: Vec3) -> Vec3 {
    Vec3::new(vector.z, 0.0, -vector.x)
}

/// The turn about +Y that takes `from` to `to`, in -π..=π; 0 if either has no heading.
#[inline]
#[must_use]
pub fn signed_angle(from: Vec3, to: Vec3) -> f32 {
    heading(Vec3::new(perpendicular(from).dot(&to), 0.0, flatten(from).dot(&to)))
}

/// The side that `offset` lies on for someone who looks along `forward`. Dead ahead is left.
#[inline]
#[must_use]
pub fn side(forward: Vec3, offset: Vec3) -> Side {
    if perpendicular(forward).dot(&offset) < 0.0 { Side::Right } else { Side::Left }
}
