//! Where a subject's body is, which root motion or a ragdoll may take far from its entity.

use bevy::ecs::system::SystemParam;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;

#[cfg(feature = "head")]
use crate::head::Faces;

/// A subject's skeleton. Its joints stay known though a ragdoll takes them out of the hierarchy.
#[derive(Clone, Debug)]
pub(super) struct Body {
    pub(super) subject: Entity,
    /// The skin or the head by which it was found.
    source: Option<Entity>,
    pub(super) joints: Vec<Entity>,
    trunk: Option<Entity>,
}

/// Positions come from `Transform`s, as `GlobalTransform`s are a frame old during a tick.
#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    places: TransformHelper<'w, 's>,
    children: Query<'w, 's, &'static Children>,
    parents: Query<'w, 's, &'static ChildOf>,
    skins: Query<'w, 's, &'static SkinnedMesh>,
    names: Query<'w, 's, &'static Name>,
    #[cfg(feature = "head")]
    faces: Faces<'w, 's>,
}

impl Bodies<'_, '_> {
    pub(super) fn origin(&self, entity: Entity) -> Option<Vec3> {
        Some(self.places.compute_global_transform(entity).ok()?.translation())
    }

    pub(super) fn trunk(&self, body: &Body) -> Option<Vec3> {
        self.origin(body.trunk?)
    }

    /// The skeleton of `subject`, which is `known` unless it has another model now.
    pub(super) fn find(&self, subject: Entity, known: Option<Body>) -> Body {
        let skins = self.parts(subject).filter_map(|it| Some((it, self.skins.get(it).ok()?)));
        let skin = skins.min_by_key(|(_, skin)| std::cmp::Reverse(skin.joints.len()));
        let source = skin.map(|(entity, _)| entity).or_else(|| self.head(subject));
        let is_current = |known: &Body| source.is_none() || known.source == source;
        if let Some(known) = known.filter(is_current) {
            return known;
        }
        let joints = match (skin, source) {
            (Some((_, skin)), _) => skin.joints.clone(),
            // A character of rigid parts is all that hangs together with its head.
            (None, Some(head)) => {
                let above = self.parents.iter_ancestors(head).take_while(|&it| it != subject);
                self.parts(above.last().unwrap_or(head)).collect()
            }
            (None, None) => Vec::new(),
        };
        let parent = |&joint: &Entity| {
            let mut above = self.parents.iter_ancestors(joint);
            above.find_map(|above| joints.iter().position(|&it| it == above))
        };
        let trunk = rig_fight::trunk_joint(&Vec::from_iter(joints.iter().map(parent)));
        Body { subject, source, trunk: trunk.map(|trunk| joints[trunk]), joints }
    }

    /// The part of this name. `face` is first of all the eyes, if a head has been found.
    pub(super) fn point(&self, body: &Body, name: &str) -> Option<Vec3> {
        #[cfg(feature = "head")]
        if name == "face"
            && let Some(head) = self.faces.of(body.subject)
        {
            return Some(head.eye(&self.places.compute_global_transform(head.joint).ok()?));
        }
        let mut parts = self.parts(body.subject).chain(body.joints.iter().copied());
        self.origin(parts.find(|&part| self.names.get(part).is_ok_and(|it| it.as_str() == name))?)
    }

    fn parts(&self, entity: Entity) -> impl Iterator<Item = Entity> {
        std::iter::once(entity).chain(self.children.iter_descendants(entity))
    }

    #[cfg(feature = "head")]
    fn head(&self, subject: Entity) -> Option<Entity> {
        self.faces.of(subject).map(|head| head.joint)
    }

    #[cfg(not(feature = "head"))]
    fn head(&self, _: Entity) -> Option<Entity> {
        None
    }
}
