use crate::{ShotFault, Skipped};

/// What one [`FightCamera::step`](crate::FightCamera::step) did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct CameraStep {
    /// The camera jumped on purpose. Drop motion blur and temporal history for this frame.
    pub cut: bool,
    /// Whether following could show every subject. Shots and shake are not counted.
    pub framing: Framing,
    /// Scenery that is drawn solid hides a fighter's head. Framing has then failed.
    pub hidden: bool,
    /// Its id, if it is fading scenery that the fighters stand on, which is never faded.
    pub unfaded: Option<u64>,
    /// Why the step was skipped, leaving the camera as it was. With no subjects, shake and shots
    /// still finish.
    pub skipped: Option<Skipped>,
    /// What a playing shot needed and the scene did not have.
    pub shot_fault: Option<ShotFault>,
    occluders: [u64; 8],
    occluder_count: u8,
}

impl CameraStep {
    pub(crate) fn skipped(cause: Skipped) -> Self {
        Self { skipped: Some(cause), ..Self::default() }
    }

    /// The ids of the first eight pieces of [fading](crate::Stage::fade) scenery that hide a
    /// fighter now, each once. [`fades`](crate::FightCamera::fades) eases them.
    #[must_use]
    pub fn occluders(&self) -> &[u64] {
        &self.occluders[..usize::from(self.occluder_count)]
    }

    pub(super) fn add_occluder(&mut self, id: u64) {
        if !self.occluders().contains(&id)
            && let Some(slot) = self.occluders.get_mut(usize::from(self.occluder_count))
        {
            *slot = id;
            self.occluder_count += 1;
        }
    }
}

/// Whether every subject is in sight and in the [safe frame](crate::SafeFrame), as far as it has arrived.
/// Under [bounds on the picture](crate::PictureBounds), the margins count as inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Framing {
    /// They are, through the normal lens.
    #[default]
    Framed,
    /// They are, through a wider lens: the distance limit or the stage kept the camera close.
    Widened,
    /// They are not, even through the widest lens; or they are beyond the far plane; or one is
    /// [hidden](CameraStep::hidden).
    Failed,
}

impl Framing {
    /// Its name in a track and in the engines: `FRAMED`, `WIDENED` or `FAILED`.
    #[must_use]
    pub fn key(self) -> &'static str {
        match self {
            Self::Framed => "FRAMED",
            Self::Widened => "WIDENED",
            Self::Failed => "FAILED",
        }
    }
}
