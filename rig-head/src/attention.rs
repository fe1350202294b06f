//! Choosing what to look at.

use rig_math::{Transform, Vec3, rotation, scalar, vector};

use crate::aim::Angles;
use crate::random::Random;
use crate::target::Kind;
use crate::{HeadConfig, HeadRig, Target};

/// Times vary this much about their settings.
const SPREAD: [f32; 2] = [0.5, 1.5];
/// What was just looked at draws this much when it is time to choose again.
const STALE: f32 = 0.3;
/// Something takes the attention at once if it draws this many times what the best did before.
const STARTLING: f32 = 2.0;
/// A camera is looked along from behind, so at any angle it draws at least this much.
const CAMERA_BEHIND: f32 = 0.5;
/// A look away goes 20° to 40° aside of the interest, or of 57° if that is further round, and from
/// 15° below it to 5° above.
const AWAY_YAW: [f32; 2] = [0.35, 0.7];
const AWAY_PITCH: [f32; 2] = [-0.26, 0.09];

/// Something that a character may choose to look at.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Interest {
    target: Target,
    priority: f32,
}

impl Interest {
    /// A target with a priority of 1. `id` tells it from the others from step to step, and becomes
    /// the target's. Only a point draws less with distance: the player sees from a camera however
    /// far off it is.
    #[must_use]
    pub fn new(id: u16, target: Target) -> Self {
        Self { target: target.id(id), priority: 1.0 }
    }

    /// The same, drawing this many times as much. With 0 it is never chosen.
    #[must_use]
    pub fn priority(self, priority: f32) -> Self {
        Self { priority, ..self }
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
        let dt = if dt.is_finite() { scalar::clamp(dt, 0.0, 3600.0) } else { 0.0 };
        let watcher = Watcher { config, rig, body };
        self.dwell_left = scalar::min(self.dwell_left, SPREAD[1]) - dt / config.settings().dwell_s;
        let Some(interest) = self.choose(&watcher, interests) else {
            (self.chosen, self.away, self.dwell_left) = (None, None, 0.0);
            return Target::NONE;
        };
        self.chosen = Some(interest.target.key.id);
        self.wander(config, watcher.see(&interest.target).0, dt);
        let Some([yaw, pitch]) = self.away else { return interest.target };
        let aside =
            rig.layout.upright * rotation::from_yaw_pitch_roll(yaw, -pitch, 0.0) * Vec3::z();
        // Another id makes it a switch even from a direction.
        let away = Target::direction(body.transform_vector(aside)).id(!interest.target.key.id);
        away.weight(interest.target.weight)
    }

    fn choose<'a>(
        &mut self,
        watcher: &Watcher<'_>,
        interests: &'a [Interest],
    ) -> Option<&'a Interest> {
        let noticed = || interests.iter().map(|it| (it, watcher.draw(it))).filter(|it| it.1 > 0.0);
        let chosen = self.chosen;
        let is_current = |interest: &Interest| Some(interest.target.key.id) == chosen;
        let (mut current, mut best) = (None, None::<(&Interest, f32)>);
        for (interest, draw) in noticed() {
            current = current.or(Some(interest).filter(|it| is_current(it)));
            best = best.filter(|best| best.1 >= draw).or(Some((interest, draw)));
        }
        let (best, most) = best?;
        let is_startled =
            current.is_some() && !is_current(best) && most > STARTLING * self.strongest;
        if current.is_some() && self.dwell_left > 0.0 && !is_startled {
            return current;
        }
        (self.strongest, self.dwell_left) = (most, self.random.between(SPREAD));
        if is_startled {
            self.away = None;
            return Some(best);
        }
        // One lot, in which each has the square of its draw, so the strong mostly win.
        let (mut total, mut winner) = (0.0, best);
        for (interest, draw) in noticed() {
            let odds = draw / most * if is_current(interest) { STALE } else { 1.0 };
            total += odds * odds;
            if self.random.between([0.0, total]) < odds * odds {
                winner = interest;
            }
        }
        Some(winner)
    }

    /// Starts and ends looks away from an interest that is at `angles`.
    fn wander(&mut self, config: &HeadConfig, angles: Angles<f32>, dt: f32) {
        let settings = config.settings();
        if settings.look_away_every_s == 0.0 {
            self.away = None;
            return;
        }
        let span_s =
            if self.away.is_some() { settings.look_away_s } else { settings.look_away_every_s };
        self.away_left = scalar::min(self.away_left, SPREAD[1]) - dt / span_s;
        if self.away_left <= 0.0 {
            // It goes back toward the front, or either way from an interest that is there.
            let side = angles.yaw + self.random.between([-AWAY_YAW[0], AWAY_YAW[0]]);
            let yaw =
                scalar::clamp(angles.yaw, -1.0, 1.0) - self.random.between(AWAY_YAW).copysign(side);
            self.away = self.away.xor(Some([yaw, angles.pitch + self.random.between(AWAY_PITCH)]));
            self.away_left = self.random.between(SPREAD);
        }
    }
}

/// A character, as far as noticing things goes.
struct Watcher<'a> {
    config: &'a HeadConfig,
    rig: &'a HeadRig,
    body: Transform,
}

impl Watcher<'_> {
    /// A target's angles from the body's facing, and a point's distance in world units.
    fn see(&self, target: &Target) -> (Angles<f32>, f32) {
        let is_direction = target.key.kind == Kind::Direction;
        let offset =
            Vec3::from(target.position) - self.body.transform_point(self.rig.layout.eye_at_rest);
        let way = if is_direction { target.forward.into() } else { offset };
        let in_model = (self.body.rotation.inverse() * way).component_div(&self.body.scale);
        let angles = Angles::of((self.rig.layout.upright.inverse() * in_model).into());
        (angles, if target.key.kind == Kind::Point { vector::length(offset) } else { 0.0 })
    }

    /// How strongly an interest draws the attention; 0 if it is not noticed.
    fn draw(&self, Interest { target, priority }: &Interest) -> f32 {
        let (settings, (angles, distance)) = (self.config.settings(), self.see(target));
        let (far, aside) = (
            distance / settings.notice_within_m,
            angles.yaw.to_degrees() / settings.notice_within_deg,
        );
        let least = if target.key.kind == Kind::Camera { CAMERA_BEHIND } else { 0.0 };
        let draw = priority * scalar::max(1.0 - aside * aside, least) / (1.0 + 25.0 * far * far);
        let is_sound =
            (draw + angles.sum() + target.weight + Vec3::from(target.forward).sum()).is_finite();
        if is_sound && far <= 1.0 && target.key.kind != Kind::None { draw } else { 0.0 }
    }
}
