//! A fighter is where its body is, and its face is found for it.

use bevy::prelude::*;
use rig_bevy::ShotsAsset;
use rig_bevy::prelude::*;

use crate::game::{Game, degrees, exact, noise};

fn fighters(game: &mut Game) -> [Entity; 3] {
    let [p1, p2] = [-1.0, 1.0].map(|x| game.model(Transform::from_xyz(x, 0.0, 0.0)));
    [p1, p2, game.spawn(FightCamera::new(p1, p2))]
}

#[test]
fn ordinary_clips_do_not_move_the_camera() {
    let mut game = Game::new();
    let [p1, _, camera] = fighters(&mut game);
    let (player, nodes) = game.animate(p1, &["walk", "punch", "hit", "jump"]);
    let place = game.global(camera);
    for node in nodes {
        game.edit::<AnimationPlayer>(player).stop_all().play(node);
        assert!((0..60).all(|_| (game.update(), game.global(camera)).1 == place));
    }
}

#[test]
fn root_motion_and_ragdolls_are_followed_and_never_fade() {
    for seed in 0..6 {
        let (mut game, mut random) = (Game::new(), noise(seed));
        let [p1, _, camera] = fighters(&mut game);
        let [hips, head] = ["hips", "head"].map(|name| game.part(p1, name));
        game.frames(5);
        if seed % 2 == 1 {
            game.world_mut().entity_mut(hips).remove_parent_in_place();
        }
        let step = vec3(-0.07 + 0.02 * random(), -0.007, 0.05 * random());
        for _ in 0..100 {
            game.edit::<Transform>(hips).translation += step;
            game.edit::<Transform>(hips).rotate_z(0.015);
            game.update();
            assert!(game.seen(camera, game.global(hips).translation()).is_some(), "seed {seed}");
        }
        game.frames(30);
        assert!(game.seen(camera, game.global(head).translation()).is_some(), "seed {seed}");
        assert_eq!(game.get::<FightView>(camera).fades().count(), 0);
        game.assert_faults(&[]);
    }
}

#[test]
fn under_rollback_animation_decides_no_side() {
    let (mut plain, mut rolling) = (Game::new(), Game::rolling_back());
    let [p1, ..] = fighters(&mut plain);
    let [its_p1, ..] = fighters(&mut rolling);
    for tick in 1..200 {
        for (game, p1) in [(&mut plain, p1), (&mut rolling, its_p1)] {
            let hips = game.part(p1, "hips");
            game.edit::<Transform>(hips).translation.x += 0.03;
            game.update();
        }
        rolling.tick(tick, crate::game::TICK);
    }
    assert_eq!((*plain.get(p1), *rolling.get(its_p1)), (FightSide::Right, FightSide::Left));
}

#[test]
fn a_shot_films_the_face_of_each_skeleton_with_no_head_look() {
    let mut game = Game::new();
    let shot =
        "[[shots]]\nname = 'face'\nhold = true\nkeys = [{ point = 'face', offset_m = [0, 0, 0] }]";
    game.write("shots.toml", format!("version = 2\n{shot}"));
    let shots: Handle<ShotsAsset> = game.load("shots.toml");
    let (p1, p2) =
        (game.model(Transform::default()), game.spawn(Transform::from_xyz(2.0, 0.0, 0.0)));
    [("Bip01 Spine", 0.7), ("Bip01 Neck", 0.3), ("Bip01 Head", 0.1)].into_iter().fold(
        p2,
        |parent, (name, y)| {
            game.spawn((Name::new(name), Transform::from_xyz(0.0, y, 0.0), ChildOf(parent)))
        },
    );
    let camera = game.spawn(FightCamera::new(p1, p2).with_shots(shots));
    game.update();
    let setup = game.get::<FightSetup>(camera).clone();
    let views = Player::BOTH.map(|player| {
        assert!(game.edit::<FightState>(camera).play(&setup, "face", player));
        game.frames(60);
        game.global(camera)
    });
    game.assert_faults(&[]);
    for (fighter, view) in [p1, p2].into_iter().zip(views) {
        game.insert(fighter, (HeadLook::at(LookTarget::Nothing), exact()));
        game.update();
        assert!(degrees(*view.forward(), game.face(fighter).0 - view.translation()) < 0.1);
    }
}

#[test]
fn fighters_with_no_shape_are_as_tall_as_the_settings_say() {
    let mut game = Game::new();
    let [p1, p2] = [-10.0, 10.0].map(|x| game.spawn(Transform::from_xyz(x, 0.0, 0.0)));
    let mut settings = FightSettings::default();
    settings.axis.fighter_height_m = 18.0;
    let [giant, usual] = [game.spawn((FightCamera::new(p1, p2), settings)), game.fight()[2]];
    game.frames(2);
    assert!(
        game.global(giant).translation().abs_diff_eq(10.0 * game.global(usual).translation(), 1e-3)
    );
}
