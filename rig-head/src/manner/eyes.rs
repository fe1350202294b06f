//! Where the eyes look. It is kept in model space, so nothing that the head does moves it.

use core::f32::consts::TAU;

use rig_math::{Vec3, scalar};

use super::length;
use super::stance::{Stance, way};
use crate::HeadConfig;
use crate::aim::Angles;
use crate::random::Random;

/// The seconds for which the eyes rest between two small saccades.
const FIXATIONS_S: [f32; 2] = [0.4, 2.0];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Eyes {
    /// The unit direction of the line of sight.
    pub(super) sight: Vec3,
    /// The yaw and pitch by which the latest small saccade is off the target.
    aside: [f32; 2],
    saccade_in_s: f32,
}

impl Eyes {
    /// Gives the angle that they had to go, and the angle that is left.
    pub(super) fn step(
        &mut self,
        config: &HeadConfig,
        stance: &Stance,
        wanted: Angles<f32>,
        random: &mut Random,
        dt: f32,
    ) -> [f32; 2] {
        self.saccade_in_s = scalar::min(self.saccade_in_s, FIXATIONS_S[1]) - dt;
        if self.saccade_in_s <= 0.0 {
            let size = random.between([0.3, 1.0]) * config.settings().saccade_deg.to_radians();
            let (sin, cos) = scalar::sin_cos(random.between([0.0, TAU]));
            // Eyes wander twice as far sideways as up and down.
            self.aside = [size * cos, 0.5 * size * sin];
            self.saccade_in_s = random.between(FIXATIONS_S);
        }
        let goal = wanted + Angles { yaw: self.aside[0], pitch: self.aside[1] };
        let way = way(stance.angles(self.sight), goal);
        let left = way * scalar::exp2(-dt * config.eye_rate);
        self.sight = stance.direction(goal - left);
        [way, left].map(length)
    }

    pub(super) fn sum(&self) -> f32 {
        self.sight.norm_squared() + self.aside[0] + self.aside[1] + self.saccade_in_s
    }
}
