use crate::run::{Desk, FIGHT_HEADER};

const STAGE: &str = include_str!("../../../rig-fight/tests/data/stage-v1.toml");

fn desk() -> Desk {
    let desk = Desk::new();
    desk.write("in.csv", format!("{FIGHT_HEADER}\n6,0,3,7.5,0,3\n")).write("stage.toml", STAGE);
    desk
}

#[test]
fn a_stage_keeps_the_camera_inside_and_the_detail_says_how() {
    let desk = desk();
    let (track, warning) = desk.track_and_warnings("bake fight in.csv --stage stage.toml --detail");
    assert!(track.header.ends_with(",p1_side,cut,framing,focus_x,focus_y,focus_z,shot,occluders"));
    assert!(
        track.numbers("cam_z")[0] < 6.0
            && warning.contains("[picture] applies only to a locked axis")
    );
    assert_eq!(
        (track.texts("framing"), track.vectors("focus_")[0]),
        (vec!["WIDENED"], [6.75, 0.9, 3.0].into())
    );
    assert_eq!(desk.track("bake fight in.csv --detail").texts("framing"), ["FRAMED"]);
}

#[test]
fn a_locked_camera_stops_at_the_pictures_bound() {
    let desk = desk();
    desk.write("picture.toml", "version = 1\n[picture]\nright_m = 8");
    let (track, warning) =
        desk.track_and_warnings("bake fight in.csv --stage picture.toml --preset locked2d");
    // 7.9 m away through 26° at 16:9, half the picture is about 3.25 m wide.
    assert!((track.numbers("cam_x")[0] - 4.75).abs() < 0.1 && warning.is_empty(), "{warning}");
}

#[test]
fn a_bad_stage_is_refused_with_its_cause() {
    let desk = desk();
    for (text, expected) in [
        ("floor_m = 0", "bad.toml: missing field `version`"),
        ("version = 2\nmoat = 1", "version 2 is newer"),
        (
            "version = 1\nwall_height = 3",
            "line 2: unknown key `wall_height`; did you mean `wall_height_m`?",
        ),
        ("version = 1\nleft_m = 3", "`left_m` belongs under [picture]"),
        ("version = 1\nwalls = [[0, 0], [1, 1]]", "bad.toml: walls needs three or more corners"),
        ("version = 1\npillars = [[0, 0]]", "line 2"),
        ("version = 1\nwalls = [[0, 0, 0], [9, 0, 1], [0, 5, 9]]", "line 2"),
        ("version = 1\nceiling_m = inf", "inf in ceiling_m is outside its range"),
    ] {
        desk.write("bad.toml", text)
            .assert_fails("bake fight in.csv --stage bad.toml", &[expected]);
    }
    let output =
        desk.command("bake fight in.csv --stage stage.toml -o stage.toml").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn the_detail_names_the_shot_as_text_and_counts_the_occluders() {
    let desk = Desk::new();
    let log = format!(
        "{FIGHT_HEADER},recording_version,events\n-1,0,0,1,0,0,2,\n-1,0,0,1,0,0,2,shot =a p1\n"
    );
    desk.write("in.csv", log)
        .write("shots.toml", "version = 2\n[[shots]]\nname = '=a'\nkeys = [{}]");
    desk.write("stage.toml", "version = 1\nfade = true\npillars = [[-0.7, 2, 0.3]]");
    let track = desk.track("bake fight in.csv --detail --stage stage.toml --shots shots.toml");
    assert_eq!((track.texts("shot"), track.texts("occluders")), (vec!["", "'=a"], vec!["1", "1"]));
}

#[test]
fn one_setting_films_a_plain_log_of_giants_as_it_does_people() {
    let desk = Desk::new();
    desk.write("people.csv", format!("{FIGHT_HEADER}\n-1,0,0,1,0,0\n"));
    desk.write("giants.csv", format!("{FIGHT_HEADER}\n-10,0,0,10,0,0\n"));
    desk.write("giants.toml", "[axis]\nfighter_height_m = 18");
    let people = desk.track("bake fight people.csv").vectors("cam_")[0];
    let giants = desk.track("bake fight giants.csv --config giants.toml").vectors("cam_")[0];
    assert!((giants - people * 10.0).norm() < 1e-3);
}
