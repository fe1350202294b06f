//! rig-fight through its public API.

mod bad_input;
mod bodies;
mod classic;
mod cuts;
mod debug;
mod fades;
mod falls;
mod fight;
mod fights;
mod flat;
mod framing;
mod frozen;
mod genre;
mod ground;
mod held;
mod hosting;
mod input;
mod layouts;
mod matches;
mod motion;
mod moving_scenery;
mod operator;
mod promises;
mod rollback;
mod scenery;
mod shake;
mod shot_casts;
mod shot_paths;
mod shots;
mod sides;
mod sizes;
mod stages;
#[cfg(feature = "serde")]
mod stored;
#[cfg(feature = "serde")]
mod stored_shots;
mod subjects;
mod symmetry;
mod track;
mod whips;
mod worlds;
