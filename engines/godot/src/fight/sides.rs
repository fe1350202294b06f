//! What gameplay asks of the camera: the sides, what a stick means, and the screen's edges.

use godot::prelude::*;
use rig_fight::{Command, Player, Side, Sidestep, Stick};

use super::FightCamera3D;
use crate::problems::warn;

pub(super) fn side_name(side: Side) -> &'static str {
    match side {
        Side::Left => "LEFT",
        Side::Right => "RIGHT",
    }
}

fn read_stick(stick: Vector2, sidestep: i64) -> Stick {
    let way = if sidestep > 0 { Sidestep::IntoScreen } else { Sidestep::OutOfScreen };
    Stick::from_analog(stick.x, -stick.y, 0.0).with_sidestep((sidestep != 0).then_some(way))
}

fn dictionary(command: Command) -> VarDictionary {
    vdict! {
        "forward" => command.forward,
        "up" => command.up,
        "numpad" => command.numpad(),
        "walk" => Vector3::from_array(command.walk_world),
        "sidestep" => Vector3::from_array(command.sidestep_world),
    }
}

#[godot_api(secondary)]
impl FightCamera3D {
    /// The side that player 1 or 2 is on: `"LEFT"` or `"RIGHT"`. It is the same for every peer.
    #[func]
    fn get_side(&self, player: i64) -> GString {
        self.player(player).map_or("", |player| side_name(self.operator.side(player))).into()
    }

    /// The side of this screen that player 1 or 2 is on, which `opposite`, a lock-on and the orbit change.
    #[func]
    fn get_screen_side(&self, player: i64) -> GString {
        self.player(player).map_or("", |player| side_name(self.operator.screen_side(player))).into()
    }

    /// What a stick that is pushed on this screen means for player 1 or 2. Its x is right and its y
    /// is down, as `Input.get_vector` gives them, and `sidestep` is 1 into the screen and -1 out of it.
    /// Under a lock-on, up is toward the opponent, left and right go round them, and a `sidestep` of 1 is a jump.
    ///
    /// The keys are `forward` and `up` (1, 0 or -1), `numpad` (5 is neutral and 6 is forward), and
    /// `walk` and `sidestep`, which are directions in the world or zero.
    #[func]
    fn get_command(
        &self,
        player: i64,
        stick: Vector2,
        #[opt(default = 0)] sidestep: i64,
    ) -> VarDictionary {
        let command = |player| self.operator.command(player, read_stick(stick, sidestep));
        self.player(player).map(command).map(dictionary).unwrap_or_default()
    }

    /// A stick that is pushed on this screen, as one byte to send to peers.
    #[func]
    fn get_canonical_stick(&self, stick: Vector2, #[opt(default = 0)] sidestep: i64) -> u8 {
        self.operator.canonical(read_stick(stick, sidestep)).into()
    }

    /// As `get_command`, for a byte from any peer's `get_canonical_stick`.
    #[func]
    fn get_canonical_command(&self, player: i64, stick: u8) -> VarDictionary {
        let command = |player| self.operator.canonical_command(player, stick.into());
        self.player(player).map(command).map(dictionary).unwrap_or_default()
    }

    /// The nearest point to `point` that is between the screen's edges, which are `screen_width_m`
    /// apart about the fighters as they now stand. It is the same for every peer.
    #[func]
    fn confine(&mut self, point: Vector3) -> Vector3 {
        self.prepare();
        let [p1, p2] = self.places();
        Vector3::from_array(self.operator.screen_edges(p1, p2).confine(point.to_array()))
    }

    /// Makes commands keep their meaning for player 1 or 2 though the sides change, as in a jump,
    /// or lets them follow the sides again.
    #[func]
    fn hold_input_side(&mut self, player: i64, held: bool) {
        if let Some(player) = self.player(player) {
            self.operator.hold_input_side(player, held);
        }
    }

    /// Puts player 1 or 2 on the `"LEFT"` or the `"RIGHT"`. The camera goes round to make it so.
    #[func]
    fn force_side(&mut self, player: i64, side: String) {
        let Some(player) = self.player(player) else { return };
        match [Side::Left, Side::Right].into_iter().find(|&it| side_name(it) == side) {
            Some(side) => self.operator.force_side(player, side),
            None => warn(&self.base(), format_args!("a side is LEFT or RIGHT, not \"{side}\"")),
        }
    }

    /// Says that player 1 or 2 is a tag partner from the next step on.
    #[func]
    fn hand_over(&mut self, player: i64) {
        if let Some(player) = self.player(player) {
            self.operator.hand_over(player);
        }
    }

    pub(super) fn player(&self, number: i64) -> Option<Player> {
        let player = Player::BOTH.into_iter().find(|it| it.index() as i64 + 1 == number);
        if player.is_none() {
            warn(&self.base(), format_args!("a player is 1 or 2, not {number}"));
        }
        player
    }
}
