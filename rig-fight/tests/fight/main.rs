//! rig-fight through its public API.

mod bad_input;
mod classic;
mod cuts;
mod debug;
mod fights;
mod framing;
mod input;
mod motion;
mod shake;
mod shots;
mod sides;
mod stages;
#[cfg(feature = "serde")]
mod stored;
mod symmetry;
mod track;
