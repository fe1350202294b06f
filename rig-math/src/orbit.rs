use core::f32::consts::FRAC_PI_2;

use crate::{Vec3, ground, scalar, vector};

/// A camera's place on a sphere around its target, with the angles of a Babylon.js orbit camera.
///
/// Positions are right-handed, so the same three numbers give the same picture as in Babylon.js;
/// [`babylon::point`](crate::babylon::point) gives that engine's own coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Orbit {
    /// The longitude in radians: 0 is on +X, and -π/2 is on +Z, in front of an unturned character.
    pub alpha: f32,
    /// The angle down from +Y in radians: 0 is overhead and π/2 is level.
    pub beta: f32,
    /// The distance from the target.
    pub radius: f32,
}

impl Orbit {
    /// An orbit from its longitude, its angle down from overhead and its radius.
    #[must_use]
    pub const fn new(alpha: f32, beta: f32, radius: f32) -> Self {
        Self { alpha, beta, radius }
    }

    /// The orbit that puts a camera at `position`, with `alpha` in -π..=π.
    ///
    /// Straight above or below the target, `alpha` is 0. On the target, `beta` is also level.
    #[must_use]
    pub fn from_position(position: impl Into<[f32; 3]>, target: impl Into<[f32; 3]>) -> Self {
        let offset = vector::from_xyz(position) - vector::from_xyz(target);
        let Some(unit) = vector::try_normalize(offset) else {
            return Self::new(0.0, FRAC_PI_2, 0.0);
        };
        Self {
            alpha: ground::signed_angle(Vec3::x(), unit),
            beta: scalar::atan2(vector::length(ground::flatten(unit)), unit.y),
            radius: offset.dot(&unit),
        }
    }

    /// Where the camera is when it orbits `target`.
    #[must_use]
    pub fn position(&self, target: impl Into<[f32; 3]>) -> Vec3 {
        let (sin_alpha, cos_alpha) = scalar::sin_cos(self.alpha);
        let (sin_beta, cos_beta) = scalar::sin_cos(self.beta);
        let unit = Vec3::new(cos_alpha * sin_beta, cos_beta, -sin_alpha * sin_beta);
        vector::from_xyz(target) + unit * self.radius
    }
}
