//! The shapes that release 1 stored. They are a format: never edit them.

use rig_math::Version;
use serde::Deserialize;

use crate::{Ease, Repeat, slots::Slots};

#[derive(Deserialize)]
pub(super) struct Tween<T, E> {
    #[serde(rename = "version")]
    _version: Version<1>,
    pub(super) from: T,
    pub(super) to: T,
    pub(super) duration_s: f32,
    pub(super) elapsed_s: f32,
    pub(super) ease: E,
    pub(super) repeat: Repeat,
}

#[derive(Deserialize)]
pub(super) struct TweenStack<T: Copy, const N: usize> {
    #[serde(rename = "version")]
    _version: Version<1>,
    pub(super) base: T,
    pub(super) duration_s: f32,
    pub(super) ease: Ease,
    pub(super) layers: Slots<StackLayer<T>, N>,
}

#[derive(Clone, Copy, Deserialize)]
pub(super) struct StackLayer<T> {
    pub(super) goal: T,
    pub(super) age_s: f32,
    pub(super) count: u16,
}

#[cfg(feature = "alloc")]
#[derive(Deserialize)]
pub(super) struct Mixer {
    #[serde(rename = "version")]
    _version: Version<1>,
    pub(super) layers: MixerLayers,
}

#[cfg(feature = "alloc")]
pub(super) type MixerLayers = Slots<MixerLayer, 4>;

#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Deserialize)]
pub(super) struct MixerLayer {
    pub(super) clip: usize,
    pub(super) repeat: Repeat,
    pub(super) time_s: f32,
    pub(super) fade_s: f32,
    pub(super) faded_s: f32,
}
