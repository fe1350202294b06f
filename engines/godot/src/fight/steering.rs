//! How this machine steers its own picture: the lock-on and the orbit. None of it is in the state.

use godot::prelude::*;
use rig_fight::Lock;

use super::FightCamera3D;
use crate::problems::warn;

#[godot_api(secondary)]
impl FightCamera3D {
    /// Turns the camera further by these radians, as a mouse or a stick does. A positive yaw looks
    /// further left, and a positive pitch further up. Left alone, it drifts back if the settings'
    /// `orbit_returns` is on.
    #[func]
    fn turn_orbit(&mut self, yaw: f32, pitch: f32) {
        if self.are_angles(yaw, pitch) {
            self.operator.orbit.turn(yaw, pitch);
        }
    }

    /// Takes the camera to these radians from where it would be, and keeps it there until
    /// `turn_orbit` or `release_orbit`.
    #[func]
    fn hold_orbit(&mut self, yaw: f32, pitch: f32) {
        if self.are_angles(yaw, pitch) {
            self.operator.orbit.hold(yaw, pitch);
        }
    }

    /// Ends a `hold_orbit`.
    #[func]
    fn release_orbit(&mut self) {
        self.operator.orbit.let_go();
    }

    /// The radians by which the last step was turned: the yaw in x, and the pitch in y.
    #[func]
    fn get_orbit(&self) -> Vector2 {
        Vector2::from_array(self.operator.orbit.angles())
    }

    fn are_angles(&self, yaw: f32, pitch: f32) -> bool {
        let are_finite = yaw.is_finite() && pitch.is_finite();
        if !are_finite {
            warn(&self.base(), format_args!("an orbit's angles are finite, not {yaw} and {pitch}"));
        }
        are_finite
    }

    /// The lock for a step whose subjects have just been found.
    pub(super) fn chosen_lock(&self, fighters: &[Option<Gd<Node3D>>; 2]) -> Lock {
        match (self.lock, self.target.is_picked()) {
            (false, _) => Lock::Nobody,
            (true, false) => Lock::Opponent,
            (true, true) => self.cast.id(self.target, fighters).map_or(Lock::Nobody, Lock::Subject),
        }
    }

    /// It is not for a tick that is run again, in which the target may be yet to appear.
    pub(super) fn check_lock(&mut self) {
        let is_subject = |node| {
            self.fighters().into_iter().flatten().chain(self.other_nodes()).any(|it| it == node)
        };
        let cause = (self.lock && self.target.is_picked()).then(|| match self.target.placed() {
            None => Some("has been freed or has left the tree"),
            Some(node) => (!is_subject(node)).then_some("is neither a player nor one of others"),
        });
        let problem = cause.flatten().map(|it| format!("lock_target {it}, so it faces no one"));
        self.problems.set("lock_target", problem);
    }
}
