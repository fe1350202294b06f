//! The camera among avian3d's colliders: it keeps out of a wall, and reports a pillar to fade.

use std::time::Duration;

use avian3d::prelude::*;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use rig_bevy::Occluder;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::Framing;

/// The wall's near face. In the open, the camera would stand 5.75 m from the fighters.
const WALL_Z: f32 = 5.0;

fn main() {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, PhysicsPlugins::default()))
        .add_plugins(FightCameraPlugin::default())
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60));
    app.finish();

    let world = app.world_mut();
    let wall = (RigidBody::Static, Collider::cuboid(60.0, 6.0, 1.0), SolidScenery);
    world.spawn((wall, Transform::from_xyz(0.0, 3.0, WALL_Z + 0.5)));
    // Only what has a mesh can be in the way. With no renderer here, an empty one will do.
    let pillar = (RigidBody::Static, Collider::cylinder(0.3, 6.0), Mesh3d::default());
    let pillar = world.spawn((pillar, Transform::from_xyz(5.0, 3.0, 2.5))).id();

    // The fighters walk along the wall, a little toward it, and behind the pillar.
    let [p1, p2] = [-1.0, 1.0].map(|x| {
        let walk = LinearVelocity(Vec3::new(1.0, 0.0, 0.3));
        let body = (RigidBody::Kinematic, Collider::capsule(0.3, 1.2), walk);
        world
            .spawn((body, FightSubject::default().centered(), Transform::from_xyz(x, 0.9, -2.0)))
            .id()
    });
    let camera = world.spawn(FightCamera::new(p1, p2)).id();

    let (mut nearest, mut faded_for) = (f32::MAX, 0);
    for _ in 0..600 {
        app.update();
        let camera = app.world().entity(camera);
        let (eye, view) = camera.components::<(&Transform, &FightView)>();
        assert_ne!(view.framing(), Framing::Failed);
        nearest = nearest.min(WALL_Z - eye.translation.z);
        faded_for += usize::from(view.occluders() == [Occluder::Entity(pillar)]);
    }
    println!(
        "The eye came within {nearest:.2} m of the wall. The pillar hid a fighter for {faded_for} frames."
    );
    assert!((0.1..1.0).contains(&nearest) && (30..400).contains(&faded_for));
}
