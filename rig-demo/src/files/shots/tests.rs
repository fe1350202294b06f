use std::fs;

use rig_fight::{Framed, Shot, ShotKey};

use super::*;

const LISTED: &str = r#"# Supers.
version = 3 # Keep this first.

# The big one.
[[shots]]
blend_in_s = 0   # Cut in.
name = "dragon"
keys = [
    # Low and close.
    { time_s = 0, distance_m = 2 }, # Wind-up.
    { yaw_deg = 40, time_s = 0.5 }, # Impact.
    { time_s = 1, fov_deg = 50 }, # Recover.
]

[[shots]]
name = "sweep"

# From behind.
[[shots.keys]]
time_s = 0
yaw_deg = -90 # Over the shoulder.

# From the side.
[[shots.keys]]
time_s = 1
"#;

/// The file after its shots have been loaded, edited and saved.
fn saved(text: &str, edit: impl FnOnce(&mut Vec<Shot>)) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("shots.toml");
    fs::write(&path, text).unwrap();
    let mut shots = load(&path).unwrap();
    edit(&mut shots);
    save(&path, &shots).unwrap();
    assert_eq!(load(&path).unwrap(), shots);
    fs::read_to_string(path).unwrap()
}

#[test]
fn saving_changes_only_the_values_that_were_edited() {
    assert_eq!(saved(LISTED, |_| {}), LISTED);
    let text = saved(LISTED, |shots| {
        (shots[0].blend_in_s, shots[0].keys[1].time_s) = (0.3, 0.7);
        (shots[1].name, shots[1].keys[0].yaw_deg) = ("low".into(), -80.5);
    });
    let expected = LISTED.replace("0   #", "0.3   #").replace("0.5", "0.7");
    assert_eq!(text, expected.replace("sweep", "low").replace("-90", "-80.5"));
}

#[test]
fn a_version_2_file_gains_cues_and_framing_as_version_3_with_its_comments() {
    let old = LISTED.replace("version = 3", "version = 2");
    assert_eq!(saved(&old, |_| {}), LISTED);
    let text = saved(&old, |shots| {
        (shots[0].cue, shots[0].weight) = ("super".into(), 2.5);
        shots[0].keys[0] = shots[0].keys[0].framing(Framed::Both, 0.6);
    });
    let expected = LISTED
        .replace("distance_m = 2 }", "distance_m = 2, frame = \"both\", fill = 0.6 }")
        .replace("# Recover.\n]\n", "# Recover.\n]\ncue = \"super\"\nweight = 2.5\n");
    assert_eq!(text, expected);
}

#[test]
fn every_standard_shot_can_be_saved_as_one_s_own() {
    let text = saved("version = 2", |shots| *shots = with_standard(&[]));
    assert_eq!(text.matches("\ncue = ").count(), ShotLibrary::standard().iter().count());
}

#[test]
fn comments_stay_with_their_keys_as_others_come_and_go() {
    let text = saved(LISTED, |shots| {
        shots[0].keys.remove(1);
        shots[0].keys.push(ShotKey::at(2.0).lens(20.0, 0.0));
        shots[1].keys.insert(1, ShotKey::at(0.5));
    });
    let expected = LISTED
        .replace("    { yaw_deg = 40, time_s = 0.5 }, # Impact.\n", "")
        .replace("# Recover.\n", "# Recover.\n    { time_s = 2.0, fov_deg = 20.0 },\n")
        .replace("# From the side.", "[[shots.keys]]\ntime_s = 0.5\n\n# From the side.");
    assert_eq!(text, expected);
}

#[test]
fn shots_can_be_added_removed_and_reordered_in_any_layout() {
    let inline = "version = 1\nshots = [{ name = 'a', keys = [{}] }, { keys = [{} # b\n] }]";
    for text in [LISTED, inline] {
        saved(text, |shots| shots.swap(0, 1));
        saved(text, Vec::clear);
        let text = saved(text, |shots| {
            shots[1].keys.push(ShotKey::at(3.0));
            shots[1].smooth = true;
            *shots = with_standard(&shots[1..]);
        });
        assert!(text.contains("version = 3") && text.contains("cast_height_m = 1.8\n"), "{text}");
    }
}
