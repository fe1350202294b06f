//! One step of the camera, stage by stage.

use rig_math::scalar;

use super::{
    CameraConfig, CameraStep, Placement,
    confine::{self, CUSHION, Confine, Push},
    follow::{Follow, Followed},
    lens::Lens,
    motion::Strides,
    reel::Reel,
};
use crate::{Scene, shake::Shake, shot::Director, subject::Group};

/// Any longer step is taken as this many seconds, by which time everything has come to rest.
const LONGEST_STEP: f32 = 1000.0;

/// How the next step begins.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Start {
    /// Settled, with no earlier picture to cut from.
    New,
    /// Settled, with a cut.
    Cut,
    /// From where the last step ended.
    Moving,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct State {
    pub(super) start: Start,
    pub(super) follow: Follow,
    follow_confine: Confine,
    lens: Lens,
    pub(super) director: Director,
    shot_confine: Confine,
    pub(super) shake: Shake,
    pub(super) reel: Reel,
}

impl State {
    pub(super) fn new() -> Self {
        Self {
            start: Start::New,
            follow: Follow::default(),
            follow_confine: Confine::default(),
            lens: Lens::default(),
            director: Director::default(),
            shot_confine: Confine::default(),
            shake: Shake::default(),
            reel: Reel::default(),
        }
    }

    #[inline]
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        group: &Group<'_>,
        dt: f32,
    ) -> CameraStep {
        let real_dt = scalar::min(dt, LONGEST_STEP);
        let game_dt = scalar::min(real_dt * scene.time_scale, LONGEST_STEP);
        let strides = Strides::new(&config.rates, game_dt);
        let settle = self.start != Start::Moving;
        let followed = self.follow.step(config, scene, group, settle, &strides);

        // In most ticks following is all that there is to do.
        let is_eventful = followed.settled
            || !followed.fits
            || scene.aspect != self.reel.aspect
            || scene.stage.is_some()
            || self.lens.is_wide()
            || self.director.is_active()
            || self.shake.is_active();
        if is_eventful {
            return self.finish(config, scene, group, followed, [real_dt, game_dt]);
        }
        self.reel.show(config, followed.placement, scene.aspect);
        CameraStep::default()
    }

    /// Everything after following: the stage, the lens, shots and shake.
    #[inline(never)]
    fn finish(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        group: &Group<'_>,
        mut followed: Followed,
        [real_dt, game_dt]: [f32; 2],
    ) -> CameraStep {
        let mut report = CameraStep::default();
        report.cut = followed.settled;
        if followed.settled {
            (self.follow_confine, self.shot_confine, self.lens) = Default::default();
        }
        self.confine_and_widen(config, scene, group, &mut followed, game_dt, &mut report);
        let mut placement = followed.placement;
        if self.director.is_active() {
            report.cut |= self.direct(config, scene, &mut placement, [real_dt, game_dt]);
        }
        if let Some(scenery) = scene.stage.and_then(|stage| stage.fading) {
            let radius = confine::clearance(config, placement.fov, scene.aspect);
            let found = |id| report.add_occluder(id);
            confine::find_occluders(scenery, scene.subjects, &placement, radius, found);
        }
        if self.shake.is_active() {
            let jolt = self.shake.step(&config.settings, placement.rotation, real_dt);
            placement.eye += jolt.offset;
            placement.rotation *= jolt.turn;
        }
        // The last view was framed for its own aspect ratio, so it cannot lead into another.
        let jumps = report.cut || scene.aspect != self.reel.aspect;
        self.reel.show(config, placement, scene.aspect);
        if jumps {
            self.reel.cut();
        }
        report.cut &= self.start != Start::New;
        self.start = Start::Moving;
        report
    }

    fn confine_and_widen(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        group: &Group<'_>,
        Followed { placement, fits, .. }: &mut Followed,
        dt: f32,
        report: &mut CameraStep,
    ) {
        let push = scene.stage.map_or(Push::None, |stage| {
            let room = (confine::clearance(config, config.fov, scene.aspect), CUSHION);
            self.follow_confine.step(config, stage, placement, room, dt)
        });
        report.cut |= push == Push::Leapt;
        if push != Push::None || !*fits || self.lens.is_wide() {
            let dt = (!report.cut).then_some(dt);
            report.framing = self.lens.step(config, group, placement, scene.aspect, dt);
        }
    }

    /// Lays the playing shots over `placement`, and gives whether one of them cut.
    fn direct(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        placement: &mut Placement,
        [real_dt, game_dt]: [f32; 2],
    ) -> bool {
        let mut shown =
            self.director.step(scene, placement, self.follow.goal_yaw(), [real_dt, game_dt]);
        if shown.cut {
            self.shot_confine = Confine::default();
        }
        // What scenery did to a shot fades out with the shot.
        self.shot_confine.pushed_in = scalar::min(self.shot_confine.pushed_in, shown.weight);
        if let Some(stage) = scene.stage.filter(|_| shown.weight > 0.0) {
            let room = (confine::clearance(config, placement.fov, scene.aspect), 0.0);
            shown.cut |=
                self.shot_confine.step(config, stage, placement, room, real_dt) == Push::Leapt;
        }
        shown.cut
    }
}

#[cfg(feature = "serde")]
impl crate::sound::Sound for State {
    fn is_sound(&self) -> bool {
        let pushed_in = [self.follow_confine.pushed_in, self.shot_confine.pushed_in];
        self.reel.is_sound()
            && pushed_in.iter().all(|fraction| (0.0..=1.0).contains(fraction))
            && crate::sound::are_sound(&[&[self.lens.extra.value, self.lens.extra.velocity]])
            && self.follow.is_sound()
            && self.director.is_sound()
            && self.shake.is_sound()
    }
}
