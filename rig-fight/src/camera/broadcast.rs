//! Cutting among angles, for spectators. Each is a look of the following camera, so each keeps all
//! of its promises.

use rig_math::scalar;

use super::{CameraSettings, look::Look};
use crate::{FightAxis, Scene, dice, scene::Elapsed};

/// A change to the settings' own look.
struct Angle {
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "only a driver tells it"))]
    name: &'static str,
    aside_deg: f32,
    more_top_down_deg: f32,
    /// What each of these settings is multiplied by.
    fov: f32,
    distance: f32,
    padding: f32,
}

#[rustfmt::skip]
const ANGLES: [Angle; 3] = [
    Angle { name: "wide", aside_deg: 8.0, more_top_down_deg: 12.0, fov: 1.1, distance: 1.15, padding: 2.0 },
    Angle { name: "close", aside_deg: 19.0, more_top_down_deg: -1.0, fov: 0.85, distance: 0.85, padding: 0.9 },
    Angle { name: "low", aside_deg: 16.0, more_top_down_deg: -13.0, fov: 1.15, distance: 0.8, padding: 1.2 },
];
/// A hold is this much shorter or longer than `broadcast_hold_s`, as a share of it.
const VARIETY: f32 = 0.3;
/// It cuts only after this many seconds with no pass and no quick turn, where a cut would read as
/// crossing the line.
const CALM_S: f32 = 0.7;
/// It waits no longer than this for that.
const PATIENCE_S: f32 = 2.0;
/// It comes back from a shot for at least this many seconds.
const AFTER_SHOT_S: f32 = 1.6;
/// A turn is quick while the camera lags by this many radians.
const QUICK: f32 = 0.15;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Broadcast {
    angle: u8,
    is_mirrored: bool,
    /// The seconds of play since the picture last jumped, and since it last showed a shot.
    pub(super) held_s: f32,
    since_shot_s: f32,
    calm_s: f32,
    /// How many times it has cut.
    count: u32,
}

impl Broadcast {
    /// The first angle of another round, which goes on to cut otherwise.
    pub(super) fn restarted(&self) -> Self {
        Self { count: self.count, ..Self::default() }
    }

    #[cfg(feature = "alloc")]
    pub(super) fn name(&self) -> &'static str {
        ANGLES[usize::from(self.angle)].name
    }

    pub(super) fn look(&self, settings: &CameraSettings) -> Look {
        let (angle, mut look) = (&ANGLES[usize::from(self.angle)], Look::of(settings));
        let it = &mut look.settings;
        (it.fov_deg, it.padding) = (it.fov_deg * angle.fov, it.padding * angle.padding);
        let steepest = scalar::max(70.0 - 0.5 * it.fov_deg, it.top_down_deg);
        it.top_down_deg = scalar::min(it.top_down_deg + angle.more_top_down_deg, steepest);
        it.min_distance_m = scalar::min(it.min_distance_m * angle.distance, it.max_distance_m);
        look.aside = angle.aside_deg.to_radians() * if self.is_mirrored { -1.0 } else { 1.0 };
        look
    }

    /// Takes in what a step has shown.
    #[inline]
    pub(super) fn note(&mut self, is_cut: bool, has_shot: bool) {
        self.held_s = if is_cut { 0.0 } else { self.held_s };
        self.since_shot_s = if has_shot { 0.0 } else { self.since_shot_s };
    }

    /// Gives whether it is time to cut. Nothing is cut in a pause. `lag` is the turn's.
    pub(super) fn is_due(
        &mut self,
        settings: &CameraSettings,
        scene: &Scene<'_>,
        lag: f32,
        elapsed: Elapsed,
    ) -> bool {
        if elapsed.game == 0.0 {
            return false;
        }
        let is_passing = |axis: &FightAxis| axis.is_overlapping() || axis.is_passing();
        let is_calm = lag.abs() < QUICK && !scene.axis.is_some_and(is_passing);
        self.calm_s = if is_calm { scalar::min(self.calm_s + elapsed.real, CALM_S) } else { 0.0 };
        self.held_s += elapsed.real;
        self.since_shot_s = scalar::min(self.since_shot_s + elapsed.real, AFTER_SHOT_S);
        let variety = VARIETY * (2.0 * dice::roll(scene.seed, self.count, 0) - 1.0);
        let patience = if self.calm_s < CALM_S { PATIENCE_S } else { 0.0 };
        self.held_s > settings.broadcast_hold_s * (1.0 + variety) + patience
            && self.since_shot_s == AFTER_SHOT_S
    }

    /// Goes to another angle: the one with the most room, and for choice from the other side of square.
    pub(super) fn cut(&mut self, seed: u32, lost: impl Fn(&Self) -> f32) {
        let first = 1 + u8::from(dice::roll(seed, self.count, 1) < 0.5);
        let next = [(first, true), (3 - first, true), (first, false), (3 - first, false)].map(
            |(onward, crosses)| Self {
                angle: (self.angle + onward) % 3,
                is_mirrored: self.is_mirrored != crosses,
                count: self.count.wrapping_add(1),
                ..Self::default()
            },
        );
        let judged = next.map(|it| (lost(&it), it));
        *self = judged.into_iter().fold(judged[0], |a, b| if b.0 < a.0 { b } else { a }).1;
    }
}

#[cfg(feature = "serde")]
impl crate::sound::Sound for Broadcast {
    fn is_sound(&self) -> bool {
        usize::from(self.angle) < ANGLES.len()
    }
}
