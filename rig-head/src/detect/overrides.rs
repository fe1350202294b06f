use alloc::{string::String, vec::Vec};
use core::fmt;

/// A joint, by its name or by its index in the skeleton. With `serde`, a string or an integer.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JointRef {
    /// The joint with this name. Where several share it, the one that best fits the part.
    Name(String),
    /// The joint with this index; for a glTF file, the node's index.
    Index(usize),
}

impl From<&str> for JointRef {
    fn from(name: &str) -> Self {
        Self::Name(name.into())
    }
}

impl From<String> for JointRef {
    fn from(name: String) -> Self {
        Self::Name(name)
    }
}

impl From<usize> for JointRef {
    fn from(index: usize) -> Self {
        Self::Index(index)
    }
}

impl fmt::Display for JointRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            // `{:?}` would add Unicode's tables to a browser's download.
            Self::Name(name) => write!(f, "\"{}\"", name.replace(char::is_control, "?")),
            Self::Index(index) => write!(f, "{index}"),
        }
    }
}

/// The parts of a rig that a person chooses; whatever is `None` is detected.
///
/// With `serde` this is the `[rig]` table of a settings file, and unknown keys are refused.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct RigOverrides {
    /// The joint that carries the face.
    pub head: Option<JointRef>,
    /// The neck joints, all ancestors of the head, in any order. Empty for none.
    pub neck: Option<Vec<JointRef>>,
    /// The spine joints that share the turn, all below the neck, in any order. Empty for none.
    pub spine: Option<Vec<JointRef>>,
    /// The eye joints, all descendants of the head. Empty for none.
    pub eyes: Option<Vec<JointRef>>,
    /// The way the character faces at rest, in model space.
    pub facing: Option<[f32; 3]>,
    /// The way that is up for the character at rest, in model space.
    pub up: Option<[f32; 3]>,
    /// The point that the character looks from, in the head joint's own space and units.
    pub eye_point_local: Option<[f32; 3]>,
    /// The way the face points at rest, in model space, where that is not the way the body does.
    pub face: Option<[f32; 3]>,
    /// Spine, neck and head joints that turn less than they would.
    pub joints: Option<Vec<JointOverride>>,
}

/// One joint's own weight and limit.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct JointOverride {
    /// The joint.
    pub joint: JointRef,
    /// Its [`weight`](crate::RigJoint::weight), from 0 to 1. The head has none.
    pub weight: Option<f32>,
    /// Its [`limit`](crate::RigBuilder::limit), from 0 to 180 degrees.
    pub limit_deg: Option<f32>,
}

impl JointOverride {
    /// An override that changes nothing yet.
    #[must_use]
    pub fn new(joint: impl Into<JointRef>) -> Self {
        Self { joint: joint.into(), weight: None, limit_deg: None }
    }
}
