//! The same positions through the plugin's fixed ticks and through `bake fight`.

use bevy::prelude::*;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::Side;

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

/// Plays `log` a row a frame, and holds Bevy's camera to the bake's.
fn compare(game: &mut Game, [p1, p2, camera]: [Entity; 3], log: &str) {
    game.write("log.csv", log);
    let baked = rows(&game.demo(&["bake", "fight", "log.csv"]));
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
}

#[test]
fn every_kept_log_gives_the_camera_of_its_bake() {
    let logs: Vec<_> = std::fs::read_dir(LOGS).unwrap().map(|file| file.unwrap().path()).collect();
    assert!(logs.len() >= 17);
    for log in logs {
        println!("{}", log.display());
        let mut game = Game::bare(None, false);
        let fight = game.fight();
        compare(&mut game, fight, &std::fs::read_to_string(log).unwrap());
    }
}
