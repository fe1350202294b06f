//! The shapes that release 2 stored. Never change one.
#![expect(dead_code, reason = "every field must be read, and plans start afresh")]

use rig_math::{Quat, Vec3};
use serde::Deserialize;

use crate::aim::Side;
use crate::target::Key;

/// A tracker's `aim` in version 2. Each pair is a yaw and a pitch.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Aim {
    pub(super) angles: [f32; 2],
    pub(super) velocity: [f32; 2],
    pub(super) goal: [f32; 2],
    pub(super) eyes: [f32; 2],
    pub(super) mark: [f32; 3],
    pub(super) parallax: f32,
    mark_yaw: f32,
    pub(super) switch_from: [f32; 2],
    pub(super) switch_progress: f32,
    pub(super) switch_rate: f32,
    pub(super) side: Side<f32>,
    pub(super) fade: f32,
    pub(super) standing: f32,
    /// Forward, and to the left.
    pub(super) lean: [f32; 2],
    pivot: [f32; 3],
    pub(super) key: Key,
}

/// The `manner` of a head of version 1. Its tracker saw only a point where the face was sent.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Manner {
    pub(super) random: u32,
    pub(super) temper: f32,
    /// Of the true target. A sign of 0 means that the head was not natural.
    pub(super) key: Key,
    pub(super) side: Side<f32>,
    distance: f32,
    pub(super) facing: Vec3,
    pub(super) habit: Habit,
    pub(super) shift: Shift,
    eyes: Eyes,
    pub(super) lids: Lids,
    pub(super) strain: Strain,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Habit {
    pub(super) face: Quat,
    eye: Vec3,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Shift {
    aim: Vec3,
    pub(super) speed: f32,
    starts_in_s: f32,
    rests_in_s: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Eyes {
    sight: Vec3,
    aside: [f32; 2],
    saccade_in_s: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Lids {
    pub(super) since_s: f32,
    pub(super) due_in: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Strain {
    pub(super) yaw: f32,
    pub(super) lasted_s: f32,
    pub(super) waited_s: f32,
    pub(super) has_given_up: bool,
}
