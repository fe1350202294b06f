//! CSV as people save it, read a row at a time in constant memory.
//!
//! The stages are lines (encoding and line ends), the header (title and separator), cells (the
//! `csv` crate), the rows' shape (nothing shifted or swallowed) and numbers (the decimal mark).

mod clock;
mod header;
mod lines;
mod near_miss;
mod number;
mod shape;
mod source;

use std::fmt;
use std::io::Read;
use std::ops::RangeInclusive;

use anyhow::{Context, Result, bail, ensure};
use csv::StringRecord;

pub use clock::{Advice, Clock, Moment};
use header::Header;
use lines::Lines;
use number::Numbers;
use shape::Shape;
pub use source::Source;

const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];

/// A column that the header has.
#[derive(Clone, Copy, Debug)]
pub struct Column(usize);

/// A table whose columns are found by name. Every error names the file, the line and the column.
pub struct Table {
    name: String,
    parser: csv::Reader<Lines>,
    header: Header,
    shape: Shape,
    row: StringRecord,
    numbers: Numbers,
    /// The line that the current row starts on.
    line: u64,
    is_pipe: bool,
    warn: Box<dyn Fn(fmt::Arguments<'_>)>,
}

impl Table {
    /// Finds the header, which must have all the columns of one of the `sets`.
    pub fn new(source: Source, sets: &[&[&str]]) -> Result<Self> {
        let Source { name, bytes, is_pipe, warn } = source;
        let mut lines = Lines::new(bytes);
        let mut shape = Shape::new(sets.iter().map(|set| set.len()).min().unwrap_or(1));
        let header = Header::find(&mut lines, sets, &mut shape).with_context(|| name.clone())?;
        Ok(Self {
            name,
            parser: parser(header.separator, lines),
            line: header.line,
            header,
            shape,
            row: StringRecord::new(),
            numbers: Numbers::default(),
            is_pipe,
            warn,
        })
    }

    /// What errors call this table.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// A column that may be left out.
    pub fn column(&self, name: &str) -> Result<Option<Column>> {
        Ok(self.header.index_of(name).with_context(|| self.name.clone())?.map(Column))
    }

    /// Columns that must all be there.
    pub fn columns<const N: usize>(&self, names: [&str; N]) -> Result<[Column; N]> {
        let mut columns = [Column(0); N];
        for (column, name) in columns.iter_mut().zip(names) {
            let lacking = || self.header.lacks(&[&names]).context(self.name.clone());
            *column = self.column(name)?.ok_or_else(lacking)?;
        }
        Ok(columns)
    }

    /// Columns that may be left out, but only all together.
    pub fn optional_columns<const N: usize>(
        &self,
        names: [&str; N],
    ) -> Result<Option<[Column; N]>> {
        for name in names {
            if self.column(name)?.is_some() {
                return self.columns(names).map(Some);
            }
        }
        Ok(None)
    }

    /// Warns of columns that are ignored, yet look meant for one of these groups of known names.
    pub fn warn_of_near_misses(&self, groups: &[&[&str]]) {
        for (typed, meant) in near_miss::find(&self.header, groups) {
            self.warn_of_ignored(&typed, &format!("did you mean {}?", meant.join(", ")));
        }
    }

    /// Warns that those of `names` that the header has are not read, and gives the `reason`.
    pub fn warn_of_ignored(&self, names: &[&str], reason: &str) {
        let names: Vec<_> = names.iter().copied().filter(|name| self.header.has(name)).collect();
        if !names.is_empty() {
            let (file, line, names) = (&self.name, self.header.line, header::listed(&names));
            (self.warn)(format_args!("{file}: line {line}: ignoring {names}; {reason}"));
        }
    }

    /// Moves to the next row, past blank lines and comments. False at the end of the file, where
    /// any doubt about the rows becomes a warning.
    pub fn advance(&mut self) -> Result<bool> {
        let is_row = self.find_row().with_context(|| self.name.clone())?;
        if !is_row {
            for doubt in self.shape.doubts(&self.header) {
                (self.warn)(format_args!("{}: {doubt}", self.name));
            }
        }
        Ok(is_row)
    }

    fn find_row(&mut self) -> Result<bool> {
        while let Some((line, text)) = self.parser.get_mut().advance()? {
            self.line = line;
            if is_comment(text, self.header.separator) {
                self.shape.skip(line, text);
                continue;
            }
            self.parser.read_record(&mut self.row).with_context(|| format!("line {line}"))?;
            let is_empty = cells(&self.row).all(str::is_empty);
            if !is_empty && !self.header.is_repeated_by(&self.row) {
                self.shape.check(line, &self.row, &self.header)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether [`advance`](Self::advance) may have to wait for a pipe.
    pub fn may_wait(&self) -> bool {
        let is_whole_row = |line: &str| {
            !line.contains(['"', '#']) && line.split(self.header.separator).any(number::is_number)
        };
        self.is_pipe && !self.parser.get_ref().peek().is_some_and(is_whole_row)
    }

    /// A cell of the current row, trimmed; empty past the end of the row.
    pub fn text(&self, column: Column) -> &str {
        trim(self.row.get(column.0).unwrap_or_default())
    }

    /// A cell of the current row, read by `parse`, whose error is given the cell's place.
    pub fn parse<T>(&self, column: Column, parse: impl FnOnce(&str) -> Result<T>) -> Result<T> {
        parse(self.text(column)).with_context(|| self.place(column))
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

    /// A 0 or a 1 from the current row, or a spreadsheet's word for it.
    pub fn flag(&self, column: Column) -> Result<bool> {
        self.parse(column, |text| {
            match (text.replace(',', ".").parse::<f32>(), text.to_lowercase().parse::<bool>()) {
                (Ok(0.0), _) => Ok(false),
                (Ok(1.0), _) => Ok(true),
                (_, Ok(flag)) => Ok(flag),
                _ => bail!("{text:?} is neither 0 nor 1"),
            }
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
        format!("{}, column {}", self.row_place(), self.header.names[column.0])
    }

    /// The file and line of the current row, to start a message with.
    pub fn row_place(&self) -> String {
        format!("{}: line {}", self.name, self.line)
    }
}

fn parser<R: Read>(separator: char, source: R) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator as u8).has_headers(false).flexible(true).from_reader(source)
}

fn cells(row: &StringRecord) -> impl DoubleEndedIterator<Item = &str> {
    row.iter().map(trim)
}

/// A cell without its padding. Its quotes are still there if a space came before them.
fn trim(cell: &str) -> &str {
    cell.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{200b}' | '\u{feff}'))
}

/// A row that starts with a spreadsheet's `#N/A` or `#REF!` is no comment: it must be reported.
fn is_comment(line: &str, separator: char) -> bool {
    let line = line.trim_ascii_start();
    line.starts_with("# ") || (line.starts_with('#') && !line.contains(separator))
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("place", &self.row_place()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
