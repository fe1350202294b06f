use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{Newest, Stored, v1};
use crate::{
    Mixer, Repeat,
    clock::Clock,
    skeletal::layer::{Anchor, Layer},
    slots::Slots,
};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Mixer")]
pub(super) struct V2 {
    version: Newest,
    layers_2: LayersV2,
}

type LayersV2 = Slots<LayerV2, 8>;

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename = "Layer")]
struct LayerV2 {
    clip: usize,
    repeat: Repeat,
    time_s: f32,
    carry_s: f32,
    fade_start_s: f32,
    fade_end_s: f32,
    anchor_s: f32,
    anchor_below_s: f32,
    stride_s: f32,
}

/// Each version keeps its layers under a key of its own.
#[derive(Deserialize)]
struct Named {
    #[serde(rename = "version")]
    _version: Newest,
    #[serde(default, deserialize_with = "present")]
    layers: Option<v1::MixerLayers>,
    #[serde(default, deserialize_with = "present")]
    layers_2: Option<LayersV2>,
}

/// Reads a field as it was written: bare, and not as the format's `Some`.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}

impl Serialize for Mixer {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let layers_2 = self.layers.map(|layer| LayerV2 {
            clip: layer.clip,
            repeat: layer.repeat,
            time_s: layer.time.seconds,
            carry_s: layer.time.carry_s,
            fade_start_s: layer.fade_start_s,
            fade_end_s: layer.fade_end_s,
            anchor_s: layer.anchor.time_s,
            anchor_below_s: layer.anchor.below_s,
            stride_s: layer.anchor.stride_s,
        });
        V2 { version: Newest::default(), layers_2 }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Mixer {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::read(from)
    }
}

impl<'de> Stored<'de> for Mixer {
    const NAME: &'static str = "Mixer";
    const FIELDS: &'static [&'static str] = &["version", "layers_2"];
    type V1 = v1::Mixer;
    type V2 = V2;

    fn from_v1(stored: Self::V1) -> Self {
        from_layers_v1(&stored.layers)
    }

    fn from_v2(stored: Self::V2) -> Self {
        from_layers_v2(&stored.layers_2)
    }

    fn by_name<D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        match Named::deserialize(fields)? {
            Named { layers_2: Some(layers), .. } => Ok(from_layers_v2(&layers)),
            Named { layers: Some(layers), .. } => Ok(from_layers_v1(&layers)),
            _ => Err(Error::missing_field("layers_2")),
        }
    }
}

/// Version 1 always took the short way round, so its fades are anchored at the present.
fn from_layers_v1(layers: &v1::MixerLayers) -> Mixer {
    let (mut mixer, mut below_s) = (Mixer::new(), 0.0);
    for &v1::MixerLayer { clip, repeat, time_s, fade_s, faded_s } in layers.as_slice() {
        let left_s = fade_s - faded_s;
        mixer.layers.push(Layer {
            clip,
            repeat,
            time: Clock::at(time_s),
            fade_start_s: time_s - faded_s,
            fade_end_s: time_s + left_s,
            anchor: Anchor::new(time_s, below_s, left_s),
        });
        below_s = time_s;
    }
    mixer.drop_covered();
    mixer
}

fn from_layers_v2(layers: &LayersV2) -> Mixer {
    let layers = layers.map(|layer| Layer {
        clip: layer.clip,
        repeat: layer.repeat,
        time: Clock { seconds: layer.time_s, carry_s: layer.carry_s },
        fade_start_s: layer.fade_start_s,
        fade_end_s: layer.fade_end_s,
        anchor: Anchor {
            time_s: layer.anchor_s,
            below_s: layer.anchor_below_s,
            stride_s: layer.stride_s,
        },
    });
    Mixer { layers }
}
