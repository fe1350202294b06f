//! Reading Bevy's meshes and skins.

use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;

/// A mesh's positions, and three indices for each triangle. `None` for points and lines, and for a
/// mesh that only the GPU has kept.
pub(crate) fn triangles(mesh: &Mesh) -> Option<(&[[f32; 3]], Vec<u32>)> {
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()?.as_float3()?;
    let indices: Vec<_> = match mesh.try_indices_option().ok()? {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => Some((positions, indices)),
        PrimitiveTopology::TriangleStrip => {
            // Every other triangle of a strip is wound backward.
            let wound = |(at, it): (usize, &[u32])| [it[at % 2], it[1 - at % 2], it[2]];
            Some((positions, indices.windows(3).enumerate().flat_map(wound).collect()))
        }
        _ => None,
    }
}

/// `entity` and then its ancestors.
pub(crate) fn lineage(
    entity: Entity,
    parent: impl Fn(Entity) -> Option<Entity> + Clone,
) -> impl Iterator<Item = Entity> + Clone {
    std::iter::successors(Some(entity), move |&it| parent(it))
}

/// The lowest entity that has both a skinned mesh and all of its joints at or below it.
pub(crate) fn wearer(
    mesh: Entity,
    joints: &[Entity],
    parent: impl Fn(Entity) -> Option<Entity> + Clone,
) -> Option<Entity> {
    let is_below = |joint: Entity, top| lineage(joint, parent.clone()).any(|it| it == top);
    lineage(mesh, parent.clone()).find(|&top| joints.iter().all(|&joint| is_below(joint, top)))
}
