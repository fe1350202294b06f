//! The point on the ground that the camera orbits.

use rig_math::{Vec3, scalar};

use super::{
    CameraConfig,
    motion::{Chaser, Filter, Strides},
};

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
        Vec3::new(self.x.value, self.ground, self.z.value)
    }

    /// The X and Z of the goal, once `centre` has pulled it on a leash as long as the dead zone.
    #[inline]
    pub(super) fn leash(&self, config: &CameraConfig, centre: Vec3) -> [f32; 2] {
        let (dx, dz) = (centre.x - self.x.goal, centre.z - self.z.goal);
        let (squared, leash) = (dx * dx + dz * dz, config.settings.dead_zone_m);
        if squared <= leash * leash + 1e-12 {
            return [self.x.goal, self.z.goal];
        }
        // Written so that the root and the division do not wait for each other.
        let pulled = 1.0 - scalar::sqrt(squared) * (leash / squared);
        [self.x.goal + dx * pulled, self.z.goal + dz * pulled]
    }

    #[inline]
    pub(super) fn pan(&mut self, [x, z]: [f32; 2], strides: &Strides) {
        self.x.chase(strides, Filter::Pan, x);
        self.z.chase(strides, Filter::Pan, z);
    }

    /// Moves the ground toward the lowest feet, and gives how far it rose, if it had to move.
    #[inline]
    pub(super) fn climb(&mut self, config: &CameraConfig, feet: f32, dt: f32) -> Option<f32> {
        if feet == self.ground && self.climb_speed == 0.0 {
            return None;
        }
        let (before, gain) = (self.ground, config.settings.climb_m_s2 * dt);
        let reached = before + (self.climb_speed + 0.5 * gain) * dt;
        let change = if reached < feet { gain } else { -CLIMB_BRAKING * gain };
        self.climb_speed = scalar::max(self.climb_speed + change, 0.0);
        self.ground = scalar::min(reached, feet);
        Some(self.ground - before)
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.x.shift(offset.x);
        self.z.shift(offset.z);
        self.ground += offset.y;
    }
}
