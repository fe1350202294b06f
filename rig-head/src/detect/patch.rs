//! A piece of surface, known by its sums.

use core::ops::AddAssign;

use rig_math::nalgebra::{Matrix3, Vector4};
use rig_math::{Mat4, Vec3, scalar, vector};

/// Weighted points: how many, where their centre is, and how they spread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Patch {
    pub weight: f32,
    /// The weighted sum of each point `[x, y, z, 1]` times its own transpose.
    moments: Mat4,
    /// The sum of its triangles' corners, and their number.
    pub corners: Vector4<f32>,
}

impl Patch {
    /// A point that is a corner of so many triangles. It is empty unless it has weight and is finite.
    pub(super) fn at(point: Vec3, weight: f32, corners: f32) -> Self {
        let point = point.push(1.0);
        let moments = point * weight * point.transpose();
        let patch = Self { weight, moments, corners: point * corners };
        if weight > 0.0 && moments.trace().is_finite() { patch } else { Self::default() }
    }

    pub(super) fn centre(&self) -> Option<Vec3> {
        Some(self.moments.column(3).xyz() / self.weight).filter(|&it| vector::is_finite(it))
    }

    fn covariance(&self) -> Matrix3<f32> {
        let squares = self.moments.fixed_view::<3, 3>(0, 0) / self.weight;
        self.centre().map_or(Matrix3::zeros(), |centre| squares - centre * centre.transpose())
    }

    /// The root mean square distance of the points from their centre.
    pub(super) fn radius(&self) -> f32 {
        scalar::sqrt(scalar::max(self.covariance().trace(), 0.0))
    }

    /// How its spread is shared among the directions, if it came from a mesh.
    fn proportions(&self) -> Option<Matrix3<f32>> {
        (self.corners.w > 0.0).then(|| self.covariance() / self.covariance().trace())
    }

    /// From 0 for a ball or a cube, to 1 for a sheet or a rod.
    pub(super) fn flatness(&self) -> f32 {
        self.proportions().map_or(0.0, |it| (1.0 - (3.0 * it).determinant()).abs())
    }

    /// The way that its lower part juts out from under its upper, as a foot or a chin does.
    pub(super) fn jut(&self, up: Vec3) -> Vec3 {
        self.proportions().map_or(Vec3::zeros(), |shares| shares * -up)
    }

    /// From its centre to where its triangles crowd, in radii. Not finite if it has none.
    pub(super) fn detail(&self) -> Vec3 {
        (self.corners.xyz() / self.corners.w - self.centre().unwrap_or_default()) / self.radius()
    }

    /// Whether `point` is within this many radii of its centre.
    pub(super) fn surrounds(&self, point: Vec3, radii: f32) -> bool {
        self.centre().is_some_and(|centre| vector::length(point - centre) < radii * self.radius())
    }

    /// The patch in the space that `matrix` leads to, its weight multiplied by `factor`.
    pub(super) fn moved(&self, matrix: &Mat4, factor: f32) -> Self {
        let moments = matrix * (self.moments * factor) * matrix.transpose();
        Self { weight: self.weight * factor, moments, corners: matrix * self.corners }
    }
}

impl AddAssign for Patch {
    fn add_assign(&mut self, other: Self) {
        self.weight += other.weight;
        self.moments += other.moments;
        self.corners += other.corners;
    }
}
