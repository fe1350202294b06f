//! The point on the ground that the camera orbits.

use rig_anim::SpringStep;
use rig_math::{Vec3, scalar};

use super::{CameraConfig, motion::Chaser};

/// How many times faster the climb slows down than it speeds up.
const CLIMB_BRAKING: f32 = 8.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Pivot {
    pub(super) x: Chaser,
    pub(super) z: Chaser,
    /// The guessed height of the ground. It drops with the lowest feet at once but rises after
    /// them slowly, because feet that rise have usually jumped and will be back.
    pub(super) ground: f32,
    pub(super) climb_speed: f32,
}

impl Pivot {
    pub(super) fn at_rest(centre: Vec3) -> Self {
        let (x, z) = (Chaser::at_rest(centre.x), Chaser::at_rest(centre.z));
        Self { x, z, ground: centre.y, climb_speed: 0.0 }
    }

    #[inline]
    pub(super) fn position(&self) -> Vec3 {
        Vec3::new(self.x.value(), self.ground, self.z.value())
    }

    /// `centre` is the middle of the subjects, at the height of the lowest feet.
    #[inline]
    pub(super) fn step(&mut self, config: &CameraConfig, centre: Vec3, dt: f32) {
        // The goal is on a leash as long as the dead zone.
        let (dx, dz) = (centre.x - self.x.goal, centre.z - self.z.goal);
        let (length, leash) = (scalar::sqrt(dx * dx + dz * dz), config.settings.dead_zone_m);
        let pulled = if length > leash { 1.0 - leash / length } else { 0.0 };
        let step = SpringStep::from_rate(config.rates.pan, dt);
        self.x.chase(&step, self.x.goal + dx * pulled);
        self.z.chase(&step, self.z.goal + dz * pulled);

        let gain = config.settings.climb_m_s2 * dt;
        let reached = self.ground + (self.climb_speed + 0.5 * gain) * dt;
        let change = if reached < centre.y { gain } else { -CLIMB_BRAKING * gain };
        self.climb_speed = scalar::max(self.climb_speed + change, 0.0);
        self.ground = scalar::min(reached, centre.y);
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.x.shift(offset.x);
        self.z.shift(offset.z);
        self.ground += offset.y;
    }
}
