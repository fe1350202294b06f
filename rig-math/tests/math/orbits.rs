use std::f32::consts::FRAC_PI_2;

use glam::EulerRot;
use rig_math::{Orbit, Vec3, angle, babylon, rotation};

use crate::{assert_near, gap};

#[test]
fn orbits_match_babylon_both_ways() {
    let rows: Vec<&str> = include_str!("../data/orbit.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 600);
    for row in rows {
        let cells: Vec<f32> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        let point = |at: usize| babylon::point([cells[at], cells[at + 1], cells[at + 2]]);
        let (orbit, target, position) =
            (Orbit::new(cells[0], cells[1], cells[2]), point(3), point(6));
        assert_near(orbit.position(target), position, 1e-4);

        let found = Orbit::from_position(position, target);
        assert!(
            (found.beta - orbit.beta).abs() < 1e-4 && (found.radius - orbit.radius).abs() < 1e-4
        );
        assert!(angle::smallest_difference(found.alpha, orbit.alpha) < 1e-4, "{row}");
    }
}

#[test]
fn a_camera_on_or_over_its_target_has_finite_angles() {
    assert_eq!(Orbit::from_position([1.0; 3], [1.0; 3]), Orbit::new(0.0, FRAC_PI_2, 0.0));
    assert_eq!(Orbit::from_position([0.0, 2.0, 0.0], [0.0; 3]), Orbit::new(0.0, 0.0, 2.0));
}

#[test]
fn converted_rotations_move_converted_points() {
    let theirs = glam::Quat::from_euler(EulerRot::YXZ, 0.4, -0.9, 2.0);
    let point = glam::Vec3::new(1.0, 2.0, 3.0);
    let ours = babylon::rotation(theirs);
    assert_near(ours * babylon::point(point), babylon::point(theirs * point), 1e-5);
    assert_near(babylon::point([0.0, 0.0, -1.0]), Vec3::z(), 0.0);
    assert!(gap(ours, rotation::from_yaw_pitch_roll(-0.4, 0.9, 2.0).coords) < 1e-6);
}
