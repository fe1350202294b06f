//! Stored forms that are more than a derive, and the shapes of earlier formats, read for good.

#[cfg(feature = "alloc")]
mod driver;
mod head;
#[cfg(feature = "alloc")]
mod joint;
#[cfg(feature = "alloc")]
mod overrides;
mod tracker;
pub(crate) mod v1;
mod v2;

use rig_math::Version;
use serde::de::{Error, IntoDeserializer, SeqAccess};
use serde::{Deserialize, Deserializer};

/// The next of some fields that go by position.
fn next<'de, T: Deserialize<'de>, A: SeqAccess<'de>>(
    fields: &mut A,
    name: &'static str,
) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| Error::missing_field(name))
}

/// The version at the start of such fields, unless it is too new.
fn version<'de, const NEWEST: u32, A: SeqAccess<'de>>(fields: &mut A) -> Result<u32, A::Error> {
    let version: u32 = next(fields, "version")?;
    Version::<NEWEST>::deserialize(version.into_deserializer()).map(|_| version)
}

/// Reads a field that only some versions have. It was written bare, and not as an `Option`.
fn present<'de, T: Deserialize<'de>, D: Deserializer<'de>>(from: D) -> Result<Option<T>, D::Error> {
    T::deserialize(from).map(Some)
}
