use std::f32::consts::{PI, TAU};
use std::fs;

use rig_math::{Vec3, View, rotation};

use crate::run::{Csv, Desk, FIGHT_HEADER, cross_up, log};

const REFERENCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../rig-fight/tests/data/classic");

#[test]
fn classic_matches_the_traces_of_the_original() {
    let desk = Desk::new();
    let files = fs::read_dir(REFERENCE).unwrap().map(|entry| entry.unwrap().path());
    let files: Vec<_> = files.filter(|path| path.extension() == Some("csv".as_ref())).collect();
    assert_eq!(files.len(), 11);
    for file in files {
        let text = fs::read_to_string(&file).unwrap();
        let expected = Csv::new(&text);
        let track = desk.write("in.csv", &text).track("bake fight in.csv --classic");
        assert_eq!(track.texts("frame"), expected.texts("frame"));
        assert_eq!(track.texts("p1_side"), expected.texts("p1_side"), "{file:?}");
        for column in ["cam_x", "cam_y", "cam_z", "cam_pitch", "cam_yaw", "cam_roll"] {
            for (ours, theirs) in track.numbers(column).into_iter().zip(expected.numbers(column)) {
                let error = ours - theirs;
                let error =
                    if column == "cam_yaw" { (error + PI).rem_euclid(TAU) - PI } else { error };
                assert!(error.abs() < 1e-4, "{file:?}, {column}: {ours} against {theirs}");
            }
        }
    }
}

#[test]
fn a_near_miss_cross_up_swaps_sides_once_by_default_and_never_in_classic() {
    let desk = Desk::new();
    desk.write("in.csv", cross_up());
    let track = desk.track("bake fight in.csv");
    let columns = "frame,cam_x,cam_y,cam_z,cam_pitch,cam_yaw,cam_roll,fov_y,p1_side,cut";
    assert_eq!((track.header.as_str(), track.len()), (columns, 120));

    let sides = |track: &Csv| {
        let mut sides = track.texts("p1_side");
        sides.dedup();
        sides.join(" ")
    };
    assert_eq!(sides(&track), "LEFT RIGHT");
    assert_eq!(sides(&desk.track("bake fight in.csv --classic")), "LEFT");
}

#[test]
fn the_first_row_is_settled_and_only_a_teleport_is_a_cut() {
    let stand = |frame| if frame < 30 { 0.0 } else { 50.0 };
    let rows = (0..60).map(stand).map(|x| [x - 1.0, 0.0, 1.0, x + 1.0, 0.0, 0.0]);
    let track = Desk::new().write("in.csv", log(FIGHT_HEADER, rows)).track("bake fight in.csv");
    let eyes = track.vectors("cam_");
    assert!((eyes[0] - eyes[29]).norm() < 1e-4);
    let cuts = track.texts("cut");
    assert_eq!((0..60).filter(|&row| cuts[row] == "1").collect::<Vec<_>>(), [30]);
}

#[test]
fn the_track_keeps_both_fighters_in_a_picture_of_the_given_shape() {
    let desk = Desk::new();
    let input = Csv::new(&cross_up());
    desk.write("in.csv", cross_up());
    for (option, aspect) in [("", 16.0 / 9.0), ("--aspect 9:16", 9.0 / 16.0)] {
        let track = desk.track(&format!("bake fight in.csv {option}"));
        let [yaw, pitch, roll, fov] =
            ["cam_yaw", "cam_pitch", "cam_roll", "fov_y"].map(|column| track.numbers(column));
        let feet = [input.vectors("p1_"), input.vectors("p2_")];
        for (row, eye) in track.vectors("cam_").into_iter().enumerate() {
            let turn = rotation::from_yaw_pitch_roll(yaw[row], pitch[row], roll[row]);
            let view = View::new(eye, turn).with_fov_y(fov[row]).with_aspect(aspect);
            for point in feet.iter().flat_map(|feet| [feet[row], feet[row] + Vec3::y() * 1.8]) {
                assert!(view.project(point).unwrap().xy().amax() < 1.0, "{option}, row {row}");
            }
        }
    }
}

#[test]
fn hz_sets_the_time_between_rows() {
    let desk = Desk::new();
    desk.write("in.csv", format!("{FIGHT_HEADER}\n0,0,0,2,0,0\n"));
    // From x = 0 toward a midpoint at x = 1, the original covers 7 times the step.
    let x = desk.track("bake fight in.csv --classic --hz 28").numbers("cam_x")[0];
    assert!((x - 0.25).abs() < 1e-6, "{x}");
}

#[test]
fn a_spreadsheets_export_gives_the_same_track_as_the_clean_file() {
    let clean = cross_up();
    let body = clean.to_uppercase().replace(',', " ; ").replace('.', ",");
    let rows = body.lines().map(|row| format!("note;{row}\r\n\r\n"));
    let saved = format!("\u{feff}Round one, take 2\r\n{}", rows.collect::<String>());
    let desk = Desk::new();
    desk.write("clean.csv", clean).write("saved.csv", saved);
    assert_eq!(desk.output("bake fight saved.csv"), desk.output("bake fight clean.csv"));
}

#[test]
fn a_failure_names_its_place_and_leaves_the_output_file_as_it_was() {
    let desk = Desk::new();
    desk.write("good.csv", cross_up()).write("bad.csv", cross_up() + "0,0,0,1,NaN,0\n");
    assert_eq!(desk.output("bake fight good.csv --output out.csv"), "");
    desk.assert_fails("bake fight bad.csv -o out.csv", &["bad.csv", "line 122", "p2_y", "NaN"]);
    desk.assert_fails("bake fight absent.csv -o out.csv", &["absent.csv"]);
    let kept = fs::read_to_string(desk.path("out.csv")).unwrap();
    assert_eq!(kept, desk.output("bake fight good.csv"));
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 3);
}

#[test]
fn bad_usage_exits_with_2() {
    let output = Desk::new().command("bake fight in.csv --hz 0").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn fighters_who_do_not_fit_in_the_picture_get_one_warning() {
    let desk = Desk::new();
    desk.write(
        "cm.csv",
        format!("{FIGHT_HEADER}\n-1,0,0,1,0,0\n{}", "-150,0,0,150,0,0\n".repeat(3)),
    );
    let (track, warning) = desk.track_and_warnings("bake fight cm.csv");
    assert_eq!((track.len(), warning.lines().count()), (4, 1), "{warning}");
    for part in ["cm.csv: line 3", "300.0 m apart", "3 of 4 rows", "metres"] {
        assert!(warning.contains(part), "{warning}");
    }
    assert_eq!(desk.write("m.csv", cross_up()).track_and_warnings("bake fight m.csv").1, "");
}
