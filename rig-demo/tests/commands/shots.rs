//! Shot files, in TOML and from Blender.

use rig_math::{Vec3, rotation};

use crate::run::{Csv, Desk, FIGHT_HEADER};

/// Both are made by `scripts/camera_fixture.py`. The second is Blender's own account of the first.
const CAMERAS: &[u8] = include_bytes!("data/cameras.glb");
const POSES: &str = include_str!("data/cameras.csv");

/// A recording of `rows` ticks that starts with `event`, and has the fighters at `feet(tick)`.
fn recording(event: &str, rows: u8, feet: impl Fn(f32) -> [f32; 2]) -> String {
    let row = |tick: u8| {
        let [p1, p2] = feet(tick.into());
        format!("{p1},0,0,{p2},0,0,2,{}\n", if tick == 0 { event } else { "" })
    };
    format!("{FIGHT_HEADER},recording_version,events\n{}", (0..rows).map(row).collect::<String>())
}

#[test]
fn a_blender_camera_plays_within_a_centimetre_and_a_tenth_of_a_degree_mirrored_by_side() {
    let (desk, poses) = (Desk::new(), Csv::new(POSES));
    desk.write("cameras.glb", CAMERAS);
    let (eyes, lenses) = (poses.vectors(""), poses.numbers("fov_y"));
    let (turns, ws) = (poses.vectors("q"), poses.numbers("qw"));
    for (name, first) in [("swoop", 0), ("crane", 91)] {
        for (attacker, sign) in [("p1", 1.0), ("p2", -1.0)] {
            // The attacker lunges from the origin, which must not drag the camera.
            let feet =
                |tick: f32| if sign > 0.0 { [0.01 * tick, 2.0] } else { [-2.0, -0.01 * tick] };
            desk.write("in.csv", recording(&format!("shot {name} {attacker}"), 91, feet));
            let track = desk.track("bake fight in.csv --shots cameras.glb");
            let [yaws, pitches, rolls, fovs] =
                ["cam_yaw", "cam_pitch", "cam_roll", "fov_y"].map(|column| track.numbers(column));
            let (mut metres, mut radians) = (0.0_f32, 0.0_f32);
            for (tick, eye) in track.vectors("cam_").into_iter().enumerate() {
                let (row, q) = (first + tick, turns[first + tick]);
                assert_eq!(poses.texts("name")[row], name);
                let expected = rotation::from_xyzw([q.x, sign * q.y, sign * q.z, ws[row]]);
                let shown = rotation::from_yaw_pitch_roll(yaws[tick], pitches[tick], rolls[tick]);
                let turn = rotation::angle_between(shown, expected);
                metres =
                    metres.max((eye - eyes[row].component_mul(&Vec3::new(sign, 1.0, 1.0))).norm());
                radians = radians.max(turn).max((fovs[tick] - lenses[row]).abs());
            }
            println!("{name} by {attacker}: {metres} m and {}°", radians.to_degrees());
            assert!(track.len() == 91 && metres < 0.01 && radians.to_degrees() < 0.1);
        }
    }
}

#[test]
fn a_recorded_shot_ends_on_its_side_with_no_further_cut() {
    let desk = Desk::new();
    let shots =
        "version = 2\n[[shots]]\nname = 'a'\nend_side = 'swapped'\nkeys = [{ time_s = 0.5 }]";
    desk.write("in.csv", recording("shot a p1", 90, |_| [-1.0, 1.0])).write("a.toml", shots);
    let track = desk.track("bake fight in.csv --shots a.toml");
    assert!(!track.texts("cut").contains(&"1") && track.numbers("cam_z")[89] < -3.0);
    assert_eq!([track.texts("p1_side")[0], track.texts("p1_side")[89]], ["LEFT", "RIGHT"]);
}

#[test]
fn a_bake_warns_that_it_has_no_points_to_follow() {
    let desk = Desk::new();
    desk.write("a.toml", "version = 2\n[[shots]]\nname = 'a'\nkeys = [{ point = 'fist' }]");
    desk.write("in.csv", recording("shot a p1", 2, |_| [-1.0, 1.0]));
    let (_, warning) = desk.track_and_warnings("bake fight in.csv --shots a.toml");
    assert!(warning.contains("line 2") && warning.contains("follows a point"), "{warning}");
}

#[test]
fn a_bad_shot_file_is_refused_with_its_cause() {
    let desk = Desk::new();
    desk.write("in.csv", recording("", 1, |_| [-1.0, 1.0]));
    let keyed = |key: &str| format!("version = 2\n[[shots]]\nkeys = [{{ {key} }}]").into_bytes();
    for (name, bytes, expected) in [
        ("a.toml", keyed("offset_m = [0, 1,5, 0]"), "too many numbers"),
        ("a.toml", keyed("fov = 40"), "line 3: unknown key `fov`; did you mean `fov_deg`?"),
        ("a.toml", b"version = 4".to_vec(), "version 4 is newer"),
        ("a.gltf", br#"{"asset": {"version": "2.0"}}"#.to_vec(), "no animated camera"),
        ("a.GLB", CAMERAS[..900].to_vec(), "a.GLB"),
    ] {
        let line = format!("bake fight in.csv --shots {name}");
        desk.write(name, bytes).assert_fails(&line, &[name, expected]);
    }
}
