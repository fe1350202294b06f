//! Cues, seeds, the lock-on, the orbit and changes of preset, in recordings.

use std::collections::BTreeSet;

use crate::run::{Csv, Desk, FIGHT_HEADER};

/// Two fighters who stand 3 m apart along X, with these further columns and `cells(tick)` under them.
fn recording(version: u8, columns: &str, ticks: u32, cells: impl Fn(u32) -> &'static str) -> Desk {
    let rows = (0..ticks).map(|tick| format!("-1.5,0,0,1.5,0,0,{version},{}\n", cells(tick)));
    let desk = Desk::new();
    let rows: String = rows.collect();
    desk.write("in.csv", format!("{FIGHT_HEADER},recording_version,{columns}\n{rows}"));
    desk
}

/// The same with one event.
fn with_event(event: &'static str, at: u32, ticks: u32) -> Desk {
    recording(3, "events", ticks, |tick| if tick == at { event } else { "" })
}

fn last(track: &Csv, column: &str) -> f32 {
    *track.numbers(column).last().unwrap()
}

fn never_cuts(track: &Csv) -> bool {
    !track.texts("cut").contains(&"1")
}

#[test]
fn the_orbit_columns_turn_the_camera_by_their_angles() {
    let desk = recording(3, "orbit_yaw,orbit_pitch", 90, |tick| match tick {
        0..10 => ",",
        _ => "0.6,-0.3",
    });
    let track = desk.track("bake fight in.csv --full");
    for (column, turned, by) in
        [("cam_yaw", "turned_yaw", 0.6), ("cam_pitch", "turned_pitch", -0.3)]
    {
        assert!((last(&track, column) - track.numbers(column)[0] - by).abs() < 0.02, "{column}");
        assert!((last(&track, turned) - by).abs() < 1e-4);
    }
    assert!(never_cuts(&track));
}

#[test]
fn a_turn_drifts_back_except_in_a_pause() {
    for (first, rest, end) in [("1,turn 0.8 0", "1,", 0.0), ("0,turn 0.8 0", "0,", 0.8)] {
        let desk = recording(3, "time_scale,events", 900, |at| if at == 5 { first } else { rest });
        let yaws = desk.track("bake fight in.csv --preset duel --full").numbers("turned_yaw");
        assert!((yaws[30] - 0.8).abs() < 0.01 && (yaws[899] - end).abs() < 0.01, "{first}");
    }
}

#[test]
fn orbit_columns_in_an_older_recording_are_not_read_and_it_says_so() {
    let plain = with_event("", 0, 20).track("bake fight in.csv");
    let desk = recording(2, "orbit_yaw,orbit_pitch", 20, |_| "0.6,-0.3");
    let (track, warning) = desk.track_and_warnings("bake fight in.csv");
    assert_eq!(track, plain);
    for part in ["orbit_yaw", "orbit_pitch", "recording_version that holds 3"] {
        assert!(warning.contains(part), "{warning}");
    }
}

#[test]
fn a_duel_stands_behind_whom_the_rows_say_and_comes_round_without_a_cut() {
    let desk = recording(3, "behind,lock", 240, |tick| if tick < 10 { "," } else { "P2,Opponent" });
    let track = desk.track("bake fight in.csv --preset duel");
    assert!(track.numbers("cam_x")[0] < -1.5 && last(&track, "cam_x") > 1.5 && never_cuts(&track));
}

#[test]
fn a_duel_faces_the_subject_that_it_is_locked_on() {
    let eye = |cells: &'static str| {
        let desk = recording(3, "p3_x,p3_y,p3_z,lock", 2, |_| cells);
        desk.track("bake fight in.csv --preset duel").vectors("cam_")[1]
    };
    assert!(eye("-1.5,0,6,p3").z < -1.0 && eye("-1.5,0,-6,p3").z > 1.0);
    assert_ne!(eye("-1.5,0,6,none"), eye("-1.5,0,6,opponent"));
}

#[test]
fn a_change_of_preset_blends_to_that_preset_s_picture() {
    let track = with_event("preset duel", 10, 400).track("bake fight in.csv");
    let duel = with_event("", 0, 1).track("bake fight in.csv --preset duel");
    let eyes = track.vectors("cam_");
    assert!(never_cuts(&track) && eyes.windows(2).all(|pair| (pair[1] - pair[0]).norm() < 0.6));
    assert!(eyes[0].x.abs() < 0.1 && eyes[399].x < -1.5);
    assert!((last(&track, "fov_y") - last(&duel, "fov_y")).abs() < 1e-3);
}

#[test]
fn a_spectator_sees_none_of_the_player_s_own_camera() {
    let desk = recording(3, "orbit_yaw,behind,events", 60, |tick| match tick {
        5 => ",p2,preset duel & turn 1 0",
        _ => "0.3,p2,",
    });
    for preset in ["broadcast", "duel"] {
        let line = format!("bake fight in.csv --preset {preset}");
        let plain = with_event("", 0, 60).track(&line);
        assert_ne!(desk.track(&line), plain);
        assert_eq!(desk.track(&format!("{line} --spectate")), plain);
    }
}

#[test]
fn each_standard_cue_plays_a_shot_of_its_own() {
    for event in
        ["cue intro p1", "cue hit p2", "cue throw p1", "cue super p2", "cue ko p1", "Cue WIN p2"]
    {
        let track = with_event(event, 1, 3).track("bake fight in.csv --detail");
        let (shots, cue) = (track.texts("shot"), event.split(' ').nth(1).unwrap().to_lowercase());
        assert!(shots[0].is_empty() && shots[1].starts_with(&cue), "{event}: {shots:?}");
    }
}

#[test]
fn the_seed_decides_a_cue_s_shot_and_a_broadcast_s_cuts() {
    let desk = with_event("cue throw p1", 0, 1);
    let shot = |seed: u32| {
        desk.track(&format!("bake fight in.csv --detail --seed {seed}")).texts("shot").concat()
    };
    assert!((0..16).map(shot).collect::<BTreeSet<_>>().len() >= 3);

    let desk = with_event("", 0, 3600);
    let [first, again, other] = [7, 7, 8].map(|seed| {
        desk.track(&format!("bake fight in.csv --preset broadcast --detail --seed {seed}"))
    });
    assert!(first == again && first.texts("cut") != other.texts("cut"));
    assert_eq!(BTreeSet::from_iter(first.texts("shot")), ["close", "low", "wide"].into());
}

#[test]
fn a_game_s_own_cue_goes_by_its_weights() {
    let shot = |name: &str, weight: u8| {
        format!("[[shots]]\nname = '{name}'\ncue = 'ring out'\nweight = {weight}\nkeys = [{{}}]\n")
    };
    let desk = with_event("cue ring out p2", 0, 1);
    desk.write("a.toml", format!("version = 3\n{}{}", shot("never", 0), shot("always", 2)));
    for seed in 0..6 {
        let line = format!("bake fight in.csv --detail --shots a.toml --seed {seed}");
        assert_eq!(desk.track(&line).texts("shot"), ["always"]);
    }
}

#[test]
fn a_slip_in_a_standard_cue_s_name_is_warned_of() {
    let desk = with_event("", 0, 1);
    for (cue, is_slip) in [("Win", true), ("K.O.", true), ("win", false), ("Ring out", false)] {
        desk.write("a.toml", format!("version = 3\n[[shots]]\ncue = '{cue}'\nkeys = [{{}}]"));
        let (_, warning) = desk.track_and_warnings("bake fight in.csv --shots a.toml");
        assert_eq!(warning.contains("did you mean"), is_slip, "{cue}: {warning}");
    }
}

#[test]
fn an_unknown_cue_lists_those_that_there_are_and_leaves_no_file() {
    let desk = with_event("cue taunt p1", 2, 4);
    let expected = ["line 4", "\"taunt\"", "intro", "hit", "throw", "super", "ko", "win"];
    desk.assert_fails("bake fight in.csv --output out.csv", &expected);
    assert!(!desk.path("out.csv").exists());
}

#[test]
fn a_bad_cell_is_refused_with_its_line_and_cause() {
    for (column, cell, expected) in [
        ("orbit_yaw", "left", "orbit_yaw"),
        ("orbit_pitch", "inf", "orbit_pitch"),
        ("behind", "p3", "neither p1 nor p2"),
        ("lock", "p9", "p1 to p8"),
        ("events", "turn 1", "`turn YAW PITCH`"),
        ("events", "cue throw", "`cue NAME PLAYER`"),
        ("events", "preset smash", "close3d, locked2d"),
    ] {
        recording(3, column, 1, |_| cell).assert_fails("bake fight in.csv", &["line 2", expected]);
    }
}
