//! From a character's entities to its skeleton.

use std::sync::Arc;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rig_head::RigHints;
use rig_head::rig_anim::{Joint, Skeleton, SkeletonError};

use super::HeadLook;
use super::convert::to_core;

/// What a node's file knows, and its entity forgets once a clip has played.
#[derive(Component, Reflect, Clone)]
#[reflect(Component, Clone)]
pub(super) struct ModelNode {
    pub(super) index: usize,
    pub(super) rest: Transform,
    #[reflect(skip_serializing)]
    pub(super) face: FaceHints,
}

/// The rest pose of a joint that a head is turning. A clone or a saved scene has the turn in its
/// `Transform`, and this tells it so.
#[derive(Component, Reflect, Clone, Copy)]
#[reflect(Component, Clone)]
pub(super) struct RestPose(pub(super) Transform);

/// Adds what a file says of its face. Only a VRM says anything.
#[derive(Reflect, Clone, Default)]
#[reflect(opaque, Clone, Default)]
pub(super) struct FaceHints(pub(super) Option<Arc<dyn Fn(&mut RigHints) + Send + Sync>>);

/// One character's nodes. They keep their indices in the file, so `[rig]` means what it does in
/// the demo.
pub(super) struct Outline {
    /// The entity whose space is model space.
    pub(super) root: Entity,
    pub(super) skeleton: Skeleton,
    /// Each joint's entity. A node of another scene has none.
    pub(super) entities: Vec<Option<Entity>>,
    pub(super) meshes: Vec<HeldMesh>,
    pub(super) face: FaceHints,
}

impl Outline {
    pub(super) fn entity(&self, node: usize) -> Entity {
        self.entities.get(node).copied().flatten().unwrap_or(Entity::PLACEHOLDER)
    }
}

pub(super) struct HeldMesh {
    pub(super) entity: Entity,
    pub(super) mesh: AssetId<Mesh>,
    pub(super) node: usize,
    pub(super) in_node: Transform,
}

#[derive(SystemParam)]
pub(super) struct Hierarchy<'w, 's> {
    children: Query<'w, 's, &'static Children>,
    parts: Query<'w, 's, (&'static Transform, Option<&'static Name>, Option<&'static Mesh3d>)>,
    nodes: Query<'w, 's, &'static ModelNode>,
    rests: Query<'w, 's, &'static RestPose>,
    characters: Query<'w, 's, (), With<HeadLook>>,
}

impl Hierarchy<'_, '_> {
    /// `entity` and its descendants.
    pub(super) fn parts(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.children.iter_descendants(entity))
    }

    /// The rest pose of `joint`.
    pub(super) fn rest(&self, joint: Entity) -> Option<Transform> {
        let known =
            self.nodes.get(joint).map(|it| it.rest).or(self.rests.get(joint).map(|it| it.0));
        known.or(self.parts.get(joint).map(|it| *it.0)).ok()
    }

    pub(super) fn is_turned(&self, joint: Entity) -> bool {
        self.rests.contains(joint)
    }

    /// Another character, such as a rider, is no part of this one.
    fn children_of(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        self.children.relationship_sources(entity).filter(|&child| !self.characters.contains(child))
    }

    /// The nodes of one file's scene below `root`. A weapon's scene in its hand is not counted.
    fn count_nodes(&self, root: Entity) -> usize {
        let nodes = self.children_of(root).filter(|&child| self.nodes.contains(child));
        nodes.map(|node| 1 + self.count_nodes(node)).sum()
    }

    /// The size and the root of the largest scene from a file at or below `entity`, not counting
    /// those that hang from another's nodes.
    fn largest_scene(&self, entity: Entity) -> Option<(usize, Entity)> {
        let own = Some((self.count_nodes(entity), entity)).filter(|&(nodes, _)| nodes > 0);
        let others = self.children_of(entity).filter(|&child| !self.nodes.contains(child));
        others.filter_map(|child| self.largest_scene(child)).chain(own).max()
    }

    /// The nodes of the character's largest scene, or else all its descendants.
    pub(super) fn outline(&self, character: Entity) -> Result<Outline, SkeletonError> {
        let scene = self.largest_scene(character).map(|(_, root)| root);
        let root = scene.unwrap_or(character);

        let (mut joints, mut entities, mut meshes) = (Vec::new(), Vec::new(), Vec::new());
        let mut face = FaceHints::default();
        let mut left: Vec<_> = self.children_of(root).map(|child| (child, None)).collect();
        while let Some((entity, parent)) = left.pop() {
            let Ok((transform, name, mesh)) = self.parts.get(entity) else { continue };
            let held = |node, in_node| {
                mesh.map(|mesh| HeldMesh { entity, mesh: mesh.id(), node, in_node })
            };
            let index = match self.nodes.get(entity) {
                Ok(node) => {
                    face.clone_from(&node.face);
                    node.index
                }
                // Bevy gives each of a node's meshes a child entity.
                Err(_) if scene.is_some() => {
                    meshes.extend(parent.and_then(|node| held(node, *transform)));
                    continue;
                }
                Err(_) => joints.len(),
            };
            if joints.len() <= index {
                joints.resize(index + 1, Joint::new("", None, rig_math::Transform::IDENTITY));
                entities.resize(index + 1, None);
            }
            let rest = to_core(&self.rest(entity).unwrap_or(*transform));
            joints[index] = Joint::new(name.map_or("", Name::as_str), parent, rest);
            entities[index] = Some(entity);
            meshes.extend(held(index, Transform::IDENTITY));
            left.extend(self.children_of(entity).map(|child| (child, Some(index))));
        }
        Ok(Outline { root, skeleton: Skeleton::new(joints)?, entities, meshes, face })
    }
}
