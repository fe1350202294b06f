//! One step of the camera, stage by stage.

use super::{
    CameraConfig, CameraStep,
    avoid::{Avoid, Surroundings},
    confine,
    follow::Follow,
    lens, picture,
    seam::Seam,
    shake::Shake,
    sight::{self, Sight},
    subjects::{Group, Roster},
    view::{Pose, Views},
};
use crate::{
    Scene, Stage,
    placement::Placement,
    scene::Elapsed,
    shot::{Director, Set},
};

/// How the next step begins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Start {
    /// Settled, with no earlier picture to cut from.
    #[default]
    New,
    /// Settled, with a cut.
    Cut,
    /// From where the last step ended.
    Moving,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct State {
    pub(super) start: Start,
    pub(super) roster: Roster,
    pub(super) follow: Follow,
    pub(super) director: Director,
    pub(super) avoid: Avoid,
    pub(super) shake: Shake,
    pub(super) seam: Seam,
    pub(super) views: Views,
}

impl State {
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        elapsed: Elapsed,
    ) -> CameraStep {
        let turned = self.toward_end_side(scene);
        let (open, scene) = (Stage::open(), turned.as_ref().unwrap_or(scene));
        let (stage, aspect) = (scene.stage.unwrap_or(&open), scene.aspect);
        let mut report = CameraStep::default();

        let (group, mut followed, mut cut) = self.follow(config, scene, elapsed);

        let mut placement = followed;
        let set = Set::of(scene, self.follow.turn.goal);
        let shots = self.director.step(&set, &mut placement, [elapsed.real, elapsed.game]);
        cut |= shots.cut;
        report.shot_fault = shots.fault;

        let sight = Sight { stage, group: &group, shot_weight: shots.weight };
        let around = Surroundings::of(config, scene, sight, &self.follow);
        cut |= self.avoid.step(config, &around, &mut placement, (!cut).then_some(elapsed.real));

        picture::fit(config, scene, &mut placement, picture::CUSHION, shots.weight);

        // A shot may leave a subject out, so then it is the camera beneath that is judged.
        let judged = if shots.weight > 0.0 { &mut followed } else { &mut placement };
        report.framing = lens::hold(config, scene, &group, judged);

        let radius = confine::clearance(config, placement.fov, aspect);
        for scenery in stage.fading() {
            sight::find_occluders(scenery, scene.subjects, placement.eye, radius, |id| {
                report.add_occluder(id)
            });
        }

        let clear = placement.eye;
        self.shake.step(&config.settings, &mut placement, elapsed.real);

        // Shake comes last of what moves the camera, so the bounds are held once more after it.
        picture::fit(config, scene, &mut placement, 0.0, shots.weight);
        let dt = (!cut).then_some(elapsed.real);
        let mut pose = self.seam.step(config, &self.views, Pose::from(&placement), dt);
        pose.eye = confine::confine(stage, clear, pose.eye, radius);
        cut |= confine::passes_through(config, stage, &self.views.latest, &pose, aspect);

        self.views.show(config, pose, aspect, cut);
        report.cut = cut && self.start != Start::New;
        self.start = Start::Moving;
        report
    }

    /// The scene from its far side, while a shot is to end there and the axis has yet to follow.
    fn toward_end_side<'a>(&mut self, scene: &Scene<'a>) -> Option<Scene<'a>> {
        let ending = self.director.ending(scene.shots)?;
        let axis = scene.axis.filter(|axis| !axis.is_locked() && scene.yaw.is_none())?;
        if !ending.is_hidden {
            // It can be seen, so it stays on whichever side it is.
            return self.follow.turn.needs_cut(scene.wanted_yaw()?).then(|| scene.turned_about());
        }
        let turned = (axis.side(ending.attacker) != ending.side).then(|| scene.turned_about());
        let wanted = turned.as_ref().unwrap_or(scene).wanted_yaw()?;
        if self.follow.turn.needs_cut(wanted) {
            self.follow.turn_about(wanted);
        }
        turned
    }

    /// The subjects, the camera of an open stage, and whether it had to start afresh.
    fn follow<'a>(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'a>,
        elapsed: Elapsed,
    ) -> (Group<'a>, Placement, bool) {
        if self.start == Start::Moving && !self.roster.step(config, scene, elapsed.game) {
            let group = self.roster.group(scene);
            if let Some(placement) = self.follow.step(config, scene, &group, elapsed) {
                return (group, placement, false);
            }
        }
        self.roster.settle(config, scene);
        let group = self.roster.group(scene);
        let placement = self.follow.settle(config, scene, &group);
        (group, placement, true)
    }
}
