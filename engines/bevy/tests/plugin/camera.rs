//! What a camera frames, and what it tells the game.

use std::sync::Arc;

use bevy::camera::Viewport;
use bevy::prelude::*;
use bevy::reflect::{GetPath, TypeInfo, Typed};
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::{Crossing, Piece, StagePlan};
use rig_bevy::{CameraTuning, Occluder, ShotsAsset, StageAsset};

use crate::game::{Game, degrees, exact};

#[test]
fn it_needs_no_assets_and_has_its_picture_before_its_first_tick() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, RigPlugins));
    let [p1, p2] =
        [9.0, 11.0].map(|x| app.world_mut().spawn(Transform::from_xyz(x, 0.0, 0.0)).id());
    let camera = app.world_mut().spawn(FightCamera::new(p1, p2)).id();
    app.update();
    let eye = app.world().get::<Transform>(camera).unwrap().translation;
    assert!((eye.x - 10.0).abs() < 1e-3 && eye.z > 5.0, "{eye}");
    assert_eq!(app.world().get(camera), Some(&FightState::default()));
}

#[test]
fn a_cross_up_changes_the_sides_and_is_told_once() {
    let mut game = Game::new();
    let [p1, p2, camera] = game.fight();
    for frame in 0..=120 {
        let x = -1.0 + frame.min(40) as f32 / 10.0;
        game.place(p1, [x, 2.0 - 0.5 * (x - 1.0).powi(2), 0.0]);
        game.update();
    }
    assert_eq!([p1, p2].map(|it| *game.get::<FightSide>(it)), [FightSide::Right, FightSide::Left]);
    assert!(game.seen(camera, [3.0, 1.0, 0.0]).unwrap() > 0.0);
    let [told] = game.take::<SidesChanged>()[..] else { panic!("not one message") };
    assert_eq!((told.camera, told.p1_side), (camera, FightSide::Right));
    assert_eq!(told.crossing, Some(Crossing::CrossUp(Player::One)));
    assert_eq!(game.take::<CameraCut>(), []);
}

#[test]
fn each_half_of_a_split_screen_frames_for_its_own_shape_and_side() {
    let mut game = Game::new();
    let [p1, p2] = [-4.0, 4.0].map(|x| game.spawn(Transform::from_xyz(x, 0.0, 0.0)));
    let [narrow, wide] = [(0, 400), (1, 1500)].map(|(order, width)| {
        let viewport = Some(Viewport { physical_size: UVec2::new(width, 700), ..default() });
        let films = FightCamera::new(p1, p2).with_opposite(order == 1);
        game.spawn((films, Camera { viewport, order, ..default() }))
    });
    game.frames(3);
    let [in_narrow, in_wide] = [narrow, wide].map(|it| game.seen(it, [-4.3, 1.0, 0.0]).unwrap());
    assert!(in_narrow < -0.6 && in_wide > 0.6, "{in_narrow} {in_wide}");
    assert_eq!(game.get::<FightSide>(p1), &FightSide::Left);

    // A minimised window has no size, and the camera goes on as it was.
    game.edit::<Camera>(narrow).viewport.as_mut().unwrap().physical_size = UVec2::ZERO;
    game.frames(3);
    assert_eq!(game.seen(narrow, [-4.3, 1.0, 0.0]), Some(in_narrow));
    game.assert_faults(&[]);
}

#[test]
fn parents_of_the_fighters_and_of_the_camera_change_nothing() {
    let mut game = Game::new();
    let [_, _, plain] = game.fight();
    let shift = Transform::from_xyz(5.0, 1.0, 2.0).with_rotation(Quat::from_rotation_y(1.0));
    let parent = game.spawn(shift);
    let [p1, p2] = [-Vec3::X, Vec3::X].map(|at| {
        let local = shift.compute_affine().inverse().transform_point3(at);
        game.spawn((Transform::from_translation(local), ChildOf(parent)))
    });
    let hung = game.spawn((FightCamera::new(p1, p2), ChildOf(parent)));
    game.frames(2);
    assert!(game.global(hung).affine().abs_diff_eq(game.global(plain).affine(), 1e-4));
}

#[test]
fn a_giant_and_a_projectile_are_framed_and_the_projectile_may_go() {
    let mut game = Game::new();
    let [p1, _, camera] = game.fight();
    game.insert(
        p1,
        (FightSubject::capsule(6.0, 1.0).centered(), Transform::from_xyz(-1.0, 3.0, 0.0)),
    );
    let ball = game.spawn((FightSubject::sphere(0.3), Transform::from_xyz(11.0, 1.0, 0.0)));
    game.edit::<FightCamera>(camera).others.push(ball);
    game.frames(2);
    for point in [[-1.0, 0.0, 0.0], [-1.0, 6.0, 0.0], [11.3, 1.0, 0.0]] {
        assert!(game.seen(camera, point).is_some(), "{point:?}");
    }
    game.world_mut().despawn(ball);
    game.frames(300);
    assert_eq!(game.seen(camera, [11.3, 1.0, 0.0]), None);
    assert_eq!(game.take::<CameraCut>(), []);
    game.assert_faults(&[]);
}

#[test]
fn a_fading_pillar_is_told_of_as_it_comes_and_goes() {
    let mut game = Game::new();
    let [p1, p2, camera] = game.fight();
    let mut plan = StagePlan::default();
    (plan.pillars, plan.fade) = (vec![[-0.7, 2.0, 0.4]], true);
    let stage = game.server().add(StageAsset(Arc::new(plan.validate().unwrap())));
    game.edit::<FightCamera>(camera).stage = Some(stage);
    game.frames(5);
    game.place(p1, [19.0, 0.0, 0.0]);
    game.place(p2, [21.0, 0.0, 0.0]);
    game.frames(5);
    let told = game.take::<OccludersChanged>().into_iter().map(|it| (it.added, it.removed));
    let pillar = vec![Occluder::Piece(Piece::Pillar(0))];
    assert_eq!(Vec::from_iter(told), [(pillar.clone(), vec![]), (vec![], pillar)]);
    assert_eq!(game.take::<CameraCut>().len(), 1);
}

#[test]
fn a_shot_follows_a_named_joint_or_the_face() {
    let mut game = Game::new();
    let shot = |point| {
        let key = format!("{{ point = '{point}', offset_m = [0, 0, 0] }}");
        format!("[[shots]]\nname = '{point}'\nhold = true\nkeys = [{key}]\n")
    };
    game.write("shots.toml", format!("version = 2\n{}{}", shot("left_hand"), shot("face")));
    let shots: Handle<ShotsAsset> = game.load("shots.toml");
    let p1 = game.looker((HeadLook::at(LookTarget::Nothing), exact()));
    let p2 = game.spawn(Transform::from_xyz(2.0, 0.0, 0.0));
    let camera = game.spawn(FightCamera::new(p1, p2).with_shots(shots));
    game.update();
    let setup = game.get::<FightSetup>(camera).clone();
    let hand = game.global(game.part(p1, "left_hand")).translation();
    for (name, point) in [("left_hand", hand), ("face", game.face(p1).0)] {
        assert!(game.edit::<FightState>(camera).play(&setup, name, Player::One));
        game.frames(60);
        let view = game.global(camera);
        assert!(degrees(*view.forward(), point - view.translation()) < 0.1, "{name}");
    }
    assert!(!game.edit::<FightState>(camera).play(&setup, "unheard of", Player::One));
    game.frames(2);
    game.assert_faults(&["there is no shot \"unheard of\""]);
}

#[test]
fn an_inspector_finds_each_setting_with_its_range_and_can_change_it() {
    let TypeInfo::Struct(info) = CameraTuning::type_info() else { panic!("no struct") };
    assert_eq!(info.field("fov_deg").unwrap().get_attribute(), Some(&(10.0..=90.0f32)));

    let mut game = Game::new();
    let [_, _, camera] = game.fight();
    *game.edit::<FightSettings>(camera).path_mut("camera.fov_deg").unwrap() = 50.0f32;
    game.update();
    let Projection::Perspective(lens) = game.get(camera) else { panic!("no lens") };
    assert!((lens.fov.to_degrees() - 50.0).abs() < 1e-3);
}
