//! The camera's distance and height: smooth toward a roomy picture, then clamped to a safe one.

use rig_anim::SpringStep;
use rig_math::scalar;

use super::{
    CameraConfig,
    forecast::Forecast,
    measure::Extents,
    motion::{Chaser, Decay},
};

/// Height gets this share of the padding. Jumps slow down by themselves; retreats do not.
const HEIGHT_PADDING: f32 = 0.7;
/// The most of the picture's height that the anchor plans for, so that it never crowds the feet.
const FULLEST: f32 = 0.95;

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
    (side * per_width - anchor * config.tilt.0) * config.wedge.per_depth
}

/// The distance that shows `extents` with padding.
#[inline]
fn roomy_distance(config: &CameraConfig, extents: Extents, per_width: f32) -> f32 {
    let (settings, height) = (&config.settings, extents.top - extents.bottom);
    let anchor = extents.bottom + settings.floor_share * height;
    let for_side = distance_for_side(config, extents.side, anchor, per_width);
    let for_height = height * config.wedge.per_height;
    let padded = scalar::max(
        for_side * (1.0 + settings.padding),
        for_height * (1.0 + HEIGHT_PADDING * settings.padding),
    );
    // Reaching past the limits by the dead zone lets the camera come to rest right on them.
    let slack = settings.zoom_dead_zone_m;
    scalar::clamp(padded, settings.min_distance_m - slack, settings.max_distance_m + slack)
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

impl Dolly {
    pub(super) fn at_rest(config: &CameraConfig, extents: Extents, per_width: f32) -> Self {
        let wanted = within_limits(config, roomy_distance(config, extents, per_width));
        let anchor = Chaser::at_rest(balanced_anchor(config, extents, wanted));
        Self { distance: Chaser::at_rest(wanted), anchor, wanted, surplus: 0.0 }
    }

    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        forecast: &Forecast,
        per_width: f32,
        dt: f32,
    ) {
        let (settings, rates) = (&config.settings, &config.rates);
        let ahead = forecast.ahead(settings.look_ahead_s);
        let (roomy, slack) = (roomy_distance(config, ahead, per_width), settings.zoom_dead_zone_m);
        let wanted =
            within_limits(config, scalar::clamp(self.wanted, roomy - slack, roomy + slack));
        let surplus = Decay::over(rates.come_back * dt).gap(self.surplus, self.wanted - wanted);
        (self.wanted, self.surplus) = (wanted, scalar::max(surplus, 0.0));

        let before = self.distance.spring;
        let limit =
            scalar::max(settings.pull_out_limit_m_s2, self.urgency(config, forecast, per_width));
        self.distance.chase(&SpringStep::from_rate(rates.pull_out, dt), wanted + self.surplus);
        self.distance.limit(before, limit, rates.pull_out, dt);

        // The anchor trails its goal, so it plans for the distance that there will be by then.
        let gaining = scalar::max(self.distance.spring.velocity, 0.0) * settings.height_half_life_s;
        // It also sinks ahead of a falling fighter, so that a landing is not cramped at the bottom.
        let fall = scalar::min(forecast.top_speed(), 0.0) * settings.look_ahead_s;
        let ahead = Extents { top: scalar::max(ahead.top + fall, ahead.bottom), ..ahead };
        let anchor = balanced_anchor(config, ahead, self.distance.value() + gaining);
        self.anchor.chase(&SpringStep::from_rate(rates.height, dt), anchor);
    }

    /// The steady acceleration that would just keep a subject who is flying sideways in view.
    #[inline]
    fn urgency(&self, config: &CameraConfig, forecast: &Forecast, per_width: f32) -> f32 {
        /// Keeps the result finite at the edge of the frame, in metres.
        const LEAST_GAP: f32 = 0.05;
        let side = forecast.ahead(0.0).side;
        let gap =
            self.distance.value() - distance_for_side(config, side, self.anchor.value(), per_width);
        let needed_speed = forecast.side_speed() * per_width * config.wedge.per_depth;
        let closing = scalar::max(needed_speed - self.distance.spring.velocity, 0.0);
        0.5 * closing * closing / scalar::max(gap, LEAST_GAP)
    }

    /// Moves just far enough to show `extents`. Gives false if the greatest distance is too short.
    #[inline]
    pub(super) fn clamp(
        &mut self,
        config: &CameraConfig,
        extents: Extents,
        per_width: f32,
    ) -> bool {
        let (wedge, farthest) = (&config.wedge, config.settings.max_distance_m);
        let for_height = (extents.top - extents.bottom) * wedge.per_height;
        let distance = within_limits(config, scalar::max(self.distance.value(), for_height));
        let lowest = extents.top - wedge.above * distance;
        let highest = extents.bottom + wedge.below * distance;
        let anchor = if lowest > highest {
            0.5 * (lowest + highest)
        } else {
            scalar::clamp(self.anchor.value(), lowest, highest)
        };
        let for_side = distance_for_side(config, extents.side, anchor, per_width);
        self.anchor.spring.value = anchor;
        self.distance.spring.value = scalar::clamp(for_side, distance, farthest);
        scalar::max(for_side, for_height) <= farthest
    }
}
