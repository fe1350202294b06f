//! The solver, written once for one head and for eight at a time.
//!
//! An optimised build inlines all of it, because vector code gets its instruction set from its caller.

mod chain;
mod eyes;
mod facing;
mod gaze;
mod geometry;
mod lanes;
mod limits;
mod plan;
mod state;
mod widths;

use chain::{Frame, Walk};
pub(crate) use facing::Aim;
use facing::Sighting;
use gaze::Coast;
pub(crate) use geometry::{Angles, Local, Rotor, Vector};
pub(crate) use lanes::{Heads, Lanes, rare};
pub(crate) use limits::Limits;
pub(crate) use plan::Plan;
pub(crate) use state::State;
pub(crate) use widths::{Four, best_level, with_simd};

/// Where the solver reads a pose and leaves its rotations.
pub(crate) trait Joints<F: Heads> {
    /// The joint at `position` among the rig's links and then its eyes, and at `index` in a pose.
    fn read(&self, position: usize, index: usize) -> Local<F>;
    fn body(&self) -> Local<F>;
    fn write(&mut self, slot: usize, rotation: Rotor<F>);
}

/// Where a step left the head.
#[derive(Clone, Copy)]
pub(crate) struct Solved<F: Heads> {
    pub(crate) chest: Frame<F>,
    /// The head joint's position and the face frame, in the chest frame; its scale in model space.
    pub(crate) head: Frame<F>,
    /// From the head joint to the target, in the chest frame, and how much a shift of the eye
    /// changes that: 1 for a point, 0 for a direction.
    pub(crate) target: (Vector<F>, F),
    /// The angles by which the face, or the eyes if there are any, miss the target.
    pub(crate) miss: Angles<F>,
    /// How firmly the tracker holds the neck against the clip, from 0 to 1.
    pub(crate) hold: F,
}

/// Advances `state` and turns the joints. In lanes outside the mask, an input was not finite or a
/// joint was mirrored or stretched, and all that was written must be thrown away.
#[cfg_attr(optimized, inline(always))]
pub(crate) fn step<F: Heads, J: Joints<F>>(
    plan: &Plan<'_>,
    state: &mut State<F>,
    aim: &Aim<F>,
    joints: &mut J,
) -> (Solved<F>, F::Mask) {
    let fade = fade(plan, state.fade, aim.weight);
    // The usual case gets its own copy of the code, with the blends for the others compiled out.
    if plan.config.mask_neck && plan.layout.eyes.is_empty() && !F::any(fade.below(1.0)) {
        solve::<true, F, J>(plan, state, aim, joints, fade.splat(1.0))
    } else {
        solve::<false, F, J>(plan, state, aim, joints, fade)
    }
}

#[cfg_attr(optimized, inline(always))]
fn solve<const USUAL: bool, F: Heads, J: Joints<F>>(
    plan: &Plan<'_>,
    state: &mut State<F>,
    aim: &Aim<F>,
    joints: &mut J,
    fade: F,
) -> (Solved<F>, F::Mask) {
    let hold = fade * fade * (fade * -2.0 + 3.0);
    let idle = (fade + state.fade + state.angles.length_squared()).is_zero();
    let mut walk = Walk::new(plan, joints, hold, idle, USUAL);

    let coast = Coast::new(plan, state);
    let neck = walk.turn_to_head(coast.angles);
    let mut seen = Sighting::new(state, walk.joints.body(), aim);
    let ([before, now], look) = gaze::goals(plan, state, &mut seen, &neck);
    coast.follow(plan, state, before * state.fade, now * fade);
    state.fade = fade;
    let face = walk.turn_head(&neck, state.angles);
    let mut miss = look.bearing.wanted - state.angles;
    if !USUAL && !plan.layout.eyes.is_empty() {
        miss = eyes::turn(plan, &mut walk, state, (&neck, face), &look);
    }

    let motion = state.velocity.then(state.goal + state.eyes);
    let check = (seen.check + walk.check) + (look.bearing.distance_squared + neck.scale);
    let finite = ((check + F::squeeze(motion)) * 0.0).is_zero();
    let head = Frame { position: neck.pivot, rotation: face, scale: neck.scale };
    let target = (look.offset, state.mark.w() * look.clearance);
    (Solved { chest: neck.chest, head, target, miss, hold }, finite & walk.plain)
}

/// The fade, moved steadily toward the target's weight.
#[cfg_attr(optimized, inline(always))]
fn fade<F: Heads>(plan: &Plan<'_>, fade: F, weight: F) -> F {
    (weight.within(0.0, 1.0) * plan.config.weight)
        .greatest(fade - plan.max_fade)
        .least(fade + plan.max_fade)
}
