//! Finding a character's head, neck, spine, eyes and facing.

mod hints;
mod overrides;

pub use hints::RigHints;
pub use overrides::{JointRef, RigOverrides};
