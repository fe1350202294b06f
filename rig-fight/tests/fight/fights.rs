//! Fighters' paths, as functions of time.

use std::f32::consts::TAU;

use fastrand::Rng;
use rig_fight::rig_math::{Vec3, ground, rotation, scalar, vector};

use crate::track::{Pair, apart, at};

pub(crate) fn between(rng: &mut Rng, low: f32, high: f32) -> f32 {
    low + (high - low) * rng.f32()
}

/// Each coordinate moved by up to `metres` either way.
pub(crate) fn jittered(rng: &mut Rng, fighters: Pair, metres: f32) -> Pair {
    fighters.map(|feet| feet.map(|value| value + between(rng, -metres, metres)))
}

/// The height of a jump at a `fraction` of its flight.
pub(crate) fn arc(height: f32, fraction: f32) -> f32 {
    (4.0 * height * fraction * (1.0 - fraction)).max(0.0)
}

/// Player one, `angle` radians round player two from the left.
pub(crate) fn circling(radius: f32, angle: f32) -> Pair {
    [rotation::from_yaw(angle) * at(-radius, 0.0, 0.0), Vec3::zeros()]
}

/// A walk that becomes a circle, with no sudden change of speed.
pub(crate) fn smooth_walk_and_circle(t: f32) -> Pair {
    let drift = at(3.0, 0.0, 1.0) * scalar::smoothstep(t / 3.0);
    let radius = 4.5 - 2.5 * scalar::cos(1.3 * t);
    circling(radius, TAU * scalar::smoothstep((t - 2.0) / 8.0)).map(|feet| feet + drift)
}

/// How wild a random fight is.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub(crate) separation: [f32; 2],
    pub(crate) walk_speed: f32,
    /// Each fighter's.
    pub(crate) sidestep_speeds: [f32; 2],
    pub(crate) jump_height: f32,
    pub(crate) gravity: [f32; 2],
    /// Knock-backs, launches, and instant swaps of position.
    pub(crate) violent: bool,
}

impl Style {
    pub(crate) const CALM: Self = Self {
        separation: [1.5, 8.0],
        walk_speed: 3.0,
        sidestep_speeds: [2.0; 2],
        jump_height: 2.0,
        gravity: [9.8, 25.0],
        violent: false,
    };

    pub(crate) fn wild(separation: f32) -> Self {
        let gravity = [9.8, 40.0];
        Self {
            separation: [0.0, separation],
            walk_speed: 6.0,
            sidestep_speeds: [4.0; 2],
            jump_height: 6.0,
            gravity,
            violent: true,
        }
    }
}

#[derive(Clone, Copy, Default)]
struct Mover {
    /// Speed toward the opponent and round them.
    walk: [f32; 2],
    rise: f32,
    until: f32,
}

/// A seeded fight whose fighters start, stop and take off without warning.
pub(crate) fn random(seed: u64, style: Style) -> impl FnMut(f32) -> Pair {
    let mut rng = Rng::with_seed(seed);
    let [nearest, farthest] = style.separation;
    let gravity = between(&mut rng, style.gravity[0], style.gravity[1]);
    let mut feet = apart(between(&mut rng, nearest.max(1.0), farthest));
    let (mut movers, mut now) = ([Mover::default(); 2], 0.0);
    move |t| {
        let dt = t - std::mem::replace(&mut now, t);
        for (index, mover) in movers.iter_mut().enumerate() {
            if t >= mover.until && feet[index].y == 0.0 {
                *mover = decide(&mut rng, style, index, gravity, t);
                if style.violent && rng.u8(..12) == 0 {
                    (feet[0].x, feet[1].x, feet[0].z, feet[1].z) =
                        (feet[1].x, feet[0].x, feet[1].z, feet[0].z);
                }
            }
            let line = ground::flatten(feet[1 - index] - feet[index]);
            let toward = vector::normalize_or(line, Vec3::x());
            let mut next = feet[index]
                + (toward * mover.walk[0] + ground::perpendicular(toward) * mover.walk[1]) * dt;
            let away = ground::flatten(next - feet[1 - index]);
            next += vector::normalize_or(away, -toward)
                * (away.norm().clamp(nearest, farthest) - away.norm());
            next.y = (next.y + (mover.rise - 0.5 * gravity * dt) * dt).max(0.0);
            mover.rise -= gravity * dt;
            feet[index] = next;
        }
        feet
    }
}

fn decide(rng: &mut Rng, style: Style, index: usize, gravity: f32, t: f32) -> Mover {
    let speed = style.walk_speed * if rng.bool() { 1.0 } else { -1.0 };
    let height = style.jump_height * if style.violent { rng.f32() } else { 1.0 };
    let (walk, rise) = match rng.u8(..7) {
        0 | 1 => ([speed, 0.0], 0.0),
        2 => ([0.0, style.sidestep_speeds[index].copysign(speed)], 0.0),
        3 => ([speed * f32::from(rng.bool()), 0.0], (2.0 * gravity * height).sqrt()),
        4 if style.violent => ([-between(rng, 5.0, 20.0), 0.0], (2.0 * gravity * height).sqrt()),
        _ => ([0.0; 2], 0.0),
    };
    Mover { walk, rise, until: t + between(rng, 0.25, 1.2) }
}
