//! The cores, called with the types and conventions of other engines.

mod conversions;
mod glam_types;
