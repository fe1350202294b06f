//! The results of the last two steps, and the views between them.

use rig_math::{Quat, Vec3, View, rotation, scalar};

use super::CameraConfig;

/// What one step showed.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pose {
    pub(super) eye: Vec3,
    pub(super) rotation: Quat,
    pub(super) fov: f32,
    pub(super) focus: Vec3,
    /// How far the eye is known to be free to move.
    pub(super) room: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Views {
    pub(super) before: Pose,
    pub(super) latest: Pose,
    pub(super) aspect: f32,
    pub(super) near: f32,
    pub(super) far: f32,
    /// How far the eye keeps from the stage, and the fighters' scale.
    pub(super) radius: f32,
    pub(super) scale: f32,
    /// The sum of every warp, by which a smoother tells one that a rollback has undone.
    pub(super) origin: Vec3,
    /// Steps since the last cut. It wraps.
    pub(super) since_cut: u32,
}

impl Default for Views {
    /// At head height, looking toward the origin.
    fn default() -> Self {
        let View { rotation, fov_y: fov, aspect, near, far, .. } = View::default();
        let pose = Pose {
            eye: Vec3::new(0.0, 1.5, 5.0),
            rotation,
            fov,
            focus: Vec3::y() * 1.5,
            room: 0.0,
        };
        Self {
            before: pose,
            latest: pose,
            aspect,
            near,
            far,
            radius: 0.0,
            scale: 1.0,
            origin: Vec3::zeros(),
            since_cut: 0,
        }
    }
}

impl Views {
    #[inline]
    pub(super) fn show(
        &mut self,
        config: &CameraConfig,
        pose: Pose,
        [aspect, radius]: [f32; 2],
        cut: bool,
    ) {
        (self.radius, self.scale) = (radius, config.scale);
        // The last view was framed for its own aspect ratio, so it cannot lead into another.
        self.before = if cut || aspect != self.aspect { pose } else { self.latest };
        self.since_cut = if cut { 0 } else { self.since_cut.wrapping_add(1) };
        (self.latest, self.aspect) = (pose, aspect);
        (self.near, self.far) = (config.settings.near_m, config.settings.far_m);
    }

    fn pose(&self, tick_fraction: f32) -> Pose {
        let (from, to) = (&self.before, &self.latest);
        if tick_fraction >= 1.0 || tick_fraction.is_nan() {
            return *to;
        }
        let t = scalar::max(tick_fraction, 0.0);
        Pose {
            eye: from.eye + (to.eye - from.eye) * t,
            rotation: rotation::nlerp(from.rotation, to.rotation, t),
            fov: scalar::lerp(from.fov, to.fov, t),
            focus: from.focus + (to.focus - from.focus) * t,
            ..*to
        }
    }

    pub(super) fn view(&self, tick_fraction: f32) -> View {
        let Pose { eye, rotation, fov, .. } = self.pose(tick_fraction);
        let view = View::new(eye, rotation).with_fov_y(fov).with_aspect(self.aspect);
        view.with_depth_range(self.near, self.far)
    }

    pub(super) fn focus(&self, tick_fraction: f32) -> Vec3 {
        self.pose(tick_fraction).focus
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.origin += offset;
        for pose in [&mut self.before, &mut self.latest] {
            pose.eye += offset;
            pose.focus += offset;
        }
    }
}
