//! The head crate.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;
#[cfg(any(feature = "std", test))]
extern crate std;

pub mod classic;
mod crowd;
#[cfg(feature = "alloc")]
mod detect;
mod kernel;
mod overlay;
mod rig;
mod settings;
mod solve;
mod target;
mod tracker;
mod turn;

pub use crowd::{Crowd, CrowdError};
#[cfg(feature = "alloc")]
pub use detect::{Candidate, DetectError, JointRef, RigHints, RigOverrides};
pub use rig::{HeadRig, RigBuilder, RigError, RigJoint, Role};
pub use rig_anim;
pub use rig_math::{self, Transform};
#[cfg(feature = "serde")]
pub use settings::SettingsFile;
pub use settings::{HeadConfig, HeadSettings};
pub use target::Target;
pub use tracker::{Chain, HeadTracker};
pub use turn::{HeadTurn, Skipped};
