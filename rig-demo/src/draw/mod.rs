//! From characters and places to what the renderer draws.

mod figure;
mod scenery;

pub use figure::Figure;
pub use scenery::{Scenery, WALL_HEIGHT, Walls};

/// The first player's tint, in linear RGB.
pub const YELLOW: [f32; 3] = [1.0, 0.62, 0.02];
/// The second player's tint, in linear RGB.
pub const BLUE: [f32; 3] = [0.03, 0.2, 0.9];
/// The tint that leaves a character as it is.
pub const UNTINTED: [f32; 3] = [1.0; 3];
