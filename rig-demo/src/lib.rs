//! The `rig-demo` program: play, tune and bake the `rig-fight` camera and the `rig-head` tracker.
//!
//! This library exists so that the program can be tested. It is no API, and may change in any
//! release.

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod files;
pub mod import;
#[doc(hidden)]
pub mod inspect;
#[doc(hidden)]
pub mod mannequin;
pub mod model;
mod shapes;
