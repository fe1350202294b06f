//! How a tracker and a head are stored.

use core::fmt;

use rig_math::{Vec3, Version};
use serde::de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::v1;
use crate::aim::{Angles, Lean, Mark, Side, State, Switch, Vector};
use crate::manner::Manner;
use crate::target::{Key, Kind};
use crate::{Head, HeadTracker, Target};

/// A tracker of version 2. Each pair is a yaw and a pitch.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Aim {
    angles: [f32; 2],
    velocity: [f32; 2],
    goal: [f32; 2],
    eyes: [f32; 2],
    mark: [f32; 3],
    parallax: f32,
    mark_yaw: f32,
    switch_from: [f32; 2],
    switch_progress: f32,
    switch_rate: f32,
    side: Side<f32>,
    fade: f32,
    standing: f32,
    /// Forward, and to the left.
    lean: [f32; 2],
    pivot: [f32; 3],
    key: Key,
}

impl From<&HeadTracker> for Aim {
    fn from(&HeadTracker { state, key }: &HeadTracker) -> Self {
        let pair = |Angles { yaw, pitch }| [yaw, pitch];
        let Mark { at: Vector { x, y, z }, parallax } = state.mark;
        Self {
            angles: pair(state.angles),
            velocity: pair(state.velocity),
            goal: pair(state.goal),
            eyes: pair(state.eyes),
            mark: [x, y, z],
            parallax,
            mark_yaw: state.mark_yaw,
            switch_from: pair(state.switch.from),
            switch_progress: state.switch.progress,
            switch_rate: state.switch.rate,
            side: state.side,
            fade: state.fade,
            standing: state.standing,
            lean: [state.lean.forward, state.lean.left],
            pivot: Vec3::from(state.pivot).into(),
            key,
        }
    }
}

/// Version 1 measured its angles from the chest, as version 2 does for a character that is not
/// standing. So it starts as one of those, and levels itself over the next steps.
impl From<v1::Tracker> for Aim {
    fn from([motion, goals, mark, switch, rest]: v1::Tracker) -> Self {
        let ([switch_progress, switch_rate, frontness, sign], key) = (switch, rest[0] as u32);
        let kinds = [Kind::None, Kind::Camera, Kind::Point, Kind::Direction];
        let kind = kinds.get(key as usize >> 16).copied().unwrap_or_default();
        Self {
            angles: [motion[0], motion[1]],
            velocity: [motion[2], motion[3]],
            goal: [goals[0], goals[1]],
            eyes: [rest[2], rest[3]],
            mark: [mark[0], mark[1], mark[2]],
            parallax: mark[3],
            mark_yaw: goals[0],
            switch_from: [goals[2], goals[3]],
            switch_progress,
            switch_rate,
            // It could leave any size here, for a target all but on the body's origin.
            side: Side {
                frontness: rig_math::scalar::clamp(frontness, -1.0, 1.0),
                sign,
                astray_s: 0.0,
            },
            fade: rest[1],
            standing: 0.0,
            lean: [0.0; 2],
            pivot: [0.0; 3],
            key: Key { kind, id: key as u16 },
        }
    }
}

impl Aim {
    /// The tracker, unless no step could have left it so.
    fn checked<E: Error>(self) -> Result<HeadTracker, E> {
        let (angle, unit, sign) = ([-4.0, 4.0], [0.0, 1.0], [-1.0, 1.0]);
        let is_switching = self.fade > 0.0 && self.switch_progress < 1.0;
        let slowest = if is_switching { 0.5 / Target::MAX_FADE_S } else { 0.0 };
        let ranges: [(_, &[f32], _); _] = [
            ("angles", &self.angles, angle),
            ("velocity", &self.velocity, [-64.0, 64.0]),
            ("goal", &self.goal, angle),
            ("eyes", &self.eyes, angle),
            ("parallax", &[self.parallax], unit),
            ("mark_yaw", &[self.mark_yaw], [-8.0, 8.0]),
            ("switch_from", &self.switch_from, angle),
            ("switch_progress", &[self.switch_progress], [-1e-3, 1.0]),
            ("switch_rate", &[self.switch_rate], [slowest, 2e5]),
            ("side", &[self.side.frontness, self.side.sign, self.side.astray_s], sign),
            ("fade", &[self.fade], unit),
            ("standing", &[self.standing], unit),
            ("lean", &self.lean, [-1.6, 1.6]),
        ];
        for (name, values, [low, high]) in ranges {
            if let Some(value) = values.iter().find(|value| !(low..=high).contains(value)) {
                return Err(E::custom(format_args!(
                    "a head tracker's {name} holds {value}, outside {low} to {high}"
                )));
            }
        }
        let (pair, [x, y, z]) = (|[yaw, pitch]: [f32; 2]| Angles { yaw, pitch }, self.mark);
        if ![self.mark, self.pivot].iter().all(|&at| Vec3::from(at).norm_squared().is_finite()) {
            return Err(E::custom("a head tracker's mark or pivot is too far away"));
        }
        let (from, progress) = (pair(self.switch_from), self.switch_progress);
        let state = State {
            angles: pair(self.angles),
            velocity: pair(self.velocity),
            goal: pair(self.goal),
            eyes: pair(self.eyes),
            mark: Mark { at: Vector { x, y, z }, parallax: self.parallax },
            switch: Switch { from, progress, rate: self.switch_rate },
            side: self.side,
            fade: self.fade,
            mark_yaw: self.mark_yaw,
            standing: self.standing,
            lean: Lean { forward: self.lean[0], left: self.lean[1] },
            pivot: Vec3::from(self.pivot).into(),
        };
        Ok(HeadTracker { state, key: self.key })
    }
}

/// Where fields have names, version 1 has `state` and version 2 has `aim`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    #[serde(rename = "version")]
    _version: Version<2>,
    state: Option<v1::Tracker>,
    aim: Option<Aim>,
}

impl Serialize for HeadTracker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct HeadTracker {
            version: Version<2>,
            aim: Aim,
        }
        HeadTracker { version: Version, aim: self.into() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for HeadTracker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = &["version", "aim", "state"];
        deserializer.deserialize_struct("HeadTracker", fields, AnyVersion)?.checked()
    }
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = Aim;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a stored head tracker")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Aim, A::Error> {
        let Named { state, aim, .. } = Named::deserialize(MapAccessDeserializer::new(map))?;
        aim.or(state.map(Aim::from)).ok_or_else(|| Error::missing_field("aim"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Aim, A::Error> {
        let version: u32 = fields.next_element()?.ok_or_else(|| Error::missing_field("version"))?;
        Version::<2>::deserialize(serde::de::value::U32Deserializer::<A::Error>::new(version))?;
        let aim = match version {
            1 => fields.next_element::<v1::Tracker>()?.map(Aim::from),
            _ => fields.next_element()?,
        };
        aim.ok_or_else(|| Error::missing_field("aim"))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Head", deny_unknown_fields)]
struct StoredHead {
    version: Version<1>,
    tracker: HeadTracker,
    manner: Manner,
}

impl Serialize for Head {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { tracker, manner } = *self;
        StoredHead { version: Version, tracker, manner }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Head {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let StoredHead { tracker, manner, .. } = StoredHead::deserialize(deserializer)?;
        if manner.is_sound() {
            Ok(Self { tracker, manner })
        } else {
            Err(Error::custom("a head's manner holds a number that no step could leave there"))
        }
    }
}
