//! Debug lines, which only a module of their own has.

use rig_fight::Scene;
use wasm_bindgen::prelude::*;

use super::Fight;

#[wasm_bindgen]
impl Fight {
    /// Each line's two ends and its colour.
    pub fn debug_lines(&self) -> Vec<f64> {
        let mut numbers = Vec::new();
        self.operator.debug_lines(&Scene::new(&self.subjects), &mut |line| {
            numbers.extend_from_slice(&self.space.outward(line.from.into()));
            numbers.extend_from_slice(&self.space.outward(line.to.into()));
            numbers.extend_from_slice(&line.color.map(f64::from));
        });
        numbers
    }
}
