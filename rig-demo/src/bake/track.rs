//! Where a baked track goes.

use std::fmt::{self, Display};
use std::io::{self, BufWriter, StdoutLock, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use crate::console;
use crate::files::atomic::{AtomicFile, cannot_write};
use crate::files::interrupt;

/// CSV output that numbers its rows.
pub(super) struct Track {
    sink: Sink,
    frame: u64,
}

enum Sink {
    Standard(BufWriter<StdoutLock<'static>>),
    File(AtomicFile, PathBuf),
}

impl Track {
    /// Writes to `path`, or without one to standard output. `header` names the columns after
    /// `frame`.
    pub(super) fn create(path: Option<&Path>, header: &str) -> Result<Self> {
        let sink = match path {
            Some(path) => {
                interrupt::clean_up_on_signal()?;
                Sink::File(AtomicFile::create(path)?, path.to_owned())
            }
            None => Sink::Standard(BufWriter::with_capacity(1 << 16, io::stdout().lock())),
        };
        let mut track = Self { sink, frame: 0 };
        track.write(|sink| writeln!(sink, "frame,{header}"))?;
        Ok(track)
    }

    /// The number of the next row, from 0.
    pub(super) fn frame(&self) -> u64 {
        self.frame
    }

    /// Adds a row. With `promptly`, a reader at the end of a pipe gets it now.
    pub(super) fn row(&mut self, cells: fmt::Arguments<'_>, promptly: bool) -> Result<()> {
        let frame = self.frame;
        self.frame += 1;
        self.write(|sink| {
            writeln!(sink, "{frame},{cells}")?;
            if promptly { sink.flush() } else { Ok(()) }
        })
    }

    pub(super) fn finish(mut self) -> Result<()> {
        self.write(|sink| sink.flush())?;
        if self.frame == 0 {
            console::warn("the log has no rows under its header");
        }
        match self.sink {
            Sink::Standard(_) => Ok(()),
            Sink::File(file, _) => file.commit(),
        }
    }

    fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        match &mut self.sink {
            Sink::Standard(out) => write(out).context("cannot write to standard output"),
            Sink::File(file, path) => write(file).with_context(|| cannot_write(path)),
        }
    }
}

/// `name`, guarded if it starts as a formula does, which a spreadsheet would run.
pub(super) fn as_text(name: &str) -> String {
    let guard = if name.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    format!("{guard}{name}")
}

/// Numbers between commas, each with the fewest digits that read back exactly.
pub(super) struct Cells<'a>(pub(super) &'a [f32]);

impl Display for Cells<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, number) in self.0.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "," })?;
            // Adding zero turns -0 into 0.
            (number + 0.0).fmt(f)?;
        }
        Ok(())
    }
}
