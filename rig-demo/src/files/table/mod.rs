//! CSV as people save it, read a row at a time in constant memory.
//!
//! The stages are lines (encoding and line ends), the header (title and separator), cells (quotes
//! and padding) and numbers (the decimal mark).

mod cells;
mod header;
mod lines;
mod number;

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use cells::Cells;
use header::Header;
use lines::{Lines, MAX_BYTES};
use number::Numbers;

/// A column that the header has.
#[derive(Clone, Copy, Debug)]
pub struct Column {
    index: usize,
    name: &'static str,
}

/// A table whose columns are found by name. Every error names the file, the line and the column.
pub struct Table {
    name: String,
    lines: Lines,
    header: Header,
    cells: Cells,
    numbers: Numbers,
    /// The line that the current row starts on.
    line: u64,
}

impl Table {
    /// Opens a file, or standard input for `-`, and finds the header by its `required` columns.
    pub fn open(path: &Path, required: &[&str]) -> Result<Self> {
        if path == Path::new("-") {
            return Self::new("standard input", io::stdin(), required);
        }
        let file = File::open(path).with_context(|| format!("cannot read {}", path.display()))?;
        Self::new(&path.display().to_string(), file, required)
    }

    /// Reads from any source, which errors call `name`.
    pub fn new(name: &str, source: impl Read + 'static, required: &[&str]) -> Result<Self> {
        let mut lines = Lines::new(source);
        let header = Header::find(&mut lines, required).with_context(|| name.to_owned())?;
        let (cells, line) = (Cells::new(header.separator), header.line);
        Ok(Self { name: name.to_owned(), lines, header, cells, numbers: Numbers::default(), line })
    }

    /// What errors call this table.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A column that may be left out.
    pub fn column(&self, name: &'static str) -> Result<Option<Column>> {
        let index = self.header.index_of(name).with_context(|| self.name.clone())?;
        Ok(index.map(|index| Column { index, name }))
    }

    /// Columns that must all be there.
    pub fn columns<const N: usize>(&self, names: [&'static str; N]) -> Result<[Column; N]> {
        let mut columns = names.map(|name| Column { index: 0, name });
        for column in &mut columns {
            let lacking = || self.header.lacks(&names).context(self.name.clone());
            *column = self.column(column.name)?.ok_or_else(lacking)?;
        }
        Ok(columns)
    }

    /// Columns that may be left out, but only all together.
    pub fn optional_columns<const N: usize>(
        &self,
        names: [&'static str; N],
    ) -> Result<Option<[Column; N]>> {
        for name in names {
            if self.column(name)?.is_some() {
                return self.columns(names).map(Some);
            }
        }
        Ok(None)
    }

    /// Moves to the next row, past blank lines and comments. False at the end of the file.
    pub fn advance(&mut self) -> Result<bool> {
        self.find_row().with_context(|| self.name.clone())
    }

    fn find_row(&mut self) -> Result<bool> {
        while self.lines.advance()? {
            self.line = self.lines.number();
            if is_comment(self.lines.line(), self.header.separator) {
                continue;
            }
            self.split_row()?;
            let (filled, width) = (self.cells.filled(), self.header.width());
            if filled == 0 || self.header.is_repeated_by(&self.cells) {
                continue;
            }
            ensure!(
                filled <= width,
                "line {}: the row has {filled} cells but the header has {width}; numbers with \
                 decimal commas need quotes, or semicolons between them",
                self.line
            );
            return Ok(true);
        }
        Ok(false)
    }

    fn split_row(&mut self) -> Result<()> {
        let mut whole = self.cells.start(self.lines.line());
        while !whole {
            let more = self.cells.bytes_used() <= MAX_BYTES && self.lines.advance()?;
            ensure!(more, "line {}: a quotation mark is never closed", self.line);
            whole = self.cells.resume(self.lines.line());
        }
        Ok(())
    }

    /// Whether [`advance`](Self::advance) may have to wait for a pipe.
    pub fn may_wait(&self) -> bool {
        self.lines.is_drained()
    }

    /// A cell of the current row, trimmed.
    pub fn text(&self, column: Column) -> Cow<'_, str> {
        self.cells.get(column.index)
    }

    /// A cell of the current row, read by `parse`, whose error is given the cell's place.
    pub fn parse<T>(&self, column: Column, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parse(&self.text(column)).with_context(|| self.place(column))
    }

    /// A finite number from the current row.
    pub fn number(&self, column: Column) -> Result<f32> {
        self.parse(column, |text| self.numbers.parse(text))
    }

    /// A number from the current row that must lie in `range`.
    pub fn within(&self, column: Column, range: RangeInclusive<f32>) -> Result<f32> {
        self.parse(column, |text| {
            let (number, (min, max)) = (self.numbers.parse(text)?, range.into_inner());
            ensure!((min..=max).contains(&number), "{text} is outside its range, {min} to {max}");
            Ok(number)
        })
    }

    /// Finite numbers from the current row.
    pub fn numbers<const N: usize>(&self, columns: [Column; N]) -> Result<[f32; N]> {
        let mut numbers = [0.0; N];
        for (number, column) in numbers.iter_mut().zip(columns) {
            *number = self.number(column)?;
        }
        Ok(numbers)
    }

    /// The file, line and column of a cell of the current row, to start a message with.
    pub fn place(&self, column: Column) -> String {
        format!("{}, column {}", self.row_place(), column.name)
    }

    /// The file and line of the current row, to start a message with.
    pub fn row_place(&self) -> String {
        format!("{}: line {}", self.name, self.line)
    }
}

/// A row that starts with a spreadsheet's `#N/A` or `#REF!` is no comment: it must be reported.
fn is_comment(line: &[u8], separator: u8) -> bool {
    let line = line.trim_ascii_start();
    line.starts_with(b"# ") || (line.starts_with(b"#") && !line.contains(&separator))
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("place", &self.row_place()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
