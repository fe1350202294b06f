//! The `rig-demo` program: play, tune and bake the `rig-fight` camera and the `rig-head` tracker.
//!
//! This library exists so that the program can be tested. It is no API, and may change in any
//! release.

// The print macros panic on a closed pipe; `console` does not.
#![warn(clippy::print_stdout, clippy::print_stderr)]

#[doc(hidden)]
pub mod app;
#[doc(hidden)]
pub mod bake;
#[doc(hidden)]
pub mod character;
#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod conformance;
#[doc(hidden)]
pub mod console;
#[doc(hidden)]
pub mod draw;
#[doc(hidden)]
pub mod files;
#[doc(hidden)]
pub mod game;
#[doc(hidden)]
pub mod inspect;
#[doc(hidden)]
pub mod mannequin;
#[doc(hidden)]
pub mod options;
#[doc(hidden)]
pub mod rig;
#[doc(hidden)]
pub mod scenes;
mod shapes;
#[doc(hidden)]
pub mod ui;
#[doc(hidden)]
pub mod workbench;
