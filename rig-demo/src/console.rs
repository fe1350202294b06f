//! Messages for the user. Unlike the standard macros, these do not panic when no one is reading.

use std::fmt::Display;
use std::io::{self, Write};

/// Writes a line to standard error.
pub fn note(message: impl Display) {
    writeln!(io::stderr(), "{message}").ok();
}

/// Writes a line to standard error, as a warning.
pub fn warn(message: impl Display) {
    note(format_args!("warning: {message}"));
}

/// Writes a line to standard output, for work that is done whether or not the line is read.
pub fn announce(message: impl Display) {
    writeln!(io::stdout(), "{message}").ok();
}
