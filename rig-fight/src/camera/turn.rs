//! The yaw: one spring, whose lag is shown through a soft bound so that the sides never look
//! swapped, and never whips.

use core::f32::consts::PI;

use rig_anim::{Spring, damp};
use rig_math::{angle, scalar};

use super::{
    CameraConfig,
    follower::Follower,
    offset::{self, Glide},
};
use crate::{FightAxis, soft};

const DEGREE: f32 = PI / 180.0;
/// A wanted yaw that jumps further than this is met with a cut. The axis itself turns at most a
/// little over 90° in a step, unless a side is forced or the viewpoint changes.
const CUT_ANGLE: f32 = 140.0 * DEGREE;
/// The greatest acceleration, in rad/s², unless true sides need more.
const HARDEST: f32 = 5400.0 * DEGREE;
/// No sidestep turns the axis faster than this, in rad/s. More is a jump.
const FASTEST: f32 = 2000.0 * DEGREE;
/// The axis freezes on whatever jitter it saw as the fighters began to overlap. An error this
/// small is then not worth turning for.
const OVERLAP_TOLERANCE: f32 = 4.0 * DEGREE;
/// The camera shows where the spring will be in this share of a half-life. That cuts the lag by more
/// than it adds to the acceleration, and under 0.6 it cannot overshoot.
const LEAD: f32 = 0.23;
/// The bound on the lag starts to act at this share of it short of the limit.
const CUSHION: f32 = 0.38;
/// The fastest that a free turn goes round, in rad/s; and that it sweeps past the subjects, in m/s.
const LEISURELY: [f32; 2] = [220.0 * DEGREE, 12.0];
/// The slack of a free turn is taken in with this half-life, in seconds.
const TIGHTENING_S: f32 = 0.35;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Turn {
    /// The yaw that is wanted, within -π..=π. The rest are not wrapped, so they may trail it by
    /// any angle.
    pub(super) goal: f32,
    /// The spring's offset from the goal: what the axis has jumped by, or turned by while it was held.
    pub(super) held: Spring<f32>,
    pub(super) spring: Follower<f32>,
    pub(super) glide: Glide,
    pub(super) was_held: bool,
    /// How much further it may lag than true sides allow, while it is free and for a little after.
    pub(super) slack: f32,
}

impl Turn {
    pub(super) fn at_rest(yaw: f32) -> Self {
        let goal = angle::wrap_signed(yaw);
        let (spring, glide) = (Follower::at_rest(goal), Glide::at_rest(goal));
        Self { goal, spring, glide, ..Self::default() }
    }

    pub(super) fn yaw(&self) -> f32 {
        angle::wrap_signed(self.glide.shown.value)
    }

    /// How far the camera is short of the goal.
    pub(super) fn lag(&self) -> f32 {
        self.goal - self.glide.shown.value
    }

    pub(super) fn needs_cut(&self, wanted: f32) -> bool {
        angle::smallest_difference(self.goal, wanted) > CUT_ANGLE && self.slack < PI
    }

    /// Lets the next turn take its time, however far it is.
    pub(super) fn free(&mut self) {
        self.slack = PI;
    }

    /// Whether the bound on the lag is acting.
    pub(super) fn is_bound(&self, config: &CameraConfig) -> bool {
        self.lag().abs() - self.slack > (1.0 - CUSHION) * config.settings.max_lag_deg.to_radians()
    }

    /// `axis` is the one that `wanted` is square to. The camera stands `aside` of the yaw that this gives.
    /// The subjects are up to `spread` from their middle.
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        axis: Option<&FightAxis>,
        [wanted, aside, spread]: [f32; 3],
        dt: f32,
    ) {
        let is_overlapping = axis.is_some_and(|axis| axis.is_overlapping());
        let is_jitter =
            is_overlapping && angle::smallest_difference(self.yaw(), wanted) < OVERLAP_TOLERANCE;
        let mut turn = angle::delta(self.goal, if is_jitter { self.yaw() } else { wanted });
        let stride = || scalar::min(LEISURELY[0], LEISURELY[1] * config.scale / spread) * dt;
        let is_on_its_way = self.slack == PI && turn.abs() > stride();
        if is_on_its_way {
            turn = stride().copysign(turn);
        }
        let goal = self.goal + turn;

        self.held.value -= if self.was_held || turn.abs() > FASTEST * dt { turn } else { 0.0 };
        self.was_held = is_overlapping || axis.is_some_and(|axis| axis.is_passing());
        let (half_life, jumped) = (config.settings.turn_half_life_s, self.held.value.abs());
        offset::decay(&mut self.held, half_life, dt);

        self.spring.follow(goal + self.held.value, half_life, dt);
        let Spring { value, velocity } = self.spring.spring;
        let free = value + velocity * (LEAD * half_life);
        let usual = config.settings.max_lag_deg.to_radians();
        let furthest = 0.5 * (usual + 90.0 * DEGREE);
        let limit = scalar::min(usual + jumped, furthest) + self.slack;
        // It is the camera that must stay near square, wherever it stands.
        let middle = scalar::clamp(aside, -0.5 * limit, 0.5 * limit);
        let path =
            goal - soft::within(goal - free, middle - limit, middle + limit, CUSHION * limit);

        // Fighters who have just come out of a hold are still one behind the other on screen.
        let has_sides = axis.is_some() && jumped < OVERLAP_TOLERANCE;
        let reach = furthest + self.slack;
        self.glide.step(config, path, [HARDEST, dt], |yaw| match has_sides {
            true => scalar::clamp(yaw, goal - aside - reach, goal - aside + reach),
            false => yaw,
        });
        // However hard true sides have pushed it, it must be able to stop in time.
        let fastest = scalar::sqrt(2.0 * HARDEST * furthest);
        self.glide.shown.velocity = scalar::clamp(self.glide.shown.velocity, -fastest, fastest);
        if self.slack > 0.0 && !is_on_its_way {
            self.slack = scalar::max(damp(self.slack, -DEGREE, TIGHTENING_S, dt), 0.0);
        }
        self.goal = angle::wrap_signed(goal);
        self.spring.shift(self.goal - goal);
        self.glide.shown.value += self.goal - goal;
    }
}
