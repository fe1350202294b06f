//! The states as release 2 stored them. Never edit this file.
#![expect(dead_code, reason = "every field must be read past, though not all are of use")]

use rig_anim::Spring;
use rig_math::{
    Quat, Vec3,
    ground::Side,
    nalgebra::{SVector, Vector4},
};
use serde::{Deserialize, Serialize};

use super::v1::{Cast, Impulse, Mode, ShotId, Start};
use crate::Player;

#[derive(Deserialize)]
#[serde(rename = "State")]
pub(crate) struct Axis {
    pub(crate) right: [f32; 2],
    pub(crate) parted_at: [f32; 2],
    pub(crate) hold: Hold,
    pub(crate) steady_rise: f32,
    pub(crate) steady_steps: u8,
    pub(crate) locked: bool,
    pub(crate) mode: Mode,
    pub(crate) p1_side: Side,
    pub(crate) reported_side: Side,
    pub(crate) held_inputs: [Option<Side>; 2],
}

#[derive(Deserialize)]
pub(crate) struct Hold {
    pub(crate) overlapping: bool,
    pub(crate) passing: bool,
    pub(crate) farthest: f32,
    pub(crate) slack: f32,
    pub(crate) stride_from: [f32; 2],
}

/// The side that a `Fight` was to force, which the axis now keeps.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Ending {
    pub(crate) shot: crate::ShotId,
    pub(crate) attacker: Player,
    pub(crate) side: Side,
    pub(crate) time_s: Option<f32>,
}

/// Version 3 with this file's [`Director`], and version 2 with release 1's.
#[derive(Deserialize)]
#[serde(rename = "State")]
pub(crate) struct Camera<D> {
    pub(crate) start: Start,
    roster: Roster,
    pub(crate) follow: Follow,
    pub(crate) director: D,
    avoid: Avoid,
    pub(crate) shake: Shake,
    seam: Seam,
    pub(crate) views: Views,
}

#[derive(Deserialize)]
struct Roster {
    members: [Member; 12],
    len: u8,
    listed: u64,
}

#[derive(Deserialize)]
struct Member {
    body: Capsule,
    weight: f32,
    presence: f32,
}

#[derive(Deserialize)]
struct Capsule {
    feet: Vec3,
    lean: Vec3,
    height: f32,
    radius: f32,
}

#[derive(Deserialize)]
pub(crate) struct Follow {
    pub(crate) turn: Turn,
    footprint: Footprint,
    change: f32,
    ground: Ground,
    pivot: Follower<Vec3>,
    dolly: Dolly,
    pub(crate) distance: f32,
    aspect: f32,
}

#[derive(Deserialize)]
struct Follower<T> {
    spring: Spring<T>,
    goal: T,
}

#[derive(Deserialize)]
pub(crate) struct Turn {
    pub(crate) goal: f32,
    spring: Follower<f32>,
    owed: f32,
    was_held: bool,
    pub(crate) lag: f32,
}

#[derive(Deserialize)]
struct Footprint {
    centre: Vec3,
    spread: f32,
    feet: [f32; 2],
}

#[derive(Deserialize)]
struct Ground {
    low: Level,
    high: Level,
}

#[derive(Deserialize)]
struct Level {
    height: f32,
    climb_speed: f32,
}

#[derive(Deserialize)]
struct Dolly {
    trend: Follower<Vector4<f32>>,
    wanted: f32,
    kept: f32,
    distance: Follower<f32>,
    anchor: Follower<f32>,
    zoom: Follower<f32>,
}

#[derive(Deserialize)]
pub(crate) struct Director {
    pub(crate) slots: [Option<Playing>; 4],
    pub(crate) dropped: bool,
}

#[derive(Deserialize)]
pub(crate) struct Playing {
    pub(crate) id: ShotId,
    pub(crate) priority: i16,
    pub(crate) cast: Cast,
    pub(crate) time_s: f32,
    pub(crate) stopped_s: Option<f32>,
    pub(crate) sought: bool,
    pub(crate) frame: Option<Frame>,
}

#[derive(Deserialize)]
pub(crate) struct Frame {
    pub(crate) yaw: f32,
    pub(crate) mirrored: bool,
    pub(crate) swing: f32,
    pub(crate) fixed_feet: Option<[Vec3; 2]>,
    pub(crate) scales: [f32; 2],
    pub(crate) end_side: Option<Side>,
}

#[derive(Deserialize)]
struct Avoid {
    turn: Spring<f32>,
    squeeze: Spring<f32>,
    lift: Spring<f32>,
    slide: Slide,
}

#[derive(Deserialize)]
struct Slide {
    eye: Vec3,
    held: Vec3,
}

#[derive(Deserialize)]
pub(crate) struct Shake {
    pub(crate) trauma: f32,
    pub(crate) cell: u32,
    pub(crate) phase: f32,
    pub(crate) impulses: [Impulse; 4],
}

#[derive(Deserialize)]
enum Seam {
    None,
    Pending,
    Fading(Spring<SVector<f32, 7>>),
}

#[derive(Deserialize)]
pub(crate) struct Views {
    pub(crate) before: Pose,
    pub(crate) latest: Pose,
    pub(crate) aspect: f32,
    pub(crate) near: f32,
    pub(crate) far: f32,
    pub(crate) since_cut: u32,
}

#[derive(Deserialize)]
pub(crate) struct Pose {
    pub(crate) eye: Vec3,
    pub(crate) rotation: Quat,
    pub(crate) fov: f32,
    pub(crate) focus: Vec3,
}
