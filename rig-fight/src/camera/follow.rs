//! The camera that follows the subjects, before the stage, shots and shake have their say.

use rig_math::{Quat, Vec3, nalgebra::Quaternion, scalar};

use super::{
    CameraConfig, Placement,
    dolly::Dolly,
    forecast::Forecast,
    measure::{Bearing, Extents, Footprint},
    motion::Strides,
    pivot::Pivot,
    turn::Turn,
};
use crate::{Scene, subject::Group, trig};

/// How fast the subjects' centre or spread can change without a teleport, in m/s.
const FASTEST_TRAVEL: f32 = 30.0;
/// A step longer than this has no smoothness to save, so looking ahead would only overshoot.
const LONGEST_FORECAST_S: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Follow {
    footprint: Footprint,
    bearing: Bearing,
    pivot: Pivot,
    turn: Turn,
    forecast: Forecast,
    dolly: Dolly,
    aspect: f32,
}

pub(super) struct Followed {
    pub(super) placement: Placement,
    /// It started afresh, with no motion from before.
    pub(super) settled: bool,
    /// The subjects are inside the safe frame.
    pub(super) fits: bool,
}

impl Follow {
    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        group: &Group<'_>,
        settle: bool,
        strides: &Strides,
    ) -> Followed {
        let (dt, settings) = (strides.dt, &config.settings);
        let width = config.lens * scene.aspect * config.safe_frame().right;
        let per_width = 1.0 / width;
        let footprint = Footprint::of(group, self.bearing);
        let leash = self.pivot.leash(config, footprint.centre);
        let distance = scalar::max(self.distance(), settings.min_distance_m);
        let wanted_yaw = scene.wanted_yaw().unwrap_or(self.turn.yaw.goal);
        // The loss of a subject leaves the others in view, so it can be eased.
        let teleported = footprint.count >= self.footprint.count
            && footprint.has_jumped(&self.footprint, settings.teleport_m + FASTEST_TRAVEL * dt);
        let settled = settle || teleported || self.turn.needs_cut(wanted_yaw);
        let resumes = footprint.count == self.footprint.count && scene.aspect == self.aspect;
        (self.footprint, self.aspect) = (footprint, scene.aspect);

        if settled {
            self.settle_on(group, wanted_yaw);
        } else if dt > 0.0 {
            self.pivot.pan(leash, strides);
            if let Some(rise) = self.pivot.climb(config, footprint.centre.y, dt) {
                self.dolly.anchor.shift(-rise);
            }
            self.turn.step(wanted_yaw, scene.axis, config.turn_limit, strides);
        }

        let half_yaw = trig::half_sin_cos(self.yaw());
        self.bearing = Bearing::from_half(half_yaw);
        let extents = Extents::of(group, config, self.pivot.position(), self.bearing, width);

        if settled || !resumes || dt > LONGEST_FORECAST_S {
            self.forecast = Forecast::at_rest(extents);
        }
        if settled {
            self.dolly = Dolly::at_rest(config, extents, per_width);
        } else if dt > 0.0 {
            self.forecast.step(extents, strides);
            self.dolly.step(config, &self.forecast, per_width, strides);
        }
        let fits =
            self.dolly.clamp(config, extents, per_width, (self.turn.yaw.velocity * dt, distance));
        Followed { placement: self.place(config, half_yaw, extents), settled, fits }
    }

    #[cold]
    fn settle_on(&mut self, group: &Group<'_>, yaw: f32) {
        self.turn = Turn::at_rest(yaw);
        let bearing = Bearing::from_half(trig::half_sin_cos(self.yaw()));
        self.footprint = Footprint::of(group, bearing);
        self.pivot = Pivot::at_rest(self.footprint.centre);
    }

    #[inline]
    fn place(&self, config: &CameraConfig, (sin, cos): (f32, f32), extents: Extents) -> Placement {
        let (pivot, distance) = (self.pivot.position(), self.distance());
        let height = self.dolly.anchor.value + config.wedge.slope * distance;
        let (down, level) = config.half_tilt;
        let rotation = Quaternion::new(cos * level, -cos * down, sin * level, sin * down);
        Placement {
            eye: pivot + self.bearing.to_world(Vec3::new(0.0, height, distance)),
            rotation: Quat::new_unchecked(rotation),
            fov: config.fov,
            focus: pivot + Vec3::y() * (0.5 * (extents.top + extents.bottom)),
        }
    }

    #[inline]
    pub(super) fn yaw(&self) -> f32 {
        self.turn.yaw.value
    }

    /// The yaw that it is turning to.
    pub(super) fn goal_yaw(&self) -> f32 {
        self.turn.yaw.goal
    }

    #[inline]
    pub(super) fn distance(&self) -> f32 {
        self.dolly.distance.value
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.footprint.centre += offset;
        self.pivot.shift(offset);
    }
}

#[cfg(feature = "serde")]
impl crate::sound::Sound for Follow {
    fn is_sound(&self) -> bool {
        let Self { footprint, bearing, pivot, turn, forecast, dolly, aspect } = self;
        let chasers = [pivot.x, pivot.z, turn.yaw, dolly.distance, dolly.anchor];
        bearing.sin * bearing.sin + bearing.cos * bearing.cos < 1.01
            && turn.yaw.value.abs() <= core::f32::consts::PI
            && crate::sound::are_sound(&[
                chasers.map(|chaser| [chaser.value, chaser.velocity, chaser.goal]).as_flattened(),
                footprint.centre.as_slice(),
                &[footprint.spread, footprint.rise, pivot.ground, pivot.climb_speed],
                &[dolly.wanted, dolly.surplus, *aspect],
                &forecast.last,
                &forecast.trail,
            ])
    }
}
