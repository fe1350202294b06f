//! What heads do in the scenes, as the plots show it.

use rig_demo::options::{Presets, SceneKind, SceneOptions};
use rig_demo::scenes::Pane;
use rig_demo::workbench::{Tuner, Workbench};
use rig_head::Preset;
use rig_render::Renderer;

/// The size of each value that a plot shows for ours over `ticks` ticks.
fn plotted(options: SceneOptions, head: Preset, ticks: u32, title: &str) -> Vec<f64> {
    let tuner = Tuner::new(Presets { head, ..Presets::default() }, None).unwrap();
    let mut bench = Workbench::new(options, tuner, &Renderer::new().unwrap()).unwrap();
    let mut values = Vec::new();
    for _ in 0..ticks / 60 {
        (0..60).for_each(|_| bench.tick().unwrap());
        let plot = bench.scene.plots().into_iter().find(|plot| plot.title.starts_with(title));
        values.extend(plot.unwrap().traces[0].iter().map(|point| point[1].abs()));
    }
    values
}

#[test]
#[ignore = "needs a graphics adapter"]
fn no_head_in_the_match_turns_faster_than_its_body_and_its_neck_can() {
    for &preset in Preset::ALL {
        let options = SceneOptions { scenario: Some("match".into()), ..SceneOptions::default() };
        let peak = plotted(options, preset, 3600, "Head speed").into_iter().fold(0.0, f64::max);
        assert!((300.0..630.0 + 540.0).contains(&peak), "{preset:?}: {peak}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_natural_character_lets_go_of_a_camera_at_its_shoulder() {
    for (preset, yaws) in [(Preset::Exact, 80.0..90.0), (Preset::Natural, 0.0..10.0)] {
        let (clip, camera_deg) = (Some("idle".into()), Some([88.0, 0.0]));
        let options =
            SceneOptions { scene: SceneKind::Head, clip, camera_deg, ..SceneOptions::default() };
        let last = plotted(options, preset, 240, "Head yaw").pop().unwrap();
        assert!(yaws.contains(&last), "{preset:?}: {last}");
    }
}

#[test]
#[ignore = "needs a graphics adapter"]
fn two_who_talk_take_turns_and_both_notice_the_walker() {
    let options = SceneOptions { scene: SceneKind::Talk, ..SceneOptions::default() };
    let tuner = Tuner::new(Presets { head: Preset::Natural, ..Presets::default() }, None).unwrap();
    let mut bench = Workbench::new(options, tuner, &Renderer::new().unwrap()).unwrap();
    let mut doings = Vec::new();
    for _ in 0..1000 {
        bench.tick().unwrap();
        doings.push(bench.scene.status(Pane::Ours));
    }
    let mut doings = doings.iter();
    for expected in [
        "thinking and listening",
        "speaking and listening",
        "watching and watching",
        "listening and speaking",
    ] {
        assert!(doings.any(|it| it.ends_with(expected)), "{expected}");
    }
}
