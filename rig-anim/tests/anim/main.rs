//! Checks against closed forms, brute force, and rotations recorded from Babylon.js.

mod clips;
mod clocks;
mod fades;
mod skeletons;
mod springs;
mod stacks;
#[cfg(feature = "serde")]
mod stored;
mod tweens;

/// The cubic ease-in-out, written from its definition.
fn cubic(t: f64) -> f64 {
    let t = t.clamp(0.0, 1.0);
    if t < 0.5 { 4.0 * t * t * t } else { 1.0 - 4.0 * (1.0 - t).powi(3) }
}
