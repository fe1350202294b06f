//! Angles on a circle, in radians. A non-finite angle counts as 0.

use core::f32::consts::{PI, TAU};

use crate::scalar;

/// The same angle in `0..2π`; never 2π itself.
#[inline]
#[must_use]
pub fn wrap_positive(angle: f32) -> f32 {
    scalar::wrap(angle, TAU)
}

/// The same angle above -π and up to π. An angle already there is returned unchanged.
#[inline]
#[must_use]
pub fn wrap_signed(angle: f32) -> f32 {
    if angle > -PI && angle <= PI {
        return angle;
    }
    let positive = wrap_positive(angle);
    if positive > PI { positive - TAU } else { positive }
}

/// The shortest signed turn that takes `from` to `to`. A half turn is positive.
#[inline]
#[must_use]
pub fn delta(from: f32, to: f32) -> f32 {
    wrap_signed(to - from)
}

/// The size of the shortest turn between two angles, in `0..=π`.
#[inline]
#[must_use]
pub fn smallest_difference(a: f32, b: f32) -> f32 {
    delta(a, b).abs()
}
