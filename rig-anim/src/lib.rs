//! The anim crate.
