//! What a game tells a fight.

use rig_fight::{Side, Viewpoint};
use wasm_bindgen::prelude::*;

use super::{Fight, player, space::whole_cells};

#[wasm_bindgen]
impl Fight {
    pub fn set_opposite(&mut self, is_opposite: bool) {
        self.operator.viewpoint =
            if is_opposite { Viewpoint::Opposite } else { Viewpoint::Canonical };
    }

    pub fn set_seed(&mut self, seed: u32) {
        self.operator.seed = seed;
    }

    pub fn force_side(&mut self, is_second: bool, is_left: bool) {
        let side = if is_left { Side::Left } else { Side::Right };
        self.operator.force_side(player(is_second), side);
    }

    pub fn hold_input_side(&mut self, is_second: bool, is_held: bool) {
        self.operator.hold_input_side(player(is_second), is_held);
    }

    pub fn hand_over(&mut self, is_second: bool) {
        self.operator.hand_over(player(is_second));
    }

    pub fn add_trauma(&mut self, amount: f32) {
        self.operator.add_trauma(amount);
    }

    pub fn add_impulse(&mut self, x: f32, y: f32, z: f32) {
        self.operator.add_impulse(self.space.mirrored([x, y, z]));
    }

    pub fn cut(&mut self) {
        self.operator.cut();
    }

    pub fn reset(&mut self, x1: f64, y1: f64, z1: f64, x2: f64, y2: f64, z2: f64) {
        let [one, two] = [[x1, y1, z1], [x2, y2, z2]];
        self.centre_on([one, two]);
        self.operator.reset(self.space.inward(one), self.space.inward(two));
    }

    /// The origin takes as much of it as it can.
    pub fn warp(&mut self, x: f64, y: f64, z: f64) {
        let [from_x, from_y, from_z] = self.space.origin;
        self.set_origin([
            from_x + whole_cells(x),
            from_y + whole_cells(y),
            from_z + whole_cells(z),
        ]);
        self.operator.warp(self.space.inward([from_x + x, from_y + y, from_z + z]));
    }
}
