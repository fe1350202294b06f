//! How a rig is stored. Each version has the fields of the one before, and then its own.

use core::fmt;

use rig_math::{Vec3, Version};
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, Error, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tinyvec::ArrayVec;

use super::builder::EyeJoint;
use super::companion::Companion;
use super::{Doubt, HeadRig, LookAt, Morph, RigBuilder, RigJoint, Veto};

const FIELDS: &[&str] = &[
    "version",
    "joints",
    "eyes",
    "facing",
    "up",
    "origin",
    "face_local",
    "eye_point_local",
    "confidence",
    "doubt",
    "companions",
    "look_at",
    "morphs",
    "limits",
    "vetoes",
];

#[derive(Serialize, Deserialize)]
#[serde(remote = "RigBuilder", rename = "RigBuilder", deny_unknown_fields)]
struct Shape {
    version: Version<4>,
    joints: ArrayVec<[RigJoint; HeadRig::MAX_JOINTS]>,
    eyes: ArrayVec<[EyeJoint; HeadRig::MAX_EYES]>,
    facing: Vec3,
    up: Vec3,
    origin: Vec3,
    face_local: Option<[Vec3; 2]>,
    eye_point_local: Option<Vec3>,
    confidence: f32,
    #[serde(default)]
    doubt: Doubt,
    #[serde(default)]
    companions: ArrayVec<[Companion; HeadRig::MAX_COMPANIONS]>,
    #[serde(default)]
    look_at: Option<LookAt>,
    #[serde(default)]
    morphs: ArrayVec<[Morph; HeadRig::MAX_MORPHS]>,
    #[serde(default)]
    limits: ArrayVec<[(usize, f32); HeadRig::MAX_JOINTS]>,
    #[serde(default)]
    vetoes: ArrayVec<[Veto; HeadRig::MAX_VETOES]>,
    #[serde(skip)]
    overflow: Option<super::RigError>,
}

impl Serialize for RigBuilder {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Shape::serialize(self, serializer)
    }
}

impl<'de> Deserialize<'de> for RigBuilder {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_struct("RigBuilder", FIELDS, AnyVersion)
    }
}

impl Serialize for HeadRig {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.parts.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for HeadRig {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        RigBuilder::deserialize(deserializer)?.build().map_err(Error::custom)
    }
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = RigBuilder;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a stored head rig")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<RigBuilder, A::Error> {
        Shape::deserialize(MapAccessDeserializer::new(map))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<RigBuilder, A::Error> {
        let version = rest.next_element()?.ok_or_else(|| Error::missing_field("version"))?;
        // How many fields follow the version.
        let left = match version {
            1 => 8,
            2 => 12,
            3 => 13,
            _ => FIELDS.len() - 1,
        };
        Shape::deserialize(SeqAccessDeserializer::new(Fields {
            version: Some(version),
            rest,
            left,
        }))
    }
}

/// Fields that go by position, ending where their version's do. The rest then take their defaults.
struct Fields<A> {
    version: Option<u32>,
    rest: A,
    left: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, A::Error> {
        if let Some(version) = self.version.take() {
            return seed.deserialize(version.into_deserializer()).map(Some);
        }
        let Some(left) = self.left.checked_sub(1) else { return Ok(None) };
        self.left = left;
        self.rest.next_element_seed(seed)
    }
}
