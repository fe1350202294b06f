use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Newest, Stored, v1};
use crate::{Repeat, Tween, clock::Clock};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Tween")]
pub(super) struct V2<T, E> {
    version: Newest,
    from: T,
    to: T,
    duration_s: f32,
    elapsed_s: f32,
    #[serde(default)]
    carry_s: f32,
    ease: E,
    repeat: Repeat,
}

impl<T: Serialize, E: Serialize> Serialize for Tween<T, E> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let stored = V2 {
            version: Newest::default(),
            from: &self.from,
            to: &self.to,
            duration_s: self.duration_s,
            elapsed_s: self.elapsed.seconds,
            carry_s: self.elapsed.carry_s,
            ease: &self.ease,
            repeat: self.repeat,
        };
        stored.serialize(to)
    }
}

impl<'de, T: Deserialize<'de>, E: Deserialize<'de>> Deserialize<'de> for Tween<T, E> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::read(from)
    }
}

impl<'de, T: Deserialize<'de>, E: Deserialize<'de>> Stored<'de> for Tween<T, E> {
    const NAME: &'static str = "Tween";
    const FIELDS: &'static [&'static str] =
        &["version", "from", "to", "duration_s", "elapsed_s", "carry_s", "ease", "repeat"];
    type V1 = v1::Tween<T, E>;
    type V2 = V2<T, E>;

    fn from_v1(stored: Self::V1) -> Self {
        let v1::Tween { from, to, duration_s, elapsed_s, ease, repeat, .. } = stored;
        Self { from, to, duration_s, elapsed: Clock::at(elapsed_s), ease, repeat }
    }

    fn from_v2(stored: Self::V2) -> Self {
        let V2 { from, to, duration_s, elapsed_s, carry_s, ease, repeat, .. } = stored;
        Self { from, to, duration_s, elapsed: Clock { seconds: elapsed_s, carry_s }, ease, repeat }
    }
}
