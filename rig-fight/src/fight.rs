//! The axis and the camera as one value.

use crate::{
    AxisConfig, AxisStep, CameraConfig, CameraStep, FightAxis, FightCamera, Player, Scene, ShotId,
    ShotLibrary, Skipped, axis::Ending, scene::Elapsed, shot::Link,
};

/// A [`FightAxis`] and the [`FightCamera`] that watches along it. Save it for rollback by copying.
///
/// It steps the two in order, and makes a shot's [`end_side`](crate::Shot::end_side) true.
///
/// ```
/// use rig_fight::*;
///
/// let (rules, config) = (AxisConfig::default(), CameraConfig::default());
/// let mut fight = Fight::new();
///
/// // Each tick:
/// let subjects = [[1.0, 0.0, 0.0], [-1.0, 0.0, 0.0]].map(Subject::fighter);
/// fight.step(&rules, &config, &Scene::new(&subjects), 1.0 / 60.0);
/// assert_eq!(fight.axis.side(Player::One), Side::Right);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(from = "stored::Stored", into = "stored::Stored"))]
#[non_exhaustive]
pub struct Fight {
    /// Who is on which side.
    pub axis: FightAxis,
    /// What is shown.
    pub camera: FightCamera,
}

/// What one [`Fight::step`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FightStep {
    /// To the axis.
    pub axis: AxisStep,
    /// To the camera.
    pub camera: CameraStep,
}

impl Fight {
    /// A new axis and a new camera.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Advances by `dt` real seconds. The scene's first two subjects are the players, whatever
    /// their weights, and it needs no [`along`](Scene::along).
    pub fn step(
        &mut self,
        rules: &AxisConfig,
        config: &CameraConfig,
        scene: &Scene<'_>,
        dt: f32,
    ) -> FightStep {
        let elapsed = scene.elapsed(dt);
        elapsed.into_iter().for_each(|elapsed| self.time_ending(scene, elapsed));
        let axis = match (scene.players(), elapsed) {
            (_, Err(cause)) => AxisStep { crossing: None, skipped: Some(cause) },
            (Some([p1, p2]), Ok(elapsed)) => {
                // Only the difference matters, so one ground of the two tells the axis nothing.
                let ground = p1.ground.zip(p2.ground).map_or([0.0; 2], Into::into);
                self.axis.advance(rules, p1.body.feet, p2.body.feet, ground, elapsed.game)
            }
            _ => AxisStep { crossing: None, skipped: Some(Skipped::Position) },
        };
        if crate::HAS_STAGING && self.camera.cues().is_waiting() {
            self.answer_cues(scene);
        }
        FightStep { axis, camera: self.camera.step(config, &scene.along(&self.axis), dt) }
    }

    /// Starts a round, with player one on the left. The next step cuts.
    pub fn reset(&mut self, p1_world: impl Into<[f32; 3]>, p2_world: impl Into<[f32; 3]>) {
        let choices = *self.axis.choices();
        self.axis = FightAxis::between(p1_world, p2_world);
        *self.axis.choices() = choices;
        self.camera.reset();
    }

    /// As [`FightCamera::play_shot`]. If the shot ends on a side, `attacker` is put there at its
    /// last key, unless another such shot is played first. That is gameplay, so it holds even when
    /// higher shots leave this one no room.
    pub fn play_shot(&mut self, library: &ShotLibrary, id: ShotId, attacker: Player) -> bool {
        if let Some(shot) = library.get(id)
            && let Some(side) = shot.end_side.side(self.axis.side(attacker))
        {
            let shot = Link::to(id, shot);
            *self.axis.ending() = Some(Ending { shot, attacker, side, time_s: None });
        }
        self.camera.play_shot(library, id, attacker)
    }

    /// Has the next step play one of the scene's shots that answer to `cue`, if there is any.
    ///
    /// It goes by their weights, the scene's [seed](Scene::seed) and how many cues there have been.
    /// It leaves out those that the stage would block, and the one that it chose last unless no other
    /// is left. Where one of them ends on a side the stage has no say, so that peers choose alike.
    pub fn cue(&mut self, cue: &str, attacker: Player) {
        self.camera.cues().give(cue, attacker);
    }

    /// As [`FightCamera::stop_shot`]. If the shot ends on a side, the attacker is put there now.
    pub fn stop_shot(&mut self, id: ShotId) {
        self.camera.stop_shot(id);
        if let Some(ending) = self.axis.ending().take_if(|ending| ending.shot.id == id) {
            self.axis.force_side(ending.attacker, ending.side);
        }
    }

    /// As [`FightCamera::seek_shot`]. If the shot is to end on a side, that keeps time with it.
    pub fn seek_shot(&mut self, id: ShotId, time_s: f32) {
        self.camera.seek_shot(id, time_s);
        let ending = self.axis.ending().as_mut().filter(|ending| ending.shot.id == id);
        if let Some(ending) = ending.filter(|_| !time_s.is_nan()) {
            ending.time_s = Some(rig_math::scalar::clamp(time_s, 0.0, crate::shot::LATEST));
        }
    }

    /// Finds the playing shots in a library that may have been loaded afresh.
    pub(crate) fn relink(&mut self, library: &ShotLibrary) {
        self.camera.relink(library);
        self.axis.ending().iter_mut().for_each(|ending| _ = ending.shot.find(library));
    }

    #[cold]
    fn answer_cues(&mut self, scene: &Scene<'_>) {
        let axis = self.axis;
        let (scene, waiting) = (scene.along(&axis), self.camera.cues().take());
        let set = self.camera.set(&scene);
        for cue in waiting {
            if let Some(library) = scene.shots.library
                && let Some(id) =
                    self.camera.cues().choose(cue, library, &scene, &set, self.axis.choices())
            {
                self.play_shot(library, id, cue.attacker);
                // This step is its first.
                self.axis
                    .ending()
                    .iter_mut()
                    .for_each(|ending| _ = ending.time_s.get_or_insert(0.0));
            }
        }
    }

    fn time_ending(&mut self, scene: &Scene<'_>, elapsed: Elapsed) {
        let Some(ending) = self.axis.ending() else { return };
        let shot = scene.shots.library.and_then(|library| ending.shot.find(library));
        let dt = if shot.is_some_and(|shot| shot.game_time) { elapsed.game } else { elapsed.real };
        let time_s = *ending.time_s.insert(ending.time_s.map_or(0.0, |time_s| time_s + dt));
        if shot.is_none_or(|shot| time_s >= shot.duration_s()) {
            let Ending { attacker, side, .. } = *ending;
            *self.axis.ending() = None;
            self.axis.force_side(attacker, side);
        }
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::{Ending, Fight, FightAxis, FightCamera, Link};
    use crate::stored::v2;

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(rename = "Fight", deny_unknown_fields)]
    pub(super) struct Stored {
        version: rig_math::Version<1>,
        axis: FightAxis,
        camera: FightCamera,
        /// Only release 2 wrote one here.
        ending: Option<v2::Ending>,
    }

    impl From<Fight> for Stored {
        fn from(Fight { axis, camera }: Fight) -> Self {
            Self { version: rig_math::Version, axis, camera, ending: None }
        }
    }

    impl From<Stored> for Fight {
        fn from(Stored { mut axis, camera, ending, .. }: Stored) -> Self {
            if let Some(v2::Ending { shot: id, attacker, side, time_s }) = ending {
                let shot = Link { id, name: None };
                *axis.ending() = Some(Ending { shot, attacker, side, time_s });
            }
            Self { axis, camera }
        }
    }
}
