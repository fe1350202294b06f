//! The render crate.
