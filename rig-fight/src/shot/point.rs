//! Points of a subject that a shot can look at.

use core::fmt;

use rig_math::{Vec3, vector};

/// A point of one subject, such as a fist or a face, for keys to follow by its name. See
/// [`Scene::points`](crate::Scene::points).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ShotPoint<'a> {
    pub(super) subject: usize,
    pub(super) name: &'a str,
    pub(super) position: Vec3,
}

impl<'a> ShotPoint<'a> {
    /// The point called `name` of the scene's subject with this index.
    #[must_use]
    pub fn new(subject: usize, name: &'a str, position_world: impl Into<[f32; 3]>) -> Self {
        Self { subject, name, position: vector::from_xyz(position_world) }
    }
}

/// The name of a [`ShotPoint`], held in place so that a key is `Copy`. The default is empty.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PointName {
    bytes: [u8; Self::MAX_BYTES],
    len: u8,
}

impl PointName {
    /// The longest name, in bytes of UTF-8.
    pub const MAX_BYTES: usize = 47;

    /// This name, or `None` if it is too long.
    #[must_use]
    pub fn new(name: &str) -> Option<Self> {
        let mut bytes = [0; Self::MAX_BYTES];
        bytes.get_mut(..name.len())?.copy_from_slice(name.as_bytes());
        Some(Self { bytes, len: name.len() as u8 })
    }

    /// The name.
    #[must_use]
    pub fn as_str(&self) -> &str {
        core::str::from_utf8(&self.bytes[..usize::from(self.len)]).unwrap_or_default()
    }

    /// Whether it names no point.
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }
}

impl Default for PointName {
    fn default() -> Self {
        Self { bytes: [0; Self::MAX_BYTES], len: 0 }
    }
}

impl fmt::Debug for PointName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

#[cfg(feature = "serde")]
impl serde::Serialize for PointName {
    fn serialize<S: serde::Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_str(self.as_str())
    }
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for PointName {
    fn deserialize<D: serde::Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::new(&alloc::string::String::deserialize(from)?).ok_or_else(|| {
            let most = Self::MAX_BYTES;
            serde::de::Error::custom(format_args!("a point's name has at most {most} bytes"))
        })
    }
}
