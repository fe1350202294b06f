use rig_math::scalar;

use crate::{Clip, JointMask, Pose, Repeat, Skeleton, slots::Slots, time};

/// How many clips can be fading at once.
const LAYERS: usize = 4;

/// Which clips are playing, and how far each has faded in: small `Copy` state that rolls back.
///
/// Clips are named by their index in a slice that the caller keeps. A new clip fades in over
/// whatever is showing, an unfinished fade included. Past four at once, the oldest is dropped.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Mixer {
    version: rig_math::Version<1>,
    layers: Slots<Layer, LAYERS>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Layer {
    clip: usize,
    repeat: Repeat,
    time_s: f32,
    fade_s: f32,
    faded_s: f32,
}

impl Default for Mixer {
    fn default() -> Self {
        Self::new()
    }
}

impl Mixer {
    /// A mixer that plays nothing, and so gives the rest pose.
    #[must_use]
    pub const fn new() -> Self {
        Self { version: rig_math::Version, layers: Slots::EMPTY }
    }

    /// Starts `clip` from its beginning, fading it in over `fade_s` seconds.
    pub fn play(&mut self, clip: usize, repeat: Repeat, fade_s: f32) {
        if self.layers.as_slice().len() == LAYERS {
            self.layers.remove(0..1);
            self.layers.as_mut_slice()[0].fade_s = 0.0;
        }
        let fade_s = time::span(fade_s);
        self.layers.push(Layer { clip, repeat, time_s: 0.0, fade_s, faded_s: 0.0 });
    }

    /// The clip that was started last.
    #[must_use]
    pub fn current(&self) -> Option<usize> {
        self.layers.as_slice().last().map(|layer| layer.clip)
    }

    /// Moves every clip and fade on by `dt` seconds.
    pub fn advance(&mut self, clips: &[Clip], dt: f32) {
        let dt = time::span(dt);
        for layer in self.layers.as_mut_slice() {
            let duration_s = clips.get(layer.clip).map_or(0.0, Clip::duration_s);
            layer.time_s = layer.repeat.fold(layer.time_s + dt, duration_s);
            layer.faded_s = scalar::min(layer.faded_s + dt, layer.fade_s);
        }
        let opaque = self.layers.as_slice().iter().rposition(|layer| layer.faded_s >= layer.fade_s);
        self.layers.remove(0..opaque.unwrap_or(0));
    }

    /// Writes the whole of `pose`. Joints in `mask`, and clips that `clips` lacks, are at rest.
    ///
    /// `scratch` is working space; keep it between frames and nothing is allocated.
    pub fn sample(
        &self,
        skeleton: &Skeleton,
        clips: &[Clip],
        mask: &JointMask,
        scratch: &mut Pose,
        pose: &mut Pose,
    ) {
        pose.reset(skeleton);
        for layer in self.layers.as_slice() {
            scratch.reset(skeleton);
            if let Some(clip) = clips.get(layer.clip) {
                let time_s = layer.repeat.position(layer.time_s, clip.duration_s());
                clip.sample_masked(time_s, mask, scratch);
            }
            pose.blend(scratch, scalar::smoothstep(time::progress(layer.faded_s, layer.fade_s)));
        }
    }
}
