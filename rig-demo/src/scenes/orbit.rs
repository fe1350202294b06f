//! A camera that the mouse drags round a point.

use std::f32::consts::{FRAC_PI_2, PI};

use rig_math::{Orbit, Vec3, View};

/// The turn for each point that the mouse moves, in radians.
pub(super) const TURN_PER_POINT: f32 = 0.007;
/// How near the camera may come to straight above or below, in radians.
const POLE_GAP: f32 = 0.05;
/// The furthest that it zooms out, in metres, which is beyond the edge of the largest crowd.
const FURTHEST_M: f32 = 800.0;
/// The camera stops this far above the floor, in metres.
const FLOOR_GAP_M: f32 = 0.15;

/// What the mouse did in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Drag {
    /// Points moved to the right and down, with a button held.
    pub moved: [f32; 2],
    /// Points scrolled; positive comes closer.
    pub scrolled: f32,
}

impl Drag {
    /// `orbit` after this drag.
    pub fn apply(self, orbit: Orbit) -> Orbit {
        Orbit::new(
            orbit.alpha - self.moved[0] * TURN_PER_POINT,
            (orbit.beta - self.moved[1] * TURN_PER_POINT).clamp(POLE_GAP, PI - 0.6),
            (orbit.radius * (-0.002 * self.scrolled).exp()).clamp(1.0, FURTHEST_M),
        )
    }
}

/// The orbit that is `yaw` degrees round from +Z and `pitch` degrees above level.
pub(super) fn from_degrees([yaw, pitch]: [f32; 2], radius: f32) -> Orbit {
    let beta = (FRAC_PI_2 - pitch.to_radians()).clamp(POLE_GAP, PI - POLE_GAP);
    Orbit::new(yaw.to_radians() - FRAC_PI_2, beta, radius)
}

/// The view of `target` from `orbit`, drawn in where it would go under the floor.
pub(super) fn view(mut orbit: Orbit, target: Vec3) -> View {
    let drop = -orbit.beta.cos();
    if drop > 0.0 {
        orbit.radius = orbit.radius.min((target.y - FLOOR_GAP_M).max(FLOOR_GAP_M) / drop);
    }
    View::look_at(orbit.position(target), target)
}
