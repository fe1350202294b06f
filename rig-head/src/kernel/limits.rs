//! The angles that point a face or an eye at something, and the limits on them.

use rig_math::scalar;

use super::{
    geometry::{Angles, Vector},
    lanes::{Lanes, TINY, atan2},
};

/// Limits on yaw and pitch, in radians.
///
/// ```text
/// limit |        ___-----    The edge is a parabola that leaves the diagonal `soft` short of
///       |     .-'            the limit, and levels out `soft` past it.
///       |   /
///       | /
///       +----------------- wanted
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    pub(crate) side: f32,
    pub(crate) up: f32,
    pub(crate) down: f32,
    soft: f32,
    /// `1 / (4 soft)`.
    bend: f32,
    /// The squared sine of the angle from the seam within which yaw fades.
    seam: f32,
}

/// Where to look: as wanted, and within limits.
#[derive(Clone, Copy)]
pub(super) struct Bearing<F> {
    pub(super) wanted: Angles<F>,
    pub(super) allowed: Angles<F>,
    pub(super) distance_squared: F,
}

impl Limits {
    pub(crate) fn new(side: f32, up: f32, down: f32, soft: f32) -> Self {
        let soft = [side, up, down].into_iter().fold(soft, scalar::min);
        let seam = scalar::min(0.5, scalar::cos(scalar::max(up, down) - soft));
        let bend = if soft > 1e-6 { 0.25 / soft } else { 0.0 };
        Self { side, up, down, soft, bend, seam: seam * seam }
    }

    /// The bearing that puts `target` on the line of sight of an eye at `eye`. Both are measured
    /// from the pivot, and the eye turns with it.
    #[inline(always)]
    pub(super) fn bearing<F: Lanes>(&self, target: Vector<F>, eye: Vector<F>) -> Bearing<F> {
        let Vector { x, y, z } = target;
        let level_squared = x * x + z * z;
        let distance_squared = level_squared + y * y;
        // The line of sight is a tangent to the circle that the eye's offset sweeps. Turning the
        // target by that tangent's angle first leaves one arctangent for each axis.
        let level_ahead = (level_squared - eye.x * eye.x).at_least(0.0);
        let (level, ahead) =
            (level_ahead.root(), (level_ahead + y * y - eye.y * eye.y).at_least(0.0).root());
        let yaw = atan2(x * level - z * eye.x, z * level + x * eye.x);
        let pitch = atan2(y * ahead - level * eye.y, level * ahead + y * eye.y);

        // Yaw jumps across a seam that runs from overhead, down the back, to underfoot. Fading it
        // out near the seam leaves nowhere that a small move of the target swings the head round.
        let front = z.at_least(0.0);
        let clear = ((x * x + front * front) / (distance_squared * self.seam + TINY)).at_most(1.0);
        let vertical = F::pick(pitch.above(0.0), x.splat(self.up), x.splat(self.down));
        let allowed = Angles {
            yaw: self.soften(yaw, x.splat(self.side)) * clear,
            pitch: self.soften(pitch, vertical),
        };
        Bearing { wanted: Angles { yaw, pitch }, allowed, distance_squared }
    }

    #[inline(always)]
    pub(super) fn clamp<F: Lanes>(&self, angles: Angles<F>) -> Angles<F> {
        Angles {
            yaw: angles.yaw.within(-self.side, self.side),
            pitch: angles.pitch.within(-self.down, self.up),
        }
    }

    #[inline(always)]
    fn soften<F: Lanes>(&self, angle: F, limit: F) -> F {
        let size = angle.magnitude().least(limit + self.soft);
        let over = (size - (limit - self.soft)).at_least(0.0);
        (size - over * over * self.bend).with_sign_of(angle)
    }
}
