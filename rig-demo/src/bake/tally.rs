//! One warning for a fault that many rows may share.

use crate::console;

/// How many rows had a fault, and what was said of the first.
#[derive(Default)]
pub(super) struct Tally {
    first: Option<String>,
    rows: u64,
}

impl Tally {
    /// Counts a row. Only the first is described.
    pub(super) fn add(&mut self, describe: impl FnOnce() -> String) {
        self.first.get_or_insert_with(describe);
        self.rows += 1;
    }

    /// Warns, if any of the `total` rows was counted.
    pub(super) fn warn(self, total: u64, advice: &str) {
        if let Some(first) = self.first {
            console::warn(format_args!("{first} ({} of {total} rows); {advice}", self.rows));
        }
    }
}
