//! What a game calls.

use godot::prelude::*;
use rig_fight::{OperatorState, Player, Side, Sidestep, Stick};

use super::FightCamera3D;
use super::subjects::side_name;
use crate::problems::warn;

#[godot_api(secondary)]
impl FightCamera3D {
    /// The side that player 1 or 2 is on: `"LEFT"` or `"RIGHT"`.
    #[func]
    fn get_side(&self, player: i64) -> GString {
        self.player(player).map_or("", |player| side_name(self.operator.side(player))).into()
    }

    /// What a stick means for player 1 or 2. Its x is right and its y is down, as
    /// `Input.get_vector` gives them, and `sidestep` is 1 into the screen and -1 out of it.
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
        let Some(player) = self.player(player) else { return VarDictionary::new() };
        let way = if sidestep > 0 { Sidestep::IntoScreen } else { Sidestep::OutOfScreen };
        let stick = Stick::from_analog(stick.x, -stick.y, 0.0);
        let command =
            self.operator.command(player, stick.with_sidestep((sidestep != 0).then_some(way)));
        vdict! {
            "forward" => command.forward,
            "up" => command.up,
            "numpad" => command.numpad(),
            "walk" => Vector3::from_array(command.walk_world),
            "sidestep" => Vector3::from_array(command.sidestep_world),
        }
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

    /// Rattles the picture. Try 0.3 for a jab and 0.8 for a knockout.
    #[func]
    fn add_trauma(&mut self, amount: f32) {
        self.operator.add_trauma(amount);
    }

    /// Kicks the camera by this many metres, after which it swings back. Try 0.05.
    #[func]
    fn add_impulse(&mut self, kick: Vector3) {
        self.operator.add_impulse(kick.to_array());
    }

    /// Plays `intro`, `throw`, `super`, `ko` or a shot of `shots_file` from the next step, and says
    /// whether it began.
    #[func]
    fn play_shot(&mut self, name: String, #[opt(default = 1)] attacker: i64) -> bool {
        let Some(attacker) = self.player(attacker) else { return false };
        self.prepare();
        self.operator.play_shot(&name, attacker).inspect_err(|it| warn(&self.base(), it))
            == Ok(true)
    }

    /// Makes a shot blend out.
    #[func]
    fn stop_shot(&mut self, name: String) {
        self.prepare();
        self.operator.stop_shot(&name).unwrap_or_else(|error| warn(&self.base(), error));
    }

    /// The name of the shot that is shown, or an empty string.
    #[func]
    fn get_current_shot(&self) -> GString {
        self.operator.current_shot().unwrap_or_default().into()
    }

    /// Makes the next step cut to a settled view.
    #[func]
    fn cut(&mut self) {
        self.operator.cut();
    }

    /// Starts a round where the fighters now stand, with player 1 on the left.
    #[func]
    fn reset(&mut self) {
        let [p1, p2] =
            self.fighters().map(|it| it.map_or(Vector3::ZERO, |it| it.get_global_position()));
        self.operator.reset(p1.to_array(), p2.to_array());
        self.tell_manager();
    }

    /// Follows a shift of the whole world, with no cut.
    #[func]
    fn warp(&mut self, offset: Vector3) {
        self.operator.warp(offset.to_array());
    }

    /// The point to focus on for depth of field.
    #[func]
    fn get_focus(&self) -> Vector3 {
        Vector3::from_array(self.operator.focus_world(1.0))
    }

    /// The bodies of `fade_mask` that hide a subject.
    #[func]
    pub(super) fn get_occluders(&self) -> Array<Gd<Node3D>> {
        let node =
            |id: &u64| Gd::try_from_instance_id(InstanceId::try_from_i64(id.cast_signed())?).ok();
        self.occluders
            .iter()
            .filter(|&&id| rig_fight::Piece::from_id(id).is_none())
            .filter_map(node)
            .collect()
    }

    /// Advances by `delta` real seconds, for a manual `update_mode`.
    #[func]
    fn step(&mut self, delta: f32) {
        self.advance(delta, 1.0);
    }

    /// Runs again a step that has been shown, after `restore_state`. It sends no signal, and the
    /// next `step` eases the picture over whatever has been corrected.
    #[func]
    fn replay(&mut self, delta: f32) {
        self.watch(1.0, self.space(), |it, scene, scenery| it.replay(scene, scenery, delta));
        self.tell_manager();
    }

    /// All that it remembers from step to step. Later versions of the add-on read it too.
    #[func]
    fn save_state(&self) -> PackedByteArray {
        self.operator.state().to_bytes().into()
    }

    /// Goes back to what `save_state` gave. Anything else is refused, and changes nothing.
    #[func]
    fn restore_state(&mut self, state: PackedByteArray) -> bool {
        let read = OperatorState::from_bytes(state.as_slice());
        let Ok(state) = read.inspect_err(|error| warn(&self.base(), error)) else { return false };
        self.operator.restore(state);
        self.show(self.operator.view(1.0));
        self.tell_manager();
        true
    }

    /// A hash of all that decides sides and commands, for peers to compare.
    #[func]
    fn get_checksum(&self) -> i64 {
        self.operator.checksum().cast_signed()
    }

    /// What is wrong now. The editor shows these as the node's warnings.
    #[func]
    fn get_problems(&self) -> PackedStringArray {
        self.problems.list()
    }

    /// Reads the three files again.
    #[func]
    pub(super) fn reload_files(&mut self) {
        self.files.sources = Default::default();
    }

    fn player(&self, number: i64) -> Option<Player> {
        let player = Player::BOTH.into_iter().find(|it| it.index() as i64 + 1 == number);
        if player.is_none() {
            warn(&self.base(), format_args!("a player is 1 or 2, not {number}"));
        }
        player
    }
}
