//! Babylon.js's left-handed space to glTF's right-handed one, by mirroring Z.
//!
//! Each conversion is its own inverse, so it also takes our results to Babylon.js.

use crate::{Quat, Vec3, rotation, vector};

/// A point or a direction in the other space.
#[must_use]
pub fn point(point: impl Into<[f32; 3]>) -> Vec3 {
    let point = vector::from_xyz(point);
    Vec3::new(point.x, point.y, -point.z)
}

/// A rotation, given as x, y, z, w, in the other space.
#[must_use]
pub fn rotation(xyzw: impl Into<[f32; 4]>) -> Quat {
    let [x, y, z, w] = xyzw.into();
    rotation::from_xyzw([-x, -y, z, w])
}
