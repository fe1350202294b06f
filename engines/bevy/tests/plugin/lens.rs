//! What the game set on its own camera is kept, or is allowed for.

use bevy::camera::SubCameraView;
use bevy::prelude::*;
use rig_bevy::prelude::*;

use crate::game::{Game, noise};

fn planes(game: &Game, camera: Entity) -> [f32; 2] {
    let Projection::Perspective(lens) = game.get(camera) else { panic!("no lens") };
    [lens.near, lens.far]
}

#[test]
fn the_games_planes_stay_unless_the_settings_name_others() {
    let mut game = Game::new();
    let [_, _, camera] = game.fight();
    let lens = PerspectiveProjection { near: 0.03, far: 9000.0, ..default() };
    game.insert(camera, Projection::Perspective(lens));
    game.frames(3);
    assert_eq!(planes(&game, camera), [0.03, 9000.0]);
    game.edit::<FightSettings>(camera).camera.far_m = 80.0;
    game.frames(3);
    assert_eq!(planes(&game, camera), [0.03, 80.0]);
    game.insert(camera, FightSettings::default());
    game.frames(3);
    assert_eq!(planes(&game, camera), [0.03, 9000.0]);
}

#[test]
fn an_orthographic_camera_stays_one_and_zooms() {
    let mut game = Game::new();
    let [p1, p2, camera] = game.fight();
    game.insert(camera, Projection::Orthographic(OrthographicProjection::default_3d()));
    for x in [2.0, 7.0] {
        game.place(p1, [-x, 0.0, 0.0]);
        game.place(p2, [x, 0.0, 0.0]);
        game.frames(120);
        assert!(matches!(game.get(camera), Projection::Orthographic(_)));
        assert!(game.seen(camera, [x, 1.8, 0.0]).is_some_and(|right| right > 0.5), "{x}");
    }
}

#[test]
fn the_fight_is_framed_in_any_sub_view() {
    let mut game = Game::bare(None, false);
    let [p1, p2, camera] = game.fight();
    game.place(p1, [-3.0, 0.0, 0.0]);
    game.place(p2, [3.0, 0.0, 0.0]);
    for seed in 0..40 {
        let mut random = noise(seed);
        let size = vec2(1200.0 + 400.0 * random(), 700.0 + 200.0 * random());
        let offset = (vec2(1600.0, 900.0) - size) * vec2(random(), random()).abs();
        let part = SubCameraView { full_size: uvec2(1600, 900), offset, size: size.as_uvec2() };
        game.edit::<Camera>(camera).sub_camera_view = Some(part);
        game.edit::<FightState>(camera).camera.cut();
        game.frames(2);
        let to_screen = game.get::<Projection>(camera).get_clip_from_view_for_sub(&part)
            * game.global(camera).to_matrix().inverse();
        let corners =
            [vec3(-3.3, 0.0, 0.0), vec3(3.3, 0.0, 0.0), vec3(-3.3, 1.8, 0.0), vec3(3.3, 1.8, 0.0)];
        let most = corners.map(|it| to_screen.project_point3(it).xy().abs().max_element());
        let most = most.into_iter().fold(0.0, f32::max);
        assert!((0.5..1.0).contains(&most), "seed {seed}: {most:?}");
    }
    game.assert_faults(&[]);
}

#[test]
fn cameras_that_are_tiles_of_one_picture_stand_together() {
    let mut game = Game::new();
    let [p1, p2, whole] = game.fight();
    let tiles = [0.0, 800.0].map(|x| {
        let part = SubCameraView {
            full_size: uvec2(1600, 900),
            offset: vec2(x, 0.0),
            size: uvec2(800, 900),
        };
        game.spawn((FightCamera::new(p1, p2), Camera { sub_camera_view: Some(part), ..default() }))
    });
    game.frames(2);
    assert_eq!(tiles.map(|tile| game.global(tile)), [game.global(whole); 2]);
}

#[test]
fn far_from_the_origin_it_is_still_and_a_warp_brings_it_back_in_the_same_frame() {
    let mut game = Game::new();
    let [p1, p2, camera] = game.fight();
    let far = vec3(1e5, 0.0, -1e5);
    game.place(p1, far - Vec3::X);
    game.place(p2, far + Vec3::X);
    game.frames(30);
    let place = game.global(camera);
    assert!((0..60).all(|_| (game.update(), game.global(camera)).1 == place));

    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    let setup = game.get::<FightSetup>(camera).clone();
    game.edit::<FightState>(camera).operate(&setup).warp(-far);
    game.place(p1, -Vec3::X);
    game.place(p2, Vec3::X);
    game.update();
    assert_eq!(game.global(camera).translation(), place.translation() - far);
    game.world_mut().resource_mut::<Time<Virtual>>().unpause();
    game.frames(5);
    assert_eq!(game.take::<CameraCut>(), []);
}

#[test]
fn a_camera_whose_parent_is_scaled_to_nothing_says_so() {
    let mut game = Game::bare(None, false);
    let ([_, _, camera], parent) = (game.fight(), game.spawn(Transform::from_scale(Vec3::ZERO)));
    game.insert(camera, ChildOf(parent));
    game.frames(5);
    game.assert_faults(&["its parent"]);
    assert!(game.get::<Transform>(camera).is_finite());
}
