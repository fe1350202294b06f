//! Where the ground is: as the game says, or else guessed from the feet.

use rig_anim::damp;
use rig_math::{Vec3, ground, scalar, vector};

use super::{
    CameraConfig,
    measure::Footprint,
    offset::UNSEEN,
    subjects::{self, Group, Member},
};
use crate::Scene;

/// The height of a floor. It drops with the feet at once but rises after them slowly, because feet
/// that rise have usually jumped and will be back.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Level {
    pub(super) height: f32,
    pub(super) climb_speed: f32,
}

impl Level {
    fn at(height: f32) -> Self {
        Self { height, climb_speed: 0.0 }
    }

    fn step(&mut self, feet: f32, given: Option<f32>, climb: f32, dt: f32) {
        let reached = given.unwrap_or(self.height + (self.climb_speed + 0.5 * climb * dt) * dt);
        *self = match reached < feet && given.is_none() {
            true => Self { height: reached, climb_speed: self.climb_speed + climb * dt },
            false => Self::at(scalar::min(reached, feet)),
        };
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Ground {
    /// The floors under the lowest subject and the highest.
    pub(super) low: Level,
    pub(super) high: Level,
    /// The floor that they last shared. One who falls does not take it down, nor one who flies up.
    pub(super) shared: f32,
}

/// What is under the lowest feet.
#[derive(Clone, Copy, Debug)]
pub(super) struct Below {
    /// The height of the ground, and how far down that is.
    pub(super) ground: f32,
    pub(super) air: f32,
    /// The game gave it, so no fall goes beyond it.
    pub(super) is_known: bool,
}

impl Ground {
    pub(super) fn under(&Footprint { feet: [low, high], .. }: &Footprint) -> Self {
        Self { low: Level::at(low), high: Level::at(high), shared: low }
    }

    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        group: &Group<'_>,
        footprint: &Footprint,
        dt: f32,
    ) -> Below {
        let (climb, [lowest, highest]) = (config.settings.climb_m_s2, footprint.feet);
        let (low, high) = group.grounds.unzip();
        self.low.step(lowest, low, climb, dt);
        self.high.step(highest, high, climb, dt);
        self.shared = scalar::clamp(self.shared, self.low.height, self.high.height);

        let ground = self.low.height;
        Below { ground, air: lowest - ground, is_known: low.is_some() }
    }

    pub(super) fn shift(&mut self, rise: f32) {
        self.low.height += rise;
        self.high.height += rise;
        self.shared += rise;
    }
}

/// The heights by which a ring-out is told.
#[derive(Clone, Copy, Debug)]
pub(super) struct Brink {
    pub(super) lost_below: f32,
    /// Anyone lower is falling too, as through a floor that has broken.
    pub(super) standing_above: f32,
}

impl Brink {
    pub(super) const NONE: Self = Self { lost_below: f32::MIN, standing_above: f32::MIN };
}

/// Watches the lowest feet, whether or not they have been let go.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Fall {
    pub(super) lowest: f32,
    is_falling: bool,
}

impl Fall {
    /// One who has landed is taken back, unless it is twice as far down as they were let go at.
    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        ground: &Ground,
        dt: f32,
    ) -> Brink {
        if dt > 0.0 {
            let feet = scene.subjects.iter().filter(|it| it.counts()).map(|it| it.body.feet.y);
            let lowest = feet.fold(ground.shared, scalar::min);
            *self = Self { lowest, is_falling: lowest < self.lowest };
        }
        let depth = config.settings.fall_m * if self.is_falling { 1.0 } else { 2.0 };
        let step_down = 0.1 * subjects::stride(config, dt) + UNSEEN * config.scale;
        Brink { lost_below: ground.shared - depth, standing_above: ground.shared - step_down }
    }
}

/// How the ground slopes, as far as walking on it has shown.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Slope {
    /// The rise for a metre along X and along Z.
    pub(super) rise: Vec3,
    /// The same as it was last learnt, at a stroke.
    learnt: Vec3,
    /// The game time since the feet were last looked at.
    waited_s: f32,
}

impl Slope {
    /// One who is over the `highest` ground that the game has given is flying, and shows nothing of it.
    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        members: &mut [Member],
        highest: Option<f32>,
        dt: f32,
    ) {
        /// Long enough for gravity to show, in seconds.
        const STRIDE_S: f32 = 0.1;
        if self.rise != self.learnt {
            let is_there = (self.rise - self.learnt).amax() < UNSEEN;
            self.rise = if is_there {
                self.learnt
            } else {
                damp(self.rise, self.learnt, 0.5 * STRIDE_S, dt)
            };
        }
        self.waited_s += dt;
        if self.waited_s >= STRIDE_S {
            for Member { body, trail, .. } in members {
                let [a, b, c] = *trail;
                if highest.is_none_or(|ground| body.feet.y < ground + body.radius) {
                    self.learn(config, [b - a, c - b, body.feet - c]);
                }
                *trail = [b, c, body.feet];
            }
            self.waited_s = 0.0;
        }
    }

    /// Learns from three strides, if they rise alike. Those of a jump do not, as it bends down.
    fn learn(&mut self, config: &CameraConfig, strides: [Vec3; 3]) {
        /// The steepest rise for a metre that is not stairs, and how far two strides may differ.
        const WALKABLE: [f32; 2] = [0.5, 0.03];
        let lengths = strides.map(|stride| vector::length(ground::flatten(stride)));
        let [first, second, now] = [0, 1, 2].map(|index| strides[index].y / lengths[index]);
        if now.abs() < WALKABLE[0]
            && [first, second].iter().all(|rise| (now - rise).abs() < WALKABLE[1])
        {
            // A metre of walking settles it.
            let (way, share) =
                (ground::flatten(strides[2]) / lengths[2], 3.0 * lengths[2] / config.scale);
            self.learnt += way * ((now - self.learnt.dot(&way)) * scalar::min(share, 0.5));
        }
    }
}
