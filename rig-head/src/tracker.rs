use rig_math::Transform;

use crate::aim::State;
use crate::pose::ChainPose;
use crate::solve::{self, Figure};
use crate::target::Key;
use crate::{HeadConfig, HeadRig, HeadTurn, Target};

/// The state of one head that aims exactly. Saving it for rollback is an assignment.
///
/// A [`Head`](crate::Head) holds one, and can also look alive.
///
/// A new tracker's first step starts settled on its target. To fade in instead, give it one step
/// with [`Target::NONE`].
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct HeadTracker {
    pub(crate) state: State<f32>,
    /// Of the last target.
    pub(crate) key: Key,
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
        solve::step(self, None, config, Figure { rig, pose: &pose, body: &body }, &target, dt)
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
        let (pose, body) = chain.pose(rig);
        solve::step(self, None, config, Figure { rig, pose: &pose, body: &body }, &target, dt)
    }

    /// Whether the latest target was in front of the body, with hysteresis.
    #[must_use]
    pub fn in_front(&self) -> bool {
        self.state.side.sign > 0.0
    }

    /// How far the face is turned to the character's left of the chest, in radians. A chest that
    /// leans is first stood upright.
    #[must_use]
    pub fn yaw(&self) -> f32 {
        self.state.angles.yaw
    }

    /// How far the face is tipped up from the chest, in radians. A chest that leans is first stood
    /// upright.
    #[must_use]
    pub fn pitch(&self) -> f32 {
        self.state.angles.pitch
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

    /// The pose and its body.
    pub(crate) fn pose(self, rig: &HeadRig) -> (ChainPose<'a>, Transform) {
        ChainPose::new(rig, self.parent_world, self.locals, self.body)
    }
}
