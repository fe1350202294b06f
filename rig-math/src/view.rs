use crate::{Mat4, Quat, Transform, Vec3, rotation, scalar, vector};

/// A perspective camera at one instant: all that a renderer needs.
///
/// The matrices and [`project`](Self::project) clamp a lens that cannot exist (a zero aspect ratio
/// from a minimised window, say), so they are finite whenever the eye and rotation are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct View {
    /// The camera's position in world space.
    pub eye: Vec3,
    /// Camera space to world space. The camera looks along its -Z, with +X to the right.
    pub rotation: Quat,
    /// The vertical field of view in radians.
    pub fov_y: f32,
    /// The picture's width over its height.
    pub aspect: f32,
    /// The distance to the near plane, at depth 0.
    pub near: f32,
    /// The distance to the far plane, at depth 1.
    pub far: f32,
}

impl Default for View {
    /// At the origin, looking along -Z through a 45° lens at 16:9, from 0.1 to 1000 m.
    #[inline]
    fn default() -> Self {
        Self {
            eye: Vec3::zeros(),
            rotation: Quat::identity(),
            fov_y: core::f32::consts::FRAC_PI_4,
            aspect: 16.0 / 9.0,
            near: 0.1,
            far: 1000.0,
        }
    }
}

impl View {
    /// A view from `eye` with the default lens.
    #[inline]
    #[must_use]
    pub fn new(eye: impl Into<[f32; 3]>, rotation: Quat) -> Self {
        Self { eye: vector::from_xyz(eye), rotation, ..Self::default() }
    }

    /// An upright view from `eye` toward `target`, with the default lens.
    #[must_use]
    pub fn look_at(eye: impl Into<[f32; 3]>, target: impl Into<[f32; 3]>) -> Self {
        let eye = vector::from_xyz(eye);
        Self::new(eye, rotation::look(vector::from_xyz(target) - eye, Vec3::y()))
    }

    /// The same view with another vertical field of view, in radians.
    #[inline]
    #[must_use]
    pub fn with_fov_y(self, fov_y: f32) -> Self {
        Self { fov_y, ..self }
    }

    /// The same view with another width over height.
    #[inline]
    #[must_use]
    pub fn with_aspect(self, aspect: f32) -> Self {
        Self { aspect, ..self }
    }

    /// The same view with other near and far planes.
    #[inline]
    #[must_use]
    pub fn with_depth_range(self, near: f32, far: f32) -> Self {
        Self { near, far, ..self }
    }

    /// The unit direction that the camera looks along, in world space.
    #[inline]
    #[must_use]
    pub fn forward(&self) -> Vec3 {
        self.rotation * -Vec3::z()
    }

    /// The unit direction of the picture's right, in world space.
    #[inline]
    #[must_use]
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::x()
    }

    /// The unit direction of the picture's top, in world space.
    #[inline]
    #[must_use]
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::y()
    }

    /// World space to camera space.
    #[must_use]
    pub fn view_matrix(&self) -> Mat4 {
        let inverse = self.rotation.inverse();
        Transform::from_translation(inverse * -self.eye).with_rotation(inverse).matrix()
    }

    /// Camera space to clip space, with depth from 0 to 1.
    #[must_use]
    pub fn projection_matrix(&self) -> Mat4 {
        let (half_width, half_height) = self.half_extents();
        let near = scalar::clamp(self.near, 1e-6, 1e12);
        let far = scalar::clamp(self.far, near * 1.001, 1e24);
        let depth = far / (near - far);
        Mat4::from([
            [1.0 / half_width, 0.0, 0.0, 0.0],
            [0.0, 1.0 / half_height, 0.0, 0.0],
            [0.0, 0.0, depth, -1.0],
            [0.0, 0.0, depth * near, 0.0],
        ])
    }

    /// World space to clip space.
    #[must_use]
    pub fn view_projection_matrix(&self) -> Mat4 {
        self.projection_matrix() * self.view_matrix()
    }

    /// Where a point appears: X and Y run from -1 to 1 across the picture (right and up), and Z is
    /// its distance ahead of the camera. `None` if it is not ahead.
    #[must_use]
    pub fn project(&self, point_world: impl Into<[f32; 3]>) -> Option<Vec3> {
        let local = self.rotation.inverse() * (vector::from_xyz(point_world) - self.eye);
        let (half_width, half_height) = self.half_extents();
        let ahead = -local.z;
        let seen = Vec3::new(local.x / ahead / half_width, local.y / ahead / half_height, ahead);
        (ahead > 0.0 && vector::is_finite(seen)).then_some(seen)
    }

    /// The inverse of [`project`](Self::project): the world point at X, Y and a distance ahead.
    #[must_use]
    pub fn unproject(&self, seen: impl Into<[f32; 3]>) -> Vec3 {
        let [x, y, ahead] = seen.into();
        let (half_width, half_height) = self.half_extents();
        self.eye + self.rotation * (Vec3::new(x * half_width, y * half_height, -1.0) * ahead)
    }

    /// Half the picture's width and height, one unit ahead.
    fn half_extents(&self) -> (f32, f32) {
        let half_height = scalar::tan(0.5 * scalar::clamp(self.fov_y, 1e-4, 3.13));
        (half_height * scalar::clamp(self.aspect, 1e-4, 1e4), half_height)
    }
}

/// The same for an engine that does not use nalgebra.
impl View {
    /// The eye as an array.
    #[inline]
    #[must_use]
    pub fn eye_xyz(&self) -> [f32; 3] {
        self.eye.into()
    }

    /// The rotation as x, y, z, w.
    #[inline]
    #[must_use]
    pub fn rotation_xyzw(&self) -> [f32; 4] {
        rotation::to_xyzw(self.rotation)
    }

    /// [`forward`](Self::forward) as an array.
    #[inline]
    #[must_use]
    pub fn forward_xyz(&self) -> [f32; 3] {
        self.forward().into()
    }

    /// [`right`](Self::right) as an array.
    #[inline]
    #[must_use]
    pub fn right_xyz(&self) -> [f32; 3] {
        self.right().into()
    }

    /// [`up`](Self::up) as an array.
    #[inline]
    #[must_use]
    pub fn up_xyz(&self) -> [f32; 3] {
        self.up().into()
    }

    /// [`view_matrix`](Self::view_matrix) as four columns.
    #[inline]
    #[must_use]
    pub fn view_matrix_cols(&self) -> [[f32; 4]; 4] {
        self.view_matrix().into()
    }

    /// [`projection_matrix`](Self::projection_matrix) as four columns.
    #[inline]
    #[must_use]
    pub fn projection_matrix_cols(&self) -> [[f32; 4]; 4] {
        self.projection_matrix().into()
    }

    /// [`view_projection_matrix`](Self::view_projection_matrix) as four columns.
    #[inline]
    #[must_use]
    pub fn view_projection_matrix_cols(&self) -> [[f32; 4]; 4] {
        self.view_projection_matrix().into()
    }
}
