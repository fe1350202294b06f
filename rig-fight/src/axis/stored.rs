//! Storing the axis, and reading what earlier releases stored.

use rig_math::vector;
use serde::{Deserialize, Deserializer};

use super::{
    FightAxis,
    hold::Hold,
    lift::Steady,
    state::{Mode, State, on_ground},
};
use crate::{
    size,
    sound::Sound,
    stored::{self, Stored, v1, v2},
};

impl serde::Serialize for FightAxis {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        stored::write(&self.state, serializer)
    }
}

impl<'de> serde::Deserialize<'de> for FightAxis {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        stored::read(deserializer).map(|state| Self { state })
    }
}

impl Stored for State {
    const NAME: &'static str = "FightAxis";
    const KEYS: &'static [&'static str; 2] = &["version", "state_3"];
    const NEWEST: u32 = 3;
    type Newest = rig_math::Version<3>;

    fn read_earlier<'de, D: Deserializer<'de>>(version: u32, from: D) -> Result<Self, D::Error> {
        Ok(Self::from(match version {
            1 => v1::Axis::deserialize(from)?.into(),
            _ => v2::Axis::deserialize(from)?,
        }))
    }
}

impl Sound for State {
    fn is_sound(&self) -> bool {
        (vector::length(on_ground(self.right)) - 1.0).abs() < 1e-3
            && (size::scale(*size::HEIGHTS.start())..=size::scale(*size::HEIGHTS.end()))
                .contains(&self.scale)
    }
}

impl From<v2::Axis> for State {
    fn from(old: v2::Axis) -> Self {
        let v2::Hold { overlapping, passing, farthest, slack, stride_from } = old.hold;
        Self {
            right: old.right,
            parted_at: old.parted_at,
            hold: Hold { overlapping, passing, farthest, slack, stride_from },
            steady: Steady { rise: old.steady_rise, for_s: f32::from(old.steady_steps) / 60.0 },
            locked: old.locked,
            scale: 1.0,
            mode: match old.mode {
                v1::Mode::Starting => Mode::Starting,
                v1::Mode::Tracking => Mode::Tracking,
                v1::Mode::Forced => Mode::Forced,
                v1::Mode::HandingOver => Mode::HandingOver,
            },
            p1_side: old.p1_side,
            reported_side: old.reported_side,
            held_inputs: old.held_inputs,
            ending: None,
            choices: Default::default(),
        }
    }
}
