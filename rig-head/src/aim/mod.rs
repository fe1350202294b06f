//! The exact aim, written once for one head and for a vector of them.
//!
//! ```text
//! posture ─ side ─ spine and neck ─ goal ─ spring ─ head ─ eyes
//! ```
//!
//! Vector code gets its instruction set from its caller, so all of this must end up inside one
//! function. The compiler sees to that for a few operations; anything longer is `inline(always)`.
//! WebAssembly has only one instruction set, so there the most used are left to it, for size.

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
pub(crate) use real::{Real, TINY};
use spring::Coast;
pub(crate) use state::{Lead, Mark, Request, Side, State, Switch};

/// A character in one step. Its body is measured once, here, for every layer.
pub(crate) struct Situation<'a, F: Real> {
    pub(crate) plan: &'a Plan<'a>,
    pub(crate) body: &'a Local<F>,
    pub(crate) request: &'a Request<F>,
    pub(crate) posture: Posture<F>,
    /// The side that the target is now on.
    pub(crate) side: Side<F>,
}

/// Where a step left the head.
pub(crate) struct Aimed<F> {
    /// The head joint's position and scale, with the face frame, in model space.
    pub(crate) face: Frame<F>,
    /// The angles by which the face misses its mark.
    pub(crate) miss: Angles<F>,
    /// 1, falling to 0 for a mark inside the head.
    clearance: F,
    /// A sum that is not finite if any part of the work was not.
    pub(crate) sum: F,
}

impl<'a, F: Real> Situation<'a, F> {
    #[inline(always)]
    pub(crate) fn measure<J: Joints<F>>(
        plan: &'a Plan<'a>,
        state: &State<F>,
        body: &'a Local<F>,
        request: &'a Request<F>,
        joints: &mut Checked<'_, F, J>,
    ) -> Self {
        let posture = Posture::read(plan, joints, body, state.standing);
        let side = state.side.next(plan, body, &posture, request);
        Self { plan, body, request, posture, side }
    }

    /// How much of the turn to the target is asked for, from 0 to 1.
    #[inline]
    pub(crate) fn weight(&self) -> F {
        self.request.weight.within(0.0, 1.0) * self.plan.config.weight
    }

    /// Advances `state`, and turns the spine, the neck and the head to the target, or as `lead` says.
    #[inline(always)]
    pub(crate) fn turn_head<J: Joints<F>>(
        &self,
        state: &mut State<F>,
        lead: Option<&Lead<F>>,
        joints: &mut Checked<'_, F, J>,
    ) -> Aimed<F> {
        let Self { plan, body, request, ref posture, side } = *self;
        let zero = state.fade.splat(0.0);
        let (weight, roll, acted, gesture) = match lead {
            Some(lead) => (lead.weight, lead.roll, lead.acted, lead.gesture.dot(lead.gesture)),
            None => (self.weight(), zero, zero, zero),
        };
        let [fade, eye_fade] = [
            state.fade.toward(weight * plan.config.chain_weight, request.fade_rate * plan.dt),
            state.eye_fade.toward(weight * plan.config.eye_weight, request.fade_rate * plan.dt),
        ];
        let hold = fade.eased();
        joints.turn_where(fade + state.fade + state.angles.dot(state.angles) + gesture);

        let coast = Coast::new(plan, state);
        let bend = Bend { plan, posture, lean: state.lean, angles: coast.angles, hold };
        let neck = bend.turn_to_head(joints, roll * hold);

        let window = plan.config.limits.window(posture.lean.forward, plan.reach);
        let viewpoint = Viewpoint { plan, posture, neck: &neck, window, lead };
        let (goal, look) = viewpoint.step(state, body, request, side);
        (state.lean, state.standing, state.eye_fade) = (posture.lean, posture.standing, eye_fade);
        let free = coast.follow(plan, state, &goal, fade);
        spring::limit(plan, state, (posture.level, &window), free, acted);
        let mut shown = state.angles;
        if let Some(lead) = lead {
            // A gesture that meets a limit comes back from it.
            let asked = shown + lead.gesture;
            shown = window.clamp(window.clamp(asked, fade).scaled(2.0) - asked, fade);
        }
        let rotation = posture.level * bend.turn_head(joints, &neck, Rotor::toward(shown));

        let found = look.offset.dot(look.offset) + neck.scale;
        Aimed {
            face: Frame { position: neck.pivot, rotation, scale: neck.scale },
            miss: look.wanted - state.angles,
            clearance: look.clearance,
            sum: found
                + posture.up.sum()
                + (state.velocity + state.goal + look.wanted).sum()
                + state.level.dot(state.level),
        }
    }
}

impl<F: Real> Aimed<F> {
    /// A mark as the turned head's eyes see it.
    #[inline(always)]
    pub(crate) fn focus(&self, plan: &Plan<'_>, mark: Mark<F>) -> Focus<F> {
        let Frame { position, rotation, scale } = self.face;
        let parallax = scale * mark.parallax;
        let offset = rotation.unrotate(mark.seen_from(position));
        let offset = offset - Vector::splat(scale, plan.layout.eye) * parallax;
        Focus { offset, parallax, clearance: self.clearance }
    }
}
