//! What a person has made in the window is not lost.

use std::fs;

use super::STILL;
use super::driver::{Window, until};
use crate::picture::differences;
use crate::{column, demo, numbers, output_of};

/// Waits until the recording has gained this many rows.
fn wait_for_rows(window: &Window, more: usize) {
    let rows = || window.read("log.csv").lines().count();
    let goal = rows() + more;
    until("more rows", || (rows() >= goal).then_some(()));
}

/// How many rows `bake` makes of the recording, all of which the camera must have followed.
fn baked_rows(window: &Window) -> usize {
    let output = demo(&window.path(""), "bake fight log.csv").output().unwrap();
    let errors = String::from_utf8_lossy(&output.stderr);
    assert!(output.status.success() && !errors.contains("stays as it was"), "{errors}");
    numbers(&String::from_utf8_lossy(&output.stdout), "cam_x").len()
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_held_ctrl_s_confirms_nothing_and_a_new_press_saves_with_the_comments_kept() {
    let theirs = "# Ours, by eye\n[camera]\nfov_deg = 20 # narrow\n";
    let mut window = Window::open("fight --size 800x450 --panel", &[("rig.toml", theirs)]);
    window.send("keydown ctrl keydown s sleep 3 keyup s keyup ctrl sleep 1");
    assert_eq!(window.read("rig.toml"), theirs);

    window.send("key ctrl+s");
    let saved = until("the save", || Some(window.read("rig.toml")).filter(|text| text != theirs));
    let lens = rig_fight::CameraSettings::default().fov_deg;
    assert!(saved.starts_with(&theirs.replace("20", &format!("{lens:?}"))), "{saved}");
    window.quit();
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_recording_outlasts_a_kill() {
    let mut window = Window::open("fight --size 480x270 --record log.csv", &[]);
    wait_for_rows(&window, 60);
    let seen = window.read("log.csv").lines().count() - 1;
    window.kill();
    assert!(baked_rows(&window) >= seen);
    output_of(&mut demo(&window.path(""), "fight --replay log.csv --capture a.png --size 64x36"));
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_recording_goes_on_through_edits_of_rig() {
    let arguments =
        "fight --size 480x270 --record log.csv --config rig.toml --scenario sidestep-circle";
    let mut window = Window::open(arguments, &[("rig.toml", "")]);
    for (count, rig) in (1..).zip(["spine = []\neyes = []", "head = 'absent'", "head = 'neck'"]) {
        fs::write(window.path("rig.toml"), format!("[rig]\n{rig}\n")).unwrap();
        until("the reload", || {
            (window.read("stderr").matches("reloaded").count() == count).then_some(())
        });
        wait_for_rows(&window, 20);
    }
    assert!(!window.read("stderr").contains("recorded"));
    window.quit();
    assert!(baked_rows(&window) >= 60);
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_recording_made_in_a_sliver_of_a_window_bakes() {
    let mut window = Window::open("fight --size 480x270 --record log.csv", &[]);
    for (size, aspect) in [("900 2", "100"), ("2 1700", "0.01")] {
        window.send(&format!("windowsize --sync WINDOW {size}"));
        let is_in = || window.read("log.csv").contains(&format!(",{aspect},"));
        until("the sliver", || is_in().then_some(()));
    }
    window.interrupt();
    assert_eq!(baked_rows(&window), column(&window.read("log.csv"), "aspect").len());
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn an_edited_stage_is_reloaded_and_a_bad_edit_keeps_the_last_good_one() {
    let arguments = "fight --size 480x270 --replay still.csv --stage stage.toml";
    let mut window = Window::open(arguments, &[STILL, ("stage.toml", "version = 1\n")]);
    window.send("key F5");
    let bare = window.still();
    let has_pillar = || differences(&bare, &window.still()).len() > 10_000;
    fs::write(window.path("stage.toml"), "version = 1\npillars = [[0, -2, 1]]\n").unwrap();
    until("the pillar", || has_pillar().then_some(()));

    fs::write(window.path("stage.toml"), "version = 1\npillars = [[0, -2]]\n").unwrap();
    until("the error", || window.read("stderr").contains("stage.toml: line 2").then_some(()));
    assert!(has_pillar());
    window.quit();
}
