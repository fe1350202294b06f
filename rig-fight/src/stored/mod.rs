//! How the axis and the camera are stored: a version, then that version's state.
//!
//! Each version keeps its state under a key of its own, because JSON and TOML tools reorder keys,
//! and the state may then have to be read before the version is known.

pub(crate) mod v1;

use core::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{DeserializeOwned, Error, IgnoredAny, IntoDeserializer, MapAccess, SeqAccess, Visitor},
    ser::SerializeStruct,
};

use crate::sound::{self, Sound};

const VERSION: &str = "version";

#[derive(Deserialize)]
#[serde(field_identifier, rename_all = "snake_case")]
enum Key {
    Version,
    State,
    #[serde(rename = "state_2")]
    State2,
    #[serde(rename = "state_3")]
    State3,
    #[serde(other)]
    Other,
}

/// A state with earlier shapes.
pub(crate) trait Stored: Serialize + DeserializeOwned + Sound + From<Self::V1> {
    /// The public type that it is stored as.
    const NAME: &'static str;
    /// The keys of the version and of the newest state.
    const KEYS: &'static [&'static str; 2];
    type Newest: Serialize + DeserializeOwned + Default;
    type V1: DeserializeOwned;
    type V2: DeserializeOwned + Into<Self>;
}

pub(crate) fn write<T: Stored, S: Serializer>(state: &T, to: S) -> Result<S::Ok, S::Error> {
    let mut fields = to.serialize_struct(T::NAME, T::KEYS.len())?;
    fields.serialize_field(VERSION, &T::Newest::default())?;
    fields.serialize_field(T::KEYS[1], state)?;
    fields.end()
}

pub(crate) fn read<'de, T: Stored, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    let state = from.deserialize_struct(T::NAME, T::KEYS, AnyVersion(PhantomData))?;
    sound::check(state.ok_or_else(|| Error::missing_field(T::KEYS[1]))?)
}

struct AnyVersion<T>(PhantomData<T>);

impl<'de, T: Stored> Visitor<'de> for AnyVersion<T> {
    type Value = Option<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a stored {}", T::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Option<T>, A::Error> {
        match fields.next_element::<u32>()?.ok_or_else(|| Error::missing_field(VERSION))? {
            1 => Ok(fields.next_element::<T::V1>()?.map(T::from)),
            2 => Ok(fields.next_element::<T::V2>()?.map(Into::into)),
            other => T::Newest::deserialize(other.into_deserializer())
                .and_then(|_| fields.next_element()),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<Option<T>, A::Error> {
        let (mut version, mut state) = (None, None);
        while let Some(key) = fields.next_key()? {
            match key {
                Key::Version => version = Some(fields.next_value::<T::Newest>()?),
                Key::State => state = Some(fields.next_value::<T::V1>()?.into()),
                Key::State2 => state = Some(fields.next_value::<T::V2>()?.into()),
                Key::State3 if T::KEYS[1] == "state_3" => state = Some(fields.next_value()?),
                Key::State3 | Key::Other => _ = fields.next_value::<IgnoredAny>()?,
            }
        }
        version.map(|_| state).ok_or_else(|| Error::missing_field(VERSION))
    }
}
