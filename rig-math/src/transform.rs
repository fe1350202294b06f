use crate::{Mat4, Quat, Vec3, rotation, vector};

/// A scale, then a rotation, then a translation: a joint or a body in its parent's space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Transform {
    /// Where the origin goes.
    pub translation: Vec3,
    /// The turn about the origin.
    pub rotation: Quat,
    /// The stretch along each of its own axes. An odd number of negative factors mirrors.
    pub scale: Vec3,
}

impl Transform {
    /// The transform that changes nothing.
    pub const IDENTITY: Self = Self {
        translation: Vec3::new(0.0, 0.0, 0.0),
        rotation: Quat::new_unchecked(nalgebra::Quaternion::new(1.0, 0.0, 0.0, 0.0)),
        scale: Vec3::new(1.0, 1.0, 1.0),
    };

    /// A placement with a scale of 1. The rotation is read by [`rotation::from_xyzw`].
    #[inline]
    #[must_use]
    pub fn new(translation: impl Into<[f32; 3]>, rotation_xyzw: impl Into<[f32; 4]>) -> Self {
        Self::from_translation(translation).with_rotation(rotation::from_xyzw(rotation_xyzw))
    }

    /// An engine's own transform, bit for bit: the rotation is not normalised.
    #[inline]
    #[must_use]
    pub fn from_arrays(translation: [f32; 3], rotation_xyzw: [f32; 4], scale: [f32; 3]) -> Self {
        let rotation = Quat::new_unchecked(rotation_xyzw.into());
        Self::from_translation(translation).with_rotation(rotation).with_scale(scale)
    }

    /// A plain shift.
    #[inline]
    #[must_use]
    pub fn from_translation(translation: impl Into<[f32; 3]>) -> Self {
        Self { translation: vector::from_xyz(translation), ..Self::IDENTITY }
    }

    /// The parts of an affine matrix, given as one or as its columns. Shear is dropped, and a mirror
    /// goes into the X scale.
    #[must_use]
    pub fn from_matrix(matrix: impl Into<Mat4>) -> Self {
        let matrix: Mat4 = matrix.into();
        let [x, y, z, translation] = [0, 1, 2, 3].map(|index| matrix.column(index).xyz());
        let mirror = if x.dot(&y.cross(&z)) < 0.0 { -1.0 } else { 1.0 };
        let scale = Vec3::new(mirror * vector::length(x), vector::length(y), vector::length(z));
        // An axis scaled to zero has lost its direction; the other two still give it.
        let x = x * mirror;
        let forward = vector::normalize_or(z, x.cross(&y));
        let up = vector::normalize_or(y, forward.cross(&x));
        Self { translation, rotation: rotation::face(forward, up), scale }
    }

    /// The same transform with another rotation.
    #[inline]
    #[must_use]
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same transform with another scale.
    #[inline]
    #[must_use]
    pub fn with_scale(self, scale: impl Into<[f32; 3]>) -> Self {
        Self { scale: vector::from_xyz(scale), ..self }
    }

    /// The matrix that does the same.
    #[inline]
    #[must_use]
    pub fn matrix(&self) -> Mat4 {
        let [x, y, z, w] = rotation::to_xyzw(self.rotation);
        let (x2, y2, z2) = (x + x, y + y, z + z);
        let (xx, yy, zz) = (x * x2, y * y2, z * z2);
        let (xy, xz, yz) = (x * y2, x * z2, y * z2);
        let (wx, wy, wz) = (w * x2, w * y2, w * z2);
        let (s, t) = (self.scale, self.translation);
        Mat4::from([
            [(1.0 - yy - zz) * s.x, (xy + wz) * s.x, (xz - wy) * s.x, 0.0],
            [(xy - wz) * s.y, (1.0 - xx - zz) * s.y, (yz + wx) * s.y, 0.0],
            [(xz + wy) * s.z, (yz - wx) * s.z, (1.0 - xx - yy) * s.z, 0.0],
            [t.x, t.y, t.z, 1.0],
        ])
    }

    /// A point of this transform's own space, in its parent's space.
    #[inline]
    #[must_use]
    pub fn transform_point(&self, point: impl Into<[f32; 3]>) -> Vec3 {
        self.translation + self.transform_vector(point)
    }

    /// A direction of this transform's own space, scaled and turned into its parent's space.
    #[inline]
    #[must_use]
    pub fn transform_vector(&self, vector: impl Into<[f32; 3]>) -> Vec3 {
        self.rotation * vector::from_xyz(vector).component_mul(&self.scale)
    }

    /// The translation, for an engine that does not use nalgebra.
    #[inline]
    #[must_use]
    pub fn translation_xyz(&self) -> [f32; 3] {
        self.translation.into()
    }

    /// The rotation, for an engine that does not use nalgebra.
    #[inline]
    #[must_use]
    pub fn rotation_xyzw(&self) -> [f32; 4] {
        rotation::to_xyzw(self.rotation)
    }

    /// The scale, for an engine that does not use nalgebra.
    #[inline]
    #[must_use]
    pub fn scale_xyz(&self) -> [f32; 3] {
        self.scale.into()
    }

    /// [`matrix`](Self::matrix) as four columns.
    #[inline]
    #[must_use]
    pub fn matrix_cols(&self) -> [[f32; 4]; 4] {
        self.matrix().into()
    }

    /// Whether no component is NaN or infinite.
    #[inline]
    #[must_use]
    pub fn is_finite(&self) -> bool {
        vector::is_finite(self.translation)
            && rotation::is_finite(self.rotation)
            && vector::is_finite(self.scale)
    }
}

impl Default for Transform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

/// `parent * child` is the child in the space that holds the parent.
///
/// It is exact when the parent's scale factors are equal in size, mirrors included. Otherwise the
/// true product has shear, which only [`Transform::matrix`] products keep.
impl core::ops::Mul for Transform {
    type Output = Self;

    #[inline]
    fn mul(self, child: Self) -> Self {
        // Seen through a mirror, a turn keeps its angle and its axis flips as a cross product does.
        let sign = self.scale.map(|factor| 1.0f32.copysign(factor));
        let flip = Vec3::new(sign.y * sign.z, sign.z * sign.x, sign.x * sign.y);
        let axis = child.rotation.imag().component_mul(&flip);
        let turn = Quat::new_unchecked(nalgebra::Quaternion::from_parts(child.rotation.w, axis));
        Self {
            translation: self.transform_point(child.translation),
            rotation: self.rotation * turn,
            scale: self.scale.component_mul(&child.scale),
        }
    }
}
