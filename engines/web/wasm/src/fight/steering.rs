//! How this machine steers its camera: the lock-on and the orbit.

use rig_fight::Lock;
use wasm_bindgen::prelude::*;

use super::{Fight, player};

#[wasm_bindgen]
impl Fight {
    pub fn set_behind(&mut self, is_second: bool) {
        self.operator.behind = player(is_second);
    }

    /// Unless it is on the opponent, it is on the subject with this id. NaN is nobody's.
    pub fn set_lock(&mut self, is_opponent: bool, id: f64) {
        self.operator.lock = match is_opponent {
            true => Lock::Opponent,
            false if id.is_nan() => Lock::Nobody,
            false => Lock::Subject(id as u64),
        };
    }

    /// A left-handed space shows the same picture, so the angles are the same in it.
    pub fn turn_orbit(&mut self, yaw: f32, pitch: f32) {
        self.operator.orbit.turn(yaw, pitch);
    }

    pub fn hold_orbit(&mut self, yaw: f32, pitch: f32) {
        self.operator.orbit.hold(yaw, pitch);
    }

    pub fn release_orbit(&mut self) {
        self.operator.orbit.let_go();
    }

    /// Writes the yaw and the pitch.
    pub fn orbit(&mut self) {
        self.give_floats(0, &self.operator.orbit.angles());
    }
}
