use rig_demo::files::config::Config;
use rig_math::settings::Tunable;

use crate::run::{Desk, cross_up};

#[test]
fn the_printed_config_explains_every_key_and_changes_nothing() {
    let desk = Desk::new();
    let printed = desk.output("config");
    for field in rig_fight::CameraSettings::FIELDS {
        assert!(printed.contains(&format!("\n{} = ", field.key)), "{}", field.key);
        assert!(field.help.lines().all(|line| printed.contains(line)), "{}", field.key);
    }
    desk.write("all.toml", printed).write("in.csv", cross_up());
    assert_eq!(Config::load(&desk.path("all.toml")).unwrap(), Config::default());
    assert_eq!(
        desk.output("bake fight in.csv --config all.toml"),
        desk.output("bake fight in.csv")
    );
}

#[test]
fn a_whole_number_sets_the_lens_and_a_mistake_is_refused() {
    let desk = Desk::new();
    desk.write("in.csv", cross_up())
        .write("lens.toml", "[camera]\nfov_deg = 30")
        .write("typo.toml", "[camera]\nfov_dge = 30");
    let fov = desk.track("bake fight in.csv --config lens.toml").numbers("fov_y")[0];
    assert!((fov - std::f32::consts::FRAC_PI_6).abs() < 1e-6);
    desk.assert_fails("bake fight in.csv --config typo.toml", &["typo.toml", "line 2", "fov_deg"]);
    desk.assert_fails("bake fight in.csv --config absent.toml", &["absent.toml"]);
}

/// What the panel's save button writes, with these edits.
fn saved(edit: impl FnOnce(&mut Config)) -> String {
    let mut config = Config::default();
    edit(&mut config);
    let desk = Desk::new();
    config.save(&desk.path("rig.toml")).unwrap();
    std::fs::read_to_string(desk.path("rig.toml")).unwrap()
}

#[test]
fn a_game_loads_a_saved_file_with_only_rig_fight_serde_and_toml() {
    let text = saved(|config| config.camera.fov_deg = 33.0);

    let file: rig_fight::SettingsFile = toml::from_str(&text).unwrap();
    let (config, mut camera) = (file.camera.validate().unwrap(), rig_fight::FightCamera::new());
    let subjects = [-1.0, 1.0].map(|x| rig_fight::Subject::fighter([x, 0.0, 0.0]));
    camera.step(&config, &rig_fight::Scene::new(&subjects), 1.0 / 60.0);
    assert!((camera.view(1.0).fov_y.to_degrees() - 33.0).abs() < 1e-4);
    assert!(file.axis.validate().is_ok());
}

#[test]
fn a_game_loads_a_saved_file_with_only_rig_head_serde_and_toml() {
    use rig_head::{HeadRig, HeadTracker, RigJoint, Role, SettingsFile, Target, Transform};
    let text = saved(|config| config.head.max_yaw_deg = 20.0);

    let config = toml::from_str::<SettingsFile>(&text).unwrap().head.validate().unwrap();
    let still = Transform::IDENTITY;
    let rig = HeadRig::builder([RigJoint::new(0, Role::Head, still)]).build().unwrap();
    let far_left = Target::point([5.0, 0.0, 1.0]);
    let turn = HeadTracker::new().step(&config, &rig, &[still], still, far_left, 1.0 / 60.0);
    assert!((19.0..=20.001).contains(&turn.yaw().to_degrees()));
}

#[test]
fn a_version_1_file_still_loads() {
    let kept = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/commands/data/settings-v1.toml");
    let config = Config::load(kept.as_ref()).unwrap();
    assert_eq!((config.camera.fov_deg, config.head.max_yaw_deg), (36.0, 70.0));
    assert_eq!((config.classic_camera.distance_m, config.classic_head.duration_s), (5.5, 0.5));
    assert_eq!(config.rig.neck, Some(vec!["Neck".into(), 7.into()]));
}

#[test]
fn the_keys_of_a_file_apply_on_top_of_the_preset() {
    let desk = Desk::new();
    desk.write("in.csv", cross_up())
        .write("tilt.toml", "[camera]\ntop_down_deg = 7\nmax_distance_m = 9");
    let track = desk.track("bake fight in.csv --preset locked2d --config tilt.toml");
    let [fov, pitch] = ["fov_y", "cam_pitch"].map(|column| track.numbers(column)[0].to_degrees());
    assert!((fov - 26.0).abs() < 1e-4 && (pitch + 7.0).abs() < 1e-4);
    assert!(track.numbers("cam_yaw").iter().all(|&yaw| yaw == 0.0));
    desk.assert_fails(
        "bake fight in.csv --preset platform --config tilt.toml",
        &["min_distance_m = 12"],
    );
}

#[test]
fn each_preset_prints_as_a_file_that_gives_the_same_track() {
    let desk = Desk::new();
    for name in ["close3d", "locked2d", "arena", "platform", "duel", "broadcast"] {
        desk.write("in.csv", cross_up())
            .write("all.toml", desk.output(&format!("config --preset {name}")));
        assert_eq!(
            desk.output("bake fight in.csv --config all.toml"),
            desk.output(&format!("bake fight in.csv --preset {name}"))
        );
    }
    assert!(desk.output("config --preset duel").contains("\nlock_on = true"));
    assert!(desk.output("config --preset broadcast").contains("\nbroadcast = true"));
    assert_eq!(desk.command("config --preset smash").output().unwrap().status.code(), Some(2));
}
