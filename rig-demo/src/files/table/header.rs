//! Finding the header, under any title, and the separator that it uses.

use anyhow::{Result, bail};

use super::cells::Cells;
use super::lines::Lines;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many lines of title, not counting blank ones, may stand above the header.
const MAX_TITLE_LINES: usize = 200;

pub(super) struct Header {
    pub(super) line: u64,
    pub(super) separator: u8,
    /// Each column's name as [`key`] gives it.
    keys: Vec<String>,
}

impl Header {
    /// Reads up to the first line that names all the `required` columns.
    pub(super) fn find(lines: &mut Lines, required: &[&str]) -> Result<Self> {
        let mut splitters = SEPARATORS.map(|separator| (separator, Cells::new(separator)));
        let mut best: Option<Self> = None;
        let mut tried = 0;
        while tried <= MAX_TITLE_LINES && lines.advance()? {
            if lines.line().trim_ascii().is_empty() {
                continue;
            }
            tried += 1;
            for (separator, cells) in &mut splitters {
                cells.start(lines.line());
                let keys = (0..cells.count()).map(|index| key(&cells.get(index))).collect();
                let header = Self { line: lines.number(), separator: *separator, keys };
                let missing = header.missing(required).len();
                if missing == 0 {
                    return Ok(header);
                }
                if missing < best.as_ref().map_or(required.len(), |b| b.missing(required).len()) {
                    best = Some(header);
                }
            }
        }
        let needed = required.join(", ");
        match best {
            Some(header) => Err(header.lacks(required)),
            None if tried == 0 => bail!("the file is empty; it needs the columns {needed}"),
            None => bail!("line 1: there is no header; the file needs the columns {needed}"),
        }
    }

    /// The index of a column, if it is there.
    pub(super) fn index_of(&self, name: &str) -> Result<Option<usize>> {
        let wanted = key(name);
        let mut found = (0..self.keys.len()).filter(|&index| self.keys[index] == wanted);
        match (found.next(), found.next()) {
            (Some(first), Some(second)) => bail!(
                "line {}: columns {} and {} are both named {name}",
                self.line,
                first + 1,
                second + 1
            ),
            (first, _) => Ok(first),
        }
    }

    /// The error that says which of `names` the header does not have.
    pub(super) fn lacks(&self, names: &[&str]) -> anyhow::Error {
        let missing = self.missing(names);
        let noun = if missing.len() == 1 { "column" } else { "columns" };
        anyhow::anyhow!("line {}: the header is missing {noun} {}", self.line, missing.join(", "))
    }

    pub(super) fn width(&self) -> usize {
        self.keys.len()
    }

    /// Whether a row is this header again, as where two logs were joined.
    pub(super) fn is_repeated_by(&self, cells: &Cells) -> bool {
        let starts_as_number = |c: char| c.is_ascii_digit() || c == '-';
        !cells.get(0).starts_with(starts_as_number)
            && self.keys.iter().enumerate().all(|(index, name)| key(&cells.get(index)) == *name)
    }

    fn missing<'a>(&self, names: &[&'a str]) -> Vec<&'a str> {
        names.iter().copied().filter(|name| !self.keys.contains(&key(name))).collect()
    }
}

/// What is left of a name without its case, punctuation and unit: `P1 X (m)` is `p1_x`.
///
/// Only metres are dropped, so that a column in centimetres is reported and not misread.
fn key(name: &str) -> String {
    let name = name.to_lowercase();
    let bare = name.strip_suffix("(m)").or_else(|| name.strip_suffix("[m]")).unwrap_or(&name);
    bare.chars().filter(|c| c.is_alphanumeric()).collect()
}
