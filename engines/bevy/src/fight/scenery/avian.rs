//! Avian's colliders, which answer for the meshes that they fit.

use avian3d::dynamics::solver::joint_graph::JointGraph;
use avian3d::prelude::*;
use bevy::ecs::entity::EntityHashSet;
use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::prelude::*;
use parry3d::math::Pose;

use super::form::Form;

pub(super) fn is_sensor(world: &World, entity: Entity) -> bool {
    world.get::<Sensor>(entity).is_some()
}

/// The collider of `entity` and its bounds, if it has one that stops things.
pub(super) fn solid(world: &World, entity: Entity) -> Option<(Form, Aabb3d)> {
    let entity = world.get_entity(entity).ok()?;
    if entity.contains::<Sensor>() || entity.contains::<ColliderDisabled>() {
        return None;
    }
    let (position, rotation) = (entity.get::<Position>()?.0, entity.get::<Rotation>()?.0);
    let (shape, pose) =
        (entity.get::<Collider>()?.shape_scaled(), Pose::from_parts(position, rotation));
    let bounds = shape.compute_aabb(&pose);
    let bounds = Aabb3d { min: bounds.mins.into(), max: bounds.maxs.into() };
    Some((Form::Collider { shape: shape.clone(), pose }, bounds))
}

/// The collider that has the size and the place of `mesh`: its own, its parent's or a child's.
///
/// Any other says nothing of what is drawn, as with a tree's trunk, or a floor that has invisible
/// walls. One of triangles does not know which side of them is drawn, so a mesh that `is_readable`
/// answers for itself.
pub(super) fn collider_of(
    world: &World,
    mesh: Entity,
    drawn: Option<Aabb3d>,
    is_readable: bool,
) -> Option<Form> {
    let parent = world.get::<ChildOf>(mesh).map(ChildOf::parent);
    let children = world.get::<Children>(mesh).into_iter().flatten().copied();
    [mesh].into_iter().chain(parent).chain(children).find_map(|entity| {
        let (form, bounds) = solid(world, entity)?;
        let fits = drawn.map_or(entity == mesh, |drawn| {
            let misfit = (bounds.min - drawn.min).abs().max((bounds.max - drawn.max).abs());
            misfit.cmple(0.1 * drawn.half_size() + 0.05).all()
        });
        let is_convex = matches!(&form, Form::Collider { shape, .. } if shape.is_convex());
        (fits && (is_convex || !is_readable)).then_some(form)
    })
}

/// Adds each body that joints tie to one of the `spared`: the limbs of a ragdoll, or a flail.
pub(super) fn add_jointed(world: &World, spared: &mut EntityHashSet) {
    let Some(joints) = world.get_resource::<JointGraph>() else { return };
    let mut left: Vec<_> = spared.iter().flat_map(|&it| joints.bodies_attached_to(it)).collect();
    while let Some(body) = left.pop() {
        if world.get::<RigidBody>(body).is_some_and(RigidBody::is_dynamic) && spared.insert(body) {
            left.extend(joints.bodies_attached_to(body));
        }
    }
}
