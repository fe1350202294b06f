//! The head crate.

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod detect;

#[cfg(feature = "alloc")]
pub use detect::{Candidate, DetectError, Detection, JointRef, RigHints, RigOverrides};
