//! What is round the fighters, found through Godot's own physics.

mod fading;
mod part;
mod piece;
mod probe;
mod solid;
mod survey;

use godot::classes::{CharacterBody3D, PhysicalBone3D, PhysicsServer3D, RigidBody3D, SoftBody3D};
use godot::prelude::*;

pub(crate) use fading::Fading;
pub(crate) use part::mesh_of;
pub(crate) use solid::Solid;
pub(crate) use survey::Surveys;

use crate::link::ancestors;

/// Which bodies are walls, and which may fade.
pub(crate) struct Rules {
    /// The subjects and the camera. Nothing at or below these is scenery.
    pub(crate) own: Vec<Gd<Node>>,
    pub(crate) wall_mask: u32,
    /// With no layers, whatever is no wall fades.
    pub(crate) fade_mask: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Solid,
    Fading,
}

impl Rules {
    fn owns(&self, node: &Gd<Node>) -> bool {
        self.own.iter().any(|root| root == node || root.is_ancestor_of(node))
    }

    /// The layers on which a kind may be found.
    fn mask(&self, kind: Kind) -> u32 {
        match kind {
            Kind::Solid => self.wall_mask,
            Kind::Fading if self.fade_mask == 0 => u32::MAX,
            Kind::Fading => self.fade_mask | self.wall_mask,
        }
    }

    /// What a body on the layers of either mask is. One that a game made on the server has no node.
    fn kind(&self, body: Rid, node: Option<&Gd<Node3D>>) -> Option<Kind> {
        let node = node.map(|node| node.clone().upcast::<Node>());
        let layers = match &node {
            Some(node) if self.owns(node) => return None,
            Some(node) => node.get("collision_layer").try_to().ok(),
            None => None,
        };
        let layers =
            layers.unwrap_or_else(|| PhysicsServer3D::singleton().body_get_collision_layer(body));
        let is_wall = layers & self.wall_mask != 0 && layers & self.fade_mask == 0;
        Some(if is_wall && !node.as_ref().is_some_and(roams) { Kind::Solid } else { Kind::Fading })
    }
}

/// Whether it is debris or a passer-by.
fn roams(node: &Gd<Node>) -> bool {
    match_class! { node.clone(),
        body @ RigidBody3D => !body.is_freeze_enabled(),
        _ @ CharacterBody3D => true,
        _ @ PhysicalBone3D => true,
        _ @ SoftBody3D => true,
        _ => false,
    }
}

/// All of a subject: the body that it is the model of, unless that is a vehicle with a player on it.
pub(crate) fn whole_of(subject: &Gd<Node3D>, players: &[Option<Gd<Node3D>>; 2]) -> Gd<Node> {
    let is_body = |it: &Gd<Node>| it.is_class("CharacterBody3D") || it.is_class("RigidBody3D");
    let is_shared = |body: &Gd<Node>| {
        players.iter().flatten().any(|other| other != subject && body.is_ancestor_of(other))
    };
    let body = ancestors(subject).find(is_body).filter(|body| !is_shared(body));
    body.unwrap_or_else(|| subject.clone().upcast())
}
