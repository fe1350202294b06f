//! How long a stage of the frame takes.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// Half a second of frames.
const KEPT: usize = 31;

#[derive(Debug, Default)]
pub(super) struct Stopwatch {
    laps: VecDeque<Duration>,
}

impl Stopwatch {
    pub(super) fn time<T>(&mut self, stage: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = stage();
        self.record(start.elapsed());
        result
    }

    pub(super) fn record(&mut self, lap: Duration) {
        self.laps.truncate(KEPT - 1);
        self.laps.push_front(lap);
    }

    /// The median of the latest laps, which one hitch does not move.
    pub(super) fn median_ms(&self) -> Option<f32> {
        let mut laps = Vec::from(self.laps.clone());
        laps.sort_unstable();
        laps.get(laps.len().saturating_sub(1) / 2).map(|lap| 1e3 * lap.as_secs_f32())
    }
}
