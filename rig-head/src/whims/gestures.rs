//! Nods and shakes of the head.

use core::f32::consts::{PI, TAU};

use rig_math::scalar;

use crate::aim::Angles;

/// A nod dips twice in this many seconds, first by about 11° and then by about 7°.
const NOD_S: f32 = 0.9;
const NOD: f32 = 0.22;
/// A shake goes from side to side twice in this many seconds, by up to 11°.
const SHAKE_S: f32 = 1.1;
const SHAKE: f32 = 0.21;

/// The seconds that are left of each. One that is asked for while it plays comes once more after it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub(crate) struct Gestures {
    nod_s: f32,
    shake_s: f32,
}

impl Gestures {
    pub(crate) fn nod(&mut self) {
        self.nod_s += if self.nod_s < NOD_S { NOD_S } else { 0.0 };
    }

    pub(crate) fn shake(&mut self) {
        self.shake_s += if self.shake_s < SHAKE_S { SHAKE_S } else { 0.0 };
    }

    /// How far they turn the head, `dt` seconds from now.
    #[inline]
    pub(super) fn angles_after(mut self, dt: f32) -> Angles<f32> {
        if self == Self::default() {
            return Angles::default();
        }
        self.step(dt);
        // Each is the part that is left, from 1 down to 0.
        let [nod, shake] =
            [self.nod_s / NOD_S, self.shake_s / SHAKE_S].map(|it| scalar::wrap(it, 1.0));
        let dip = scalar::sin(TAU * nod);
        Angles {
            yaw: SHAKE * scalar::sin(PI * shake) * scalar::sin(2.0 * TAU * shake),
            pitch: -NOD * dip * dip * (0.4 + 0.6 * nod),
        }
    }

    #[inline]
    pub(super) fn step(&mut self, dt: f32) {
        if *self == Self::default() {
            return;
        }
        self.nod_s = scalar::clamp(self.nod_s - dt, 0.0, 2.0 * NOD_S);
        self.shake_s = scalar::clamp(self.shake_s - dt, 0.0, 2.0 * SHAKE_S);
    }

    #[cfg(feature = "serde")]
    pub(super) fn sum(&self) -> f32 {
        self.nod_s + self.shake_s
    }
}
