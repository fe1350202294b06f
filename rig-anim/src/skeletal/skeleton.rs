use alloc::{string::String, vec, vec::Vec};
use core::fmt;

use rig_math::Transform;

use crate::Pose;

/// One node of a [`Skeleton`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Joint {
    /// Its name, which may be empty or shared with another joint.
    pub name: String,
    /// Its parent's index; `None` for a root.
    pub parent: Option<usize>,
    /// Its transform in its parent's space when no clip moves it.
    pub rest: Transform,
}

impl Joint {
    /// A joint from its name, its parent's index and its rest transform in that parent's space.
    #[must_use]
    pub fn new(name: impl Into<String>, parent: Option<usize>, rest: Transform) -> Self {
        Self { name: name.into(), parent, rest }
    }
}

/// Why some joints are not a skeleton.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SkeletonError {
    /// The joint with this index names a parent that is not in the list.
    MissingParent(usize),
    /// The joint with this index is its own ancestor.
    Cycle(usize),
    /// The rest transform of the joint with this index holds a NaN or an infinity.
    NotFinite(usize),
}

impl fmt::Display for SkeletonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MissingParent(joint) => write!(f, "the parent of joint {joint} does not exist"),
            Self::Cycle(joint) => write!(f, "joint {joint} is its own ancestor (a cycle)"),
            Self::NotFinite(joint) => write!(f, "the transform of joint {joint} is not finite"),
        }
    }
}

impl core::error::Error for SkeletonError {}

/// A forest of joints, which keep the indices that they were given in.
///
/// An index past the end reads as an unnamed, childless root at the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Skeleton {
    joints: Vec<Joint>,
    children: Vec<Vec<usize>>,
    order: Vec<usize>,
}

impl Skeleton {
    /// A skeleton of `joints`, in any order: a child may come before its parent.
    ///
    /// # Errors
    /// A missing parent, a cycle, or a transform that is not finite.
    pub fn new(joints: impl IntoIterator<Item = Joint>) -> Result<Self, SkeletonError> {
        let joints: Vec<Joint> = joints.into_iter().collect();
        let mut children = vec![Vec::new(); joints.len()];
        let mut order = Vec::with_capacity(joints.len());
        for (index, joint) in joints.iter().enumerate() {
            if !joint.rest.is_finite() {
                return Err(SkeletonError::NotFinite(index));
            }
            match joint.parent {
                Some(parent) => {
                    children
                        .get_mut(parent)
                        .ok_or(SkeletonError::MissingParent(index))?
                        .push(index);
                }
                None => order.push(index),
            }
        }
        let mut next = 0;
        while let Some(&joint) = order.get(next) {
            order.extend(&children[joint]);
            next += 1;
        }
        let skeleton = Self { joints, children, order };
        skeleton.joint_on_a_cycle().map_or(Ok(skeleton), |joint| Err(SkeletonError::Cycle(joint)))
    }

    /// A joint that no root reaches hangs from a cycle, so climbing far enough ends on it.
    fn joint_on_a_cycle(&self) -> Option<usize> {
        let mut reached = vec![false; self.len()];
        self.order.iter().for_each(|&joint| reached[joint] = true);
        self.ancestors(reached.iter().position(|reached| !reached)?).nth(self.len())
    }

    /// How many joints there are.
    #[must_use]
    pub fn len(&self) -> usize {
        self.joints.len()
    }

    /// Whether there are no joints.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.joints.is_empty()
    }

    /// The joints, by index.
    #[must_use]
    pub fn joints(&self) -> &[Joint] {
        &self.joints
    }

    /// The name of `joint`.
    #[must_use]
    pub fn name(&self, joint: usize) -> &str {
        self.joints.get(joint).map_or("", |joint| &joint.name)
    }

    /// The parent of `joint`; `None` for a root.
    #[inline]
    #[must_use]
    pub fn parent(&self, joint: usize) -> Option<usize> {
        self.joints.get(joint)?.parent
    }

    /// The rest transform of `joint`, in its parent's space.
    #[inline]
    #[must_use]
    pub fn rest(&self, joint: usize) -> Transform {
        self.joints.get(joint).map_or(Transform::IDENTITY, |joint| joint.rest)
    }

    /// The children of `joint`, by rising index.
    #[must_use]
    pub fn children(&self, joint: usize) -> &[usize] {
        self.children.get(joint).map_or(&[], Vec::as_slice)
    }

    /// The parent of `joint`, then its parent, and so on to a root.
    #[inline]
    pub fn ancestors(&self, joint: usize) -> impl Iterator<Item = usize> + Clone + '_ {
        core::iter::successors(self.parent(joint), |&joint| self.parent(joint))
    }

    /// Every joint's index, with each parent before its children.
    #[must_use]
    pub fn order(&self) -> &[usize] {
        &self.order
    }

    /// The first joint with exactly this name.
    #[must_use]
    pub fn find(&self, name: &str) -> Option<usize> {
        self.joints.iter().position(|joint| joint.name == name)
    }

    /// A pose with every joint at rest.
    #[must_use]
    pub fn rest_pose(&self) -> Pose {
        self.joints.iter().map(|joint| joint.rest).collect()
    }
}
