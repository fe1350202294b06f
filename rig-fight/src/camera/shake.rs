//! Screen shake: noise driven by trauma, and damped kicks in a direction.

use core::f32::consts::TAU;

use rig_math::{Quat, Vec3, rotation, scalar, vector};

use super::CameraSettings;
use crate::{dice, placement::Placement, sound};

/// An impulse is dropped after this many half-lives, at a thousandth of its size.
const IMPULSE_HALF_LIVES: f32 = 10.0;
/// Roll is felt less than yaw and pitch, so it gets more.
const ROLL_GAIN: f32 = 1.5;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Impulse {
    /// What is left of its swing, in world space.
    swing: Vec3,
    age_s: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Shake {
    trauma: f32,
    /// The noise's position is `cell + phase`, split so that it never loses precision.
    cell: u32,
    phase: f32,
    impulses: [Impulse; 4],
}

/// What shake adds to one step's view.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Tremor {
    pub(super) moved: Vec3,
    turn: Quat,
}

impl Tremor {
    pub(super) fn shake(&self, still: Placement) -> Placement {
        Placement { eye: still.eye + self.moved, rotation: still.rotation * self.turn, ..still }
    }
}

impl Shake {
    pub(super) fn trauma(&self) -> f32 {
        self.trauma
    }

    pub(super) fn add_trauma(&mut self, amount: f32) {
        if amount.is_finite() {
            self.trauma = scalar::clamp(self.trauma + amount, 0.0, 1.0);
        }
    }

    pub(super) fn add_impulse(&mut self, swing: Vec3) {
        let size = |impulse: &Impulse| impulse.swing.dot(&impulse.swing);
        let new = Impulse { swing, age_s: 0.0 };
        let weakest = self.impulses.iter_mut().min_by(|a, b| size(a).total_cmp(&size(b)));
        if let Some(slot) = weakest.filter(|slot| size(slot) < size(&new))
            && sound::is_usable_point(swing)
        {
            *slot = new;
        }
    }

    #[inline]
    pub(super) fn step(
        &mut self,
        settings: &CameraSettings,
        placement: &Placement,
        dt: f32,
    ) -> Option<Tremor> {
        if self.trauma == 0.0 && self.impulses.iter().all(|kick| kick.swing == Vec3::zeros()) {
            return None;
        }
        let travelled = self.phase + settings.shake_frequency_hz * dt;
        self.cell = self.cell.wrapping_add(travelled as u32);
        self.phase = travelled - scalar::floor(travelled);
        self.trauma = scalar::max(self.trauma - settings.trauma_decay_per_s * dt, 0.0);

        // Squaring keeps small hits subtle and lets big ones stand out.
        let strength = self.trauma * self.trauma * settings.shake_scale;
        let [x, y, yaw, pitch, roll] = [0, 1, 2, 3, 4].map(|lane| self.noise(lane) * strength);
        let rattle = placement.rotation * Vec3::new(x, y, 0.0) * settings.shake_offset_m;
        let offset = rattle + self.step_impulses(settings, dt) * settings.shake_scale;
        let (length, limit) = (vector::length(offset), settings.shake_limit_m);
        let angle = settings.shake_angle_deg.to_radians();

        let moved = if length > limit { offset * (limit / length) } else { offset };
        let turn =
            rotation::from_yaw_pitch_roll(yaw * angle, pitch * angle, roll * angle * ROLL_GAIN);
        Some(Tremor { moved, turn })
    }

    fn step_impulses(&mut self, settings: &CameraSettings, dt: f32) -> Vec3 {
        let (frequency, half_life) = (settings.impulse_frequency_hz, settings.impulse_half_life_s);
        let first_peak_s = 0.25 / frequency;
        let mut offset = Vec3::zeros();
        for impulse in self.impulses.iter_mut().filter(|impulse| impulse.swing != Vec3::zeros()) {
            impulse.age_s += dt;
            // It keeps its full size up to the first peak, so that the peak is the size asked for.
            let fading_s = impulse.age_s - first_peak_s;
            impulse.swing *= scalar::exp2(-scalar::clamp(fading_s, 0.0, dt) / half_life);
            if fading_s > IMPULSE_HALF_LIVES * half_life || impulse.swing == Vec3::zeros() {
                *impulse = Impulse::default();
            }
            offset += impulse.swing * scalar::sin(TAU * frequency * impulse.age_s);
        }
        offset
    }

    /// Smooth value noise in -1..=1.
    fn noise(&self, lane: u32) -> f32 {
        let at = |cell: u32| {
            let bits = cell.wrapping_mul(5).wrapping_add(lane + 1).wrapping_mul(0x9e37_79b9);
            dice::scramble(bits).cast_signed() as f32 / i32::MAX as f32
        };
        scalar::lerp(at(self.cell), at(self.cell.wrapping_add(1)), scalar::smoothstep(self.phase))
    }
}

#[cfg(feature = "serde")]
impl sound::Sound for Shake {
    fn is_sound(&self) -> bool {
        [self.trauma, self.phase].iter().all(|value| (0.0..=1.0).contains(value))
    }
}

#[cfg(feature = "serde")]
impl From<crate::stored::v2::Shake> for Shake {
    fn from(old: crate::stored::v2::Shake) -> Self {
        let impulses = old.impulses.map(|kick| Impulse { swing: kick.swing, age_s: kick.age_s });
        Self { trauma: old.trauma, cell: old.cell, phase: old.phase, impulses }
    }
}
