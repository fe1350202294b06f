//! Captures, which need an adapter but no display.

use std::fs;
use std::path::Path;

use image::RgbImage;
use tempfile::tempdir;

use crate::picture::{differences, find, is_blue, side_of_yellow};
use crate::{column, demo, numbers, output_of};

fn capture(folder: &Path, arguments: &str) -> RgbImage {
    output_of(&mut demo(folder, &format!("{arguments} --capture shot.png --size 480x270")));
    image::open(folder.join("shot.png")).unwrap().to_rgb8()
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_fighter_reported_left_is_on_the_left_of_the_image() {
    let folder = tempdir().unwrap();
    for (algorithm, frames, expected) in [
        ("", 20, "LEFT"),
        ("", 135, "RIGHT"),
        ("--classic", 20, "LEFT"),
        ("--classic", 135, "RIGHT"),
    ] {
        let play =
            format!("fight {algorithm} --scenario cross-up --frames {frames} --record log.csv");
        let picture = capture(folder.path(), &play);
        let track = output_of(&mut demo(folder.path(), &format!("bake fight log.csv {algorithm}")));
        let sides = column(&track, "p1_side");
        assert_eq!((sides.len(), sides[frames - 1].as_str()), (frames, expected), "{play}");
        assert_eq!(side_of_yellow(&picture), Some(expected), "{play}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_launched_fighter_leaves_the_original_s_picture_and_stays_in_ours() {
    let folder = tempdir().unwrap();
    capture(folder.path(), "fight --scenario launcher --frames 150 --record log.csv");
    let heights = numbers(&fs::read_to_string(folder.path().join("log.csv")).unwrap(), "p2_y");
    let apex = (0..heights.len()).max_by(|&a, &b| heights[a].total_cmp(&heights[b])).unwrap();
    let blue_pixels = |algorithm: &str| {
        let picture =
            capture(folder.path(), &format!("fight {algorithm} --replay log.csv --frames {apex}"));
        find(&picture, is_blue).1
    };
    assert!(blue_pixels("--classic") < 10);
    assert!(blue_pixels("") > 40);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_replay_draws_the_very_same_picture_through_shake_and_shots() {
    let folder = tempdir().unwrap();
    for (scenario, frames) in [
        ("ko", 62),
        ("ko", 200),
        ("throw", 99),
        ("super", 60),
        ("match", 1300),
        ("stairs", 170),
        ("corner", 500),
        ("floor-break", 150),
    ] {
        let live = format!("fight --scenario {scenario} --frames {frames} --record log.csv");
        let (live, replay) =
            (capture(folder.path(), &live), capture(folder.path(), "fight --replay log.csv"));
        // A replay knows no health, so its display along the top differs.
        let below_display = |picture: &RgbImage| picture.as_raw()[picture.len() / 3..].to_vec();
        assert!(below_display(&live) == below_display(&replay), "{scenario}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_seed_chooses_the_shot_that_a_scene_shows() {
    let folder = tempdir().unwrap();
    let [first, others @ ..] = [0, 0, 1, 2, 3].map(|seed| {
        capture(folder.path(), &format!("fight --scenario throw --frames 80 --seed {seed}"))
    });
    assert!(first == others[0]);
    assert!(others.iter().any(|other| differences(&first, other).len() > 5000));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn the_head_moves_when_the_camera_does() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("still.toml"), "[head]\nweight = 0\n").unwrap();
    let moved_pixels = |camera: &str| {
        let scene = format!("head --clip idle --frames 30 --camera {camera}");
        let tracking = capture(folder.path(), &scene);
        differences(&tracking, &capture(folder.path(), &format!("{scene} --config still.toml")))
    };
    let (ahead, aside) = (moved_pixels("0,0"), moved_pixels("60,25"));
    assert!(
        aside.len() > 200 && aside.len() > 2 * ahead.len(),
        "{} and {}",
        ahead.len(),
        aside.len()
    );
    let in_upper_body = aside.iter().filter(|[x, y]| (0.35..0.65).contains(x) && *y < 0.7).count();
    assert!(in_upper_body * 10 > aside.len() * 8);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn overlays_add_lines_to_both_scenes() {
    let folder = tempdir().unwrap();
    for scene in ["fight --frames 30", "head --frames 30"] {
        let (plain, drawn) =
            (capture(folder.path(), scene), capture(folder.path(), &format!("{scene} --overlays")));
        assert!(differences(&plain, &drawn).len() > 500, "{scene}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
#[cfg(target_os = "linux")]
fn with_no_display_it_saves_an_animation_and_says_where() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("rig-demo-fight.gif"), "someone's own").unwrap();
    let mut command = demo(folder.path(), "--frames 9 --size 160x90");
    let said = output_of(command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY"));
    let file = fs::File::open(said.trim().trim_start_matches("saved ")).unwrap();
    assert_eq!(gif::Decoder::new(file).unwrap().into_iter().count(), 3);
    assert_eq!(fs::read(folder.path().join("rig-demo-fight.gif")).unwrap(), b"someone's own");
}

#[test]
#[ignore = "needs a graphics adapter"]
fn an_unknown_scenario_lists_the_real_ones_and_leaves_no_file() {
    let folder = tempdir().unwrap();
    let output = demo(folder.path(), "fight --scenario dance --capture a.png --record a.csv")
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("cross-up, near-miss"));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
#[ignore = "needs OpenGL and another graphics adapter"]
#[cfg(target_os = "linux")]
fn with_no_vulkan_opengl_draws_the_same_scenes() {
    let folder = tempdir().unwrap();
    let run = |arguments: &str| output_of(demo(folder.path(), arguments).envs(crate::NO_VULKAN));
    for scene in ["fight --overlays", "head --compare", "crowd --count 3000"] {
        let play = format!("{scene} --frames 20");
        let expected = capture(folder.path(), &play);
        run(&format!("{play} --capture gl.png --size 480x270"));
        let found = image::open(folder.path().join("gl.png")).unwrap().to_rgb8();
        // The crowd's timings, at the top left, differ.
        let differing =
            differences(&expected, &found).iter().filter(|[x, y]| *x > 0.6 || *y > 0.6).count();
        assert!(differing < 200, "{scene}: {differing} pixels");
    }
}
