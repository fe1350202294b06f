//! The last minute of a scene, kept as plain copies of its state.

use std::collections::VecDeque;

use super::TICK_S;

/// A minute at 60 Hz.
pub(super) const KEPT_TICKS: usize = 3600;
/// How far back plots reach, and how far back a change of settings is played again.
const RECENT_TICKS: usize = 600;

/// A timeline of any state, as the panel sees it.
pub trait Scrub {
    /// The tick on show and the newest, both counted from the oldest that is kept.
    fn place(&self) -> (usize, usize);
    /// Shows another tick. The later ones stay until the scene steps again.
    fn seek(&mut self, tick: usize);
}

/// One state a tick, with a cursor on the one that is on show.
#[derive(Debug)]
pub(super) struct Timeline<State> {
    states: VecDeque<State>,
    cursor: usize,
}

impl<State: Clone> Timeline<State> {
    pub(super) fn new() -> Self {
        Self { states: VecDeque::new(), cursor: 0 }
    }

    /// The state on show; `None` before the first tick.
    pub(super) fn now(&self) -> Option<&State> {
        self.states.get(self.cursor)
    }

    /// The state before the one on show and that one, to draw between.
    pub(super) fn pair(&self) -> Option<[&State; 2]> {
        Some([self.states.get(self.cursor.saturating_sub(1))?, self.now()?])
    }

    /// Every state, oldest first.
    pub(super) fn iter(&self) -> impl Iterator<Item = &State> {
        self.states.iter()
    }

    /// Makes `state` follow the one on show, and drops the oldest if that no longer fits.
    pub(super) fn push(&mut self, state: State) {
        self.states.truncate(self.cursor + 1);
        self.states.push_back(state);
        if self.states.len() > KEPT_TICKS {
            self.states.pop_front();
        }
        self.cursor = self.states.len() - 1;
    }

    /// Lets `redo` work each recent state out again from the one before it, if that is kept.
    pub(super) fn redo(&mut self, mut redo: impl FnMut(Option<&State>, &mut State)) {
        for tick in self.cursor.saturating_sub(RECENT_TICKS)..self.states.len() {
            let before = tick.checked_sub(1).map(|before| self.states[before].clone());
            redo(before.as_ref(), &mut self.states[tick]);
        }
    }

    /// A value of each recent state and the one before it, against seconds from now.
    pub(super) fn trace(&self, mut value: impl FnMut(&State, &State) -> f32) -> Vec<[f64; 2]> {
        let point = |tick: usize| {
            let ago_s = (self.cursor - tick) as f32 * TICK_S;
            [-ago_s, value(&self.states[tick - 1], &self.states[tick])].map(f64::from)
        };
        (self.cursor.saturating_sub(RECENT_TICKS) + 1..=self.cursor).map(point).collect()
    }
}

impl<State> Scrub for Timeline<State> {
    fn place(&self) -> (usize, usize) {
        (self.cursor, self.states.len().saturating_sub(1))
    }

    fn seek(&mut self, tick: usize) {
        self.cursor = tick.min(self.place().1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_a_minute() {
        let mut timeline = Timeline::new();
        (0..3603).for_each(|tick| timeline.push(tick));
        timeline.seek(0);
        assert_eq!(timeline.pair(), Some([&3, &3]));
    }

    #[test]
    fn stepping_from_the_past_replaces_what_followed() {
        let mut timeline = Timeline::new();
        (1..=4).for_each(|tick| timeline.push(tick));
        timeline.seek(1);
        assert_eq!((timeline.now(), timeline.place()), (Some(&2), (1, 3)));
        timeline.push(9);
        assert_eq!(timeline.states, [1, 2, 9]);
    }
}
