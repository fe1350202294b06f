//! A target that is too far round: the game is asked to turn the body, and if nothing comes of
//! that, the head gives up.
//!
//! ```text
//!  0°      15°                      82°     103°           180°     with the default limits
//!  ├────────┼────────────────────────┼────────┼──────────────┤
//!    done     asks while it helps       asks    asks, gives up
//! ```

use core::f32::consts::PI;

use rig_math::scalar;

use crate::aim::{Angles, Real, Situation, State};

/// A body that is within this of the target, 15°, has turned enough.
const FACING: f32 = 0.26;
/// A body that turns slower than this, 3° a second, is not answering.
const ANSWERING: f32 = 0.05;
/// It asks after this many seconds, so that a target on its way past turns nothing.
const HESITATION_S: f32 = 0.3;
/// For a target back within reach, it asks for only this many seconds without an answer.
const PATIENCE_S: f32 = 0.4;
/// A target must come this far back, 5°, to end what it began.
const MARGIN: f32 = 0.09;
/// A target straight behind stays on the side that it was on until it is this far across, 20°.
const ACROSS: f32 = 0.35;
/// Steeper than this, 80°, a target is overhead or underfoot, and no turn would help.
const STEEP: f32 = 1.4;
/// The head is sent no further round than this, 140°, so that it leads a turn to a target behind.
const FURTHEST: f32 = 2.44;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[repr(C)]
pub(crate) struct Strain<F> {
    /// The target's yaw while it is too far round or the body is turning to it; otherwise 0.
    pub(crate) yaw: F,
    /// For how many seconds that has been so, up to [`HESITATION_S`].
    pub(crate) lasted_s: F,
    /// For how many the body has not answered. Once the head has given up, it is negative: it
    /// tries again when the target has been bearable for that long.
    pub(crate) waited_s: F,
}

#[cfg(feature = "serde")]
impl Strain<f32> {
    /// The `waited_s` of a head that has just given up, under any settings.
    pub(crate) const GIVEN_UP_S: f32 = -60.0;
}

impl<F: Real> Strain<F> {
    /// Gives the angles to look along, for a target at `wanted`. Since the last step the body has
    /// `turned` so far to its left, and the target is so far `worth` turning it for.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        Situation { plan, request, posture, side, .. }: &Situation<'_, F>,
        state: &State<F>,
        wanted: Angles<F>,
        [turned, worth]: [F; 2],
    ) -> Angles<F> {
        let (config, settings) = (plan.config, plan.config.settings());
        // The neck starts to hold back here, and a sidelong look can be kept up to here.
        let limit = scalar::min(config.limits.side, plan.reach.unwrap_or(PI));
        let easy = scalar::max(limit - settings.soft_edge_deg.to_radians(), FACING + MARGIN);
        let bearable = limit + 0.5 * config.eye_limits.side;

        let flipped = request.is_camera & !side.sign.equals(state.side.sign);
        let was = self.only_if(!(request.is_new | flipped));
        let followed = was.yaw + (wanted.yaw - was.yaw).wrapped();
        let is_on = !was.yaw.is_zero();
        let yaw = F::pick(is_on & followed.abs().below(PI + ACROSS), followed, wanted.yaw);
        let (round, dt) = (yaw.abs(), yaw.splat(plan.dt));

        // A body that only sways loses more than it gains.
        let gained = turned * yaw.splat(1.0 / ANSWERING).copysign(yaw);
        let waiting = if plan.is_settling { yaw.splat(0.0) } else { dt };
        let waited_s = (was.waited_s + waiting - gained.max(-waiting).min(waiting * 2.0))
            .within(0.0, settings.give_up_s + PATIENCE_S);
        let is_beyond =
            round.above(bearable) & (side.sign.below(0.0) | posture.standing.above(0.5));
        let gives_up = is_beyond & !waited_s.below(settings.give_up_s);
        let rest_s = yaw.splat(-settings.give_up_s);
        let rested_s = (was.waited_s.max(rest_s) + dt).at_most(0.0);
        let rested_s = F::pick(round.below(bearable - MARGIN), rested_s, rest_s);
        let waited_s = F::pick(was.has_given_up(), rested_s, F::pick(gives_up, rest_s, waited_s));

        let margin = yaw.splat(MARGIN).only_if(is_on & !was.has_given_up());
        let is_turning = was.asks() & round.above(FACING) & waited_s.below(PATIENCE_S);
        let is_level = (wanted.pitch.abs() - margin).below(STEEP);
        let strains = ((round + margin).above(easy) | is_turning) & is_level & !request.is_none;

        let is_wanted = (request.weight * config.weight).above(0.0) & worth.above(0.5);
        let lasted_s = (was.lasted_s + dt).within(0.0, HESITATION_S);
        let lasted_s = lasted_s.only_if(is_wanted & posture.standing.above(0.5));
        *self = Self { yaw, lasted_s, waited_s }.only_if(strains);
        Angles { yaw: F::pick(strains, yaw.within(-FURTHEST, FURTHEST), wanted.yaw), ..wanted }
    }

    /// The radians that the game is asked to turn the body, to its left.
    #[inline]
    pub(crate) fn body_turn(&self) -> F {
        self.yaw.within(-PI, PI).only_if(self.asks())
    }

    #[inline(always)]
    pub(super) fn has_given_up(&self) -> F::Mask {
        self.waited_s.below(0.0)
    }

    #[inline(always)]
    pub(super) fn sum(self) -> F {
        self.yaw + self.lasted_s + self.waited_s
    }

    #[inline(always)]
    fn asks(&self) -> F::Mask {
        !self.lasted_s.below(HESITATION_S) & !self.has_given_up()
    }

    #[inline(always)]
    fn only_if(self, mask: F::Mask) -> Self {
        let Self { yaw, lasted_s, waited_s } = self;
        Self {
            yaw: yaw.only_if(mask),
            lasted_s: lasted_s.only_if(mask),
            waited_s: waited_s.only_if(mask),
        }
    }
}
