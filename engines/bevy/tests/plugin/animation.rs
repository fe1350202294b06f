//! Bevy's animation never reads a head's turn back, and nor does a copy of the character.

use std::time::Duration;

use bevy::prelude::*;
use rig_bevy::prelude::*;

use crate::game::{Game, degrees, exact, noise};

/// 60° to the left.
const ASIDE: Vec3 = Vec3::new(8.66, 1.6, 5.0);

/// Whether each joint of the one has the bits of the other's.
fn is_posed_alike(game: &Game, [one, other]: [Entity; 2]) -> bool {
    let [one, other] = [one, other].map(|it| game.descendants(it));
    one.len() == other.len()
        && one.iter().zip(other).all(|(&a, b)| game.get::<Transform>(a) == game.get(b))
}

/// A twin with no `HeadLook` plays the same clips, and says what the pose should be.
#[test]
fn through_any_blends_stops_and_late_starts_a_head_that_lets_go_has_the_clips_own_pose() {
    for seed in 0..8 {
        let (mut game, mut random) = (Game::new(), noise(seed));
        let pair = [(); 2].map(|()| game.model(()));
        let players = pair.map(|it| game.animate(it, &["idle", "walk", "punch", "hit"]));
        game.insert(
            pair[0],
            (HeadLook::at(ASIDE), if seed % 2 == 0 { exact() } else { default() }),
        );
        for _ in 0..8 {
            game.frames((25.0 + 20.0 * random()) as usize);
            let (choice, blend) =
                ((3.0 + 3.0 * random()) as usize, Duration::from_secs_f32(0.3 * random().abs()));
            for (player, nodes) in &players {
                let mut query =
                    game.world_mut().query::<(&mut AnimationPlayer, &mut AnimationTransitions)>();
                let (mut player, mut transitions) =
                    query.get_mut(game.world_mut(), *player).unwrap();
                match nodes.get(choice) {
                    Some(&node) => _ = transitions.play(&mut player, node, blend),
                    None => _ = player.stop_all(),
                }
            }
        }
        game.frames(10);
        assert!(!is_posed_alike(&game, pair));
        if seed % 4 == 0 {
            game.edit::<HeadLook>(pair[0]).weight = 0.0;
            game.frames(120);
        } else {
            game.world_mut().entity_mut(pair[0]).remove::<HeadLook>();
            game.update();
        }
        assert!(is_posed_alike(&game, pair), "seed {seed}");
    }
}

#[test]
fn a_blended_change_of_clip_does_not_throw_the_head() {
    let mut game = Game::new();
    let point = vec3(5.0, 1.6, 8.0);
    let character = game.model((HeadLook::at(point), exact()));
    let (player, nodes) = game.animate(character, &["idle", "walk", "guard"]);
    for &node in nodes.iter().cycle().take(6) {
        let mut query =
            game.world_mut().query::<(&mut AnimationPlayer, &mut AnimationTransitions)>();
        let (mut player, mut transitions) = query.get_mut(game.world_mut(), player).unwrap();
        transitions.play(&mut player, node, Duration::from_millis(300)).repeat();
        for _ in 0..40 {
            game.update();
            assert!(game.miss(character, point) < 1.0, "{}", game.miss(character, point));
        }
    }
}

#[test]
fn a_clips_own_gaze_shows_at_no_weight_and_once_the_head_look_is_gone() {
    let mut game = Game::new();
    let character = game.looker((HeadLook::at(ASIDE), exact()));
    let (eye, rolled) = (game.part(character, "left_eye"), Quat::from_rotation_x(-0.3));
    let clip =
        move |mut joints: Query<&mut Transform>| joints.get_mut(eye).unwrap().rotation = rolled;
    game.add_systems(PostUpdate, clip.in_set(bevy::app::AnimationSystems));
    game.frames(30);
    assert_ne!(game.get::<Transform>(eye).rotation, rolled);
    game.edit::<HeadLook>(character).weight = 0.0;
    game.frames(120);
    assert_eq!(game.get::<Transform>(eye).rotation, rolled);
    game.world_mut().entity_mut(character).remove::<HeadLook>();
    assert_eq!(game.get::<Transform>(eye).rotation, rolled);
}

#[test]
fn a_clone_of_a_turned_character_has_the_true_rest() {
    let mut game = Game::new();
    let [loaded, by_hand] = [game.model(()), game.spawn(Transform::default())];
    game.world_mut().entity_mut(loaded).remove::<WorldAssetRoot>();
    [("spine", 1.2), ("neck", 0.3), ("head", 0.1)].into_iter().fold(
        by_hand,
        |parent, (name, y)| {
            game.spawn((Name::new(name), Transform::from_xyz(0.0, y, 0.0), ChildOf(parent)))
        },
    );
    for original in [loaded, by_hand] {
        game.insert(original, (HeadLook::at(ASIDE), exact()));
        game.frames(30);
        let clone = game.world_mut().entity_mut(original).clone_and_spawn_with_opt_out(|cloner| {
            cloner.linked_cloning(true).deny::<bevy::world_serialization::WorldInstance>();
        });
        game.frames(2);
        assert!(game.miss(clone, ASIDE) < 1.0);
        game.edit::<HeadLook>(clone).weight = 0.0;
        game.frames(120);
        assert!(degrees(game.face(clone).1, Vec3::Z) < 0.01 && game.miss(original, ASIDE) < 1.0);
    }
    game.assert_faults(&["the facing is a guess"]);
}
