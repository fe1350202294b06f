//! The suite holds the engines to the drivers. These hold the suite to them: whatever a driver has is
//! in it, and an engine that ignored any of it would give other rows.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use rig_demo::conformance::{self, Case};
use rig_demo::options::BakeKind;

use crate::run::Desk;

/// Each public method of the camera's driver, and the column or the event that stands for it.
const CAMERA: &str = "step=cam_x replay=replay state=save restore=restore to_bytes=save \
    from_bytes=restore checksum=checksum reset=reset warp=warp cut=cut add_trauma=trauma \
    add_impulse=impulse force_side=force_side hold_input_side=hold_side hand_over=hand_over \
    play_shot=shot stop_shot=stop_shot seek_shot=seek_shot current_shot=shot shot_time_s=shot_time \
    view=fov_y focus_world=focus_x fades=fade planes=near side=p1_side screen_side=p1_screen_side \
    command=p1_input canonical=p1_sent canonical_command=p1_input screen_edges=edge_x \
    cut=cut sides_changed=sides_changed fight=crossing viewpoint=viewpoint cue=cue \
    behind=behind lock=lock orbit=turned_yaw";
/// Those that give no rows, which each engine tests for itself, or which only a host or an editor calls.
const CAMERA_APART: &str = "new setup axis key_space debug_lines gameplay fault unfaded \
    fight_mut adopt seed needs_points playing_shots";

const HEAD: &str = "step=gaze_x look_at=target look_among=interest1_x glance=glance \
    glance_left_s=glance set_weight=weight set_mode=mode mode=mode nod=nod shake=shake reset=reset \
    set_body=body_x state=save save=save restore=restore to_bytes=save from_bytes=restore \
    turned=head_qx face=blink body_turn=body_turn in_front=in_front interest=interest eye_xyz=eye_x \
    last_turn=sight_x reached=reached pace=lod advance=lod";
const HEAD_APART: &str = "new rig config set_config classic set_classic id set_id read read_pose \
    read_weights write_pose unturned weights unturned_weights set_face_weight skipped debug_lines \
    eye_hold read_with";

/// A folder with the suite's settings, stages and shots.
fn desk() -> Desk {
    let desk = Desk::new();
    conformance::files().iter().for_each(|(name, text)| _ = desk.write(name, text));
    desk
}

fn cases(kind: BakeKind) -> Vec<Case> {
    conformance::cases().into_iter().filter(|case| case.kind == kind).collect()
}

fn table(text: &str) -> Vec<Vec<&str>> {
    text.lines().map(|line| line.split(',').collect()).collect()
}

fn events(log: &str) -> BTreeSet<&str> {
    let cells = log.lines().skip(1).filter_map(|line| line.split(',').nth(1));
    cells.flat_map(|cell| cell.split('&')).filter_map(|it| it.split_whitespace().next()).collect()
}

/// Whether an engine would tell two tracks apart, with room to spare over its tolerances.
fn differ(kind: BakeKind, one: &str, other: &str) -> bool {
    let (one, other) = (table(one), table(other));
    one.iter().zip(&other).flat_map(|(a, b)| one[0].iter().zip(a.iter().zip(b))).any(
        |(name, (a, b))| {
            let least = match (kind, *name) {
                (_, "goal_pitch" | "neck_pitch") => f32::INFINITY,
                (_, "blink" | "body_turn") => 0.02,
                (BakeKind::Head, _) => 0.004,
                (BakeKind::Fight, _) => 0.0005,
            };
            match (a.parse::<f32>(), b.parse::<f32>()) {
                (Ok(a), Ok(b)) if *name != "checksum" => (a - b).abs() > least,
                _ => a != b,
            }
        },
    )
}

/// The names of what is `pub` in a driver's folder, but for its setup's and its types.
fn public_names(folder: &str) -> BTreeSet<String> {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let paths = files.map(|file| file.unwrap().path()).filter(|path| !path.ends_with("setup.rs"));
    let source: String = paths.map(|path| fs::read_to_string(path).unwrap()).collect();
    let items = source.lines().filter_map(|line| line.strip_prefix("    pub "));
    items
        .filter_map(|it| it.trim_start_matches("fn ").split(['(', ':', '<']).next())
        .map(String::from)
        .collect()
}

#[test]
fn all_that_a_driver_has_is_in_the_suite() {
    let desk = desk();
    for (kind, folder, covered, apart) in [
        (BakeKind::Fight, "../rig-fight/src/operator", CAMERA, CAMERA_APART),
        (BakeKind::Head, "../rig-head/src/driver", HEAD, HEAD_APART),
    ] {
        let case = &cases(kind)[0];
        let track = case.bake(&desk.path("")).unwrap();
        let mut words = events(&case.log);
        words.extend([&case.log, &track].into_iter().flat_map(|text| table(text).remove(0)));
        let covered = BTreeMap::from_iter(covered.split(' ').filter_map(|it| it.split_once('=')));
        covered.values().for_each(|word| assert!(words.contains(word), "no case has {word}"));
        let listed = covered.into_keys().chain(apart.split(' ')).map(String::from).collect();
        let unmatched = Vec::from_iter(public_names(folder).symmetric_difference(&listed).cloned());
        assert!(unmatched.is_empty(), "the suite and {folder} differ in {unmatched:?}");
    }
}

#[test]
fn every_setting_changes_the_rows() {
    let (desk, mut idle) = (desk(), Vec::new());
    let cases = conformance::cases();
    let mut keys = BTreeSet::new();
    for (name, text) in &conformance::files()[..4] {
        let users = cases.iter().filter(|case| case.config == *name);
        let tracks = Vec::from_iter(users.map(|case| (case, case.bake(&desk.path("")).unwrap())));
        let (lines, mut section) = (Vec::from_iter(text.lines()), "");
        for (index, line) in lines.iter().enumerate() {
            section = if line.starts_with('[') { line } else { section };
            let Some((key, _)) = line.split_once(" = ") else { continue };
            keys.insert(format!("{section} {key}"));
            desk.write("less.toml", [&lines[..index], &lines[index + 1..]].concat().join("\n"));
            let reads_it = |case: &Case| {
                (case.kind == BakeKind::Head) == section.contains("head")
                    && case.classic == section.contains("classic")
            };
            let matters = tracks.iter().filter(|it| reads_it(it.0)).any(|(case, track)| {
                let less = Case { config: "less.toml", ..(*case).clone() };
                differ(case.kind, track, &less.bake(&desk.path("")).unwrap())
            });
            idle.push((format!("{section} {key}"), matters));
        }
    }
    let printed = desk.output("config");
    assert_eq!(
        keys.len(),
        printed.lines().filter(|it| it.contains(" = ") && !it.starts_with('#')).count() - 1
    );
    keys.retain(|key| !idle.contains(&(key.clone(), true)));
    assert!(keys.is_empty(), "no case would miss {keys:?}");
}

#[test]
fn every_event_and_column_changes_the_rows_and_every_result_varies() {
    let desk = desk();
    for kind in [BakeKind::Fight, BakeKind::Head] {
        let cases = cases(kind);
        let tracks = Vec::from_iter(cases.iter().map(|case| case.bake(&desk.path("")).unwrap()));
        let (case, track) = (&cases[0], &tracks[0]);
        let matters = |edit: &dyn Fn(&str, &str) -> String| {
            let rows = table(&case.log);
            let row = |row: &Vec<&str>| {
                Vec::from_iter(rows[0].iter().zip(row).map(|(name, cell)| edit(name, cell)))
                    .join(",")
                    + "\n"
            };
            let log =
                format!("{}\n{}", rows[0].join(","), String::from_iter(rows[1..].iter().map(row)));
            Case { log, ..case.clone() }
                .bake(&desk.path(""))
                .map_or(true, |other| differ(kind, track, &other))
        };
        for event in events(&case.log) {
            let is_kept = |it: &&str| it.split_whitespace().next() != Some(event);
            let without = |name: &str, cell: &str| match name {
                "events" => Vec::from_iter(cell.split('&').filter(is_kept)).join("&"),
                _ => cell.into(),
            };
            assert!(matters(&without), "nothing would miss {event}");
        }
        let optional = "time_scale aspect viewpoint p1_stick p2_stick p1_ground p1_height p2_radius \
            p2_weight p3_radius p4_height p4_weight behind lock orbit_yaw orbit_pitch target weight mode";
        for column in optional.split(' ').filter(|it| table(&case.log)[0].contains(it)) {
            let without = |name: &str, cell: &str| if name == column { "" } else { cell }.into();
            assert!(matters(&without), "nothing would miss {column}");
        }
        for (index, name) in table(track)[0].iter().enumerate() {
            let alike = tracks.iter().map(|it| table(it)).filter(|it| it[0] == table(track)[0]);
            let cells = alike.flat_map(|rows| rows.into_iter().skip(1)).map(|row| row[index]);
            assert!(
                BTreeSet::from_iter(cells.filter(|it| !it.is_empty())).len() > 1,
                "{name} never varies"
            );
        }
    }
}

#[test]
fn the_command_writes_what_bake_gives_and_spares_a_folder_that_has_files() {
    let desk = Desk::new();
    desk.output("conformance suite");
    let list = fs::read_to_string(desk.path("suite/cases.csv")).unwrap();
    let list = table(&list);
    assert_eq!(list.len(), 1 + conformance::cases().len());
    for case in &list[1..] {
        let mut line = format!("bake {} suite/{}.csv --full", case[1], case[0]);
        for (&option, &value) in list[0].iter().zip(case).skip(2) {
            line += &match (option, value) {
                (_, "") | ("classic" | "seed", "0") => String::new(),
                ("classic", _) => " --classic".into(),
                ("config" | "stage" | "shots", _) => format!(" --{option} suite/{value}"),
                _ => format!(" --{option} {value}"),
            };
        }
        let kept = fs::read_to_string(desk.path(&format!("suite/{}.baked.csv", case[0]))).unwrap();
        assert!(desk.output(&line) == kept, "{line}");
    }
    let read = |name: &str| fs::read_to_string(desk.path(&format!("suite/{name}.csv"))).unwrap();
    let [joints, poses, log] = ["joints", "natural.pose", "natural"].map(read);
    let (joints, poses) = (table(&joints), table(&poses));
    assert!(joints.iter().any(|joint| joint[0] == "head"));
    assert_eq!((poses.len(), poses[1].len()), (log.lines().count(), 10 * (joints.len() - 1)));
    desk.assert_fails("conformance suite", &["suite", "new or empty"]);
}
