//! A real window under an X server, driven as a person would.

mod driver;
mod duel;
mod keeping;
mod shots;

use std::fs;

use self::driver::{Window, until};
use crate::numbers;
use crate::picture::{differences, find, is_yellow, side_of_yellow};

#[test]
#[ignore = "needs an X display and xdotool"]
fn keys_take_over_the_fight_and_a_jump_across_swaps_the_sides() {
    let mut window = Window::open("fight --size 480x270 --record log.csv", &[]);
    window.wait_for_title("playing itself");
    window.send("keydown d");
    window.wait_for_title("fight: yellow");
    until("a jump across", || {
        window.send("key w getwindowname WINDOW").contains("yellow RIGHT, blue LEFT").then_some(())
    });
    window.send("keyup d");
    until("yellow on the right", || {
        side_of_yellow(&window.screenshot()).filter(|&side| side == "RIGHT")
    });

    window.send("keydown i keydown l sleep 2 keyup i keyup l");
    window.quit();
    let log = window.read("log.csv");
    assert!(numbers(&log, "p1_y").iter().any(|&height| height > 1.5), "yellow jumped");
    assert!(crate::column(&log, "p2_action").contains(&"jump".to_owned()), "blue jumped");
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn the_mouse_takes_the_camera_behind_the_character_and_back() {
    let mut window = Window::open("head --size 640x360 --clip idle --camera 0,10", &[]);
    window.wait_for_title("in front");
    window.drag([100, 200], [500, 200]);
    window.wait_for_title("behind");
    window.drag([500, 200], [100, 200]);
    window.wait_for_title("in front");
    window.quit();
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn it_draws_on_after_being_resized_and_hidden() {
    let mut window = Window::open("fight --size 480x270 --panel --replay still.csv", &[STILL]);
    window.send("windowsize --sync WINDOW 1 1 sleep 0.5 windowunmap --sync WINDOW sleep 0.5");
    window.send(
        "windowmap --sync WINDOW windowsize --sync WINDOW 400 600 windowfocus --sync WINDOW key F1",
    );
    until("both fighters in a tall window", || {
        side_of_yellow(&Some(window.screenshot()).filter(|picture| picture.height() == 600)?)
    });
    window.quit();
}

const STILL: (&str, &str) = ("still.csv", "p1_x,p1_y,p1_z,p2_x,p2_y,p2_z\n-1,0,0,1,0,0\n");

#[test]
#[ignore = "needs an X display and xdotool"]
fn an_edited_config_is_reloaded_and_a_bad_edit_keeps_the_last_good_one() {
    let arguments = "fight --size 480x270 --replay still.csv --config rig.toml";
    let mut window = Window::open(arguments, &[STILL, ("rig.toml", "version = 1\n")]);
    let size_of_yellow = || find(&window.screenshot(), is_yellow).1;
    let near = until("a fighter", || Some(size_of_yellow()).filter(|&pixels| pixels > 300));

    fs::write(window.path("rig.toml"), "[camera]\nmin_distance_m = 10\n").unwrap();
    until("the camera to pull back", || (size_of_yellow() < near / 2).then_some(()));

    fs::write(window.path("rig.toml"), "[camera]\nmin_distanse_m = 3\n").unwrap();
    until("the error", || window.read("stderr").contains("min_distance_m").then_some(()));
    assert!(size_of_yellow() < near / 2);
    window.quit();
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_dragged_slider_is_saved_for_a_game_to_load() {
    let mut window = Window::open("fight --size 800x450 --panel", &[]);
    window.send("key F5");
    window.click(CAMERA_PAGE);
    window.drag(FIRST_SLIDER, [FIRST_SLIDER[0] + 15, FIRST_SLIDER[1]]);
    window.click(SAVE);
    let saved =
        until("the saved file", || Some(window.read("rig.toml")).filter(|text| !text.is_empty()));
    window.quit();

    #[derive(serde::Deserialize)]
    struct GameSettings {
        camera: rig_fight::CameraSettings,
        head: rig_head::HeadSettings,
    }
    let loaded: GameSettings = toml::from_str(&saved).unwrap();
    assert_ne!(loaded.camera, rig_fight::CameraSettings::default());
    assert_eq!(loaded.head, rig_head::Preset::Natural.settings());
    loaded.camera.validate().unwrap();
}

/// Places in a window of 800 by 450.
const CAMERA_PAGE: [u32; 2] = [70, 17];
const FIRST_SLIDER: [u32; 2] = [60, 149];
const SAVE: [u32; 2] = [30, 435];

#[test]
#[ignore = "needs an X display and xdotool"]
fn stepping_back_and_on_again_shows_the_same_picture() {
    let mut window =
        Window::open("fight --size 480x270 --scenario sidestep-circle --record log.csv", &[]);
    window.send("sleep 3 key F5");
    window.wait_for_title("paused");
    let paused = window.still();
    window.send("key --repeat 10 F6");
    until("an earlier picture", || {
        (differences(&paused, &window.still()).len() > 200).then_some(())
    });
    window.send("key --repeat 10 F7");
    until("the same picture", || (window.still() == paused).then_some(()));

    window.interrupt();
    assert!(numbers(&window.read("log.csv"), "p1_x").len() > 10, "Ctrl-C saved the recording");
}

#[test]
#[ignore = "needs an X display, xdotool and OpenGL"]
fn with_no_vulkan_the_window_is_drawn_by_opengl() {
    let mut window =
        Window::open_with("fight --size 480x270 --replay still.csv", &[STILL], &crate::NO_VULKAN);
    until("yellow on the left", || {
        side_of_yellow(&window.screenshot()).filter(|&side| side == "LEFT")
    });
    window.quit();
}
