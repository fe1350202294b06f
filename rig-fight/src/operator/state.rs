//! What an operator remembers, as a value and as bytes.

use rig_math::{Vec3, Version};

use crate::{Fight, FightStep, Framing, Scene, Skipped, classic};

/// All that an [`Operator`](super::Operator) remembers from tick to tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct OperatorState {
    version: Version<1>,
    pub(super) fight: Fight,
    pub(super) classic: classic::Camera,
    pub(super) has_picture: bool,
}

impl OperatorState {
    /// The same without the picture, so that it is equal on every peer, whatever their windows,
    /// viewpoints and scenery. Hash this, and roll back the whole: from this the camera starts afresh.
    #[must_use]
    pub fn gameplay(&self) -> Self {
        let mut fight = Fight::new();
        fight.axis = self.fight.axis;
        Self { fight, has_picture: false, ..*self }
    }

    /// The original camera has no guarantee, so its framing is only whether the players' heads and
    /// feet are in the picture.
    pub(super) fn step_classic(
        &mut self,
        config: &classic::Config,
        scene: &Scene<'_>,
        dt: f32,
    ) -> FightStep {
        let mut step = FightStep::default();
        let Some(players) = scene.players().filter(|it| it.iter().all(crate::Subject::counts))
        else {
            step.camera.skipped = Some(Skipped::NoSubjects);
            return step;
        };
        let [p1, p2] = players.map(|player| player.body);
        step.camera.skipped =
            self.classic.step(config, p1.feet, p2.feet, dt * scene.time_scale).skipped;
        let view = self.classic.view(1.0).with_aspect(scene.aspect);
        let ends = [p1, p2].map(|body| [body.feet, body.feet + Vec3::y() * body.height]);
        let is_seen = |&end: &Vec3| view.project(end).is_some_and(|seen| seen.xy().amax() <= 1.0);
        if step.camera.skipped.is_none() && !ends.as_flattened().iter().all(is_seen) {
            step.camera.framing = Framing::Failed;
        }
        step
    }
}

#[cfg(feature = "bytes")]
impl OperatorState {
    /// The state as bytes, which are the same on every CPU, and which every later release reads.
    #[must_use]
    pub fn to_bytes(&self) -> alloc::vec::Vec<u8> {
        rig_math::bytes::write(self)
    }

    /// Reads what [`to_bytes`](Self::to_bytes) gave, in this release or an earlier one.
    ///
    /// # Errors
    /// If the bytes are anything else.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, crate::StateError> {
        rig_math::bytes::read(bytes)
    }
}
