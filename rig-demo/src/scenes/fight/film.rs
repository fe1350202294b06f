//! All that is seen of a fight, worked out from its rows alone.

use rig_fight::ShotPoint;
use rig_head::Target;
use rig_math::{Vec3, ground, vector};

use crate::files::config::Tuning;
use crate::files::recording::{Event, Row};
use crate::game::Action;
use crate::rig::{fight::FightRig, staging::Staging};
use crate::scenes::actor::Actor;
use crate::scenes::{Cast, Pane, TICK_S};

/// In a log with no actions, a fighter is airborne if it has risen or fallen in both of the last two
/// ticks more steeply than this, and stepping above this speed.
const STEEPEST_SLOPE: f32 = 0.7;
const STEPPING_SPEED: f32 = 0.7;
/// A fighter who moves this far in a tick was put there, and did not travel.
const TELEPORT_M: f32 = 1.5;

/// The cameras, the characters and the walls after one row.
#[derive(Clone, Debug)]
pub(super) struct Film {
    pub(super) ours: FightRig,
    pub(super) classic: FightRig,
    pub(super) actors: [Actor; 2],
    /// Subjects 3 to 8, where they are present.
    pub(super) others: [Option<Actor>; 6],
    /// How far each subject moved in the last tick of game time.
    moves: [Vec3; 8],
    /// Whether the fighters were placed afresh, so that nothing may be drawn in between.
    pub(super) jumped: bool,
}

impl Film {
    /// The film one row on from `before`, or at its start.
    pub(super) fn after(
        before: Option<&Self>,
        row: &Row,
        tuning: &Tuning,
        staging: &Staging,
        cast: &Cast,
    ) -> Self {
        let places = [row.p1, row.p2].map(Vec3::from);
        let facing = |index: usize| ground::heading(places[1 - index] - places[index]);
        let fresh =
            [0, 1].map(|index| Actor::new(cast, places[index], facing(index), false, index as u16));
        let mut film = before.cloned().unwrap_or_else(|| Self {
            ours: FightRig::new(false),
            classic: FightRig::new(true),
            actors: fresh.clone(),
            jumped: true,
            others: Default::default(),
            moves: [Vec3::zeros(); 8],
        });
        let moves = [0, 1].map(|index| places[index] - film.actors[index].position);
        film.jumped = row.events.contains(&Event::Reset)
            || moves.iter().any(|by| vector::length(*by) > TELEPORT_M);
        if film.jumped {
            film.actors = fresh;
        }
        let dt = TICK_S * row.time_scale;
        for (index, moved) in moves.into_iter().enumerate() {
            let guess = film.guess(index, moved, dt);
            film.actors[index].scale =
                row.bodies[index].scale(tuning.axis.settings().fighter_height_m);
            film.act(
                index,
                Action::from_name(&row.actions[index]).unwrap_or(guess),
                places,
                dt,
                tuning,
                cast,
            );
        }
        film.move_others(row, dt, tuning, cast);

        let points = film.points(tuning, staging, cast);
        film.ours.step_with_points(tuning, staging, row, &points, TICK_S);
        film.classic.step(tuning, staging, row, TICK_S);
        film
    }

    /// The points of the two fighters that any shot follows.
    pub(super) fn points<'a>(
        &self,
        tuning: &Tuning,
        staging: &'a Staging,
        cast: &Cast,
    ) -> Vec<ShotPoint<'a>> {
        let point = |name, who: usize| {
            self.actors[who].point(name, cast, tuning).map(|at| ShotPoint::new(who, name, at))
        };
        staging.point_names().flat_map(|name| [point(name, 0), point(name, 1)]).flatten().collect()
    }

    /// The other subjects face the way that they are going.
    fn move_others(&mut self, row: &Row, dt: f32, tuning: &Tuning, cast: &Cast) {
        for (index, subject) in row.others.iter().enumerate() {
            self.others[index] = subject.map(|(feet, body)| {
                let is_near =
                    |actor: &Actor| vector::length(actor.position - Vec3::from(feet)) < TELEPORT_M;
                let actor = self.others[index].take().filter(is_near);
                let mut actor = actor
                    .unwrap_or_else(|| Actor::new(cast, feet.into(), 0.0, false, 2 + index as u16));
                let moved = Vec3::from(feet) - std::mem::replace(&mut actor.position, feet.into());
                actor.scale = body.scale(tuning.axis.settings().fighter_height_m);
                actor.face(moved / TICK_S, dt);
                actor.play(cast, cast.clip_for(self.guess(2 + index, moved, dt)), dt);
                actor.look(cast, tuning, dt, |_| ());
                actor
            });
        }
    }

    /// What a subject that has just `moved` seems to be doing.
    fn guess(&mut self, subject: usize, moved: Vec3, dt: f32) -> Action {
        let before = self.moves[subject];
        let moved = if dt > 0.0 { moved } else { before };
        self.moves[subject] = moved;
        let is_steep = |by: Vec3| by.y.abs() > STEEPEST_SLOPE * vector::length(ground::flatten(by));
        // Near the top of a jump the path is level, but it is bending down.
        let is_bending = before.y != 0.0 && moved.y != 0.0 && moved.y < before.y - 1e-3;
        if is_bending || (is_steep(before) && is_steep(moved)) {
            Action::Jump
        } else if vector::length(moved) > STEPPING_SPEED * TICK_S {
            Action::Step
        } else {
            Action::Guard
        }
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
        actor.look(cast, tuning, dt, |head| head.look_at(target));
    }

    /// The rig whose picture `pane` shows, or looks at.
    pub(super) fn rig(&self, pane: Pane) -> &FightRig {
        if pane == Pane::Classic { &self.classic } else { &self.ours }
    }
}
