use std::ops::RangeInclusive;

use anyhow::{Result, bail, ensure};

use super::body::{self, Columns};
use super::{
    EVENT_SEPARATOR, Event, FURTHER, POSITIONS, Row, VENUE_COLUMN, VERSION, VERSION_COLUMN, Venue,
    pads, steering, usable_aspect,
};
use crate::table::{Advice, Clock, Column, Moment, Source, Table};

/// The farthest position that the axis and the camera accept, in metres.
pub(super) const REACH: RangeInclusive<f32> = -1e9..=1e9;
const TIME_SCALES: RangeInclusive<f32> = 0.0..=1000.0;

/// The rows of a position log or a recording, one at a time.
#[derive(Debug)]
pub struct Reader {
    table: Table,
    clock: Clock,
    positions: [Column; 6],
    version: Option<Column>,
    further: [Option<Column>; 6],
    /// Looked for at the first row of version 2, as before that their names are the game's own.
    since_2: Option<(Columns, Option<Column>)>,
    since_3: Option<(pads::Columns, steering::Columns)>,
    /// The earliest version of any row, or 0 for a plain log.
    oldest: u32,
}

impl Reader {
    /// Finds the header of a log whose rows are timed by a column or else by `hz`.
    pub fn new(source: Source, time_column: Option<&str>, hz: f32) -> Result<Self> {
        let table = Table::new(source, &[&POSITIONS])?;
        let version = table.column(VERSION_COLUMN)?;
        let mut further = [None; 6];
        if version.is_some() {
            for (column, name) in further.iter_mut().zip(FURTHER) {
                *column = table.column(name)?;
            }
        }
        let (positions, clock) = (table.columns(POSITIONS)?, Clock::new(&table, time_column, hz)?);
        Ok(Self {
            table,
            clock,
            positions,
            version,
            further,
            since_2: None,
            since_3: None,
            oldest: VERSION,
        })
    }

    /// Warns of columns that were meant and not read, and of times that were not followed. Call it
    /// after the last row.
    pub fn warn(&self, advice: Advice<'_>) {
        let mut groups: Vec<&[&str]> = vec![&POSITIONS, &[VERSION_COLUMN]];
        if self.version.is_some() {
            groups.extend(FURTHER.chunks(1).chain([&[VENUE_COLUMN][..]]).chain(body::groups()));
        }
        if self.since_3.is_some() {
            groups.extend(pads::NAMES.chunks(1).chain(steering::NAMES.chunks(1)));
        }
        self.table.warn_of_near_misses(&groups);
        if self.oldest < VERSION {
            // The other names, such as `events`, are too common to be surely ours.
            let time_scale = self.version.is_none().then_some(FURTHER[0]);
            let since_2 =
                [VENUE_COLUMN].into_iter().chain(body::header()).filter(|_| self.oldest < 2);
            let unread =
                time_scale.into_iter().chain(since_2).chain(steering::NAMES.into_iter().take(2));
            let reason = format!("that needs a column {VERSION_COLUMN} that holds {VERSION}");
            self.table.warn_of_ignored(&unread.collect::<Vec<_>>(), &reason);
        }
        self.clock.warn(&self.table, advice);
    }

    /// What errors call the file.
    pub fn name(&self) -> &str {
        self.table.name()
    }

    /// Whether the next row may have to be waited for.
    pub fn may_wait(&self) -> bool {
        self.table.may_wait()
    }

    /// The file and line of the latest row, to start a message with.
    pub fn row_place(&self) -> String {
        self.table.row_place()
    }

    fn row(&mut self) -> Result<(Row, Moment)> {
        let table = &self.table;
        let version = self.version.map(|column| table.parse(column, read_version)).transpose()?;
        let [x1, y1, z1, x2, y2, z2] = self.positions.map(|column| table.within(column, REACH));
        let mut row = Row::new([x1?, y1?, z1?], [x2?, y2?, z2?]);

        let filled = |column: Option<Column>| column.filter(|&c| !table.text(c).is_empty());
        let [time_scale, aspect, walled, events, actions @ ..] = self.further.map(filled);
        if let Some(column) = time_scale {
            row.time_scale = table.within(column, TIME_SCALES)?;
        }
        if let Some(column) = aspect {
            let aspect = table.number(column)?;
            ensure!(
                aspect > 0.0,
                "{}: {aspect} is outside its range, above 0",
                table.place(column)
            );
            row.aspect = Some(usable_aspect(aspect));
        }
        if let Some(column) = walled {
            row.walled = table.flag(column)?;
        }
        if let Some(column) = events {
            row.events = table.parse(column, event_list)?;
        }
        row.actions =
            actions.map(|column| column.map(|c| table.text(c)).unwrap_or_default().into());
        self.oldest = self.oldest.min(version.unwrap_or(0));
        if version >= Some(2) {
            let (bodies, venue) = match &mut self.since_2 {
                Some(found) => found,
                unknown => unknown.insert((Columns::find(table)?, table.column(VENUE_COLUMN)?)),
            };
            bodies.read(table, &mut row)?;
            if let Some(column) = filled(*venue) {
                row.venue = table.parse(column, Venue::from_name)?;
            }
        }
        if version >= Some(3) {
            let (pads, steering) = match &mut self.since_3 {
                Some(found) => found,
                unknown => {
                    unknown.insert((pads::Columns::find(table)?, steering::Columns::find(table)?))
                }
            };
            pads.read(table, &mut row)?;
            steering.read(table, &mut row)?;
        }
        Ok((row, self.clock.tick(table)?))
    }
}

impl Iterator for Reader {
    type Item = Result<(Row, Moment)>;

    fn next(&mut self) -> Option<Self::Item> {
        self.table.advance().and_then(|more| more.then(|| self.row()).transpose()).transpose()
    }
}

/// A cell of the version's column.
pub fn read_version(text: &str) -> Result<u32> {
    // A spreadsheet may have given it decimals.
    match text.split(['.', ',']).next().unwrap_or_default().parse::<u32>() {
        Ok(known @ 1..=VERSION) => Ok(known),
        Ok(newer @ 1..) => bail!(
            "format version {newer} is newer than this release, which reads up to version {VERSION}"
        ),
        _ => bail!("{text:?} is not a format version; this release writes {VERSION}"),
    }
}

fn event_list(text: &str) -> Result<Vec<Event>> {
    text.split(EVENT_SEPARATOR).map(str::parse).collect()
}
