//! Looking ahead from positions alone.

use rig_math::scalar;

use super::{
    measure::Extents,
    motion::{Filter, Strides},
};

/// Speeds are averaged over about this long: enough to ignore a centimetre of jitter, and short
/// enough to catch a take-off in its first frames.
pub(super) const AVERAGING_S: f32 = 0.025;
/// The fastest outward speed that is believed, in m/s. A shove of a metre in one tick would
/// otherwise send the camera far away.
const FASTEST: f32 = 16.0;

/// How fast the top, the bottom and the side of the subjects are moving outward.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Forecast {
    pub(super) last: [f32; 3],
    /// How far an averaged copy trails each, which is its speed times the averaging time.
    pub(super) trail: [f32; 3],
}

#[inline]
fn outward(extents: Extents) -> [f32; 3] {
    [extents.top, -extents.bottom, extents.side]
}

impl Forecast {
    pub(super) fn at_rest(extents: Extents) -> Self {
        Self { last: outward(extents), trail: [0.0; 3] }
    }

    #[inline]
    pub(super) fn step(&mut self, extents: Extents, strides: &Strides) {
        const MOST: f32 = FASTEST * AVERAGING_S;
        let now = outward(extents);
        self.trail = core::array::from_fn(|edge| {
            scalar::clamp(
                strides.gap(Filter::Averaging, self.trail[edge], now[edge] - self.last[edge]),
                -MOST,
                MOST,
            )
        });
        self.last = now;
    }

    /// The top's outward speed in m/s.
    #[inline]
    pub(super) fn top_speed(&self) -> f32 {
        self.trail[0] * (1.0 / AVERAGING_S)
    }

    /// The side's outward speed in m/s.
    #[inline]
    pub(super) fn side_speed(&self) -> f32 {
        self.trail[2] * (1.0 / AVERAGING_S)
    }

    /// The extents `seconds` from now, if whatever is moving outward keeps going.
    #[inline]
    pub(super) fn ahead(&self, seconds: f32) -> Extents {
        let gain = seconds * (1.0 / AVERAGING_S);
        let edge = |edge: usize| self.last[edge] + scalar::max(self.trail[edge], 0.0) * gain;
        Extents { top: edge(0), bottom: -edge(1), side: edge(2) }
    }
}
