//! Fights that move as the genre's do: at full speed from the first frame, and at arm's length.

use std::f32::consts::{FRAC_PI_4, PI};

use fastrand::Rng;
use rig_fight::{
    FightAxis,
    rig_math::{Vec3, ground, rotation, scalar, vector},
};

use crate::{fights::*, track::*, worlds::World};

/// One sixtieth of a second of a fight.
#[derive(Clone, Copy)]
pub(crate) struct Tick {
    pub(crate) feet: Pair,
    pub(crate) time_scale: f32,
    pub(crate) reset: bool,
}

impl Rig<'_> {
    pub(crate) fn play(&mut self, ticks: &[Tick]) -> Vec<Frame> {
        self.play_at(60.0, ticks)
    }

    /// Plays ticks that are already at this rate.
    pub(crate) fn play_at(&mut self, hz: f32, ticks: &[Tick]) -> Vec<Frame> {
        let step = |tick: &Tick| {
            if tick.reset {
                self.axis = FightAxis::between(tick.feet[0], tick.feet[1]);
                self.camera.reset();
            }
            self.time_scale = tick.time_scale;
            self.step(tick.feet, 1.0 / hz)
        };
        ticks.iter().map(step).collect()
    }
}

/// The same fight at another rate.
pub(crate) fn resampled(ticks: &[Tick], hz: f32) -> Vec<Tick> {
    let mut done = 0;
    let sample = |step: usize| {
        let time = step as f32 * 60.0 / hz;
        let index = (time.ceil() as usize).min(ticks.len() - 1);
        let (to, from) = (ticks[index], ticks[index.saturating_sub(1)]);
        let back = if to.reset { 0.0 } else { index as f32 - time };
        let since = &ticks[std::mem::replace(&mut done, index + 1)..=index];
        let is_moving = since.iter().chain([&to]).any(|tick| tick.time_scale > 0.0);
        let feet = [0, 1].map(|who| to.feet[who] + (from.feet[who] - to.feet[who]) * back);
        Tick { feet, time_scale: f32::from(is_moving), reset: since.iter().any(|tick| tick.reset) }
    };
    (0..((ticks.len() - 1) as f32 * hz / 60.0) as usize).map(sample).collect()
}

/// A log from `data/logs`, and then `rest` more ticks of its last row.
pub(crate) fn log(name: &str, rest: usize) -> Vec<Tick> {
    let path = format!("{}/tests/data/logs/{name}.csv", env!("CARGO_MANIFEST_DIR"));
    let row = |line: &str| {
        let cells: Vec<_> = line.split(',').collect();
        let number = |index: usize| cells.get(index).map_or(1.0, |cell| cell.parse().unwrap());
        let feet = [0, 3].map(|x| at(number(x), number(x + 1), number(x + 2)));
        Tick { feet, time_scale: number(7), reset: cells.get(8) == Some(&"reset") }
    };
    let mut ticks: Vec<_> =
        std::fs::read_to_string(path).unwrap().lines().skip(1).map(row).collect();
    ticks.extend(vec![*ticks.last().unwrap(); rest]);
    ticks
}

/// The directions from the middle of the octagon to its walls, which are 10 m away.
pub(crate) fn octagon_normals() -> [Vec3; 8] {
    std::array::from_fn(|wall| ground::direction(wall as f32 * FRAC_PI_4))
}

/// Writes a fight move by move.
pub(crate) struct Bout<'a> {
    pub(crate) ticks: Vec<Tick>,
    /// The fighters on the ground plan, each with their height over the floor.
    feet: Pair,
    floor: &'a dyn Fn(Vec3) -> f32,
    world: Option<&'a World>,
}

impl<'a> Bout<'a> {
    pub(crate) fn new(feet: Pair, floor: &'a dyn Fn(Vec3) -> f32) -> Self {
        let mut bout = Self { ticks: Vec::new(), feet, floor, world: None };
        bout.wait(2);
        bout
    }

    fn toward(&self, who: usize) -> Vec3 {
        vector::normalize_or(ground::flatten(self.feet[1 - who] - self.feet[who]), Vec3::x())
    }

    fn gap(&self) -> f32 {
        ground::flatten(self.feet[1] - self.feet[0]).norm()
    }

    /// Ends a tick, with both fighters inside the octagon.
    fn tick(&mut self, time_scale: f32) {
        for feet in &mut self.feet {
            *feet = self.world.map_or(*feet, |world| world.keep_out(*feet));
            for wall in octagon_normals() {
                *feet -= wall * (feet.dot(&wall) - 9.65).max(0.0);
            }
        }
        let feet = self.feet.map(|feet| feet + Vec3::y() * (self.floor)(feet));
        self.ticks.push(Tick { feet, time_scale, reset: false });
    }

    /// Ends a tick in which bodies cannot overlap.
    fn solid_tick(&mut self) {
        for _ in 0..4 {
            let push = self.toward(0) * (0.5 * (0.7 - self.gap()).max(0.0));
            self.feet = [self.feet[0] - push, self.feet[1] + push];
            self.tick(1.0);
            self.ticks.pop();
        }
        self.tick(1.0);
    }

    pub(crate) fn wait(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(1.0));
    }

    fn hit_stop(&mut self, ticks: u32) {
        (0..ticks).for_each(|_| self.tick(0.0));
    }

    /// The share of a move that starts at full speed and slows to rest, for each tick.
    fn share(tick: u32, ticks: u32) -> f32 {
        let done = |tick: u32| scalar::sin(0.5 * PI * tick.min(ticks) as f32 / ticks as f32);
        done(tick + 1) - done(tick)
    }

    /// Toward the opponent, or away for negative `metres`, stopping at their body.
    pub(crate) fn dash(&mut self, who: usize, metres: f32, ticks: u32) {
        for tick in 0..ticks {
            let step = (metres * Self::share(tick, ticks)).min(self.gap() - 0.7);
            self.feet[who] += self.toward(who) * step;
            self.solid_tick();
        }
    }

    /// Each fighter goes this many `metres` round the other in 14 ticks, player two after a `delay`.
    pub(crate) fn sidestep(&mut self, metres: [f32; 2], delay: u32) {
        for tick in 0..14 + delay {
            for (who, tick) in [Some(tick), tick.checked_sub(delay)].into_iter().enumerate() {
                let angle =
                    tick.map_or(0.0, |tick| metres[who] * Self::share(tick, 14) / self.gap());
                let (centre, height) = (ground::flatten(self.feet[1 - who]), self.feet[who].y);
                let offset = rotation::from_yaw(angle) * ground::flatten(self.feet[who] - centre);
                self.feet[who] = centre + offset + Vec3::y() * height;
            }
            self.solid_tick();
        }
    }

    /// Sends `who` away at `speed` and up at `rise`, chased at `chase`, until they fall to `height`.
    fn fly(&mut self, who: usize, [speed, chase]: [f32; 2], mut rise: f32, height: f32) {
        while rise > 0.0 || self.feet[who].y > height {
            let away = self.toward(1 - who);
            self.feet[who] += (away * speed + Vec3::y() * rise) * TICK;
            self.feet[1 - who] += away * (chase * TICK);
            (rise, self.feet[who].y) = (rise - 20.0 * TICK, self.feet[who].y.max(0.0));
            self.solid_tick();
        }
    }

    fn juggle(&mut self, victim: usize, hits: u32) {
        self.hit_stop(6);
        self.fly(victim, [0.8, 0.8], 7.7, 1.1);
        for _ in 0..hits {
            self.hit_stop(3);
            self.fly(victim, [3.2, 3.2], 3.3, 1.1);
        }
        self.hit_stop(6);
        self.fly(victim, [8.0, 0.0], 2.5, 0.0);
        self.wait(20);
    }

    fn throw(&mut self, victim: usize) {
        let (thrower, line) = (self.feet[1 - victim], self.toward(1 - victim) * self.gap());
        let has_room = octagon_normals().iter().all(|wall| (thrower - line * 2.0).dot(wall) < 9.65);
        for tick in (1..=40).filter(|_| has_room) {
            let done = tick as f32 / 40.0;
            let along = line * (1.0 - 3.0 * scalar::smoothstep(done));
            self.feet[victim] = thrower + along + Vec3::y() * arc(1.5, done);
            self.tick(1.0);
        }
    }

    fn any_move(&mut self, rng: &mut Rng) {
        let who = rng.usize(..2);
        let sidestep = |rng: &mut Rng| between(rng, 0.5, 0.9) * if rng.bool() { 1.0 } else { -1.0 };
        match rng.u8(..16) {
            0..=2 => (0..rng.u8(1..4)).for_each(|_| self.dash(who, -0.7, 14)),
            3 => self.dash(who, 1.2, 16),
            4 => self.wait(rng.u32(5..30)),
            5..=7 => {
                self.sidestep([0, 1].map(|one| if one == who { sidestep(rng) } else { 0.0 }), 0)
            }
            8 => self.sidestep([sidestep(rng), sidestep(rng)], rng.u32(5..25)),
            attack => {
                // Something may be in the way.
                for _ in 0..30 {
                    if self.gap() > 0.95 {
                        self.dash(who, 1.2, 16);
                    }
                }
                match attack {
                    9 | 10 => self.juggle(1 - who, rng.u32(..7)),
                    11 => self.throw(1 - who),
                    12 => {
                        self.hit_stop(8);
                        self.fly(1 - who, [9.0, 0.0], 3.8, 0.0);
                    }
                    _ => {
                        self.wait(10);
                        self.hit_stop(4);
                        self.dash(1 - who, -0.35, 10);
                    }
                }
            }
        }
        self.wait(rng.u32(..6));
    }
}

/// A minute on a flat floor, in two rounds.
pub(crate) fn random_match(seed: u64) -> Vec<Tick> {
    match_in(&World::default(), seed)
}

/// The same, by fighters who keep out of what is in `world`.
pub(crate) fn match_in(world: &World, seed: u64) -> Vec<Tick> {
    let (mut rng, floor) = (Rng::with_seed(seed), |feet: Vec3| world.slope.dot(&feet));
    let round = |round| {
        let mut bout = Bout { world: Some(world), ..Bout::new(apart(2.0), &floor) };
        while bout.ticks.len() < 1800 {
            bout.any_move(&mut rng);
        }
        bout.ticks[0].reset = round > 0;
        bout.ticks
    };
    (0..2).flat_map(round).collect()
}

/// The three logged matches, and `more` random ones.
pub(crate) fn matches(more: u64) -> Vec<Vec<Tick>> {
    (1..=3).map(|n| log(&format!("match_{n}"), 0)).chain((0..more).map(random_match)).collect()
}
