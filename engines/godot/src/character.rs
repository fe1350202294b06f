//! From any node that a game calls a character to its skeleton and its size.

use std::cmp::Reverse;
use std::sync::Arc;

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionShape3D, CylinderShape3D, Engine, MeshInstance3D,
    Skeleton3D, SkeletonModifier3D, SphereShape3D,
};
use godot::prelude::*;

use crate::figure::Figure;
use crate::link::{Link, children, within};

/// A node with no skeleton is searched again after this many frames, as a model may load late.
const PATIENCE: u64 = 30;

/// The skeleton that was found for a node.
#[derive(Default)]
pub(crate) struct Character {
    node: Link,
    figure: Option<Arc<Figure>>,
    /// The frame of the last search, and how many children the node had.
    searched: (u64, i32),
}

impl Character {
    /// The skeleton of `node`. It is kept while it is shown, so one that is picked up in a throw does
    /// not take its place.
    pub(crate) fn figure(&mut self, node: &Gd<Node3D>) -> Option<(&Arc<Figure>, Gd<Skeleton3D>)> {
        let placed = |it: &Arc<Figure>| it.skeleton().filter(|bones| bones.is_inside_tree());
        let is_same = self.node == Link::of(node);
        let bones = self.figure.as_ref().filter(|_| is_same).and_then(placed);
        if !bones.as_ref().is_some_and(|bones| bones.is_visible_in_tree()) {
            let now = (Engine::singleton().get_process_frames(), node.get_child_count());
            let is_due = now.0 >= self.searched.0 + PATIENCE || now.1 != self.searched.1;
            if is_due || !is_same || (bones.is_none() && self.figure.is_some()) {
                (self.node, self.searched) = (Link::of(node), now);
                self.figure = skeleton_of(node).as_ref().map(Figure::of);
            }
        }
        self.figure.as_ref().and_then(|figure| Some((figure, placed(figure)?)))
    }
}

/// That of a modifier or a skinned mesh, or else the largest below the node.
fn skeleton_of(node: &Gd<Node3D>) -> Option<Gd<Skeleton3D>> {
    let own = match_class! { node.clone(),
        modifier @ SkeletonModifier3D => modifier.get_skeleton(),
        mesh @ MeshInstance3D => (mesh.get_skin_reference())
            .and_then(|_| mesh.try_get_node_as(&mesh.get_skeleton_path())),
        _ => None,
    };
    own.or_else(|| {
        let all = within::<Skeleton3D>(&node.clone().upcast()).into_iter();
        all.min_by_key(|it| (!it.is_visible_in_tree(), Reverse(it.get_bone_count())))
    })
}

/// A capsule along the Y of the first collision shape: the centres of its caps, and its radius.
pub(crate) fn capsule(node: &Node) -> Option<([Vector3; 2], f32)> {
    let holder = children::<CollisionShape3D>(node).next()?;
    let (height, radius) = match_class! { holder.get_shape()?,
        it @ CapsuleShape3D => (it.get_height(), it.get_radius()),
        it @ CylinderShape3D => (it.get_height(), it.get_radius()),
        it @ BoxShape3D => (it.get_size().y, 0.5 * it.get_size().x.max(it.get_size().z)),
        it @ SphereShape3D => (0.0, it.get_radius()),
        _ => return None,
    };
    let Transform3D { basis, origin } = holder.get_global_transform();
    let reach = basis.col_b() * (0.5 * height - radius).max(0.0);
    Some(([origin - reach, origin + reach], radius * basis.col_a().length()))
}
