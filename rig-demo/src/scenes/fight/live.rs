//! The game as a source of rows: keys or a script go in, and what the camera is told comes out.

use rig_fight::{FightAxis, Player, Side};

use super::{fence, pads, steering};
use crate::files::config::Tuning;
use crate::files::recording::{Body, Event, Row};
use crate::game::scenario::Scenario;
use crate::game::script::Script;
use crate::game::{Fighter, Game, Happening};
use crate::rig::{fight::FightRig, staging::Staging};
use crate::scenes::{Keys, TICK_S};

/// How far a blow of full force kicks the camera, in metres.
const KICK_M: f32 = 0.12;

/// A game under way.
#[derive(Clone, Copy, Debug)]
pub(super) struct Live {
    pub(super) game: Game,
    /// What plays it, until a key is pressed that is not the camera's.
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

    /// Plays one tick. The players steer by what `shown` last showed them, and `ours` has the sides.
    pub(super) fn step(
        &mut self,
        keys: &Keys,
        [ours, shown]: [&FightRig; 2],
        tuning: &Tuning,
        staging: &Staging,
    ) -> Row {
        let (axis, tuning) = (ours.operator.axis(), ours.tuning(tuning));
        if !keys.pressed().all(steering::uses) {
            self.script = None;
        }
        let controls = match &mut self.script {
            Some((_, script)) => script.next(&self.game),
            None => {
                Some(Player::BOTH.map(|player| pads::controls(player, keys, shown, &self.game)))
            }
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
        let sticks = Player::BOTH.map(|player| pads::stick(player, keys, shown));
        Row { time_scale, events, sticks, ..self.row() }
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
}

/// What the axis and the camera should do about something that happened.
fn tell(what: Happening, axis: &FightAxis, events: &mut Vec<Event>) {
    let player = |index: usize| Player::BOTH[index];
    let cue = |name: &str, by: usize| Event::Cue(name.into(), player(by));
    match what {
        Happening::Blow { direction, force } => {
            events.extend([
                Event::Trauma(force),
                Event::Impulse((direction * force * KICK_M).into()),
            ]);
        }
        Happening::Grab { by } => events.extend([Event::HoldSide(player(by)), cue("throw", by)]),
        Happening::Slam { by } => {
            let swapped = Side::opposite(axis.input_side(player(by)));
            events.extend([Event::ForceSide(player(by), swapped), Event::ReleaseSide(player(by))]);
        }
        Happening::Super { by } => events.push(cue("super", by)),
        Happening::KnockOut { by } => events.push(cue("ko", by)),
        Happening::Win { by } => events.push(cue("win", by)),
        Happening::NewRound => events.extend([Event::Reset, cue("intro", 0)]),
    }
}
