//! The plugin in headless apps, measured by Bevy's own transforms against the demo's bakes.
//!
//! `RIG_DEMO` names the `rig-demo` program, and `RIG_MODELS` a folder of real characters.

mod camera;
mod camera_bakes;
mod camera_time;
mod demo;
mod faces;
mod faults;
mod files;
mod game;
mod head_bakes;
mod heads;
mod scenes;
