//! How much of the height between the fighters is a jump, and not the ground.

use rig_math::scalar;

use super::AxisConfig;

/// A height difference that changes by less than this, in metres, is staying as it is.
const STEADY: f32 = 0.05;

/// The height of player two over player one, less what their floors account for.
pub(super) fn over_known_ground(rise: f32, ground_rise: f32) -> f32 {
    // A jump up to an opponent's ledge passes over nobody, so the result is never beyond `rise`.
    scalar::clamp(rise - ground_rise, scalar::min(rise, 0.0), scalar::max(rise, 0.0))
}

/// The height difference when it last changed, and the game time since.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Steady {
    pub(super) rise: f32,
    pub(super) for_s: f32,
}

impl Steady {
    /// Longer than any `ground_s`.
    pub(super) const LONG_S: f32 = 60.0;

    /// Gives `rise`, or 0 if it has lasted: a step, a slope, or a fighter stuck to a wall.
    pub(super) fn unless_lasting(&mut self, config: &AxisConfig, rise: f32, dt: f32) -> f32 {
        if (rise - self.rise).abs() > STEADY * config.scale {
            *self = Self { rise, for_s: 0.0 };
        }
        self.for_s = scalar::min(self.for_s + dt, Self::LONG_S);
        let rules = &config.sized;
        if self.for_s > rules.ground_s && rise.abs() <= rules.ground_step_m { 0.0 } else { rise }
    }
}
