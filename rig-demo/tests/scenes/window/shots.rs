//! The whole job of making a shot. Its screenshots are left in `target/tmp`.

use std::fs;

use image::RgbImage;
use rig_fight::{Framed, Shot, ShotLibrary};

use super::STILL;
use super::driver::{Window, until};
use crate::picture::{differences, find, is_blue, is_yellow};

const SHOTS: &str = r#"# Our supers.
version = 2

[[shots]]
name = "jab"
keys = [{ time_s = 0 }]

[[shots]]
name = "dragon"
blend_in_s = 0
smooth = true
keys = [
    { time_s = 0, yaw_deg = -40, distance_m = 3 }, # Wind-up.
    { time_s = 1, yaw_deg = 50, distance_m = 2.5 }, # Impact.
]
"#;
const MODEL: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../rig-gltf/tests/import/fixtures/figure.glb");

/// Places in a window of 1280 by 720.
const SHOTS_PAGE: [u32; 2] = [278, 18];
const SHOT_LIST: [[u32; 2]; 2] = [[80, 52], [60, 104]];
const ON_THE_RIGHT: [u32; 2] = [263, 101];
const ADD_KEY: [u32; 2] = [86, 178];
const DELETE_KEY: [u32; 2] = [164, 178];
const TAKE_KEY: [u32; 2] = [80, 202];
const FRAME_LIST: [[u32; 2]; 2] = [[150, 346], [140, 444]];
const FILL: [u32; 2] = [125, 370];
const CUE: [u32; 2] = [110, 500];
const WEIGHT: [u32; 2] = [80, 525];
const FREE_PANE: [u32; 2] = [560, 260];
const BAR_Y: u32 = 134;
const MARKS_Y: u32 = 154;

/// The place of a time on the strip of a shot that lasts a second.
fn strip(time_s: f32, y: u32) -> [u32; 2] {
    [14 + (146.0 * time_s) as u32, y]
}

/// The free camera's pane and the shot's.
fn panes(window: &Window, name: &str) -> [RgbImage; 2] {
    let picture = window.still();
    picture.save(format!("{}/shots-{name}.png", env!("CARGO_TARGET_TMPDIR"))).unwrap();
    [320, 802].map(|x| image::imageops::crop_imm(&picture, x, 132, 478, 220).to_image())
}

/// Presses Ctrl+S, and gives the shot once the file has changed.
fn save(window: &Window) -> Shot {
    let before = window.read("shots.toml");
    window.send("key ctrl+s");
    let text = until("a save", || Some(window.read("shots.toml")).filter(|text| *text != before));
    let library: ShotLibrary = toml::from_str(&text).unwrap();
    library.get(library.find("dragon").unwrap()).unwrap().clone()
}

fn open(more_arguments: &str) -> Window {
    let arguments = "fight --size 1280x720 --panel --shots shots.toml --replay still.csv";
    let window =
        Window::open(&format!("{arguments} {more_arguments}"), &[STILL, ("shots.toml", SHOTS)]);
    window.click(SHOTS_PAGE);
    window.wait_for_title("shot jab");
    SHOT_LIST.into_iter().for_each(|place| window.click(place));
    window.wait_for_title("shot dragon, key 1 of 2, at 0.00 s, LEFT");
    window
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_shot_is_scrubbed_from_either_side_edited_by_eye_and_saved() {
    let mut window = open(&format!("--model {MODEL}"));
    let [free, start] = panes(&window, "opened");
    let is_path = |[r, g, b]: [f32; 3]| r > 230.0 && g < 90.0 && b > 190.0;
    assert!(find(&free, is_path).1 > 100 && find(&start, is_path).1 == 0);

    window.drag(strip(0.1, BAR_Y), strip(0.55, BAR_Y));
    window.wait_for_title("at 0.5");
    let [_, scrubbed] = panes(&window, "scrubbed");
    window.click(ON_THE_RIGHT);
    window.wait_for_title("RIGHT");
    let [_, turned] = panes(&window, "turned");
    assert!(differences(&start, &scrubbed).len() > 2000);
    assert!(differences(&scrubbed, &turned).len() > 2000);

    window.click(ADD_KEY);
    window.wait_for_title("key 2 of 3");
    assert!(differences(&turned, &panes(&window, "added")[1]).len() < 200, "it is on the path");
    window.drag(strip(0.55, MARKS_Y), strip(0.35, MARKS_Y));
    window.wait_for_title("at 0.3");

    window.drag(FREE_PANE, [FREE_PANE[0] + 60, FREE_PANE[1] - 20]);
    let [free, before] = panes(&window, "aimed");
    window.click(TAKE_KEY);
    let [_, taken] = panes(&window, "taken");
    // What is left is mostly the lines that the free camera draws.
    assert!(3 * differences(&free, &taken).len() < differences(&free, &before).len());

    window.click(DELETE_KEY);
    window.wait_for_title("of 2");
    window.send("key ctrl+z");
    window.wait_for_title("of 3");
    let keys = save(&window).keys;
    assert!(keys.len() == 3 && (keys[1].time_s - 0.35).abs() < 0.03 && keys[1].distance_m > 8.0);
    let text = window.read("shots.toml");
    let kept = SHOTS.replace("version = 2", "version = 3");
    assert!(kept.lines().eq(text.lines().filter(|line| !line.contains("top_down_deg"))), "{text}");
    window.quit();
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn an_edited_shot_file_is_reloaded_and_a_bad_one_is_neither_used_nor_replaced_unasked() {
    let mut window = open("");
    let [_, first] = panes(&window, "first");
    fs::write(window.path("shots.toml"), SHOTS.replace("-40", "70")).unwrap();
    until("the reload", || window.read("stderr").contains("reloaded the shots").then_some(()));
    let [_, reloaded] = panes(&window, "reloaded");
    assert!(differences(&first, &reloaded).len() > 2000);

    let bad = SHOTS.replace("yaw_deg = 50", "yaw = 50");
    fs::write(window.path("shots.toml"), &bad).unwrap();
    until("the error", || window.read("stderr").contains("did you mean `yaw_deg`").then_some(()));
    window.send("keydown ctrl keydown s sleep 2 keyup s keyup ctrl");
    assert!(panes(&window, "refused")[1] == reloaded && window.read("shots.toml") == bad);
    assert_eq!(save(&window).keys[0].yaw_deg, 70.0);

    window.click(DELETE_KEY);
    window.wait_for_title("of 1");
    window.quit();
    assert!(window.read("shots.unsaved-1.toml").contains("dragon"));
}

#[test]
#[ignore = "needs an X display and xdotool"]
fn a_version_2_shot_is_given_a_frame_a_cue_and_a_weight() {
    let mut window = open("");
    let [_, unframed] = panes(&window, "unframed");
    FRAME_LIST.into_iter().for_each(|place| window.click(place));
    for (place, text) in [(FILL, "0.3"), (CUE, "finisher"), (WEIGHT, "2.5")] {
        window.click(place);
        window.send(&format!("key ctrl+a type {text}"));
        window.send("key Return sleep 0.5");
    }
    let [_, framed] = panes(&window, "framed");
    let [before, after] = [&unframed, &framed].map(|pane| find(pane, is_yellow).1);
    assert!(after > 20 && 3 * after < before && find(&framed, is_blue).1 > 20);

    let shot = save(&window);
    assert_eq!((shot.keys[0].frame, shot.keys[0].fill), (Framed::Both, 0.3));
    assert_eq!((&*shot.cue, shot.weight), ("finisher", 2.5));
    let text = window.read("shots.toml");
    assert!(text.starts_with("# Our supers.\nversion = 3\n") && text.contains("}, # Wind-up."));
    window.quit();
}
