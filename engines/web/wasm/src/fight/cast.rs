//! The game's scenery, which JavaScript sweeps.

use rig_fight::{Hit, Piece, Sweep};
use wasm_bindgen::prelude::*;

use super::space::Space;

/// The numbers of a sweep, and the most hits that follow them. `casts.ts` has the same two.
const SWEEP: usize = 7;
const MOST_HITS: usize = 32;

#[wasm_bindgen]
extern "C" {
    pub type Caster;

    /// Reads two points and a radius, and writes each hit's fraction and id. Gives their count.
    #[wasm_bindgen(method)]
    fn cast(this: &Caster, at: usize, is_solid: bool) -> usize;
}

pub(crate) struct Cast<'a> {
    pub(crate) caster: &'a Caster,
    pub(crate) space: Space,
    pub(crate) is_solid: bool,
}

impl Sweep for Cast<'_> {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius: f32, report: &mut dyn FnMut(Hit)) {
        let mut numbers = [0.0; SWEEP + 2 * MOST_HITS];
        numbers[..3].copy_from_slice(&self.space.outward(from));
        numbers[3..6].copy_from_slice(&self.space.outward(to));
        numbers[6] = radius.into();
        let at = numbers.as_mut_ptr().expose_provenance() / size_of::<f64>();
        let count = self.caster.cast(at, self.is_solid);
        for &[fraction, id] in numbers[SWEEP..].as_chunks().0.iter().take(count) {
            report(Hit::new(fraction as f32, id as u64));
        }
    }
}

/// A stage's own pieces are negative: odd for walls, and even for pillars.
pub(crate) fn number_of(id: u64) -> f64 {
    match Piece::from_id(id) {
        Some(Piece::Wall(index)) => -1.0 - 2.0 * f64::from(index),
        Some(Piece::Pillar(index)) => -2.0 - 2.0 * f64::from(index),
        _ => id as f64,
    }
}
