//! The commands that need no GPU, run through the binary as a script would run them.

mod bake_fight;
mod bake_head;
mod config;
mod conformance;
mod directing;
mod export;
mod logs;
mod manual;
mod models;
mod outputs;
mod pipes;
mod recordings;
mod run;
mod shots;
mod stages;
