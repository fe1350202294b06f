use rig_math::{Transform, Vec3, Version, vector};
use tinyvec::ArrayVec;

use super::companion::Companion;
use super::{Bond, Doubt, HeadRig, Layout, LookAt, Morph, RigError, RigJoint, Role, Veto};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct EyeJoint {
    pub(super) index: usize,
    pub(super) parent_in_head: Transform,
    pub(super) rest: Transform,
}

/// The parts of a [`HeadRig`], not yet checked. Unless told otherwise the character faces +Z with
/// +Y up, and at rest its face points the same way.
#[derive(Clone, Debug, PartialEq)]
pub struct RigBuilder {
    pub(super) version: Version<4>,
    pub(super) joints: ArrayVec<[RigJoint; HeadRig::MAX_JOINTS]>,
    pub(super) eyes: ArrayVec<[EyeJoint; HeadRig::MAX_EYES]>,
    pub(super) facing: Vec3,
    pub(super) up: Vec3,
    pub(super) origin: Vec3,
    pub(super) face_local: Option<[Vec3; 2]>,
    pub(super) eye_point_local: Option<Vec3>,
    pub(super) confidence: f32,
    pub(super) doubt: Doubt,
    pub(super) companions: ArrayVec<[Companion; HeadRig::MAX_COMPANIONS]>,
    pub(super) look_at: Option<LookAt>,
    pub(super) morphs: ArrayVec<[Morph; HeadRig::MAX_MORPHS]>,
    /// Joints, each with the most radians that it turns.
    pub(super) limits: ArrayVec<[(usize, f32); HeadRig::MAX_JOINTS]>,
    /// The error of a list that was given more than it holds.
    pub(super) vetoes: ArrayVec<[Veto; HeadRig::MAX_VETOES]>,
    pub(super) overflow: Option<RigError>,
}

impl RigBuilder {
    pub(super) fn new(joints: impl IntoIterator<Item = RigJoint>) -> Self {
        let mut kept = ArrayVec::new();
        let overflowed = joints.into_iter().any(|joint| kept.try_push(joint).is_some());
        Self {
            version: Version,
            joints: kept,
            eyes: ArrayVec::new(),
            facing: Vec3::z(),
            up: Vec3::y(),
            origin: Vec3::zeros(),
            face_local: None,
            eye_point_local: None,
            confidence: 1.0,
            doubt: Doubt::default(),
            companions: ArrayVec::new(),
            look_at: None,
            morphs: ArrayVec::new(),
            limits: ArrayVec::new(),
            vetoes: ArrayVec::new(),
            overflow: overflowed.then_some(RigError::TooManyJoints),
        }
    }

    #[cfg(feature = "alloc")]
    pub(super) fn from_skeleton(
        skeleton: &rig_anim::Skeleton,
        spine: &[usize],
        neck: &[usize],
        head: usize,
        eyes: &[usize],
    ) -> Result<Self, RigError> {
        let upper = || spine.iter().chain(neck).copied();
        let mut all = upper().chain([head]).chain(eyes.iter().copied());
        if let Some(joint) = all.find(|&joint| joint >= skeleton.len()) {
            return Err(RigError::NoSuchJoint(joint));
        }
        if let Some(&joint) = spine.iter().find(|joint| neck.contains(joint)) {
            return Err(RigError::Repeated(joint));
        }
        let above = |joint| skeleton.ancestors(joint);
        if let Some(joint) = upper().find(|&joint| !above(head).any(|other| other == joint)) {
            return Err(RigError::NotAboveHead(joint));
        }
        let role = |joint| match joint {
            _ if joint == head => Role::Head,
            _ if neck.contains(&joint) => Role::Neck,
            _ if spine.contains(&joint) => Role::Spine,
            _ => Role::Passive,
        };
        let path = [head].into_iter().chain(above(head));
        let mut builder = Self::new(path.map(|j| RigJoint::new(j, role(j), skeleton.rest(j))));
        builder.joints.reverse();
        for &eye in eyes {
            if !above(eye).any(|joint| joint == head) {
                return Err(RigError::NotBelowHead(eye));
            }
            let parent = parent_at_rest(skeleton, eye, Some(head));
            builder = builder.eye_joint(eye, parent, skeleton.rest(eye));
        }
        Ok(builder)
    }

    /// Sets the direction that the chest faces in the rest pose, in model space.
    #[must_use]
    pub fn facing(self, facing: impl Into<[f32; 3]>) -> Self {
        Self { facing: vector::from_xyz(facing), ..self }
    }

    /// Sets which way is up in the rest pose, in model space. The facing is levelled against it.
    #[must_use]
    pub fn up(self, up: impl Into<[f32; 3]>) -> Self {
        Self { up: vector::from_xyz(up), ..self }
    }

    /// Sets the point that front and behind are judged from, in model space. Only a character
    /// that stands far from its own origin needs it.
    #[must_use]
    pub fn origin(self, origin: impl Into<[f32; 3]>) -> Self {
        Self { origin: vector::from_xyz(origin), ..self }
    }

    /// Sets where the face and the top of the head point, in the head joint's space.
    #[must_use]
    pub fn face_local(self, forward: impl Into<[f32; 3]>, up: impl Into<[f32; 3]>) -> Self {
        Self { face_local: Some([vector::from_xyz(forward), vector::from_xyz(up)]), ..self }
    }

    /// Sets the point that the character looks from, in the head joint's space. Without it, that
    /// is midway between the eye joints, or else the head joint itself.
    #[must_use]
    pub fn eye_point_local(self, point: impl Into<[f32; 3]>) -> Self {
        Self { eye_point_local: Some(vector::from_xyz(point)), ..self }
    }

    /// Adds an eye joint, which at `rest` looks where the face points. `parent_in_head` is its
    /// parent in the head joint's space: the identity for a child of the head.
    #[must_use]
    pub fn eye_joint(mut self, index: usize, parent_in_head: Transform, rest: Transform) -> Self {
        let spilled = self.eyes.try_push(EyeJoint { index, parent_in_head, rest });
        Self { overflow: self.overflow.or(spilled.map(|_| RigError::TooManyJoints)), ..self }
    }

    /// Adds a joint outside the chain that must go with the head, or must not. `anchor` is its
    /// nearest ancestor among the rig's joints, or `None` for model space, and `parent_in_anchor`
    /// is its parent in that joint's space: the identity for a child of it.
    #[must_use]
    pub fn companion(
        mut self,
        index: usize,
        bond: Bond,
        anchor: Option<usize>,
        parent_in_anchor: Transform,
        rest: Transform,
    ) -> Self {
        let spilled =
            self.companions.try_push(Companion { index, bond, anchor, parent_in_anchor, rest });
        Self {
            overflow: self.overflow.or(spilled.map(|_| RigError::TooMany("companions"))),
            ..self
        }
    }

    /// Sets how the eyes follow the gaze.
    #[must_use]
    pub fn look_at(self, look_at: LookAt) -> Self {
        Self { look_at: Some(look_at), ..self }
    }

    /// Adds a morph target that blinks or looks.
    #[must_use]
    pub fn morph(mut self, morph: Morph) -> Self {
        let spilled = self.morphs.try_push(morph);
        Self { overflow: self.overflow.or(spilled.map(|_| RigError::TooMany("morphs"))), ..self }
    }

    /// Adds an expression that holds back blinks or looks.
    #[must_use]
    pub fn veto(mut self, veto: Veto) -> Self {
        let spilled = self.vetoes.try_push(veto);
        Self { overflow: self.overflow.or(spilled.map(|_| RigError::TooMany("vetoes"))), ..self }
    }

    /// Sets [`RigJoint::weight`] for the joint with this index, if the rig has it.
    #[must_use]
    pub fn weight(mut self, index: usize, weight: f32) -> Self {
        self.joints.iter_mut().filter(|j| j.index == index).for_each(|j| j.weight = weight);
        self
    }

    /// Lets the spine, neck or head joint at this index of a pose turn by at most `radians`, if the
    /// rig has it. The head takes what the others cannot, and past its own limit the face falls short.
    #[must_use]
    pub fn limit(mut self, index: usize, radians: f32) -> Self {
        self.limits.retain(|limit| limit.0 != index);
        if self.joints.iter().any(|joint| joint.index == index) {
            let spilled = self.limits.try_push((index, radians));
            self.overflow = self.overflow.or(spilled.map(|_| RigError::TooManyJoints));
        }
        self
    }

    pub(super) fn limit_of(&self, index: usize) -> Option<f32> {
        self.limits.iter().find(|limit| limit.0 == index).map(|limit| limit.1)
    }

    /// Sets how sure the maker of the rig is, from 0 to 1.
    #[must_use]
    pub fn confidence(self, confidence: f32) -> Self {
        Self { confidence, doubt: Doubt::default(), ..self }
    }

    #[cfg(feature = "alloc")]
    pub(crate) fn doubt(self, doubt: Doubt) -> Self {
        Self { doubt, ..self }
    }

    /// Checks the parts and makes the rig.
    ///
    /// # Errors
    /// The first part that cannot be used.
    pub fn build(self) -> Result<HeadRig, RigError> {
        self.check_order()?;
        self.check_values()?;
        Ok(HeadRig { layout: Layout::new(&self)?, parts: self })
    }

    fn check_order(&self) -> Result<(), RigError> {
        let turning = || self.joints.iter().filter(|joint| joint.role != Role::Passive);
        self.overflow.map_or(Ok(()), Err)?;
        if turning().count() + self.eyes.len() > HeadRig::MAX_TURNED {
            return Err(RigError::TooManyJoints);
        }
        if self.joints.last().is_none_or(|joint| joint.role != Role::Head) {
            return Err(RigError::NoHead);
        }
        let mut pairs = turning().zip(turning().skip(1));
        if let Some((joint, _)) = pairs.find(|(a, b)| a.role > b.role || a.role == Role::Head) {
            return Err(RigError::OutOfOrder(joint.index));
        }
        let chain = self.joints.iter().map(|joint| joint.index);
        let mut anchors = self.companions.iter().filter_map(|companion| companion.anchor);
        if let Some(anchor) = anchors.find(|&anchor| !chain.clone().any(|joint| joint == anchor)) {
            return Err(RigError::NotAboveHead(anchor));
        }
        let others =
            self.eyes.iter().map(|e| e.index).chain(self.companions.iter().map(|c| c.index));
        let indices = chain.chain(others);
        match indices.clone().find(|&a| indices.clone().filter(|&b| a == b).count() > 1) {
            Some(joint) => Err(RigError::Repeated(joint)),
            None => Ok(()),
        }
    }

    fn check_values(&self) -> Result<(), RigError> {
        /// Far above the rounding in a file's rotations, and far below a mistake.
        const UNIT_TOLERANCE: f32 = 1e-2;
        let usable = |transform: &Transform| {
            transform.is_finite()
                && transform.scale.iter().all(|factor| factor.is_normal())
                && (transform.rotation.norm_squared() - 1.0).abs() < UNIT_TOLERANCE
        };
        let joints = self.joints.iter();
        let joints = joints.map(|j| (j.index, usable(&j.rest) && (0.0..=1.0).contains(&j.weight)));
        let eyes =
            self.eyes.iter().map(|e| (e.index, usable(&e.rest) && usable(&e.parent_in_head)));
        let companions = self.companions.iter();
        let companions =
            companions.map(|c| (c.index, c.rest.is_finite() && usable(&c.parent_in_anchor)));
        if let Some((joint, _)) = joints.chain(eyes).chain(companions).find(|&(_, good)| !good) {
            return Err(RigError::BadJoint(joint));
        }
        let values = [
            ("confidence", (0.0..=1.0).contains(&self.confidence)),
            ("eye range", self.look_at.is_none_or(|look_at| look_at.is_sound())),
            ("joint limit", self.limits.iter().all(|limit| (0.0..1e6).contains(&limit.1))),
            ("morph weight", self.morphs.iter().all(Morph::is_sound)),
            ("veto weight", self.vetoes.iter().all(Veto::is_sound)),
            ("origin", vector::is_finite(self.origin)),
            ("eye point", self.eye_point_local.is_none_or(vector::is_finite)),
        ];
        values
            .into_iter()
            .try_for_each(|(name, ok)| ok.then_some(()).ok_or(RigError::BadValue(name)))
    }
}

/// The parent of `joint` at rest, in the space of its ancestor `anchor`, or with none in model space.
#[cfg(feature = "alloc")]
pub(crate) fn parent_at_rest(
    skeleton: &rig_anim::Skeleton,
    joint: usize,
    anchor: Option<usize>,
) -> Transform {
    let between = skeleton.ancestors(joint).take_while(|&joint| Some(joint) != anchor);
    between.fold(Transform::IDENTITY, |below, joint| skeleton.rest(joint) * below)
}
