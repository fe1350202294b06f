//! The columns that `--full` adds to a fight's track: all else that the driver tells a game.

use rig_fight::{Crossing, Player};

use super::track::Cells;
use crate::files::recording::{PLAYERS, Row};
use crate::rig::fight::FightRig;

pub(super) const HEADER: &str = ",shot_time,fade,near,far,sides_changed,crossing,crossing_player,\
    p1_screen_side,p1_input,p2_input,p1_move_x,p1_move_z,p1_sent,edge_x,edge_z,turned_yaw,turned_pitch,checksum";

/// The planes of the camera that is filming, where the settings leave them to it.
const OWN_PLANES_M: [f32; 2] = [0.1, 500.0];
/// How far from player one, along X and along Z, is the point that the screen's edges confine.
const PROBE_M: f32 = 30.0;

pub(super) fn cells(rig: &mut FightRig, row: &Row) -> String {
    let [near, far] = rig.operator.planes(OWN_PLANES_M);
    let (operator, crossing) = (&rig.operator, rig.crossing());
    let shot_time = operator.shot_time_s().map(|time_s| time_s.to_string()).unwrap_or_default();
    let fade = operator.fades().map(|fade| fade.weight).sum();
    let mover = crossing.and_then(Crossing::player).map_or("", |player| PLAYERS[player.index()]);
    let [p1, p2] = Player::BOTH.map(|player| operator.command(player, row.sticks[player.index()]));
    let [x, _, z] = row.p1;
    let edge = operator.screen_edges(row.p1, row.p2).confine([x + PROBE_M, 0.0, z + PROBE_M]);
    format!(
        ",{shot_time},{},{},{},{mover},{},{},{},{},{},{},{},{:016x}",
        Cells(&[fade, near, far]),
        u8::from(rig.sides_changed()),
        crossing.map_or("", Crossing::key),
        operator.screen_side(Player::One),
        p1.numpad(),
        p2.numpad(),
        Cells(&[0, 2].map(|axis| p1.walk_world[axis] + p1.sidestep_world[axis])),
        u8::from(operator.canonical(row.sticks[0])),
        Cells(&[edge[0], edge[2]]),
        Cells(&operator.orbit.angles()),
        operator.checksum(),
    )
}
