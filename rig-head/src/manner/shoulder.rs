//! A camera near the shoulder line is let go, from either side. A runner who is filmed from the
//! side then looks where it runs, and there is nothing to flip when the camera changes sides.

use crate::aim::{Real, Situation};

/// The sines of the angles from the line at which a camera counts for nothing, 5°, and in full, 22°.
const BAND: [f32; 2] = [0.087, 0.375];
/// One that has been let go is taken up again from this sine, 29°, so that steering does not wag the head.
const TAKEN_UP: f32 = 0.485;

/// 0 for a camera on the line, rising to 1. Someone who lies down has no such line.
#[inline(always)]
pub(super) fn clearance<F: Real>(now: &Situation<'_, F>) -> F {
    let clear = (now.side.frontness * now.side.sign).ramp(BAND).eased();
    ((clear - 1.0) * now.posture.standing).only_if(now.request.is_camera) + 1.0
}

/// The weight that follows `clear` a step after it `was` so, unless the look `is_another`.
#[inline(always)]
pub(super) fn follow<F: Real>(now: &Situation<'_, F>, was: F, clear: F, is_another: F::Mask) -> F {
    let is_near = (now.side.frontness * now.side.sign).below(TAKEN_UP) & now.request.is_camera;
    let waits = is_near & now.posture.standing.above(0.5);
    let gain = was.splat(now.plan.config.flip_rate * now.plan.dt).only_if(!waits);
    F::pick(is_another, clear, clear.min(was.at_least(0.0) + gain))
}
