//! How the axis and the camera are stored: a version, then that version's state.
//!
//! Each version keeps its state under a key of its own, because JSON and TOML tools reorder keys,
//! and the state may then have to be read before the version is known.

pub(crate) mod upgrade;
pub(crate) mod v1;
pub(crate) mod v2;

use core::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{
        DeserializeOwned, DeserializeSeed, Error, IgnoredAny, IntoDeserializer, MapAccess,
        SeqAccess, Visitor,
    },
    ser::SerializeStruct,
};

use crate::sound::{self, Sound};

const VERSION: &str = "version";

#[derive(Clone, Copy, Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Key {
    Version,
    State,
    #[serde(rename = "state_2")]
    State2,
    #[serde(rename = "state_3")]
    State3,
    #[serde(rename = "state_4")]
    State4,
    #[serde(other)]
    Other,
}

/// A state with earlier shapes.
pub(crate) trait Stored: Serialize + DeserializeOwned + Sound {
    /// The public type that it is stored as.
    const NAME: &'static str;
    /// The keys of the version and of the newest state.
    const KEYS: &'static [&'static str; 2];
    const NEWEST: u32;
    type Newest: Serialize + DeserializeOwned + Default;

    fn read_earlier<'de, D: Deserializer<'de>>(version: u32, from: D) -> Result<Self, D::Error>;
}

/// Reads the state of one version.
struct OfVersion<T>(u32, PhantomData<T>);

impl<'de, T: Stored> DeserializeSeed<'de> for OfVersion<T> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, from: D) -> Result<T, D::Error> {
        if self.0 == T::NEWEST { T::deserialize(from) } else { T::read_earlier(self.0, from) }
    }
}

pub(crate) fn write<T: Stored, S: Serializer>(state: &T, to: S) -> Result<S::Ok, S::Error> {
    let mut fields = to.serialize_struct(T::NAME, T::KEYS.len())?;
    fields.serialize_field(VERSION, &T::Newest::default())?;
    fields.serialize_field(T::KEYS[1], state)?;
    fields.end()
}

pub(crate) fn read<'de, T: Stored, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let state =
        sound::bounded(from).deserialize_struct(T::NAME, T::KEYS, AnyVersion(PhantomData))?;
    sound::check(state.ok_or_else(|| Error::missing_field(T::KEYS[1]))?)
}

struct AnyVersion<T>(PhantomData<T>);

impl<'de, T: Stored> Visitor<'de> for AnyVersion<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a stored {}", T::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Option<T>, A::Error> {
        let version = fields.next_element::<u32>()?.ok_or_else(|| Error::missing_field(VERSION))?;
        T::Newest::deserialize(version.into_deserializer())?;
        fields.next_element_seed(OfVersion(version, PhantomData))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Option<T>, A::Error> {
        let (mut version, mut state) = (None, None);
        while let Some(key) = fields.next_key()? {
            match key {
                Key::Version => version = Some(fields.next_value::<T::Newest>()?),
                // The keys of the states are in the order of their versions.
                key if key as u32 <= T::NEWEST => {
                    state = Some(fields.next_value_seed(OfVersion(key as u32, PhantomData))?);
                }
                _ => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        version.map(|_| state).ok_or_else(|| Error::missing_field(VERSION))
    }
}
