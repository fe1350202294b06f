//! The head tracker, measured from outside with plain matrix products.

mod bad_input;
mod chain;
mod classic;
mod crowd;
mod eyes;
#[cfg(feature = "serde")]
mod formats;
mod gaze;
mod random_rigs;
mod support;
