use alloc::{string::String, vec::Vec};
use core::fmt;

use crate::{AxisConfig, CameraConfig, ShotId, ShotLibrary, Stage, StageLayout, Sweep, classic};

/// What an [`Operator`](super::Operator) keeps outside its state. By default it has an open stage
/// and no shots.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct OperatorSetup {
    /// The rules that decide sides.
    pub rules: AxisConfig,
    /// How the camera frames and moves.
    pub config: CameraConfig,
    /// With this, the original camera runs in place of the rest: no stage, shake or shots.
    pub classic: Option<classic::Config>,
    /// Where the camera may go.
    pub stage: StageLayout,
    /// The shots that can be played.
    pub shots: ShotLibrary,
}

impl OperatorSetup {
    pub(super) fn shot(&self, name: &str) -> Result<ShotId, UnknownShot> {
        let known = || self.shots.iter().map(|(_, shot)| shot.name.as_str());
        self.shots.find(name).ok_or_else(|| UnknownShot::new("shot", name, known()))
    }

    pub(super) fn check_cue(&self, cue: &str) -> Result<(), UnknownShot> {
        match self.shots.iter().any(|(_, shot)| shot.cue == cue) && !cue.is_empty() {
            true => Ok(()),
            false => Err(UnknownShot::new("cue", cue, self.shots.cues().into_iter())),
        }
    }

    pub(super) fn stage<'a>(&'a self, scenery: Scenery<'a>) -> Stage<'a> {
        let stage = scenery.solid.into_iter().fold(self.stage.stage(), Stage::keep_out_of);
        scenery.fading.into_iter().fold(stage, Stage::fade)
    }
}

/// The game's own collision, which is added to a [`OperatorSetup`]'s stage.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Scenery<'a> {
    /// For [`Stage::keep_out_of`].
    pub solid: Option<&'a dyn Sweep>,
    /// For [`Stage::fade`].
    pub fading: Option<&'a dyn Sweep>,
}

impl fmt::Debug for Scenery<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scenery").finish_non_exhaustive()
    }
}

/// A name that no shot has, or a cue that none answers to. Its message lists those that there are.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownShot {
    kind: &'static str,
    name: String,
    known: Vec<String>,
}

impl UnknownShot {
    fn new<'a>(kind: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        /// A message names no more than this many.
        const LISTED: usize = 40;
        Self { kind, name: name.into(), known: known.take(LISTED).map(String::from).collect() }
    }
}

impl fmt::Display for UnknownShot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "there is no {} \"{}\" among: {}", self.kind, self.name, self.known.join(", "))
    }
}

impl core::error::Error for UnknownShot {}
