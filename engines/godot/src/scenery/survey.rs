//! The bodies that have been met lately, and their pieces.

use std::collections::HashMap;
use std::rc::Rc;

use godot::prelude::*;

use super::Rules;
use super::piece::{Fit, Piece, pieces_of};
use super::probe::Path;
use crate::link::Link;

/// A body's meshes are looked for again when it has moved, or after this many steps: soon if they are
/// all below it, and seldom if the search may have been wide.
const SOON: u64 = 4;
const SELDOM: u64 = 60;

struct Survey {
    /// The steps at which the body was first met, and is due to be surveyed again.
    first: u64,
    due: u64,
    place: Transform3D,
    pieces: Vec<Rc<Piece>>,
}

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
