//! Fighters of any size. Lengths are written for people, and multiplied by one scale.

use rig_math::settings::Tunable;

/// The height of the fighters that lengths are written for, in metres.
pub(crate) const PERSON: f32 = 1.8;

/// The heights that fighters may have.
pub(crate) const HEIGHTS: core::ops::RangeInclusive<f32> = 0.01..=200.0;

/// How many times larger than people fighters of this height are.
#[inline]
pub(crate) fn scale(height_m: f32) -> f32 {
    height_m / PERSON
}

/// `settings`, with each length multiplied by `scale`.
pub(crate) fn scaled<S: Tunable>(mut settings: S, scale: f32) -> S {
    for field in S::FIELDS.iter().filter(|field| matches!(field.unit, "m" | "m/s²")) {
        let length = field.get(&settings);
        field.set(&mut settings, length * scale);
    }
    settings
}
