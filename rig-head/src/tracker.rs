use rig_math::Transform;

use crate::{
    HeadConfig, HeadRig, HeadTurn, Target,
    solve::{self, ChainPose, Inputs},
};

/// A state in rows of four, which vector instructions load whole. `kernel::State` names the parts.
type Rows<T> = [[T; 4]; 5];

/// The state of one head. Saving it for rollback is an assignment.
///
/// A new tracker's first step starts settled on its target. To fade in instead, give it one step
/// with [`Target::NONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeadTracker {
    pub(crate) rows: Rows<f32>,
}

impl HeadTracker {
    /// A tracker that has seen nothing yet. After a teleport or a cut, start again with a new one.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Advances by `dt` seconds and turns the head. Call it after the clips.
    ///
    /// `pose` holds the animated local transforms, at the rig's joint indices. `body` places model
    /// space in the world. Neither is changed: see [`HeadTurn::write_to`].
    ///
    /// A frame that cannot be used leaves the state as it was: see [`HeadTurn::skipped`].
    pub fn step<'rig>(
        &mut self,
        config: &HeadConfig,
        rig: &'rig HeadRig,
        pose: &[Transform],
        body: Transform,
        target: Target,
        dt: f32,
    ) -> HeadTurn<'rig> {
        solve::step(self, config, rig, &Inputs { pose: &pose, body: &body, target: &target }, dt)
    }

    /// [`step`](Self::step) for an engine that has only the chain's transforms at hand.
    pub fn step_chain<'rig>(
        &mut self,
        config: &HeadConfig,
        rig: &'rig HeadRig,
        chain: Chain<'_>,
        target: Target,
        dt: f32,
    ) -> HeadTurn<'rig> {
        let (pose, body) = ChainPose::new(rig, chain.parent_world, chain.locals, chain.body);
        solve::step(self, config, rig, &Inputs { pose: &pose, body: &body, target: &target }, dt)
    }

    /// Whether the latest target was in front of the body, with hysteresis.
    #[must_use]
    pub fn in_front(&self) -> bool {
        self.rows[3][3] > 0.0
    }

    /// How far the face is turned to the character's left of the chest, in radians.
    #[must_use]
    pub fn yaw(&self) -> f32 {
        self.rows[0][0]
    }

    /// How far the face is tipped up from the chest, in radians.
    #[must_use]
    pub fn pitch(&self) -> f32 {
        self.rows[0][1]
    }

    /// How far tracking has faded in, from 0 to 1.
    #[must_use]
    pub fn weight(&self) -> f32 {
        self.rows[4][1]
    }

    #[inline(always)]
    pub(crate) fn is_new(&self) -> bool {
        self.rows[3][3] == 0.0
    }
}

/// The transforms of a chain alone, for [`HeadTracker::step_chain`].
#[derive(Clone, Copy, Debug)]
pub struct Chain<'a> {
    parent_world: Transform,
    locals: &'a [Transform],
    body: Option<Transform>,
}

impl<'a> Chain<'a> {
    /// `locals` are the animated local transforms from the first joint that turns to the head, and
    /// then the eyes. `parent_world` is the world transform of the first one's parent.
    #[must_use]
    pub fn new(parent_world: Transform, locals: &'a [Transform]) -> Self {
        Self { parent_world, locals, body: None }
    }

    /// Says where the character as a whole stands. Without it the parent's sway in a clip counts
    /// as the body turning, which the gaze trails slightly.
    ///
    /// It needs a rig with a passive joint for the parent; otherwise the parent is the body.
    #[must_use]
    pub fn body(self, body: Transform) -> Self {
        Self { body: Some(body), ..self }
    }
}

#[cfg(feature = "serde")]
mod stored {
    use rig_math::Version;
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    use super::{HeadTracker, Rows};

    #[derive(Serialize, Deserialize)]
    #[serde(rename = "HeadTracker", deny_unknown_fields)]
    struct Stored {
        version: Version<1>,
        state: Rows<f32>,
    }

    /// The least and the greatest value that a step can leave in each place.
    const RANGES: Rows<[f32; 2]> = {
        let (angle, speed, length) = ([-2.2, 2.2], [-64.0, 64.0], [-2e19, 2e19]);
        let (unit, sign) = ([0.0, 1.0], [-1.0, 1.0]);
        [
            [angle, angle, speed, speed],
            [angle; 4],
            [length, length, length, unit],
            [[-1e-3, 1.0], [0.0, 2e5], [-2.0, 2.0], sign],
            [[0.0, 262_144.0], unit, angle, angle],
        ]
    };

    impl HeadTracker {
        fn is_stuck(&self) -> bool {
            /// Half the rate of the longest switch that the settings allow.
            const SLOWEST: f32 = 0.1;
            let [progress, rate, ..] = self.rows[3];
            self.weight() > 0.0 && progress < 1.0 && rate < SLOWEST
        }
    }

    impl Serialize for HeadTracker {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            Stored { version: Version, state: self.rows }.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for HeadTracker {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let rows = Stored::deserialize(deserializer)?.state;
            let mut values = rows.as_flattened().iter().zip(RANGES.as_flattened()).enumerate();
            match values.find(|(_, (value, [low, high]))| !(low..=high).contains(value)) {
                None if Self { rows }.is_stuck() => Err(D::Error::custom(
                    "a head tracker's state holds a switch that would never end",
                )),
                None => Ok(Self { rows }),
                Some((place, (value, [low, high]))) => Err(D::Error::custom(format_args!(
                    "number {place} of a head tracker's state is {value}, outside {low} to {high}"
                ))),
            }
        }
    }
}
