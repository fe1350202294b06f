//! The files that the demo reads and writes. Nothing here needs a window or a GPU.

pub mod atomic;
pub mod config;
pub mod gif;
pub mod interrupt;
pub mod png;
pub mod recording;
pub mod shots;
pub mod staging;
pub mod table;
mod toml_text;
pub mod watch;
