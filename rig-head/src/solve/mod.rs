//! One head's step: the solver over `f32`, and the rare cases that it leaves to its caller.

mod stretch;

use rig_math::{Quat, Transform};

use crate::aim::{Angles, Joints, Local, Plan, Real, Request, Rotor, State};
#[cfg(feature = "alloc")]
use crate::aim::{Checked, Posture};
use crate::head::Life;
use crate::manner::{Living, Stir};
use crate::pose::{Locals, PoseCopy, place};
use crate::step::Solved;
use crate::target::Key;
use crate::turn::Placement;
use crate::{Face, HeadConfig, HeadRig, HeadTracker, HeadTurn, Skipped, Target};
use stretch::straighten;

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
struct Single<'a> {
    pose: &'a dyn Locals,
    rotations: &'a mut [Quat],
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

/// The states of one head during a step.
#[derive(Clone, Copy)]
struct States {
    aim: State<f32>,
    living: Option<Living<f32>>,
}

/// Advances `tracker`, and `life` if the head is natural, or leaves them as they were if the frame
/// cannot be used.
#[inline]
pub(crate) fn step<'rig>(
    tracker: &mut HeadTracker,
    life: Option<&mut Life>,
    config: &HeadConfig,
    figure: Figure<'_, 'rig>,
    target: &Target,
    dt: f32,
) -> HeadTurn<'rig> {
    let mut turn = HeadTurn::blank(figure.rig, *figure.body);
    if let Some(plan) = Plan::new(config, figure.rig, dt).filter(|_| figure.pose.fits(figure.rig)) {
        let (request, aim) = (target.request(config, tracker.key), tracker.state);
        let living = life.as_ref().map(|life| life.begin(&plan, &aim, target));
        let mut states = States { aim, living };
        let (pass, passes) =
            if aim.is_new() { (plan.settling(), SETTLING_PASSES) } else { (plan, 1) };
        let mut run = |_, _| run(&pass, &mut states, figure.pose, &request, &mut turn);
        if let Some(stir) = (0..passes).try_fold(Stir::default(), &mut run) {
            *tracker = HeadTracker { state: states.aim, key: tracker.key.after(target) };
            if let Some((life, living)) = life.zip(states.living) {
                life.manner = living.manner;
                life.whims.step(&plan, stir);
            }
            return turn;
        }
    }
    turn = hold(&tracker.state, life.as_deref(), config, figure, dt);
    turn
}

/// Names what is wrong with a frame, and holds the last turn on whatever is sound in it.
#[cold]
fn hold<'rig>(
    state: &State<f32>,
    life: Option<&Life>,
    config: &HeadConfig,
    Figure { rig, pose, body }: Figure<'_, 'rig>,
    dt: f32,
) -> HeadTurn<'rig> {
    let (mut mended, pose_is_sound) = PoseCopy::mended(rig, pose);
    let body_is_sound = body.is_finite() && body.scale.iter().all(|factor| factor.is_normal());
    let head = place(rig, &mended, &[], rig.joints().len()).matrix;
    let has_size = (0..3).all(|axis| head.column(axis).norm_squared().is_normal());
    let skipped = Some(match () {
        () if !pose.fits(rig) => Skipped::ShortPose,
        () if Plan::new(config, rig, dt).is_none() => Skipped::Time,
        () if !body_is_sound => Skipped::Body,
        () if !pose_is_sound => Skipped::Pose,
        () if !has_size => Skipped::Scale,
        () if !head.column(3).norm_squared().is_finite() => Skipped::Pose,
        () => Skipped::Target,
    });
    if !has_size {
        mended
            .0
            .iter_mut()
            .zip(rig.rests())
            .for_each(|(local, (_, rest))| local.scale = rest.scale);
    }
    let mut turn = HeadTurn::blank(rig, if body_is_sound { *body } else { Transform::IDENTITY });
    let (plan, nothing) = (Plan::frozen(config, rig), Target::NONE.request(config, Key::default()));
    let living = life.map(|life| life.begin(&plan, state, &Target::NONE));
    if run(&plan, &mut States { aim: *state, living }, &mended, &nothing, &mut turn).is_none() {
        turn = HeadTurn::blank(rig, Transform::IDENTITY);
        turn.take_pose(&PoseCopy::rest(rig));
    }
    turn.face = Face::new(config, state.eyes);
    turn.unmoved_eyes.take_if(|_| state.eyes != Angles::default());
    (turn.in_front, turn.reached, turn.skipped) = (state.side.sign > 0.0, false, skipped);
    turn
}

/// Steps `states` and fills in `turn`, unless the frame cannot be used.
fn run(
    plan: &Plan<'_>,
    states: &mut States,
    pose: &dyn Locals,
    request: &Request<f32>,
    turn: &mut HeadTurn<'_>,
) -> Option<Stir<bool>> {
    let (rig, before) = (turn.rig, *states);
    let asked = (&Local::from(&turn.body), request);
    let mut solved = solve(plan, states, asked, pose, &mut turn.rotations);
    if solved.is_sound {
        turn.head = Placement::Face(solved.face);
    } else {
        let straight = straighten(rig, pose);
        let plan = &Plan { is_mirrored: straight.is_mirrored(rig), ..*plan };
        *states = before;
        solved = solve(plan, states, asked, &straight.pose, &mut turn.rotations);
        let hold = states.aim.fade.eased();
        let matrix = straight.restore(rig, pose, (&solved, hold), &mut turn.rotations);
        turn.head = Placement::Joint(matrix);
        if !(solved.is_sound && matrix.iter().all(|value| value.is_finite())) {
            return None;
        }
    }

    let (Solved { posture, focus, miss, stir, .. }, state) = (solved, &states.aim);
    let has_eyes = plan.layout.has_eyes || states.living.is_some();
    turn.face = Face::new(plan.config, state.eyes);
    turn.unmoved_eyes = (!has_eyes).then_some((focus, state.eye_fade.eased()));
    (turn.chest, turn.level) = (posture.chest.rotation.into(), posture.level.into());
    (turn.lean, turn.travel) = (posture.lean.forward, posture.travel.into());
    if state.side.follows_pose() {
        turn.facing = posture.front().into();
    }
    turn.in_front = state.side.sign > 0.0;
    let is_held = state.fade == 1.0 || has_eyes && state.eye_fade == 1.0;
    turn.reached = is_held && miss < plan.config.reached_within;
    Some(stir)
}

/// The one copy of the solver that serves every single head.
fn solve(
    plan: &Plan<'_>,
    States { aim, living }: &mut States,
    asked: (&Local<f32>, &Request<f32>),
    pose: &dyn Locals,
    rotations: &mut [Quat],
) -> Solved<f32> {
    crate::step::step(plan, aim, living.as_mut(), asked, &mut Single { pose, rotations })
}

/// The body's transform as if it had gone along with a clip that has carried the character off, or
/// kept it turned round. With a pose that cannot be used, it is not finite.
#[cfg(feature = "alloc")]
pub(crate) fn whereabouts(
    state: &State<f32>,
    config: &HeadConfig,
    Figure { rig, pose, body }: Figure<'_, '_>,
) -> Transform {
    let mut single = Single { pose, rotations: &mut [] };
    let (plan, joints) =
        (Plan::frozen(config, rig), &mut Checked::new(&rig.layout, &mut single, 0.0));
    let posture = Posture::read(&plan, joints, &body.into(), state.standing);
    let mut moved = Transform::from_translation(rig_math::Vec3::from(posture.travel));
    if state.side.follows_pose() {
        moved.rotation = Quat::from(posture.level) * rig.layout.upright.inverse();
    }
    *body * moved
}
