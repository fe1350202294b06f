//! The guarantee: whatever the springs are doing, what is shown holds every subject.

use rig_math::scalar;

use super::{CameraConfig, measure::Extents, offset::Glide, smooth::Dolly};
use crate::soft;

/// The distance starts to give way this share of it before a subject would leave the safe frame.
/// It is less than the padding, so a camera at rest is not held.
const DISTANCE_CUSHION: f32 = 0.04;
/// The same for the anchor, for each metre of distance.
const ANCHOR_CUSHION: f32 = 0.018;
/// When a subject stops dead, the picture brakes at this many half-heights of it a second squared.
pub(super) const BRAKING: f32 = 100.0;

/// What the subjects add to the springs' distance and anchor.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Bound {
    pub(super) distance: Glide,
    pub(super) anchor: Glide,
}

impl Bound {
    /// The distance and the anchor to show. `turned` is the change of yaw in this step.
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        dolly: &Dolly,
        extents: Extents,
        [turned, dt]: [f32; 2],
    ) -> [f32; 2] {
        let (settings, wedge) = (&config.settings, &config.wedge);
        let (free, free_anchor) = (dolly.distance.value(), dolly.anchor.value());
        let braking = [BRAKING * config.lens * free, dt];
        // A lower anchor needs more distance for the sides, so allow for the lowest it can be.
        let low_anchor = scalar::min(free_anchor, extents.bottom + 0.5 * wedge.below * free);
        let for_width = extents.distance_for_width(config, low_anchor);
        let needed = scalar::max(for_width, extents.distance_for_height(config));
        // A view between ticks takes the straight way, so during a turn it is too near and a little
        // to one side. Both grow with the square of the turn, and so does this room for them.
        let spare = 1.0 + turned * turned;
        let more = soft::excess(needed * spare - free, DISTANCE_CUSHION * free);
        let more = self.distance.step(config, more, braking, |shown| scalar::max(shown, more));
        let distance = scalar::clamp(free + more, settings.min_distance_m, settings.max_distance_m);

        // A wider lens shows as much as a greater distance would.
        let reach = distance * (1.0 + dolly.zoom.value() / config.lens) / spare;
        let [down, up] = [extents.top - wedge.above * reach, extents.bottom + wedge.below * reach]
            .map(|anchor| anchor - free_anchor);
        let rise = soft::within(0.0, down, up, ANCHOR_CUSHION * reach);
        let rise = self.anchor.step(config, rise, braking, |shown| {
            let [least, most] =
                [if rise > 0.0 { rise } else { down }, if rise < 0.0 { rise } else { up }];
            if down < up { scalar::clamp(shown, least, most) } else { rise }
        });
        [distance, free_anchor + rise]
    }

    /// How far it holds the camera from its springs, in metres.
    pub(super) fn hold(&self) -> f32 {
        scalar::max(self.distance.shown.value, self.anchor.shown.value.abs())
    }
}
