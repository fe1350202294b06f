//! Two who talk and one who walks by: where each is, and what its head is told.

use std::f32::consts::FRAC_PI_2;

use rig_anim::Repeat;
use rig_gltf::ClipRole;
use rig_head::{HeadDriver, Interest, Interests, Mode, Target};
use rig_math::{Vec3, ground, scalar};

use crate::files::config::Tuning;
use crate::mannequin::WALK_SPEED;
use crate::scenes::actor::Actor;
use crate::scenes::{Cast, TICK_S};

/// The two stand this far from the middle, each turned this many radians from the other to the front.
const APART_M: f32 = 0.55;
const OPENED: f32 = 0.55;
/// Each has the word for this many ticks: first to think, and then to speak. The other answers twice.
const TURN: u32 = 420;
const THOUGHT: u32 = 110;
const ANSWERS: [u32; 2] = [210, 350];

/// The walker's id, which is also its place among the actors.
const WALKER: u16 = 2;
/// It goes round a circle that passes in front of the two, and gets there after this many seconds.
const CIRCLE_MIDDLE: Vec3 = Vec3::new(0.0, 0.0, -3.0);
const CIRCLE_RADIUS_M: f32 = 4.3;
const PASSES_AT_S: f32 = 9.5;
/// It starts to be of interest this far from them, and is this many times as much as a partner at half that.
const NOTICED_M: f32 = 3.0;
const PRIORITY: f32 = 6.0;

#[derive(Clone, Debug)]
pub(super) struct Party {
    ticks: u32,
    is_classic: bool,
    pub(super) actors: [Actor; 3],
}

impl Party {
    pub(super) fn new(cast: &Cast, is_classic: bool) -> Self {
        let actors = [(0, -1.0), (1, 1.0), (WALKER, 0.0)].map(|(id, side): (u16, f32)| {
            let heading = -side * (FRAC_PI_2 - OPENED);
            Actor::new(cast, Vec3::x() * (side * APART_M), heading, is_classic, id)
        });
        Self { ticks: 0, is_classic, actors }
    }

    /// Moves everyone on by a tick. The original follows nothing but the `camera`.
    pub(super) fn step(&mut self, cast: &Cast, tuning: &Tuning, camera: Target) {
        self.ticks += 1;
        let round = (self.ticks as f32 * TICK_S - PASSES_AT_S) * WALK_SPEED / CIRCLE_RADIUS_M;
        let walker = &mut self.actors[usize::from(WALKER)];
        walker.position = CIRCLE_MIDDLE + ground::direction(round) * CIRCLE_RADIUS_M;
        walker.heading = round + FRAC_PI_2;

        let nearness = scalar::clamp(2.0 - 2.0 * walker.position.norm() / NOTICED_M, 0.0, 1.0);
        let faces = (0..)
            .zip(&self.actors)
            .map(|(id, actor)| Interest::new(id, actor.as_target()).owner(id));
        let interests: Interests = faces
            .zip([1.0, 1.0, PRIORITY * nearness])
            .map(|(it, priority)| it.priority(priority))
            .collect();
        let (ticks, is_classic) = (self.ticks, self.is_classic);
        for (id, actor) in (0..).zip(&mut self.actors) {
            let clip =
                cast.model.clip_for(if id == WALKER { ClipRole::Walk } else { ClipRole::Idle });
            // So that the two do not breathe as one.
            let pace = if id == 1 { 0.87 } else { 1.0 };
            actor.play(cast, clip.map(|clip| (clip, Repeat::Loop)), pace * TICK_S);
            actor.look(cast, tuning, TICK_S, |head| match id {
                _ if is_classic => head.look_at(camera),
                WALKER => head.look_among(&interests),
                _ => converse(head, &interests, id, ticks),
            });
        }
    }

    /// What one of the two is doing, for a person to read.
    pub(super) fn doing(&self, id: u16) -> &'static str {
        let is_watching = self.actors[usize::from(id)].interest == Some(WALKER);
        if is_watching { "watching" } else { mode(id, self.ticks).key() }
    }
}

fn mode(id: u16, ticks: u32) -> Mode {
    match ticks % TURN {
        _ if ticks / TURN % 2 != u32::from(id) => Mode::Listening,
        ..THOUGHT => Mode::Thinking,
        _ => Mode::Speaking,
    }
}

fn converse(head: &mut HeadDriver, interests: &Interests, id: u16, ticks: u32) {
    head.look_among(interests);
    head.set_mode(Some(mode(id, ticks)).filter(|_| head.interest() != Some(WALKER)));
    if head.mode() == Some(Mode::Listening) && ANSWERS.contains(&(ticks % TURN)) {
        // One agrees, and the other does not at first.
        if id == 0 || ticks % TURN == ANSWERS[1] { head.nod() } else { head.shake() }
    }
}
