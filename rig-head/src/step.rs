//! The one path of a step, for one head or for a vector of them.
//!
//! ```text
//! measure ─ manner's lead ─ spine, neck and head ─ manner's saccade ─ eyes
//! ```

use crate::aim::{Angles, Checked, Focus, Frame, Joints, Local, Plan, Posture, Real, Request};
use crate::aim::{Situation, State};
use crate::manner::{Living, Stir};

/// Where a step left the head.
pub(crate) struct Solved<F: Real> {
    pub(crate) posture: Posture<F>,
    /// The head joint's position and scale, with the face frame, in model space.
    pub(crate) face: Frame<F>,
    pub(crate) focus: Focus<F>,
    /// The angle by which the face, or the eyes if they move, miss the target.
    pub(crate) miss: F,
    /// What a natural head did that its rare events depend on.
    pub(crate) stir: Stir<F::Mask>,
    /// Where this is not set, an input was not finite or a joint was mirrored or stretched. The
    /// states and all that was written must then be thrown away.
    pub(crate) is_sound: F::Mask,
}

/// Advances `state` and turns the joints. With no `living`, the aim is exact.
#[inline(always)]
pub(crate) fn step<F: Real, J: Joints<F>>(
    plan: &Plan<'_>,
    state: &mut State<F>,
    mut living: Option<&mut Living<F>>,
    (body, request): (&Local<F>, &Request<F>),
    joints: &mut J,
) -> Solved<F> {
    let joints = &mut Checked::new(plan.layout, joints, state.fade);
    let now = Situation::measure(plan, state, body, request, joints);
    let mut intent = None;
    if let Some(living) = living.as_deref_mut() {
        intent = Some(living.lead(&now, state, joints));
    }
    let aimed = now.turn_head(state, intent.as_ref().map(|intent| &intent.lead), joints);

    let (focus, miss, stir, sum);
    if let (Some(living), Some(intent)) = (living, &intent) {
        (focus, miss) = living.look(&now, state, &aimed, intent);
        (stir, sum) = (intent.stir, aimed.sum + living.manner.sum());
    } else {
        let never = state.fade.below(0.0);
        focus = aimed.focus(plan, state.mark);
        miss = look_exactly(plan, state, &focus, aimed.miss).length();
        (stir, sum) = (Stir { jumped: never, shifted: never }, aimed.sum);
    }
    focus.turn_eyes(plan, joints, state);

    let world = (request.position - body.translation + request.forward).sum();
    let asked = world * world + request.weight + request.fade_rate + body.scale.sum();
    let is_sound = ((joints.sum + asked + sum + state.eyes.sum()) * 0.0).is_zero() & joints.plain;
    Solved { posture: now.posture, face: aimed.face, focus, miss, stir, is_sound }
}

/// Eases the eyes to `focus`, and gives their miss, or the face's if the rig has no eyes.
#[inline(always)]
fn look_exactly<F: Real>(
    plan: &Plan<'_>,
    state: &mut State<F>,
    focus: &Focus<F>,
    face_miss: Angles<F>,
) -> Angles<F> {
    if !plan.layout.has_eyes {
        state.eyes = Angles::zero(state.fade);
        return face_miss;
    }
    let [wanted, allowed] = focus.angles(plan.eye_field());
    let goal = allowed * state.eye_fade.eased();
    state.eyes = goal + (state.eyes - goal).scaled(plan.eye_lag).flushed();
    wanted - plan.config.eye_limits.clamp(state.eyes)
}
