use std::collections::HashMap;

use rig_anim::Tween;
use rig_head::classic::{Config, Settings, Tracker};
use rig_math::{Orbit, Vec3, babylon, rotation};

use crate::support::*;

const TOLERANCE: f32 = 1e-4;

struct Row(HashMap<&'static str, f32>);

impl Row {
    fn get(&self, column: &str) -> f32 {
        self.0[column]
    }

    fn group<const N: usize>(&self, prefix: &str) -> [f32; N] {
        std::array::from_fn(|axis| self.get(&format!("{prefix}{}", ["x", "y", "z", "w"][axis])))
    }

    fn camera(&self) -> Orbit {
        Orbit::new(self.get("alpha"), self.get("beta"), 5.0)
    }
}

fn rows(table: &'static str, count: usize) -> Vec<Row> {
    let mut lines = table.lines();
    let header = lines.next().unwrap().split(',');
    let row = |line: &str| {
        Row(header.clone().zip(line.split(',').map(|cell| cell.parse().unwrap())).collect())
    };
    let rows: Vec<Row> = lines.map(row).collect();
    assert_eq!(rows.len(), count);
    rows
}

#[test]
fn orbit_positions_match_the_recording() {
    for row in rows(include_str!("../data/orbit.csv"), 600) {
        let orbit = Orbit::new(row.get("alpha"), row.get("beta"), row.get("radius"));
        let position = orbit.position(babylon::point(row.group("target_")));
        assert!((position - babylon::point(row.group("pos_"))).amax() < TOLERANCE);
    }
}

#[test]
fn side_and_neck_rotation_match_the_recording() {
    let mut actor = Actor::human();
    for row in rows(include_str!("../data/neck.csv"), 700) {
        actor.body.rotation = babylon::rotation(row.group("player_q"));
        let from_position = Orbit::from_position(row.camera().position(EYE), EYE);
        for camera in [row.camera(), from_position] {
            let mut tracker = Tracker::new();
            let turn =
                tracker.step(&Config::default(), &actor.rig, &actor.pose, actor.body, camera, DT);
            assert_eq!(turn.in_front(), row.get("in_front") == 1.0);
            assert!((tracker.neck_pitch() - row.get("neck_pitch")).abs() < TOLERANCE);
            assert!(
                rotation::angle_between(
                    turn.rotations()[2],
                    rotation::from_xyzw(row.group("neck_q"))
                ) < TOLERANCE
            );
        }
    }
}

#[test]
fn eased_rotations_match_the_recording() {
    for row in rows(include_str!("../data/ease.csv"), 443) {
        let [from, to, expected] =
            ["from_", "to_", "q_"].map(|name| rotation::from_xyzw(row.group(name)));
        assert!(
            rotation::angle_between(Tween::new(from, to, 1.0).sample(row.get("t")), expected)
                < TOLERANCE
        );
    }
}

#[test]
fn a_drag_matches_the_recording() {
    let mut tracker = Tracker::new();
    for row in rows(include_str!("../data/drag.csv"), 540) {
        tracker.follow(&Config::default(), Vec3::z(), row.camera(), DT).unwrap();
        assert_eq!(tracker.in_front(), row.get("in_front") == 1.0);
        assert!((tracker.goal_pitch() - row.get("goal_pitch")).abs() < TOLERANCE);
        assert!(
            (tracker.neck_pitch() - row.get("neck_pitch")).abs() < TOLERANCE,
            "{}",
            row.get("frame")
        );
    }
}

#[test]
fn a_drag_is_followed_at_rates_that_fill_the_stack() {
    // The original lags 229 ms at 240 Hz, and less at higher rates.
    for (hz, lag_s) in [(240, 0.21..0.25), (1000, 0.1..0.23)] {
        let mut tracker = Tracker::new();
        for frame in 0..3 * hz {
            let camera = Orbit::new(-1.5, 0.8 + 0.4 * frame as f32 / hz as f32, 5.0);
            tracker.follow(&Config::default(), Vec3::z(), camera, 1.0 / hz as f32).unwrap();
        }
        let lag = (tracker.goal_pitch() - tracker.neck_pitch()) / 0.4;
        assert!(lag_s.contains(&lag), "{hz} Hz: {lag}");
    }
}

#[test]
fn positive_pitch_is_chin_down_on_any_rig_and_clips_leave_its_neck_alone() {
    let mut rng = fastrand::Rng::with_seed(8);
    let mut settings = Settings::default();
    settings.front_offset_rad = 1.0;
    for _ in 0..100 {
        let mut actor =
            crate::random_rigs::any_actor(&mut rng, crate::random_rigs::Scales::Mirrored, 1.0);
        let neck = actor.rig.neck().next().unwrap_or(actor.rig.head());
        actor.pose[neck].rotation *= any_turn(&mut rng, 40.0);
        let heading = angles(actor.body.transform_vector(actor.rig.facing())).0;
        let camera =
            Orbit::from_position(toward(heading, 90.0 - 1.5f32.to_degrees()), Vec3::zeros());
        let turn = Tracker::new().step(
            &settings.validate().unwrap(),
            &actor.rig,
            &actor.pose,
            actor.body,
            camera,
            DT,
        );
        assert!(degrees_between(turn.gaze(), toward(heading, -0.5f32.to_degrees())) < 0.02);
    }
}

#[test]
fn in_front_the_original_only_nods_27_degrees_low_and_ours_aims() {
    let (config, mut misses) = (Config::default(), Vec::new());
    for (yaw, pitch) in
        (-6..=6).flat_map(|yaw| (-3..=3).map(move |pitch| (10.0 * yaw as f32, 10.0 * pitch as f32)))
    {
        let (mut actor, mut tracker, camera) =
            (Actor::human(), Tracker::new(), EYE + toward(yaw, pitch) * 3.0);
        let (Actor { rig, pose, body, .. }, around) = (&actor, Orbit::from_position(camera, EYE));
        let turn = (0..120)
            .map(|_| tracker.step(&config, rig, pose, *body, around, 1.0 / 60.0))
            .fold(None, |_, turn| Some(turn))
            .unwrap();
        let original = degrees_between(turn.gaze(), camera - turn.eye());
        let nodding = degrees_between(toward(0.0, pitch - 27.0), toward(yaw, pitch));
        misses.push([original, nodding, actor.settle(orbit(yaw, pitch)).miss(camera)]);
    }
    let [original, nodding, ours] =
        [0, 1, 2].map(|which| misses.iter().map(|it| it[which]).sum::<f32>() / misses.len() as f32);
    println!("mean miss: the original {original} degrees, ours {ours}");
    assert!((original - nodding).abs() < 2.0 && ours < 0.01);
}
