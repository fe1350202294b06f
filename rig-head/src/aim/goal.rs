//! The goal that the gaze follows: the angles to the target, within limits, eased from one target
//! to the next.
//!
//! So that a clip's sway is not taken for a moving target and lagged behind, last step's target is
//! looked at again from this step's pose. Whatever that changes is the pose's doing.

use super::chain::Neck;
use super::geometry::{Angles, Local, Vector};
use super::limits::Window;
use super::real::{Real, TINY};
use super::{Lead, Mark, Plan, Posture, Request, Side, State, Switch};

/// A greater change of frontness in one step (about 35°) is a camera cut and not a sweep.
const CUT: f32 = 0.6;
/// A mark is never inside the head if it is this many head sizes from the turned head joint.
const NEAR_RANGE: f32 = 4.0;

/// The head joint, about to look at marks.
pub(super) struct Viewpoint<'a, F: Real> {
    pub(super) plan: &'a Plan<'a>,
    pub(super) posture: &'a Posture<F>,
    pub(super) neck: &'a Neck<F>,
    pub(super) window: Window<'a, F>,
    /// With one, changes of target are already eased.
    pub(super) lead: Option<&'a Lead<F>>,
}

/// A mark as the head joint sees it, in the level frame.
#[derive(Clone, Copy)]
pub(super) struct Look<F> {
    pub(super) offset: Vector<F>,
    /// The angles that would face it, and those that the limits allow.
    pub(super) wanted: Angles<F>,
    pub(super) allowed: Angles<F>,
    /// 1, falling to 0 for a mark inside the head.
    pub(super) clearance: F,
}

/// The goal's move over one step.
pub(super) struct Goal<F> {
    /// At the start and at the end, both from this step's pose and before the fade.
    pub(super) before: Angles<F>,
    pub(super) now: Angles<F>,
}

impl<F: Real> Viewpoint<'_, F> {
    /// Moves the mark and any switch on by a step, in which the target has come to `side`.
    #[inline(always)]
    pub(super) fn step(
        &self,
        state: &mut State<F>,
        body: &Local<F>,
        request: &Request<F>,
        side: Side<F>,
    ) -> (Goal<F>, Look<F>) {
        let mut mark = match self.lead {
            Some(lead) => lead.mark,
            None => Mark::pick(request.is_none, state.mark, state.side.mark(body, request)),
        };
        let (last, mut look) = (self.look(state.mark), self.look(mark));
        let before = state.switch.toward(last.allowed);

        let crossed = request.is_camera & !side.sign.equals(state.side.sign);
        if self.lead.is_none() && F::any(crossed | request.is_new) {
            // A flip starts at the moment within the step when the camera crossed, so that it is
            // the same at any frame rate. Until then the head followed it on its old side.
            let flipped = crossed & !request.is_new;
            let early = crossing(self.plan, state.side, side).only_if(flipped);
            let left = last.allowed + (look.allowed - last.allowed) * early;
            let rate =
                F::pick(flipped, early.splat(self.plan.config.flip_rate), request.switch_rate);
            state.switch.restart(crossed | request.is_new, left, rate, early * self.plan.dt);
            mark = Mark::pick(crossed, side.mark(body, request), mark);
            look = self.look(mark);
        }
        // A tracker that has faded out has no old target to leave.
        let progress = (state.switch.progress + state.switch.rate * self.plan.dt).at_most(1.0);
        state.switch.progress = F::pick(state.fade.is_zero(), progress.splat(1.0), progress);

        (state.mark, state.side) = (mark, side);
        (Goal { before, now: state.switch.toward(look.allowed) }, look)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn look(&self, mark: Mark<F>) -> Look<F> {
        let offset = self.posture.level.unrotate(mark.seen_from(self.neck.pivot));
        let mut wanted = Angles::sighting(offset, self.neck.eye * mark.parallax);
        if let Some(lead) = self.lead {
            wanted = wanted + lead.acting;
        }
        let clearance = self.clearance(mark, offset.dot(offset));
        let off_seam = self.plan.config.limits.off_seam(offset);
        let allowed = self.window.allow(wanted, off_seam) * clearance;
        Look { offset, wanted, allowed, clearance }
    }

    /// Fades a mark that is near to where the head rests, which turning does not change.
    #[inline(always)]
    fn clearance(&self, mark: Mark<F>, distance_squared: F) -> F {
        let (chest, [start, full]) = (self.posture.chest, self.plan.near);
        let (size_squared, one) =
            (chest.scale * chest.scale * mark.parallax, chest.scale.splat(1.0));
        let is_near = distance_squared.less(size_squared * (full * NEAR_RANGE * NEAR_RANGE));
        if !F::any(is_near) {
            return one;
        }
        let away = mark.at - chest.point(Vector::splat(one, self.plan.layout.head_at_rest));
        let ramp = (away.dot(away) - size_squared * start) / (size_squared * (full - start) + TINY);
        F::pick(is_near, ramp.within(0.0, 1.0), one)
    }
}

/// How far through the step the camera changed sides, from 0 to 1.
#[inline(always)]
fn crossing<F: Real>(plan: &Plan<'_>, before: Side<F>, now: Side<F>) -> F {
    let moved = now.frontness - before.frontness;
    let fraction = (before.sign * -plan.config.hysteresis - before.frontness) / moved;
    fraction.within(0.0, 1.0).only_if(moved.abs().below(CUT))
}

impl<F: Real> Switch<F> {
    /// Where the switch has got to on its way to `goal`.
    ///
    /// It speeds up over the first quarter and slows over the last, and so peaks at 4/3 of its mean
    /// speed, where smoothstep reaches 3/2 and a cubic ease 3.
    #[inline(always)]
    fn toward(self, goal: Angles<F>) -> Angles<F> {
        let (rise, fall) = (self.progress.at_most(0.25), (self.progress - 0.75).at_least(0.0));
        let eased = ((rise * rise - fall * fall) * 2.0 + (self.progress - rise)) * (4.0 / 3.0);
        self.from.blend(goal, eased)
    }

    /// Where `starts`, begins again `after_s` into the step, from wherever it has got to by then on
    /// its way to the goal that is `left`.
    #[inline(always)]
    fn restart(&mut self, starts: F::Mask, left: Angles<F>, rate: F, after_s: F) {
        let then = Self { progress: (self.progress + self.rate * after_s).at_most(1.0), ..*self };
        self.from = Angles::pick(starts, then.toward(left), self.from);
        self.rate = F::pick(starts, rate, self.rate);
        self.progress = F::pick(starts, -(rate * after_s), self.progress);
    }
}
