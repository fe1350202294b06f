//! Choosing what to look at.

#[cfg(feature = "alloc")]
mod interests;
mod watcher;

use rig_math::{Transform, Vec3, rotation, scalar};

use crate::aim::Angles;
use crate::random::{Random, count_down};
use crate::{HeadConfig, HeadRig, Target};
#[cfg(feature = "alloc")]
pub use interests::Interests;
pub(crate) use watcher::{Field, Watcher};

/// Times vary this much about their settings.
const SPREAD: [f32; 2] = [0.5, 1.5];
/// What was just looked at draws this much when it is time to choose again.
const STALE: f32 = 0.3;
/// Something takes the attention at once if it draws this many times what the best did before.
const STARTLING: f32 = 2.0;
/// A look away goes 20° to 40° aside of the interest, or of 57° if that is further round, and from
/// 15° below it to 5° above.
const AWAY_YAW: [f32; 2] = [0.35, 0.7];
const AWAY_PITCH: [f32; 2] = [-0.26, 0.09];

/// Something that a character may choose to look at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interest {
    target: Target,
    priority: f32,
    /// The id of the driver that never chooses it.
    owner: Option<u16>,
}

impl Interest {
    /// A target with a priority of 1. `id` tells it from the others from step to step, and becomes
    /// the target's. Only a point draws less with distance: the player sees from a camera however
    /// far off it is.
    #[must_use]
    pub fn new(id: u16, target: Target) -> Self {
        Self {
            target: target.id(id),
            priority: 1.0,
            owner: target.is_face.then_some(target.key.id),
        }
    }

    /// The same, drawing this many times as much. With 0 it is never chosen.
    #[must_use]
    pub fn priority(self, priority: f32) -> Self {
        Self { priority, ..self }
    }

    /// The same, as a part of the character whose `HeadDriver` has this id, which never chooses it. A
    /// driver's face is its own already.
    #[must_use]
    pub fn owner(self, owner: u16) -> Self {
        Self { owner: Some(owner), ..self }
    }

    fn id(&self) -> u16 {
        self.target.key.id
    }
}

/// The state of a character's choice among points of [`Interest`]. It gives the [`Target`] for a
/// [`Head`](crate::Head) or a [`HeadTracker`](crate::HeadTracker).
///
/// An interest draws by its priority, and less with distance and with its angle from the body's
/// facing. The character dwells on one, chooses again by lot, and looks away now and then.
///
/// ```
/// # use rig_head::*;
/// # let rig = HeadRig::builder([RigJoint::new(0, Role::Head, Transform::IDENTITY)]).build()?;
/// let (config, mut attention) = (Preset::Natural.config(), Attention::new(7));
/// let interests = [
///     Interest::new(1, Target::point([1.0, 0.0, 3.0])).priority(2.0),
///     Interest::new(2, Target::point([0.0, 0.0, -3.0])), // Behind, and so unnoticed.
/// ];
/// let target = attention.step(&config, &rig, Transform::IDENTITY, &interests, 1.0 / 60.0);
/// assert_eq!((attention.chosen(), target), (Some(1), Target::point([1.0, 0.0, 3.0]).id(1)));
/// # Ok::<(), RigError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
pub struct Attention {
    version: rig_math::Version<1>,
    random: Random,
    chosen: Option<u16>,
    /// The most that anything drew at that choice.
    strongest: f32,
    /// How many times `dwell_s` it has left.
    dwell_left: f32,
    /// The yaw and pitch of a look away from the body's facing, while there is one.
    away: Option<[f32; 2]>,
    /// How many times `look_away_s` that has left, or else how many of `look_away_every_s` to go.
    away_left: f32,
}

impl Default for Attention {
    fn default() -> Self {
        Self::new(0)
    }
}

impl Attention {
    /// A character who has noticed nothing yet. Those with different seeds choose differently.
    #[must_use]
    pub fn new(seed: u32) -> Self {
        // A head with the same seed has another stream.
        let mut random = Random::new(!seed);
        let away_left = random.between([0.2, SPREAD[1]]);
        let version = rig_math::Version;
        Self {
            version,
            random,
            chosen: None,
            strongest: 0.0,
            dwell_left: 0.0,
            away: None,
            away_left,
        }
    }

    /// The id of the interest that it is with, even while it looks away.
    #[must_use]
    pub fn chosen(&self) -> Option<u16> {
        self.chosen
    }

    /// Advances by `dt` seconds, and gives what to look at: [`Target::NONE`] if nothing is noticed.
    ///
    /// An interest that is not finite is not noticed, and a bad `dt` counts as no time.
    pub fn step(
        &mut self,
        config: &HeadConfig,
        rig: &HeadRig,
        body: Transform,
        interests: &[Interest],
        dt: f32,
    ) -> Target {
        let watcher = Watcher::new(config, rig, body, None);
        self.step_in(&watcher, &interests, true, dt)
    }

    /// A step among the interests of any `field`. It looks away now and then if it `wanders`.
    pub(crate) fn step_in(
        &mut self,
        watcher: &Watcher<'_>,
        field: &dyn Field,
        wanders: bool,
        dt: f32,
    ) -> Target {
        let dt = if dt.is_finite() { scalar::clamp(dt, 0.0, 3600.0) } else { 0.0 };
        let Some(Interest { target, .. }) = self.choose(watcher, field, dt) else {
            (self.chosen, self.away, self.dwell_left) = (None, None, 0.0);
            return Target::NONE;
        };
        self.chosen = Some(target.key.id);
        if wanders && watcher.config.settings().look_away_every_s > 0.0 {
            self.wander(watcher, &target, dt);
        } else {
            self.away = None;
        }
        let Some([yaw, pitch]) = self.away else { return target };
        let aside = watcher.direction(rotation::from_yaw_pitch_roll(yaw, -pitch, 0.0) * Vec3::z());
        // Another id makes it a switch even from a direction.
        Target::direction(aside).id(!target.key.id).weight(target.weight)
    }

    fn choose(&mut self, watcher: &Watcher<'_>, field: &dyn Field, dt: f32) -> Option<Interest> {
        let (chosen, random) = (self.chosen, &mut self.random);
        let draw = |interest: &Interest| watcher.draw(interest, Some(interest.id()) == chosen);
        let current = chosen.and_then(|id| field.find(id)).filter(|it| draw(it) > 0.0);
        let mut is_due = false;
        self.dwell_left = scalar::clamp(self.dwell_left, 0.0, SPREAD[1]);
        if current.is_some() {
            count_down(&mut self.dwell_left, dt / watcher.config.settings().dwell_s, || {
                is_due = true;
                random.between(SPREAD)
            });
        }

        // While it dwells, nothing matters but what would startle it.
        let (startling, is_dwelling) = (STARTLING * self.strongest, current.is_some() && !is_due);
        let (lot, mut best, mut winner) = (*random, Leader::default(), Leader::default());
        field.visit(watcher, if is_dwelling { startling } else { 0.0 }, &mut |interest| {
            // In the lot each has the square of its draw, so the strong mostly win.
            let (draw, is_stale) = (draw(interest), Some(interest.id()) == chosen);
            let odds = draw * if is_stale { STALE } else { 1.0 };
            best.offer(interest, draw);
            winner.offer(interest, odds / scalar::sqrt(lot.wait_of(interest.id())));
        });
        let is_other = best.interest.is_some_and(|it| Some(it.id()) != chosen);
        let is_startled = current.is_some() && is_other && best.score > startling;
        if is_dwelling && !is_startled {
            return current;
        }
        let (choice, dwell) = (best.interest?, random.between(SPREAD));
        self.strongest = best.score;
        if !is_due {
            self.dwell_left = dwell;
        }
        self.away.take_if(|_| is_startled);
        winner.interest.filter(|_| !is_startled).or(Some(choice))
    }

    /// Starts and ends looks away from `target`.
    fn wander(&mut self, watcher: &Watcher<'_>, target: &Target, dt: f32) {
        let (settings, Self { random, away, away_left, .. }) = (watcher.config.settings(), self);
        let span_s = |away: &Option<_>| match away {
            Some(_) => settings.look_away_s,
            None => scalar::max(settings.look_away_every_s, 1e-3),
        };
        let mut left_s = scalar::clamp(*away_left, 0.0, SPREAD[1]) * span_s(away);
        count_down(&mut left_s, dt, || {
            // It goes back toward the front, or either way from an interest that is there.
            let Angles { yaw, pitch } = watcher.see(target).0;
            let side = yaw + random.between([-AWAY_YAW[0], AWAY_YAW[0]]);
            let yaw = scalar::clamp(yaw, -1.0, 1.0) - random.between(AWAY_YAW).copysign(side);
            *away = away.xor(Some([yaw, pitch + random.between(AWAY_PITCH)]));
            random.between(SPREAD) * span_s(away)
        });
        *away_left = left_s / span_s(away);
    }
}

/// The interest with the highest score above 0, whatever the order that they are offered in.
#[derive(Default)]
struct Leader {
    interest: Option<Interest>,
    score: f32,
}

impl Leader {
    fn offer(&mut self, interest: &Interest, score: f32) {
        let wins_tie = || self.interest.is_some_and(|it| interest.id() < it.id());
        if score > self.score || score == self.score && wins_tie() {
            *self = Self { interest: Some(*interest), score };
        }
    }
}
