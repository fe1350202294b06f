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
