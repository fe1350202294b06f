//! A joint that an override names, as a string or an integer.

use core::fmt;

use serde::de::{Error, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::JointRef;

/// Binary formats cannot tell a string from an integer, so there the variant is stored.
#[derive(Serialize, Deserialize)]
#[serde(remote = "JointRef")]
enum Tagged {
    Name(alloc::string::String),
    Index(usize),
}

impl Serialize for JointRef {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            _ if !serializer.is_human_readable() => Tagged::serialize(self, serializer),
            Self::Name(name) => name.serialize(serializer),
            Self::Index(index) => index.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for JointRef {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            deserializer.deserialize_any(NameOrIndex)
        } else {
            Tagged::deserialize(deserializer)
        }
    }
}

struct NameOrIndex;

impl Visitor<'_> for NameOrIndex {
    type Value = JointRef;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a joint's name or index")
    }

    fn visit_str<E: Error>(self, name: &str) -> Result<JointRef, E> {
        Ok(name.into())
    }

    fn visit_u64<E: Error>(self, index: u64) -> Result<JointRef, E> {
        let error = |_| E::invalid_value(Unexpected::Unsigned(index), &self);
        usize::try_from(index).map(JointRef::Index).map_err(error)
    }

    fn visit_i64<E: Error>(self, index: i64) -> Result<JointRef, E> {
        let error = |_| E::invalid_value(Unexpected::Signed(index), &self);
        usize::try_from(index).map(JointRef::Index).map_err(error)
    }
}
