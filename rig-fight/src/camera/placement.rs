use rig_math::{Quat, Vec3, ground, rotation, scalar, vector};

/// Where the camera is and what it attends to, as handed from one stage of a step to the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Placement {
    pub(crate) eye: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) fov: f32,
    /// The middle of what it shows, which need not be the middle of the picture.
    pub(crate) focus: Vec3,
}

impl Placement {
    /// Moves the eye, and turns so that the focus keeps its place in the picture.
    pub(super) fn move_to(&mut self, eye: Vec3) {
        /// Nearer than this to straight above the focus, in metres, the turn fades out.
        const POLE: f32 = 0.25;
        if eye == self.eye {
            return;
        }
        let (from, to) = (self.eye - self.focus, eye - self.focus);
        let level = |offset: Vec3| vector::length(ground::flatten(offset));
        let elevation = |offset: Vec3| scalar::atan2(offset.y, level(offset));
        let swing = ground::signed_angle(from, to)
            * scalar::smoothstep(scalar::min(level(from), level(to)) / POLE);
        let dip = (elevation(from) - elevation(to))
            * scalar::smoothstep(scalar::min(vector::length(from), vector::length(to)) / POLE);
        let across = ground::flatten(self.rotation * Vec3::x());
        self.rotation =
            rotation::from_yaw(swing) * rotation::from_axis_angle(across, dip) * self.rotation;
        self.eye = eye;
    }
}
