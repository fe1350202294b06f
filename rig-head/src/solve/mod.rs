//! One head's step: the solver over `f32`, and the rare cases that it leaves to its caller.

mod stretch;

use rig_math::{Quat, Transform};

use crate::aim::{self, Angles, Joints, Local, Plan, Request, Rotor, Solved, State};
use crate::pose::{Locals, PoseCopy};
use crate::target::Key;
use crate::turn::Placement;
use crate::{Face, HeadConfig, HeadRig, HeadTurn, Skipped, Target};
pub(crate) use stretch::straighten;

/// The neck's turn moves the eyes, which changes the turn. Each pass leaves a fraction of that.
const SETTLING_PASSES: usize = 8;

/// A character in one frame.
#[derive(Clone, Copy)]
pub(crate) struct Figure<'a, 'rig> {
    pub(crate) rig: &'rig HeadRig,
    pub(crate) pose: &'a dyn Locals,
    pub(crate) body: &'a Transform,
}

/// A pose and the rotations that replace some of it.
pub(crate) struct Single<'a> {
    pub(crate) pose: &'a dyn Locals,
    pub(crate) rotations: &'a mut [Quat],
}

impl Joints<f32> for Single<'_> {
    #[inline]
    fn read(&self, position: usize, index: usize) -> Local<f32> {
        (&self.pose.local(position, index)).into()
    }

    #[inline]
    fn write(&mut self, slot: usize, rotation: Rotor<f32>) {
        self.rotations[slot] = rotation.into();
    }
}

/// Advances `state`, or leaves it as it was if the frame cannot be used.
#[inline]
pub(crate) fn step<'rig>(
    state: &mut State<f32>,
    config: &HeadConfig,
    figure: Figure<'_, 'rig>,
    request: &Request<f32>,
    dt: f32,
) -> HeadTurn<'rig> {
    let mut turn = HeadTurn::blank(figure.rig, *figure.body);
    let (plan, before) = (Plan::new(config, figure.rig, dt), *state);
    let is_sound = plan.filter(|_| figure.pose.fits(figure.rig)).is_some_and(|plan| {
        let (plan, passes) =
            if state.is_new() { (plan.settling(), SETTLING_PASSES) } else { (plan, 1) };
        (0..passes).all(|_| run(&plan, state, figure.pose, request, &mut turn))
    });
    if !is_sound {
        *state = before;
        turn = hold(state, config, figure, dt);
    }
    turn
}

/// Names what is wrong with a frame, and holds the last turn on whatever is sound in it.
#[cold]
pub(crate) fn hold<'rig>(
    state: &State<f32>,
    config: &HeadConfig,
    Figure { rig, pose, body }: Figure<'_, 'rig>,
    dt: f32,
) -> HeadTurn<'rig> {
    let (mended, pose_is_sound) = PoseCopy::mended(rig, pose);
    let body_is_sound = body.is_finite() && body.scale.iter().all(|factor| factor.is_normal());
    let skipped = Some(match () {
        () if !pose.fits(rig) => Skipped::ShortPose,
        () if Plan::new(config, rig, dt).is_none() => Skipped::Time,
        () if !body_is_sound => Skipped::Body,
        () if !pose_is_sound => Skipped::Pose,
        () => Skipped::Target,
    });
    let mut turn = HeadTurn::blank(rig, if body_is_sound { *body } else { Transform::IDENTITY });
    let nothing = Target::NONE.request(config, Key::default());
    if !run(&Plan::frozen(config, rig), &mut { *state }, &mended, &nothing, &mut turn) {
        turn = HeadTurn::blank(rig, Transform::IDENTITY);
        turn.take_pose(&PoseCopy::rest(rig));
    }
    let face = Face::new(config, state.eyes * state.hold());
    let unmoved_eyes = turn.unmoved_eyes.filter(|_| state.eyes == Angles::default());
    HeadTurn {
        unmoved_eyes,
        in_front: state.side.sign > 0.0,
        reached: false,
        skipped,
        face,
        ..turn
    }
}

/// Steps `state` and fills in `turn`, and says whether it could.
fn run(
    plan: &Plan<'_>,
    state: &mut State<f32>,
    pose: &dyn Locals,
    request: &Request<f32>,
    turn: &mut HeadTurn<'_>,
) -> bool {
    let (rig, body, before) = (turn.rig, Local::from(&turn.body), *state);
    let mut solved = solve(plan, state, &body, request, pose, &mut turn.rotations);
    if solved.is_sound {
        turn.head = Placement::Face(solved.face);
    } else {
        let straight = straighten(rig, pose);
        let plan = &Plan { is_mirrored: straight.is_mirrored(rig), ..*plan };
        *state = before;
        solved = solve(plan, state, &body, request, &straight.pose, &mut turn.rotations);
        let matrix = straight.restore(rig, pose, &solved, &mut turn.rotations);
        turn.head = Placement::Joint(matrix);
        if !(solved.is_sound && matrix.iter().all(|value| value.is_finite())) {
            return false;
        }
    }

    let Solved { posture, focus, miss, hold, .. } = solved;
    let (config, layout) = (plan.config, plan.layout);
    let has_eyes = layout.has_eyes || request.acting.is_some();
    turn.face = Face::new(config, state.eyes * hold);
    turn.unmoved_eyes = (!has_eyes).then_some((focus, hold));
    (turn.chest, turn.level) = (posture.chest.rotation.into(), posture.level.into());
    turn.lean = posture.lean.forward;
    if state.side.follows_pose() {
        turn.facing = posture.front().into();
    }
    turn.in_front = state.side.sign > 0.0;
    turn.reached = hold == 1.0 && miss.dot(miss) < config.reached_within * config.reached_within;
    true
}

/// The one copy of the solver that serves every single head.
fn solve(
    plan: &Plan<'_>,
    state: &mut State<f32>,
    body: &Local<f32>,
    request: &Request<f32>,
    pose: &dyn Locals,
    rotations: &mut [Quat],
) -> Solved<f32> {
    aim::step(plan, state, body, request, &mut Single { pose, rotations })
}
