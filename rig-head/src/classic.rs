//! The original head tracker, from a Babylon.js game, kept as a baseline.
//!
//! It only nods. The orbit camera's `beta` gives the neck's pitch through an offset and a clamp,
//! with one rule for a camera in front and another for one behind. Every camera move starts a new
//! eased tween from the live output of the one before.

use core::f32::consts::FRAC_PI_2;

use rig_anim::TweenStack;
use rig_math::{
    Orbit, SettingError, Transform, Vec3, Version, angle, ground, rotation, scalar,
    settings::Tunable, vector,
};

use crate::{HeadRig, HeadTurn, Skipped, pose::PoseCopy};

/// One second of moves at 60 Hz, with room to spare. Faster rates share slots.
const TWEENS: usize = 64;

rig_math::settings! {
    /// The original's constants: the `[classic_head]` table of a settings file. They stay in
    /// radians, as it gave them.
    pub struct Settings in "classic_head", first stored as crate::stored::v1::CLASSIC_HEAD,
        listed by classic_head_fields {
        "In front" {
            /// The pitch is beta minus this.
            front_offset_rad: f32 = 1.1, "rad", -3.2..=3.2;
            /// A smaller beta, from a higher camera, counts as this.
            front_min_beta_rad: f32 = 0.7, "rad", 0.0..=3.2;
        }
        "Behind" {
            /// The pitch is this minus beta.
            behind_offset_rad: f32 = 1.9, "rad", -3.2..=3.2;
            /// A smaller beta, from a higher camera, counts as this.
            behind_min_beta_rad: f32 = 0.8, "rad", 0.0..=3.2;
        }
        "Easing" {
            /// How long each tween takes.
            duration_s: f32 = 1.0, "s", 0.0..=10.0;
        }
    }
}

impl Settings {
    /// Checks the settings and prepares them for stepping.
    ///
    /// # Errors
    /// The first value that is out of range.
    pub fn validate(&self) -> Result<Config, SettingError> {
        self.check_ranges().map(|()| Config(*self))
    }
}

/// Validated [`Settings`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Config(Settings);

impl Config {
    /// Whether the camera is in front of a character facing along `facing`, and the pitch for it.
    fn goal(&self, facing: Vec3, orbit: &Orbit) -> (bool, f32) {
        let player_heading = ground::heading(facing);
        let view_heading = orbit.alpha - FRAC_PI_2;
        if angle::smallest_difference(player_heading, view_heading) > FRAC_PI_2 {
            (true, scalar::max(orbit.beta, self.0.front_min_beta_rad) - self.0.front_offset_rad)
        } else {
            (false, self.0.behind_offset_rad - scalar::max(orbit.beta, self.0.behind_min_beta_rad))
        }
    }
}

/// The state of the original tracker. Its first step starts at its goal.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Tracker {
    version: Version<1>,
    /// The camera's alpha and beta at the last step.
    camera: Option<[f32; 2]>,
    in_front: bool,
    pitch: TweenStack<f32, TWEENS>,
}

impl Default for Tracker {
    fn default() -> Self {
        Self { version: Version, camera: None, in_front: false, pitch: TweenStack::new(0.0, 1.0) }
    }
}

impl Tracker {
    /// A tracker that has seen nothing yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Advances by `dt` seconds and nods the rig's first neck joint, or its head if it has no neck.
    /// Clips have no effect on that joint.
    ///
    /// `pose` and `body` are as for [`HeadTracker::step`](crate::HeadTracker::step). For a camera
    /// given by its position and its orbit target, use [`Orbit::from_position`].
    pub fn step<'rig>(
        &mut self,
        config: &Config,
        rig: &'rig HeadRig,
        pose: &[Transform],
        body: Transform,
        camera: Orbit,
        dt: f32,
    ) -> HeadTurn<'rig> {
        let (mut mended, pose_is_sound) = PoseCopy::mended(rig, &pose);
        let facing = body.transform_vector(rig.facing());
        let body_is_sound = body.is_finite() && vector::is_finite(facing);
        let mut turn = HeadTurn::blank(rig, if body_is_sound { body } else { Transform::IDENTITY });
        turn.skipped = match () {
            () if pose.len() < rig.layout.pose_len => Some(Skipped::ShortPose),
            () if !body_is_sound => Some(Skipped::Body),
            () if !pose_is_sound => Some(Skipped::Pose),
            () => self.follow(config, facing, camera, dt).err(),
        };
        let neck = rig.layout.above_chest;
        let nod = rotation::from_axis_angle(rig.layout.nod_axis, self.neck_pitch());
        mended.0[neck].rotation = rig.joints()[neck].rest.rotation * nod;
        turn.take_pose(&mended);
        turn.in_front = self.in_front;
        turn
    }

    /// The same step with no rig, for a character that faces along `facing` in world space.
    /// Read the result from [`neck_pitch`](Self::neck_pitch).
    ///
    /// # Errors
    /// If an input is not finite or `dt` is negative. The state is then as it was.
    pub fn follow(
        &mut self,
        config: &Config,
        facing: impl Into<[f32; 3]>,
        camera: Orbit,
        dt: f32,
    ) -> Result<(), Skipped> {
        let facing = vector::from_xyz(facing);
        if !(0.0..=f32::MAX).contains(&dt) {
            return Err(Skipped::Time);
        } else if !vector::is_finite(facing) {
            return Err(Skipped::Body);
        } else if !vector::is_finite(Vec3::new(camera.alpha, camera.beta, camera.radius)) {
            return Err(Skipped::Target);
        }
        let (in_front, goal) = config.goal(facing, &camera);
        let last = self.camera.replace([camera.alpha, camera.beta]);
        if last.is_none() {
            self.pitch = TweenStack::new(goal, config.0.duration_s);
        }
        self.pitch.set_duration_s(config.0.duration_s);
        self.pitch.advance(dt);
        if last.is_some() && (last != self.camera || goal != self.pitch.goal()) {
            self.pitch.push(goal);
        }
        self.in_front = in_front;
        Ok(())
    }

    /// Whether the camera is in front of the character. There is no hysteresis.
    #[must_use]
    pub fn in_front(&self) -> bool {
        self.in_front
    }

    /// The pitch that the neck is easing toward, in radians. Positive is chin down.
    #[must_use]
    pub fn goal_pitch(&self) -> f32 {
        finite_or_level(self.pitch.goal())
    }

    /// The neck's pitch now, in radians. Positive is chin down.
    #[must_use]
    pub fn neck_pitch(&self) -> f32 {
        finite_or_level(self.pitch.value())
    }
}

/// Only a damaged saved state holds a pitch that is not finite.
fn finite_or_level(pitch: f32) -> f32 {
    if pitch.is_finite() { pitch } else { 0.0 }
}
