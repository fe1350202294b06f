//! Why a file is refused.

use std::fmt::{self, Display};

pub(crate) type Result<T> = std::result::Result<T, Error>;

/// The kind of fault that an [`Error`] reports.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// The model's file, or one that it names, cannot be found or read.
    Unreadable,
    /// It names a file outside its folder. See [`Importer::allow_outside`](crate::Importer).
    Outside,
    /// It is some other kind of file.
    NotGltf,
    /// It breaks a rule of glTF, or is cut short.
    Invalid,
    /// It needs a version or an extension that is not read, or a feature that is turned off.
    Unsupported,
    /// It claims more than the [`Limits`](crate::Limits) allow.
    OverLimit,
}

impl ErrorKind {
    pub(crate) fn because(self, cause: impl Display) -> Error {
        Error { kind: self, place: String::new(), cause: cause.to_string() }
    }
}

/// Why a file is refused. It displays as one line: the place, then the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    kind: ErrorKind,
    place: String,
    cause: String,
}

impl Error {
    /// The kind of fault.
    #[must_use]
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub(crate) fn within(self, outer: impl Display) -> Self {
        let place = match self.place.as_str() {
            "" => outer.to_string(),
            inner => format!("{outer}: {inner}"),
        };
        Self { place, ..self }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.place.as_str() {
            "" => f.write_str(&self.cause),
            place => write!(f, "{place}: {}", self.cause),
        }
    }
}

impl std::error::Error for Error {}

/// Names the place of an error on its way out.
pub(crate) trait Within {
    fn within(self, place: impl Display) -> Self;
}

impl<T> Within for Result<T> {
    fn within(self, place: impl Display) -> Self {
        self.map_err(|error| error.within(place))
    }
}

/// Makes an error of another library's, after saying what failed.
pub(crate) trait OrFail<T> {
    fn or_fail(self, kind: ErrorKind, what: &str) -> Result<T>;
}

impl<T, E: Display> OrFail<T> for std::result::Result<T, E> {
    fn or_fail(self, kind: ErrorKind, what: &str) -> Result<T> {
        self.map_err(|error| kind.because(format_args!("{what}: {error}")))
    }
}

/// An [`ErrorKind::Invalid`] error with this cause.
macro_rules! invalid {
    ($($cause:tt)*) => { $crate::ErrorKind::Invalid.because(format_args!($($cause)*)) };
}

/// Returns an [`ErrorKind::Invalid`] error unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($cause:tt)*) => {{
        let holds: bool = $holds;
        if !holds {
            return Err($crate::error::invalid!($($cause)*));
        }
    }};
}

pub(crate) use {ensure, invalid};
