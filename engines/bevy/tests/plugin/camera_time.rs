//! Frames between ticks, pauses, hit-stops and slow motion.

use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use rig_bevy::prelude::*;

use crate::game::{Game, TICK};

/// A camera that has settled on fighters who run along X at 3 m/s, moved in `FixedUpdate`.
fn running() -> (Game, Entity) {
    let mut game = Game::bare(None, false);
    let [_, _, camera] = game.fight();
    game.add_systems(
        FixedUpdate,
        |time: Res<Time>, mut all: Query<&mut Transform, With<FightSide>>| {
            all.iter_mut().for_each(|mut fighter| fighter.translation.x += 3.0 * time.delta_secs());
        },
    );
    game.frames(300);
    (game, camera)
}

/// How far the eye moves in each of the next frames.
fn moves(game: &mut Game, camera: Entity, frames: usize) -> Vec<Vec3> {
    let mut step = || {
        let before = game.global(camera).translation();
        game.update();
        game.global(camera).translation() - before
    };
    (0..frames).map(|_| step()).collect()
}

fn clock(game: &mut Game) -> Mut<'_, Time<Virtual>> {
    game.world_mut().resource_mut()
}

#[test]
fn the_picture_moves_evenly_at_any_frame_rate() {
    for hz in [144, 50] {
        let (mut game, camera) = running();
        game.insert_resource(TimeUpdateStrategy::ManualDuration(TICK * 60 / hz));
        for step in moves(&mut game, camera, 100) {
            assert!((step.x * hz as f32 - 3.0).abs() < 0.01, "{hz} Hz: {step}");
        }
    }
}

#[test]
fn a_pause_stops_everything_and_then_it_goes_on_as_if_there_had_been_none() {
    let [(mut paused, camera), (mut unpaused, _)] = [running(), running()];
    for game in [&mut paused, &mut unpaused] {
        game.edit::<FightState>(camera).camera.add_trauma(1.0);
        game.frames(3);
    }
    clock(&mut paused).pause();
    assert_eq!(moves(&mut paused, camera, 100), [Vec3::ZERO; 100]);
    clock(&mut paused).unpause();
    assert_eq!(moves(&mut paused, camera, 30), moves(&mut unpaused, camera, 30));
}

#[test]
fn a_hit_stop_holds_the_pan_and_lets_the_shake_play_out() {
    let (mut game, camera) = running();
    let start = game.global(camera).translation();
    game.edit::<FightState>(camera).camera.add_trauma(1.0);
    clock(&mut game).set_relative_speed(0.0);
    let stopped = moves(&mut game, camera, 60);
    assert!(stopped[2..12].iter().all(|step| step.length() > 1e-3), "{stopped:?}");
    assert_eq!(game.get::<FightState>(camera).camera.trauma(), 0.0);
    // It has shown the tick that it was on the way to, and gone no further.
    assert!((game.global(camera).translation().x - start.x - 0.05).abs() < 1e-3);

    clock(&mut game).set_relative_speed(1.0);
    assert!(moves(&mut game, camera, 30).iter().all(|step| (-1e-4..0.051).contains(&step.x)));
    assert_eq!(game.take::<CameraCut>(), []);
}

#[test]
fn a_hit_stop_that_is_only_very_slow_shakes_in_every_frame() {
    for speed in [0.05, 0.01] {
        let (mut game, camera) = running();
        game.edit::<FightState>(camera).camera.add_trauma(1.0);
        clock(&mut game).set_relative_speed(speed);
        let steps = moves(&mut game, camera, 12);
        let jolts: Vec<_> = steps.windows(2).map(|pair| pair[0].distance(pair[1])).collect();
        assert!(jolts.iter().all(|&jolt| jolt > 1e-3), "{speed}: {jolts:?}");
    }
}

#[test]
fn slow_motion_slows_the_pan_and_not_the_shake() {
    let (mut game, camera) = running();
    clock(&mut game).set_relative_speed(0.25);
    for step in moves(&mut game, camera, 60) {
        assert!((step.x * 240.0 - 3.0).abs() < 0.02, "{step}");
    }
    game.edit::<FightState>(camera).camera.add_trauma(1.0);
    game.frames(45);
    assert_eq!(game.get::<FightState>(camera).camera.trauma(), 0.0);
}
