//! From a body to what is drawn for it. Godot does not tie the two together, so meshes are looked for
//! below the body and then round it, and each counts only where a path meets it too.

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{CollisionShape3D, CsgShape3D, GeometryInstance3D, PhysicsBody3D};
use godot::prelude::*;

use super::part::Part;
use super::probe::Path;
use super::{Rules, roams};
use crate::link::{Link, ancestors, children, within, within_where};

/// How far a mesh that is not below a body may be from its shapes, in metres.
const BESIDE: f32 = 0.5;

/// What fades as one.
pub(crate) struct Piece {
    /// What stands for it. Its id is this node's.
    pub(crate) node: Link,
    pub(super) id: u64,
    pub(crate) body: Link,
    /// A `GridMap` has none.
    pub(crate) meshes: Vec<Link>,
    /// What roams has none, as it is never a room.
    pub(super) parts: Vec<Part>,
    pub(super) fit: Fit,
}

/// How well a body's shapes stand for a piece.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// They are all its own.
    Whole,
    /// They are its own within its box.
    Boxed,
    /// They may be another piece's, or an invisible wall.
    Loose,
}

impl Piece {
    fn new(
        node: &Gd<Node>,
        body: &Gd<Node3D>,
        meshes: &[Gd<GeometryInstance3D>],
        fit: Fit,
    ) -> Self {
        let parts = meshes.iter().filter(|_| !roams(&body.clone().upcast()) || fit != Fit::Whole);
        Self {
            node: Link::of(node),
            id: node.instance_id().to_i64().cast_unsigned(),
            body: Link::of(body),
            meshes: meshes.iter().map(Link::of).collect(),
            parts: parts.flat_map(Part::all).collect(),
            fit,
        }
    }

    pub(super) fn fraction(&self, path: Path, ray: Option<f32>, body: Vector3) -> Option<f32> {
        if self.fit == Fit::Whole {
            return Some(ray.unwrap_or_else(|| path.fraction(body)));
        }
        let of = |part: &Part| match part.entry(path)? {
            _ if self.fit == Fit::Loose && part.surrounds(path.from) => part.surface(path, ray),
            entry => Some(entry.max(ray.unwrap_or(0.0))),
        };
        self.parts.iter().filter_map(of).reduce(f32::min)
    }

    pub(super) fn is_seen(&self, rules: &Rules) -> bool {
        let is_drawn = |mesh: Gd<GeometryInstance3D>| {
            mesh.is_visible_in_tree()
                && mesh.get_cast_shadows_setting() != ShadowCastingSetting::SHADOWS_ONLY
                && !rules.owns(&mesh.upcast())
        };
        match self.meshes.as_slice() {
            [] => self.node.placed().is_some_and(|node| node.is_visible_in_tree()),
            meshes => meshes.iter().filter_map(|mesh| mesh.get()).any(is_drawn),
        }
    }
}

pub(super) fn pieces_of(body: &Gd<Node3D>, rules: &Rules) -> Vec<Piece> {
    let node = body.clone().upcast::<Node>();
    let whole = |node: &Gd<Node>, meshes: &[_]| vec![Piece::new(node, body, meshes, Fit::Whole)];
    let each = |meshes: Vec<Gd<GeometryInstance3D>>, fit| {
        let piece = |it: Gd<GeometryInstance3D>| Piece::new(&it.clone().upcast(), body, &[it], fit);
        meshes.into_iter().map(piece).collect()
    };
    if !node.is_class("PhysicsBody3D") {
        // CSG and soft bodies draw themselves.
        return whole(&node, node.clone().try_cast().ok().as_slice());
    }
    let is_free = |it: &Gd<Node>| !rules.own.contains(it);
    if roams(&node) {
        let root = passer_by(&node, rules);
        let meshes = within_where(&root, is_free);
        if !meshes.is_empty() {
            return whole(&root, &meshes);
        }
    }

    let below = |root: &Gd<Node>| {
        within_where::<GeometryInstance3D>(root, |it| is_free(it) && !has_collision(it))
    };
    let holders = within::<CollisionShape3D>(&node);
    let shapes = Vec::from_iter(holders.iter().filter_map(|it| it.get_shape()));
    match (below(&node), shapes.as_slice()) {
        (own, _) if own.is_empty() => {}
        (own, [shape]) if !shape.is_class("ConcavePolygonShape3D") => return whole(&node, &own),
        (own, [_]) if own.len() == 1 => return each(own, Fit::Boxed),
        (own, _) => return each(own, Fit::Loose),
    }
    let levels = if roams(&node) { 1 } else { usize::MAX };
    let reach = reach(&holders);
    let is_near = |mesh: &Gd<GeometryInstance3D>| {
        reach.is_none_or(|it| it.intersects(mesh.get_global_transform() * mesh.get_aabb()))
    };
    let near = |above: Gd<Node>| Vec::from_iter(below(&above).into_iter().filter(is_near));
    let round = ancestors(&node).take(levels).map(near).find(|it| !it.is_empty());
    let round = round.unwrap_or_default();
    // As the importer's `-col` makes it.
    let is_only = matches!(round.as_slice(), [mesh] if shapes.len() == 1
        && children::<PhysicsBody3D>(mesh).map(Gd::upcast).eq([node.clone()]));
    each(round, if is_only { Fit::Boxed } else { Fit::Loose })
}

/// The box within which a mesh is beside these shapes. That of a trimesh is too dear to find.
fn reach(holders: &[Gd<CollisionShape3D>]) -> Option<Aabb> {
    const VAST: [&str; 3] = ["ConcavePolygonShape3D", "HeightMapShape3D", "WorldBoundaryShape3D"];
    let bounds = |holder: &Gd<CollisionShape3D>| {
        let shape =
            holder.get_shape().filter(|it| !VAST.iter().any(|&class| it.is_class(class)))?;
        Some(holder.get_global_transform() * shape.get_debug_mesh()?.get_aabb())
    };
    let all: Vec<_> = holders.iter().map(bounds).collect::<Option<_>>()?;
    Some(all.into_iter().reduce(Aabb::merge)?.grow(BESIDE))
}

/// The whole of a character, of which `body` may be one bone.
fn passer_by(body: &Gd<Node>, rules: &Rules) -> Gd<Node> {
    let apart =
        || ancestors(body).take_while(|it| !rules.own.iter().any(|own| it.is_ancestor_of(own)));
    (apart().filter(|it| it.is_class("CharacterBody3D")).last())
        .or_else(|| apart().find(|it| it.is_class("Skeleton3D")))
        .unwrap_or_else(|| body.clone())
}

/// Whether a node is a body, or is drawn for one of its children.
fn has_collision(node: &Gd<Node>) -> bool {
    match_class! { node.clone(),
        _ @ PhysicsBody3D => true,
        csg @ CsgShape3D => csg.is_using_collision() || !csg.is_root_shape(),
        mesh @ GeometryInstance3D => children::<PhysicsBody3D>(&mesh).next().is_some(),
        _ => false,
    }
}
