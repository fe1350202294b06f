//! The exact aim, written once for one head and for a vector of them.
//!
//! ```text
//! posture ─ spine and neck ─ side ─ goal ─ spring ─ head ─ eyes
//! ```
//!
//! Vector code gets its instruction set from its caller, so all of this must end up inside one
//! function. The compiler sees to that for a few operations; anything longer is `inline(always)`.

mod chain;
mod eyes;
mod geometry;
mod goal;
mod joints;
mod limits;
mod plan;
mod posture;
mod real;
mod side;
mod spring;
mod state;

use chain::Bend;
pub(crate) use eyes::{Focus, ranged};
pub(crate) use geometry::{Angles, Frame, Local, Rotor, Vector};
use goal::Viewpoint;
pub(crate) use joints::{Checked, Joints};
pub(crate) use limits::Limits;
pub(crate) use plan::Plan;
pub(crate) use posture::{Lean, Posture};
pub(crate) use real::Real;
use spring::Coast;
pub(crate) use state::{Acting, Mark, Request, Side, State, Switch};

/// Where a step left the head.
pub(crate) struct Solved<F: Real> {
    pub(crate) posture: Posture<F>,
    /// The head joint's position and scale, with the face frame, in model space.
    pub(crate) face: Frame<F>,
    pub(crate) focus: Focus<F>,
    /// The angles by which the face, or the eyes if they move, miss the target.
    pub(crate) miss: Angles<F>,
    /// How firmly the tracker holds the neck against the clip, from 0 to 1.
    pub(crate) hold: F,
    /// Where this is not set, an input was not finite or a joint was mirrored or stretched. The
    /// state and all that was written must then be thrown away.
    pub(crate) is_sound: F::Mask,
}

/// Advances `state` and turns the joints.
#[inline(always)]
pub(crate) fn step<F: Real, J: Joints<F>>(
    plan: &Plan<'_>,
    state: &mut State<F>,
    body: &Local<F>,
    request: &Request<F>,
    joints: &mut J,
) -> Solved<F> {
    let weight = request.weight.within(0.0, 1.0) * plan.config.weight;
    let fade = state.fade.toward(weight, request.fade_rate * plan.dt);
    let (hold, zero) = (State { fade, ..*state }.hold(), fade.splat(0.0));
    let (acting, roll) = match &request.acting {
        Some(acting) => (acting.angles, acting.roll * hold),
        None => (Angles { yaw: zero, pitch: zero }, zero),
    };
    let activity = fade + state.fade + state.angles.dot(state.angles);
    let joints = &mut Checked::new(plan.layout, joints, activity);

    let posture = Posture::read(plan, joints, body, state.standing);
    let coast = Coast::new(plan, state);
    let bend = Bend { plan, posture: &posture, lean: state.lean, angles: coast.angles, hold };
    let neck = bend.turn_to_head(joints, roll);

    let window = plan.config.limits.window(posture.lean.forward, plan.reach);
    let viewpoint = Viewpoint { plan, posture: &posture, neck: &neck, window, acting };
    let (goal, look) = viewpoint.step(state, body, request);
    (state.lean, state.standing, state.pivot) = (posture.lean, posture.standing, neck.pivot);
    coast.follow(plan, state, &goal, fade);
    state.angles = window.clamp(state.angles, fade);
    let face = bend.turn_head(joints, &neck, state.angles);

    let (offset, eye_lag) = match &request.acting {
        Some(acting) => (posture.level.unrotate(acting.eyes_on - neck.pivot), 0.0),
        None => (look.offset, plan.eye_lag),
    };
    let parallax = neck.scale * state.mark.parallax;
    let offset = face.unrotate(offset) - Vector::splat(zero, plan.layout.eye) * parallax;
    let focus = Focus { offset, parallax, clearance: look.clearance };
    let mut miss = look.wanted - state.angles;
    if plan.layout.has_eyes || request.acting.is_some() {
        let [wanted, allowed] = focus.angles(plan.layout, &plan.config.eye_limits);
        state.eyes = allowed + (state.eyes - allowed).scaled(eye_lag).flushed();
        focus.turn_eyes(plan, joints, state.eyes, hold);
        miss = wanted - plan.config.eye_limits.clamp(state.eyes);
    } else {
        state.eyes = Angles { yaw: zero, pitch: zero };
    }

    let world = (request.position - body.translation + request.forward).sum();
    let asked = world * world + request.weight + request.fade_rate + body.scale.sum();
    let found =
        look.offset.dot(look.offset) + neck.pivot.dot(neck.pivot) + neck.scale + posture.up.sum();
    let kept = (state.velocity + state.goal + state.eyes).sum();
    let is_sound = ((joints.sum + asked + found + kept) * 0.0).is_zero() & joints.plain;
    let face = Frame { position: neck.pivot, rotation: posture.level * face, scale: neck.scale };
    Solved { posture, face, focus, miss, hold, is_sound }
}
