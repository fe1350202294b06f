//! The player's own turn of the camera.

use core::f32::consts::PI;

use rig_anim::{Spring, damp};
use rig_math::{angle, scalar};

use super::{CameraConfig, offset::UNSEEN};
use crate::{scene::Elapsed, sound};

/// The greatest acceleration, in rad/s². It leaves some for the camera's own turning.
const HARDEST: f32 = 4000.0 * PI / 180.0;
/// The last of a turn takes about this long, in seconds.
const LANDING_S: f32 = 0.025;

/// How far the player has turned an [`Operator`](crate::Operator)'s camera from where it would be.
///
/// Both angles are in radians. A positive yaw looks further to the left, and a positive pitch further
/// up. It is local, as a [`Viewpoint`](crate::Viewpoint) is, so a rollback leaves it alone. An angle
/// that is not finite is ignored.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct OrbitControl {
    goal: [f32; 2],
    shown: [Spring<f32>; 2],
    is_held: bool,
    /// The game time since it was last touched.
    idle_s: f32,
}

impl OrbitControl {
    /// Turns it further, as a mouse or a stick does. Once left alone it drifts back, if
    /// [`orbit_returns`](crate::CameraSettings::orbit_returns) says so. Zeros leave it alone.
    pub fn turn(&mut self, yaw: f32, pitch: f32) {
        if [yaw, pitch] != [0.0; 2] && [yaw, pitch].into_iter().all(sound::is_usable) {
            let goal = [self.goal[0] + angle::wrap_signed(yaw), self.goal[1] + pitch];
            *self = Self { goal, is_held: false, idle_s: 0.0, ..*self };
        }
    }

    /// Takes it to these angles, and keeps it there until it is turned or let go.
    pub fn hold(&mut self, yaw: f32, pitch: f32) {
        if [yaw, pitch].into_iter().all(sound::is_usable) {
            let goal = [self.goal[0] + angle::delta(self.goal[0], yaw), pitch];
            *self = Self { goal, is_held: true, idle_s: 0.0, ..*self };
        }
    }

    /// Ends a [`hold`](Self::hold).
    pub fn let_go(&mut self) {
        self.is_held = false;
    }

    /// The yaw and the pitch that the last step showed.
    #[must_use]
    pub fn angles(&self) -> [f32; 2] {
        self.shown.map(|it| it.value)
    }

    /// With no time it starts afresh: where it is held, or else at zero.
    pub(crate) fn step(&mut self, config: &CameraConfig, elapsed: Option<Elapsed>) {
        if self.goal == [0.0; 2] && self.shown == [Spring::default(); 2] {
            return;
        }
        let (settings, [steepest, lowest]) = (&config.settings, config.top_down_range());
        let top_down = settings.top_down_deg;
        let [down, up] = [steepest, lowest].map(|limit| (top_down - limit).to_radians());
        self.goal[1] = scalar::clamp(self.goal[1], down, up);

        if let Some(Elapsed { real, game }) = elapsed {
            // On game time, so that it stays where it is put in a photo mode.
            if settings.orbit_returns && !self.is_held {
                let drift_s = scalar::max(self.idle_s + game - settings.orbit_wait_s, 0.0);
                self.idle_s = scalar::min(self.idle_s + game, settings.orbit_wait_s);
                let drift = |goal| damp(goal, 0.0, settings.orbit_half_life_s, drift_s);
                self.goal =
                    self.goal.map(|goal| if goal.abs() < UNSEEN { 0.0 } else { drift(goal) });
            }
            self.shown.iter_mut().zip(self.goal).for_each(|(shown, goal)| chase(shown, goal, real));
        } else {
            self.goal = if self.is_held { self.goal } else { [0.0; 2] };
            self.shown = self.goal.map(Spring::at_rest);
        }
        let turns = angle::wrap_signed(self.shown[0].value) - self.shown[0].value;
        if turns.abs() > PI {
            (self.goal[0], self.shown[0].value) =
                (self.goal[0] + turns, self.shown[0].value + turns);
        }
    }
}

/// Goes as fast as it can and still stop at `goal`. A spring as quick would whip at a large step.
fn chase(shown: &mut Spring<f32>, goal: f32, dt: f32) {
    let left = goal - shown.value;
    let wanted = left / (scalar::sqrt(left.abs() / (1.5 * HARDEST)) + scalar::max(LANDING_S, dt));
    shown.velocity += scalar::clamp(wanted - shown.velocity, -HARDEST * dt, HARDEST * dt);
    shown.value += shown.velocity * dt;
    if left.abs() + shown.velocity.abs() < UNSEEN {
        *shown = Spring::at_rest(goal);
    }
}
