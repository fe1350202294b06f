use std::f32::consts::{FRAC_PI_2, PI};

use rig_math::{Vec3, ground, ground::Side, vector};

use crate::{any_vector, assert_near};

#[test]
fn projection_and_rejection_split_a_vector() {
    let (vector, onto) = (Vec3::new(3.0, 4.0, 5.0), Vec3::new(0.0, -7.0, 0.0));
    assert_near(vector::project(vector, onto), [0.0, 4.0, 0.0], 0.0);
    assert_near(vector::reject(vector, onto), [3.0, 0.0, 5.0], 0.0);
    assert_near(vector::project(vector, Vec3::zeros()), [0.0; 3], 0.0);
}

#[test]
fn any_finite_length_normalizes() {
    for size in [1e-42, 1e-25, 1.0, 1e25, 5e37] {
        let unit = vector::try_normalize(Vec3::new(3.0 * size, 0.0, -4.0 * size)).unwrap();
        assert_near(unit, [0.6, 0.0, -0.8], 1e-3);
    }
    for bad in [0.0, f32::NAN, f32::INFINITY] {
        assert_eq!(vector::try_normalize(Vec3::new(bad, 0.0, 0.0)), None);
        assert_eq!(vector::try_normalize(Vec3::new(0.0, 0.0, bad)), None);
    }
}

#[test]
fn a_perpendicular_exists_for_every_direction() {
    let mut rng = fastrand::Rng::with_seed(1);
    let random = std::iter::repeat_with(|| any_vector(&mut rng)).take(500);
    for direction in random.chain([Vec3::x(), Vec3::y(), -Vec3::y(), Vec3::z(), Vec3::zeros()]) {
        let square = vector::any_perpendicular(direction);
        assert!(square.dot(&direction).abs() < 1e-6 && (square.norm() - 1.0).abs() < 1e-6);
    }
}

#[test]
fn headings_turn_from_z_toward_x() {
    assert_eq!(ground::heading(Vec3::new(2.0, 9.0, 0.0)), FRAC_PI_2);
    assert_eq!(ground::heading(Vec3::new(0.0, 0.0, -1.0)), PI);
    assert_eq!(ground::heading(-Vec3::y()), 0.0);
    assert_near(ground::direction(-FRAC_PI_2), [-1.0, 0.0, 0.0], 1e-6);
    assert_near(ground::perpendicular(Vec3::new(0.0, 5.0, 2.0)), [2.0, 0.0, 0.0], 0.0);
}

#[test]
fn the_signed_angle_is_the_change_of_heading() {
    for (from, turn) in [(0.0, 1.0), (3.0, 0.5), (-3.0, -2.5), (1.0, 1e-4)] {
        let raised = ground::direction(from + turn) * 4.0 + Vec3::y();
        assert!((ground::signed_angle(ground::direction(from), raised) - turn).abs() < 1e-6);
    }
}

#[test]
fn a_camera_looking_along_minus_z_has_plus_x_on_its_right() {
    assert_eq!(ground::side(-Vec3::z(), Vec3::x()).to_string(), "RIGHT");
    assert_eq!(ground::side(-Vec3::z(), -Vec3::x()).to_string(), "LEFT");
    assert_eq!(ground::side(-Vec3::z(), -Vec3::z()), Side::Left);
}
