//! The head crate.
