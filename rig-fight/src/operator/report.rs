use core::fmt;

use crate::{FightStep, ShotFault, Skipped};

/// What to tell the game after one [`Operator::step`](super::Operator::step).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct OperatorStep {
    /// The picture has jumped on purpose.
    pub cut: bool,
    /// The sides are not what they were after the last step, whether by play, a reset or a restore.
    pub sides_changed: bool,
    /// What has just gone wrong. One that lasts is given once.
    pub fault: Option<OperatorFault>,
    /// The id of fading scenery that has begun to hide a fighter and is not faded, because they
    /// stand on it. One that does so again is not given again.
    pub unfaded: Option<u64>,
    /// The details. Those of the original camera say only whether it was skipped.
    pub fight: FightStep,
}

/// Something for a game's log.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OperatorFault {
    /// The camera holds still.
    Skipped(Skipped),
    /// A shot lacks something.
    Shot(ShotFault),
}

impl OperatorFault {
    /// Having no one to film is no fault of the step: the engine knows why they are gone.
    pub(super) fn of(step: &FightStep) -> Option<Self> {
        let skipped = step.camera.skipped.filter(|&cause| cause != Skipped::NoSubjects);
        skipped.map(Self::Skipped).or(step.camera.shot_fault.map(Self::Shot))
    }
}

impl fmt::Display for OperatorFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Skipped(cause) => write!(f, "the camera holds still: {cause}"),
            Self::Shot(cause) => cause.fmt(f),
        }
    }
}

impl core::error::Error for OperatorFault {}
