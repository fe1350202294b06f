//! One shot, filmed ahead over a stretch of the fight so that it can be scrubbed and edited.

use std::ops::RangeInclusive;

use rig_fight::{Framed, KeySpace, Player, ShotFault, ShotKey, Side};
use rig_math::{Line, Orbit, Vec3, View, lines};

use super::Tick;
use crate::scenes::timeline::Timeline;
use crate::scenes::{Drag, Scrub, TICK_S, orbit};

const PATH: [f32; 4] = [1.0, 0.2, 0.9, 1.0];
const BLEND: [f32; 4] = [1.0, 0.2, 0.9, 0.3];
const KEY: [f32; 4] = [1.0, 1.0, 1.0, 0.9];
const CHOSEN_KEY: [f32; 4] = [0.1, 1.0, 0.3, 1.0];
/// The length of the pyramid that marks a key, in metres.
const MARK_M: f32 = 0.3;
/// More pyramids than this, as an imported shot has, would hide the path.
const MOST_MARKS: usize = 24;
/// What a key's `fill` may be.
pub const FILLS: RangeInclusive<f32> = 0.05..=0.95;

/// What to rehearse.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cue {
    /// An index into the scene's scenarios.
    pub scenario: usize,
    /// How many ticks of it pass before the shot starts.
    pub start: u32,
    /// The shot's place in the library.
    pub shot: usize,
    /// Who attacks.
    pub attacker: Player,
    /// The side to put them on, if not the one that they have.
    pub side: Option<Side>,
}

/// A shot and the fight under it, tick by tick.
#[derive(Debug)]
pub(super) struct Take {
    pub(super) name: String,
    pub(super) duration_s: f32,
    pub(super) ticks: Timeline<Tick>,
    /// The shot's time at each tick, running on past its end.
    pub(super) times_s: Vec<f32>,
    /// Each key, and what it is measured from at its time.
    pub(super) keys: Vec<(ShotKey, KeySpace)>,
}

impl Take {
    pub(super) fn tick_at(&self, time_s: f32) -> usize {
        let tick = self.times_s.partition_point(|&at| at < time_s - 0.5 * TICK_S);
        tick.min(self.times_s.len().saturating_sub(1))
    }
}

/// A take, with a playhead and a free camera.
#[derive(Debug)]
pub struct Rehearsal {
    /// The key that the free camera goes round.
    pub key: usize,
    pub(super) take: Take,
    /// What it was filmed for, and in what aspect ratio. `None` once it needs filming again.
    pub(super) filmed: Option<(Cue, f32)>,
    /// The last time that was asked for, which an edit may be about to bring within the take.
    pub(super) sought_s: Option<f32>,
    free_camera: Orbit,
}

impl Rehearsal {
    pub(super) fn new(take: Take) -> Self {
        let free_camera = orbit::from_degrees([-20.0, 35.0], 9.0);
        Self { key: 0, take, filmed: None, sought_s: None, free_camera }
    }

    /// The shot's time at the tick on show.
    pub fn time_s(&self) -> f32 {
        self.take.times_s[self.take.ticks.place().0]
    }

    /// Its time at the last tick.
    pub fn length_s(&self) -> f32 {
        self.take.times_s[self.take.ticks.place().1]
    }

    /// Shows the tick that is nearest to `time_s`.
    pub fn seek(&mut self, time_s: f32) {
        self.sought_s = Some(time_s);
        self.take.ticks.seek(self.take.tick_at(time_s));
    }

    /// What the shot lacks at the tick on show.
    pub fn fault(&self) -> Option<ShotFault> {
        self.take.ticks.now()?.film.ours.report().shot_fault
    }

    /// The chosen key, moved to where the free camera is. One that frames anyone gets there by its fill.
    pub fn key_from_free_camera(&self) -> Option<ShotKey> {
        let (key, space) = self.take.keys.get(self.key)?;
        let view = self.free_view()?;
        let mut taken = space.key_showing(key, &view);
        taken.roll_deg = key.roll_deg;
        if key.frame != Framed::None {
            (taken.offset_m, taken.distance_m) = (key.offset_m, key.distance_m);
            let focus = Vec3::from(space.focus_world(&taken));
            // The distance goes nearly as the inverse of the fill, so each round comes closer.
            for _ in 0..8 {
                let too_far = (space.view(&taken).eye - focus).norm() / (view.eye - focus).norm();
                taken.fill = (taken.fill * too_far).clamp(*FILLS.start(), *FILLS.end());
            }
        }
        Some(taken)
    }

    /// Moves the free camera to the chosen key.
    pub fn look_through_key(&mut self) {
        if let Some((key, space)) = self.take.keys.get(self.key) {
            self.free_camera = Orbit::from_position(space.view(key).eye, space.focus_world(key));
        }
    }

    /// Shows the next tick, or the first again.
    pub(super) fn step(&mut self) {
        let (tick, last) = self.take.ticks.place();
        self.take.ticks.seek(if tick < last { tick + 1 } else { 0 });
        self.sought_s = None;
    }

    pub(super) fn drag(&mut self, drag: Drag) {
        self.free_camera = drag.apply(self.free_camera);
    }

    /// It has the chosen key's focus and lens, so a key that is taken from it shows what it does.
    pub(super) fn free_view(&self) -> Option<View> {
        let (key, space) = self.take.keys.get(self.key)?;
        let view = orbit::view(self.free_camera, space.focus_world(key).into());
        Some(view.with_fov_y(key.fov_deg.to_radians()))
    }

    pub(super) fn status(&self) -> String {
        let Take { name, keys, ticks, .. } = &self.take;
        let attacker = self.filmed.zip(ticks.now());
        let side =
            attacker.map(|((cue, _), now)| format!(", {}", now.film.ours.side(cue.attacker)));
        let (key, count, time_s) = (self.key + 1, keys.len(), self.time_s());
        format!("shot {name}, key {key} of {count}, at {time_s:.2} s{}", side.unwrap_or_default())
    }

    /// Draws the eye's path, faintly after the last key, and a pyramid at each key.
    pub(super) fn draw_path(&self, aspect: f32, draw: &mut impl FnMut(Line)) {
        for (tick, &time_s) in self.take.ticks.iter().zip(&self.take.times_s) {
            let [from, to] = [0.0, 1.0].map(|fraction| tick.film.ours.view(fraction).eye);
            draw(Line::new(from, to, if time_s <= self.take.duration_s { PATH } else { BLEND }));
        }
        let marked = self.take.keys.iter().enumerate();
        let is_marked = |index| index == self.key || self.take.keys.len() <= MOST_MARKS;
        for (index, (key, space)) in marked.filter(|&(index, _)| is_marked(index)) {
            let view = space.view(key).with_aspect(aspect);
            lines::frustum(&view, MARK_M, if index == self.key { CHOSEN_KEY } else { KEY }, draw);
            if index == self.key {
                draw(Line::new(view.eye, Vec3::from(space.focus_world(key)), CHOSEN_KEY));
            }
        }
    }
}
