//! The two trigonometric functions of an ordinary tick, as short polynomials.
//!
//! Each sits in the middle of the step's one long chain of dependent operations, where the general
//! functions of `rig_math::scalar` cost a fifth of the whole. Both are good to a few units in the
//! last place, and exactly odd, so that a mirrored fight gives a mirrored camera.

use core::f32::consts::{FRAC_PI_2, PI};

use rig_math::scalar;

/// The angle of the unit vector (`x`, `y`) from +X, in -π..=π.
#[inline]
pub(crate) fn angle_of(x: f32, y: f32) -> f32 {
    let steep = y.abs() > x.abs();
    let t = scalar::min(x.abs(), y.abs()) / scalar::max(x.abs(), y.abs());
    // A near-minimax fit of (atan(t) / t - 1) / t² over 0..=1.
    let (t2, t4) = (t * t, (t * t) * (t * t));
    let low = (-0.333_329_86 + t2 * 0.199_903_8) + t4 * (-0.141_858_53 + t2 * 0.105_734_86);
    let high = (-0.073_658_116 + t2 * 0.041_111_805) + t4 * (-0.015_126_603 + t2 * 0.002_620_812_7);
    let octant = t + (t * t2) * (low + (t4 * t4) * high);
    let quadrant = if steep { FRAC_PI_2 - octant } else { octant };
    (if x < 0.0 { PI - quadrant } else { quadrant }).copysign(y)
}

/// The sine and cosine of half of `angle`, which is in -π..=π, from their series. The last
/// term of each is adjusted to stand for those left out.
#[inline]
pub(crate) fn half_sin_cos(angle: f32) -> (f32, f32) {
    let x = 0.5 * angle;
    let (x2, x4) = (x * x, (x * x) * (x * x));
    let sin = (x2 * (1.0 / 120.0) - 1.0 / 6.0)
        + x4 * ((x2 * (1.0 / 362_880.0) - 1.0 / 5040.0) - x4 * (1.0 / 40_550_000.0));
    let cos = (x2 * (1.0 / 24.0) - 0.5)
        + x4 * ((x2 * (1.0 / 40_320.0) - 1.0 / 720.0) - x4 * (1.0 / 3_696_000.0));
    (x + (x * x2) * sin, 1.0 + x2 * cos)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn both_agree_with_double_precision() {
        for step in -20_000..=20_000 {
            let angle = PI * (step as f32 / 20_000.0);
            let (sin, cos) = f64::from(angle).sin_cos();
            let turn = f64::from(angle_of(cos as f32, sin as f32)) - f64::from(angle);
            assert!(turn.sin().abs() < 5e-7 && turn.cos() > 0.0, "the angle {angle}");

            let (ours, exact) = (half_sin_cos(angle), (0.5 * f64::from(angle)).sin_cos());
            assert!((f64::from(ours.0) - exact.0).abs() < 3e-7, "the sine of half {angle}");
            assert!((f64::from(ours.1) - exact.1).abs() < 3e-7, "the cosine of half {angle}");
        }
    }
}
