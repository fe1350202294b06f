//! One step of the camera, stage by stage.

use rig_math::{Quat, Vec3, View, rotation, scalar};

use super::{
    CameraConfig, CameraStep, Placement,
    confine::{self, CUSHION, Confine},
    follow::{Follow, Followed},
    lens::Lens,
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
    /// The results of the step before last and of the last.
    pub(super) views: [View; 2],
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
            views: [View::new(Vec3::new(0.0, 1.5, 5.0), Quat::identity()); 2],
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
        let mut report = CameraStep::default();

        let mut followed =
            self.follow.step(config, scene, group, self.start != Start::Moving, game_dt);
        report.cut = followed.settled;
        if followed.settled {
            (self.follow_confine, self.shot_confine, self.lens) = Default::default();
        }
        if scene.stage.is_some() || !followed.fits || self.lens.is_wide() {
            report.framing = self.confine_and_widen(config, scene, group, &mut followed, game_dt);
        }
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

        let view = View::new(placement.eye, placement.rotation)
            .with_fov_y(placement.fov)
            .with_aspect(scene.aspect)
            .with_depth_range(config.settings.near_m, config.settings.far_m);
        // The last view was framed for its own aspect ratio, so it cannot lead into another.
        let continues = !report.cut && view.aspect == self.views[1].aspect;
        self.views = [if continues { self.views[1] } else { view }, view];
        report.cut &= self.start != Start::New;
        self.start = Start::Moving;
        report
    }

    #[inline(never)]
    fn confine_and_widen(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        group: &Group<'_>,
        Followed { placement, settled, fits }: &mut Followed,
        dt: f32,
    ) -> super::Framing {
        let moved = scene.stage.is_some_and(|stage| {
            let room = (confine::clearance(config, config.fov, scene.aspect), CUSHION);
            self.follow_confine.step(config, stage, placement, room, dt)
        });
        if !moved && *fits && !self.lens.is_wide() {
            return super::Framing::Framed;
        }
        self.lens.step(config, group, placement, scene.aspect, (!*settled).then_some(dt))
    }

    /// Lays the playing shots over `placement`, and gives whether one of them cut.
    #[inline(never)]
    fn direct(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        placement: &mut Placement,
        [real_dt, game_dt]: [f32; 2],
    ) -> bool {
        let shown =
            self.director.step(scene, placement, self.follow.goal_yaw(), [real_dt, game_dt]);
        if shown.cut {
            self.shot_confine = Confine::default();
        }
        // What scenery did to a shot fades out with the shot.
        self.shot_confine.pushed_in = scalar::min(self.shot_confine.pushed_in, shown.weight);
        if let Some(stage) = scene.stage.filter(|_| shown.weight > 0.0) {
            let room = (confine::clearance(config, placement.fov, scene.aspect), 0.0);
            self.shot_confine.step(config, stage, placement, room, real_dt);
        }
        shown.cut
    }

    #[inline]
    pub(super) fn view(&self, tick_fraction: f32) -> View {
        let [before, mut view] = self.views;
        if tick_fraction < 1.0 {
            let t = scalar::max(tick_fraction, 0.0);
            view.eye = before.eye + (view.eye - before.eye) * t;
            view.rotation = rotation::nlerp(before.rotation, view.rotation, t);
            view.fov_y = before.fov_y + (view.fov_y - before.fov_y) * t;
        }
        view
    }
}

#[cfg(feature = "serde")]
impl crate::sound::Sound for State {
    fn is_sound(&self) -> bool {
        let is_sound = |view: &View| {
            let (coords, lens) =
                (view.rotation.coords, [view.fov_y, view.aspect, view.near, view.far]);
            (coords.dot(&coords) - 1.0).abs() < 1e-3
                && crate::sound::are_sound(&[view.eye.as_slice(), &lens])
        };
        let pushed_in = [self.follow_confine.pushed_in, self.shot_confine.pushed_in];
        self.views.iter().all(is_sound)
            && pushed_in.iter().all(|fraction| (0.0..=1.0).contains(fraction))
            && crate::sound::are_sound(&[&[self.lens.extra.value, self.lens.extra.velocity]])
            && self.follow.is_sound()
            && self.director.is_sound()
            && self.shake.is_sound()
    }
}
