//! Detection, on skeletons that are laid out here.
#![cfg(feature = "alloc")]

mod families;
mod figure;
mod headless;
mod hints;
mod overrides;
