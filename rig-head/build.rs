//! Tells the crate whether it is being optimised.
//!
//! The solver must be inlined whole to get its vector instructions. Without optimisation that would
//! give every temporary its own stack slot, megabytes in all, so there it stays as separate calls.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(optimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level != "0") {
        println!("cargo::rustc-cfg=optimized");
    }
}
