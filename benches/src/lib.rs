//! Workloads that the benchmarks share.

pub mod fight;
pub mod heads;
