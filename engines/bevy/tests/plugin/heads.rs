//! Where a `HeadLook` may be put, and what it looks at.

use std::collections::HashSet;

use bevy::ecs::entity_disabling::Disabled;
use bevy::prelude::*;
use rig_bevy::FoundHead;
use rig_bevy::prelude::*;
use rig_bevy::rig_head::RigOverrides;

use crate::game::{Game, degrees, exact};

const EYE: Vec3 = Vec3::new(2.0, 2.0, 3.0);

#[test]
fn it_may_be_added_before_the_scene_has_loaded_and_above_it() {
    let mut game = Game::new();
    game.camera(EYE);
    let body = game.spawn((HeadLook::camera(), exact(), Transform::from_xyz(0.5, 0.9, 0.0)));
    game.spawn((Name::new("collider"), Transform::default(), ChildOf(body)));
    let mirrored = Transform::from_xyz(0.0, -0.9, 0.0).with_scale(Vec3::new(-1.2, 1.2, 1.2));
    game.spawn((game.character(), mirrored, ChildOf(body)));
    game.until(|game| game.has::<Gaze>(body));
    assert!(game.miss(body, EYE) < 0.1);
    assert_eq!(game.get::<FoundHead>(body).joint, game.part(body, "head"));
    game.assert_faults(&[]);
}

#[test]
fn joints_that_are_spawned_by_hand_have_a_head_too() {
    let mut game = Game::new();
    let turned = Transform::from_xyz(3.0, 0.0, 0.0).with_rotation(Quat::from_rotation_y(-0.5));
    let character = game.spawn((HeadLook::at(EYE), exact(), turned));
    game.frames(2);
    [("spine", 1.2), ("neck", 0.3), ("head", 0.1)].into_iter().fold(
        character,
        |parent, (name, y)| {
            game.spawn((Name::new(name), Transform::from_xyz(0.0, y, 0.0), ChildOf(parent)))
        },
    );
    game.update();
    assert!(game.miss(character, EYE) < 0.1);
}

#[test]
fn it_looks_at_a_camera_in_front_and_along_one_behind() {
    let mut game = Game::new();
    let camera = game.camera(EYE);
    let overlay = game.camera(-EYE);
    game.edit::<Camera>(overlay).order = 1;
    let character = game.looker((HeadLook::camera(), exact()));
    assert!(game.miss(character, EYE) < 0.1 && game.get::<Gaze>(character).in_front());

    game.insert(camera, Transform::from_xyz(-1.0, 1.6, -3.0).looking_at(Vec3::Y * 1.6, Vec3::Y));
    game.frames(180);
    assert!(degrees(game.face(character).1, Vec3::new(1.0, 0.0, 3.0)) < 1.0);
    assert!(!game.get::<Gaze>(character).in_front());
}

#[test]
fn it_eases_from_a_point_to_an_entity_a_face_and_a_direction() {
    let mut game = Game::new();
    let character = game.looker((HeadLook::at(EYE), exact()));
    let other = game.looker((HeadLook::at(character), exact(), Transform::from_xyz(1.0, 0.0, 2.0)));
    let [a, b] = [-2.0, 2.0].map(|x| game.spawn(Transform::from_xyz(x, 1.0, 2.0)));
    let targets: [LookTarget; 4] = [a.into(), b.into(), other.into(), Dir3::Z.into()];
    for (index, target) in targets.into_iter().enumerate() {
        let before = game.face(character).1;
        game.edit::<HeadLook>(character).target = target;
        game.frames(2);
        assert!(degrees(before, game.face(character).1) < 2.0, "{target:?} jumps");
        game.frames(120);
        let [a, b] = [a, b].map(|it| game.global(it).translation());
        let point = [a, b, game.face(other).0, Vec3::Z * 1e5][index];
        assert!(game.miss(character, point) < 0.2, "{target:?}");
    }
}

#[test]
fn it_chooses_among_interests_and_never_itself() {
    let mut game = Game::new();
    let [a, b] = [-1.0, 1.0]
        .map(|x| game.spawn((PointOfInterest::default(), Transform::from_xyz(x, 1.5, 3.0))));
    let character = game.looker((HeadLook::at(LookTarget::Interests), PointOfInterest::new(50.0)));
    let mut met = HashSet::new();
    for _ in 0..3600 {
        game.update();
        let chosen = game.get::<Gaze>(character).interest().unwrap();
        assert_ne!(chosen, character);
        met.extend(
            (game.miss(character, game.global(chosen).translation()) < 9.0).then_some(chosen),
        );
    }
    assert_eq!(met, HashSet::from([a, b]));
}

#[test]
fn a_natural_head_asks_its_body_to_turn() {
    let mut game = Game::new();
    let character = game.looker(HeadLook::at(Vec3::new(1.0, 1.6, -2.0)));
    game.frames(40);
    assert!(game.get::<Gaze>(character).body_turn() > 2.0);
}

#[test]
fn joints_that_no_clip_moves_are_given_back_as_they_were() {
    let mut game = Game::new();
    let character = game.looker((HeadLook::at(EYE), exact()));
    let joints = game.get::<Gaze>(character).joints().to_vec();
    let is_at_rest =
        |game: &Game| joints.iter().all(|&it| game.get::<Transform>(it).rotation == Quat::IDENTITY);
    let first = game.face(character);
    game.frames(100);
    assert!(!is_at_rest(&game) && degrees(first.1, game.face(character).1) < 0.01);

    game.edit::<HeadLook>(character).weight = 0.0;
    game.frames(100);
    assert!(is_at_rest(&game));
    game.edit::<HeadLook>(character).weight = 1.0;
    game.frames(100);
    game.world_mut().entity_mut(character).remove::<HeadLook>();
    game.update();
    assert!(is_at_rest(&game) && !game.has::<Gaze>(character) && !game.has::<FoundHead>(character));

    game.insert(character, HeadLook::at(EYE));
    game.update();
    assert!(game.miss(character, EYE) < 0.1);
}

#[test]
fn a_crowd_shares_one_rig_and_each_turns_as_it_would_alone() {
    let place = |index: u32| Transform::from_xyz(index as f32 * 0.1 - 15.0, 0.0, -4.0);
    let faces = |indices: Vec<u32>| {
        let mut game = Game::new();
        let crowd: Vec<_> =
            indices.iter().map(|&i| game.spawn((game.character(), place(i)))).collect();
        game.until(|game| crowd.iter().all(|&it| game.has::<Children>(it)));
        for (&character, index) in crowd.iter().zip(indices) {
            let settings = if index % 3 == 0 { exact() } else { default() };
            game.insert(character, (HeadLook::at(EYE).with_seed(index), settings));
        }
        game.update();
        crowd.iter().for_each(|&it| game.edit::<HeadLook>(it).target = (Vec3::X * -9.0).into());
        game.frames(15);
        let rigs: HashSet<_> =
            crowd.iter().map(|&it| &raw const *game.get::<Gaze>(it).rig()).collect();
        assert_eq!(rigs.len(), 1);
        crowd.into_iter().map(|it| game.face(it)).collect::<Vec<_>>()
    };
    let together = faces((0..300).collect());
    for index in [0, 1, 200, 299] {
        assert_eq!(faces(vec![index]), [together[index as usize]]);
    }
}

#[test]
fn a_scene_in_its_hand_is_no_part_of_it() {
    let mut game = Game::new();
    let character = game.looker((HeadLook::at(EYE), exact()));
    let (head, hand) = (game.part(character, "head"), game.part(character, "left_hand"));
    let doll =
        game.spawn((game.character(), Transform::from_scale(Vec3::splat(0.1)), ChildOf(hand)));
    game.until(|game| game.has::<Children>(doll));
    game.update();
    assert_eq!(game.get::<FoundHead>(character).joint, head);
    game.assert_faults(&[]);
}

#[test]
fn a_chosen_rig_takes_the_place_of_the_one_that_was_found() {
    let mut game = Game::new();
    let character = game.looker((HeadLook::at(EYE), exact()));
    let spine = game.part(character, "chest");
    assert_ne!(game.get::<Transform>(spine).rotation, Quat::IDENTITY);
    let mut rig = RigOverrides::default();
    rig.spine = Some(Vec::new());
    game.insert(character, exact().with_rig(rig));
    game.update();
    assert_eq!(game.get::<Transform>(spine).rotation, Quat::IDENTITY);
    assert!(game.miss(character, EYE) < 0.1);
}

#[test]
fn a_rider_and_its_mount_each_have_their_own_head() {
    let mut game = Game::new();
    let mount = game.spawn((HeadLook::at(EYE), exact()));
    let head = [("neck", 1.0), ("head", 0.2)].into_iter().fold(mount, |parent, (name, y)| {
        game.spawn((Name::new(name), Transform::from_xyz(0.0, y, 0.0), ChildOf(parent)))
    });
    let rider = game.looker((HeadLook::at(EYE), exact(), ChildOf(mount)));
    game.update();
    assert_eq!(game.get::<FoundHead>(mount).joint, head);
    assert!(game.miss(mount, EYE) < 0.1 && game.miss(rider, EYE) < 0.1);
}

#[test]
fn a_disabled_character_or_model_comes_back_with_its_settings() {
    let mut game = Game::new();
    let character = game.looker(HeadLook::at(EYE));
    let model = game.get::<Children>(character)[0];
    for (disabled, max_yaw_deg) in [(character, 10.0), (model, 20.0)] {
        game.world_mut().entity_mut(disabled).insert_recursive::<Children>(Disabled);
        let mut settings = exact();
        (settings.head.max_yaw_deg, settings.head.soft_edge_deg) = (max_yaw_deg, 0.0);
        game.insert(character, settings);
        game.frames(5);
        game.world_mut().entity_mut(disabled).remove_recursive::<Children, Disabled>();
        game.frames(90);
        let yaw_deg = degrees(game.face(character).1.with_y(0.0), Vec3::Z);
        assert!((yaw_deg - max_yaw_deg).abs() < 0.5, "{yaw_deg}");
    }
    game.assert_faults(&[]);
}
