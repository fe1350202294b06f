use rig_anim::Spring;
use rig_math::{View, scalar, vector};

use super::{
    CameraConfig, Fade, FightCamera, confine,
    fade::Fades,
    offset::{self, Offset},
    view::Views,
};
use crate::{Stage, sound};

/// The view to draw under rollback. When a correction moves the camera, this carries on from where
/// the picture was, at the speed it had, and closes the gap over `correction_half_life_s`.
///
/// Keep it outside the state that is rolled back. With no corrections it gives the camera's own
/// view exactly.
///
/// ```
/// # use rig_fight::*;
/// let (config, mut camera) = (CameraConfig::default(), FightCamera::new());
/// let mut smoother = ViewSmoother::new();
///
/// // Each tick, once any rollback has been replayed and the new tick has been stepped:
/// camera.step(&config, &Scene::new(&[Subject::fighter([0.0; 3])]), 1.0 / 60.0);
/// let cut = smoother.step(&config, &camera, 1.0 / 60.0);
///
/// // Each drawn frame:
/// assert_eq!(smoother.view(0.5), camera.view(0.5));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct ViewSmoother {
    /// The camera's own views at the last step.
    seen: Option<Views>,
    /// The same with the offset added.
    shown: Views,
    offset: Spring<Offset>,
    fades: Fades,
}

impl ViewSmoother {
    /// A smoother that has shown nothing yet.
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes in `camera` after each new tick, of `dt` real seconds; not after those that a rollback
    /// replays. A tick in which the game stalled may be passed too.
    ///
    /// Gives whether the picture cuts: in this tick, or in one that the rollback added or took away.
    ///
    /// It strays no further than the camera knows to be clear, which among a game's own solid
    /// scenery is nowhere. There, use [`step_within`](Self::step_within).
    pub fn step(&mut self, config: &CameraConfig, camera: &FightCamera, dt: f32) -> bool {
        self.advance(config, camera, None, dt)
    }

    /// [`step`](Self::step), given the camera's stage. The picture then slides along what it meets.
    pub fn step_within(
        &mut self,
        config: &CameraConfig,
        camera: &FightCamera,
        stage: &Stage<'_>,
        dt: f32,
    ) -> bool {
        self.advance(config, camera, Some(stage), dt)
    }

    fn advance(
        &mut self,
        config: &CameraConfig,
        camera: &FightCamera,
        stage: Option<&Stage<'_>>,
        dt: f32,
    ) -> bool {
        let (now, fades) = (camera.state.views, &camera.state.fades);
        if let Some(seen) = self.seen.filter(|seen| seen.origin != now.origin) {
            self.warp(now.origin - seen.origin);
        }
        let seen = self.seen.replace(now);
        let advanced = seen.map(|seen| now.since_cut.wrapping_sub(seen.since_cut));
        // The pose that the camera now says it had in the tick that was last shown.
        let corrected = match (seen, advanced) {
            (Some(_), Some(1)) if now.since_cut > 0 => Some(now.before),
            (Some(seen), Some(0)) if now.since_cut > 0 || seen == now => Some(now.latest),
            _ => None,
        };
        if let Some((seen, corrected)) = seen.zip(corrected) {
            if corrected != seen.latest && now.aspect == seen.aspect {
                let [old, new] =
                    [seen, now].map(|views| offset::difference(&views.before, &views.latest));
                self.offset.value += offset::difference(&corrected, &seen.latest);
                self.offset.velocity += (old - new) * offset::per_second(dt).unwrap_or(0.0);
            }
            let keep_clear = |offset: &mut Offset, room: f32| {
                let length = vector::length(offset.xyz());
                *offset *= if stage.is_none() && length > room { room / length } else { 1.0 };
            };
            keep_clear(&mut self.offset.value, corrected.room);
            let (before, is_offset) = (
                offset::moved_by(&corrected, &self.offset.value),
                self.offset != Spring::default(),
            );
            offset::decay(&mut self.offset, config.settings.correction_half_life_s, dt);
            keep_clear(&mut self.offset.value, now.latest.room);
            let mut latest = offset::moved_by(&now.latest, &self.offset.value);
            let mut is_cut_off = false;
            if let Some(stage) = stage.filter(|_| is_offset) {
                let (stage, wanted) = (stage.sized(now.scale), latest.eye);
                latest.eye = confine::slide(&stage, [before.eye, wanted], now.radius);
                self.offset.value += offset::of_eye(latest.eye - wanted);
                // With scenery between it and the camera, it might never get there.
                is_cut_off = latest.eye != wanted
                    && stage.reach(latest.eye, now.latest.eye, 0.1 * now.radius) < 1.0;
            }
            if !is_cut_off {
                self.shown = Views { before, latest, ..now };
                self.fades.follow(config, fades, scalar::max(dt, 0.0));
                return false;
            }
        }
        (self.shown, self.offset, self.fades) = (now, Spring::default(), *fades);
        seen.is_some()
    }

    /// The view between the last two steps, as [`FightCamera::view`].
    #[must_use]
    pub fn view(&self, tick_fraction: f32) -> View {
        self.shown.view(tick_fraction)
    }

    /// As [`FightCamera::fades`], with no jump at a correction.
    pub fn fades(&self) -> impl Iterator<Item = Fade> {
        self.fades.weights()
    }

    /// Follows a shift of the whole world, as [`FightCamera::warp`], without waiting for a step.
    pub fn warp(&mut self, offset_world: impl Into<[f32; 3]>) {
        let offset = vector::from_xyz(offset_world);
        if sound::is_usable_point(offset) {
            self.seen.iter_mut().chain([&mut self.shown]).for_each(|views| views.shift(offset));
        }
    }
}
