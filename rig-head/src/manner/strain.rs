//! A target that is too far round: the game is asked to turn the body, and if nothing comes of
//! that, the head gives up.
//!
//! ```text
//!  0°      15°                      82°     103°           180°     with the default limits
//!  ├────────┼────────────────────────┼────────┼──────────────┤
//!    done     asks while it helps       asks    asks, gives up
//! ```

use core::f32::consts::PI;

use rig_math::{angle, scalar};

use crate::aim::{Angles, Plan};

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
pub(crate) struct Strain {
    /// The target's yaw while it is too far round or the body is turning to it; otherwise 0.
    yaw: f32,
    /// For how many seconds that has been so, up to [`HESITATION_S`].
    lasted_s: f32,
    /// For how many the body has not answered.
    waited_s: f32,
    pub(super) has_given_up: bool,
}

impl Strain {
    /// For a first step, which does not hesitate.
    pub(super) fn settled() -> Self {
        Self { lasted_s: HESITATION_S, ..Self::default() }
    }

    /// Gives the angles to look along, for a target at `wanted`. Since the last step the body has
    /// `turned` so far to its left, or with `None` it cannot be asked to.
    pub(super) fn step(
        &mut self,
        plan: &Plan<'_>,
        wanted: Angles<f32>,
        turned: Option<f32>,
        dt: f32,
    ) -> Angles<f32> {
        let (config, settings, is_on) = (plan.config, plan.config.settings(), self.yaw != 0.0);
        let followed = self.yaw + angle::delta(self.yaw, wanted.yaw);
        let yaw = if followed.abs() < PI + ACROSS { followed } else { wanted.yaw };
        // The neck starts to hold back here, and a sidelong look can be kept up to here.
        let side = scalar::min(config.limits.side, plan.reach.unwrap_or(PI));
        let easy = scalar::max(side - settings.soft_edge_deg.to_radians(), FACING + MARGIN);
        let bearable = side + 0.5 * config.eye_limits.side;

        let gained = turned.map_or(0.0, |turned| turned * 1f32.copysign(yaw));
        // A body that only sways loses more than it gains.
        let answered = scalar::clamp(gained / ANSWERING, -dt, 2.0 * dt);
        let longest = settings.give_up_s + PATIENCE_S;
        self.waited_s = scalar::clamp(self.waited_s + dt - answered, 0.0, longest);

        let margin = if is_on { MARGIN } else { 0.0 };
        let is_far = yaw.abs() > easy - margin;
        let is_turning =
            self.body_turn() != 0.0 && yaw.abs() > FACING && self.waited_s < PATIENCE_S;
        if wanted.pitch.abs() > STEEP + margin || !(is_far || is_turning) {
            *self = Self::default();
            return wanted;
        }
        let is_tired = settings.give_up_s > 0.0 && self.waited_s >= settings.give_up_s;
        self.has_given_up |= is_tired && yaw.abs() > bearable;
        self.yaw = yaw;
        self.lasted_s =
            turned.map_or(0.0, |_| scalar::clamp(self.lasted_s + dt, 0.0, HESITATION_S));
        Angles { yaw: scalar::clamp(yaw, -FURTHEST, FURTHEST), ..wanted }
    }

    /// The radians that the game is asked to turn the body, to its left.
    pub(crate) fn body_turn(&self) -> f32 {
        let asks = self.lasted_s >= HESITATION_S && !self.has_given_up;
        if asks { scalar::clamp(self.yaw, -PI, PI) } else { 0.0 }
    }

    pub(super) fn sum(&self) -> f32 {
        self.yaw + self.lasted_s + self.waited_s
    }
}
