//! Turning a camera by hand. It is done on the view, so a rollback leaves it alone.

use bevy::prelude::*;

use super::FightView;

impl FightView {
    /// Turns the camera further by these radians, as a mouse or a stick does. A positive yaw looks
    /// further left, and a positive pitch further up. Left alone, it drifts back if the settings'
    /// `orbit_returns` is on.
    pub fn turn_orbit(&mut self, yaw: f32, pitch: f32) {
        self.note_angles(yaw, pitch);
        self.operator.orbit.turn(yaw, pitch);
    }

    /// Takes the camera to these radians from where it would be, and keeps it there until it is
    /// turned or released.
    pub fn hold_orbit(&mut self, yaw: f32, pitch: f32) {
        self.note_angles(yaw, pitch);
        self.operator.orbit.hold(yaw, pitch);
    }

    /// Ends a [`hold_orbit`](Self::hold_orbit).
    pub fn release_orbit(&mut self) {
        self.operator.orbit.let_go();
    }

    /// The radians by which the last step was turned: the yaw in x, and the pitch in y.
    #[must_use]
    pub fn orbit(&self) -> Vec2 {
        self.operator.orbit.angles().into()
    }

    fn note_angles(&mut self, yaw: f32, pitch: f32) {
        self.has_bad_angle |= !vec2(yaw, pitch).is_finite();
    }
}
