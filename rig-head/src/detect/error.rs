use alloc::{string::String, vec::Vec};
use core::fmt;

use super::JointRef;
use crate::RigError;

/// A joint that an error suggests.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Candidate {
    /// Its index in the skeleton.
    pub joint: usize,
    /// Its name, which may be empty.
    pub name: String,
}

/// Why no rig was found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum DetectError {
    /// No joint is enough like a head.
    #[non_exhaustive]
    NoHead {
        /// The joints most like one, the likeliest first.
        likeliest: Vec<Candidate>,
    },
    /// An override names a joint that the skeleton lacks.
    #[non_exhaustive]
    UnknownJoint {
        /// The field of [`RigOverrides`](super::RigOverrides).
        key: &'static str,
        /// What it holds.
        joint: JointRef,
        /// Joints that may have been meant.
        likeliest: Vec<Candidate>,
    },
    /// An override cannot be used.
    #[non_exhaustive]
    Unusable {
        /// The field of [`RigOverrides`](super::RigOverrides).
        key: &'static str,
        /// What is wrong with it.
        reason: String,
    },
    /// The joints were found, but make no rig.
    Rig(RigError),
}

impl From<RigError> for DetectError {
    fn from(error: RigError) -> Self {
        Self::Rig(error)
    }
}

impl fmt::Display for Candidate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // An index is the skeleton's, which in some hosts is not the one that an override takes.
        match self.name.as_str() {
            "" => self.joint.fmt(f),
            name => JointRef::from(name).fmt(f),
        }
    }
}

impl fmt::Display for DetectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let likeliest = match self {
            Self::NoHead { likeliest } => {
                write!(f, "no head was found (set rig.head to choose one)")?;
                likeliest
            }
            Self::UnknownJoint { key, joint, likeliest } => {
                write!(f, "rig.{key}: there is no joint {joint}")?;
                likeliest
            }
            Self::Rig(error) => return error.fmt(f),
            Self::Unusable { key, reason } => return write!(f, "rig.{key}: {reason}"),
        };
        for (place, candidate) in likeliest.iter().enumerate() {
            let lead = if place == 0 { "; the likeliest joints are" } else { "," };
            write!(f, "{lead} {candidate}")?;
        }
        Ok(())
    }
}

impl core::error::Error for DetectError {}
