//! The head tracker, measured from outside with plain matrix products.

mod attention;
mod bad_input;
mod chain;
mod classic;
mod crowd;
mod eyes;
#[cfg(feature = "serde")]
mod formats;
mod gaze;
mod level;
mod natural;
mod puppets;
mod random_rigs;
mod support;
