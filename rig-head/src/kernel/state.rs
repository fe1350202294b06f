use super::{
    geometry::{Angles, Vector},
    lanes::{Heads, Lanes},
};

/// A point or a direction: x, y and z, then 1 for a point and 0 for a direction.
#[derive(Clone, Copy)]
pub(crate) struct Mark<F: Heads>(pub(crate) F::Four);

impl<F: Heads> Mark<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(super) fn new(at: Vector<F>, w: F) -> Self {
        Self(F::mix::<0, 1, 2, 7>(at.0, w.spread()))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn w(self) -> F {
        F::part::<3>(self.0)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(super) fn pick(mask: F::Mask, if_set: Self, otherwise: Self) -> Self {
        Self(Lanes::pick(F::spread_mask(mask), if_set.0, otherwise.0))
    }
}

/// All that a tracker remembers. Angles are in the chest frame.
#[derive(Clone, Copy)]
pub(crate) struct State<F: Heads> {
    pub(crate) angles: Angles<F>,
    pub(crate) velocity: Angles<F>,
    /// What the spring was following at the end of the last step.
    pub(crate) goal: Angles<F>,
    /// Where the goal stood when the latest switch began.
    pub(crate) switch_from: Angles<F>,
    /// The last thing looked at, in model space.
    pub(crate) mark: Mark<F>,
    /// How far the latest switch has come, from 0 to 1, and how much that grows each second.
    pub(crate) switch_progress: F,
    pub(crate) switch_rate: F,
    /// The cosine of the angle between the facing and the target, on the ground.
    pub(crate) frontness: F,
    /// 1 in front, -1 behind, and 0 before the first step.
    pub(crate) side: F,
    /// The last target's kind and id.
    pub(crate) key: F,
    pub(crate) fade: F,
    /// The eyes, in the face frame.
    pub(crate) eyes: Angles<F>,
}

impl<F: Heads> State<F> {
    /// Reads the rows of a [`HeadTracker`](crate::HeadTracker).
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn from_rows([motion, goals, mark, switch, rest]: [F::Four; 5]) -> Self {
        Self {
            angles: Angles::first(motion),
            velocity: Angles::second(motion),
            goal: Angles::first(goals),
            switch_from: Angles::second(goals),
            mark: Mark(mark),
            switch_progress: F::part::<0>(switch),
            switch_rate: F::part::<1>(switch),
            frontness: F::part::<2>(switch),
            side: F::part::<3>(switch),
            key: F::part::<0>(rest),
            fade: F::part::<1>(rest),
            eyes: Angles::second(rest),
        }
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn to_rows(self) -> [F::Four; 5] {
        [
            self.angles.then(self.velocity),
            self.goal.then(self.switch_from),
            self.mark.0,
            F::join([self.switch_progress, self.switch_rate, self.frontness, self.side]),
            Angles::<F>(F::mix::<0, 5, 2, 3>(self.key.spread(), self.fade.spread()))
                .then(self.eyes),
        ]
    }
}
