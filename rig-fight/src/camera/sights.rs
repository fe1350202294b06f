//! Whom a duel faces, and whom it frames. A new subject is framed only once the camera has turned to it:
//! holding one who is behind the camera would throw that far back.

use rig_math::{angle, ground};

use super::CameraConfig;
use crate::{Scene, lock::Duelists};

/// A new subject is framed once it is within this many radians of where the camera is turning to.
const IN_VIEW: f32 = 0.85;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Faced {
    /// There is no duel.
    #[default]
    Both,
    Opponent,
    /// Another subject, from this yaw.
    Other(f32),
    Nobody,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Sights {
    pub(super) faced: Faced,
    /// The ids, or else the indices, of the near and the far subject that were last framed.
    framed: [Option<u64>; 2],
}

impl Sights {
    /// The two of a duel, and those of them that are to be framed. At a cut there is no `yaw`.
    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        yaw: Option<f32>,
    ) -> (Option<Duelists>, Option<Duelists>) {
        let Some(duelists) = config.settings.lock_on.then(|| Duelists::of(scene)).flatten() else {
            self.faced = Faced::Both;
            return (None, None);
        };
        let key = |index: usize| scene.subjects[index].id.unwrap_or(index as u64);
        let line = |far: usize| {
            ground::heading(scene.subjects[duelists.near].body.feet - scene.subjects[far].body.feet)
        };
        let is_framed = |&far: &usize| {
            self.faced == Faced::Both
                || self.framed.contains(&Some(key(far)))
                || yaw.is_none_or(|yaw| angle::smallest_difference(yaw, line(far)) < IN_VIEW)
        };
        let framed = Duelists { far: duelists.far.filter(is_framed), ..duelists };
        self.framed = [Some(framed.near), framed.far].map(|index| index.map(key));
        self.faced = match duelists.far {
            Some(0 | 1) => Faced::Opponent,
            Some(far) => Faced::Other(line(far)),
            None => Faced::Nobody,
        };
        (Some(duelists), Some(framed))
    }
}
