//! A camera for 3D fighting games, on any engine.
//!
//! | Layer | Types | Under rollback |
//! |---|---|---|
//! | Gameplay | [`FightAxis`], [`Stick`], [`Command`] | Saved, checksummed, the same on every peer |
//! | Presentation | [`FightCamera`], [`Scene`], [`Viewpoint`], [`ViewSmoother`] | May differ between peers |
//!
//! Units are metres, seconds and radians, in a right-handed world with +Y up. Points go in as
//! `impl Into<[f32; 3]>`, so glam, mint and nalgebra values need no conversion.
//!
//! ```
//! use rig_fight::*;
//!
//! let (rules, config) = (AxisConfig::default(), CameraConfig::default());
//! let (mut axis, mut camera) = (FightAxis::new(), FightCamera::new());
//!
//! // Each tick:
//! let (p1, p2) = ([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]);
//! axis.step(&rules, p1, p2);
//! let subjects = [Subject::fighter(p1), Subject::fighter(p2)];
//! camera.step(&config, &Scene::new(&subjects).along(&axis), 1.0 / 60.0);
//!
//! // Each drawn frame:
//! let view = camera.view(0.5);
//! assert_eq!(axis.side(Player::One), Side::Left);
//! assert!(view.project(p1).unwrap().x < 0.0);
//! ```
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod axis;
mod body;
mod camera;
mod checksum;
pub mod classic;
pub mod debug;
mod dice;
#[cfg(feature = "alloc")]
mod fight;
mod input;
mod lock;
#[cfg(feature = "alloc")]
mod operator;
mod placement;
mod player;
mod preset;
#[cfg(all(feature = "alloc", feature = "serde"))]
mod row;
mod scene;
mod settings_file;
mod shot;
mod size;
mod skipped;
mod soft;
mod sound;
mod stage;
#[cfg(feature = "serde")]
mod stored;
mod subject;
mod viewpoint;

pub use axis::{AxisConfig, AxisSettings, AxisStep, Crossing, FightAxis, ScreenEdges};
#[cfg(feature = "alloc")]
pub use body::trunk_joint;
#[cfg(feature = "alloc")]
pub use camera::OrbitControl;
pub use camera::{
    CameraConfig, CameraSettings, CameraStep, Fade, FightCamera, Framing, SafeFrame, ViewSmoother,
};
#[cfg(feature = "alloc")]
pub use fight::{Fight, FightStep};
pub use input::{Command, Sidestep, Stick};
pub use lock::Lock;
#[cfg(feature = "alloc")]
pub use operator::{
    Operator, OperatorFault, OperatorSetup, OperatorState, OperatorStep, Scenery, UnknownShot,
};
pub use player::Player;
pub use preset::Preset;
pub use rig_anim::{self, Ease};
#[cfg(feature = "bytes")]
pub use rig_math::bytes::StateError;
pub use rig_math::{self, Line, SettingError, View, ground::Side};
pub use scene::Scene;
pub use settings_file::SettingsFile;
pub use shot::{Cast, ShotFault, ShotId};
#[cfg(feature = "alloc")]
pub use shot::{
    EndSide, Framed, KeySpace, PointName, Shot, ShotError, ShotKey, ShotLibrary, ShotPoint,
};
pub use skipped::Skipped;
pub use stage::{Hit, PictureBounds, Piece, Stage, Sweep};
#[cfg(feature = "alloc")]
pub use stage::{StageError, StageLayout, StagePlan};
pub use subject::Subject;
pub use viewpoint::Viewpoint;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;

/// A program that can give no layout, no solid scenery and no shots leaves their code out of its
/// download, with `--cfg rig_no_staging`.
const HAS_STAGING: bool = !cfg!(rig_no_staging);
