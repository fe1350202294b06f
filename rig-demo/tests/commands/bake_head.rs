use std::f32::consts::FRAC_PI_2;

use rig_math::{Vec3, rotation};

use crate::run::{Csv, Desk, log};

const HEADER: &str = "cam_x,cam_y,cam_z,look_x,look_y,look_z";
const DRAG: &str = include_str!("../../../rig-head/tests/data/drag.csv");

fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    a.cross(&b).norm().atan2(a.dot(&b)).to_degrees()
}

#[test]
fn classic_matches_the_drag_recorded_from_the_original() {
    let expected = Csv::new(DRAG);
    let orbits = expected.numbers("alpha").into_iter().zip(expected.numbers("beta"));
    let rows = orbits.map(|(alpha, beta)| {
        let (round, out) = (alpha + FRAC_PI_2, 5.0 * beta.sin());
        [out * round.sin(), 1.5 + 5.0 * beta.cos(), out * round.cos(), 0.0, 1.5, 0.0]
    });
    let track = Desk::new().write("in.csv", log(HEADER, rows)).track("bake head in.csv --classic");
    assert_eq!(track.texts("in_front"), expected.texts("in_front"));
    for column in ["goal_pitch", "neck_pitch"] {
        for (ours, theirs) in track.numbers(column).into_iter().zip(expected.numbers(column)) {
            assert!((ours - theirs).abs() < 1e-4, "{column}: {ours} against {theirs}");
        }
    }
    // A positive pitch is chin down.
    for (gaze, pitch) in track.vectors("gaze_").into_iter().zip(expected.numbers("neck_pitch")) {
        assert!(degrees_between(gaze, Vec3::new(0.0, -pitch.sin(), pitch.cos())) < 0.05);
    }
}

#[test]
fn the_first_row_looks_at_a_camera_in_front_and_along_one_behind() {
    let desk = Desk::new();
    let bake = |row| desk.write("in.csv", log(HEADER, [row].into_iter())).track("bake head in.csv");

    let front = bake([2.0, 2.5, 3.0, 0.0, 1.5, 0.0]);
    let columns =
        "frame,in_front,eye_x,eye_y,eye_z,gaze_x,gaze_y,gaze_z,head_qx,head_qy,head_qz,head_qw";
    assert_eq!((front.header.as_str(), front.texts("in_front")), (columns, vec!["1"]));
    let (eye, gaze) = (front.vectors("eye_")[0], front.vectors("gaze_")[0]);
    assert!((1.5..1.8).contains(&eye.y), "{eye}");
    assert!(degrees_between(gaze, Vec3::new(2.0, 2.5, 3.0) - eye) < 1.0);

    // The built-in character's joints are unrotated at rest, so its face is its head's +Z.
    let head =
        rotation::from_xyzw(["x", "y", "z", "w"].map(|q| front.numbers(&format!("head_q{q}"))[0]));
    assert!(degrees_between(head * Vec3::z(), gaze) < 0.01);

    let behind = bake([-2.0, 2.5, -3.0, 0.0, 1.5, 0.0]);
    assert_eq!(behind.texts("in_front"), ["0"]);
    assert!(degrees_between(behind.vectors("gaze_")[0], Vec3::new(2.0, -1.0, 3.0)) < 1.0);
}

#[test]
fn a_placed_and_walking_body_keeps_its_eyes_on_the_camera() {
    // It stands at (10, 0, 5) and faces +X.
    let header = format!("{HEADER},body_x,body_y,body_z,body_qx,body_qy,body_qz,body_qw");
    let row = [14.0, 2.0, 4.0, 10.0, 1.5, 5.0, 10.0, 0.0, 5.0, 0.0, 1.0, 0.0, 1.0];
    let desk = Desk::new();
    desk.write("in.csv", log(&header, [row; 120].into_iter()));
    let track = desk.track("bake head in.csv --clip walk");
    assert_eq!(track.texts("in_front"), ["1"; 120]);
    let eyes = track.vectors("eye_");
    assert!(eyes.iter().any(|eye| (eye - eyes[0]).norm() > 0.005), "the clip does not play");
    for (eye, gaze) in eyes.into_iter().zip(track.vectors("gaze_")) {
        assert!((eye - Vec3::new(10.0, 1.6, 5.0)).norm() < 0.3);
        assert!(degrees_between(gaze, Vec3::new(14.0, 2.0, 4.0) - eye) < 1.0);
    }
}

#[test]
fn bad_input_is_named() {
    let desk = Desk::new();
    desk.write("good.csv", format!("{HEADER}\n0,1,3,0,1,0\n"))
        .write("part.csv", format!("{HEADER},body_x,body_z\n0,1,3,0,1,0,0,0\n"))
        .write(
            "zero.csv",
            format!("{HEADER},body_qx,body_qy,body_qz,body_qw\n0,1,3,0,1,0,0,0,0,0\n"),
        )
        .write("rig.toml", "[rig]\nhead = \"skull\"\n");
    desk.assert_fails("bake head part.csv", &["part.csv", "line 1", "body_y"]);
    desk.assert_fails("bake head zero.csv", &["zero.csv", "line 2", "body_q"]);
    desk.assert_fails("bake head good.csv --clip dance", &["dance", "walk"]);
    desk.assert_fails("bake head good.csv --model absent.glb", &["absent.glb"]);
    desk.assert_fails("bake head good.csv --config rig.toml", &["skull"]);
}

#[test]
fn a_clip_that_grows_from_nothing_holds_the_turn_and_is_named_as_the_cause() {
    // Two key times, then two scales.
    let keys = [0.0, 0.5, 0.0, 0.0, 0.0, 1.0, 1.0, 1.0].map(f32::to_le_bytes);
    let model = serde_json::json!({
        "asset": {"version": "2.0"},
        "nodes": [{"name": "Root", "children": [1]}, {"name": "Head", "translation": [0, 1.5, 0]}],
        "buffers": [{"uri": "keys.bin", "byteLength": 32}],
        "bufferViews": [{"buffer": 0, "byteLength": 32}],
        "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2},
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 2, "byteOffset": 8},
        ],
        "animations": [{
            "samplers": [{"input": 0, "output": 1}],
            "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}],
        }],
    });
    let desk = Desk::new();
    desk.write("keys.bin", keys.as_flattened()).write("spawn.gltf", model.to_string());
    desk.write("in.csv", log(HEADER, [[1.0, 1.5, 9.0, 0.0, 1.5, 0.0]; 60].into_iter()));
    desk.write("rig.toml", "[rig]\nfacing = [0, 0, 1]");
    let (track, warning) =
        desk.track_and_warnings("bake head in.csv --model spawn.gltf --clip 0 --config rig.toml");
    assert_eq!((track.len(), warning.lines().count()), (60, 1), "{warning}");
    for part in ["line 2", "\"Root\" by [0.0, 0.0, 0.0]", "2 of 60 rows"] {
        assert!(warning.contains(part), "{warning}");
    }
    let (eyes, gazes) = (track.vectors("eye_"), track.vectors("gaze_"));
    assert!(eyes.iter().chain(&gazes).flatten().all(|number| number.is_finite()));
    assert!(degrees_between(gazes[59], Vec3::new(1.0, 1.5, 9.0) - eyes[59]) < 3.0);
}

const POINT: &str = "point_x,point_y,point_z";

/// The point 3 m from the built-in character's eyes, `yaw` degrees to its left.
fn aside(yaw: f32) -> [f32; 3] {
    [3.0 * yaw.to_radians().sin(), 1.605, 3.0 * yaw.to_radians().cos()]
}

#[test]
fn a_glance_is_the_heads_under_exact_and_the_eyes_under_natural() {
    let desk = Desk::new();
    desk.write("in.csv", log(POINT, (0..120).map(|row| aside(if row < 60 { 0.0 } else { 5.0 }))));
    desk.write("natural.toml", desk.output("config --preset natural"));
    let bake = |options: &str| desk.output(&format!("bake head in.csv --detail {options}"));
    assert_eq!(bake(""), bake("--preset exact"));
    assert_eq!(bake("--preset natural"), bake("--config natural.toml"));
    for (preset, head_moves) in [("exact", 4.9..5.1), ("natural", 0.0..0.4 * 5.0)] {
        let track = Csv::new(&bake(&format!("--preset {preset}")));
        let (eye, gaze, sight) =
            (track.vectors("eye_"), track.vectors("gaze_"), track.vectors("sight_"));
        assert!(head_moves.contains(&degrees_between(gaze[0], gaze[119])));
        assert!(degrees_between(sight[68], Vec3::from(aside(5.0)) - eye[68]) < 1.5);
    }
    desk.assert_fails("bake head in.csv --classic", &["follows only a camera"]);
    assert_eq!(
        desk.command("bake head in.csv --preset arena").output().unwrap().status.code(),
        Some(2)
    );
}

#[test]
fn detail_has_blinks_the_turn_asked_for_and_each_turned_joint() {
    let desk = Desk::new();
    let track = desk
        .write("in.csv", log(POINT, (0..600).map(|_| aside(140.0))))
        .track("bake head in.csv --preset natural --detail");
    let added = track.header.split(',').skip(12).filter(|name| !name.ends_with(['y', 'z', 'w']));
    // The head's own name is taken by its rotation in the world, so it gains its index.
    let expected =
        "sight_x blink body_turn spine_qx chest_qx neck_qx head_4_qx left_eye_qx right_eye_qx";
    assert_eq!(added.collect::<Vec<_>>().join(" "), expected);
    let turns = track.numbers("body_turn");
    assert!((turns[30].to_degrees() - 140.0).abs() < 1.0 && turns[599] == 0.0);
    assert!(track.numbers("blink").contains(&1.0) && track.numbers("neck_qy")[30] > 0.2);
}

#[test]
fn a_joints_name_stays_text_in_the_header() {
    let figure = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [
        {"name": "=1+1,\"x\"", "translation": [0, 1.5, 0], "children": [1]},
        {"translation": [0, 0.1, 0]}]}"#;
    let desk = Desk::new();
    desk.write("odd.gltf", figure).write("in.csv", log(POINT, [aside(20.0)].into_iter()));
    desk.write(
        "rig.toml",
        "[rig]\nhead = 1\nneck = [0]\nfacing = [0, 0, 1]\njoints = [{ joint = 0, limit_deg = 0 }]",
    );
    let output = desk.output("bake head in.csv --model odd.gltf --config rig.toml --detail");
    let mut reader = csv::Reader::from_reader(output.as_bytes());
    let header = reader.headers().unwrap().clone();
    assert_eq!((&header[17], &header[21], header.len()), ("'=1+1,\"x\"_qx", "_1_qx", 25));
    assert_eq!(&reader.records().next().unwrap().unwrap()[20], "1");
}

/// A minute of a partner straight ahead, with these cells in the first row and the mode in all.
fn conversation(mode: &str, events: &str) -> String {
    let row = |frame| format!("0,1.6,3,{mode},{}\n", if frame == 1 { events } else { "" });
    ["point_x,point_y,point_z,mode,events\n".into()].into_iter().chain((0..3600).map(row)).collect()
}

#[test]
fn a_mode_events_and_a_seed_reach_a_natural_head() {
    let desk = Desk::new();
    let bake = |mode, events, seed: u32| {
        desk.write("in.csv", conversation(mode, events))
            .track(&format!("bake head in.csv --preset natural --detail --seed {seed}"))
    };
    let contact = |track: &Csv| {
        let sights = track.vectors("sight_");
        sights.iter().filter(|&&sight| degrees_between(sight, Vec3::z()) < 7.0).count() as f32
            / 3600.0
    };
    assert_eq!(contact(&bake("", "", 0)), 1.0);
    let [first, again, other] = [1, 1, 2].map(|seed| bake("Speaking", "", seed));
    assert!((0.3..0.52).contains(&contact(&first)), "{}", contact(&first));
    assert!(
        first.texts("blink") == again.texts("blink")
            && first.texts("blink") != other.texts("blink")
    );

    let reach = |events| {
        let gazes = bake("", events, 0).vectors("gaze_");
        [0, 1].map(|axis| gazes.iter().any(|gaze| gaze[axis].abs() > 0.12))
    };
    assert_eq!(
        ["nod", "shake", "nod & shake", "nod&reset"].map(reach),
        [[false, true], [true, false], [true; 2], [false; 2]]
    );
}

#[test]
fn a_reset_starts_the_row_settled() {
    let log = "point_x,point_y,point_z,events\n3,1.6,3\n-3,1.6,3\n-3,1.6,3,reset\n";
    let gazes = Desk::new().write("in.csv", log).track("bake head in.csv").numbers("gaze_x");
    assert!(gazes[1] > 0.5 && gazes[2] < -0.7, "{gazes:?}");
}

#[test]
fn an_unknown_mode_or_event_is_an_error_with_its_line_and_an_unheeded_one_a_warning() {
    let desk = Desk::new();
    let with = |mode, events| desk.write("in.csv", conversation(mode, events));
    let mode = "line 2, column mode: \"talking\" is not a mode; expected one of idle,";
    with("talking", "").assert_fails("bake head in.csv", &[mode]);
    let event = "line 3, column events: \"wave\" is not an event; expected one of nod,";
    with("", "nod & wave").assert_fails("bake head in.csv", &[event]);
    let (_, warnings) = with("", "nod").track_and_warnings("bake head in.csv");
    assert!(warnings.contains("line 3: a mode, a nod or a shake has no effect"), "{warnings}");
    desk.write("in.csv", conversation("", "").replace("events", "event"));
    assert!(desk.track_and_warnings("bake head in.csv").1.contains("did you mean events?"));
}
