//! From a body to what is drawn for it. Godot does not tie the two together, so meshes are looked for
//! below the body and then round it, and each counts only where a path meets it too.

use std::collections::HashMap;
use std::rc::Rc;

use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{CollisionShape3D, CsgShape3D, GeometryInstance3D, PhysicsBody3D};
use godot::prelude::*;

use super::part::Part;
use super::probe::Path;
use super::{Rules, roams};
use crate::link::{Link, ancestors, children, within, within_where};

/// A body's meshes are looked for again when it has moved, or after this many steps: soon if they are
/// all below it, and seldom if the search may have been wide.
const SOON: u64 = 4;
const SELDOM: u64 = 60;

/// What fades as one.
pub(crate) struct Piece {
    /// What stands for it. Its id is this node's.
    pub(crate) node: Link,
    id: u64,
    pub(crate) body: Link,
    /// A `GridMap` has none.
    pub(crate) meshes: Vec<Link>,
    parts: Vec<Part>,
    fit: Fit,
}

/// How well a body's shapes stand for a piece.
#[derive(Clone, Copy, PartialEq)]
enum Fit {
    /// They are all its own.
    Whole,
    /// They are its own within its box.
    Boxed,
    /// They may be another piece's, or an invisible wall.
    Loose,
}

struct Survey {
    /// The steps at which the body was first met, and is due to be surveyed again.
    first: u64,
    due: u64,
    place: Transform3D,
    pieces: Vec<Rc<Piece>>,
}

/// The bodies that have been met lately.
#[derive(Default)]
pub(crate) struct Surveys {
    step: u64,
    bodies: HashMap<Link, Survey>,
    met: HashMap<u64, Rc<Piece>>,
}

impl Surveys {
    pub(crate) fn piece(&self, id: u64) -> Option<&Piece> {
        self.met.get(&id).map(Rc::as_ref)
    }

    /// Ends a step, and forgets each piece that is not `needed`.
    pub(crate) fn pass(&mut self, needed: impl Fn(u64) -> bool) {
        self.step += 1;
        self.bodies.retain(|_, survey| self.step < survey.due + SELDOM);
        self.met.retain(|&id, _| needed(id));
    }

    /// The id of each piece of `body` that is on a path, and how far along. `ray` is where the middle of
    /// the path met the body.
    pub(super) fn meet(
        &mut self,
        body: &Gd<Node3D>,
        rules: &Rules,
        path: Path,
        ray: Option<f32>,
    ) -> Vec<(u64, f32)> {
        let (key, step, place) = (Link::of(body), self.step, body.get_global_transform());
        if self.bodies.get(&key).is_none_or(|it| it.place != place || step >= it.due) {
            let pieces = Vec::from_iter(pieces_of(body, rules).into_iter().map(Rc::new));
            let is_whole = pieces.first().is_some_and(|piece| piece.fit == Fit::Whole);
            let due = step + if is_whole { SOON } else { SELDOM };
            let first = self.bodies.get(&key).map_or(step, |it| it.first);
            self.bodies.insert(key, Survey { first, due, place, pieces });
        }
        let is_new = self.bodies[&key].first == step && !path.is_down();
        let meet = |piece: &Rc<Piece>| {
            let fraction =
                piece.fraction(path, ray, place.origin).filter(|_| piece.is_seen(rules))?;
            // This step has looked for floors already, and would fade one that it did not know of.
            let is_floor = || piece.parts.iter().any(|part| part.is_under(path.from));
            if is_new && !self.met.contains_key(&piece.id) && is_floor() {
                return None;
            }
            self.met.insert(piece.id, Rc::clone(piece));
            Some((piece.id, fraction))
        };
        self.bodies[&key].pieces.iter().filter_map(meet).collect()
    }

    /// The same, by their triangles alone, for pieces that surround the path's start and are not `met`.
    pub(super) fn meet_rooms(&self, path: Path, met: &[u64]) -> impl Iterator<Item = (u64, f32)> {
        let pieces = self.bodies.values().flat_map(|survey| &survey.pieces);
        pieces.filter(|piece| !met.contains(&piece.id)).filter_map(move |piece| {
            let mut rooms = piece.parts.iter().filter(|part| part.surrounds(path.from));
            Some((piece.id, rooms.find_map(|part| part.surface(path, None))?))
        })
    }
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

    fn fraction(&self, path: Path, ray: Option<f32>, body: Vector3) -> Option<f32> {
        if self.fit == Fit::Whole {
            return Some(ray.unwrap_or_else(|| path.fraction(body)));
        }
        let of = |part: &Part| match part.entry(path)? {
            _ if self.fit == Fit::Loose && part.surrounds(path.from) => part.surface(path, ray),
            entry => Some(entry.max(ray.unwrap_or(0.0))),
        };
        self.parts.iter().filter_map(of).reduce(f32::min)
    }

    fn is_seen(&self, rules: &Rules) -> bool {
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

fn pieces_of(body: &Gd<Node3D>, rules: &Rules) -> Vec<Piece> {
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
    let shapes = within::<CollisionShape3D>(&node).into_iter().filter_map(|it| it.get_shape());
    let shapes = Vec::from_iter(shapes);
    match (below(&node), shapes.as_slice()) {
        (own, _) if own.is_empty() => {}
        (own, [shape]) if !shape.is_class("ConcavePolygonShape3D") => return whole(&node, &own),
        (own, [_]) if own.len() == 1 => return each(own, Fit::Boxed),
        (own, _) => return each(own, Fit::Loose),
    }
    let levels = if roams(&node) { 1 } else { usize::MAX };
    let round = ancestors(&node).take(levels).map(|it| below(&it)).find(|it| !it.is_empty());
    let round = round.unwrap_or_default();
    // As the importer's `-col` makes it.
    let is_only = matches!(round.as_slice(), [mesh] if shapes.len() == 1
        && children::<PhysicsBody3D>(mesh).map(Gd::upcast).eq([node.clone()]));
    each(round, if is_only { Fit::Boxed } else { Fit::Loose })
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
