//! A log's times are followed or warned of, and nothing in it is passed over in silence.

use crate::run::{Desk, FIGHT_HEADER, log};

const HEAD_HEADER: &str = "cam_x,cam_y,cam_z,look_x,look_y,look_z";
const BAKES: [(&str, &str); 2] = [("fight", FIGHT_HEADER), ("head", HEAD_HEADER)];

/// Forty rows of steady motion, whose first column is given by `time`.
fn timed(name: &str, header: &str, time: impl Fn(f64) -> f64) -> String {
    let rows =
        (0..40).map(f64::from).map(|row| format!("{},{},0,3,4,0,0\n", time(row), row / 20.0));
    format!("{name},{header}\n{}", rows.collect::<String>())
}

fn warnings(kind: &str, log: &str) -> String {
    Desk::new().write("in.csv", log).track_and_warnings(&format!("bake {kind} in.csv")).1
}

#[test]
fn a_time_column_gives_the_track_of_its_rate_whatever_it_starts_from() {
    let desk = Desk::new();
    for (kind, header) in BAKES {
        let bake =
            format!("bake {kind} in.csv {}", if kind == "head" { "--clip walk" } else { "" });
        for (name, start, step) in [
            ("when", 0.0, 0.125),
            ("Time", 1.7e9, 0.125),
            ("time_ms", 40.0, 125.0),
            ("dt", 0.125, 0.0),
        ] {
            desk.write("in.csv", timed(name, header, |row| start + step * row));
            let (track, warnings) =
                desk.track_and_warnings(&format!("{bake} --time-column {name}"));
            assert_eq!(
                (&track, &*warnings),
                (&desk.track(&format!("{bake} --hz 8")), ""),
                "{name}"
            );
            assert_ne!(track, desk.track(&bake));
        }
    }
}

#[test]
fn uneven_times_are_followed_row_by_row() {
    let rows = [(0.0, 0.0), (0.0, 0.1), (0.01, 0.2), (50.0, 0.2)];
    let rows = rows.map(|(time, x)| [time, x - 1.0, 0.0, 0.0, x + 1.0, 0.0, 0.0]);
    let desk = Desk::new();
    desk.write("in.csv", log(&format!("t,{FIGHT_HEADER}"), rows.into_iter()));
    let x = desk.track("bake fight in.csv --time-column t").numbers("cam_x");
    let settled = 0.2 - rig_fight::CameraSettings::default().dead_zone_m;
    assert!(x[1].abs() < 1e-6 && x[2] < 0.01 && (x[3] - settled).abs() < 1e-4, "{x:?}");
}

#[test]
fn a_time_column_that_cannot_be_followed_is_refused() {
    let desk = Desk::new();
    for (kind, header) in BAKES {
        let line = format!("bake {kind} in.csv --time-column t");
        for (time, cause) in [("4", "goes back by 1 s"), ("", "empty"), ("1e9", "the limit is")] {
            desk.write("in.csv", format!("t,{header}\n5,0,0,3,4,0,0\n{time},0,0,3,4,0,0\n"));
            desk.assert_fails(&line, &["line 3, column t", cause]);
        }
        desk.assert_fails(&format!("{line}ick"), &["missing column tick", "it has columns t, "]);
        let both = desk.command(&format!("{line} --hz 30")).output().unwrap();
        assert_eq!(both.status.code(), Some(2));
    }
}

#[test]
fn times_that_are_not_followed_get_a_warning_only_if_they_differ_from_the_rate() {
    for (kind, header) in BAKES {
        let warned = |name, time: fn(f64) -> f64| warnings(kind, &timed(name, header, time));
        let slow = warned("Time (s)", |row| row / 30.0);
        assert!(slow.contains(r#"give --time-column "Time (s)", or --hz 30"#), "{slow}");
        assert!(warned("timestamp", |row| row / 50.0).contains("--hz 50"));
        assert!(warned("dt", |_| 0.01).contains("--hz 100"));
        assert!(warned("t", |row| (row + (row / 39.0).floor()) / 60.0).contains("unevenly"));

        assert_eq!(warned("time", |row| (row / 0.6).round() / 100.0), "");
        assert_eq!(warned("time_ms", |row| (row / 0.06).round()), "");
        assert_eq!(warned("time", |row| 99.0 - (row / 30.0).floor()), "");
        assert_eq!(warned("stun_time", |row| row), "");
    }
}

#[test]
fn a_column_that_was_plainly_meant_gets_a_warning_with_its_spelling() {
    let warned = |kind, header: &str, more: &str| {
        let ones = ",1".repeat(more.split(',').count());
        warnings(kind, &format!("{header},{more}\n0,0,3,4,0,0{ones}\n"))
    };
    for (typed, meant) in [
        ("body_pos_x, body_pos_y, body_pos_z", "body_x, body_y, body_z"),
        ("Root.Position.X", "body_x"),
        ("body_x (cm)", "body_x"),
        ("bdoy_z", "body_z"),
        ("body_rot_x, body_rot_w", "body_qx, body_qy, body_qz, body_qw"),
        ("BodyYaw", "body_qw"),
    ] {
        let message = warned("head", HEAD_HEADER, typed);
        assert!(message.contains(typed) && message.contains(meant), "{typed}: {message}");
    }
    let recording = format!("{FIGHT_HEADER},recording_version");
    for (typed, meant) in [("event", "events"), ("p2_hieght", "p2_height"), ("player3_x", "p3_x")] {
        let message = warnings("fight", &format!("{recording},{typed}\n0,0,3,4,0,0,2,1\n"));
        assert!(message.contains(&format!("{typed}; did you mean {meant}")), "{message}");
    }
    for typed in ["recording_verison", "time_scale", "p1_ground", "recording_version,p3_x"] {
        assert!(warned("fight", FIGHT_HEADER, typed).contains("recording_version"), "{typed}");
    }
    assert_eq!(warned("head", HEAD_HEADER, "body_vx,body_vel_y,body_hp,frame,x"), "");
    assert_eq!(warned("fight", FIGHT_HEADER, "events,p1_health,p1_vx,p1_rot_y,version"), "");
}

#[test]
fn a_row_that_is_skipped_or_may_be_shifted_gets_a_warning() {
    let row = "0,0,3,4,0,0";
    for (log, expected) in [
        (format!("{row}\n{FIGHT_HEADER}\n{row}\n"), "line 1: it looks like a row"),
        (format!("id,{FIGHT_HEADER}\n1,{row}\n# 2,{row}\n"), "line 3: it looks like a row"),
        (format!("frame,{FIGHT_HEADER},hp\n{row},9\n{row},9\n"), "no row reaches column hp"),
    ] {
        let message = warnings("fight", &log);
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn a_fixed_array_of_another_length_is_refused_in_every_kind_of_file() {
    let desk = Desk::new();
    desk.write("in.csv", format!("{FIGHT_HEADER}\n0,0,3,4,0,0\n"));
    for numbers in ["[1, 1]", "[1, 1, 1, 1]"] {
        for (option, text) in [
            ("--config", format!("[rig]\nhead = 'head'\n\nface = {numbers}")),
            ("--stage", format!("version = 1\npillars = [\n[5, 5, 1],\n{numbers}]")),
            (
                "--shots",
                format!("version = 1\n[[shots]]\nname = 'a'\nkeys = [{{ offset_m = {numbers} }}]"),
            ),
        ] {
            desk.write("my.toml", text);
            desk.assert_fails(&format!("bake fight in.csv {option} my.toml"), &["my.toml: line 4"]);
        }
    }
}
