//! Shots that the camera chooses.

use bevy::prelude::*;
use rig_bevy::prelude::*;

use crate::game::{Game, TICK};

const BOW: &str = "version = 3
[[shots]]
name = 'bow'
cue = 'taunt'
blend_in_s = 0.0
keys = [{ time_s = 0.5, point = 'Hat', offset_m = [0, 0, 0] }]";

/// A fight that has the cue `taunt`.
fn fight(game: &mut Game) -> [Entity; 3] {
    game.write("bow.toml", BOW);
    let (shots, cast) = (game.load("bow.toml"), game.fight());
    game.edit::<FightCamera>(cast[2]).shots = Some(shots);
    game.frames(2);
    cast
}

fn shot(game: &Game, camera: Entity) -> Option<String> {
    game.get::<FightState>(camera).operator(game.get(camera)).current_shot().map(String::from)
}

#[test]
fn an_unknown_cue_lists_those_there_are_and_changes_nothing() {
    let mut game = Game::bare(None, false);
    let [.., camera] = fight(&mut game);
    let before = *game.get::<FightState>(camera);
    for name in ["finisher", "finisher", ""] {
        assert!(!game.cue(camera, name, Player::One));
    }
    assert_eq!(game.get::<FightState>(camera), &before);
    game.frames(2);
    game.assert_faults(&[
        "no cue \"finisher\" among: intro, throw, super, ko, hit, win, taunt",
        "no cue \"\" among: intro",
    ]);
}

#[test]
fn a_cued_shot_has_its_point_from_its_first_tick() {
    let mut game = Game::bare(None, false);
    let [_, p2, camera] = fight(&mut game);
    game.spawn((Name::new("Hat"), Transform::from_xyz(0.0, 2.5, 1.0), ChildOf(p2)));
    assert!(game.cue(camera, "taunt", Player::Two));
    game.update();
    let focus = game.get::<FightView>(camera).focus();
    assert!(focus.distance(vec3(1.0, 2.5, 1.0)) < 0.01, "{focus}");
}

#[test]
fn a_cue_rolls_back() {
    let mut game = Game::bare(None, true);
    let [.., camera] = game.fight();
    game.tick(1, TICK);
    let saved = *game.get::<FightState>(camera);
    let throws = |game: &mut Game| {
        game.insert(camera, saved);
        let shots = (2..10).map(|tick| {
            assert!(game.cue(camera, "throw", Player::One));
            game.tick(tick, TICK);
            shot(game, camera).filter(|name| name.starts_with("throw")).unwrap()
        });
        (Vec::from_iter(shots), *game.get::<FightState>(camera))
    };
    let first = throws(&mut game);
    game.insert(camera, saved);
    game.tick(2, TICK);
    assert_eq!(shot(&game, camera), None);
    assert_eq!(throws(&mut game), first);
    game.insert(camera, FightSeed(5));
    assert_ne!(throws(&mut game).0, first.0);
}
