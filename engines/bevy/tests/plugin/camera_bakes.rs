//! The same positions through the plugin and through `bake fight`.

use std::f32::consts::TAU;
use std::fmt::Write;

use bevy::camera::Viewport;
use bevy::prelude::*;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::{Preset, Side};
use rig_bevy::{SettingsAsset, ShotsAsset, StageAsset};

use crate::demo::{Row, rows};
use crate::game::Game;

const LOGS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../rig-fight/tests/data/logs");

fn apply(event: &str, row: &Row, state: &mut FightState, setup: &FightSetup) {
    let player = |name| if name == "p1" { Player::One } else { Player::Two };
    let number = |text: &str| text.parse::<f32>().unwrap();
    match event.split_whitespace().collect::<Vec<_>>()[..] {
        [] => {}
        ["trauma", amount] => state.camera.add_trauma(number(amount)),
        ["impulse", x, y, z] => state.camera.add_impulse([x, y, z].map(number)),
        ["shot", name, who] => assert!(state.play(setup, name, player(who))),
        ["force_side", who, "left"] => state.axis.force_side(player(who), Side::Left),
        ["force_side", who, "right"] => state.axis.force_side(player(who), Side::Right),
        ["hand_over", who] => state.axis.hand_over(player(who)),
        ["reset"] => state.reset(row.vector("p1_"), row.vector("p2_")),
        _ => panic!("{event}"),
    }
}

/// Plays `log` a row a frame, and holds Bevy's camera to the bake's. Gives the number of cuts.
fn compare(game: &mut Game, [p1, p2, camera]: [Entity; 3], log: &str, options: &[&str]) -> usize {
    game.write("log.csv", log);
    let baked = rows(&game.demo(&[&["bake", "fight", "log.csv"], options].concat()));
    let mut cuts = 0;
    for (frame, row) in rows(log).iter().enumerate() {
        game.place(p1, row.vector("p1_"));
        game.place(p2, row.vector("p2_"));
        game.edit::<FightCamera>(camera).time_scale = row.text("time_scale").parse().unwrap_or(1.0);
        let setup = game.get::<FightSetup>(camera).clone();
        for event in row.text("events").split('&') {
            apply(event, row, &mut game.edit(camera), &setup);
        }
        game.update();

        let is_cut = baked[frame].text("cut") == "1";
        assert_eq!(game.take::<CameraCut>().len(), usize::from(is_cut), "frame {frame}");
        cuts += usize::from(is_cut);
        let side = format!("{:?}", game.get::<FightSide>(p1)).to_uppercase();
        assert_eq!(side, baked[frame].text("p1_side"), "frame {frame}");

        // A frame that ends just as a tick does shows the tick before, except across a cut.
        let shown = &baked[if is_cut { frame } else { frame.saturating_sub(1) }];
        let [yaw, pitch, roll] = ["cam_yaw", "cam_pitch", "cam_roll"].map(|it| shown.number(it));
        let rotation = Quat::from_euler(EulerRot::YXZ, yaw, pitch, roll);
        let expected = Mat4::from_rotation_translation(rotation, shown.vector("cam_"));
        let found = game.global(camera).to_matrix();
        assert!(found.abs_diff_eq(expected, 1e-4), "frame {frame}: {found} is not {expected}");
        let Projection::Perspective(lens) = game.get(camera) else { panic!("no lens") };
        assert!((lens.fov - shown.number("fov_y")).abs() < 1e-4, "frame {frame}");
    }
    game.assert_faults(&[]);
    cuts
}

#[test]
fn every_kept_log_gives_the_camera_of_its_bake() {
    let logs: Vec<_> = std::fs::read_dir(LOGS).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(logs.len() >= 17);
    for log in logs {
        println!("{}", log.display());
        let mut game = Game::new();
        let fight = game.fight();
        compare(&mut game, fight, &std::fs::read_to_string(log).unwrap(), &[]);
    }
}

/// Ten seconds of circling near a wall, with these events.
fn circling(events: &[(usize, &str)]) -> String {
    let mut log = "p1_x,p1_y,p1_z,p2_x,p2_y,p2_z,recording_version,events\n".to_owned();
    for frame in 0..600 {
        let (z, x) = (TAU * frame as f32 / 500.0).sin_cos();
        let event = events.iter().find(|(at, _)| *at == frame).map_or("", |(_, event)| event);
        writeln!(log, "{},0,{},{},0,{},2,{event}", 2.0 - x, 2.0 - z, 2.0 + x, 2.0 + z).unwrap();
    }
    log
}

#[test]
fn settings_a_stage_shots_and_a_tall_viewport_give_the_camera_of_their_bake() {
    let mut game = Game::new();
    game.write("settings.toml", "[camera]\nfov_deg = 50");
    game.write(
        "stage.toml",
        "version = 1\nfloor_m = 0\nwalls = [[-8, -6], [8, -6], [8, 6], [-8, 6]]\npillars = [[-2, 4, 0.4]]",
    );
    game.write(
        "shots.toml",
        "version = 2\n[[shots]]\nname = 'swap'\nend_side = 'swapped'\n\
         keys = [{ time_s = 0.0, yaw_deg = -40 }, { time_s = 1.0, yaw_deg = 60 }]",
    );
    let file: Handle<SettingsAsset> = game.load("settings.toml");
    let stage: Handle<StageAsset> = game.load("stage.toml");
    let shots: Handle<ShotsAsset> = game.load("shots.toml");

    let fight @ [p1, p2, camera] = game.fight();
    let viewport = Some(Viewport { physical_size: UVec2::new(600, 800), ..default() });
    let films = FightCamera::new(p1, p2).with_stage(stage).with_shots(shots);
    let settings = FightSettings::preset(Preset::Arena).with_file(file);
    game.insert(camera, (films, settings, Camera { viewport, ..default() }));

    let events = [(30, "trauma 0.8"), (90, "shot swap p2"), (250, "shot super p1"), (550, "reset")];
    let options =
        "--preset arena --config settings.toml --stage stage.toml --shots shots.toml --aspect 3:4";
    let cuts = compare(&mut game, fight, &circling(&events), &Vec::from_iter(options.split(' ')));
    assert!(cuts > 0 && !game.take::<SidesChanged>().is_empty());
}
