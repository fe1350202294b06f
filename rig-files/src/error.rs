use std::fmt::{self, Display};

/// The most characters of a cause, whatever it quotes. A list of every choice must fit.
const LONGEST_CAUSE: usize = 1000;

/// Why a file is refused. It displays as the line, if one is to blame, and the cause. Long text from
/// the file is cut short.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<usize>,
    cause: String,
}

impl Error {
    /// A fault of the whole file.
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { line: None, cause: clip(&cause.to_string(), LONGEST_CAUSE) }
    }

    /// A fault at this byte of `text`.
    pub(crate) fn at(text: &str, offset: usize, cause: impl Display) -> Self {
        Self { line: Some(line_at(text, offset)), ..Self::new(cause) }
    }
}

pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}

/// The first `most` characters of `text`, and dots if it has more.
pub(crate) fn clip(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "line {line}: {}", self.cause),
            None => f.write_str(&self.cause),
        }
    }
}

impl std::error::Error for Error {}
