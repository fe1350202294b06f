//! Each player's keys, as a stick on the screen and then as controls for the game.

use rig_fight::{Lock, Player, Sidestep, Stick};
use rig_math::{Vec3, ground};
use winit::keyboard::KeyCode::{self, *};

use crate::game::{Attack, Controls, Game};
use crate::rig::fight::FightRig;
use crate::scenes::Keys;

const ATTACKS: [Attack; 4] = [Attack::Punch, Attack::Launcher, Attack::Throw, Attack::Super];

/// One player's keys.
struct Pad {
    /// Up, left, down and right.
    stick: [KeyCode; 4],
    jump: KeyCode,
    /// One for each of [`ATTACKS`].
    attacks: [KeyCode; 4],
}

const PADS: [Pad; 2] = [
    Pad { stick: [KeyW, KeyA, KeyS, KeyD], jump: Space, attacks: [KeyQ, KeyE, KeyR, KeyF] },
    Pad { stick: [KeyI, KeyJ, KeyK, KeyL], jump: Enter, attacks: [KeyU, KeyO, KeyP, KeyH] },
];

/// How `player` pushes the stick on the screen that `rig` fills.
pub(super) fn stick(player: Player, keys: &Keys, rig: &FightRig) -> Stick {
    let pad = &PADS[player.index()];
    let ([right, up], jumps) = (keys.stick(pad.stick), keys.was_pressed(pad.jump));
    if rig.is_locked_on() {
        return Stick::new(right, up).with_sidestep(jumps.then_some(Sidestep::IntoScreen));
    }
    let leaps = up > 0 && right != 0;
    let sidestep = if up > 0 { Sidestep::IntoScreen } else { Sidestep::OutOfScreen };
    Stick::new(right, i8::from(leaps || jumps))
        .with_sidestep((up != 0 && !leaps).then_some(sidestep))
}

/// What `player` asks of the game.
pub(super) fn controls(player: Player, keys: &Keys, rig: &FightRig, game: &Game) -> Controls {
    let command = rig.operator.command(player, stick(player, keys, rig));
    let left = ground::perpendicular(game.toward(player.index()));
    let (advance, sidestep) =
        (f32::from(command.forward), left.dot(&Vec3::from(command.sidestep_world)));
    // A diagonal is no faster.
    let length = Vec3::new(advance, 0.0, sidestep).norm().max(1.0);
    let mut attacks = PADS[player.index()].attacks.into_iter().zip(ATTACKS);
    Controls {
        advance: advance / length,
        sidestep: sidestep / length,
        jump: command.up > 0,
        attack: attacks.find(|&(key, _)| keys.was_pressed(key)).map(|(_, attack)| attack),
    }
}

/// What `player`'s keys do under the camera of `rig`, for the display.
pub(super) fn help(player: Player, rig: &FightRig) -> String {
    let name = |key: KeyCode| format!("{key:?}").replace("Key", "");
    let pad = &PADS[player.index()];
    let ([up, left, down, right], jump) = (pad.stick.map(name), name(pad.jump));
    let duel = |toward: &str, away: &str| {
        format!("{toward} toward   {away} away   {left} {right} go round\n")
    };
    let moves = match (rig.is_locked_on(), rig.operator.lock) {
        (false, _) => format!(
            "{left} {right} walk   {up} {down} sidestep\n{up} + {left} or {right} jump across   "
        ),
        (true, Lock::Opponent) if player == rig.operator.behind => duel(&up, &down),
        (true, Lock::Opponent) => duel(&down, &up),
        (true, _) => format!("{up} {left} {down} {right} walk\n"),
    };
    let [punch, launcher, throw, special] = pad.attacks.map(name);
    format!(
        "{moves}{jump} jump\n{punch} punch   {launcher} launcher   {throw} throw   {special} super"
    )
}
