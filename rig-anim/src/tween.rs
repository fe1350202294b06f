use keyframe::EasingFunction;

use crate::{Ease, Lerp, Repeat, clock::Clock, time};

/// An eased move from one value to another.
///
/// Read it at any time with [`sample`](Self::sample), or let it keep time with
/// [`advance`](Self::advance). It gives `from` and `to` exactly at its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tween<T, E = Ease> {
    pub(crate) from: T,
    pub(crate) to: T,
    pub(crate) duration_s: f32,
    pub(crate) elapsed: Clock,
    pub(crate) ease: E,
    pub(crate) repeat: Repeat,
}

impl<T: Lerp> Tween<T> {
    /// A cubic ease-in-out that plays once. With no positive, finite duration it is at its end.
    #[inline]
    #[must_use]
    pub fn new(from: T, to: T, duration_s: f32) -> Self {
        Self {
            from,
            to,
            duration_s: time::span(duration_s),
            elapsed: Clock::at(0.0),
            ease: Ease::default(),
            repeat: Repeat::Once,
        }
    }
}

impl<T: Lerp, E: EasingFunction> Tween<T, E> {
    /// The same tween along another curve: an [`Ease`], one of keyframe's, or your own.
    #[must_use]
    pub fn with_ease<F: EasingFunction>(self, ease: F) -> Tween<T, F> {
        let Self { from, to, duration_s, elapsed, repeat, .. } = self;
        Tween { from, to, duration_s, elapsed, ease, repeat }
    }

    /// The same tween, played once, looped or back and forth.
    #[must_use]
    pub fn with_repeat(self, repeat: Repeat) -> Self {
        Self { repeat, ..self }
    }

    /// The value `time_s` seconds after the start.
    #[inline]
    #[must_use]
    pub fn sample(&self, time_s: f32) -> T {
        let within = time_s > 0.0 && time_s < self.duration_s;
        let position = if within { time_s } else { self.repeat.position(time_s, self.duration_s) };
        if position > 0.0 && position < self.duration_s {
            let eased = self.ease.y(f64::from(position / self.duration_s)) as f32;
            if eased.is_finite() {
                return T::lerp(&self.from, &self.to, eased);
            }
        }
        if position < self.duration_s { self.from.clone() } else { self.to.clone() }
    }

    /// Moves the tween's own clock on by `dt` seconds, and gives the value there.
    ///
    /// The clock does not drift, however small the steps and however long it runs.
    #[inline]
    pub fn advance(&mut self, dt: f32) -> T {
        let elapsed = self.elapsed.after(dt);
        self.elapsed = if self.repeat == Repeat::Once && elapsed.has_reached(self.duration_s, dt) {
            Clock::at(self.duration_s)
        } else {
            elapsed.folded(self.repeat, self.duration_s)
        };
        self.value()
    }

    /// The value at the tween's own clock.
    #[inline]
    #[must_use]
    pub fn value(&self) -> T {
        self.sample(self.elapsed.seconds)
    }

    /// Whether its own clock has reached the end. A tween that repeats never finishes.
    #[must_use]
    pub fn is_finished(&self) -> bool {
        self.repeat == Repeat::Once && self.elapsed.has_reached(self.duration_s, 0.0)
    }
}
