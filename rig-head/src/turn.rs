use core::fmt;

use rig_math::{Mat4, Quat, Transform, Vec3, ground, rotation, scalar, vector};

use crate::{
    Face, HeadRig,
    aim::{Focus, Frame},
    pose::{Locals, place},
};

/// Why a step left its tracker as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Skipped {
    /// `dt` was negative or not finite.
    Time,
    /// The target was not finite, or the scene was too large for `f32` to square.
    Target,
    /// The body was not finite, or had a scale of zero.
    Body,
    /// A joint's transform was not finite.
    Pose,
    /// The pose was too short to hold the rig's joints.
    ShortPose,
    /// The pose scaled the head, or a joint that carries it, to nothing or beyond `f32`.
    Scale,
}

impl fmt::Display for Skipped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Time => "the time step is negative or not finite",
            Self::Target => {
                "the target is not finite, or is too far away, or its weight is not a number"
            }
            Self::Body => "the body's transform is not finite, or has a scale of zero",
            Self::Pose => "a joint's transform is not finite",
            Self::Scale => "the pose scales the head to nothing, or beyond measure",
            Self::ShortPose => "the pose is too short to hold the rig's joints",
        })
    }
}

impl core::error::Error for Skipped {}

/// The turned head in model space. Few callers want its matrix, so that is made when asked for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Placement {
    /// The joint's position and scale, with the face frame.
    Face(Frame<f32>),
    Joint(Mat4),
}

/// The result of a step: new local rotations for the rig's joints, and where they leave the face.
///
/// No part of it is ever NaN. World-space values are worked out when asked for.
#[derive(Clone, Copy, Debug)]
pub struct HeadTurn<'rig> {
    pub(crate) rig: &'rig HeadRig,
    pub(crate) rotations: [Quat; HeadRig::MAX_TURNED],
    pub(crate) body: Transform,
    /// The turned head joint, the chest frame, the level frame and the facing, in model space.
    pub(crate) head: Placement,
    pub(crate) chest: Quat,
    pub(crate) level: Quat,
    pub(crate) facing: Vec3,
    /// How far the clip has carried the body from its transform, in model space.
    pub(crate) travel: Vec3,
    /// How far the chest leans forward of the level frame.
    pub(crate) lean: f32,
    pub(crate) face: Face,
    /// For a rig whose eyes do not move: what they would look at, and how firmly.
    pub(crate) unmoved_eyes: Option<(Focus<f32>, f32)>,
    pub(crate) body_turn: f32,
    pub(crate) in_front: bool,
    pub(crate) reached: bool,
    pub(crate) skipped: Option<Skipped>,
}

impl<'rig> HeadTurn<'rig> {
    #[inline]
    pub(crate) fn blank(rig: &'rig HeadRig, body: Transform) -> Self {
        Self {
            rig,
            rotations: [Quat::identity(); _],
            body,
            head: Placement::Joint(Mat4::identity()),
            chest: Quat::identity(),
            level: Quat::identity(),
            facing: rig.facing(),
            travel: Vec3::zeros(),
            lean: 0.0,
            face: Face::default(),
            unmoved_eyes: None,
            body_turn: 0.0,
            in_front: false,
            reached: false,
            skipped: None,
        }
    }

    /// Makes the turn that of `pose` as it stands.
    pub(crate) fn take_pose(&mut self, pose: &dyn Locals) {
        let (rig, layout) = (self.rig, &self.rig.layout);
        let turns = |&(position, _): &(usize, _)| {
            layout.links.get(position).is_none_or(|l| l.slot.is_some())
        };
        let turned = rig.rests().enumerate().filter(turns);
        for (rotation, (position, (index, _))) in self.rotations.iter_mut().zip(turned) {
            *rotation = pose.local(position, index).rotation;
        }
        self.head = Placement::Joint(place(rig, pose, &[], layout.links.len()).matrix);
        self.chest = place(rig, pose, &[], layout.above_chest).rotation * layout.chest;
        self.level = self.chest;
    }

    /// Sets the rotations of the turned joints in `pose`, and places any
    /// [`companions`](HeadRig::companions).
    ///
    /// Give the next step the animated pose, not this turned one: see [`HeadRig::reset`].
    #[inline]
    pub fn write_to(&self, pose: &mut [Transform]) {
        self.rig.write_rotations(self.rotations(), pose);
    }

    /// The new local rotations, in the order of [`HeadRig::turned`].
    #[inline]
    #[must_use]
    pub fn rotations(&self) -> &[Quat] {
        &self.rotations[..self.rig.turned().len()]
    }

    /// Each turned joint's index, and its new local rotation as x, y, z, w.
    pub fn joints_xyzw(&self) -> impl Iterator<Item = (usize, [f32; 4])> + '_ {
        self.rig.joints_xyzw(self.rotations())
    }

    /// Whether the target is in front of the character, judged on the ground plane, or in three
    /// dimensions for one that is lying down.
    #[must_use]
    pub fn in_front(&self) -> bool {
        self.in_front
    }

    /// Whether the gaze is on the target: that of the eyes if they move, else the face's.
    /// The classic tracker does not aim, so it never is.
    #[must_use]
    pub fn reached(&self) -> bool {
        self.reached
    }

    /// Why the frame could not be used, if it could not. The head then holds its last turn.
    #[must_use]
    pub fn skipped(&self) -> Option<Skipped> {
        self.skipped
    }

    /// The point that the character looks from, in world space.
    #[must_use]
    pub fn eye(&self) -> Vec3 {
        let eye = (self.matrix() * self.rig.eye_point_local().push(1.0)).xyz();
        let eye = self.body.transform_point(eye);
        if vector::is_finite(eye) { eye } else { self.body.translation }
    }

    /// The unit direction that the face points, in world space. Eye joints are left out.
    #[must_use]
    pub fn gaze(&self) -> Vec3 {
        vector::normalize_or(self.body.transform_vector(self.gaze_in_model()), Vec3::z())
    }

    /// The unit direction that the eyes look in, in world space. For a character with no eyes that
    /// move, it is where they would look.
    #[must_use]
    pub fn sight(&self) -> Vec3 {
        let up = (self.matrix() * self.rig.up_local().push(0.0)).xyz();
        let face = self.face();
        let eyes = rotation::from_yaw_pitch_roll(face.yaw(), -face.pitch(), 0.0);
        let sight = rotation::face(self.gaze_in_model(), up) * eyes * Vec3::z();
        vector::normalize_or(self.body.transform_vector(sight), Vec3::z())
    }

    /// What the eyes and the lids are doing.
    #[must_use]
    pub fn face(&self) -> Face {
        let Some((focus, hold)) = self.unmoved_eyes else { return self.face };
        Face { gaze: focus.angles(&self.face.limits)[1] * hold, ..self.face }
    }

    /// As [`Head::body_turn`](crate::Head::body_turn). A bare tracker never asks.
    #[must_use]
    pub fn body_turn(&self) -> f32 {
        self.body_turn
    }

    /// The head joint's rotation in world space. A mirror counts as a negative X scale.
    #[must_use]
    pub fn head_rotation(&self) -> Quat {
        Transform::from_matrix(self.body.matrix() * self.matrix()).rotation
    }

    /// How far the face is turned to the character's left of the animated chest, in radians.
    #[must_use]
    pub fn yaw(&self) -> f32 {
        ground::heading(self.gaze_in_chest())
    }

    /// How far the face is tipped up from the animated chest, in radians.
    #[must_use]
    pub fn pitch(&self) -> f32 {
        let gaze = self.gaze_in_chest();
        scalar::atan2(gaze.y, vector::length(ground::flatten(gaze)))
    }

    /// The turned head joint's, in model space.
    fn matrix(&self) -> Mat4 {
        match self.head {
            Placement::Joint(matrix) => matrix,
            Placement::Face(Frame { position, rotation, scale }) => {
                let rotation = Quat::from(rotation) * self.rig.layout.face_inverse;
                Transform { translation: position.into(), rotation, scale: Vec3::repeat(scale) }
                    .matrix()
            }
        }
    }

    fn gaze_in_model(&self) -> Vec3 {
        (self.matrix() * self.rig.forward_local().push(0.0)).xyz()
    }

    fn gaze_in_chest(&self) -> Vec3 {
        vector::normalize_or(self.chest.inverse() * self.gaze_in_model(), Vec3::z())
    }
}

/// The same results for an engine that does not use nalgebra.
impl HeadTurn<'_> {
    /// [`eye`](Self::eye) as an array.
    #[must_use]
    pub fn eye_xyz(&self) -> [f32; 3] {
        self.eye().into()
    }

    /// [`gaze`](Self::gaze) as an array.
    #[must_use]
    pub fn gaze_xyz(&self) -> [f32; 3] {
        self.gaze().into()
    }

    /// [`sight`](Self::sight) as an array.
    #[must_use]
    pub fn sight_xyz(&self) -> [f32; 3] {
        self.sight().into()
    }

    /// [`head_rotation`](Self::head_rotation) as x, y, z, w.
    #[must_use]
    pub fn head_rotation_xyzw(&self) -> [f32; 4] {
        rotation::to_xyzw(self.head_rotation())
    }
}
