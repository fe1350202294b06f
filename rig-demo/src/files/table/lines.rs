//! Bytes to numbered lines, whatever the encoding and the line ends.

use std::io::{BufRead, BufReader, Read};

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The longest line or row, so that a file that is not a table cannot fill the memory.
pub(super) const MAX_BYTES: usize = 1 << 20;

pub(super) struct Lines {
    source: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    number: u64,
    after_carriage_return: bool,
}

impl Lines {
    /// A byte-order mark selects UTF-8 or UTF-16. Without one the bytes pass as they are, which is
    /// right for the ASCII of names and numbers in any other encoding.
    pub(super) fn new(source: impl Read + 'static) -> Self {
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(source);
        let source = BufReader::with_capacity(1 << 16, Box::new(decoded) as Box<dyn Read>);
        Self { source, line: Vec::new(), number: 0, after_carriage_return: false }
    }

    /// Moves to the next line. False at the end of the file.
    pub(super) fn advance(&mut self) -> Result<bool> {
        self.line.clear();
        self.number += 1;
        loop {
            let buffer = self.source.fill_buf()?;
            let Some(&first) = buffer.first() else { return Ok(!self.line.is_empty()) };
            if std::mem::take(&mut self.after_carriage_return) && first == b'\n' {
                self.source.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let length = end.unwrap_or(buffer.len());
            self.line.extend_from_slice(&buffer[..length]);
            self.after_carriage_return = buffer.get(length) == Some(&b'\r');
            self.source.consume(length + usize::from(end.is_some()));
            ensure!(
                self.line.len() <= MAX_BYTES,
                "line {}: it is over {MAX_BYTES} bytes long, so this is not a table",
                self.number
            );
            if end.is_some() {
                return Ok(true);
            }
        }
    }

    /// The current line, without its end.
    pub(super) fn line(&self) -> &[u8] {
        &self.line
    }

    /// The current line's number, from 1.
    pub(super) fn number(&self) -> u64 {
        self.number
    }

    /// Whether the next line has to come from the source, which may mean waiting for it.
    pub(super) fn is_drained(&self) -> bool {
        self.source.buffer().trim_ascii().is_empty()
    }
}
