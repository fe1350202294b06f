//! From a node to what a head looks at.

use godot::classes::node::ProcessMode;
use godot::classes::{Camera3D, Skeleton3D};
use godot::prelude::*;
use rig_head::Target;

use crate::character::{Character, capsule};
use crate::link::{Link, ancestors};
use crate::names;

/// What is kept about the node that is looked at.
#[derive(Default)]
pub(super) struct Watched {
    node: Link,
    id: u16,
    character: Character,
}

impl Watched {
    /// A camera, a character's face, or else the node's origin. The skeleton `own` has none to look at.
    pub(super) fn target(&mut self, node: &Gd<Node3D>, own: Option<&Gd<Skeleton3D>>) -> Target {
        if !is_there(node) {
            return Target::NONE;
        }
        if let Ok(camera) = node.clone().try_cast() {
            return self.camera(&camera);
        }
        match self.face(node) {
            Some((_, Some(bones))) if Some(&bones) == own => Target::NONE,
            Some((face, _)) => Target::face(face.to_array()).id(self.id(node)),
            None => self.origin(node),
        }
    }

    pub(super) fn camera(&mut self, camera: &Gd<Camera3D>) -> Target {
        let Transform3D { basis, origin } = camera.get_camera_transform();
        Target::camera(origin.to_array(), (-basis.col_c()).to_array()).id(self.id(camera))
    }

    pub(super) fn origin(&mut self, node: &Gd<Node3D>) -> Target {
        let origin = node.clone().get_global_transform_interpolated().origin;
        Target::point(origin.to_array()).id(self.id(node))
    }

    /// Where a character's face is, and its skeleton. A body with no head has it in its shape's top.
    pub(super) fn face(&mut self, node: &Gd<Node3D>) -> Option<(Vector3, Option<Gd<Skeleton3D>>)> {
        let found = self.character.figure(node).and_then(|(figure, mut bones)| {
            let face = figure.face(&bones)?;
            Some((bones.get_global_transform_interpolated() * face, Some(bones)))
        });
        found.or_else(|| {
            let ([_, top], _) = node.is_class("CharacterBody3D").then(|| capsule(node))??;
            let local = node.get_global_transform().affine_inverse() * top;
            Some((node.clone().get_global_transform_interpolated() * local, None))
        })
    }

    /// It comes from the node's path, so that a saved state means the same in another run.
    fn id<T: Inherits<Node>>(&mut self, node: &Gd<T>) -> u16 {
        if self.node != Link::of(node) {
            (self.node, self.id) = (Link::of(node), names::number(node.upcast_ref()) as u16);
        }
        self.id
    }
}

/// Whether it is neither disabled nor hidden. To hide a camera or a marker changes nothing in a game.
pub(super) fn is_there(node: &Gd<Node3D>) -> bool {
    let is_disabled = || {
        let modes = ancestors(node).map(|it| it.get_process_mode());
        let mut modes = std::iter::once(node.get_process_mode()).chain(modes);
        modes.find(|&mode| mode != ProcessMode::INHERIT) == Some(ProcessMode::DISABLED)
    };
    let is_unseen_anyway = || {
        let is_placed = node.get_parent_node_3d().is_none_or(|it| it.is_visible_in_tree());
        node.is_class("Camera3D") || (node.is_class("Marker3D") && is_placed)
    };
    (node.can_process() || !is_disabled()) && (node.is_visible_in_tree() || is_unseen_anyway())
}
