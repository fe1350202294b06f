//! The original camera, against traces of the add-on itself.

use rig_fight::{
    Player, Side, Skipped,
    classic::{Camera, Config, Settings},
    rig_math::{angle, rotation},
};

use crate::track::{TICK, apart, at};

fn check_trace(path: &std::path::Path) {
    let text = std::fs::read_to_string(path).unwrap();
    let (config, mut camera, mut last_side) = (Config::default(), Camera::new(), None);
    assert!(text.lines().count() > 180);
    for row in text.lines().skip(1) {
        let (numbers, side) = row.rsplit_once(',').unwrap();
        let n: Vec<f32> = numbers.split(',').map(|cell| cell.parse().unwrap()).collect();
        let step = camera.step(&config, [n[1], n[2], n[3]], [n[4], n[5], n[6]], TICK);
        let (target, pose) = (camera.target(), camera.pose());
        let lengths = [target.position, pose.position].concat().into_iter().zip(&n[8..14]);
        let angles =
            [(target.yaw, n[7]), (pose.pitch, n[14]), (pose.yaw, n[15]), (pose.roll, n[16])];
        let errors = lengths.map(|(ours, theirs)| (ours - theirs).abs());
        for error in
            errors.chain(angles.map(|(ours, theirs)| angle::smallest_difference(ours, theirs)))
        {
            assert!(error < 1e-4, "{path:?} is off by {error} at {row}");
        }
        assert_eq!(camera.side(Player::One).to_string(), side, "{path:?} at {row}");
        assert_eq!(camera.side(Player::Two), camera.side(Player::One).opposite());
        assert_eq!(step.sides_changed(), last_side.replace(side).is_some_and(|last| last != side));
    }
}

#[test]
fn it_matches_all_eleven_traces() {
    let folder = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/data/classic"));
    assert_eq!(folder.unwrap().map(|file| check_trace(&file.unwrap().path())).count(), 11);
}

#[test]
fn bad_input_is_skipped() {
    let (config, mut camera) = (Config::default(), Camera::new());
    for (x, dt) in
        [(f32::NAN, TICK), (f32::INFINITY, TICK), (1e30, TICK), (0.0, -1.0), (0.0, f32::NAN)]
    {
        let cause = if x == 0.0 { Skipped::Time } else { Skipped::Position };
        assert_eq!(camera.step(&config, [x, 0.0, 0.0], [1.0, 0.0, 0.0], dt).skipped, Some(cause));
        assert_eq!(camera, Camera::new());
    }
}

#[test]
fn an_exact_quarter_turn_ends_square() {
    let (config, mut camera) = (Config::default(), Camera::new());
    for _ in 0..200 {
        camera.step(&config, at(0.0, 0.0, -1.0), at(0.0, 0.0, 1.0), TICK);
    }
    assert!(camera.view(1.0).right().z > 0.9999);
    assert_eq!(camera.side(Player::One), Side::Left);
}

#[test]
fn a_long_step_stops_at_the_target() {
    let (mut camera, [p1, p2]) = (Camera::new(), apart(10.0));
    camera.step(&Config::default(), p1, p2, 0.3);
    assert_eq!(camera.pose().position, [0.0, 4.0, 10.0]);
}

#[test]
fn without_easing_it_takes_its_settings_at_once() {
    let mut settings = Settings::default();
    (settings.easing, settings.distance_m, settings.height_m) = (false, 3.0, 1.0);
    (settings.top_down_deg, settings.tilt_deg, settings.zoom_threshold_m) = (20.0, 5.0, 12.0);
    let (mut camera, [p1, p2]) = (Camera::new(), apart(10.0));
    camera.step(&settings.validate().unwrap(), p1, p2, TICK);
    let expected = rotation::from_yaw_pitch_roll(0.0, -20f32.to_radians(), 5f32.to_radians());
    assert_eq!(camera.view(1.0).eye, at(0.0, 1.0, 3.0));
    assert!(rotation::angle_between(camera.view(1.0).rotation, expected) < 1e-5);
    assert_eq!(camera.view(0.5).eye, at(0.0, 1.5, 4.5));
}
