//! The fight camera in Bevy: stepped in `FixedUpdate`, and interpolated into a `Transform`.
//!
//! Paste everything above the line of dashes into your game, with `use bevy::prelude::*` for these
//! imports.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::prelude::*;
use bevy_transform::prelude::*;
use rig_fight::{AxisConfig, CameraConfig, FightAxis, FightCamera, Player, Scene, Subject, View};

/// Where the fighters' feet are. Your gameplay writes it in `FixedUpdate`.
#[derive(Resource, Default)]
struct Fighters([bevy_math::Vec3; 2]);

/// Gameplay state: read sides and commands from it, and roll it back with the rest.
#[derive(Resource, Default)]
struct Axis {
    rules: AxisConfig,
    state: FightAxis,
}

/// Goes on the camera entity.
#[derive(Component, Default)]
#[require(Transform)]
struct FightView {
    config: CameraConfig,
    camera: FightCamera,
    /// Keep `view.aspect` at the window's, and copy `view.fov_y` to the `Projection`.
    view: View,
}

fn fight_camera_plugin(app: &mut App) {
    app.init_resource::<Fighters>()
        .init_resource::<Axis>()
        .add_systems(FixedUpdate, (step_axis, step_camera).chain().in_set(FightCameraSystems))
        .add_systems(PostUpdate, place_camera.before(TransformSystems::Propagate));
}

/// Order your movement before this.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
struct FightCameraSystems;

fn step_axis(fighters: Res<Fighters>, mut axis: ResMut<Axis>) {
    let (Axis { rules, state }, [p1, p2]) = (&mut *axis, fighters.0);
    state.step(rules, p1, p2);
}

fn step_camera(
    time: Res<Time>,
    fighters: Res<Fighters>,
    axis: Res<Axis>,
    mut fight_view: Single<&mut FightView>,
) {
    let FightView { config, camera, view } = &mut **fight_view;
    let subjects = fighters.0.map(Subject::fighter);
    let scene = Scene::new(&subjects).along(&axis.state).aspect(view.aspect);
    camera.step(config, &scene, time.delta_secs());
}

fn place_camera(time: Res<Time<Fixed>>, camera: Single<(&mut FightView, &mut Transform)>) {
    let (mut fight_view, mut transform) = camera.into_inner();
    fight_view.view = fight_view.camera.view(time.overstep_fraction());
    transform.translation = fight_view.view.eye_xyz().into();
    transform.rotation = bevy_math::Quat::from_array(fight_view.view.rotation_xyzw());
}

// -------------------------------------------------------------------------------------------------
// A game with no renderer, ticking at 60 Hz on a 144 Hz display, that checks what it would draw.

const SPEED: f32 = 2.0;
const DISPLAY_HZ: f32 = 144.0;

/// Both fighters travel along X, and from 6 s player one jumps over player two.
fn move_fighters(time: Res<Time>, mut fighters: ResMut<Fighters>) {
    let (now, vec3) = (time.elapsed_secs(), bevy_math::vec3);
    let across = (now - 6.5).clamp(-0.5, 0.5) * 4.0;
    let p2 = vec3(SPEED * now, 0.0, 0.0);
    fighters.0 = [p2 + vec3(across, 2.2 * (1.0 - across * across / 4.0), 0.1), p2];
}

/// Where a point is across and up the picture, from -1 to 1, by Bevy's own projection.
fn on_screen(world: &World, camera: Entity, point: bevy_math::Vec3) -> bevy_math::Vec2 {
    let View { fov_y, aspect, near, .. } = world.get::<FightView>(camera).unwrap().view;
    let lens = bevy_math::Mat4::perspective_infinite_reverse_rh(fov_y, aspect, near);
    let placed = world.get::<GlobalTransform>(camera).unwrap();
    (lens * placed.to_matrix().inverse()).project_point3(point).truncate()
}

fn main() {
    let frame = std::time::Duration::from_secs_f32(1.0 / DISPLAY_HZ);
    let mut app = App::new();
    app.add_plugins((bevy_time::TimePlugin, TransformPlugin, fight_camera_plugin))
        .insert_resource(Time::<Fixed>::from_hz(60.0))
        .insert_resource(bevy_time::TimeUpdateStrategy::ManualDuration(frame))
        .add_systems(FixedUpdate, move_fighters.before(FightCameraSystems));
    let camera = app.world_mut().spawn(FightView::default()).id();
    let eye = |app: &App| app.world().get::<Transform>(camera).unwrap().translation;

    (0..144 * 5).for_each(|_| app.update());
    for _ in 0..144 {
        let before = eye(&app);
        app.update();
        let speed = (eye(&app) - before).x * DISPLAY_HZ;
        assert!((speed - SPEED).abs() < 0.02, "the camera stutters: {speed} m/s");
    }

    let mut sides = vec![app.world().resource::<Axis>().state.side(Player::One)];
    for _ in 0..144 * 2 {
        app.update();
        sides.push(app.world().resource::<Axis>().state.side(Player::One));
        for feet in app.world().resource::<Fighters>().0 {
            for point in [feet, feet.with_y(feet.y + 1.8)] {
                assert!(on_screen(app.world(), camera, point).abs().max_element() < 1.0);
            }
        }
    }
    sides.dedup();
    assert_eq!(sides, [rig_fight::Side::Left, rig_fight::Side::Right]);
    let [p1, p2] = app.world().resource::<Fighters>().0.map(|p| on_screen(app.world(), camera, p));
    assert!(p1.x > p2.x, "player one is not on the right of the picture");
    println!("The camera moved evenly at 144 Hz, and kept a cross-up in view: {sides:?}");
}

#[test]
fn the_camera_is_smooth_between_ticks_and_frames_a_cross_up() {
    main();
}
