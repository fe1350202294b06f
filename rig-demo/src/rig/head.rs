//! Either head tracker, following an orbit camera or another target.

use rig_head::{Head, HeadRig, HeadTurn, Target, classic};
use rig_math::{Orbit, Transform, Vec3};

use crate::files::config::Tuning;

/// A camera, by where it is and a point that it looks at, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// Where it is.
    pub eye: Vec3,
    /// What it looks at. The original takes this for the centre of its orbit.
    pub look: Vec3,
}

impl Camera {
    /// It as a head's target.
    pub fn target(self) -> Target {
        Target::camera(self.eye, self.look - self.eye)
    }
}

/// What a head is asked to look at.
#[derive(Clone, Copy, Debug)]
pub enum Aim {
    /// A camera.
    Camera(Camera),
    /// Anything else. The original can follow only a camera.
    Other(Target),
}

/// The state of one head.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would not be Copy")]
pub enum Tracker {
    /// The default.
    Ours(Head),
    /// The original.
    Classic(classic::Tracker),
}

impl Tracker {
    /// A tracker whose first step starts settled.
    pub fn new(classic: bool, seed: u32) -> Self {
        if classic { Self::Classic(classic::Tracker::new()) } else { Self::Ours(Head::new(seed)) }
    }

    /// Follows `aim` for `dt` seconds, if it can. `pose` is the animated one, and `body` places the
    /// model.
    pub fn step<'rig>(
        &mut self,
        tuning: &Tuning,
        rig: &'rig HeadRig,
        pose: &[Transform],
        body: Transform,
        aim: Aim,
        dt: f32,
    ) -> Option<HeadTurn<'rig>> {
        Some(match (self, aim) {
            (Self::Ours(head), Aim::Camera(camera)) => {
                head.step(&tuning.head, rig, pose, body, camera.target(), dt)
            }
            (Self::Ours(head), Aim::Other(target)) => {
                head.step(&tuning.head, rig, pose, body, target, dt)
            }
            (Self::Classic(tracker), Aim::Camera(Camera { eye, look })) => {
                let orbit = Orbit::from_position(eye, look);
                tracker.step(&tuning.classic_head, rig, pose, body, orbit, dt)
            }
            (Self::Classic(_), Aim::Other(_)) => return None,
        })
    }

    /// Whether the camera was in front of the character at the last step.
    pub fn in_front(&self) -> bool {
        match self {
            Self::Ours(tracker) => tracker.in_front(),
            Self::Classic(tracker) => tracker.in_front(),
        }
    }
}
