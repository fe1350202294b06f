//! A log that is written as a script: a cell stays as it is until it is set again.

use rig_math::Vec3;

use crate::files::recording::{VERSION, VERSION_COLUMN};

/// Rows a second, as the script counts them.
const HZ: f32 = 60.0;

pub(super) struct Log {
    cells: Vec<(String, String)>,
    rows: String,
}

impl Log {
    pub(super) fn new() -> Self {
        let cells =
            vec![(VERSION_COLUMN.into(), VERSION.to_string()), ("events".into(), String::new())];
        Self { cells, rows: String::new() }
    }

    /// Every column is to be set once before the first row.
    pub(super) fn set(&mut self, column: &str, cell: impl ToString) -> &mut Self {
        match self.cells.iter_mut().find(|it| it.0 == column) {
            Some(found) => found.1 = cell.to_string(),
            None => self.cells.push((column.into(), cell.to_string())),
        }
        self
    }

    /// Sets `NAME_x` to `NAME_z`, to the millimetre, or empties them.
    pub(super) fn place(&mut self, name: &str, at: impl Into<Option<Vec3>>) -> &mut Self {
        let at = at.into();
        for (index, axis) in "xyz".chars().enumerate() {
            let cell = at.map(|at| format!("{:.3}", at[index])).unwrap_or_default();
            self.set(&format!("{name}_{axis}"), cell);
        }
        self
    }

    /// The events of the next row alone.
    pub(super) fn events(&mut self, events: &str) -> &mut Self {
        self.set("events", events)
    }

    /// Adds rows for so many seconds. `each` is told how far through them it is, up to 1.
    pub(super) fn play(&mut self, seconds: f32, mut each: impl FnMut(&mut Self, f32)) {
        let count = (seconds * HZ).round().max(1.0);
        for row in 1..=count as u16 {
            each(self, f32::from(row) / count);
            self.rows += &Vec::from_iter(self.cells.iter().map(|it| &*it.1)).join(",");
            self.rows.push('\n');
            self.events("");
        }
    }

    pub(super) fn wait(&mut self, seconds: f32) {
        self.play(seconds, |_, _| {});
    }

    pub(super) fn finish(self) -> String {
        format!("{}\n{}", Vec::from_iter(self.cells.iter().map(|it| &*it.0)).join(","), self.rows)
    }
}
