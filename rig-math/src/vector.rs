//! Projection and normalization that never make a NaN from finite input.

use crate::{Vec3, scalar};

/// Squared lengths in this range neither overflow nor lose bits to underflow.
const SAFE_LENGTH_SQUARED: core::ops::Range<f32> = 1e-30..1e30;

/// A [`Vec3`] from an array, or from a glam, mint or nalgebra vector or point.
#[inline]
#[must_use]
pub fn from_xyz(xyz: impl Into<[f32; 3]>) -> Vec3 {
    Vec3::from(xyz.into())
}

/// Whether no component is NaN or infinite.
#[inline]
#[must_use]
pub fn is_finite(vector: Vec3) -> bool {
    vector.x.is_finite() & vector.y.is_finite() & vector.z.is_finite()
}

/// The length of `vector`.
#[inline]
#[must_use]
pub fn length(vector: Vec3) -> f32 {
    scalar::sqrt(vector.dot(&vector))
}

/// The unit vector along `vector`, however long or short; `None` if it is zero or not finite.
#[inline]
#[must_use]
pub fn try_normalize(vector: Vec3) -> Option<Vec3> {
    let length_squared = vector.dot(&vector);
    if SAFE_LENGTH_SQUARED.contains(&length_squared) {
        return Some(vector / scalar::sqrt(length_squared));
    }
    let largest = scalar::max(vector.x.abs(), scalar::max(vector.y.abs(), vector.z.abs()));
    let rescaled = vector / largest;
    is_finite(rescaled).then(|| rescaled / length(rescaled))
}

/// The unit vector along `vector`, or `fallback` if it is zero or not finite.
#[inline]
#[must_use]
pub fn normalize_or(vector: Vec3, fallback: Vec3) -> Vec3 {
    try_normalize(vector).unwrap_or(fallback)
}

/// The part of `vector` that lies along `onto`; zero if `onto` is zero.
#[inline]
#[must_use]
pub fn project(vector: Vec3, onto: Vec3) -> Vec3 {
    try_normalize(onto).map_or_else(Vec3::zeros, |unit| unit * vector.dot(&unit))
}

/// The part of `vector` that is square to `from`; all of it if `from` is zero.
#[inline]
#[must_use]
pub fn reject(vector: Vec3, from: Vec3) -> Vec3 {
    vector - project(vector, from)
}

/// A unit vector square to `vector`, as near +Y as is well defined; +Y if `vector` is zero.
#[must_use]
pub fn any_perpendicular(vector: Vec3) -> Vec3 {
    let unit = normalize_or(vector, Vec3::z());
    let seed = if unit.y.abs() < 0.9 { Vec3::y() } else { Vec3::z() };
    normalize_or(reject(seed, unit), seed)
}

/// The angle between two directions, in `0..=π`, accurate near both ends; 0 if either is zero.
#[must_use]
pub fn angle_between(a: Vec3, b: Vec3) -> f32 {
    match (try_normalize(a), try_normalize(b)) {
        (Some(a), Some(b)) => scalar::atan2(length(a.cross(&b)), a.dot(&b)),
        _ => 0.0,
    }
}
