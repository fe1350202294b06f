//! The goal that the gaze follows, and the spring that follows it.
//!
//! The spring runs in the chest frame, where the limits are. So that a clip's sway is not taken for
//! a moving target and lagged behind, last step's target is looked at again from this step's pose:
//! whatever that changes is the pose's doing, and is passed straight through.

use super::{
    Plan,
    chain::{Frame, Neck},
    facing::{Side, Sighting},
    geometry::{Angles, Vector},
    lanes::{Heads, Lanes, TINY, rare},
    limits::Bearing,
    state::{Mark, State},
};

/// A greater change of frontness in one step (about 35°) is a camera cut and not a sweep.
const CUT: f32 = 0.6;

/// A mark is never inside the head if it is this many head sizes from the turned head joint.
const NEAR_RANGE: f32 = 4.0;

/// A mark as the head joint sees it.
#[derive(Clone, Copy)]
pub(super) struct Look<F: Heads> {
    /// From the head joint to the mark, in the chest frame.
    pub(super) offset: Vector<F>,
    pub(super) bearing: Bearing<F>,
    /// 1, falling to 0 for a mark inside the head.
    pub(super) clearance: F,
}

impl<F: Heads> Look<F> {
    /// Two looks cost a single head little more than one.
    #[cfg_attr(optimized, inline(always))]
    fn pair(plan: &Plan<'_>, neck: &Neck<F>, [a, b]: [Mark<F>; 2]) -> [Self; 2] {
        let Frame { position, rotation, .. } = neck.chest;
        let from_chest = [
            rotation.unrotate(Vector(a.0) - position * a.w()),
            rotation.unrotate(Vector(b.0) - position * b.w()),
        ];
        let offsets = [from_chest[0] - neck.pivot * a.w(), from_chest[1] - neck.pivot * b.w()];
        let bearings = plan.config.limits.bearings(offsets, [neck.eye * a.w(), neck.eye * b.w()]);
        let clearance = a.w().splat(1.0);
        let mut looks = [
            Self { offset: offsets[0], bearing: bearings[0], clearance },
            Self { offset: offsets[1], bearing: bearings[1], clearance },
        ];
        let size = neck.chest.scale;
        let range = size * size * (plan.near[1] * NEAR_RANGE * NEAR_RANGE);
        if F::any(bearings[0].distance_squared.least(bearings[1].distance_squared).less(range)) {
            rare();
            looks[0].clear(plan, size * a.w(), from_chest[0], range);
            looks[1].clear(plan, size * b.w(), from_chest[1], range);
        }
        looks
    }

    #[cfg_attr(optimized, inline(always))]
    fn pick(mask: F::Mask, if_set: &Self, otherwise: &Self) -> Self {
        let (a, b) = (&if_set.bearing, &otherwise.bearing);
        Self {
            offset: Vector::pick(mask, if_set.offset, otherwise.offset),
            bearing: Bearing {
                wanted: Angles::pick(mask, a.wanted, b.wanted),
                allowed: Angles::pick(mask, a.allowed, b.allowed),
                distance_squared: F::pick(mask, a.distance_squared, b.distance_squared),
            },
            clearance: F::pick(mask, if_set.clearance, otherwise.clearance),
        }
    }

    /// Fades a mark that is near to where the head rests, which turning does not change.
    #[cfg_attr(optimized, inline(always))]
    fn clear(&mut self, plan: &Plan<'_>, size: F, from_chest: Vector<F>, range: F) {
        let from_rest = from_chest - Vector::splat(size, plan.layout.head_at_rest) * size;
        let (distance, size) = (from_rest.times(from_rest).sum(), size * size);
        let [start, full] = plan.near;
        let ramp = (distance - size * start) / (size * (full - start) + TINY);
        let near = distance.less(size * full) & self.bearing.distance_squared.less(range);
        self.clearance = F::pick(near, ramp.within(0.0, 1.0), self.clearance);
        self.bearing.allowed = self.bearing.allowed * self.clearance;
    }
}

/// The goal at the start and at the end of the step, before the fade, and the look at the target.
#[cfg_attr(optimized, inline(always))]
pub(super) fn goals<F: Heads>(
    plan: &Plan<'_>,
    state: &mut State<F>,
    seen: &mut Sighting<F>,
    neck: &Neck<F>,
) -> ([Angles<F>; 2], Look<F>) {
    let [mut look, last] = Look::pair(plan, neck, [seen.mark, state.mark]);
    let (last, now) = (last.bearing.allowed, seen.side(plan, state));
    let before = state.switch_from.blend(last, ease(state.switch_progress));
    state.mark = seen.mark;

    let flipped = seen.is_camera & !now.side.equals(state.side);
    let retargeted = !seen.key.equals(state.key);
    if F::any(flipped | retargeted) {
        rare();
        start_switch(
            plan,
            state,
            &now,
            [last, look.bearing.allowed],
            flipped & !retargeted,
            retargeted,
        );
        state.mark = Mark::pick(flipped, seen.mark_for(now.side), seen.mark);
        look = Look::pick(flipped, &Look::pair(plan, neck, [state.mark; 2])[0], &look);
    }
    // A tracker that has faded out has no old target to leave.
    let progress = state.switch_progress + state.switch_rate * plan.dt;
    state.switch_progress =
        F::pick(state.fade.is_zero(), progress.splat(1.0), progress.at_most(1.0));
    (state.frontness, state.side, state.key) = (now.frontness, now.side, seen.key);
    ([before, state.switch_from.blend(look.bearing.allowed, ease(state.switch_progress))], look)
}

/// Starts easing from wherever the goal has got to. `old` is the old target's bearing at the start
/// and at the end of the step.
#[cfg_attr(optimized, inline(always))]
fn start_switch<F: Heads>(
    plan: &Plan<'_>,
    state: &mut State<F>,
    now: &Side<F>,
    old: [Angles<F>; 2],
    flipped: F::Mask,
    retargeted: F::Mask,
) {
    // A flip starts at the moment within the step when the camera crossed, at any frame rate.
    let moved = now.frontness - state.frontness;
    let crossing = (state.side * -plan.config.hysteresis - state.frontness) / moved;
    let early = crossing.within(0.0, 1.0).only_if(flipped & moved.magnitude().below(CUT));
    let progress = (state.switch_progress + state.switch_rate * early * plan.dt).at_most(1.0);
    let from = state.switch_from.blend(old[0] + (old[1] - old[0]) * early, ease(progress));
    let rate =
        F::pick(flipped, early.splat(plan.config.flip_rate), early.splat(plan.config.switch_rate));

    let starts = retargeted | flipped;
    state.switch_from = Angles::pick(starts, from, state.switch_from);
    state.switch_rate = F::pick(starts, rate, state.switch_rate);
    state.switch_progress = F::pick(starts, rate * early * -plan.dt, state.switch_progress);
}

/// Speeds up over the first quarter and slows over the last. It peaks at 4/3 of its mean speed,
/// where smoothstep reaches 3/2 and a cubic ease 3.
#[cfg_attr(optimized, inline(always))]
fn ease<F: Heads>(t: F) -> F {
    let (rise, fall) = (t.at_most(0.25), (t - 0.75).at_least(0.0));
    ((rise * rise - fall * fall) * 2.0 + (t - rise)) * (4.0 / 3.0)
}

/// The part of a spring's step that is known before the goal is.
pub(super) struct Coast<F: Heads> {
    offset: Angles<F>,
    velocity: Angles<F>,
    /// Where the gaze would get to if the goal stood still. The spine and neck turn by this, which
    /// fixes where the head is, so that the head can then be aimed exactly in one pass.
    pub(super) angles: Angles<F>,
}

impl<F: Heads> Coast<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(plan: &Plan<'_>, state: &State<F>) -> Self {
        let ([a, b], gap) = (plan.spring, state.angles - state.goal);
        let offset = gap.scaled(a[0]) + state.velocity.scaled(a[1]);
        let velocity = gap.scaled(b[0]) + state.velocity.scaled(b[1]);
        Self {
            offset,
            velocity,
            angles: approach(state.angles, state.goal + offset, plan.max_turn),
        }
    }

    /// Finishes the step, for a goal that moved steadily from `before` to `now`.
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn follow(
        self,
        plan: &Plan<'_>,
        state: &mut State<F>,
        before: Angles<F>,
        now: Angles<F>,
    ) {
        let ([a, b], moved) = (plan.spring, now - before);
        let free = now + (self.offset + moved.scaled(a[2])).flushed();
        let (velocity, most) = (self.velocity + moved.scaled(b[2]), plan.config.max_speed);
        state.angles = plan.config.limits.clamp(approach(state.angles, free, plan.max_turn));
        state.velocity = Angles(velocity.0.within(-most, most)).flushed();
        state.goal = now;
    }
}

/// `to`, or as far toward it as `most` allows.
#[cfg_attr(optimized, inline(always))]
fn approach<F: Heads>(from: Angles<F>, to: Angles<F>, most: f32) -> Angles<F> {
    let step = to - from;
    let length_squared = step.length_squared();
    let too_far = length_squared.above(most * most);
    if !F::any(too_far) {
        return to;
    }
    rare();
    Angles::pick(too_far, from + step * (length_squared.splat(most) / length_squared.root()), to)
}
