//! Rotations that are portable and defined in every degenerate case.
//!
//! nalgebra's own constructors and `slerp` call the platform's maths, and several give NaN or
//! `None` for parallel or opposite input. These give the nearest sensible rotation instead.

use nalgebra::{Quaternion, Vector4};

use crate::{Quat, Vec3, ground, scalar, vector};

/// The rotation with these x, y, z, w components, normalized; `None` if zero or not finite.
#[inline]
#[must_use]
pub fn try_from_xyzw(xyzw: impl Into<[f32; 4]>) -> Option<Quat> {
    let coords = Vector4::from(xyzw.into());
    let length_squared = coords.dot(&coords);
    length_squared
        .is_normal()
        .then(|| Quat::new_unchecked(Quaternion::from(coords / scalar::sqrt(length_squared))))
}

/// The rotation with these x, y, z, w components, normalized; the identity if zero or not finite.
#[inline]
#[must_use]
pub fn from_xyzw(xyzw: impl Into<[f32; 4]>) -> Quat {
    try_from_xyzw(xyzw).unwrap_or_else(Quat::identity)
}

/// The components in the order that glam, glTF and most engines use.
#[inline]
#[must_use]
pub fn to_xyzw(rotation: Quat) -> [f32; 4] {
    rotation.coords.into()
}

/// Whether no component is NaN or infinite.
#[inline]
#[must_use]
pub fn is_finite(rotation: Quat) -> bool {
    to_xyzw(rotation).iter().all(|component| component.is_finite())
}

/// A right-handed turn of `angle` radians about `axis`; the identity if the axis is zero.
#[inline]
#[must_use]
pub fn from_axis_angle(axis: Vec3, angle: f32) -> Quat {
    match vector::try_normalize(axis) {
        Some(axis) if angle.is_finite() => {
            let (sin, cos) = scalar::sin_cos(0.5 * angle);
            Quat::new_unchecked(Quaternion::from_parts(cos, axis * sin))
        }
        _ => Quat::identity(),
    }
}

/// A turn of `yaw` radians about +Y.
#[inline]
#[must_use]
pub fn from_yaw(yaw: f32) -> Quat {
    from_axis_angle(Vec3::y(), yaw)
}

/// `Ry(yaw) * Rx(pitch) * Rz(roll)`. Positive pitch tips a camera up, and a +Z face down.
#[inline]
#[must_use]
pub fn from_yaw_pitch_roll(yaw: f32, pitch: f32, roll: f32) -> Quat {
    let half = |angle: f32| scalar::sin_cos(if angle.is_finite() { 0.5 * angle } else { 0.0 });
    let ((sy, cy), (sp, cp), (sr, cr)) = (half(yaw), half(pitch), half(roll));
    Quat::new_unchecked(Quaternion::new(
        cy * cp * cr + sy * sp * sr,
        cy * sp * cr + sy * cp * sr,
        sy * cp * cr - cy * sp * sr,
        cy * cp * sr - sy * sp * cr,
    ))
}

/// The inverse of [`from_yaw_pitch_roll`]. Straight up or down, the roll is 0.
#[must_use]
pub fn to_yaw_pitch_roll(rotation: Quat) -> (f32, f32, f32) {
    /// Within this many radians of vertical, rounding decides the back vector's heading.
    const POLE: f32 = 1e-5;
    let (right, up, back) = (rotation * Vec3::x(), rotation * Vec3::y(), rotation * Vec3::z());
    let level = vector::length(ground::flatten(back));
    let pitch = scalar::atan2(-back.y, level);
    if level <= POLE {
        return (ground::heading(-ground::perpendicular(right)), pitch, 0.0);
    }
    // The roll is measured from the yaw as computed, so that their errors cancel near a pole.
    let level_right = ground::perpendicular(back);
    let roll = scalar::atan2(-up.dot(&level_right), right.dot(&level_right));
    (ground::heading(back), pitch, roll)
}

/// The shortest turn that takes the direction `from` to the direction `to`.
///
/// Opposite directions give a half turn about an axis near +Y; a zero one gives the identity.
#[must_use]
pub fn between(from: Vec3, to: Vec3) -> Quat {
    let (Some(from), Some(to)) = (vector::try_normalize(from), vector::try_normalize(to)) else {
        return Quat::identity();
    };
    // The sum is exact where the two nearly cancel, which keeps the axis square to `from`.
    let sum = from + to;
    let axis = from.cross(&sum);
    let cos = 0.5 * sum.dot(&sum);
    if cos < 1.0 && vector::length(axis) < 1e-6 {
        return Quat::new_unchecked(Quaternion::from_imag(vector::any_perpendicular(from)));
    }
    from_xyzw([axis.x, axis.y, axis.z, cos])
}

/// The rotation of a character that faces `forward` (its +Z), with its +Y as near `up` as can be.
///
/// If `up` is parallel to `forward` another is chosen; a zero `forward` gives the identity.
#[must_use]
pub fn face(forward: Vec3, up: Vec3) -> Quat {
    let Some(z) = vector::try_normalize(forward) else { return Quat::identity() };
    let across = vector::normalize_or(up, Vec3::y()).cross(&z);
    let across =
        if vector::length(across) > 1e-6 { across } else { vector::any_perpendicular(z).cross(&z) };
    let y = vector::normalize_or(z.cross(&across), Vec3::y());
    from_axes(y.cross(&z), y, z)
}

/// The rotation of a camera that looks along `forward` (its -Z). Otherwise as [`face`].
#[inline]
#[must_use]
pub fn look(forward: Vec3, up: Vec3) -> Quat {
    face(-forward, up)
}

/// Takes the unit axes to a right-handed orthonormal basis, solving for the largest component.
fn from_axes(x: Vec3, y: Vec3, z: Vec3) -> Quat {
    from_xyzw(if x.x + y.y + z.z > 0.0 {
        [y.z - z.y, z.x - x.z, x.y - y.x, 1.0 + x.x + y.y + z.z]
    } else if x.x >= y.y && x.x >= z.z {
        [1.0 + x.x - y.y - z.z, y.x + x.y, z.x + x.z, y.z - z.y]
    } else if y.y >= z.z {
        [y.x + x.y, 1.0 - x.x + y.y - z.z, z.y + y.z, z.x - x.z]
    } else {
        [z.x + x.z, z.y + y.z, 1.0 - x.x - y.y + z.z, x.y - y.x]
    })
}

/// The size of the shortest turn between two rotations, in `0..=π`, accurate when it is tiny.
#[must_use]
pub fn angle_between(a: Quat, b: Quat) -> f32 {
    let turn = a.inverse() * b;
    2.0 * scalar::atan2(vector::length(turn.imag()), turn.w.abs())
}

/// A normalized straight blend along the shortest arc: the path of [`slerp`] at an uneven speed.
#[inline]
#[must_use]
pub fn nlerp(from: Quat, to: Quat, t: f32) -> Quat {
    let sign = if from.coords.dot(&to.coords) < 0.0 { -1.0 } else { 1.0 };
    try_from_xyzw(from.coords * (1.0 - t) + to.coords * (sign * t)).unwrap_or(from)
}

/// A blend at constant speed along the shortest arc, within 1e-5 rad for `t` in 0..=1.
///
/// It returns `from` and `to` exactly at the ends, and `from` for a non-finite `t`. Outside 0..=1
/// it continues along the arc, less accurately, for curves that overshoot.
#[inline]
#[must_use]
pub fn slerp(from: Quat, to: Quat, t: f32) -> Quat {
    if t == 0.0 || t == 1.0 {
        return if t == 0.0 { from } else { to };
    }
    // The weights sin(tθ) / sin θ are proportional to t sinc(tθ), which needs only θ² and has no
    // special case at θ = 0. Normalizing supplies the common factor.
    let cos = from.coords.dot(&to.coords);
    let arc_squared = acos_squared(cos.abs());
    let weight = |t: f32| t * sinc_of_square(t * t * arc_squared);
    let blend = from.coords * weight(1.0 - t) + to.coords * (weight(t) * 1.0f32.copysign(cos));
    try_from_xyzw(blend).unwrap_or(from)
}

/// `acos(cos)²` for `cos` in 0..=1, from its series in `u = 1 - cos`. The last three terms are
/// fitted to stand for those left out, which keeps the error under 1e-5.
#[inline]
fn acos_squared(cos: f32) -> f32 {
    let u = 1.0 - cos;
    let u2 = u * u;
    let low = (2.0 + u * (1.0 / 3.0)) + u2 * (4.0 / 45.0 + u * (1.0 / 35.0));
    let high = (16.0 / 1575.0 + u * 0.004_07) + u2 * (0.000_56 + u * 0.001_818);
    u * (low + u2 * u2 * high)
}

/// `sin(x) / x` from its series in `x²`, within 3e-6 up to π/2.
#[inline]
fn sinc_of_square(x2: f32) -> f32 {
    let x4 = x2 * x2;
    (1.0 - x2 * (1.0 / 6.0)) + x4 * ((1.0 / 120.0 - x2 * (1.0 / 5040.0)) + x4 * 2.695e-6)
}
