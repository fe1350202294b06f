//! What Bevy's meshes and skins tell of a character.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::mesh::VertexAttributeValues;
use bevy::mesh::morph::MorphWeights;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use rig_head::RigHints;

use super::outline::Outline;
use crate::meshes::triangles;

#[derive(SystemParam)]
pub(super) struct Surfaces<'w, 's> {
    meshes: Option<Res<'w, Assets<Mesh>>>,
    bind_poses: Option<Res<'w, Assets<SkinnedMeshInverseBindposes>>>,
    skins: Query<'w, 's, &'static SkinnedMesh>,
    morphs: Query<'w, 's, &'static MorphWeights>,
}

impl Surfaces<'_, '_> {
    /// A mesh that only the GPU has kept gives no hint.
    pub(super) fn hints(&self, outline: &Outline) -> RigHints {
        let nodes = outline.entities.iter().enumerate();
        let index_of: EntityHashMap<_> = nodes.filter_map(|(i, it)| Some(((*it)?, i))).collect();
        let (mut builder, mut skins) = (RigHints::builder(&outline.skeleton), HashMap::new());
        for held in &outline.meshes {
            let Some(mesh) = self.mesh(held.mesh) else { continue };
            let Some((positions, indices)) = triangles(mesh) else { continue };
            builder.set_morphed_node(held.node);
            let Ok(skin) = self.skins.get(held.entity) else {
                let place = |&at: &[f32; 3]| held.in_node.transform_point(at.into()).into();
                builder.add_rigid_mesh(
                    held.node,
                    &Vec::from_iter(positions.iter().map(place)),
                    &indices,
                );
                continue;
            };
            let bind_pose = self.bind_poses.as_ref().and_then(|it| it.get(&skin.inverse_bindposes));
            let (Some(bind_pose), Some((joints, weights))) = (bind_pose, pulls(mesh)) else {
                continue;
            };
            let skin = *skins.entry(skin.inverse_bindposes.id()).or_insert_with(|| {
                let outside = outline.skeleton.len();
                let joints = skin.joints.iter().map(|it| *index_of.get(it).unwrap_or(&outside));
                builder
                    .add_skin(&Vec::from_iter(joints), bind_pose.iter().map(Mat4::to_cols_array_2d))
            });
            builder.add_skinned_mesh(skin, positions, &indices, joints, weights);
        }

        let mut hints = builder.build();
        let holes = (0..outline.entities.len()).filter(|&node| outline.entities[node].is_none());
        holes.for_each(|node| hints.leave_out(node));
        match &outline.face.0 {
            Some(add_face) => add_face(&mut hints),
            None => self.add_morphs(outline, &mut hints),
        }
        hints
    }

    fn mesh(&self, id: impl Into<AssetId<Mesh>>) -> Option<&Mesh> {
        self.meshes.as_ref()?.get(id)
    }

    fn add_morphs(&self, outline: &Outline, hints: &mut RigHints) {
        let names = |entity: Option<Entity>| {
            let mesh = self.mesh(self.morphs.get(entity?).ok()?.first_mesh()?)?;
            mesh.try_morph_target_names().ok()?
        };
        for (node, &entity) in outline.entities.iter().enumerate() {
            hints.add_morph_names(node, names(entity).unwrap_or_default());
        }
    }
}

/// Each vertex's joints and their weights.
fn pulls(mesh: &Mesh) -> Option<(&[[u16; 4]], &[[f32; 4]])> {
    use VertexAttributeValues::{Float32x4, Uint16x4};
    let attributes = [Mesh::ATTRIBUTE_JOINT_INDEX, Mesh::ATTRIBUTE_JOINT_WEIGHT];
    match attributes.map(|attribute| mesh.try_attribute(attribute)) {
        [Ok(Uint16x4(joints)), Ok(Float32x4(weights))] => Some((joints, weights)),
        _ => None,
    }
}
