//! Generated stages, with geometry of their own to judge the camera by.

use std::{cell::Cell, f32::consts::TAU};

use fastrand::Rng;
use rig_fight::{
    Hit, StageLayout, StagePlan, Sweep,
    rig_math::{Vec3, ground, vector},
};

use crate::{fights::between, track::*};

/// The id of a world's ground, as scenery.
pub(crate) const GROUND: u64 = 1000;

/// Everything stands on ground that rises by `slope` along X and Z.
#[derive(Clone, Debug, Default)]
pub(crate) struct World {
    /// The X, Z and radius of each.
    pub(crate) pillars: Vec<[f32; 3]>,
    /// The corners of a polygon round the origin.
    pub(crate) walls: Vec<[f32; 2]>,
    pub(crate) wall_height: Option<f32>,
    pub(crate) ceiling: Option<f32>,
    pub(crate) slope: Vec3,
    pub(crate) sweeps: Cell<usize>,
}

/// Pillars with room to walk between them.
fn pillars(rng: &mut Rng, count: usize, reach: f32) -> Vec<[f32; 3]> {
    let mut all: Vec<[f32; 3]> = Vec::new();
    while all.len() < count {
        let place = ground::direction(between(rng, 0.0, TAU)) * between(rng, 2.5, reach);
        if all.iter().all(|&[x, z, _]| (place - at(x, 0.0, z)).norm() > 2.5) {
            all.push([place.x, place.z, between(rng, 0.15, 0.6)]);
        }
    }
    all
}

impl World {
    pub(crate) fn of_pillars(seed: u64) -> Self {
        Self { pillars: pillars(&mut Rng::with_seed(seed), 4, 8.0), ..Self::default() }
    }

    /// A ring 20 m across.
    pub(crate) fn ring(sides: u8, height: f32) -> Self {
        let corner =
            |index: u8| ground::direction((f32::from(index) + 0.5) * TAU / f32::from(sides));
        let reach = 10.0 / corner(0).z;
        let walls = (0..sides).map(|index| (corner(index) * reach).xz().into()).collect();
        Self { walls, wall_height: Some(height), ..Self::default() }
    }

    /// Pillars, and perhaps low, tall or concave walls, a ceiling or a slope.
    pub(crate) fn random(seed: u64) -> Self {
        let rng = &mut Rng::with_seed(seed);
        let (count, corners, dent) = (rng.usize(..5), rng.u8(4..10), [0.0, 4.0][rng.usize(..2)]);
        let mut world = Self { pillars: pillars(rng, count, 6.0), ..Self::default() };
        if seed % 4 == 3 {
            world.slope = ground::direction(between(rng, 0.0, TAU)) * between(rng, 0.1, 0.45);
            return world;
        }
        for corner in 0..corners {
            let angle = (f32::from(corner) + between(rng, -0.2, 0.2)) * TAU / f32::from(corners);
            let reach = between(rng, 10.0, 12.0) - dent * f32::from(corner % 2);
            world.walls.push((ground::direction(angle) * reach).xz().into());
        }
        world.wall_height =
            [Some(between(rng, 0.5, 1.9)), Some(between(rng, 2.0, 5.0)), None][rng.usize(..3)];
        world.ceiling = rng.bool().then(|| between(rng, 4.5, 9.0));
        world
    }

    /// The same stage as data, which knows no slopes.
    pub(crate) fn layout(&self, fade: bool) -> Option<StageLayout> {
        let mut plan = StagePlan::default();
        (plan.floor_m, plan.ceiling_m, plan.fade) = (Some(0.0), self.ceiling, fade);
        (plan.walls, plan.pillars) = (self.walls.clone(), self.pillars.clone());
        plan.wall_height_m = self.wall_height;
        (self.slope == Vec3::zeros()).then(|| plan.validate().unwrap())
    }

    fn sides(&self) -> impl Iterator<Item = [Vec3; 2]> {
        let ends = self.walls.iter().zip(self.walls.iter().cycle().skip(1));
        ends.map(|(a, b)| [a, b].map(|&[x, z]| at(x, 0.0, z)))
    }

    /// For each thing, its id and what leads from its nearest point to `point`. The last number is
    /// how thick it is from there.
    fn things(&self, point: Vec3) -> impl Iterator<Item = (u64, Vec3, f32)> {
        let pillars =
            self.pillars.iter().map(move |&[x, z, radius]| (point - at(x, point.y, z), radius));
        let walls = self.sides().map(move |[a, b]| {
            let along = ((point - a).dot(&(b - a)) / (b - a).norm_squared()).clamp(0.0, 1.0);
            let height = point.y.min(self.wall_height.unwrap_or(f32::MAX));
            (point - a.lerp(&b, along) - Vec3::y() * height, 0.0)
        });
        (0..).zip(pillars.chain(walls)).map(|(id, (away, thick))| (id, away, thick))
    }

    fn gaps(&self, point: Vec3) -> impl Iterator<Item = (u64, f32)> {
        let over = (point.y - self.slope.dot(&point)) / (Vec3::y() - self.slope).norm();
        let ceiling = self.ceiling.map(|height| (GROUND + 1, height - point.y));
        let things = self.things(point).map(|(id, away, thick)| (id, away.norm() - thick));
        things.chain([(GROUND, over)]).chain(ceiling)
    }

    /// How far `point` is from anything solid.
    pub(crate) fn gap(&self, point: Vec3) -> f32 {
        self.gaps(point).map(|(_, gap)| gap).fold(f32::MAX, f32::min)
    }

    /// The nearest place to `feet` at which a fighter touches nothing.
    pub(crate) fn keep_out(&self, mut feet: Vec3) -> Vec3 {
        for index in 0..2 * (self.pillars.len() + self.walls.len()) {
            let count = self.pillars.len() + self.walls.len();
            let (_, away, thick) = self.things(ground::flatten(feet)).nth(index % count).unwrap();
            feet += vector::normalize_or(away, Vec3::x()) * (thick + 0.35 - away.norm()).max(0.0);
        }
        feet
    }

    /// The things that a straight line passes through.
    pub(crate) fn between(&self, from: Vec3, to: Vec3) -> Vec<u64> {
        let mut ids = Vec::new();
        self.cast(from, to, 0.002, &mut |hit| ids.push(hit.id));
        ids
    }

    pub(crate) fn hides_a_head(&self, eye: Vec3, fighters: Pair) -> bool {
        fighters.iter().any(|feet| !self.between(eye, feet + Vec3::y() * 1.6).is_empty())
    }

    /// Each thing is convex, so the gap to it has one least value along the way.
    fn cast(&self, from: Vec3, to: Vec3, radius: f32, report: &mut dyn FnMut(Hit)) {
        let length = (to - from).norm();
        for (index, ((id, start), (_, end))) in self.gaps(from).zip(self.gaps(to)).enumerate() {
            if start + end - 2.0 * radius > length {
                continue;
            }
            let gap = |t: f32| self.gaps(from.lerp(&to, t)).nth(index).unwrap().1 - radius;
            // Newton's method, from the side on which it cannot overshoot.
            let (mut t, mut here, mut closing) = (0.0, start - radius, length);
            while here > 1e-4 && closing > 0.0 && t < 1.0 {
                let next = (t + here / closing).min(1.0);
                let there = gap(next);
                (t, here, closing) =
                    (next, there, if next > t { (here - there) / (next - t) } else { 0.0 });
            }
            if here <= 1e-4 {
                report(Hit::new(t, id));
            }
        }
    }
}

impl Sweep for World {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius: f32, report: &mut dyn FnMut(Hit)) {
        self.sweeps.set(self.sweeps.get() + 1);
        self.cast(from.into(), to.into(), radius, report);
    }
}
