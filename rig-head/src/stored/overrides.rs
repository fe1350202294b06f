//! How [`RigOverrides`] are stored. They have no version beside them.
//!
//! | Format | Written | Also read |
//! |---|---|---|
//! | Text | Each part under its key | |
//! | Binary | A mark, and then all the parts | Version 1: its seven parts |
//!
//! Version 1 starts with the head, a joint of one of two kinds. The mark is a third kind.

use alloc::{string::String, vec::Vec};
use core::fmt;

use serde::de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{JointOverride, JointRef, RigOverrides};

#[derive(Serialize, Deserialize)]
#[serde(remote = "RigOverrides", rename = "RigOverrides", deny_unknown_fields)]
struct Shape {
    head: Option<JointRef>,
    neck: Option<Vec<JointRef>>,
    spine: Option<Vec<JointRef>>,
    eyes: Option<Vec<JointRef>>,
    facing: Option<[f32; 3]>,
    up: Option<[f32; 3]>,
    eye_point_local: Option<[f32; 3]>,
    face: Option<[f32; 3]>,
    joints: Option<Vec<JointOverride>>,
}

/// What binary formats hold in the place of the head.
#[derive(Serialize, Deserialize)]
#[serde(rename = "JointRef")]
enum First {
    Name(String),
    Index(usize),
    Version2(#[serde(with = "Shape")] RigOverrides),
}

/// The binary form of version 1, and of the mark.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Binary {
    head: Option<First>,
    neck: Option<Vec<JointRef>>,
    spine: Option<Vec<JointRef>>,
    eyes: Option<Vec<JointRef>>,
    facing: Option<[f32; 3]>,
    up: Option<[f32; 3]>,
    eye_point_local: Option<[f32; 3]>,
}

impl Serialize for RigOverrides {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return Shape::serialize(self, serializer);
        }
        let mut marked = serializer.serialize_struct("RigOverrides", 1)?;
        marked.serialize_field("head", &Some(First::Version2(self.clone())))?;
        marked.end()
    }
}

impl<'de> Deserialize<'de> for RigOverrides {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            return Shape::deserialize(deserializer);
        }
        let keys = &["head", "neck", "spine", "eyes", "facing", "up", "eye_point_local"];
        let Binary { head, neck, spine, eyes, facing, up, eye_point_local } =
            deserializer.deserialize_struct("RigOverrides", keys, AnyVersion)?;
        let head = match head {
            Some(First::Version2(overrides)) => return Ok(overrides),
            Some(First::Name(name)) => Some(name.into()),
            Some(First::Index(index)) => Some(index.into()),
            None => None,
        };
        Ok(Self { head, neck, spine, eyes, facing, up, eye_point_local, ..Self::default() })
    }
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = Binary;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the table [rig]")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Binary, A::Error> {
        Binary::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut parts: A) -> Result<Binary, A::Error> {
        let head = parts.next_element()?.ok_or_else(|| Error::missing_field("head"))?;
        if matches!(head, Some(First::Version2(_))) {
            return Ok(Binary { head, ..Binary::default() });
        }
        Ok(Binary {
            head,
            neck: parts.next_element()?.flatten(),
            spine: parts.next_element()?.flatten(),
            eyes: parts.next_element()?.flatten(),
            facing: parts.next_element()?.flatten(),
            up: parts.next_element()?.flatten(),
            eye_point_local: parts.next_element()?.flatten(),
        })
    }
}
