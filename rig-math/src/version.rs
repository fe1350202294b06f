/// The version field of a stored format whose newest version is `NEWEST`.
///
/// It takes no memory. With `serde` it is written as `NEWEST` and read from any number from 1 to
/// `NEWEST`. Put it first in a struct, so that a file from a later release is refused for its
/// version and not for the first field that has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Version<const NEWEST: u32>;

#[cfg(feature = "serde")]
impl<const NEWEST: u32> serde::Serialize for Version<NEWEST> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(NEWEST)
    }
}

#[cfg(feature = "serde")]
impl<'de, const NEWEST: u32> serde::Deserialize<'de> for Version<NEWEST> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        use serde::de::Error;
        match u32::deserialize(deserializer)? {
            0 => Err(Error::custom("there is no format version 0; versions start at 1")),
            found if found > NEWEST => Err(Error::custom(format_args!(
                "format version {found} is newer than this release, which reads up to version {NEWEST}"
            ))),
            _ => Ok(Self),
        }
    }
}

#[cfg(feature = "serde")]
impl<const NEWEST: u32> Version<NEWEST> {
    /// Reads the struct `T`, which has these `fields`, `version` among them.
    ///
    /// If that fails and the version is newer, the error is about the version. `toml` hands keys
    /// over in alphabetical order, so putting `version` first is not enough there.
    ///
    /// # Errors
    /// The version's, or else `T`'s own.
    #[doc(hidden)]
    pub fn read_struct<'de, D: serde::Deserializer<'de>, T: serde::Deserialize<'de>>(
        deserializer: D,
        name: &'static str,
        fields: &'static [&'static str],
    ) -> Result<T, D::Error> {
        let visitor = version_first::Reader::<T, NEWEST>(core::marker::PhantomData);
        deserializer.deserialize_struct(name, fields, visitor)
    }
}

#[cfg(feature = "serde")]
mod version_first {
    use core::{fmt, marker::PhantomData};

    use serde::{
        Deserialize,
        de::{
            IgnoredAny, MapAccess, SeqAccess, Visitor,
            value::{MapAccessDeserializer, SeqAccessDeserializer},
        },
    };

    #[derive(Deserialize)]
    #[serde(field_identifier, rename_all = "snake_case")]
    enum Key {
        Version,
        #[serde(other)]
        Other,
    }

    pub(super) struct Reader<T, const NEWEST: u32>(pub(super) PhantomData<T>);

    impl<'de, T: Deserialize<'de>, const NEWEST: u32> Visitor<'de> for Reader<T, NEWEST> {
        type Value = T;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("a table with a version")
        }

        fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<T, A::Error> {
            T::deserialize(SeqAccessDeserializer::new(fields))
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<T, A::Error> {
            T::deserialize(MapAccessDeserializer::new(&mut map)).map_err(|error| {
                loop {
                    match map.next_key() {
                        Ok(Some(Key::Version)) => {
                            return map
                                .next_value::<super::Version<NEWEST>>()
                                .err()
                                .unwrap_or(error);
                        }
                        Ok(Some(Key::Other)) if map.next_value::<IgnoredAny>().is_ok() => {}
                        _ => return error,
                    }
                }
            })
        }
    }
}
