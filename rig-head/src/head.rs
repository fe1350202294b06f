use rig_math::Transform;

use crate::aim::{Plan, State};
use crate::manner::{Living, Manner};
use crate::solve::{self, Figure};
use crate::whims::Whims;
use crate::{Chain, Face, HeadConfig, HeadRig, HeadTracker, HeadTurn, Mode, Target};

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
    pub(crate) life: Life,
}

/// All that a natural head has beyond its aim.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Life {
    pub(crate) manner: Manner<f32>,
    pub(crate) whims: Whims,
}

impl Life {
    /// What goes into the step that `state` is about to make toward `target`.
    #[inline]
    pub(crate) fn begin(
        &self,
        plan: &Plan<'_>,
        state: &State<f32>,
        target: &Target,
    ) -> Living<f32> {
        Living { manner: self.manner, cue: self.whims.cue(plan, state, target) }
    }

    /// Stands in for a step under the exact preset.
    #[inline]
    pub(crate) fn sleep(&mut self) {
        self.manner = Manner::default();
        self.whims.calm();
    }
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
        Self { tracker, life: Life { manner: Manner::default(), whims: Whims::new(seed) } }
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

    /// Says what it is doing in a conversation with its target. With `None`, as at first, it looks
    /// steadily. Giving the same mode again changes nothing.
    pub fn set_mode(&mut self, mode: Option<Mode>) {
        let whims = &mut self.life.whims;
        whims.talk.set_mode(mode, &mut whims.random);
    }

    /// Its part in a conversation.
    #[must_use]
    pub fn mode(&self) -> Option<Mode> {
        self.life.whims.talk.mode
    }

    /// Nods, over the aim and the clip, if it is natural. During a nod it adds one more.
    pub fn nod(&mut self) {
        self.life.whims.gestures.nod();
    }

    /// Shakes its head, as it would [`nod`](Self::nod).
    pub fn shake(&mut self) {
        self.life.whims.gestures.shake();
    }

    /// Whether the latest target was in front of the character, with hysteresis.
    #[must_use]
    pub fn in_front(&self) -> bool {
        self.tracker.in_front()
    }

    /// What the eyes and the lids were doing after the latest step, for a member of a
    /// [`Crowd`](crate::Crowd). Under the exact preset only eyes that the rig has will have moved.
    #[must_use]
    pub fn face(&self, config: &HeadConfig) -> Face {
        let blink = self.life.whims.lids.blink(config);
        Face { blink, ..Face::new(config, self.tracker.state.eyes) }
    }

    /// The radians that the game is asked to turn the body about its up, positive to its left.
    ///
    /// It is 0 until the target has stayed further round than the neck easily goes for a moment. It
    /// is then the whole angle to the target, up to π, until the body nearly faces it or the head
    /// gives up. Any pace over 3° a second counts as an answer.
    #[must_use]
    pub fn body_turn(&self) -> f32 {
        self.life.manner.strain.body_turn()
    }

    fn advance<'rig>(
        &mut self,
        config: &HeadConfig,
        figure: Figure<'_, 'rig>,
        target: &Target,
        dt: f32,
    ) -> HeadTurn<'rig> {
        let life = Some(&mut self.life).filter(|_| config.settings().natural);
        let mut turn = solve::step(&mut self.tracker, life, config, figure, target, dt);
        if !config.settings().natural && turn.skipped.is_none() {
            self.life.sleep();
        }
        (turn.face.blink, turn.body_turn) = (self.life.whims.lids.blink(config), self.body_turn());
        turn
    }
}
