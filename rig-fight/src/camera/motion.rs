//! The two filters that following is built from.
//!
//! The spring is [`rig_anim::Spring`]'s, rearranged for this one use. Its input is known to be
//! finite, and all the rates are solved together in vector registers.

use rig_math::{nalgebra::Vector4, scalar};

pub(super) type Lanes = Vector4<f32>;

/// Anything smaller is at rest. Left to decay it would turn denormal, which is slow.
#[inline]
fn rested(value: f32) -> f32 {
    if value.abs() < 1e-12 { 0.0 } else { value }
}

/// The filters of following, in the order of their rates in the config.
#[derive(Clone, Copy, Debug)]
pub(super) enum Filter {
    Pan,
    Turn,
    PullOut,
    Height,
    Return,
    Averaging,
}

/// The effect of one time step on every [`Filter`]. The first four are springs.
#[derive(Debug)]
pub(super) struct Strides {
    pub(super) dt: f32,
    rates: Lanes,
    /// The weights of a spring's old offset, its old velocity and its goal's move: in its new
    /// offset, then in its new velocity.
    springs: [Lanes; 6],
    /// The weights of a decay's old gap and of its goal's move.
    decays: [Lanes; 2],
}

/// For each rate, with `u` the rate times the step: `exp(-u)`, and `(1 - (1 + u) exp(-u)) / u`.
///
/// The series of `exp(u)` stands in for it. Up to `u = 1` that is within 2e-5 of the gap; beyond,
/// it is within 0.3% and never overshoots.
#[inline]
fn decay_and_closed(rates: Lanes, dt: f32) -> (Lanes, Lanes) {
    let u = rates * dt;
    let tail = u.map(|u| {
        // The last term is enlarged to stand for those left out.
        let last = (1.0 / 720.0 + u * (1.0 / 5040.0)) + u * u * (1.0 / 22_000.0);
        let late = (1.0 / 24.0 + u * (1.0 / 120.0)) + u * u * last;
        u * ((0.5 + u * (1.0 / 6.0)) + u * u * late)
    });
    let decay = u.zip_map(&tail, |u, tail| 1.0 / ((1.0 + u) + u * tail));
    (decay, tail.component_mul(&decay))
}

impl Strides {
    /// Inlined, this would be taken apart into scalar code.
    #[inline(never)]
    pub(super) fn new([springs, decays]: &[Lanes; 2], dt: f32) -> Self {
        let (decay, closed) = decay_and_closed(*springs, dt);
        let pull = springs.component_mul(&decay) * dt;
        let weights = [
            decay + pull,
            decay * dt,
            -(closed * 2.0 + decay),
            -springs.component_mul(&pull),
            decay - pull,
            springs.component_mul(&closed),
        ];
        // The decays only shape a goal, so a cubic is near enough for their exponential.
        let spans = decays * dt;
        let growth = spans.map(|u| 1.0 + u * (0.5 + u * (1.0 / 6.0)));
        let kept = spans.zip_map(&growth, |u, growth| 1.0 / (1.0 + u * growth));
        Self { dt, rates: *springs, springs: weights, decays: [kept, kept.component_mul(&growth)] }
    }

    #[inline]
    pub(super) fn rate(&self, spring: Filter) -> f32 {
        self.rates[spring as usize]
    }

    /// Exponential decay: the new gap from a value up to a goal that has steadily `moved`.
    #[inline]
    pub(super) fn gap(&self, decay: Filter, gap: f32, moved: f32) -> f32 {
        let lane = decay as usize - Filter::Return as usize;
        rested(gap) * self.decays[0][lane] + moved * self.decays[1][lane]
    }
}

/// A critically damped spring that remembers its goal, and so can treat it as moving steadily
/// through a step. That is what makes the path the same at any tick rate.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Chaser {
    pub(super) value: f32,
    pub(super) velocity: f32,
    pub(super) goal: f32,
}

impl Chaser {
    #[inline]
    pub(super) fn at_rest(value: f32) -> Self {
        Self { value, velocity: 0.0, goal: value }
    }

    #[inline]
    pub(super) fn chase(&mut self, strides: &Strides, spring: Filter, goal: f32) {
        let weight = |row: usize| strides.springs[row][spring as usize];
        let (offset, velocity) = (rested(self.value - self.goal), rested(self.velocity));
        let moved = goal - self.goal;
        self.value = (goal + (offset * weight(0) + velocity * weight(1))) + moved * weight(2);
        self.velocity = (offset * weight(3) + velocity * weight(4)) + moved * weight(5);
        self.goal = goal;
    }

    /// Redoes the step just taken from `before`, if it accelerated by more than `limit`.
    ///
    /// Braking may always reach the rate times the speed. That is all the spring asks for while it
    /// is on course, so the limit never makes it overshoot.
    #[inline]
    pub(super) fn limit(&mut self, before: Self, limit: f32, strides: &Strides, spring: Filter) {
        let (rate, dt) = (strides.rate(spring), strides.dt);
        let change = self.velocity - before.velocity;
        let braking = rate * -before.velocity * 1.0f32.copysign(change);
        let allowed = scalar::max(limit, braking) * dt;
        if change.abs() > allowed {
            self.velocity = before.velocity + allowed.copysign(change);
            self.value = before.value + 0.5 * (before.velocity + self.velocity) * dt;
        }
    }

    /// Whether the step just taken from `before` accelerated by more than `limit`.
    #[inline]
    pub(super) fn exceeded(&self, before: Self, limit: f32, dt: f32) -> bool {
        (self.velocity - before.velocity).abs() > limit * dt
    }

    #[inline]
    pub(super) fn shift(&mut self, offset: f32) {
        self.value += offset;
        self.goal += offset;
    }
}

#[cfg(test)]
mod tests {
    use rig_anim::{Spring, SpringStep};

    use super::*;

    #[test]
    fn a_chaser_moves_as_the_exact_spring_does() {
        for (dt, tolerance) in
            [(1.0 / 240.0, 1e-6), (1.0 / 30.0, 1e-6), (0.3, 3e-3), (1000.0, 1e-6)]
        {
            let strides = Strides::new(&[Lanes::new(0.8, 5.0, 10.0, 16.0); 2], dt);
            for spring in [Filter::Pan, Filter::Turn, Filter::PullOut, Filter::Height] {
                let rate = strides.rate(spring);
                let mut exact = Spring { value: 1.0, velocity: -2.0 };
                let mut ours = Chaser { value: 1.0, velocity: -2.0, goal: 0.0 };
                exact.follow(&SpringStep::from_rate(rate, dt), 0.0, 0.1);
                ours.chase(&strides, spring, 0.1);
                assert!((ours.value - exact.value).abs() < tolerance, "{rate} for {dt}");
                assert!((ours.velocity - exact.velocity).abs() < tolerance * (1.0 + rate));
            }
        }
    }
}
