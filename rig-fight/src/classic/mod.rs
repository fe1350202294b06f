//! The original camera, after GatitoMimoso's "3D Fighting Camera" add-on for Godot.
//!
//! It is the baseline for [`FightCamera`](crate::FightCamera), faults included: it misses a
//! cross-up that is a little off the line, ignores height and depends on the tick rate. It differs
//! from the add-on in three cases only. It skips input that is not finite, it follows a line that
//! turns by exactly 90°, and a long step stops at the target.
//!
//! ```
//! use rig_fight::{Player, Side, classic};
//!
//! let (config, mut camera) = (classic::Config::default(), classic::Camera::new());
//! camera.step(&config, [-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], 1.0 / 60.0);
//! let step = camera.step(&config, [2.0, 0.0, 0.0], [1.0, 0.0, 0.0], 1.0 / 60.0);
//! assert!(step.sides_changed());
//! assert_eq!(camera.side(Player::One), Side::Right);
//! ```

mod settings;

use rig_math::{Vec3, Version, View, angle, ground, rotation, scalar, vector};
pub use settings::{Config, Settings};

use crate::{Player, Side, Skipped, sound};

/// A position and Euler angles, in world space and radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Pose {
    /// Where the camera is.
    pub position: [f32; 3],
    /// The turn about +Y, from -π to π. At 0 the camera looks along -Z.
    pub yaw: f32,
    /// Negative looks down.
    pub pitch: f32,
    /// The turn about the line of sight.
    pub roll: f32,
}

impl Pose {
    /// Moves a fraction of the way to `goal`: along the ground, in height, in aim and in roll.
    fn toward(&self, goal: &Self, [level, height, aim, roll]: [f32; 4]) -> Self {
        let slide = |axis: usize, t| scalar::lerp(self.position[axis], goal.position[axis], t);
        let turn = |from, to, t| angle::wrap_signed(from + angle::delta(from, to) * t);
        Self {
            position: [slide(0, level), slide(1, height), slide(2, level)],
            yaw: turn(self.yaw, goal.yaw, aim),
            pitch: turn(self.pitch, goal.pitch, aim),
            roll: turn(self.roll, goal.roll, roll),
        }
    }
}

/// What one [`Camera::step`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// Why the step was skipped, leaving the camera as it was.
    pub skipped: Option<Skipped>,
    sides_changed: bool,
}

impl Step {
    /// Whether the players have changed sides since the step before.
    #[must_use]
    pub fn sides_changed(&self) -> bool {
        self.sides_changed
    }
}

/// The original camera's state.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Camera {
    version: Version<1>,
    #[cfg_attr(feature = "serde", serde(deserialize_with = "sound::checked"))]
    state: State,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct State {
    before: Pose,
    pose: Pose,
    target: Pose,
    fov: f32,
    /// `None` before the first step.
    p1_side: Option<Side>,
}

impl Default for Camera {
    fn default() -> Self {
        Self::new()
    }
}

impl Camera {
    /// A camera where the original starts: at (0, 2, 6), looking 9° down along -Z.
    #[must_use]
    pub fn new() -> Self {
        let Settings { distance_m, height_m, top_down_deg, fov_deg, .. } = Settings::default();
        let pitch = -top_down_deg.to_radians();
        let pose = Pose { position: [0.0, height_m, distance_m], yaw: 0.0, pitch, roll: 0.0 };
        let fov = fov_deg.to_radians();
        Self {
            version: Version,
            state: State { before: pose, pose, target: pose, fov, p1_side: None },
        }
    }

    /// Follows the fighters for `dt` seconds. The first step reports no change of sides.
    pub fn step(
        &mut self,
        config: &Config,
        p1_world: impl Into<[f32; 3]>,
        p2_world: impl Into<[f32; 3]>,
        dt: f32,
    ) -> Step {
        let (p1, p2) = (vector::from_xyz(p1_world), vector::from_xyz(p2_world));
        if !(sound::is_usable_point(p1) && sound::is_usable_point(p2)) {
            return Step { skipped: Some(Skipped::Position), sides_changed: false };
        }
        if !(dt.is_finite() && dt >= 0.0) {
            return Step { skipped: Some(Skipped::Time), sides_changed: false };
        }
        let (settings, state) = (config.settings(), &mut self.state);
        let line = ground::flatten(p2 - p1);
        let back = square_to(line, ground::direction(state.target.yaw));
        state.target = target(settings, (p1 + p2) * 0.5, back, vector::length(line));

        let Settings {
            move_rate_per_s, height_rate_per_s, turn_rate_per_s, tilt_rate_per_s, ..
        } = *settings;
        let fractions = [move_rate_per_s, height_rate_per_s, turn_rate_per_s, tilt_rate_per_s]
            .map(|rate| if settings.easing { scalar::min(rate * dt, 1.0) } else { 1.0 });
        state.before = state.pose;
        state.pose = state.pose.toward(&state.target, fractions);
        state.fov = settings.fov_deg.to_radians();

        let side = ground::side(-back, -line);
        let sides_changed = state.p1_side.replace(side).is_some_and(|before| before != side);
        Step { skipped: None, sides_changed }
    }

    /// The side that `player` is on, as seen from the target.
    #[must_use]
    pub fn side(&self, player: Player) -> Side {
        player.side_given(self.state.p1_side.unwrap_or(Side::Left))
    }

    /// Where the camera is after the last step.
    #[must_use]
    pub fn pose(&self) -> Pose {
        self.state.pose
    }

    /// Where it is easing to.
    #[must_use]
    pub fn target(&self) -> Pose {
        self.state.target
    }

    /// The view between the last two steps: the earlier at 0 and the latest at 1. It is 16:9 until
    /// you call [`View::with_aspect`].
    #[must_use]
    pub fn view(&self, tick_fraction: f32) -> View {
        let State { before, mut pose, fov, .. } = self.state;
        if tick_fraction < 1.0 {
            pose = before.toward(&pose, [scalar::max(tick_fraction, 0.0); 4]);
        }
        let rotation = rotation::from_yaw_pitch_roll(pose.yaw, pose.pitch, pose.roll);
        View::new(pose.position, rotation).with_fov_y(fov)
    }
}

/// The unit perpendicular of `line` that is nearer to `previous`.
///
/// The perpendicular itself reverses when the fighters trade places. The projection of the
/// previous direction onto it does not, so the camera stays on its own side.
pub(crate) fn square_to(line: Vec3, previous: Vec3) -> Vec3 {
    let perpendicular = -ground::perpendicular(line);
    let projection = vector::project(previous, perpendicular);
    vector::try_normalize(projection)
        .unwrap_or_else(|| vector::normalize_or(perpendicular, previous))
}

fn target(settings: &Settings, middle: Vec3, back: Vec3, separation: f32) -> Pose {
    let s = settings;
    let (distance, height, top_down_deg, tilt_deg) = if separation > s.zoom_threshold_m {
        (s.zoomed_distance_m, s.zoomed_height_m, s.zoomed_top_down_deg, s.zoomed_tilt_deg)
    } else {
        (s.distance_m, s.height_m, s.top_down_deg, s.tilt_deg)
    };
    Pose {
        position: [middle.x + back.x * distance, height, middle.z + back.z * distance],
        yaw: ground::heading(back),
        pitch: -top_down_deg.to_radians(),
        roll: tilt_deg.to_radians(),
    }
}
