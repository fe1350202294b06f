use std::fmt::{self, Display};

/// Why a file is refused. It displays as the line, if one is to blame, and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    line: Option<usize>,
    cause: String,
}

impl Error {
    /// A fault of the whole file.
    pub(crate) fn new(cause: impl Display) -> Self {
        Self { line: None, cause: cause.to_string() }
    }

    /// A fault at this byte of `text`.
    pub(crate) fn at(text: &str, offset: usize, cause: impl Display) -> Self {
        Self { line: Some(line_at(text, offset)), ..Self::new(cause) }
    }
}

pub(crate) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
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
