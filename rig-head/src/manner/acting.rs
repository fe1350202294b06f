//! A clip's own head motion, to play on top of the aim.
//!
//! A clip holds the head somewhere, as a crouch looks at the floor, and moves it about that place,
//! as a nod or a blow does. The aim replaces the first. The second is what is left once a slow
//! average is taken away.

use rig_math::{Quat, Vec3, rotation, scalar};

use super::stance::Animated;
use crate::aim::{Angles, Plan};

/// No pose of true rotations acts by more radians than this.
const MOST: f32 = 1.5;

/// Where the clips have lately held the head, in model space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(super) struct Habit {
    face: Quat,
    /// Looks are planned from here, so that a bobbing walk does not seem to move the target.
    pub(super) eye: Vec3,
}

impl Habit {
    /// Gives how far the clip has turned the face from its habit, and how far it has rolled it.
    pub(super) fn step(&mut self, plan: &Plan<'_>, animated: &Animated) -> (Angles<f32>, f32) {
        let settings = plan.config.settings();
        let kept = scalar::exp2(-plan.dt / settings.acting_half_life_s);
        self.face = rotation::nlerp(animated.face, self.face, kept);
        self.eye = animated.eye + (self.eye - animated.eye) * kept;

        // The turn's axis times the sine of its angle. That is the angle itself for a nod, and for
        // a somersault it rises to 57° and falls again, with no jump at half a turn.
        let turn = animated.face * self.face.inverse();
        let turn = turn.imag() * (2.0 * turn.w * settings.acting);
        // Measured against the horizon, a head that shakes while it looks down gains no roll.
        let (up, left) = (Quat::from(animated.posture.level) * Vec3::y(), self.face * Vec3::x());
        let [yaw, pitch, roll] =
            [up, -left, left.cross(&up)].map(|axis| scalar::clamp(turn.dot(&axis), -MOST, MOST));
        (Angles { yaw, pitch }, roll)
    }

    pub(super) fn sum(&self) -> f32 {
        self.face.coords.sum() + self.eye.norm_squared()
    }
}
