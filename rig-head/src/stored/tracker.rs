//! How a tracker is stored.

use core::fmt;

use rig_math::{Vec3, Version};
use serde::de::{Error, MapAccess, SeqAccess, Visitor, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{next, v1, v2};
use crate::aim::{Angles, Lean, Mark, Real, Rotor, Side, State, Switch, Vector};
use crate::target::{Key, Kind};
use crate::{HeadTracker, Target};

/// A tracker of version 3. Each pair is a yaw and a pitch.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Look {
    angles: [f32; 2],
    velocity: [f32; 2],
    goal: [f32; 2],
    eyes: [f32; 2],
    mark: [f32; 3],
    parallax: f32,
    switch_from: [f32; 2],
    switch_progress: f32,
    switch_rate: f32,
    side: Side<f32>,
    fade: f32,
    standing: f32,
    /// Forward, and to the left.
    lean: [f32; 2],
    eye_fade: f32,
    level: Rotor<f32>,
    key: Key,
}

impl From<&HeadTracker> for Look {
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
            switch_from: pair(state.switch.from),
            switch_progress: state.switch.progress,
            switch_rate: state.switch.rate,
            side: state.side,
            fade: state.fade,
            standing: state.standing,
            lean: [state.lean.forward, state.lean.left],
            eye_fade: state.eye_fade,
            level: state.level,
            key,
        }
    }
}

/// Version 1 measured its angles from the chest, as later ones do for a character that is not
/// standing. So it starts as one of those, and levels itself over the next steps.
impl From<v1::Tracker> for Look {
    fn from([motion, goals, mark, switch, rest]: v1::Tracker) -> Self {
        let ([switch_progress, switch_rate, frontness, sign], key) = (switch, rest[0] as u32);
        let kinds = [Kind::None, Kind::Camera, Kind::Point, Kind::Direction];
        let kind = kinds.get(key as usize >> 16).copied().unwrap_or_default();
        Self {
            angles: [motion[0], motion[1]],
            velocity: [motion[2], motion[3]],
            goal: [goals[0], goals[1]],
            eyes: [rest[2], rest[3]].map(|angle| angle * rest[1].eased()),
            mark: [mark[0], mark[1], mark[2]],
            parallax: mark[3],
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
            eye_fade: rest[1],
            level: Rotor::default(),
            key: Key { kind, id: key as u16 },
        }
    }
}

/// Earlier versions kept the eyes as they would be with no fade.
impl From<v2::Aim> for Look {
    fn from(old: v2::Aim) -> Self {
        Self {
            angles: old.angles,
            velocity: old.velocity,
            goal: old.goal,
            eyes: old.eyes.map(|angle| angle * old.fade.eased()),
            mark: old.mark,
            parallax: old.parallax,
            switch_from: old.switch_from,
            switch_progress: old.switch_progress,
            switch_rate: old.switch_rate,
            side: old.side,
            fade: old.fade,
            standing: old.standing,
            lean: old.lean,
            eye_fade: old.fade,
            level: Rotor::default(),
            key: old.key,
        }
    }
}

impl Look {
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
            ("switch_from", &self.switch_from, angle),
            ("switch_progress", &[self.switch_progress], [-1e-3, 1.0]),
            ("switch_rate", &[self.switch_rate], [slowest, 2e5]),
            ("side", &[self.side.frontness, self.side.sign, self.side.astray_s], sign),
            ("fade", &[self.fade, self.eye_fade], unit),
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
        if !(Vec3::from(self.mark).norm_squared() + self.level.dot(self.level)).is_finite() {
            return Err(E::custom("a head tracker's mark or level frame is too large"));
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
            standing: self.standing,
            lean: Lean { forward: self.lean[0], left: self.lean[1] },
            eye_fade: self.eye_fade,
            level: self.level,
        };
        Ok(HeadTracker { state, key: self.key })
    }
}

/// Where fields have names, version 1 has `state`, 2 has `aim` and 3 has `look`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Named {
    #[serde(rename = "version")]
    _version: Version<3>,
    #[serde(default, deserialize_with = "super::present")]
    state: Option<v1::Tracker>,
    #[serde(default, deserialize_with = "super::present")]
    aim: Option<v2::Aim>,
    #[serde(default, deserialize_with = "super::present")]
    look: Option<Look>,
}

impl Serialize for HeadTracker {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct HeadTracker {
            version: Version<3>,
            look: Look,
        }
        HeadTracker { version: Version, look: self.into() }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for HeadTracker {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let fields = &["version", "look", "aim", "state"];
        deserializer.deserialize_struct("HeadTracker", fields, AnyVersion)
    }
}

struct AnyVersion;

impl<'de> Visitor<'de> for AnyVersion {
    type Value = HeadTracker;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a stored head tracker")
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<HeadTracker, A::Error> {
        let Named { state, aim, look, .. } = Named::deserialize(MapAccessDeserializer::new(map))?;
        let look = look.or(aim.map(Look::from)).or(state.map(Look::from));
        look.ok_or_else(|| Error::missing_field("look"))?.checked()
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<HeadTracker, A::Error> {
        let look: Look = match super::version::<3, _>(&mut fields)? {
            1 => next::<v1::Tracker, _>(&mut fields, "state")?.into(),
            2 => next::<v2::Aim, _>(&mut fields, "aim")?.into(),
            _ => next(&mut fields, "look")?,
        };
        look.checked()
    }
}
