//! How tweens, stacks and mixers are stored: a version, then that version's shape.
//!
//! A format that goes by position gives the version first, and that picks the shape. One that goes
//! by name may give it last, so there one shape reads every version.

mod finite;
#[cfg(feature = "alloc")]
mod mixer;
mod tween;
mod tween_stack;
mod v1;

use core::{fmt, marker::PhantomData};

use serde::{
    Deserialize, Deserializer,
    de::{
        DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor,
        value::{MapAccessDeserializer, SeqAccessDeserializer},
    },
};

pub use finite::Finite;

type Newest = rig_math::Version<2>;

/// A state with more than one stored shape.
trait Stored<'de>: Sized {
    const NAME: &'static str;
    /// The fields of the newest shape.
    const FIELDS: &'static [&'static str];
    type V1: Deserialize<'de>;
    type V2: Deserialize<'de>;

    fn from_v1(stored: Self::V1) -> Self;
    fn from_v2(stored: Self::V2) -> Self;

    /// Reads any version by name. That is the newest shape, if what it adds has defaults.
    fn by_name<D: Deserializer<'de>>(fields: D) -> Result<Self, D::Error> {
        Self::V2::deserialize(fields).map(Self::from_v2)
    }
}

fn read<'de, T: Stored<'de>, D: Deserializer<'de>>(from: D) -> Result<T, D::Error> {
    Finite(from, f32::MAX).deserialize_struct(T::NAME, T::FIELDS, AnyVersion(PhantomData))
}

struct AnyVersion<T>(PhantomData<T>);

impl<'de, T: Stored<'de>> Visitor<'de> for AnyVersion<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a stored {}", T::NAME)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<T, A::Error> {
        let version = rest.next_element()?.ok_or_else(|| Error::missing_field("version"))?;
        let fields = SeqAccessDeserializer::new(PutBack { version: Some(version), rest });
        match version {
            1 => T::V1::deserialize(fields).map(T::from_v1),
            _ => T::V2::deserialize(fields).map(T::from_v2),
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
        T::by_name(MapAccessDeserializer::new(fields))
    }
}

/// Fields whose version has been read, with that version in front again.
struct PutBack<A> {
    version: Option<u32>,
    rest: A,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for PutBack<A> {
    type Error = A::Error;

    fn next_element_seed<S: DeserializeSeed<'de>>(
        &mut self,
        seed: S,
    ) -> Result<Option<S::Value>, A::Error> {
        match self.version.take() {
            Some(version) => seed.deserialize(version.into_deserializer()).map(Some),
            None => self.rest.next_element_seed(seed),
        }
    }
}
