//! Each fault is told once, and the game goes on.

use bevy::prelude::*;
use rig_bevy::prelude::*;
use rig_bevy::{Ball, FightScenery, FoundHead, Touch};

use crate::game::{Game, degrees, exact};

const EYE: Vec3 = Vec3::new(2.0, 2.0, 3.0);

/// Runs on, and checks that `bystander` still follows a new target.
fn assert_goes_on(game: &mut Game, bystander: Entity) {
    let point = Vec3::new(-2.0, 1.0, 3.0);
    game.edit::<HeadLook>(bystander).target = point.into();
    game.frames(90);
    assert!(game.miss(bystander, point) < 0.1);
}

#[test]
fn a_model_with_no_head_is_told_of_once_for_all_who_have_it() {
    let mut game = Game::new();
    let nodes = r#""scenes": [{"nodes": [0]}], "nodes": [{"name": "crate"}]"#;
    game.write("crate.gltf", format!(r#"{{"asset": {{"version": "2.0"}}, {nodes}}}"#));
    let scene = WorldAssetRoot(game.load("crate.gltf#Scene0"));
    let crates = [(); 3].map(|()| game.spawn((scene.clone(), HeadLook::at(EYE))));
    let bystander = game.looker((HeadLook::at(EYE), exact()));
    assert_goes_on(&mut game, bystander);
    game.assert_faults(&["no head was found"]);

    game.insert(crates[0], game.character());
    game.until(|game| game.has::<Gaze>(crates[0]));
}

#[test]
fn a_scene_that_fails_to_load_holds_up_no_other() {
    let mut game = Game::new();
    let missing = WorldAssetRoot(game.server().load("missing.glb#Scene0"));
    game.spawn((missing.clone(), HeadLook::at(EYE)));
    let armed = game.spawn((game.character(), HeadLook::at(EYE), exact()));
    game.spawn((missing, ChildOf(armed)));
    game.until(|game| game.has::<Gaze>(armed));
    assert_goes_on(&mut game, armed);
    game.assert_faults(&[]);
}

#[test]
fn a_despawned_joint_stops_only_a_head_that_needs_it() {
    for name in ["hips", "neck", "left_eye"] {
        let mut game = Game::new();
        let [victim, bystander] = [(); 2].map(|()| game.looker((HeadLook::at(EYE), exact())));
        let joint = game.part(victim, name);
        game.world_mut().despawn(joint);
        assert_goes_on(&mut game, bystander);
        game.assert_faults(&["a joint of its head was despawned"]);
        assert_eq!(game.has::<Gaze>(victim), name == "left_eye", "{name}");
    }
}

#[test]
fn a_reloaded_scene_has_its_head_found_again() {
    let mut game = Game::watching();
    let character = game.looker((HeadLook::at(EYE), exact()));
    game.frames(10);
    let old = game.part(character, "head");
    game.write("character.glb", std::fs::read(game.folder.path().join("character.glb")).unwrap());
    game.until(|game| game.world().get_entity(old).is_err());
    game.frames(2);
    assert_goes_on(&mut game, character);
    game.assert_faults(&["its scene was reloaded"]);
}

#[test]
fn a_model_that_is_swapped_with_no_gap_has_its_head_found() {
    let mut game = Game::new();
    let body = game.spawn((HeadLook::at(EYE), exact()));
    let [old, new] = [(); 2].map(|()| {
        let model = game.spawn((game.character(), ChildOf(body)));
        game.until(|game| game.has::<Children>(model) && game.has::<Gaze>(body));
        model
    });
    game.world_mut().despawn(old);
    assert_goes_on(&mut game, body);
    assert_eq!(game.get::<FoundHead>(body).joint, game.part(new, "head"));
    game.assert_faults(&["was despawned"]);
}

#[test]
fn heads_let_go_of_a_despawned_camera_or_target() {
    let mut game = Game::new();
    let (camera, thing) = (game.camera(EYE), game.spawn(Transform::from_translation(EYE)));
    let looks = [HeadLook::camera(), HeadLook::camera(), HeadLook::at(thing), HeadLook::at(thing)];
    let characters = looks.map(|look| game.looker((look, exact())));
    game.world_mut().despawn(camera);
    game.world_mut().despawn(thing);
    game.frames(90);
    game.assert_faults(&["no active 3D camera", "is despawned"]);
    assert!(characters.iter().all(|&it| degrees(game.face(it).1, Vec3::Z) < 0.01));

    game.camera(EYE);
    game.frames(90);
    assert!(game.miss(characters[0], EYE) < 0.1);
}

#[test]
fn a_head_holds_its_turn_through_numbers_that_are_not_finite() {
    let mut game = Game::new();
    let [a, b, bystander] = [(); 3].map(|()| game.looker((HeadLook::at(EYE), exact())));
    game.edit::<HeadLook>(a).target = Vec3::NAN.into();
    game.frames(5);
    game.assert_faults(&["while the target is not finite"]);
    game.edit::<HeadLook>(a).target = EYE.into();
    game.edit::<Transform>(b).scale = Vec3::ZERO;
    assert_goes_on(&mut game, bystander);
    game.assert_faults(&["a scale of zero"]);
    game.edit::<Transform>(b).scale = Vec3::ONE;
    game.update();
    assert!(game.miss(a, EYE) < 0.1 && game.miss(b, EYE) < 0.1);
}

#[test]
fn the_camera_films_whoever_is_left_and_then_holds_still() {
    let mut game = Game::new();
    let [p1, p2, camera] = game.fight();
    game.frames(5);
    game.world_mut().despawn(p1);
    for frame in 0..200 {
        game.place(p2, [1.0 - frame as f32 * 0.05, 0.0, 0.0]);
        game.update();
    }
    game.assert_faults(&["its player 1"]);
    assert!(game.seen(camera, [-9.0, 1.0, 0.0]).is_some());
    assert_eq!(game.get::<FightSide>(p2), &FightSide::Right);
    assert_eq!(game.take::<CameraCut>(), []);

    game.world_mut().despawn(p2);
    game.frames(2);
    let last = game.global(camera);
    game.frames(60);
    game.assert_faults(&["its player 2"]);
    assert_eq!(game.global(camera), last);
}

#[test]
fn fighters_lose_their_sides_with_their_camera() {
    let mut game = Game::new();
    let [p1, _, camera] = game.fight();
    game.update();
    assert!(game.has::<FightSide>(p1));
    game.world_mut().despawn(camera);
    game.update();
    assert!(!game.has::<FightSide>(p1));
}

#[test]
fn the_camera_outlives_a_bad_position_a_bad_setting_and_lost_scenery() {
    let mut game = Game::new();
    let [p1, _, camera] = game.fight();
    game.frames(2);
    let good = game.global(camera);
    game.place(p1, Vec3::NAN);
    game.frames(5);
    game.assert_faults(&["the camera holds still"]);
    game.place(p1, -Vec3::X);

    for fov_deg in [900.0, 901.0, 902.0] {
        game.edit::<FightSettings>(camera).camera.fov_deg = fov_deg;
        game.frames(2);
    }
    game.assert_faults(&["fov_deg = 900"]);

    let system = game.world_mut().register_system(|_: In<Ball>| Vec::<Touch>::new());
    game.insert(camera, FightScenery::default().with_solid(system));
    game.world_mut().unregister_system(system).unwrap();
    game.frames(5);
    game.assert_faults(&["its scenery is left out"]);
    assert!(game.global(camera).affine().abs_diff_eq(good.affine(), 1e-5));
}
