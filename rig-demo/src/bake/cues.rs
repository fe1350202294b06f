//! The `mode` and `events` columns of a head's log.

use anyhow::{Result, anyhow};
use rig_head::{HeadDriver, Mode};

use super::tally::Tally;
use crate::files::table::{Column, Table};

type Command = fn(&mut HeadDriver);
/// Each event's name and command, and whether only a natural head obeys it.
const EVENTS: [(&str, Command, bool); 3] = [
    ("nod", HeadDriver::nod, true),
    ("shake", HeadDriver::shake, true),
    ("reset", HeadDriver::reset, false),
];

pub(super) struct Cues {
    mode: Option<Column>,
    events: Option<Column>,
    is_natural: bool,
    unheeded: Tally,
}

impl Cues {
    pub(super) const COLUMNS: [&str; 2] = ["mode", "events"];

    pub(super) fn find(log: &Table, is_natural: bool) -> Result<Self> {
        let [mode, events] = Self::COLUMNS.map(|name| log.column(name));
        Ok(Self { mode: mode?, events: events?, is_natural, unheeded: Tally::default() })
    }

    /// Gives the driver the current row's mode, and then its events in order.
    pub(super) fn tell(&mut self, log: &Table, driver: &mut HeadDriver) -> Result<()> {
        if let Some(column) = self.mode {
            driver.set_mode(log.parse(column, mode)?);
        }
        let mut needs_natural = driver.mode().is_some();
        if let Some(column) = self.events {
            for name in log.text(column).split('&').map(str::trim).filter(|it| !it.is_empty()) {
                let (_, command, is_natural) = log.parse(column, |_| event(name))?;
                command(driver);
                needs_natural |= is_natural;
            }
        }
        if needs_natural && !self.is_natural {
            self.unheeded
                .add(|| format!("{}: a mode, a nod or a shake has no effect", log.row_place()));
        }
        Ok(())
    }

    pub(super) fn warn(self, rows: u64) {
        self.unheeded.warn(rows, "those need --preset natural");
    }
}

fn mode(text: &str) -> Result<Option<Mode>> {
    let mode = Mode::ALL.iter().copied().find(|mode| mode.key().eq_ignore_ascii_case(text));
    if mode.is_some() || text.is_empty() {
        return Ok(mode);
    }
    Err(unknown(text, "a mode", Mode::ALL.iter().map(|mode| mode.key())))
}

fn event(text: &str) -> Result<(&'static str, Command, bool)> {
    let event = EVENTS.into_iter().find(|event| event.0.eq_ignore_ascii_case(text));
    event.ok_or_else(|| unknown(text, "an event", EVENTS.iter().map(|event| event.0)))
}

fn unknown(text: &str, kind: &str, names: impl Iterator<Item = &'static str>) -> anyhow::Error {
    let text: String = text.chars().take(80).collect();
    anyhow!("{text:?} is not {kind}; expected one of {}", Vec::from_iter(names).join(", "))
}
