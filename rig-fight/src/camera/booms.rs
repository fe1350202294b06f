//! The views that the camera may take when the stage is in its way.
//!
//! ```text
//!   from the side                |
//!                        last .  |        With less room behind it the eye comes in along a
//!                      resort  . |        curve that ends above the subjects, and the lens
//!                                | .      widens to keep them the same size. It never comes
//!                     O   O      |    .   nearer than about half of its usual distance.
//!                    /|\ /|\     |        '  .    .    . open stage
//!   -----------------/-\-/-\-----+--
//! ```

use rig_math::{Vec3, ground, rotation, scalar, vector};

/// One way to hold the camera. All zeros is the open stage's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Boom {
    /// Aside, as a share of the most that is allowed.
    pub(super) turn: f32,
    /// Up, for each metre of distance.
    pub(super) rise: f32,
    /// In, as a share of the distance.
    pub(super) squeeze: f32,
}

impl Boom {
    /// What it costs in itself, where losing the whole distance costs 1.
    pub(super) const fn cost(&self) -> f32 {
        0.3 * self.turn.abs() + 0.5 * self.rise + self.squeeze
    }
}

/// Every boom, cheapest first.
pub(super) static BOOMS: [Boom; 7 * 18 + 1] = {
    let turns = [0.0, 1.0, -1.0, 2.0, -2.0, 3.0, -3.0];
    // Each of the first three squeezes has every rise. The others rise by the curve alone,
    // and the last is straight overhead.
    let (rises, squeezes) = ([0.0, 0.15, 0.3, 0.5, 1.0], [0.0, 0.2, 0.35, 0.5, 0.65, 0.8, 1.0]);
    let (mut all, mut count) = ([Boom { turn: 0.0, rise: 0.0, squeeze: 0.0 }; _], 0);
    while count < all.len() {
        let (turn, row, mut place) = (turns[count % 7] / 3.0, count / 7, count);
        let (rise, squeeze) = if row < 15 { (row % 5, row / 5) } else { (0, row - 12) };
        let boom = Boom { turn, rise: rises[rise], squeeze: squeezes[squeeze] };
        while place > 0 && all[place - 1].cost() > boom.cost() {
            (all[place], place) = (all[place - 1], place - 1);
        }
        (all[place], count) = (boom, count + 1);
    }
    all
};

/// The level part of `arm`, turned by `yaw`.
pub(super) fn turned(arm: Vec3, yaw: f32) -> Vec3 {
    let level = ground::flatten(arm);
    if yaw == 0.0 { level } else { rotation::from_yaw(yaw) * level }
}

pub(super) fn level(offset: Vec3) -> f32 {
    vector::length(ground::flatten(offset))
}

/// How far to lift an eye that wanted to be `arm` from the pivot, and has come in to `distance`.
pub(super) fn curve(arm: Vec3, distance: f32) -> f32 {
    /// The eye starts to rise once it has lost this share of its distance.
    const RISE_FROM: f32 = 0.3;
    /// With no room at all it is this share of its distance above the pivot.
    const OVERHEAD: f32 = 0.75;
    let length = scalar::max(vector::length(arm), f32::EPSILON);
    let lost = (level(arm) - distance) / length;
    let overhead = scalar::max(OVERHEAD * length - arm.y, 0.0);
    overhead * scalar::smoothstep((lost - RISE_FROM) / (1.0 - RISE_FROM))
}
