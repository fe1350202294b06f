//! The springs that pan, dolly and zoom toward a roomy picture. They run free: nothing here makes
//! sure that anyone is in view.

use rig_anim::damp;
use rig_math::{Vec3, ground, nalgebra::Vector4, scalar, vector};

use super::{CameraConfig, follower::Follower, ground::Below, measure::Extents};

/// Speeds are averaged with this half-life: enough to ignore jitter and the edges of stairs, and
/// short enough to catch a take-off in its first frames.
const AVERAGING_S: f32 = 0.045;
/// A step longer than this has no smoothness to save, so looking ahead would only overshoot.
const LONGEST_FORECAST_S: f32 = 0.15;
/// A fall is foreseen this many times further ahead. It speeds up, and has less room than a jump.
const FALL_LEAD: f32 = 1.45;
/// A sinking top is believed this far, which keeps a long fall from pulling the camera out.
const SINKING_TOP: f32 = 0.5;

/// Moves the pivot after `centre`, which pulls its goal on a leash as long as the dead zone.
pub(super) fn pan(pivot: &mut Follower<Vec3>, config: &CameraConfig, centre: Vec3, dt: f32) {
    let (behind, leash) = (ground::flatten(pivot.goal - centre), config.settings.dead_zone_m);
    let length = vector::length(behind);
    let level = if length > leash { centre + behind * (leash / length) } else { pivot.goal };
    pivot.follow(Vec3::new(level.x, centre.y, level.z), config.settings.pan_half_life_s, dt);
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Dolly {
    /// Follows the top, the bottom, the depth and the ground closely, for their speeds.
    pub(super) trend: Follower<Vector4<f32>>,
    /// The distance wanted, after the dead zone; and the same after the slow return.
    pub(super) wanted: f32,
    pub(super) kept: f32,
    /// The eye's distance from the pivot, along the ground.
    pub(super) distance: Follower<f32>,
    /// The anchor's height in the world; see [`Wedge`](super::config::Wedge).
    pub(super) anchor: Follower<f32>,
    /// What is added to the tangent of half the field of view, for the distance that is not allowed.
    pub(super) zoom: Follower<f32>,
}

impl Dolly {
    pub(super) fn at_rest(config: &CameraConfig, extents: Extents, below: Below) -> Self {
        let (wanted, anchor) = compose(config, foreseen(config, extents, below, Vector4::zeros()));
        let wanted = scalar::max(wanted, extents.least);
        let (distance, zoom) = within_reach(config, wanted);
        let [distance, anchor, zoom] = [distance, anchor, zoom].map(Follower::at_rest);
        Self {
            trend: Follower::at_rest(edges(extents, below)),
            wanted,
            kept: wanted,
            distance,
            anchor,
            zoom,
        }
    }

    /// Forgets the speeds, for extents that have changed although nobody moved.
    pub(super) fn restart_trend(&mut self, extents: Extents, below: Below) {
        self.trend = Follower::at_rest(edges(extents, below));
    }

    pub(super) fn step(&mut self, config: &CameraConfig, extents: Extents, below: Below, dt: f32) {
        let settings = &config.settings;
        self.trend.follow(edges(extents, below), AVERAGING_S, dt);
        let ahead_s = if dt > LONGEST_FORECAST_S { 0.0 } else { settings.look_ahead_s };
        let moved = self.trend.spring.velocity * ahead_s;
        let (roomy, anchor) = compose(config, foreseen(config, extents, below, moved));

        let slack = settings.zoom_dead_zone_m;
        let wanted = scalar::clamp(self.wanted, roomy - slack, roomy + slack);
        let wanted = scalar::max(wanted, extents.least);
        let returned =
            damp(self.kept, 0.5 * (self.wanted + wanted), settings.return_half_life_s, dt);
        (self.wanted, self.kept) = (wanted, scalar::max(returned, wanted));

        let (distance, zoom) = within_reach(config, self.kept);
        self.distance.follow(distance, settings.pull_out_half_life_s, dt);
        if self.zoom != Follower::at_rest(zoom) {
            self.zoom.follow(zoom, settings.pull_out_half_life_s, dt);
        }
        self.anchor.follow(anchor, settings.height_half_life_s, dt);
    }

    /// Multiplies its distances.
    pub(super) fn scale(&mut self, by: f32) {
        let Self { wanted, kept, distance: Follower { spring, goal }, .. } = self;
        [wanted, kept, goal, &mut spring.value].into_iter().for_each(|distance| *distance *= by);
    }

    pub(super) fn shift(&mut self, rise: f32) {
        self.anchor.shift(rise);
        self.trend.shift(Vector4::new(rise, rise, 0.0, rise));
    }
}

fn edges(extents: Extents, below: Below) -> Vector4<f32> {
    Vector4::new(extents.top, extents.bottom, extents.depth, below.ground)
}

/// The extents once each edge that is going outward has `moved`. They take in the ground under a
/// jump, so that a landing is no surprise.
fn foreseen(config: &CameraConfig, now: Extents, below: Below, moved: Vector4<f32>) -> Extents {
    let [top, bottom, depth, ground] = moved.into();
    let fall =
        scalar::min(scalar::max(-bottom * FALL_LEAD, config.settings.ground_reach_m), below.air);
    let sinking = if below.is_known { 0.0 } else { scalar::max(-ground * FALL_LEAD, 0.0) };
    Extents {
        top: now.top + scalar::max(top, SINKING_TOP * top),
        bottom: now.bottom - fall - sinking,
        depth: now.depth + scalar::max(depth, 0.0),
        ..now
    }
}

/// The distance that shows `extents` with padding, and the anchor that shares the spare height
/// between floor and sky.
fn compose(config: &CameraConfig, extents: Extents) -> (f32, f32) {
    let anchor = scalar::lerp(extents.bottom, extents.top, config.settings.floor_share);
    let tight = scalar::max(
        extents.distance_for_width(config, anchor),
        extents.distance_for_height(config),
    );
    (tight * (1.0 + config.settings.padding), anchor)
}

/// The distance that is allowed, and the zoom that makes up for the rest of `wanted`.
fn within_reach(config: &CameraConfig, wanted: f32) -> (f32, f32) {
    let distance = scalar::min(wanted, config.settings.max_distance_m);
    (
        distance,
        scalar::min(config.lens * (wanted / distance - 1.0), config.widest_lens - config.lens),
    )
}
