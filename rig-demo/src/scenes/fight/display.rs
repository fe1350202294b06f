//! What is drawn over a fight: its display and its overlays.

use egui::{Align2, Color32};
use rig_fight::{Lock, Player, Side, Stage, debug};
use rig_math::{Line, Vec3, View};

use super::{live::Live, pads, steering};
use crate::files::config::Tuning;
use crate::rig::fight::FightRig;
use crate::scenes::{Hud, Pane, Show};

pub(super) const OVERLAYS: &[&str] =
    &["Axis", "Projection", "Hold zone", "Safe frame", "Frustum", "Stage"];

const PLAYERS: [(&str, Color32); 2] =
    [("Yellow", Color32::from_rgb(255, 205, 50)), ("Blue", Color32::from_rgb(110, 170, 255))];

/// How far below the top the camera's caption and keys are, which clears the players' plates.
const CAMERA_INSET: f32 = 72.0;

/// What a duel or a broadcast is showing.
pub(super) fn caption(rig: &FightRig) -> Option<String> {
    if rig.is_broadcast() {
        return rig.operator.current_shot().map(|angle| format!("Broadcast: {angle}"));
    }
    let (behind, name) = (rig.operator.behind, |player: Player| PLAYERS[player.index()].0);
    rig.is_locked_on().then(|| {
        let lock = match rig.operator.lock {
            Lock::Opponent => format!("locked on {}", name(behind.opponent())),
            Lock::Subject(index) => format!("locked on p{}", index + 1),
            Lock::Nobody => "no lock".into(),
        };
        format!("Behind {}, {lock}", name(behind))
    })
}

/// Each player's plate goes to the corner of the side that they are on.
pub(super) fn hud(hud: &Hud, pane: Pane, rig: &FightRig, live: Option<&Live>) {
    for player in Player::BOTH {
        let (side, (name, color)) = (rig.operator.screen_side(player), PLAYERS[player.index()]);
        let corner = if side == Side::Left { Align2::LEFT_TOP } else { Align2::RIGHT_TOP };
        hud.label(
            corner,
            if live.is_some() { 25.0 } else { 0.0 },
            &format!("{name}: {side}"),
            26.0,
            color,
        );
        if let Some(live) = live {
            hud.bar(corner, live.game.fighters[player.index()].health, color);
        }
    }
    if let Some(caption) = caption(rig) {
        hud.label(Align2::LEFT_TOP, CAMERA_INSET, &caption, 18.0, Color32::WHITE);
    }
    if pane == Pane::Ours {
        hud.help_at(Align2::RIGHT_TOP, CAMERA_INSET, &steering::help(rig));
    }
    let Some(live) = live else {
        return hud.label(Align2::CENTER_TOP, 0.0, "Replay", 18.0, Color32::WHITE);
    };
    for (player, corner) in
        Player::BOTH.into_iter().zip([Align2::LEFT_BOTTOM, Align2::RIGHT_BOTTOM])
    {
        hud.help(corner, &format!("{}\n{}", PLAYERS[player.index()].0, pads::help(player, rig)));
    }
    // The winner's shot has their head where these words would be.
    if live.game.is_won() {
        return;
    }
    if live.game.is_round_over() {
        hud.label(Align2::CENTER_TOP, 0.0, "K.O.", 48.0, Color32::from_rgb(255, 90, 70));
    } else if live.plays_itself() {
        hud.help(Align2::CENTER_TOP, "Press a key to play");
    }
}

/// The lines of the overlays that are on. `view` is the fight camera's, whatever the pane shows.
pub(super) fn overlays(
    show: &Show,
    tuning: &Tuning,
    rig: &FightRig,
    view: &View,
    [p1, p2]: [Vec3; 2],
    stage: &Stage<'_>,
    draw: &mut impl FnMut(Line),
) {
    let is_on = |name| show.overlays.contains(&name);
    let (is_ours, is_free) = (show.pane != Pane::Classic, show.pane == Pane::Free);
    let depth = (0.5 * (p1 + p2) - view.eye).dot(&view.forward()).max(1.0);
    if is_on("Axis") && is_ours {
        debug::axis(rig.operator.axis(), p1, p2, draw);
    }
    if is_on("Projection") {
        debug::projection(view, p1, p2, draw);
    }
    if is_on("Hold zone") && is_ours {
        debug::hold_zone(rig.operator.axis(), &tuning.axis, p1, p2, draw);
    }
    if is_on("Safe frame") && is_ours {
        debug::safe_frame(&tuning.camera, view, depth, draw);
    }
    // With no overlay on, the free camera would show nothing of the camera that it is there for.
    if is_free && (is_on("Frustum") || show.overlays.is_empty()) {
        debug::frustum(view, depth, draw);
    }
    if is_on("Stage") && is_ours {
        debug::stage(stage, draw);
    }
}
