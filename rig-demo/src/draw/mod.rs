//! From characters and places to what the renderer draws.

mod blueprint;
mod figure;
mod props;
mod scenery;
mod sketch;

pub use blueprint::Blueprint;
pub use figure::Figure;
pub use props::{Prop, Props};
pub use scenery::{Scenery, WALL_HEIGHT, Walls};
pub use sketch::Sketch;

/// The first player's tint, in linear RGB.
pub const YELLOW: [f32; 3] = [1.0, 0.62, 0.02];
/// The second player's tint, in linear RGB.
pub const BLUE: [f32; 3] = [0.03, 0.2, 0.9];
/// The tints of subjects 3 to 8.
pub const GUESTS: [[f32; 3]; 6] = [
    [0.8, 0.04, 0.03],
    [0.04, 0.55, 0.1],
    [0.45, 0.08, 0.75],
    [0.02, 0.55, 0.55],
    [0.9, 0.25, 0.5],
    [0.75; 3],
];
/// The tint that leaves a character as it is.
pub const UNTINTED: [f32; 3] = [1.0; 3];
