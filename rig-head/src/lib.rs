//! The head crate.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "alloc")]
mod detect;
mod rig;

#[cfg(feature = "alloc")]
pub use detect::{Candidate, DetectError, Detection, JointRef, RigHints, RigOverrides};
pub use rig::{HeadRig, RigBuilder, RigError, RigJoint, Role};
pub use rig_anim;
pub use rig_math::{self, Transform};
