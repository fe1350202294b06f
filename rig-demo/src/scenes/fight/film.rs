//! All that is seen of a fight, worked out from its rows alone.

use rig_head::Target;
use rig_math::{Vec3, ground, vector};

use crate::files::config::Tuning;
use crate::files::recording::{Event, Row};
use crate::game::Action;
use crate::rig::fight::{FightRig, WALLS};
use crate::scenes::actor::{Actor, Aim};
use crate::scenes::{Cast, Pane, TICK_S};

const FADED_OPACITY: f32 = 0.2;
const FADE_S: f32 = 0.2;
/// In a log with no actions, a fighter is airborne above this height and stepping above this speed.
const AIRBORNE_M: f32 = 0.15;
const STEPPING_SPEED: f32 = 0.7;
/// A fighter who moves this far in a tick was put there, and did not travel.
const TELEPORT_M: f32 = 1.5;

/// The cameras, the characters and the walls after one row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Film {
    pub(super) ours: FightRig,
    pub(super) classic: FightRig,
    pub(super) actors: [Actor; 2],
    /// Whether the fighters were placed afresh, so that nothing may be drawn in between.
    pub(super) jumped: bool,
    wall_opacities: [f32; 4],
}

impl Film {
    /// The film one row on from `before`, or at its start.
    pub(super) fn after(before: Option<&Self>, row: &Row, tuning: &Tuning, cast: &Cast) -> Self {
        let places = [row.p1, row.p2].map(Vec3::from);
        let facing = |index: usize| ground::heading(places[1 - index] - places[index]);
        let fresh = [0, 1].map(|index| Actor::new(cast, places[index], facing(index), false));
        let mut film = before.copied().unwrap_or(Self {
            ours: FightRig::new(false),
            classic: FightRig::new(true),
            actors: fresh,
            jumped: true,
            wall_opacities: [1.0; 4],
        });
        film.ours.step(tuning, row, TICK_S);
        film.classic.step(tuning, row, TICK_S);

        let moves = [0, 1].map(|index| places[index] - film.actors[index].position);
        film.jumped = row.events.contains(&Event::Reset)
            || moves.iter().any(|by| vector::length(*by) > TELEPORT_M);
        if film.jumped {
            film.actors = fresh;
        }
        for index in 0..2 {
            let action = Action::from_name(&row.actions[index])
                .unwrap_or_else(|| guess(places[index], moves[index]));
            film.act(index, action, places, TICK_S * row.time_scale, tuning, cast);
        }
        for (opacity, wall) in film.wall_opacities.iter_mut().zip(WALLS) {
            let goal = if film.ours.is_hidden_by_wall(wall) { FADED_OPACITY } else { 1.0 };
            *opacity += (goal - *opacity).clamp(-TICK_S / FADE_S, TICK_S / FADE_S);
        }
        film
    }

    /// Fighters face and watch each other, and the winner turns to the camera.
    fn act(
        &mut self,
        index: usize,
        action: Action,
        places: [Vec3; 2],
        dt: f32,
        tuning: &Tuning,
        cast: &Cast,
    ) {
        let (camera, opponent) = (self.ours.view(1.0).eye, self.actors[1 - index].eye);
        let actor = &mut self.actors[index];
        actor.position = places[index];
        let to_opponent = ground::flatten(places[1 - index] - places[index]);
        let (facing, target) = match action {
            Action::Win => (camera - actor.position, Target::point(camera).id(1)),
            Action::Down | Action::Tumble => (Vec3::zeros(), Target::NONE),
            Action::Thrown => (to_opponent, Target::NONE),
            // A fighter turns round on landing, not in the air.
            Action::Jump | Action::Throw => (Vec3::zeros(), Target::point(opponent)),
            _ => (to_opponent, Target::point(opponent)),
        };
        actor.face(facing, dt);
        actor.play(cast, cast.clip_for(action), dt);
        actor.look(cast, tuning, Aim::Other(target), dt);
    }

    /// The rig whose picture `pane` shows, or looks at.
    pub(super) fn rig(&self, pane: Pane) -> &FightRig {
        if pane == Pane::Classic { &self.classic } else { &self.ours }
    }

    /// How solid the wall that lies this way from the middle is.
    pub(super) fn wall_opacity(&self, toward_wall: Vec3) -> f32 {
        let mut walls = WALLS.into_iter().zip(self.wall_opacities);
        walls.find(|(wall, _)| toward_wall.dot(wall) > 0.9).map_or(1.0, |found| found.1)
    }
}

fn guess(place: Vec3, moved: Vec3) -> Action {
    if place.y > AIRBORNE_M && moved.y != 0.0 {
        Action::Jump
    } else if vector::length(moved) > STEPPING_SPEED * TICK_S {
        Action::Step
    } else {
        Action::Guard
    }
}
