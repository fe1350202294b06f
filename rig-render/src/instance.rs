//! One placing of a mesh, and the joints that pose it.

use bytemuck::{Pod, Zeroable};
use rig_math::Mat4;

/// An affine transform from mesh space to posed space: a joint's transform times its inverse bind
/// matrix. Make one `from` a matrix.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct JointMatrix {
    rows: [[f32; 4]; 3],
}

impl JointMatrix {
    /// Leaves vertices where they are.
    pub const IDENTITY: Self =
        Self { rows: [[1.0, 0.0, 0.0, 0.0], [0.0, 1.0, 0.0, 0.0], [0.0, 0.0, 1.0, 0.0]] };

    #[inline]
    pub(crate) fn mirrors(&self) -> bool {
        let [a, b, c] = self.rows;
        let minor = |i: usize, j: usize| b[i] * c[j] - b[j] * c[i];
        a[0] * minor(1, 2) + a[1] * minor(2, 0) + a[2] * minor(0, 1) < 0.0
    }
}

/// From columns, as glam's `to_cols_array_2d` gives them. The bottom row is ignored.
impl From<[[f32; 4]; 4]> for JointMatrix {
    #[inline]
    fn from([x, y, z, w]: [[f32; 4]; 4]) -> Self {
        let row = |i: usize| [x[i], y[i], z[i], w[i]];
        Self { rows: [row(0), row(1), row(2)] }
    }
}

/// The bottom row is ignored.
impl From<Mat4> for JointMatrix {
    #[inline]
    fn from(matrix: Mat4) -> Self {
        matrix.data.0.into()
    }
}

/// Applies the right-hand one first, as matrices do, in three quarters of the arithmetic.
impl std::ops::Mul for JointMatrix {
    type Output = Self;

    #[inline]
    fn mul(self, Self { rows: [x, y, z] }: Self) -> Self {
        let row = |[a, b, c, d]: [f32; 4]| {
            let lane = |i: usize, shift: f32| a * x[i] + b * y[i] + c * z[i] + shift;
            [lane(0, 0.0), lane(1, 0.0), lane(2, 0.0), lane(3, d)]
        };
        Self { rows: [row(self.rows[0]), row(self.rows[1]), row(self.rows[2])] }
    }
}

impl From<JointMatrix> for Mat4 {
    #[inline]
    fn from(JointMatrix { rows: [x, y, z] }: JointMatrix) -> Self {
        Self::from([x, y, z, [0.0, 0.0, 0.0, 1.0]]).transpose()
    }
}

/// A run of joint matrices in one [`Viewport`](crate::Viewport), good until that is cleared.
/// Any number of instances may share it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Joints {
    pub(crate) start: usize,
    pub(crate) len: usize,
}

/// Where and how one copy of a mesh is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Instance {
    /// From posed space to world space. It may scale, shear and mirror.
    pub transform: Mat4,
    /// Linear RGB, which multiplies the base colour as far as each vertex allows. White by default.
    pub tint: [f32; 3],
    /// Linear RGB, and how far from 0 (the default) to 1 the tinted colour is blended towards it.
    /// Unlike a tint it shows on any base colour, so it suits team colours and hit flashes.
    pub wash: [f32; 4],
    /// From 0 to 1 (the default). Below 1 it is blended over everything solid, in no set order,
    /// and keeps its shadow.
    pub opacity: f32,
    /// What poses a skinned mesh. With `None`, the default, it is drawn as it was modelled.
    pub joints: Option<Joints>,
}

impl Instance {
    /// A solid, untinted instance placed by `transform`, a matrix or its columns.
    #[must_use]
    #[inline]
    pub fn new(transform: impl Into<Mat4>) -> Self {
        Self {
            transform: transform.into(),
            tint: [1.0; 3],
            wash: [0.0; 4],
            opacity: 1.0,
            joints: None,
        }
    }
}

impl Default for Instance {
    fn default() -> Self {
        Self::new(Mat4::identity())
    }
}

/// An instance as the vertex shader reads it.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct PackedInstance {
    pub(crate) transform: JointMatrix,
    pub(crate) tint_opacity: [f32; 4],
    pub(crate) wash: [f32; 4],
    pub(crate) first_joint: u32,
}

impl PackedInstance {
    pub(crate) const ATTRIBUTES: [wgpu::VertexAttribute; 6] = wgpu::vertex_attr_array![
        7 => Float32x4, 8 => Float32x4, 9 => Float32x4, 10 => Float32x4, 11 => Float32x4, 12 => Uint32,
    ];
}
