//! Which joints of a character turn, and where its face is.

mod builder;
mod companion;
mod doubt;
mod error;
mod face;
mod layout;
#[cfg(feature = "alloc")]
mod morph_name;
#[cfg(feature = "alloc")]
mod puppet;
#[cfg(feature = "serde")]
mod stored;

use rig_math::{Quat, Transform, Vec3, rotation, vector};

pub use builder::RigBuilder;
#[cfg(feature = "alloc")]
pub(crate) use builder::parent_at_rest;
pub use companion::Bond;
pub use doubt::Doubt;
pub use error::RigError;
pub use face::{Damping, Expression, EyeDrive, EyeRange, LookAt, Morph, Veto};
pub(crate) use layout::{EyeMap, Layout, Placed, mean_scale, unmirror};
#[cfg(feature = "alloc")]
pub use puppet::PuppetRig;

/// What a joint on the way from the root to the head does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
#[non_exhaustive]
pub enum Role {
    /// It is read and never turned: the hips, or a helper between two neck joints.
    #[default]
    Passive,
    /// It takes part of the spine's share of the turn, on top of its clip.
    Spine,
    /// It takes part of the neck's share. The mask applies to it.
    Neck,
    /// It takes the rest of the turn. The mask applies to it.
    Head,
}

/// One joint on the way from the root to the head.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[non_exhaustive]
pub struct RigJoint {
    /// Its place in the slice of local transforms that is given as the pose.
    pub index: usize,
    /// What it does.
    pub role: Role,
    /// Its rest transform, in its parent's space.
    pub rest: Transform,
    /// How much of its even part of the spine's or neck's share it takes, from 0 to 1.
    pub weight: f32,
}

impl RigJoint {
    /// A joint with a weight of 1.
    #[must_use]
    pub fn new(index: usize, role: Role, rest: Transform) -> Self {
        Self { index, role, rest, weight: 1.0 }
    }
}

/// A character's head chain: plain data, shared by every tracker of that character.
///
/// *Model space* is the space of the first joint's parent, which `body` places in the world. The
/// chest is the parent of the first neck joint, or of the head where there is no neck.
///
/// ```
/// use rig_head::{HeadRig, RigJoint, Role, Transform};
///
/// let above = |height| Transform::from_translation([0.0, height, 0.0]);
/// let rig = HeadRig::builder([
///     RigJoint::new(0, Role::Spine, above(1.2)),
///     RigJoint::new(1, Role::Neck, above(0.3)),
///     RigJoint::new(2, Role::Head, above(0.1)),
/// ])
/// .eye_point_local([0.0, 0.08, 0.09])
/// .build()?;
/// assert_eq!(rig.head(), 2);
/// # Ok::<(), rig_head::RigError>(())
/// ```
#[derive(Clone, Debug)]
pub struct HeadRig {
    parts: RigBuilder,
    pub(crate) layout: Layout,
}

impl HeadRig {
    /// The most joints from the root to the head, passive ones included.
    pub const MAX_JOINTS: usize = 64;
    /// The most joints that turn: spine, neck, head and eyes.
    pub const MAX_TURNED: usize = 32;
    /// The most eye joints.
    pub const MAX_EYES: usize = 8;
    /// The most [`companions`](Self::companions).
    pub const MAX_COMPANIONS: usize = 32;
    /// The most [`morphs`](Self::morphs).
    pub const MAX_MORPHS: usize = 128;
    /// The most [`vetoes`](Self::vetoes).
    pub const MAX_VETOES: usize = 64;

    /// Starts a rig from every joint between model space and the head: parent first, head last.
    #[must_use]
    pub fn builder(joints: impl IntoIterator<Item = RigJoint>) -> RigBuilder {
        RigBuilder::new(joints)
    }

    /// Starts a rig from joints of a skeleton. The head's other ancestors become passive joints.
    ///
    /// # Errors
    /// If a joint is not in the skeleton, a spine or neck joint is no ancestor of the head, or an
    /// eye is not below it.
    #[cfg(feature = "alloc")]
    pub fn builder_for(
        skeleton: &rig_anim::Skeleton,
        spine: &[usize],
        neck: &[usize],
        head: usize,
        eyes: &[usize],
    ) -> Result<RigBuilder, RigError> {
        RigBuilder::from_skeleton(skeleton, spine, neck, head, eyes)
    }

    /// A builder that holds this rig, to change a part of it.
    #[must_use]
    pub fn to_builder(&self) -> RigBuilder {
        self.parts.clone()
    }

    /// Every joint from the root to the head, parent first.
    #[must_use]
    pub fn joints(&self) -> &[RigJoint] {
        &self.parts.joints
    }

    /// The spine joints, parent first.
    pub fn spine(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.with_role(Role::Spine)
    }

    /// The neck joints, parent first.
    pub fn neck(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.with_role(Role::Neck)
    }

    /// The head joint.
    #[must_use]
    pub fn head(&self) -> usize {
        self.joints().last().map_or(0, |joint| joint.index)
    }

    /// The eye joints.
    pub fn eyes(&self) -> impl Iterator<Item = usize> + Clone + '_ {
        self.parts.eyes.iter().map(|eye| eye.index)
    }

    /// The joints that a tracker turns, in the order of its results: spine, neck, head, eyes.
    #[inline]
    #[must_use]
    pub fn turned(&self) -> &[usize] {
        &self.layout.turned
    }

    /// The unit direction that the chest faces at rest, in model space.
    #[must_use]
    pub fn facing(&self) -> Vec3 {
        self.layout.facing
    }

    /// The unit direction that is up at rest, in model space.
    #[must_use]
    pub fn up(&self) -> Vec3 {
        vector::normalize_or(self.parts.up, Vec3::y())
    }

    /// The point that front and behind are judged from, in model space.
    #[must_use]
    pub fn origin(&self) -> Vec3 {
        self.parts.origin
    }

    /// The unit direction that the face points, in the head joint's space.
    #[must_use]
    pub fn forward_local(&self) -> Vec3 {
        self.layout.forward_local
    }

    /// The unit direction of the top of the head, in the head joint's space.
    #[must_use]
    pub fn up_local(&self) -> Vec3 {
        self.layout.up_local
    }

    /// The point that the character looks from, in the head joint's space.
    #[must_use]
    pub fn eye_point_local(&self) -> Vec3 {
        self.layout.eye_point_local
    }

    /// The most radians that the joint at this index of a pose is turned, if it has a
    /// [`limit`](RigBuilder::limit) of its own.
    #[must_use]
    pub fn limit(&self, index: usize) -> Option<f32> {
        self.parts.limit_of(index)
    }

    /// How sure detection was, from 0 to 1. A rig built by hand has 1.
    #[must_use]
    pub fn confidence(&self) -> f32 {
        self.parts.confidence
    }

    /// What detection guessed, if its [`confidence`](Self::confidence) was under 0.7.
    #[must_use]
    pub fn doubt(&self) -> Option<Doubt> {
        Some(self.parts.doubt).filter(|doubt| *doubt != Doubt::default())
    }

    /// How the eyes follow the gaze, if the character's author has said. Otherwise eye joints
    /// point straight at the target.
    #[must_use]
    pub fn look_at(&self) -> Option<LookAt> {
        self.parts.look_at
    }

    /// The morph targets that blink and look.
    #[must_use]
    pub fn morphs(&self) -> &[Morph] {
        &self.parts.morphs
    }

    /// The expressions that hold back those morph targets.
    #[must_use]
    pub fn vetoes(&self) -> &[Veto] {
        &self.parts.vetoes
    }

    /// Sets the rotations of the [`turned`](Self::turned) joints in `pose`, and places any
    /// [`companions`](Self::companions). A joint that `pose` is too short for is left out.
    #[inline]
    pub fn write_rotations(&self, rotations: &[Quat], pose: &mut [Transform]) {
        if !self.parts.companions.is_empty() {
            self.write_companions(rotations, pose);
        }
        for (&index, &rotation) in self.turned().iter().zip(rotations) {
            if let Some(local) = pose.get_mut(index) {
                local.rotation = rotation;
            }
        }
    }

    /// Puts the turned joints of `pose` back to their rest rotations, and any companions to rest.
    ///
    /// Where one pose is kept from frame to frame, call it before the clips. A joint that no clip
    /// rewrites would otherwise be turned again on top of its last turn.
    pub fn reset(&self, pose: &mut [Transform]) {
        for (index, rest) in self.rests().filter(|(index, _)| self.turned().contains(index)) {
            if let Some(local) = pose.get_mut(index) {
                local.rotation = rest.rotation;
            }
        }
        for companion in &self.parts.companions {
            if let Some(local) = pose.get_mut(companion.index) {
                *local = Transform { scale: local.scale, ..companion.rest };
            }
        }
    }

    /// The index and rest transform of each joint to the head, and then of each eye.
    pub(crate) fn rests(&self) -> impl Iterator<Item = (usize, Transform)> + '_ {
        let eyes = self.parts.eyes.iter().map(|eye| (eye.index, eye.rest));
        self.joints().iter().map(|joint| (joint.index, joint.rest)).chain(eyes)
    }

    fn with_role(&self, role: Role) -> impl Iterator<Item = usize> + Clone + '_ {
        self.joints().iter().filter(move |joint| joint.role == role).map(|joint| joint.index)
    }
}

/// The same for an engine that does not use nalgebra.
impl HeadRig {
    /// Pairs each [`turned`](Self::turned) joint's index with its rotation as x, y, z, w.
    /// `rotations` is one head's part of a [`Crowd`](crate::Crowd)'s results.
    pub fn joints_xyzw<'a>(
        &'a self,
        rotations: &'a [Quat],
    ) -> impl Iterator<Item = (usize, [f32; 4])> + 'a {
        self.turned().iter().copied().zip(rotations.iter().copied().map(rotation::to_xyzw))
    }

    /// [`facing`](Self::facing) as an array.
    #[inline]
    #[must_use]
    pub fn facing_xyz(&self) -> [f32; 3] {
        self.facing().into()
    }

    /// [`up`](Self::up) as an array.
    #[inline]
    #[must_use]
    pub fn up_xyz(&self) -> [f32; 3] {
        self.up().into()
    }

    /// [`origin`](Self::origin) as an array.
    #[inline]
    #[must_use]
    pub fn origin_xyz(&self) -> [f32; 3] {
        self.origin().into()
    }

    /// [`forward_local`](Self::forward_local) as an array.
    #[inline]
    #[must_use]
    pub fn forward_local_xyz(&self) -> [f32; 3] {
        self.forward_local().into()
    }

    /// [`up_local`](Self::up_local) as an array.
    #[inline]
    #[must_use]
    pub fn up_local_xyz(&self) -> [f32; 3] {
        self.up_local().into()
    }

    /// [`eye_point_local`](Self::eye_point_local) as an array.
    #[inline]
    #[must_use]
    pub fn eye_point_local_xyz(&self) -> [f32; 3] {
        self.eye_point_local().into()
    }
}

impl PartialEq for HeadRig {
    fn eq(&self, other: &Self) -> bool {
        self.parts == other.parts
    }
}
