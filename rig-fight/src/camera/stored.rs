//! Storing the camera, and reading what earlier releases stored.

use serde::{Deserialize, Deserializer};

use super::{
    FightCamera,
    booms::BOOMS,
    follow::Follow,
    state::{Start, State},
    turn::Turn,
    view::{Pose, Views},
};
use crate::{
    sound::Sound,
    stored::{self, Stored, upgrade::Kept, v1, v2},
};

impl serde::Serialize for FightCamera {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        stored::write(&self.state, serializer)
    }
}

impl<'de> Deserialize<'de> for FightCamera {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        stored::read(deserializer).map(|state| Self { state })
    }
}

impl Stored for State {
    const NAME: &'static str = "FightCamera";
    const KEYS: &'static [&'static str; 2] = &["version", "state_4"];
    const NEWEST: u32 = 4;
    type Newest = rig_math::Version<4>;

    fn read_earlier<'de, D: Deserializer<'de>>(version: u32, from: D) -> Result<Self, D::Error> {
        let Kept { start, yaw, distance, director, shake, views } = match version {
            1 => v1::Camera::deserialize(from)?.into(),
            2 => v2::Camera::<v1::Director>::deserialize(from)?.into(),
            _ => v2::Camera::<v2::Director>::deserialize(from)?.into(),
        };
        let v2::Views { before, latest, aspect, near, far, since_cut } = views;
        let [before, latest] = [before, latest].map(|v2::Pose { eye, rotation, fov, focus }| {
            Pose { eye, rotation, fov, focus, room: 0.0 }
        });
        Ok(Self {
            start: match start {
                v1::Start::New => Start::New,
                v1::Start::Cut => Start::Cut,
                v1::Start::Moving => Start::Resumed,
            },
            follow: Follow {
                turn: Turn::at_rest(yaw),
                shown: [distance, 0.0],
                ..Follow::default()
            },
            director: director.into(),
            shake: shake.into(),
            views: Views { before, latest, aspect, near, far, since_cut, ..Views::default() },
            ..Self::default()
        })
    }
}

impl Sound for State {
    fn is_sound(&self) -> bool {
        let Self { roster, staged, fades, views, .. } = self;
        let is_unit =
            |pose: Pose| (pose.rotation.coords.dot(&pose.rotation.coords) - 1.0).abs() < 1e-3;
        let members = roster.members.iter().flat_map(|member| [member.weight, member.presence]);
        let mut shares = members.chain(fades.pieces.iter().map(|piece| piece.level));
        usize::from(roster.len) <= roster.members.len()
            && usize::from(fades.len) <= fades.pieces.len()
            && staged.is_none_or(|staged| usize::from(staged.avoid.goal) < BOOMS.len())
            && shares.all(|share| (0.0..=1.0).contains(&share))
            && [views.before, views.latest].into_iter().all(is_unit)
            && self.style.duel.is_sound()
            && self.style.broadcast.is_sound()
            && self.director.is_sound()
            && self.shake.is_sound()
    }
}
