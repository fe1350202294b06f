//! The math crate.
