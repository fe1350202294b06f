//! How a head is stored.

use core::fmt;

use rig_math::{Vec3, Version, vector};
use serde::de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{next, v2};
use crate::aim::Rotor;
use crate::head::Life;
use crate::manner::{Manner, Strain};
use crate::whims::Lids;
use crate::{Head, HeadTracker};

impl Serialize for Head {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Head {
            version: Version<2>,
            tracker: HeadTracker,
            life: Life,
        }
        Head { version: Version, tracker: self.tracker, life: self.life }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Head {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = &["version", "tracker", "life", "manner"];
        let head = deserializer.deserialize_struct("Head", fields, AnyVersion)?;
        if head.life.manner.is_sound() && head.life.whims.is_sound() {
            Ok(head)
        } else {
            Err(Error::custom("a head's manner holds a number that no step could leave there"))
        }
    }
}

/// A head of version 1. Its next step takes the target for one that has jumped, so the eyes and the
/// face go on from where they are.
fn migrate(tracker: HeadTracker, old: &v2::Manner) -> Head {
    let mut head = Head::from_tracker(tracker, old.random);
    let Life { manner, whims } = &mut head.life;
    // It was how slow the character is, in the same range.
    whims.temper = rig_math::scalar::clamp(old.temper.recip(), 0.8, 1.2);
    whims.lids = Lids { since_s: old.lids.since_s, due_in: old.lids.due_in };
    if old.side.sign != 0.0 {
        let v2::Strain { yaw, lasted_s, waited_s, has_given_up } = old.strain;
        let strain = Strain {
            yaw,
            lasted_s,
            waited_s: if has_given_up { Strain::GIVEN_UP_S } else { waited_s },
        };
        let (habit, facing) = (
            Rotor::splat(0.0, old.habit.face),
            vector::normalize_or(old.facing, Vec3::zeros()).into(),
        );
        *manner = Manner { habit, facing, strain, ..Manner::default() };
        manner.shift.speed = old.shift.speed;
        (head.tracker.key, head.tracker.state.side) = (old.key, old.side);
    }
    head
}

/// Where fields have names, version 1 has `manner` and version 2 has `life`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    #[serde(rename = "version")]
    _version: Version<2>,
    tracker: HeadTracker,
    #[serde(default, deserialize_with = "super::present")]
    manner: Option<v2::Manner>,
    #[serde(default, deserialize_with = "super::present")]
    life: Option<Life>,
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = Head;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a stored head")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Head, A::Error> {
        let Named { tracker, manner, life, .. } =
            Named::deserialize(MapAccessDeserializer::new(map))?;
        let head = life.map(|life| Head { tracker, life });
        head.or(manner.map(|old| migrate(tracker, &old)))
            .ok_or_else(|| Error::missing_field("life"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Head, A::Error> {
        let (version, tracker) =
            (super::version::<2, _>(&mut fields)?, next(&mut fields, "tracker")?);
        Ok(match version {
            1 => migrate(tracker, &next(&mut fields, "manner")?),
            _ => Head { tracker, life: next(&mut fields, "life")? },
        })
    }
}
