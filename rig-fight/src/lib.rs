//! The fight crate.
