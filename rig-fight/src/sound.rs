//! The range of numbers that the crate works in, and the check of a state that was read back.

use rig_math::Vec3;

/// The largest coordinate or size that a frame may hold. Its square is far from overflow.
const LARGEST_INPUT: f32 = 1e9;

/// Whether a number from the game is finite and small enough to compute with.
#[inline]
pub(crate) fn is_usable(value: f32) -> bool {
    value.abs() <= LARGEST_INPUT
}

/// [`is_usable`] for the distance from the origin.
#[inline]
pub(crate) fn is_usable_point(point: Vec3) -> bool {
    point.x * point.x + point.y * point.y + point.z * point.z <= LARGEST_INPUT * LARGEST_INPUT
}

#[cfg(feature = "serde")]
pub(crate) use stored::{Sound, bounded, check, checked};

#[cfg(feature = "serde")]
mod stored {
    use serde::{Deserialize, Deserializer, de::Error};

    /// Above anything that usable frames lead to, speeds included.
    const LARGEST_STATE: f32 = 1e15;

    /// A state that can tell whether stepping could have produced it.
    pub(crate) trait Sound {
        fn is_sound(&self) -> bool;
    }

    /// Refuses any number that is too large to compute with, however deep in a state it lies.
    pub(crate) fn bounded<D>(deserializer: D) -> rig_anim::Finite<D> {
        rig_anim::Finite(deserializer, LARGEST_STATE)
    }

    /// Refuses a state that could lead to a NaN.
    pub(crate) fn check<T: Sound, E: Error>(state: T) -> Result<T, E> {
        Some(state)
            .filter(T::is_sound)
            .ok_or_else(|| Error::custom("the state is damaged: a number in it is out of range"))
    }

    /// Reads a state whose numbers need only be [`bounded`].
    pub(crate) fn checked<'de, D: Deserializer<'de>, T: Deserialize<'de>>(
        from: D,
    ) -> Result<T, D::Error> {
        T::deserialize(bounded(from))
    }
}
