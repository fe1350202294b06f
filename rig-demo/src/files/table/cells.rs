//! Lines to cells, by the quoting rules of CSV.

use std::borrow::Cow;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};

/// The cells of one row. Its buffers are used again for the next.
pub(super) struct Cells {
    parser: Reader,
    bytes: Vec<u8>,
    used: usize,
    ends: Vec<usize>,
    count: usize,
}

impl Cells {
    pub(super) fn new(separator: u8) -> Self {
        let parser = ReaderBuilder::new().delimiter(separator).build();
        Self { parser, bytes: vec![0; 256], used: 0, ends: vec![0; 16], count: 0 }
    }

    /// Starts a row with its first line. False if a quoted cell runs on into the next line.
    pub(super) fn start(&mut self, line: &[u8]) -> bool {
        self.parser.reset();
        (self.used, self.count) = (0, 0);
        line.is_empty() || self.resume(line)
    }

    /// Adds a line to an unfinished row. False if it is still unfinished.
    pub(super) fn resume(&mut self, line: &[u8]) -> bool {
        self.feed(line) || self.feed(b"\n")
    }

    fn feed(&mut self, mut input: &[u8]) -> bool {
        // The parser takes empty input for the end of the file.
        while !input.is_empty() {
            let (bytes, ends) = (&mut self.bytes[self.used..], &mut self.ends[self.count..]);
            let (result, read, written, ended) = self.parser.read_record(input, bytes, ends);
            input = &input[read..];
            self.used += written;
            self.count += ended;
            match result {
                ReadRecordResult::OutputFull => self.bytes.resize(self.bytes.len() * 2, 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(self.ends.len() * 2, 0),
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record | ReadRecordResult::End => return true,
            }
        }
        false
    }

    pub(super) fn bytes_used(&self) -> usize {
        self.used
    }

    /// How many cells there are, not counting empty ones at the end.
    pub(super) fn filled(&self) -> usize {
        (0..self.count).rfind(|&index| !self.get(index).is_empty()).map_or(0, |last| last + 1)
    }

    pub(super) fn count(&self) -> usize {
        self.count
    }

    /// A cell without the padding around it; empty past the end of the row.
    pub(super) fn get(&self, index: usize) -> Cow<'_, str> {
        if index >= self.count {
            return Cow::Borrowed("");
        }
        let start = index.checked_sub(1).map_or(0, |before| self.ends[before]);
        // Quotes are still here if a space came before them.
        let padding = |c: char| c.is_whitespace() || matches!(c, '"' | '\u{200b}' | '\u{feff}');
        match String::from_utf8_lossy(&self.bytes[start..self.ends[index]]) {
            Cow::Borrowed(text) => text.trim_matches(padding).into(),
            Cow::Owned(text) => text.trim_matches(padding).to_owned().into(),
        }
    }
}
