//! The axis and the camera as one value.

use rig_math::{Version, ground::Side};

use crate::{
    AxisConfig, AxisStep, CameraConfig, CameraStep, FightAxis, FightCamera, Player, Scene, ShotId,
    ShotLibrary, Skipped,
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
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Fight {
    version: Version<1>,
    /// Who is on which side.
    pub axis: FightAxis,
    /// What is shown.
    pub camera: FightCamera,
    ending: Option<Ending>,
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

/// A side to force when a shot reaches its last key. Sides are gameplay, so it keeps its own time:
/// the camera's stops when one peer's window is minimised.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
struct Ending {
    shot: ShotId,
    attacker: Player,
    side: Side,
    /// `None` until the shot's first step.
    time_s: Option<f32>,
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
        self.time_ending(scene, dt);
        let axis = match scene.subjects {
            [p1, p2, ..] => {
                // Only the difference matters, so one ground of the two tells the axis nothing.
                let ground = p1.ground.zip(p2.ground).map_or([0.0; 2], Into::into);
                self.axis.step_on_ground(rules, p1.body.feet, p2.body.feet, ground)
            }
            _ => AxisStep { crossing: None, skipped: Some(Skipped::Position) },
        };
        FightStep { axis, camera: self.camera.step(config, &scene.along(&self.axis), dt) }
    }

    /// Starts a round, with player one on the left. The next step cuts.
    pub fn reset(&mut self, p1_world: impl Into<[f32; 3]>, p2_world: impl Into<[f32; 3]>) {
        (self.axis, self.ending) = (FightAxis::between(p1_world, p2_world), None);
        self.camera.reset();
    }

    /// As [`FightCamera::play_shot`]. If the shot ends on a side, `attacker` is put there at its
    /// last key, unless another such shot is played first. That is gameplay, so it holds even when
    /// higher shots leave this one no room.
    pub fn play_shot(&mut self, library: &ShotLibrary, id: ShotId, attacker: Player) -> bool {
        let side = library.get(id).and_then(|shot| shot.end_side.side(self.axis.side(attacker)));
        let ending = side.map(|side| Ending { shot: id, attacker, side, time_s: None });
        self.ending = ending.or(self.ending);
        self.camera.play_shot(library, id, attacker)
    }

    /// As [`FightCamera::stop_shot`]. If the shot ends on a side, the attacker is put there now.
    pub fn stop_shot(&mut self, id: ShotId) {
        self.camera.stop_shot(id);
        if let Some(ending) = self.ending.take_if(|ending| ending.shot == id) {
            self.axis.force_side(ending.attacker, ending.side);
        }
    }

    fn time_ending(&mut self, scene: &Scene<'_>, dt: f32) {
        let Some(ending) = &mut self.ending else { return };
        let shot = scene.shots.library.and_then(|library| library.get(ending.shot));
        let dt = if shot.is_some_and(|shot| shot.game_time) { dt * scene.time_scale } else { dt };
        if !(0.0..=f32::MAX).contains(&dt) {
            return;
        }
        let time_s = *ending.time_s.insert(ending.time_s.map_or(0.0, |time_s| time_s + dt));
        if shot.is_none_or(|shot| time_s >= shot.duration_s()) {
            self.axis.force_side(ending.attacker, ending.side);
            self.ending = None;
        }
    }
}
