//! Files dropped on the window, from the event on.

use std::fs;
use std::path::Path;

use rig_demo::options::SceneOptions;
use rig_demo::scenes::Pane;
use rig_demo::workbench::{Tuner, Workbench};
use rig_render::Renderer;

const STICK_FIGURE: &str = r#"{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [
    {"name": "Hips", "translation": [0, 1, 0], "children": [1]},
    {"name": "Neck", "translation": [0, 0.5, 0], "children": [2]},
    {"name": "Head", "translation": [0, 0.1, 0]}]}"#;

fn drop_files(folder: &Path, files: &[(&str, &str)]) -> Workbench {
    let renderer = Renderer::new().unwrap();
    let options = SceneOptions { record: Some(folder.join("log.csv")), ..SceneOptions::default() };
    let mut bench =
        Workbench::new(options, Tuner::new(Default::default(), None).unwrap(), &renderer).unwrap();
    bench.tick().unwrap();
    for (name, text) in files {
        fs::write(folder.join(name), text).unwrap();
        bench.open_file(&folder.join(name));
    }
    bench.update(&renderer);
    bench
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_character_a_log_and_settings_open_together_and_the_recording_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let log = "p1_x,p1_y,p1_z,p2_x,p2_y,p2_z\n1,0,0,-1,0,0\n";
    let files =
        [("hero.gltf", STICK_FIGURE), ("in.CSV", log), ("a.toml", "[camera]\nfov_deg = 30")];
    let bench = drop_files(folder.path(), &files);
    assert_eq!(bench.cast.rig.as_ref().map(|rig| rig.head()), Some(2));
    assert_eq!(bench.scene.status(Pane::Ours), "replay: yellow RIGHT, blue LEFT");
    assert_eq!(bench.tuner.config().camera.fov_deg, 30.0);
    assert_eq!(fs::read_to_string(folder.path().join("log.csv")).unwrap().lines().count(), 2);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_broken_file_is_named_and_the_scene_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let mut bench = drop_files(folder.path(), &[("cut.gltf", &STICK_FIGURE[..80])]);
    assert!(bench.notice().unwrap().unwrap_err().contains("cut.gltf"));
    bench.tick().unwrap();
    bench.finish().unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("log.csv")).unwrap().lines().count(), 3);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_toml_file_is_opened_as_the_shots_stage_or_settings_that_it_holds() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("a.toml", "version = 1\n[[shots]]\nname = 'dragon'\nkeys = [{}]"),
        ("b.toml", "version = 1\nceiling_m = 5"),
        ("c.toml", "[camera]\nfov_deg = 30"),
    ];
    let bench = drop_files(folder.path(), &files);
    assert!(bench.shots.library().find("dragon").is_some());
    assert_eq!(bench.options().stage, Some(folder.path().join("b.toml")));
    assert_eq!(bench.tuner.config().camera.fov_deg, 30.0);
}
