//! Either head tracker, following an orbit camera.

use rig_head::{HeadRig, HeadTracker, HeadTurn, Target, classic};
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

/// The state of one head.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "a box would not be Copy")]
pub enum Tracker {
    /// The default.
    Ours(HeadTracker),
    /// The original.
    Classic(classic::Tracker),
}

impl Tracker {
    /// A tracker whose first step starts settled.
    pub fn new(classic: bool) -> Self {
        if classic {
            Self::Classic(classic::Tracker::new())
        } else {
            Self::Ours(HeadTracker::new())
        }
    }

    /// Follows `camera` for `dt` seconds. `pose` is the animated one, and `body` places the model.
    pub fn step<'rig>(
        &mut self,
        tuning: &Tuning,
        rig: &'rig HeadRig,
        pose: &[Transform],
        body: Transform,
        Camera { eye, look }: Camera,
        dt: f32,
    ) -> HeadTurn<'rig> {
        match self {
            Self::Ours(tracker) => {
                tracker.step(&tuning.head, rig, pose, body, Target::camera(eye, look - eye), dt)
            }
            Self::Classic(tracker) => {
                let orbit = Orbit::from_position(eye, look);
                tracker.step(&tuning.classic_head, rig, pose, body, orbit, dt)
            }
        }
    }

    /// Whether the camera was in front of the character at the last step.
    pub fn in_front(&self) -> bool {
        match self {
            Self::Ours(tracker) => tracker.in_front(),
            Self::Classic(tracker) => tracker.in_front(),
        }
    }
}
