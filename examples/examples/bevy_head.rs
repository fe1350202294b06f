//! A head tracker in Bevy: it finds the head in an entity hierarchy, and turns it after animation.
//!
//! Paste everything above the line of dashes into your game, with `use bevy::prelude::*` for these
//! imports. Add `WatchCamera` to a character's root once its scene has spawned.

use bevy_app::{AnimationSystems, prelude::*};
use bevy_ecs::prelude::*;
use bevy_time::prelude::*;
use bevy_transform::prelude::*;
use rig_head::rig_anim::{Joint, Pose, Skeleton};
use rig_head::{HeadConfig, HeadRig, HeadTracker, Target};

/// Goes on the camera that heads follow.
#[derive(Component)]
struct Watched;

/// Goes on the root of a character, while it is still in its rest pose.
#[derive(Component, Default)]
struct WatchCamera(HeadConfig);

/// What is found below that root. Joints are numbered by their place in `entities`.
#[derive(Component)]
struct Head {
    entities: Vec<Entity>,
    rig: HeadRig,
    tracker: HeadTracker,
    pose: Pose,
}

fn head_plugin(app: &mut App) {
    let before_clips = (find_heads, undo_turns).before(AnimationSystems);
    let after_clips = turn_heads.after(AnimationSystems).before(TransformSystems::Propagate);
    app.add_systems(PostUpdate, (before_clips, after_clips));
}

fn to_rig(transform: &Transform) -> rig_head::Transform {
    rig_head::Transform::new(transform.translation, transform.rotation).with_scale(transform.scale)
}

fn find_heads(
    mut commands: Commands,
    roots: Query<Entity, Added<WatchCamera>>,
    children: Query<&Children>,
    nodes: Query<(&Transform, &ChildOf, Option<&Name>)>,
) -> Result {
    for root in &roots {
        let entities: Vec<_> =
            children.iter_descendants(root).filter(|&entity| nodes.contains(entity)).collect();
        let skeleton = Skeleton::new(nodes.iter_many(&entities).map(|(rest, child_of, name)| {
            let parent = entities.iter().position(|&entity| entity == child_of.parent());
            Joint::new(name.map_or("", Name::as_str), parent, to_rig(rest))
        }))?;
        let (rig, pose) = (HeadRig::detect(&skeleton)?, skeleton.rest_pose());
        commands.entity(root).insert(Head { entities, rig, tracker: HeadTracker::new(), pose });
    }
    Ok(())
}

/// A joint that no clip rewrites would otherwise be turned again on top of its last turn.
fn undo_turns(heads: Query<&Head>, mut transforms: Query<&mut Transform>) -> Result {
    for head in &heads {
        for &joint in head.rig.turned() {
            let animated = bevy_math::Quat::from_array(head.pose[joint].rotation_xyzw());
            transforms.get_mut(head.entities[joint])?.rotation = animated;
        }
    }
    Ok(())
}

fn turn_heads(
    time: Res<Time>,
    camera: Single<Entity, With<Watched>>,
    mut heads: Query<(Entity, &WatchCamera, &mut Head)>,
    // `GlobalTransform` still holds the last frame, so the helper works out this one's.
    mut transforms: ParamSet<(TransformHelper, Query<&mut Transform>)>,
) -> Result {
    let camera = transforms.p0().compute_global_transform(*camera)?;
    let target = Target::camera(camera.translation(), *camera.forward());
    for (root, WatchCamera(config), head) in &mut heads {
        let body = to_rig(&transforms.p0().compute_global_transform(root)?.compute_transform());
        let (Head { entities, rig, tracker, pose }, mut locals) =
            (head.into_inner(), transforms.p1());
        for joint in rig.joints().iter().map(|joint| joint.index).chain(rig.eyes()) {
            pose[joint] = to_rig(locals.get(entities[joint])?);
        }
        let turn = tracker.step(config, rig, pose, body, target, time.delta_secs());
        for (joint, rotation) in turn.joints_xyzw() {
            locals.get_mut(entities[joint])?.rotation = bevy_math::Quat::from_array(rotation);
        }
    }
    Ok(())
}

// -------------------------------------------------------------------------------------------------
// A game with no renderer that checks, from Bevy's own `GlobalTransform`, where the face points.

/// Stands in for a clip: it sways the hips and nods the neck, and leaves the other joints alone.
fn animate(time: Res<Time>, mut joints: Query<(&Name, &mut Transform)>) {
    let swing = 0.2 * (5.0 * time.elapsed_secs()).sin();
    for (name, mut transform) in &mut joints {
        match name.as_str() {
            "Hips" => transform.rotation = bevy_math::Quat::from_rotation_y(swing),
            "Neck" => transform.rotation = bevy_math::Quat::from_rotation_x(swing),
            _ => {}
        }
    }
}

/// Spawns a character that stands at (4, 0, 2) and faces +X, and gives its spine and its head.
fn spawn_character(world: &mut World) -> [Entity; 2] {
    let place = Transform::from_xyz(4.0, 0.0, 2.0)
        .with_rotation(bevy_math::Quat::from_rotation_y(std::f32::consts::FRAC_PI_2));
    let root = world.spawn((place, WatchCamera::default())).id();
    let mut joint = |name: &'static str, parent, x, y| {
        world.spawn((Name::new(name), ChildOf(parent), Transform::from_xyz(x, y, 0.0))).id()
    };
    let hips = joint("Hips", root, 0.0, 0.95);
    let spine = joint("Spine", hips, 0.0, 0.3);
    joint("LeftArm", spine, 0.2, 0.15);
    joint("RightArm", spine, -0.2, 0.15);
    let neck = joint("Neck", spine, 0.0, 0.2);
    [spine, joint("Head", neck, 0.0, 0.12)]
}

fn main() {
    let frame = std::time::Duration::from_secs_f32(1.0 / 60.0);
    let mut app = App::new();
    app.add_plugins((bevy_time::TimePlugin, TransformPlugin, head_plugin))
        .insert_resource(bevy_time::TimeUpdateStrategy::ManualDuration(frame))
        .add_systems(PostUpdate, animate.in_set(AnimationSystems));
    let [spine, head] = spawn_character(app.world_mut());
    let camera = app.world_mut().spawn((Watched, Transform::default())).id();

    for eye in [[8.0, 2.5, 5.0], [9.0, 0.8, -1.0]].map(bevy_math::Vec3::from) {
        let placed =
            Transform::from_translation(eye).looking_at([4.0, 1.5, 2.0].into(), bevy_math::Vec3::Y);
        app.world_mut().entity_mut(camera).insert(placed);
        (0..120).for_each(|_| app.update());

        let mut worst = 0.0_f32;
        for _ in 0..300 {
            app.update();
            // The character's face is its head's +Z, which Bevy calls back.
            let head = app.world().get::<GlobalTransform>(head).unwrap();
            worst = worst.max(head.back().angle_between(eye - head.translation()).to_degrees());
            let twist = app.world().get::<Transform>(spine).unwrap().rotation.to_axis_angle().1;
            assert!(twist < 0.5, "the turn piles up in a joint that has no clip");
        }
        println!("With the camera at {eye}, the face is never more than {worst:.2}° off it");
        assert!(worst < 1.0);
    }
}

#[test]
fn an_animated_hierarchy_keeps_its_face_on_the_camera() {
    main();
}
