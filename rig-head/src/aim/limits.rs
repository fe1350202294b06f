//! How far a face or an eye may turn.

use core::f32::consts::FRAC_PI_2;

use rig_math::scalar;

use super::geometry::{Angles, Vector};
use super::real::{Real, TINY};

/// No lean lets the pitch nearer to straight up or down than this, 80°, where yaw means little.
const STEEPEST: f32 = 1.396_263_5;
/// A neck that is bent has less twist left. This bend, 130°, would leave none.
const SPENT_BEND: f32 = 2.27;

/// Limits on yaw and pitch, in radians.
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

/// The angles that [`Limits`] leave in the level frame.
#[derive(Clone, Copy)]
pub(crate) struct Window<'a, F> {
    limits: &'a Limits,
    pub(crate) side: F,
    pub(crate) low: F,
    pub(crate) high: F,
    /// Straight ahead of the chest, and the furthest that the joints' own limits reach from there.
    ahead: Angles<F>,
    reach: Option<f32>,
}

impl Limits {
    /// All that is in front.
    pub(crate) const FIELD_OF_VIEW: Self =
        Self { side: FRAC_PI_2, up: FRAC_PI_2, down: FRAC_PI_2, soft: 0.0, bend: 0.0, seam: 0.25 };

    pub(crate) fn new(side: f32, up: f32, down: f32, soft: f32) -> Self {
        let soft = [side, up, down].into_iter().fold(soft, scalar::min);
        let seam = scalar::min(0.5, scalar::cos(scalar::max(up, down) - soft));
        let bend = if soft > 1e-6 { 0.25 / soft } else { 0.0 };
        Self { side, up, down, soft, bend, seam: seam * seam }
    }

    /// The limits go with the chest, so one that leans `forward` leaves less room to look up and
    /// aside. The head then falls short, and stays level.
    #[inline(always)]
    pub(crate) fn window<F: Real>(&self, forward: F, reach: Option<f32>) -> Window<'_, F> {
        let spent = forward * (1.0 / SPENT_BEND);
        Window {
            limits: self,
            side: (-(spent * spent) + 1.0) * self.side,
            low: (-forward - self.down).within(-STEEPEST, STEEPEST),
            high: (-forward + self.up).within(-STEEPEST, STEEPEST),
            ahead: Angles { yaw: forward.splat(0.0), pitch: -forward },
            reach,
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn clamp<F: Real>(&self, Angles { yaw, pitch }: Angles<F>) -> Angles<F> {
        Angles { yaw: yaw.within(-self.side, self.side), pitch: pitch.within(-self.down, self.up) }
    }

    /// Yaw jumps across a seam that runs from overhead, down the back, to underfoot. This is 1 for
    /// a `direction` clear of it and 0 on it. Scaling yaw by it leaves nowhere that a small move of
    /// the target swings the head round.
    #[inline(always)]
    pub(super) fn off_seam<F: Real>(&self, direction: Vector<F>) -> F {
        let from_seam = direction.x * direction.x + direction.z * direction.z.at_least(0.0);
        (from_seam / (direction.dot(direction) * self.seam + TINY)).at_most(1.0)
    }
}

impl<F: Real> Window<'_, F> {
    /// The angles to take for those `wanted`, which are so far [`off_seam`](Limits::off_seam).
    #[inline(always)]
    pub(super) fn allow(&self, wanted: Angles<F>, off_seam: F) -> Angles<F> {
        let yaw = self.soften(wanted.yaw, -self.side, self.side) * off_seam;
        let angles = Angles { yaw, pitch: self.soften(wanted.pitch, self.low, self.high) };
        match self.reach {
            Some(reach) => self.ahead.toward(angles, yaw.splat(reach)),
            None => angles,
        }
    }

    /// A hard stop. It opens as tracking fades, to take in the angles of no turn at all.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn clamp(&self, Angles { yaw, pitch }: Angles<F>, fade: F) -> Angles<F> {
        let (low, high) = (self.low.min(self.low * fade), self.high.max(self.high * fade));
        Angles { yaw: yaw.max(-self.side).min(self.side), pitch: pitch.max(low).min(high) }
    }

    /// ```text
    /// limit |        ___-----    Each edge is a parabola that leaves the diagonal `soft` short of
    ///       |     .-'            the limit, and levels out `soft` past it.
    ///       |   /
    ///       | /
    ///       +----------------- wanted
    /// ```
    #[inline(always)]
    fn soften(&self, wanted: F, low: F, high: F) -> F {
        let Limits { soft, bend, .. } = *self.limits;
        let held = wanted.max(low - soft).min(high + soft);
        let over = held - held.max(low + soft).min(high - soft);
        held - over * (over.abs() * bend)
    }
}
