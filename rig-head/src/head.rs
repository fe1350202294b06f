use rig_math::Transform;

use crate::aim::Plan;
use crate::manner::{Cue, Manner};
use crate::solve::{self, Figure};
use crate::{Chain, Face, HeadConfig, HeadRig, HeadTracker, HeadTurn, Target};

/// The state of one head, under either [`Preset`](crate::Preset). Saving it for rollback is an
/// assignment.
///
/// With the `natural` setting it keeps its clip's acting, leads with its eyes, blinks, and asks for
/// its body to be turned. Without, it gives the same bits as a bare [`HeadTracker`].
///
/// ```
/// use rig_head::*;
///
/// let pose = [Transform::from_translation([0.0, 1.6, 0.0])];
/// let rig = HeadRig::builder([RigJoint::new(0, Role::Head, pose[0])]).build()?;
/// let (config, mut head) = (Preset::Natural.config(), Head::new(7));
///
/// let behind = Target::point([1.0, 1.6, -2.0]);
/// let turn = head.step(&config, &rig, &pose, Transform::IDENTITY, behind, 1.0 / 60.0);
/// assert!(turn.body_turn() > 2.0 && turn.face().blink() == 0.0);
/// # Ok::<(), RigError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Head {
    pub(crate) tracker: HeadTracker,
    pub(crate) manner: Manner,
}

impl Default for Head {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Head {
    /// A head that has seen nothing yet, and starts settled on its first target. Heads with
    /// different seeds blink at different times and turn at different paces.
    #[must_use]
    pub fn new(seed: u32) -> Self {
        Self::from_tracker(HeadTracker::new(), seed)
    }

    /// A head that goes on from where `tracker` is.
    #[must_use]
    pub fn from_tracker(tracker: HeadTracker, seed: u32) -> Self {
        Self { tracker, manner: Manner::new(seed) }
    }

    /// Advances by `dt` seconds and turns the head, as [`HeadTracker::step`] does.
    pub fn step<'rig>(
        &mut self,
        config: &HeadConfig,
        rig: &'rig HeadRig,
        pose: &[Transform],
        body: Transform,
        target: Target,
        dt: f32,
    ) -> HeadTurn<'rig> {
        self.advance(config, Figure { rig, pose: &pose, body: &body }, &target, dt)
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
        self.advance(config, Figure { rig, pose: &pose, body: &body }, &target, dt)
    }

    /// Whether the latest target was in front of the character, with hysteresis.
    #[must_use]
    pub fn in_front(&self) -> bool {
        if self.manner.is_awake() { self.manner.side.sign > 0.0 } else { self.tracker.in_front() }
    }

    /// What the eyes and the lids were doing after the latest step, for a member of a
    /// [`Crowd`](crate::Crowd). Under the exact preset only eyes that the rig has will have moved.
    #[must_use]
    pub fn face(&self, config: &HeadConfig) -> Face {
        let mut face = Face::new(config, self.tracker.state.eyes * self.tracker.state.hold());
        face.blink = self.manner.lids.blink(config);
        face
    }

    /// The radians that the game is asked to turn the body about its up, positive to its left.
    ///
    /// It is 0 until the target has stayed further round than the neck easily goes for a moment. It
    /// is then the whole angle to the target, up to π, until the body nearly faces it or the head
    /// gives up. Any pace over 3° a second counts as an answer.
    #[must_use]
    pub fn body_turn(&self) -> f32 {
        self.manner.strain.body_turn()
    }

    pub(crate) fn advance<'rig>(
        &mut self,
        config: &HeadConfig,
        figure: Figure<'_, 'rig>,
        target: &Target,
        dt: f32,
    ) -> HeadTurn<'rig> {
        let mut next = *self;
        let plan = Plan::new(config, figure.rig, dt).filter(|_| figure.pose.fits(figure.rig));
        let mut turn = match plan
            .and_then(|plan| next.manner.step(&plan, &self.tracker.state, figure, target))
        {
            Some(Cue { target, acting, has_arrived }) => {
                let acting = config.settings().natural.then_some(acting);
                let turn = next.tracker.advance(config, figure, &target, acting, dt);
                HeadTurn { reached: turn.reached && has_arrived, ..turn }
            }
            None => solve::hold(&self.tracker.state, config, figure, dt),
        };
        if turn.skipped.is_none() {
            *self = next;
        } else if config.settings().natural {
            // A held turn knows nothing of the manner, under which every rig's eyes move.
            turn.unmoved_eyes = None;
        }
        turn.face.blink = self.manner.lids.blink(config);
        (turn.in_front, turn.body_turn) = (self.in_front(), self.body_turn());
        turn
    }
}
