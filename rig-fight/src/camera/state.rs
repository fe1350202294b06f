//! One step of the camera, stage by stage.

use rig_anim::Spring;
use rig_math::{Vec3, angle, scalar};

use super::{
    CameraConfig, CameraStep, Framing,
    fade::Fades,
    follow::Follow,
    ground::{Brink, Fall},
    lens,
    offset::{self, Glide, Offset, UNSEEN},
    shake::Shake,
    site::Site,
    style::{Brief, Style},
    subjects::{Present, Roster},
    take::{Plan, Staged},
    view::{Pose, Views},
};
use crate::{
    HAS_STAGING, Scene, Skipped, Subject,
    placement::Placement,
    scene::Elapsed,
    shot::{Cues, Director, Set},
    stage::FAR,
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
    /// Settled, at an offset that carries on from the views of an earlier release.
    Resumed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct State {
    pub(super) start: Start,
    pub(super) roster: Roster,
    pub(super) fall: Fall,
    pub(super) style: Style,
    pub(super) follow: Follow,
    pub(super) director: Director,
    pub(super) cues: Cues,
    /// `None` while the stage leaves the camera alone.
    pub(super) staged: Option<Staged>,
    /// The offset from the views of an earlier release.
    pub(super) offset: Option<Spring<Offset>>,
    pub(super) shake: Shake,
    pub(super) fades: Fades,
    pub(super) views: Views,
}

impl State {
    /// With nobody left to film it holds still on those it saw last, while shake and shots finish.
    #[cold]
    pub(super) fn step_alone(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        elapsed: Elapsed,
    ) -> CameraStep {
        let mut report = CameraStep::default();
        if self.roster.len > 0 {
            let start = self.start;
            let last = self.roster.members.map(|member| Subject::of(member.body).weight(0.0));
            let scene = Scene { subjects: &last[..usize::from(self.roster.len)], ..*scene };
            let present = Present::of(&scene, None, Brink::NONE);
            let (group, mut shaped) = (&self.roster.group(&present), None);
            let (pair, follow, still) = (None, &self.follow, Some(Elapsed::NONE));
            let brief = Brief { scene: &scene, group, pair, follow, elapsed: still };
            self.style.step(config, &brief, &mut shaped);
            let config = shaped.as_ref().unwrap_or(config);
            report =
                self.film(config, &scene, &present, &self.follow.placement(config), false, elapsed);
            self.start = start;
        }
        report.skipped = Some(Skipped::NoSubjects);
        report
    }

    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        elapsed: Elapsed,
    ) -> CameraStep {
        let turned = if config.settings.lock_on { None } else { self.toward_end_side(scene) };
        let scene = turned.as_ref().unwrap_or(scene);
        let brink = self.fall.step(config, scene, &self.follow.ground, elapsed.game);
        let brink = if self.roster.len > 0 { brink } else { Brink::NONE };
        let facing = (self.start == Start::Moving).then_some(self.follow.turn.goal);
        let (duelists, framed) = self.style.sights.step(config, scene, facing);
        let present = Present::of(scene, framed, brink);
        // One who has fallen and been let go is not faced.
        let has_both = framed.is_some_and(|it| it.far.is_none() || present.len() == 2);
        let pair = duelists.filter(|_| has_both).and_then(|it| it.bodies(scene));
        let yaw = self.follow.turn.goal;
        let mut shaped = None;
        if self.start == Start::Moving && !self.roster.step(config, scene, &present, elapsed) {
            let group = &self.roster.group(&present);
            let brief = Brief { scene, group, pair, follow: &self.follow, elapsed: Some(elapsed) };
            let orders = self.style.step(config, &brief, &mut shaped);
            let config = shaped.as_ref().unwrap_or(config);
            if let Some(placement) = self.follow.step(config, scene, group, &orders, elapsed) {
                return self.film(config, scene, &present, &placement, false, elapsed);
            }
            shaped = None;
        }
        let is_resumed = self.start == Start::Resumed;
        self.roster = Roster::knowing(self.roster.slope);
        self.roster.step(config, scene, &present, Elapsed::NONE);
        let group = &self.roster.group(&present);
        let orders = self.style.step(
            config,
            &Brief { scene, group, pair, follow: &self.follow, elapsed: None },
            &mut shaped,
        );
        let config = shaped.as_ref().unwrap_or(config);
        let yaw = orders.yaw.filter(|_| !is_resumed).unwrap_or(yaw);
        self.follow = Follow::settled(config, scene, group, orders.stance, yaw);
        self.film(config, scene, &present, &self.follow.placement(config), !is_resumed, elapsed)
    }

    /// From the camera of an open stage to the view that is shown.
    fn film(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        present: &Present<'_>,
        followed: &Placement,
        mut cut: bool,
        elapsed: Elapsed,
    ) -> CameraStep {
        let (mut report, mut placement) = (CameraStep::default(), *followed);
        let set = || {
            let (yaw, safe) = (self.follow.square(scene), config.safe_frame());
            let away =
                angle::smallest_difference(yaw, self.follow.turn.goal + self.follow.stance.orbit);
            Set {
                away,
                safe: [safe.right, scalar::min(safe.top, -safe.bottom)],
                ..Set::of(scene, yaw)
            }
        };
        let shots = self.director.step(set, &mut placement, [elapsed.real, elapsed.game]);
        (cut, report.shot_fault) = (cut || shots.cut, shots.fault);
        let is_resumed = self.start == Start::Resumed && !cut;

        let mut tremor = self.shake.step(&config.settings, &placement, elapsed.real);
        if cut {
            self.offset = None;
        } else if let Some(offset) = &mut self.offset {
            offset::decay(offset, config.settings.correction_half_life_s, elapsed.real);
            tremor.get_or_insert_default().moved += offset.value.xyz();
            self.offset.take_if(|offset| *offset == Spring::default());
        }

        let group = self.roster.group(present);
        let site = Site::of(config, scene, &group, &self.follow, &placement, &shots);
        let (is_framed, mut room) =
            (self.follow.is_roomy(config) && scene.picture().is_none(), FAR);
        let mut eye = placement.eye + tremor.map_or(Vec3::zeros(), |tremor| tremor.moved);
        let has_work = scene.stage.is_some() || self.staged.is_some() || self.fades.len > 0;
        if has_work || !is_framed || site.over_ground(placement.eye) > 0.0 {
            let is_moving = self.follow.change > UNSEEN * config.scale || shots.weight > 0.0;
            let dt = elapsed.real;
            let plan = Plan { site: &site, scene, placement, tremor, is_framed, is_moving, dt };
            let staged = self.staged.get_or_insert_default();
            let take = staged.step(&plan, (!cut && !is_resumed).then_some(self.views.latest.eye));
            if HAS_STAGING && shots.weight > 0.0 && take.framing == Framing::Failed {
                // The shot is there to show both, and the camera beneath has more ways to.
                self.director.abandon();
                return self.film(config, scene, present, followed, true, Elapsed::NONE);
            }
            (placement, eye, cut) = (take.placement, take.eye, take.is_cut && !is_resumed);
            self.staged.take_if(|staged| scene.stage.is_none() && staged.is_at_rest());
            room = site.stage.room(eye, site.radius);

            // Under a shot it is the camera beneath that is judged.
            (report.framing, report.hidden) = match shots.weight > 0.0 {
                true => (
                    lens::hold(&site, scene, &mut { *followed }, (&mut Glide::default(), None)),
                    false,
                ),
                false => (take.framing, take.is_hidden),
            };
            if site.stage.has_fading() || self.fades.len > 0 {
                self.fades.step(&site, eye, (!cut).then_some(dt), &mut report);
            }
            report.framing = if report.hidden { Framing::Failed } else { report.framing };
        }

        let Placement { rotation, fov, focus, .. } =
            tremor.map_or(placement, |it| it.shake(placement));
        let mut pose = Pose { eye, rotation, fov, focus, room };
        if is_resumed {
            let Views { before, latest, .. } = &self.views;
            let onward = offset::moved_by(latest, &offset::difference(before, latest));
            self.offset = Some(Spring::at_rest(offset::difference(&pose, &onward)));
            pose = onward;
        } else if let Some(offset) = &self.offset {
            pose = Pose { eye, ..offset::moved_by(&pose, &offset.value) };
        }
        self.views.show(config, pose, [scene.aspect, site.radius], cut);
        report.cut = cut && self.start != Start::New;
        self.style.broadcast.note(cut, shots.weight > 0.0);
        self.start = Start::Moving;
        report
    }

    /// The scene from its far side, while a shot is to end there and the axis has yet to follow.
    fn toward_end_side<'a>(&mut self, scene: &Scene<'a>) -> Option<Scene<'a>> {
        let ending = self.director.ending(scene.shots).filter(|_| HAS_STAGING)?;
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
}
