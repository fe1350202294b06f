//! From a key's numbers to a camera in the world, and back.

use rig_math::{Vec3, View, angle, ground, rotation, scalar};

use super::{ShotKey, boom::Boom, framing};
use crate::subject::Capsule;

/// What a key's numbers are measured from, at one moment of a playing shot. An editor draws keys
/// with it, and makes them from a camera of its own. See
/// [`FightCamera::key_space`](crate::FightCamera::key_space).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeySpace {
    /// The place that the key follows.
    pub(super) origin: Vec3,
    /// The yaw of the usual camera.
    pub(super) yaw: f32,
    pub(super) mirrored: bool,
    /// The cast's size over the one that the shot was composed for.
    pub(super) scale: f32,
    /// How many times further a narrow picture takes the eye.
    pub(super) back_off: f32,
    /// The attacker and the defender, and the picture's shape, for a key that frames them.
    pub(super) bodies: [Capsule; 2],
    pub(super) aspect: f32,
}

impl KeySpace {
    /// An attacker on the origin who faces +X.
    pub(super) const WORLD: Self = Self {
        origin: Vec3::new(0.0, 0.0, 0.0),
        yaw: 0.0,
        mirrored: false,
        scale: 1.0,
        back_off: 1.0,
        bodies: [Capsule::POINT; 2],
        aspect: 1.0,
    };

    /// The eye, rotation and lens of `key`, before blending, the stage and shake.
    #[must_use]
    pub fn view(&self, key: &ShotKey) -> View {
        framing::between(&[(*self, key); 2], 0.0).view()
    }

    /// The point that `key` looks at.
    #[must_use]
    pub fn focus_world(&self, key: &ShotKey) -> [f32; 3] {
        framing::between(&[(*self, key); 2], 0.0).focus.into()
    }

    /// `key`, changed to show `view`. Its focus moves to the nearest point on the line of sight, and
    /// its angles turn the shorter way. One that frames anyone goes on doing so, from the new angle.
    #[must_use]
    pub fn key_showing(&self, key: &ShotKey, view: &View) -> ShotKey {
        /// The focus stays this far ahead of the eye, in metres.
        const NEAREST: f32 = 0.1;
        let depth = scalar::max((self.boom(key).focus - view.eye).dot(&view.forward()), NEAREST);
        let offset = (view.eye + view.forward() * depth - self.origin) / self.scale;
        let (back, sign) = (ground::direction(self.yaw), self.sign());
        let forward = offset.dot(&ground::perpendicular(back)) * sign;

        let (yaw, pitch, roll) = rotation::to_yaw_pitch_roll(view.rotation);
        let turn = angle::delta(key.yaw_deg.to_radians(), (yaw - self.yaw) * sign);
        // Near straight up or down a roll undoes a yaw, and the two must go round together.
        let undoing = turn * scalar::sin(pitch);
        let twist = undoing + angle::delta(key.roll_deg.to_radians() + undoing, roll * sign);
        let top_down = scalar::clamp(-pitch.to_degrees(), -90.0, 90.0);
        key.focus(key.between, [forward, offset.y, offset.dot(&back)])
            .orbit(key.yaw_deg + turn.to_degrees(), top_down, depth / (self.scale * self.back_off))
            .lens(view.fov_y.to_degrees(), key.roll_deg + twist.to_degrees())
    }

    /// The camera of `key`, not yet backed off, nor made to frame anyone.
    pub(super) fn boom(&self, key: &ShotKey) -> Boom {
        let (key, sign) = (key.scaled(self.scale), self.sign());
        let (back, [forward, up, out]) = (ground::direction(self.yaw), key.offset_m);
        let offset = ground::perpendicular(back) * (forward * sign) + Vec3::y() * up + back * out;
        let focus = self.origin + offset;
        Boom {
            pivot: focus,
            focus,
            arm: Vec3::z() * key.distance_m,
            yaw: self.yaw + key.yaw_deg.to_radians() * sign,
            pitch: -key.top_down_deg.to_radians(),
            roll: key.roll_deg.to_radians() * sign,
            fov: key.fov_deg.to_radians(),
        }
    }

    fn sign(&self) -> f32 {
        if self.mirrored { -1.0 } else { 1.0 }
    }
}

impl ShotKey {
    pub(super) fn scaled(&self, by: f32) -> Self {
        let offset_m = self.offset_m.map(|metres| metres * by);
        Self { offset_m, distance_m: self.distance_m * by, ..*self }
    }
}
