//! Nodes that belong to the game, which may free them at any time.

use godot::prelude::*;

/// A node that has been picked, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Link(Option<InstanceId>);

impl Link {
    pub(crate) fn to<T: GodotClass>(node: Option<&Gd<T>>) -> Self {
        Self(node.map(Gd::instance_id))
    }

    pub(crate) fn is_picked(self) -> bool {
        self.0.is_some()
    }

    /// The node, until it is freed.
    pub(crate) fn get<T: GodotClass>(self) -> Option<Gd<T>> {
        Gd::try_from_instance_id(self.0?).ok()
    }

    /// The node, while it has a place in the world.
    pub(crate) fn placed(self) -> Option<Gd<Node3D>> {
        self.get::<Node3D>().filter(|node| node.is_inside_tree())
    }
}

/// The nodes of class `T` at and below `root`.
pub(crate) fn within<T: Inherits<Node>>(root: &Gd<Node>) -> Vec<Gd<T>> {
    let (mut found, mut left) = (Vec::new(), vec![root.clone()]);
    while let Some(node) = left.pop() {
        left.extend(node.get_children().iter_shared());
        found.extend(node.try_cast());
    }
    found
}
