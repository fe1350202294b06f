use std::f32::consts::{FRAC_PI_2, PI};

use fastrand::Rng;
use glam::{DQuat, EulerRot};
use rig_math::{Quat, Vec3, rotation, vector};

use crate::{any_rotation, any_vector, assert_near, between, gap};

#[test]
fn euler_angles_are_yaw_then_pitch_then_roll() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..1000 {
        let [yaw, pitch, roll] = [3.1, 1.5, 3.1].map(|most| between(&mut rng, -most, most));
        let ours = rotation::from_yaw_pitch_roll(yaw, pitch, roll);
        assert!(gap(ours, glam::Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll)) < 1e-6);
        let back = rotation::to_yaw_pitch_roll(ours);
        assert_near(Vec3::new(yaw, pitch, roll), back, 2e-5);
    }
}

#[test]
fn euler_angles_at_and_near_a_pole_give_the_same_rotation_back() {
    for off in [0.0, 1e-7, 1e-6, 2e-5, 1e-4, 1e-3] {
        for pitch in [FRAC_PI_2 - off, off - FRAC_PI_2] {
            let before = rotation::from_yaw_pitch_roll(0.7, pitch, -1.9);
            let (yaw, pitch, roll) = rotation::to_yaw_pitch_roll(before);
            assert!(gap(before, rotation::from_yaw_pitch_roll(yaw, pitch, roll).coords) < 3e-5);
        }
    }
}

#[test]
fn between_reaches_its_target_from_tiny_turns_to_opposite_directions() {
    let mut rng = Rng::with_seed(3);
    for angle in [0.0, 1e-5, 1e-4, 1e-3, 1.0, PI - 1e-3, PI - 1e-5, PI - 1e-6, PI] {
        for _ in 0..200 {
            let from = any_vector(&mut rng).normalize();
            let axis = from.cross(&any_vector(&mut rng));
            let to = rotation::from_axis_angle(axis, angle) * from;
            assert_near(rotation::between(from, to * 3.0) * from, to, 3e-6);
        }
    }
    assert_eq!(rotation::between(Vec3::zeros(), Vec3::x()), Quat::identity());
}

#[test]
fn look_aims_minus_z_with_no_roll_even_along_up() {
    let mut rng = Rng::with_seed(4);
    let random = std::iter::repeat_with(|| any_vector(&mut rng).normalize()).take(1000);
    for forward in random.chain([Vec3::y(), -Vec3::y(), Vec3::z(), -Vec3::z()]) {
        let look = rotation::look(forward, Vec3::y());
        assert_near(look * -Vec3::z(), forward, 2e-6);
        assert!((look * Vec3::x()).y.abs() < 1e-6 && (look * Vec3::y()).y > -1e-6);
    }
    assert_eq!(rotation::look(Vec3::zeros(), Vec3::y()), Quat::identity());
}

fn exact_slerp(from: Quat, to: Quat, t: f32) -> [f32; 4] {
    let wide = |q: Quat| glam::Quat::from_array(rotation::to_xyzw(q)).as_dquat().normalize();
    let turn = wide(from).inverse() * wide(to);
    let turn = if turn.w < 0.0 { -turn } else { turn };
    let angle = 2.0 * turn.xyz().length().atan2(turn.w) * f64::from(t);
    (wide(from) * DQuat::from_scaled_axis(turn.xyz().normalize_or_zero() * angle)).as_quat().into()
}

#[test]
fn slerp_is_within_ten_microradians_on_arcs_of_every_length() {
    let mut rng = Rng::with_seed(5);
    for round in 0..50_000 {
        let from = any_rotation(&mut rng);
        let longest = [1e-4, 1e-2, 1.0, PI - 1e-3][round % 4];
        let to = from * rotation::from_axis_angle(any_vector(&mut rng), longest * rng.f32());
        let to = if rng.bool() { to } else { rotation::from_xyzw(-to.coords) };
        let t = rng.f32();
        assert!(gap(rotation::slerp(from, to, t), exact_slerp(from, to, t)) < 1e-5);
    }
}

#[test]
fn blends_survive_opposite_signs_and_bad_fractions() {
    let q = rotation::from_yaw(1.0);
    let negated = rotation::from_xyzw(-q.coords);
    assert!(gap(rotation::nlerp(q, negated, 0.5), q.coords) < 1e-6);
    assert!(gap(rotation::slerp(q, negated, 0.5), q.coords) < 1e-6);
    for bad in [f32::NAN, f32::INFINITY] {
        assert_eq!(rotation::slerp(q, Quat::identity(), bad), q);
        assert_eq!(rotation::from_axis_angle(Vec3::x(), bad), Quat::identity());
    }
    assert_eq!(rotation::from_xyzw([0.0; 4]), Quat::identity());
}

#[test]
fn tiny_angles_are_measured_accurately() {
    let turn = rotation::from_yaw(1e-5);
    assert!((rotation::angle_between(Quat::identity(), turn) - 1e-5).abs() < 1e-9);
    assert!((vector::angle_between(Vec3::z(), turn * Vec3::z()) - 1e-5).abs() < 1e-9);
}
