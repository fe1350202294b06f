//! The camera's distance and height: smooth toward a roomy picture, then clamped to a safe one.

use rig_math::scalar;

use super::{
    CameraConfig,
    forecast::Forecast,
    measure::Extents,
    motion::{Chaser, Filter, Strides},
};

/// The most of the picture's height that the anchor plans for, so that it never crowds the feet.
const FULLEST: f32 = 0.98;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Dolly {
    /// The eye's distance from the pivot, along the ground.
    pub(super) distance: Chaser,
    /// The anchor's height over the pivot; see [`Wedge`](super::config::Wedge).
    pub(super) anchor: Chaser,
    /// The distance wanted, after the dead zone.
    pub(super) wanted: f32,
    /// How much further out than that the slow return still is.
    pub(super) surplus: f32,
}

/// The least distance that shows `side` through a safe frame of half width `1 / per_width`.
#[inline]
fn distance_for_side(config: &CameraConfig, side: f32, anchor: f32, per_width: f32) -> f32 {
    side * (per_width * config.wedge.per_depth) - anchor * config.tilt.0 * config.wedge.per_depth
}

/// The distance that shows `extents` with padding.
#[inline]
fn roomy_distance(config: &CameraConfig, extents: Extents, anchor: f32, per_width: f32) -> f32 {
    let for_side = distance_for_side(config, extents.side, anchor, per_width);
    scalar::max(for_side * config.width_room, (extents.top - extents.bottom) * config.height_room)
}

/// The anchor that shares the spare height between floor and sky.
#[inline]
fn balanced_anchor(config: &CameraConfig, extents: Extents, distance: f32) -> f32 {
    let share = config.settings.floor_share * (extents.top - extents.bottom);
    extents.bottom + scalar::min(share, FULLEST * config.wedge.below * distance)
}

#[inline]
fn within_limits(config: &CameraConfig, distance: f32) -> f32 {
    scalar::clamp(distance, config.settings.min_distance_m, config.settings.max_distance_m)
}

/// The steady acceleration that would just keep a subject who is flying outward in view.
#[inline]
fn urgency(
    config: &CameraConfig,
    forecast: &Forecast,
    distance: Chaser,
    anchor: f32,
    per_width: f32,
) -> f32 {
    /// Keeps the result finite at the edge of the frame, in metres.
    const LEAST_GAP: f32 = 0.05;
    /// A rising subject is trusted to slow down this hard, in m/s², as in a snappy jump.
    const GRAVITY: f32 = 37.0;
    /// The anchor trails, so a little more height is needed than the subjects take up.
    const SPARE_HEIGHT: f32 = 1.02;
    let to_outrun = |needed: f32, speed: f32| {
        let closing = scalar::max(speed - distance.velocity, 0.0);
        0.5 * closing * closing / scalar::max(distance.value - needed, LEAST_GAP)
    };
    let (now, wedge) = (forecast.ahead(0.0), &config.wedge);
    let for_side = distance_for_side(config, now.side, anchor, per_width);
    let sideways = to_outrun(for_side, forecast.side_speed() * per_width * wedge.per_depth);
    let upward = to_outrun(
        (now.top - now.bottom) * wedge.per_height * SPARE_HEIGHT,
        forecast.top_speed() * wedge.per_height,
    );
    scalar::max(sideways, upward - GRAVITY * wedge.per_height)
}

impl Dolly {
    pub(super) fn at_rest(config: &CameraConfig, extents: Extents, per_width: f32) -> Self {
        let anchor = balanced_anchor(config, extents, config.settings.max_distance_m);
        let wanted = within_limits(config, roomy_distance(config, extents, anchor, per_width));
        let anchor = Chaser::at_rest(balanced_anchor(config, extents, wanted));
        Self { distance: Chaser::at_rest(wanted), anchor, wanted, surplus: 0.0 }
    }

    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        forecast: &Forecast,
        per_width: f32,
        strides: &Strides,
    ) {
        let (settings, dt) = (&config.settings, strides.dt);
        let ahead = forecast.ahead(settings.look_ahead_s);
        let roomy = roomy_distance(config, ahead, self.anchor.value, per_width);
        let slack = settings.zoom_dead_zone_m;
        let wanted =
            within_limits(config, scalar::clamp(self.wanted, roomy - slack, roomy + slack));
        let surplus = strides.gap(Filter::Return, self.surplus, self.wanted - wanted);
        (self.wanted, self.surplus) = (wanted, scalar::max(surplus, 0.0));

        let (before, limit) = (self.distance, settings.pull_out_limit_m_s2);
        self.distance.chase(strides, Filter::PullOut, wanted + self.surplus);
        if self.distance.exceeded(before, limit, dt) {
            let urgency = urgency(config, forecast, before, self.anchor.value, per_width);
            self.distance.limit(before, scalar::max(limit, urgency), strides, Filter::PullOut);
        }

        // The anchor trails its goal, so it plans for the distance that there will be by then.
        let gaining = scalar::max(before.velocity, 0.0) * (settings.height_half_life_s + 2.0 * dt);
        // It also sinks ahead of a falling fighter, so that a landing is not cramped at the bottom.
        let fall = scalar::min(forecast.top_speed(), 0.0) * settings.look_ahead_s;
        let ahead = Extents { top: scalar::max(ahead.top + fall, ahead.bottom), ..ahead };
        let anchor = balanced_anchor(config, ahead, before.value + gaining);
        self.anchor.chase(strides, Filter::Height, anchor);
    }

    /// Moves just far enough to show `extents`. Gives false if the greatest distance is too short.
    ///
    /// `turned` is the change of yaw in this step, and `before` the distance at its start.
    #[inline]
    pub(super) fn clamp(
        &mut self,
        config: &CameraConfig,
        extents: Extents,
        per_width: f32,
        (turned, before): (f32, f32),
    ) -> bool {
        let (distance, anchor) = (self.distance.value, self.anchor.value);
        let is_safe = extents.top <= anchor + config.wedge.above * distance
            && extents.bottom >= anchor - config.wedge.below * distance
            && distance_for_side(config, extents.side, anchor, per_width) <= distance
            && distance == within_limits(config, distance);
        is_safe || self.make_safe(config, extents, per_width, (turned, before))
    }

    #[cold]
    fn make_safe(
        &mut self,
        config: &CameraConfig,
        extents: Extents,
        per_width: f32,
        (turned, before): (f32, f32),
    ) -> bool {
        let (wedge, farthest) = (&config.wedge, config.settings.max_distance_m);
        let for_height = (extents.top - extents.bottom) * wedge.per_height;
        let distance = within_limits(config, scalar::max(self.distance.value, for_height));
        let lowest = extents.top - wedge.above * distance;
        let highest = extents.bottom + wedge.below * distance;
        let anchor = if lowest > highest {
            0.5 * (lowest + highest)
        } else {
            scalar::clamp(self.anchor.value, lowest, highest)
        };
        let for_side = distance_for_side(config, extents.side, anchor, per_width);
        self.anchor.value = anchor;
        // Turning while the distance changes swings a view between ticks off its pivot, by up to a
        // quarter of the product of the two. Room at this end of the step makes up for that.
        let swing = turned.abs() * (scalar::max(for_side, distance) - before).abs();
        self.distance.value = scalar::clamp(for_side + swing * per_width, distance, farthest);
        scalar::max(for_side, for_height) <= farthest
    }
}
