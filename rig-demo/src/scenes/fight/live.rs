//! The game as a source of rows: keys or a script go in, and what the camera is told comes out.

use rig_fight::{FightAxis, Player, Side, Sidestep, Stick, Viewpoint};
use rig_math::{Vec3, ground};
use winit::keyboard::KeyCode::{self, *};

use super::fence;
use crate::files::config::Tuning;
use crate::files::recording::{Body, Event, Row};
use crate::game::scenario::Scenario;
use crate::game::script::Script;
use crate::game::{Attack, Controls, Fighter, Game, Happening};
use crate::rig::{fight::FightRig, staging::Staging};
use crate::scenes::{Keys, TICK_S};

/// How far a blow of full force kicks the camera, in metres.
const KICK_M: f32 = 0.12;

/// One player's keys.
struct Pad {
    /// Up, left, down and right.
    stick: [KeyCode; 4],
    jump: KeyCode,
    /// Punch, launcher and throw.
    attacks: [KeyCode; 3],
}

const PADS: [Pad; 2] = [
    Pad { stick: [KeyW, KeyA, KeyS, KeyD], jump: Space, attacks: [KeyQ, KeyE, KeyR] },
    Pad { stick: [KeyI, KeyJ, KeyK, KeyL], jump: Enter, attacks: [KeyU, KeyO, KeyP] },
];

/// The same keys, for the display.
pub(super) const HELP: [&str; 2] = [
    "Yellow\nA D walk   W S sidestep\nW + A or D jump across   Space jump\nQ punch   E launcher   R throw",
    "Blue\nJ L walk   I K sidestep\nI + J or L jump across   Enter jump\nU punch   O launcher   P throw",
];

/// A game under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Live {
    pub(super) game: Game,
    /// What plays it, until a key is pressed.
    script: Option<(&'static Scenario, Script)>,
}

impl Live {
    pub(super) fn new(scenario: &'static Scenario) -> Self {
        let (game, script) = scenario.start();
        Self { game, script: Some((scenario, script)) }
    }

    pub(super) fn plays_itself(&self) -> bool {
        self.script.is_some()
    }

    /// Plays one tick. The players steer by what `shown` last showed them, along the axis of `ours`.
    pub(super) fn step(
        &mut self,
        keys: &Keys,
        [ours, shown]: [&FightRig; 2],
        tuning: &Tuning,
        staging: &Staging,
    ) -> Row {
        let axis = ours.operator.axis();
        if keys.any_pressed() {
            self.script = None;
        }
        let controls = match &mut self.script {
            Some((_, script)) => script.next(&self.game),
            None => Some(Player::BOTH.map(|player| self.controls(player, keys, axis, shown))),
        };
        let (time_scale, mut events) = (self.game.time_scale(), Vec::new());
        let [p1, p2] = self.game.fighters.map(|fighter| fighter.position);
        let edges = axis.screen_edges(&tuning.axis, p1, p2);
        match controls {
            Some(controls) => {
                self.game.step(controls, TICK_S, &mut |what| tell(what, axis, &mut events));
            }
            None => events.push(Event::Reset),
        }
        if let Some((scenario, _)) = self.script.filter(|_| events.contains(&Event::Reset)) {
            *self = Self::new(scenario);
        }
        let (is_locked, plan) = (tuning.axis.settings().locked, staging.plan(self.game.venue));
        for Fighter { position, .. } in &mut self.game.fighters {
            if is_locked && !events.contains(&Event::Reset) {
                *position = edges.confine(*position).into();
            }
            *position = fence::keep_within(plan, is_locked, *position);
        }
        Row { time_scale, events, ..self.row() }
    }

    /// Where everyone is, and what they are doing.
    fn row(&self) -> Row {
        let Game { fighters: [yellow, blue], guests, walled, venue, .. } = self.game;
        let body = |fighter: Fighter| Body {
            ground: Some(venue.ground(fighter.position)),
            ..Body::default()
        };
        let guest =
            |index: usize| guests.get(index)?.map(|guest| (guest.position.into(), body(guest)));
        Row {
            walled,
            venue,
            bodies: [yellow, blue].map(body),
            others: std::array::from_fn(guest),
            actions: [yellow, blue].map(|fighter| fighter.action.name().to_owned()),
            ..Row::new(yellow.position, blue.position)
        }
    }

    fn controls(&self, player: Player, keys: &Keys, axis: &FightAxis, rig: &FightRig) -> Controls {
        let pad = &PADS[player.index()];
        let [right, up] = keys.stick(pad.stick);
        let leaps = up > 0 && right != 0;
        let sidestep = if up > 0 { Sidestep::IntoScreen } else { Sidestep::OutOfScreen };
        let stick = Stick::new(right, 0).with_sidestep((up != 0 && !leaps).then_some(sidestep));
        // The original may have swung round, and then shows the fight from the axis's far side.
        let viewpoint = Viewpoint::showing(axis, player, rig.side(player));
        let command = axis.command(player, viewpoint.to_canonical(stick));
        let left = ground::perpendicular(self.game.toward(player.index()));
        let mut attacks =
            pad.attacks.into_iter().zip([Attack::Punch, Attack::Launcher, Attack::Throw]);
        Controls {
            advance: command.forward.into(),
            sidestep: left.dot(&Vec3::from(command.sidestep_world)),
            jump: leaps || keys.was_pressed(pad.jump),
            attack: attacks.find(|&(key, _)| keys.was_pressed(key)).map(|(_, attack)| attack),
        }
    }
}

/// What the axis and the camera should do about something that happened.
fn tell(what: Happening, axis: &FightAxis, events: &mut Vec<Event>) {
    let player = |index: usize| Player::BOTH[index];
    match what {
        Happening::Blow { direction, force } => {
            events.extend([
                Event::Trauma(force),
                Event::Impulse((direction * force * KICK_M).into()),
            ]);
        }
        Happening::Grab { by } => {
            events.extend([Event::HoldSide(player(by)), Event::Shot("throw".into(), player(by))]);
        }
        Happening::Slam { by } => {
            let swapped = Side::opposite(axis.input_side(player(by)));
            events.extend([Event::ForceSide(player(by), swapped), Event::ReleaseSide(player(by))]);
        }
        Happening::KnockOut { by } => events.push(Event::Shot("ko".into(), player(by))),
        Happening::NewRound => {
            events.extend([Event::Reset, Event::Shot("intro".into(), Player::One)])
        }
    }
}
