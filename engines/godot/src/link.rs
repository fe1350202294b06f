//! Nodes that belong to the game, which may free them at any time.

use std::collections::VecDeque;

use godot::prelude::*;

/// A node that has been picked, or none.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Link(Option<InstanceId>);

impl Link {
    pub(crate) fn to<T: GodotClass>(node: Option<&Gd<T>>) -> Self {
        Self(node.map(Gd::instance_id))
    }

    pub(crate) fn of<T: GodotClass>(node: &Gd<T>) -> Self {
        Self::to(Some(node))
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

/// The nodes of class `T` at and below `root`, the nearest first.
pub(crate) fn within<T: Inherits<Node>>(root: &Gd<Node>) -> Vec<Gd<T>> {
    within_where(root, |_| true)
}

/// The same, without any node below `root` that `enters` refuses, or what is below that.
pub(crate) fn within_where<T: Inherits<Node>>(
    root: &Gd<Node>,
    enters: impl Fn(&Gd<Node>) -> bool,
) -> Vec<Gd<T>> {
    let (mut found, mut left) = (Vec::new(), VecDeque::from([root.clone()]));
    while let Some(node) = left.pop_front() {
        left.extend(node.get_children().iter_shared().filter(&enters));
        found.extend(node.try_cast());
    }
    found
}

/// The children of class `T`.
pub(crate) fn children<T: Inherits<Node>>(parent: &Node) -> impl Iterator<Item = Gd<T>> {
    (0..parent.get_child_count()).filter_map(|index| parent.get_child(index)?.try_cast().ok())
}

/// The parent, its parent, and so on.
pub(crate) fn ancestors(node: &Node) -> impl Iterator<Item = Gd<Node>> + use<> {
    std::iter::successors(node.get_parent(), |node| node.get_parent())
}
