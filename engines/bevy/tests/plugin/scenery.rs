//! What the camera finds in its way, with and without physics.

use avian3d::prelude::*;
use bevy::asset::RenderAssetUsages;
use bevy::camera::visibility::RenderLayers;
use bevy::prelude::*;
use rig_bevy::prelude::*;
use rig_bevy::rig_fight::Framing;
use rig_bevy::{NotScenery, Occluder};

use crate::game::{Game, noise};

/// Between player one and the camera of [`Game::fight`].
pub(crate) const IN_THE_WAY: Vec3 = Vec3::new(-0.6, 1.5, 2.3);

pub(crate) fn pillar(game: &mut Game) -> Entity {
    game.prop(Cylinder::new(0.3, 3.0), IN_THE_WAY)
}

fn fades(game: &Game, camera: Entity) -> Vec<Occluder> {
    game.get::<FightView>(camera).fades().map(|(occluder, _)| occluder).collect()
}

/// The floor and the four walls of a room that is 3 m high, each with its place.
fn room(side: f32) -> [(Cuboid, Vec3); 5] {
    let (along, across) = (Cuboid::new(side, 3.0, 0.3), Cuboid::new(0.3, 3.0, side));
    let at = |x: f32, z: f32| vec3(0.5 * side * x, 1.5, 0.5 * side * z);
    let floor = (Cuboid::new(side, 0.2, side), Vec3::Y * -0.1);
    [
        floor,
        (along, at(0.0, 1.0)),
        (along, at(0.0, -1.0)),
        (across, at(1.0, 0.0)),
        (across, at(-1.0, 0.0)),
    ]
}

fn one_mesh(parts: impl IntoIterator<Item = Mesh>) -> Mesh {
    parts.into_iter().reduce(|mut all, part| (all.merge(&part).unwrap(), all).1).unwrap()
}

/// The expected occluders come from Bevy's own ray casts, against each box.
#[test]
fn in_any_room_the_camera_keeps_its_place_and_all_that_hides_a_fighter_fades() {
    use bevy::math::bounding::{Aabb3d, RayCast3d};
    let mut hidden = 0;
    for seed in 0..6 {
        let (mut random, has_physics) = (noise(seed), seed % 2 == 0);
        let (mut game, mut open) =
            (if has_physics { Game::with_physics() } else { Game::new() }, Game::new());
        let [[p1, p2, camera], in_the_open] = [game.fight(), open.fight()];
        let mut boxes = room(9.0 + random()).to_vec();
        boxes.extend((0..8).map(|it| {
            let around = Quat::from_rotation_y(it as f32 * 0.8 + 0.3 * random());
            (Cuboid::new(0.5, 2.5 + random(), 0.5), around * vec3(0.0, 1.0, 3.2))
        }));
        let props = Vec::from_iter(boxes.iter().map(|&(shape, at)| {
            let prop = game.prop(shape, at);
            has_physics.then(|| game.insert(prop, (RigidBody::Static, Collider::from(shape))));
            prop
        }));
        let pace = 0.015 + 0.005 * random();
        for frame in 0..300 {
            let feet = Quat::from_rotation_y(pace * frame as f32) * Vec3::X * 1.2;
            for (game, [p1, p2, _]) in [(&mut game, [p1, p2, camera]), (&mut open, in_the_open)] {
                game.place(p1, -feet);
                game.place(p2, feet);
                game.update();
            }
            assert_eq!(
                game.global(camera),
                open.global(in_the_open[2]),
                "seed {seed}, frame {frame}"
            );
            assert!(!game.is_faded(props[0]), "seed {seed}, frame {frame}");
            for head in [-feet, feet].map(|feet| feet + Vec3::Y * 1.6) {
                let (way, length) =
                    Dir3::new_and_length(game.global(camera).translation() - head).unwrap();
                for (&(shape, at), &prop) in boxes.iter().zip(&props) {
                    let hit = RayCast3d::new(head, way, length)
                        .aabb_intersection_at(&Aabb3d::new(at, shape.half_size));
                    assert!(
                        hit.is_none() || game.is_faded(prop),
                        "seed {seed}, frame {frame}: {at}"
                    );
                    hidden += usize::from(hit.is_some());
                }
            }
        }
        game.assert_faults(&[]);
    }
    assert!(hidden > 1000, "{hidden}");
}

#[test]
fn a_wall_fades_steadily_whatever_its_collider_and_scale() {
    let (shape, at) = (Cuboid::new(8.0, 3.0, 0.3), vec3(0.0, 1.5, 3.0));
    let corners =
        vec![vec3(-4., -1.5, 0.), vec3(4., -1.5, 0.), vec3(4., 1.5, 0.), vec3(-4., 1.5, 0.)];
    let trimesh = Collider::trimesh(corners, vec![[0, 1, 2], [0, 2, 3]]);
    for collider in [Collider::from(shape), trimesh, Collider::sphere(0.1)] {
        for scale in [Vec3::ONE, vec3(-0.5, 2.0, 1.0)] {
            let mut game = Game::with_physics();
            let ([_, _, camera], wall) = (game.fight(), game.prop(shape, at));
            let layers = CollisionLayers::new(0b110, LayerMask::ALL);
            game.insert(wall, (RigidBody::Static, collider.clone(), layers));
            game.edit::<Transform>(wall).scale = scale;
            game.frames(120);
            assert!(game.is_faded(wall));
            assert_eq!(game.get::<FightView>(camera).occluders(), [Occluder::Entity(wall)]);
            assert_eq!(
                (game.take::<OccludersChanged>().len(), game.take::<CameraCut>().len()),
                (1, 0)
            );
        }
    }
}

#[test]
fn a_collider_answers_for_a_mesh_that_cannot_be_read_and_more_than_eight_all_fade() {
    let mut game = Game::with_physics();
    game.fight();
    let posts = Vec::from_iter((0..12).map(|it| {
        let post = game.prop(Cuboid::default(), vec3(0.0, 1.5, 1.5 + 0.25 * it as f32));
        game.insert(post, (Mesh3d::default(), RigidBody::Static, Collider::cuboid(4.0, 3.0, 0.1)));
        post
    }));
    game.frames(30);
    assert!(posts.iter().all(|&post| game.is_faded(post)));
}

#[test]
fn what_is_not_drawn_or_is_a_fighters_own_is_never_in_the_way() {
    let mut game = Game::with_physics();
    let [p1, p2, camera] = game.fight();
    let wall = || Collider::cuboid(9.0, 3.0, 0.3);
    let floor = game.prop(Cuboid::new(20.0, 0.2, 20.0), Vec3::Y * -0.1);
    game.insert(
        floor,
        (RigidBody::Static, Collider::compound(vec![(IN_THE_WAY, Quat::IDENTITY, wall())])),
    );
    game.spawn((RigidBody::Static, wall(), Transform::from_translation(IN_THE_WAY)));

    let [sensor, hidden, elsewhere, bare, clear, marked, held, flail] =
        [(); 8].map(|()| pillar(&mut game));
    game.insert(sensor, (Sensor, Collider::cylinder(0.3, 3.0)));
    let cupboard = game.spawn((Visibility::Hidden, Transform::default()));
    game.insert(hidden, ChildOf(cupboard));
    game.insert(elsewhere, RenderLayers::layer(3));
    game.world_mut().entity_mut(bare).remove::<MeshMaterial3d<StandardMaterial>>();
    let glass = MeshMaterial3d::<StandardMaterial>(game.add(Color::NONE));
    game.insert(clear, glass);
    game.insert(marked, NotScenery);
    game.insert(held, (ChildOf(p1), Transform::from_translation(IN_THE_WAY + Vec3::X)));
    game.insert(p2, RigidBody::Kinematic);
    game.insert(flail, (RigidBody::Dynamic, Collider::cylinder(0.3, 3.0), LockedAxes::ALL_LOCKED));
    game.spawn(DistanceJoint::new(p2, flail));
    game.frames(90);
    assert_eq!(fades(&game, camera), []);
    assert_eq!(game.get::<FightView>(camera).framing(), Framing::Framed);

    game.insert(cupboard, Visibility::Visible);
    game.frames(30);
    assert_eq!(fades(&game, camera), [Occluder::Entity(hidden)]);
    game.assert_faults(&[]);
}

#[test]
fn a_passer_by_fades_whole_and_moves_nothing() {
    let mut game = Game::new();
    let [p1, p2] = [-1.0, 1.0].map(|x| game.model(Transform::from_xyz(x, 0.0, 0.0)));
    let passer = game.model(Transform::from_xyz(-6.0, 0.0, 0.5));
    let camera = game.spawn(FightCamera::new(p1, p2));
    game.frames(2);
    let (place, mut faded_for) = (game.global(camera), 0);
    for frame in 0..300 {
        game.place(passer, [-6.0 + 0.04 * frame as f32, 0.0, 0.5 + 0.002 * frame as f32]);
        game.update();
        let faded =
            |model| Vec::from_iter(game.meshes(model).into_iter().map(|it| game.is_faded(it)));
        assert!(
            !faded(p1).contains(&true)
                && !faded(p2).contains(&true)
                && game.global(camera) == place
        );
        assert!(faded(passer).windows(2).all(|pair| pair[0] == pair[1]));
        faded_for += usize::from(faded(passer)[0]);
    }
    assert!((60..200).contains(&faded_for), "{faded_for}");
    game.assert_faults(&[]);
}

#[test]
fn a_level_that_is_one_mesh_stays_and_is_named_once() {
    for (floor_m, usage) in
        [(8.0, default()), (5000.0, default()), (8.0, RenderAssetUsages::RENDER_WORLD)]
    {
        let mut game = Game::new();
        let floor = Mesh::from(Plane3d::new(Vec3::Y, Vec2::splat(0.5 * floor_m)));
        let walls =
            room(8.0).into_iter().skip(1).map(|(shape, at)| Mesh::from(shape).translated_by(at));
        let mut mesh = one_mesh(walls.chain([floor]));
        if usage == RenderAssetUsages::RENDER_WORLD {
            mesh.take_gpu_data().unwrap();
        }
        let level = game.prop(mesh, Vec3::ZERO);
        let [_, _, camera] = game.fight();
        game.frames(60);
        assert_eq!(fades(&game, camera), []);
        let [fault] = &game.take::<RigFault>()[..] else { panic!("not one fault") };
        assert!(fault.entity == Some(level) && fault.message.contains("stands on it"));
    }
}

#[test]
fn a_room_that_is_drawn_only_from_inside_hides_nobody() {
    let mut game = Game::new();
    game.prop(
        Mesh::from(Cuboid::new(8.0, 4.0, 8.0)).with_inverted_winding().unwrap(),
        Vec3::Y * 2.0,
    );
    let [_, _, camera] = game.fight();
    game.frames(30);
    assert_eq!(
        (game.get::<FightView>(camera).framing(), fades(&game, camera)),
        (Framing::Framed, vec![])
    );
    game.assert_faults(&[]);
}

#[test]
fn a_mesh_that_is_edited_is_read_again() {
    let mut game = Game::new();
    game.fight();
    let posts = |x: f32| {
        one_mesh(
            [-x, 9.0, -9.0]
                .map(|x| Mesh::from(Cuboid::new(0.5, 3.0, 0.5)).translated_by(Vec3::X * x)),
        )
    };
    let prop = game.prop(posts(5.0), IN_THE_WAY);
    game.frames(30);
    assert!(!game.is_faded(prop));
    let id = game.get::<Mesh3d>(prop).id();
    game.world_mut().resource_mut::<Assets<Mesh>>().insert(id, posts(0.0)).unwrap();
    game.frames(30);
    assert!(game.is_faded(prop));
}

#[test]
fn solid_scenery_keeps_the_camera_in_as_meshes_or_as_colliders() {
    for kind in ["meshes", "one mesh", "colliders"] {
        let mut game = Game::with_physics();
        let level = game.spawn((SolidScenery, Transform::default(), Visibility::default()));
        let whole = one_mesh(room(9.0).map(|(shape, at)| Mesh::from(shape).translated_by(at)));
        let parts = match kind {
            "meshes" => room(9.0).map(|(shape, at)| game.prop(shape, at)).to_vec(),
            "one mesh" => vec![game.prop(whole, Vec3::ZERO)],
            _ => Vec::from(room(9.0).map(|(shape, at)| {
                game.spawn((
                    RigidBody::Static,
                    Collider::from(shape),
                    Transform::from_translation(at),
                ))
            })),
        };
        parts.into_iter().for_each(|part| game.insert(part, ChildOf(level)));
        game.frames(2);
        let [p1, p2, camera] = game.fight();
        for frame in 0..200 {
            let feet = Quat::from_rotation_y(0.01 * frame as f32) * Vec3::X;
            game.place(p1, -feet);
            game.place(p2, feet);
            game.update();
            let eye = game.global(camera).translation();
            assert!(
                eye.xz().abs().max_element() < 4.35 || eye.y > 3.0,
                "{kind}, frame {frame}: {eye}"
            );
            assert!(game.seen(camera, feet).is_some() && fades(&game, camera).is_empty(), "{kind}");
        }
    }
}

#[test]
fn the_camera_steps_after_physics() {
    let mut game = Game::with_physics();
    let [p1, p2, camera] = game.fight();
    game.frames(2);
    // One tick takes them far enough for a cut.
    for fighter in [p1, p2] {
        game.insert(fighter, (RigidBody::Kinematic, LinearVelocity(Vec3::X * 1200.0)));
    }
    game.update();
    let middle = 0.5 * (game.global(p1).translation().x + game.global(p2).translation().x);
    assert!(middle > 19.0 && (game.global(camera).translation().x - middle).abs() < 0.01);
}
