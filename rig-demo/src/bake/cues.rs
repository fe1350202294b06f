//! The `mode` and `events` columns of a head's log.

use anyhow::{Context, Result, anyhow};
use rig_head::{DriverState, HeadDriver, Mode, Target};

use super::tally::Tally;
use crate::files::table::{Column, Table};

const SPELLINGS: &str = "nod, shake, reset, glance X Y Z SECONDS, save, restore";

enum Event {
    Nod,
    Shake,
    Reset,
    Glance([f32; 3], f32),
    Save,
    Restore,
}

pub(super) struct Cues {
    mode: Option<Column>,
    events: Option<Column>,
    is_natural: bool,
    unheeded: Tally,
    saved: Option<DriverState>,
}

impl Cues {
    pub(super) const COLUMNS: [&str; 2] = ["mode", "events"];

    pub(super) fn find(log: &Table, is_natural: bool) -> Result<Self> {
        let [mode, events] = Self::COLUMNS.map(|name| log.column(name));
        Ok(Self {
            mode: mode?,
            events: events?,
            is_natural,
            unheeded: Tally::default(),
            saved: None,
        })
    }

    /// Gives the driver the current row's mode, and then its events in order.
    pub(super) fn tell(&mut self, log: &Table, driver: &mut HeadDriver) -> Result<()> {
        if let Some(column) = self.mode {
            driver.set_mode(log.parse(column, mode)?);
        }
        let mut needs_natural = driver.mode().is_some();
        if let Some(column) = self.events {
            for name in log.text(column).split('&').map(str::trim).filter(|it| !it.is_empty()) {
                let event = log.parse(column, |_| event(name))?;
                needs_natural |= matches!(event, Event::Nod | Event::Shake);
                self.apply(event, driver).with_context(|| log.place(column))?;
            }
        }
        if needs_natural && !self.is_natural {
            self.unheeded
                .add(|| format!("{}: a mode, a nod or a shake has no effect", log.row_place()));
        }
        Ok(())
    }

    fn apply(&mut self, event: Event, driver: &mut HeadDriver) -> Result<()> {
        match event {
            Event::Nod => driver.nod(),
            Event::Shake => driver.shake(),
            Event::Reset => driver.reset(),
            Event::Glance(at, seconds) => driver.glance(Target::point(at), seconds),
            Event::Save => self.saved = Some(driver.state()),
            Event::Restore => {
                driver.restore(
                    self.saved.as_ref().context("there is no `save` before this `restore`")?,
                );
            }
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
    let names = Vec::from_iter(Mode::ALL.iter().map(|mode| mode.key()));
    Err(unknown(text, "a mode", &names.join(", ")))
}

fn event(text: &str) -> Result<Event> {
    let number = |word: &str| word.parse().ok().filter(|number: &f32| number.is_finite());
    let read = |words: &[&str]| {
        Some(match *words {
            ["nod"] => Event::Nod,
            ["shake"] => Event::Shake,
            ["reset"] => Event::Reset,
            ["glance", x, y, z, seconds] => {
                Event::Glance([number(x)?, number(y)?, number(z)?], number(seconds)?)
            }
            ["save"] => Event::Save,
            ["restore"] => Event::Restore,
            _ => return None,
        })
    };
    let words = text.to_lowercase().replace(',', ".");
    read(&Vec::from_iter(words.split_whitespace()))
        .ok_or_else(|| unknown(text, "an event", SPELLINGS))
}

pub(super) fn unknown(text: &str, kind: &str, names: &str) -> anyhow::Error {
    let text: String = text.chars().take(80).collect();
    anyhow!("{text:?} is not {kind}; expected one of {names}")
}
