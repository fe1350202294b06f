//! What a fight tells a game.

use rig_fight::{Player, Side, Sidestep, Stick};
use wasm_bindgen::prelude::*;

use super::{Fight, cast::number_of, player};

/// A stick that is pushed less far than this is neutral.
const DEAD_ZONE: f32 = 0.25;

#[wasm_bindgen]
impl Fight {
    /// Writes the position, the focus, the two planes, the rotation and the field of view.
    pub fn view(&mut self, tick_fraction: f32) -> bool {
        let Some(view) = self.operator.view(tick_fraction) else { return false };
        self.give(0, &self.space.outward(view.eye_xyz()));
        self.give(3, &self.space.outward(self.operator.focus_world(tick_fraction)));
        self.give(6, &self.planes.unwrap_or([view.near.into(), view.far.into()]));
        self.give_floats(8, &self.space.turned(view.rotation_xyzw()));
        self.give_floats(12, &[view.fov_y]);
        true
    }

    /// Reads right, up and into the screen.
    pub fn canonical_stick(&self) -> u8 {
        let [right, up, depth, ..] = self.numbers[..] else { return 0 };
        let way = if depth > 0.0 { Sidestep::IntoScreen } else { Sidestep::OutOfScreen };
        let stick = Stick::from_analog(right as f32, up as f32, DEAD_ZONE);
        self.operator.canonical(stick.with_sidestep((depth.abs() > 0.0).then_some(way))).into()
    }

    /// Writes forward, up, the numpad direction, and the directions to walk and to sidestep in.
    pub fn command(&mut self, is_second: bool, stick: u8) {
        let it = self.operator.canonical_command(player(is_second), stick.into());
        self.give_floats(0, &[it.forward.into(), it.up.into(), it.numpad().into()]);
        self.give_floats(3, &self.space.mirrored(it.walk_world));
        self.give_floats(6, &self.space.mirrored(it.sidestep_world));
    }

    pub fn is_left(&self, is_second: bool, is_on_screen: bool) -> bool {
        let (it, player) = (&self.operator, player(is_second));
        Side::Left == if is_on_screen { it.screen_side(player) } else { it.side(player) }
    }

    /// Reads both players' feet.
    pub fn find_edges(&mut self) {
        self.edges = Some(self.operator.screen_edges(self.point(0), self.point(3)));
    }

    /// Reads a point and writes it back. One that is inside keeps all of its digits.
    pub fn confine(&mut self) {
        let point = self.point(0);
        if let Some(inside) = self.edges.map(|it| it.confine(point)).filter(|&it| it != point) {
            self.give(0, &self.space.outward(inside));
        }
    }

    /// Writes each one's id, weight and opacity, and gives their count.
    pub fn fades(&mut self, are_occluders: bool) -> usize {
        let (mut count, occluders) = (0, self.last.fight.camera.occluders());
        let mut write = |id: u64, weight: f32, opacity: f32| {
            if let Some(to) = self.numbers.as_chunks_mut().0.get_mut(count) {
                (*to, count) = ([number_of(id), weight.into(), opacity.into()], count + 1);
            }
        };
        if are_occluders {
            occluders.iter().for_each(|&id| write(id, 0.0, 1.0));
        } else {
            self.operator.fades().for_each(|it| write(it.id, it.weight, it.opacity()));
        }
        count
    }

    pub fn current_shot(&self) -> Option<String> {
        self.operator.current_shot().map(String::from)
    }

    /// NaN with no shot.
    pub fn shot_time(&self) -> f32 {
        self.operator.shot_time_s().unwrap_or(f32::NAN)
    }

    pub fn unfaded(&self) -> f64 {
        self.last.unfaded.map_or(0.0, number_of)
    }

    pub fn fault(&self) -> String {
        self.last.fault.map(|fault| fault.to_string()).unwrap_or_default()
    }

    pub fn framing(&self) -> String {
        self.last.fight.camera.framing.key().into()
    }

    pub fn crossing(&self) -> String {
        self.last.fight.axis.crossing.map_or("", |it| it.key()).into()
    }

    /// 0 is neither player.
    pub fn crossing_player(&self) -> u8 {
        let player = self.last.fight.axis.crossing.and_then(|it| it.player());
        player.map_or(0, |it| 1 + u8::from(it == Player::Two))
    }

    fn point(&self, at: usize) -> [f32; 3] {
        self.space.inward([self.numbers[at], self.numbers[at + 1], self.numbers[at + 2]])
    }

    fn give(&mut self, at: usize, numbers: &[f64]) {
        self.numbers[at..][..numbers.len()].copy_from_slice(numbers);
    }

    pub(super) fn give_floats(&mut self, at: usize, numbers: &[f32]) {
        self.numbers.iter_mut().skip(at).zip(numbers).for_each(|(to, &it)| *to = it.into());
    }
}
