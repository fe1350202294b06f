use rig_math::scalar;

use crate::{Ease, Lerp, clock::Clock, slots::Slots, time};

/// Up to `N` tweens, each starting from the live output of the one before.
///
/// Restarting one eased tween whenever its goal moves would hold it at its slow start for good.
/// Here older tweens keep running underneath, so the value follows a moving goal smoothly:
///
/// ```text
/// value = base;  for each tween, oldest first:  value = lerp(value, its goal, ease(its age))
/// ```
///
/// When all `N` slots (at least 2) are in use, the two tweens nearest in age share one: their mean
/// age and goal, applied twice. The motion stays close to that of an endless stack, and still ends
/// exactly on the last goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TweenStack<T: Copy, const N: usize> {
    pub(crate) base: T,
    pub(crate) duration_s: f32,
    pub(crate) ease: Ease,
    pub(crate) layers: Slots<Layer<T>, N>,
}

/// `count` tweens toward one goal.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Layer<T> {
    pub(crate) goal: T,
    pub(crate) age: Clock,
    pub(crate) count: u16,
}

impl<T: Lerp + Copy, const N: usize> TweenStack<T, N> {
    /// A stack at rest on `value`, whose tweens each take `duration_s` of cubic ease-in-out.
    #[must_use]
    pub fn new(value: T, duration_s: f32) -> Self {
        const { assert!(N >= 2, "a tween stack needs at least two slots") };
        Self {
            base: value,
            duration_s: time::span(duration_s),
            ease: Ease::default(),
            layers: Slots::EMPTY,
        }
    }

    /// The same stack along another curve.
    #[must_use]
    pub fn with_ease(self, ease: Ease) -> Self {
        Self { ease, ..self }
    }

    /// Changes how long each tween takes, those already running too.
    pub fn set_duration_s(&mut self, duration_s: f32) {
        self.duration_s = time::span(duration_s);
    }

    /// Starts a tween toward `goal`. The value does not move until time passes.
    pub fn push(&mut self, goal: T) {
        if self.len() == N {
            self.merge_nearest_pair();
        }
        self.layers.push(Layer { goal, age: Clock::at(0.0), count: 1 });
    }

    /// Ages every tween by `dt` seconds, and drops those that no longer matter.
    pub fn advance(&mut self, dt: f32) {
        self.layers.as_mut_slice().iter_mut().for_each(|layer| layer.age = layer.age.after(dt));
        let layers = self.layers.as_slice();
        let is_finished = |layer: &Layer<T>| layer.age.has_reached(self.duration_s, dt);
        if let Some(finished) = layers.iter().rposition(is_finished) {
            self.base = layers[finished].goal;
            self.layers.remove(0..finished + 1);
        }
    }

    /// The output of the newest tween.
    #[must_use]
    pub fn value(&self) -> T {
        self.layers.as_slice().iter().fold(self.base, |value, layer| {
            let eased = self.ease.apply(time::progress(layer.age.seconds, self.duration_s));
            let weight = (1..layer.count).fold(eased, |weight, _| scalar::lerp(weight, 1.0, eased));
            T::lerp(&value, &layer.goal, weight)
        })
    }

    /// Where the value will come to rest.
    #[must_use]
    pub fn goal(&self) -> T {
        self.layers.as_slice().last().map_or(self.base, |layer| layer.goal)
    }

    /// How many slots are in use.
    #[must_use]
    pub fn len(&self) -> usize {
        self.layers.as_slice().len()
    }

    /// Whether the value is at rest.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    fn merge_nearest_pair(&mut self) {
        let layers = self.layers.as_mut_slice();
        let gap = |older: usize| layers[older].age.seconds - layers[older + 1].age.seconds;
        let Some(index) = (1..layers.len())
            .map(|newer| newer - 1)
            .reduce(|best, older| if gap(older) < gap(best) { older } else { best })
        else {
            return;
        };
        let (older, newer) = (layers[index], layers[index + 1]);
        let share =
            time::progress(newer.count.into(), f32::from(older.count) + f32::from(newer.count));
        layers[index] = Layer {
            goal: T::lerp(&older.goal, &newer.goal, share),
            age: Clock::at(scalar::lerp(older.age.seconds, newer.age.seconds, share)),
            count: older.count.saturating_add(newer.count),
        };
        self.layers.remove(index + 1..index + 2);
    }
}
