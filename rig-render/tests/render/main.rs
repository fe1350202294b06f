//! The renderer, seen from outside.

mod gpu;
mod no_adapter;
