//! Detection, on skeletons that are laid out here.
#![cfg(feature = "alloc")]

mod companions;
mod doubts;
mod families;
mod figure;
mod fronts;
mod generated;
mod handmade;
mod headless;
mod hints;
mod overrides;
mod surfaces;
