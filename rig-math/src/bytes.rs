//! The drivers' states as bytes.

use alloc::vec::Vec;
use core::fmt;

use serde::{Serialize, de::DeserializeOwned};

/// Bytes that are the same on every CPU.
pub fn write(state: &impl Serialize) -> Vec<u8> {
    // Writing to a vector fails only for shapes that no state has.
    postcard::to_allocvec(state).unwrap_or_default()
}

/// Reads what [`write()`] gave.
///
/// # Errors
/// If the bytes are anything else.
pub fn read<State: DeserializeOwned>(bytes: &[u8]) -> Result<State, StateError> {
    match postcard::take_from_bytes(bytes) {
        Ok((state, [])) => Ok(state),
        Ok(_) => Err(StateError::TooLong),
        Err(postcard::Error::DeserializeUnexpectedEnd) => Err(StateError::TooShort),
        Err(_) => Err(StateError::Unreadable),
    }
}

/// Why bytes are not the state that they were read as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateError {
    /// They end before the state does.
    TooShort,
    /// More follow the state.
    TooLong,
    /// They are damaged, or a later release wrote them.
    Unreadable,
}

impl fmt::Display for StateError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("these bytes are not a saved state: ")?;
        f.write_str(match self {
            Self::TooShort => "they are cut short",
            Self::TooLong => "there are too many",
            Self::Unreadable => "they are damaged, or from a later release",
        })
    }
}

impl core::error::Error for StateError {}
