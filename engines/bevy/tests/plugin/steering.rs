//! The lock-on, the orbit and a change of preset.

use bevy::prelude::*;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::Preset;

use crate::game::{Game, degrees};

fn duel() -> (Game, [Entity; 3]) {
    let mut game = Game::bare(None, false);
    let cast = game.fight();
    game.insert(cast[2], FightSettings::preset(Preset::Duel));
    game.frames(2);
    (game, cast)
}

/// Lets it settle, checks that it never jumps, and says whether it then looks along `way`.
#[track_caller]
fn glides_to_face(game: &mut Game, camera: Entity, way: Vec3) -> bool {
    for _ in 0..240 {
        let before = game.global(camera).translation();
        game.update();
        assert!(game.global(camera).translation().distance(before) < 1.0);
    }
    assert_eq!(game.take::<CameraCut>(), []);
    degrees(game.global(camera).forward().with_y(0.0), way) < 40.0
}

#[test]
fn a_change_of_preset_or_of_fighter_blends() {
    let (mut game, [.., camera]) = duel();
    assert!(glides_to_face(&mut game, camera, Vec3::X));
    game.insert(camera, FightBehind::PlayerTwo);
    assert!(glides_to_face(&mut game, camera, Vec3::NEG_X));
    game.edit::<FightSettings>(camera).set_preset(Preset::Close3d);
    assert!(glides_to_face(&mut game, camera, Vec3::NEG_Z));
    game.insert(camera, FightSettings::preset(Preset::Duel));
    game.world_mut().entity_mut(camera).remove::<(FightBehind, FightLock, FightSeed)>();
    assert!(glides_to_face(&mut game, camera, Vec3::X));
    game.assert_faults(&[]);
}

#[test]
fn a_lock_on_what_is_no_subject_is_told_once_and_faces_it_when_it_joins() {
    let (mut game, [.., camera]) = duel();
    let target = game.spawn(Transform::from_xyz(-1.0, 0.0, 6.0));
    game.insert(camera, FightLock::Subject(target));
    assert!(!glides_to_face(&mut game, camera, Vec3::Z));
    game.assert_faults(&["not among its fighters or its others"]);
    game.edit::<FightCamera>(camera).others.push(target);
    assert!(glides_to_face(&mut game, camera, Vec3::Z));
    game.assert_faults(&[]);
}

#[test]
fn a_despawned_target_leaves_it_facing_no_one_until_it_is_given_another() {
    let (mut game, [_, p2, camera]) = duel();
    let target = game.spawn(Transform::from_xyz(-1.0, 0.0, 6.0));
    game.edit::<FightCamera>(camera).others.push(target);
    game.insert(camera, FightLock::Subject(target));
    assert!(glides_to_face(&mut game, camera, Vec3::Z));
    game.world_mut().despawn(target);
    assert!(!glides_to_face(&mut game, camera, Vec3::X));
    assert!(game.seen(camera, [-1.0, 1.0, 0.0]).is_some());
    game.assert_faults(&["its FightLock names an entity that is despawned"]);
    game.insert(camera, FightLock::Subject(p2));
    assert!(glides_to_face(&mut game, camera, Vec3::X));
}

#[test]
fn the_orbit_looks_left_and_up_and_stays_while_the_game_is_stopped() {
    let (mut game, [.., camera]) = duel();
    let before = game.global(camera);
    game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.0);
    game.frames(2);
    game.edit::<FightView>(camera).turn_orbit(0.8, 0.1);
    game.frames(240);
    let forward = game.global(camera).forward();
    assert!(forward.dot(*before.left()) > 0.6 && forward.y > before.forward().y + 0.05);
    assert!(game.get::<FightView>(camera).orbit().abs_diff_eq(vec2(0.8, 0.1), 1e-5));
}

#[test]
fn an_angle_that_is_not_finite_is_told_once_and_changes_nothing() {
    let (mut game, [.., camera]) = duel();
    game.edit::<FightView>(camera).hold_orbit(0.5, 0.0);
    for _ in 0..120 {
        game.edit::<FightView>(camera).turn_orbit(f32::NAN, 0.1);
        game.edit::<FightView>(camera).hold_orbit(0.1, f32::INFINITY);
        game.update();
    }
    assert_eq!(game.get::<FightView>(camera).orbit(), vec2(0.5, 0.0));
    game.assert_faults(&["an angle that is not finite"]);
}
