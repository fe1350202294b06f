//! Checks against closed forms, glam, and positions recorded from Babylon.js.

mod angles;
mod orbits;
mod rotations;
pub mod stored;
mod transforms;
mod vectors;
mod views;

use fastrand::Rng;
use rig_math::{Quat, Vec3, rotation};

fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

fn any_vector(rng: &mut Rng) -> Vec3 {
    Vec3::from_fn(|_, _| between(rng, -1.0, 1.0))
}

fn any_rotation(rng: &mut Rng) -> Quat {
    rotation::from_xyzw([(); 4].map(|()| between(rng, -1.0, 1.0)))
}

/// The angle between two rotations, worked out in `f64` with none of the code under test.
fn gap(a: Quat, b: impl Into<[f32; 4]>) -> f64 {
    let wide = |xyzw: [f32; 4]| glam::Vec4::from(xyzw).as_dvec4().normalize();
    let (a, b) = (wide(a.coords.into()), wide(b.into()));
    4.0 * (0.5 * (a - b).length().min((a + b).length())).asin()
}

#[track_caller]
fn assert_near(found: Vec3, expected: impl Into<[f32; 3]>, tolerance: f32) {
    let expected = Vec3::from(expected.into());
    assert!((found - expected).norm() <= tolerance, "{found:?} is not {expected:?}");
}
