//! The morph weights that a face shares with the game.

use alloc::{vec, vec::Vec};

use rig_math::scalar;

use super::Shown;
use crate::{Face, PuppetRig, SharedWeight};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Weights {
    /// For each of [`PuppetRig::morph_targets`]: its weight, and room to add up the face's.
    each: Vec<(SharedWeight, f32)>,
    /// How much of the face's is shown.
    pub(super) share: f32,
}

impl Weights {
    pub(super) fn new(rig: &PuppetRig) -> Self {
        Self { each: vec![Default::default(); rig.morph_targets().len()], share: 1.0 }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &SharedWeight> {
        self.each.iter().map(|(weight, _)| weight)
    }

    /// One that is not finite counts as 0.
    pub(super) fn read(&mut self, found: impl IntoIterator<Item = f32>, superseded: &Shown) {
        for (place, ((weight, _), found)) in self.each.iter_mut().zip(found).enumerate() {
            let found = superseded.weight(place, found, weight.shown);
            weight.read(if found.is_finite() { found } else { 0.0 });
        }
    }

    pub(super) fn restore(&mut self, saved: &[SharedWeight]) {
        self.each.iter_mut().zip(saved).for_each(|((weight, _), &saved)| *weight = saved);
    }

    pub(super) fn show(&mut self, cut: &PuppetRig, face: Face) {
        if self.each.is_empty() {
            return;
        }
        let theirs = |node, target| {
            let place = cut.morph_targets().iter().position(|&it| it == (node, target));
            place.map_or(0.0, |place| self.each[place].0.theirs)
        };
        let part = face.parts(cut.rig(), &theirs);
        for (morph, &place) in cut.rig().morphs().iter().zip(&cut.morph_places) {
            self.each[place].1 += part(morph);
        }
        for (weight, ours) in &mut self.each {
            weight.put(scalar::min(core::mem::take(ours), 1.0) * self.share);
        }
    }
}
