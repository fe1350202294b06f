//! The Godot add-on. Doc comments on classes, properties, methods and signals are the editor's help.

mod convert;
mod fight;
mod files;
mod head;
mod link;
mod problems;
mod resource;

use godot::prelude::*;

struct Rig;

// SAFETY: this is the library's only entry point, and it uses no threads.
#[gdextension]
unsafe impl ExtensionLibrary for Rig {}
