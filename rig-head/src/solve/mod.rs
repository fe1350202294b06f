//! One head's step: the kernel at its narrow width, and the rare cases that it leaves to its caller.

mod narrow;
mod pose;
mod stretch;

use rig_math::Transform;

pub(crate) use narrow::Solved;
use narrow::run;

pub(crate) use pose::{ChainPose, Locals, Mended, is_finite, place};

use crate::{HeadConfig, HeadRig, HeadTracker, HeadTurn, Target, kernel::Plan, turn::Skipped};

/// The neck's turn moves the eyes, which changes the turn. Each pass leaves a fraction of that.
const SETTLING_PASSES: usize = 8;

/// A pose, and the transform that places it in the world.
type Posed<'a, L> = (&'a L, &'a Transform);

#[inline(always)]
pub(crate) fn step<'rig, L: Locals>(
    tracker: &mut HeadTracker,
    config: &HeadConfig,
    rig: &'rig HeadRig,
    posed: Posed<'_, L>,
    target: &Target,
    dt: f32,
) -> HeadTurn<'rig> {
    let mut turn = HeadTurn::blank(rig, *posed.1);
    let plan = Plan::new(config, rig, dt).filter(|_| posed.0.fits(rig));
    let is_new = tracker.is_new();
    if is_new || !plan.as_ref().is_some_and(|plan| run(plan, tracker, posed.0, target, &mut turn)) {
        step_with_care(tracker, (config, plan), posed.0, target, &mut turn);
    }
    turn
}

/// A first step, a step of mirrored or stretched joints, or a bad frame.
#[cold]
fn step_with_care<L: Locals>(
    tracker: &mut HeadTracker,
    (config, plan): (&HeadConfig, Option<Plan<'_>>),
    pose: &L,
    target: &Target,
    turn: &mut HeadTurn<'_>,
) {
    let rig = turn.rig;
    if let Some(plan) = plan {
        let is_new = tracker.is_new();
        let (plan, passes) = if is_new { (plan.settling(), SETTLING_PASSES) } else { (plan, 1) };
        let mut next = *tracker;
        if (0..passes).all(|_| run_any_scale(&plan, &mut next, pose, target, turn)) {
            *tracker = next;
            return;
        }
    }

    // Hold the last turn on whatever is sound in this frame.
    let mended = Mended::new(rig, pose);
    let body_is_sound = turn.body.is_finite() && turn.body.scale.iter().all(|s| s.is_normal());
    turn.skipped = Some(match () {
        () if !pose.fits(rig) => Skipped::ShortPose,
        () if plan.is_none() => Skipped::Time,
        () if !body_is_sound => Skipped::Body,
        () if !mended.was_sound => Skipped::Pose,
        () => Skipped::Target,
    });
    if !body_is_sound {
        turn.body = Transform::IDENTITY;
    }
    let frozen = Plan::frozen(config, rig);
    if !run_any_scale(&frozen, &mut { *tracker }, &mended, &Target::NONE, turn) {
        turn.body = Transform::IDENTITY;
        turn.take_pose(&Mended::rest(rig));
    }
    (turn.in_front, turn.reached) = (tracker.in_front(), false);
}

fn run_any_scale<L: Locals>(
    plan: &Plan<'_>,
    tracker: &mut HeadTracker,
    pose: &L,
    target: &Target,
    turn: &mut HeadTurn<'_>,
) -> bool {
    if run(plan, tracker, pose, target, turn) {
        return true;
    }
    let mut next = *tracker;
    let straightened = stretch::straighten(turn.rig, pose);
    let usable = run(plan, &mut next, &straightened, target, turn) && stretch::restore(pose, turn);
    if usable {
        *tracker = next;
    }
    usable
}
