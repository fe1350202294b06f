//! Eyes, morph targets, VRM data and companions.

use bevy::mesh::morph::MorphWeights;
use bevy::prelude::*;
use rig_bevy::prelude::*;
use rig_bevy::rig_head::Bond;

use crate::demo::rows;
use crate::game::{Game, degrees, exact};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../rig-gltf/tests/import/fixtures");

#[test]
fn the_eyes_take_a_small_glance_alone() {
    let mut game = Game::new();
    let character = game.looker(HeadLook::at(Dir3::Z));
    let aside = Quat::from_rotation_y(0.09) * Dir3::Z;
    game.edit::<HeadLook>(character).target = aside.into();
    game.frames(10);
    let eye = game.global(game.part(character, "left_eye"));
    assert!(degrees(*eye.back(), *aside) < 1.5 && degrees(game.face(character).1, Vec3::Z) < 2.0);
}

#[test]
fn a_morph_target_blinks_and_the_games_own_weight_shows_through() {
    let mut game = Game::new();
    let character = game.looker(HeadLook::at(Dir3::Z));
    let body = game.part(character, "Body");
    let weight = |game: &Game| game.get::<MorphWeights>(body).weights()[0];
    for least in [0.0, 0.3] {
        game.edit::<MorphWeights>(body).weights_mut()[0] = least;
        let minute: Vec<_> = (0..3600).map(|_| (game.update(), weight(&game)).1).collect();
        let blinks = minute.windows(2).filter(|pair| pair[0] < 0.8 && pair[1] >= 0.8).count();
        assert!((6..=30).contains(&blinks), "{blinks}");
        assert_eq!(minute.into_iter().reduce(f32::min), Some(least));
    }
    game.until(|game| weight(game) > 0.8);
    game.world_mut().entity_mut(character).remove::<HeadLook>();
    game.update();
    assert_eq!(weight(&game), 0.3);
}

#[test]
fn a_vrm_keeps_its_own_eye_point_and_ranges() {
    let mut game = Game::new();
    game.write("vrm.gltf", std::fs::read(format!("{FIXTURES}/lookat_10deg.vrm.gltf")).unwrap());
    game.write("log.csv", "point_x,point_y,point_z\n3,1.6,-1\n");
    let baked =
        &rows(&game.demo(&["bake", "head", "log.csv", "--model", "vrm.gltf", "--detail"]))[0];

    let scene = WorldAssetRoot(game.load("vrm.gltf#Scene0"));
    let character = game.spawn((scene, HeadLook::at(Vec3::new(3.0, 1.6, -1.0)), exact()));
    game.until(|game| game.has::<Gaze>(character));
    assert!(game.face(character).0.abs_diff_eq(baked.vector("eye_"), 1e-4));
    let gaze = game.get::<Gaze>(character);
    assert!(gaze.rig().rig().look_at().is_some() && gaze.rig().rig().eyes().count() == 2);
    for eye in gaze.rig().rig().eyes().map(|eye| gaze.joints()[eye]) {
        let expected = baked.vector(&format!("{}_q", game.get::<Name>(eye)));
        assert!(game.get::<Transform>(eye).rotation.xyz().abs_diff_eq(expected, 1e-4));
    }
}

#[test]
fn a_jaw_that_hangs_beside_the_head_goes_with_it() {
    let mut game = Game::new();
    let character = game.spawn((HeadLook::at(Vec3::new(3.0, 1.0, 1.0)), exact()));
    let mut joint = |name: &'static str, parent, at: [f32; 3]| {
        game.spawn((Name::new(name), Transform::from_translation(at.into()), ChildOf(parent)))
    };
    let spine = joint("spine", character, [0.0, 1.2, 0.0]);
    let neck = joint("neck", spine, [0.0, 0.3, 0.0]);
    let (head, jaw) = (joint("head", neck, [0.0, 0.1, 0.0]), joint("jaw", neck, [0.0, 0.1, 0.05]));
    for _ in 0..10 {
        game.update();
        let in_head = game.global(jaw).reparented_to(&game.global(head));
        assert!(in_head.translation.abs_diff_eq(Vec3::Z * 0.05, 1e-4), "{in_head:?}");
    }
    let companions = game.get::<Gaze>(character).rig().rig().companions();
    assert_eq!(Vec::from_iter(companions.map(|(_, bond)| bond)), [Bond::Follows]);
}
