//! Blending rotations along a given way round, which may be longer than half a turn.
//!
//! The shortest arc between two moving rotations swaps sides as they pass 180° apart. So a blend
//! follows a trail from the one to the other, like a walker who drags a pin on a lead:
//!
//! ```text
//!   start ╭──────╮           the lead, at most 90° long
//!     ●───╯      ╰───● pin ─────────────────────────────● end of the trail
//!       where the pin has been dragged
//! ```
//!
//! The blend takes its share of every drag, and then of the lead. Each of those is short, so none
//! is in doubt, and the result moves smoothly through any number of turns about any axes. A trail
//! that stays within the lead's reach drags nothing, and the blend is a plain slerp.

use core::f32::consts::{FRAC_1_SQRT_2, FRAC_PI_2};

use rig_math::{Quat, rotation};

/// In radians. With under 90° more to the trail's next point, it never spans half a turn.
const LEAD: f32 = FRAC_PI_2;
/// The dot product of two rotations that are `LEAD` apart: the cosine of half of it.
const TAUT: f32 = FRAC_1_SQRT_2;

/// One joint's blend so far, from the oldest clip up.
pub(super) struct WayRound {
    pin: Quat,
    blend: Quat,
}

impl WayRound {
    pub(super) fn starting_at(rotation: Quat) -> Self {
        Self { pin: rotation, blend: rotation }
    }

    /// Goes on to `point`, less than 90° from the last. `share` is the part of the final pose
    /// that comes from clips further along the trail.
    pub(super) fn pass(&mut self, point: Quat, share: f32) {
        if self.pin.coords.dot(&point.coords).abs() < TAUT {
            self.drag(point, 1.0 - LEAD / rotation::angle_between(self.pin, point), share);
        }
    }

    /// Blends in the clip that the trail has come to, at `point`, by `weight`.
    pub(super) fn blend_in(&mut self, point: Quat, weight: f32) {
        self.drag(point, weight, 1.0);
    }

    pub(super) fn rotation(&self) -> Quat {
        rotation::from_xyzw(self.blend.coords)
    }

    /// Moves the pin a `fraction` of the way to `point`, and the blend by `share` of that.
    fn drag(&mut self, point: Quat, fraction: f32, share: f32) {
        let lead = self.pin.inverse() * point;
        self.blend *= rotation::slerp(Quat::identity(), lead, fraction * share);
        self.pin = rotation::slerp(self.pin, point, fraction);
    }
}
