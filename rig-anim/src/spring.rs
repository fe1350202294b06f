use core::ops::{Add, Mul, Sub};

use rig_math::{nalgebra::SVector, scalar};

use crate::{Lerp, time};

/// Moves `value` toward `goal` so that the gap halves every `half_life_s`, at any frame rate.
///
/// A half-life of 0 arrives at once.
#[inline]
#[must_use]
pub fn damp<T: Lerp>(value: T, goal: T, half_life_s: f32, dt: f32) -> T {
    let dt = time::span(dt);
    if dt == 0.0 {
        return value;
    }
    let remaining = if half_life_s > 0.0 { scalar::exp2(-dt / half_life_s) } else { 0.0 };
    if remaining == 0.0 { goal } else { T::lerp(&value, &goal, 1.0 - remaining) }
}

/// A value that a [`Spring`] can move: `f32` and nalgebra's vectors, or your own.
pub trait SpringValue:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
    /// No movement.
    fn zero() -> Self;
    /// The value with each component passed through `change`.
    #[must_use]
    fn map_components(self, change: impl FnMut(f32) -> f32) -> Self;
}

impl SpringValue for f32 {
    #[inline]
    fn zero() -> Self {
        0.0
    }
    #[inline]
    fn map_components(self, mut change: impl FnMut(f32) -> f32) -> Self {
        change(self)
    }
}

impl<const N: usize> SpringValue for SVector<f32, N> {
    #[inline]
    fn zero() -> Self {
        Self::zeros()
    }
    #[inline]
    fn map_components(self, change: impl FnMut(f32) -> f32) -> Self {
        self.map(change)
    }
}

/// The exact effect of one time step on a critically damped spring of one stiffness.
///
/// Making it costs at most one `exp`; any number of springs can then share it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpringStep {
    /// The new offset from the goal, as a sum of the old offset, the velocity and the goal's move.
    offset: [f32; 3],
    /// The new velocity, from the same three.
    velocity: [f32; 3],
}

impl SpringStep {
    /// A spring's half-life times its rate: the root of `(1 + x) exp(-x) = 1/2`.
    pub const RATE_TIMES_HALF_LIFE: f32 = 1.678_347;

    /// A step of `dt` seconds for a spring that, from rest, closes half its gap in `half_life_s`.
    ///
    /// A half-life of 0 arrives at once.
    #[inline]
    #[must_use]
    pub fn from_half_life(half_life_s: f32, dt: f32) -> Self {
        Self::from_rate(Self::RATE_TIMES_HALF_LIFE / scalar::max(half_life_s, 0.0), dt)
    }

    /// A step of `dt` seconds for a spring of angular frequency `rate`, in radians a second.
    ///
    /// It trails a steadily moving goal by `2 / rate` seconds.
    #[inline]
    #[must_use]
    pub fn from_rate(rate: f32, dt: f32) -> Self {
        let dt = time::span(dt);
        let rate = scalar::clamp(rate, 0.0, 1e12);
        let u = scalar::min(rate * dt, 1e30);
        // `closed` is (1 - kept) / u, which cancels badly for short steps. Those are the usual ones,
        // and for them one series is both exact to rounding and quicker than `exp`.
        let (decay, closed) = if u < 1.0 {
            let tail = exp_tail(u);
            ((1.0 - u) + u * u * tail, u * (1.0 - (1.0 + u) * tail))
        } else {
            let decay = scalar::exp(-u);
            (decay, (1.0 - (1.0 + u) * decay) / u)
        };
        let kept = (1.0 + u) * decay;
        Self {
            offset: [kept, dt * decay, -2.0 * closed - decay],
            velocity: [-rate * (u * decay), (1.0 - u) * decay, rate * closed],
        }
    }

    /// The weights of the old offset, the velocity and the goal's move in the new offset, then in
    /// the new velocity. It is for the rig crates' vector code alone.
    #[doc(hidden)]
    #[inline]
    #[must_use]
    pub fn weights(&self) -> [[f32; 3]; 2] {
        [self.offset, self.velocity]
    }
}

/// `(exp(-u) - 1 + u) / u²` for `u` in 0..1, in pairs of terms so that few operations wait on others.
#[inline]
fn exp_tail(u: f32) -> f32 {
    let (u2, pair) = (u * u, |first: f32, second: f32| 1.0 / first - u * (1.0 / second));
    let low = pair(2.0, 6.0) + u2 * pair(24.0, 120.0);
    let high = pair(720.0, 5040.0) + u2 * pair(40_320.0, 362_880.0);
    low + (u2 * u2) * (high + (u2 * u2) * pair(3_628_800.0, 39_916_800.0))
}

/// A critically damped spring, solved exactly: stable for any step, and the same at any frame rate.
///
/// A step whose result would not be finite leaves the spring as it was. It is a plain pair whose
/// fields are fixed for good, so it is stored with no version.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Spring<T> {
    /// Where it is.
    pub value: T,
    /// Its change a second.
    pub velocity: T,
}

impl<T: SpringValue> Spring<T> {
    /// A spring standing still at `value`.
    #[inline]
    #[must_use]
    pub fn at_rest(value: T) -> Self {
        Self { value, velocity: T::zero() }
    }

    /// Steps toward a `goal` that stands still, and gives the new value.
    #[inline]
    pub fn step(&mut self, step: &SpringStep, goal: T) -> T {
        self.follow(step, goal, goal)
    }

    /// Steps after a goal that moves steadily from `goal_before` to `goal` during the step, and
    /// gives the new value. For a moving goal this is what makes 30 Hz and 240 Hz agree.
    #[inline]
    pub fn follow(&mut self, step: &SpringStep, goal_before: T, goal: T) -> T {
        /// Anything smaller is at rest. Left to decay it would turn denormal, which is slow.
        const REST: f32 = 1e-18;
        if step.offset[..2] == [1.0, 0.0] {
            // No time passes, and going by way of the offset would round the value.
            return self.value;
        }
        let (offset, moved) = (self.value - goal_before, goal - goal_before);
        let combine = |[a, b, c]: [f32; 3]| offset * a + self.velocity * b + moved * c;
        let (offset, velocity, mut finite) = (combine(step.offset), combine(step.velocity), true);
        // Only a finite number times zero is zero.
        _ = (offset * 0.0 + velocity * 0.0).map_components(|component| {
            finite &= component == 0.0;
            component
        });
        if finite {
            let rest = |component: f32| if component.abs() < REST { 0.0 } else { component };
            self.value = goal + offset.map_components(rest);
            self.velocity = velocity.map_components(rest);
        }
        self.value
    }
}
