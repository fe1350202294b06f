//! Storing the axis, and reading what earlier releases stored.

use rig_math::vector;

use super::{
    FightAxis,
    hold::Hold,
    state::{Mode, State, on_ground},
};
use crate::{
    sound::{Sound, are_sound},
    stored::{self, Stored, v1},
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
    const KEYS: &'static [&'static str; 2] = &["version", "state_2"];
    type Newest = rig_math::Version<2>;
    type V1 = v1::Axis;
    type V2 = Self;
}

impl Sound for State {
    fn is_sound(&self) -> bool {
        let Hold { farthest, slack, stride_from, .. } = self.hold;
        (vector::length(on_ground(self.right)) - 1.0).abs() < 1e-3
            && are_sound(&[&self.parted_at, &stride_from, &[farthest, slack, self.steady_rise]])
    }
}

impl From<v1::Axis> for State {
    fn from(old: v1::Axis) -> Self {
        /// So far along the axis that the first stride cannot read as a sidestep, in metres.
        const FAR: f32 = 1000.0;
        let v1::Hold { overlapping, passing, farthest, slack } = old.hold;
        let stride_from = old.right.map(|component| component * FAR);
        Self {
            right: old.right,
            parted_at: old.parted_at,
            hold: Hold { overlapping, passing, farthest, slack, stride_from },
            steady_rise: 0.0,
            steady_steps: 0,
            locked: false,
            mode: match old.mode {
                v1::Mode::Starting => Mode::Starting,
                v1::Mode::Tracking => Mode::Tracking,
                v1::Mode::Forced => Mode::Forced,
                v1::Mode::HandingOver => Mode::HandingOver,
            },
            p1_side: old.p1_side,
            reported_side: old.reported_side,
            held_inputs: old.held_inputs,
        }
    }
}
