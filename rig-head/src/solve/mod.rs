//! One head's step: the kernel at its narrow width, and the rare cases that it leaves to its caller.

mod narrow;
mod pose;
mod stretch;

use fearless_simd::Simd;
use rig_math::{Quat, Transform};

pub(crate) use narrow::{Inputs, Solved};

pub(crate) use pose::{ChainPose, Locals, PoseCopy, place};

use crate::{
    HeadConfig, HeadRig, HeadTracker, HeadTurn, Target,
    kernel::{Plan, best_level, with_simd},
    turn::{Head, Rotations, Skipped},
};

/// The neck's turn moves the eyes, which changes the turn. Each pass leaves a fraction of that.
const SETTLING_PASSES: usize = 8;

#[cfg_attr(optimized, inline(always))]
pub(crate) fn step<'rig, L: Locals>(
    tracker: &mut HeadTracker,
    config: &HeadConfig,
    rig: &'rig HeadRig,
    inputs: &Inputs<'_, L>,
    dt: f32,
) -> HeadTurn<'rig> {
    with_simd!(best_level(), simd => step_on(simd, tracker, config, rig, inputs, dt))
}

#[cfg_attr(optimized, inline(always))]
fn step_on<'rig, S: Simd, L: Locals>(
    simd: S,
    tracker: &mut HeadTracker,
    config: &HeadConfig,
    rig: &'rig HeadRig,
    inputs: &Inputs<'_, L>,
    dt: f32,
) -> HeadTurn<'rig> {
    let mut few = [Rotations::UNSET; _];
    if rig.turned().len() <= Rotations::FEW
        && !tracker.is_new()
        && inputs.pose.fits(rig)
        && let Some(plan) = &Plan::new(config, rig, dt)
        && let Some(solved) = narrow::run(simd, plan, tracker, inputs, &mut few)
    {
        return HeadTurn {
            rig,
            rotations: Rotations::Few(few),
            body: *inputs.body,
            head: Head::Solved(solved),
            in_front: tracker.in_front(),
            reached: solved.reached,
            skipped: None,
        };
    }
    step_with_care(tracker, config, rig, inputs, dt)
}

/// A first step, a long chain, mirrored or stretched joints, or a bad frame.
#[cold]
#[inline(never)]
fn step_with_care<'rig, L: Locals>(
    tracker: &mut HeadTracker,
    config: &HeadConfig,
    rig: &'rig HeadRig,
    &Inputs { pose, body, target }: &Inputs<'_, L>,
    dt: f32,
) -> HeadTurn<'rig> {
    let mut turn = HeadTurn::blank(rig, *body);
    let plan = Plan::new(config, rig, dt);
    if let Some(plan) = plan.filter(|_| pose.fits(rig)) {
        let pose = &PoseCopy::new(rig, pose);
        let (plan, passes) =
            if tracker.is_new() { (plan.settling(), SETTLING_PASSES) } else { (plan, 1) };
        let mut next = *tracker;
        if (0..passes).all(|_| run_any_scale(&plan, &mut next, pose, target, &mut turn)) {
            (*tracker, turn.in_front) = (next, next.in_front());
            return turn;
        }
    }

    // Hold the last turn on whatever is sound in this frame.
    let (mended, pose_is_sound) = PoseCopy::mended(rig, pose);
    let body_is_sound = body.is_finite() && body.scale.iter().all(|factor| factor.is_normal());
    turn.skipped = Some(match () {
        () if !pose.fits(rig) => Skipped::ShortPose,
        () if plan.is_none() => Skipped::Time,
        () if !body_is_sound => Skipped::Body,
        () if !pose_is_sound => Skipped::Pose,
        () => Skipped::Target,
    });
    if !body_is_sound {
        turn.body = Transform::IDENTITY;
    }
    let frozen = Plan::frozen(config, rig);
    if !run_any_scale(&frozen, &mut { *tracker }, &mended, &Target::NONE, &mut turn) {
        turn.body = Transform::IDENTITY;
        turn.take_pose(&PoseCopy::rest(rig));
    }
    HeadTurn { in_front: tracker.in_front(), reached: false, ..turn }
}

/// Fills in `turn` and says whether it could. If not, `tracker` must be thrown away.
fn run_any_scale(
    plan: &Plan<'_>,
    tracker: &mut HeadTracker,
    pose: &PoseCopy,
    target: &Target,
    turn: &mut HeadTurn<'_>,
) -> bool {
    let (body, rotations) = (&turn.body, turn.rotations.as_mut_slice());
    if let Some(solved) = run(plan, tracker, &Inputs { pose, body, target }, rotations) {
        (turn.head, turn.reached) = (Head::Solved(solved), solved.reached);
        return true;
    }
    let straight = &stretch::straighten(turn.rig, pose);
    let Some(solved) = run(plan, tracker, &Inputs { pose: straight, body, target }, rotations)
    else {
        return false;
    };
    let matrix = stretch::restore(turn.rig, pose, &solved, rotations);
    (turn.head, turn.reached) = (Head::Exact { matrix, chest: solved.chest }, solved.reached);
    matrix.iter().all(|value| value.is_finite())
}

/// The one copy of the kernel that all the rare cases share.
#[inline(never)]
fn run(
    plan: &Plan<'_>,
    tracker: &mut HeadTracker,
    inputs: &Inputs<'_, PoseCopy>,
    rotations: &mut [Quat],
) -> Option<Solved> {
    with_simd!(best_level(), simd => narrow::run(simd, plan, tracker, inputs, rotations))
}
