use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Newest, Stored, v1};
use crate::{Ease, TweenStack, clock::Clock, slots::Slots, tween_stack::Layer};

#[derive(Serialize, Deserialize)]
#[serde(rename = "TweenStack")]
pub(super) struct V2<T: Copy, const N: usize> {
    version: Newest,
    base: T,
    duration_s: f32,
    ease: Ease,
    layers: Slots<LayerV2<T>, N>,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename = "Layer")]
struct LayerV2<T> {
    goal: T,
    age_s: f32,
    #[serde(default)]
    carry_s: f32,
    count: u16,
}

impl<T: Copy + Serialize, const N: usize> Serialize for TweenStack<T, N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { base, duration_s, ease, layers } = *self;
        let layers = layers.map(|Layer { goal, age, count }| LayerV2 {
            goal,
            age_s: age.seconds,
            carry_s: age.carry_s,
            count,
        });
        V2 { version: Newest::default(), base, duration_s, ease, layers }.serialize(to)
    }
}

impl<'de, T: Copy + Deserialize<'de>, const N: usize> Deserialize<'de> for TweenStack<T, N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::read(from)
    }
}

impl<'de, T: Copy + Deserialize<'de>, const N: usize> Stored<'de> for TweenStack<T, N> {
    const NAME: &'static str = "TweenStack";
    const FIELDS: &'static [&'static str] = &["version", "base", "duration_s", "ease", "layers"];
    type V1 = v1::TweenStack<T, N>;
    type V2 = V2<T, N>;

    fn from_v1(v1::TweenStack { base, duration_s, ease, layers, .. }: Self::V1) -> Self {
        let layers = layers.map(|v1::StackLayer { goal, age_s, count }| Layer {
            goal,
            age: Clock::at(age_s),
            count,
        });
        Self { base, duration_s, ease, layers }
    }

    fn from_v2(V2 { base, duration_s, ease, layers, .. }: Self::V2) -> Self {
        let layers = layers.map(|LayerV2 { goal, age_s, carry_s, count }| Layer {
            goal,
            age: Clock { seconds: age_s, carry_s },
            count,
        });
        Self { base, duration_s, ease, layers }
    }
}
