use std::f32::consts::{PI, TAU};

use rig_math::{angle, scalar};

#[test]
fn the_seams_fall_inside_the_ranges() {
    for turns in [-2.0, -1.0, 0.0, 1.0, 2.0] {
        assert_eq!(angle::wrap_positive(turns * TAU).to_bits(), 0);
    }
    assert_eq!(angle::wrap_positive(-PI), PI);
    assert_eq!(angle::wrap_signed(PI), PI);
    assert_eq!(angle::wrap_signed(-PI), PI);
    assert!(angle::wrap_signed(PI.next_up()) > -PI);
}

#[test]
fn a_tiny_negative_angle_never_becomes_a_full_turn() {
    for tiny in [-1e-45, -1e-20, -1e-8, -2e-7, -1e-6] {
        assert!((0.0..TAU).contains(&angle::wrap_positive(tiny)));
        assert_eq!(angle::wrap_signed(tiny), tiny);
    }
}

#[test]
fn wrapping_keeps_the_direction() {
    for step in -5000_i16..5000 {
        let raw = f32::from(step) * 0.0123;
        let (positive, signed) = (angle::wrap_positive(raw), angle::wrap_signed(raw));
        assert!((0.0..TAU).contains(&positive) && (-PI..=PI).contains(&signed));
        for wrapped in [positive, signed].map(f64::from) {
            assert!((wrapped.sin() - f64::from(raw).sin()).abs() < 1e-5);
            assert!((wrapped.cos() - f64::from(raw).cos()).abs() < 1e-5);
        }
    }
}

#[test]
fn differences_go_the_short_way_round() {
    let (a, b) = (350_f32.to_radians(), 10_f32.to_radians());
    assert!((angle::delta(a, b).to_degrees() - 20.0).abs() < 1e-3);
    assert!((angle::delta(b, a).to_degrees() + 20.0).abs() < 1e-3);
    assert!((angle::smallest_difference(b, a).to_degrees() - 20.0).abs() < 1e-3);
}

#[test]
fn non_finite_angles_count_as_zero() {
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        assert_eq!([angle::wrap_positive(bad), angle::wrap_signed(bad)], [0.0; 2]);
    }
    assert_eq!(scalar::clamp(f32::NAN, 1.0, 2.0), 1.0);
    assert_eq!(scalar::asin(1.000_001), core::f32::consts::FRAC_PI_2);
}
