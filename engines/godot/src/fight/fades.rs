//! From the operator's fades to the fader, and word of what cannot fade.

use std::collections::{HashMap, HashSet};

use godot::prelude::*;
use rig_fight::OperatorStep;

use super::{FadeMode, FightCamera3D};
use crate::fader::Fader;
use crate::link::Link;
use crate::problems::{describe, warn};
use crate::scenery::Surveys;

#[derive(Default)]
pub(super) struct Fades {
    pub(super) surveys: Surveys,
    /// The pieces that hid a subject at the last step, and their bodies.
    pub(super) occluders: Vec<u64>,
    pub(super) bodies: Vec<Link>,
    fader: Fader,
    /// The pieces that have been warned of.
    told: HashSet<u64>,
}

impl Fades {
    pub(super) fn clear(&mut self) {
        self.fader.show(&HashMap::new());
    }
}

impl FightCamera3D {
    /// Takes in a step, and says whether other bodies now hide the subjects.
    pub(super) fn note_fades(&mut self, report: &OperatorStep) -> bool {
        let occluders = report.fight.camera.occluders();
        if let Some(id) = report.unfaded {
            self.tell_unfaded(id, "the fighters stand on it. Make its walls a mesh of their own");
        }
        for &id in occluders {
            if self.fades.surveys.piece(id).is_some_and(|piece| piece.meshes.is_empty()) {
                self.tell_unfaded(id, "it has no meshes that can fade. Build its walls of nodes");
            }
        }

        let Self { fades, operator, .. } = self;
        fades.surveys.pass(|id| operator.fades().any(|fade| fade.id == id));
        occluders.clone_into(&mut fades.occluders);
        let pieces = occluders.iter().filter_map(|&id| fades.surveys.piece(id));
        let mut bodies = Vec::from_iter(pieces.map(|piece| piece.body));
        bodies.sort_unstable();
        bodies.dedup();
        std::mem::replace(&mut fades.bodies, bodies) != fades.bodies
    }

    /// A camera that is not shown fades nothing, as a fade is seen through every camera.
    pub(super) fn show_fades(&mut self) {
        let is_on = self.fade_mode == FadeMode::On && self.base().is_current();
        let mut opacities = HashMap::new();
        for fade in self.operator.fades().filter(|fade| is_on && fade.weight > 0.0) {
            for &mesh in self.fades.surveys.piece(fade.id).iter().flat_map(|piece| &piece.meshes) {
                let opacity = opacities.entry(mesh).or_insert(1.0);
                *opacity = fade.opacity().min(*opacity);
            }
        }
        self.fades.fader.show(&opacities);
    }

    fn tell_unfaded(&mut self, id: u64, cause: &str) {
        let node = self.fades.surveys.piece(id).and_then(|piece| piece.node.get::<Node>());
        if let Some(node) = node
            && self.fade_mode == FadeMode::On
            && self.fades.told.insert(id)
        {
            let (node, or) = (describe(&node), "or put its layer in wall_mask");
            warn(
                &self.base(),
                format_args!("{node} hides a fighter and is not faded: {cause}, {or}"),
            );
        }
    }
}
