//! Where a boom puts the eye on this stage, and what can be seen from there.

use rig_math::{Vec3, ground, scalar, vector};

use super::{
    CameraConfig, aim,
    booms::{self, Boom},
    confine,
    follow::Follow,
    ground::Ground,
    style::Stance,
    subjects::{Group, Member},
};
use crate::{FightAxis, Scene, Stage, placement::Placement, shot::Shown, soft, subject::Capsule};

/// The eye starts to slow down this far from a bound, in metres.
const CUSHION: f32 = 0.3;
/// Scenery narrower than this, in metres, is not worth moving for as it passes.
const NARROW: f32 = 0.45;
/// It must pass within this many seconds.
const PASSING_S: f32 = 0.25;
/// A near miss counts as this share of a hidden head.
const NEAR_MISS: f32 = 0.25;

/// All that making room reads in one step.
pub(super) struct Site<'a> {
    pub(super) config: &'a CameraConfig,
    pub(super) stage: &'a Stage<'a>,
    pub(super) group: &'a Group<'a>,
    /// How far the eye keeps from the stage.
    pub(super) radius: f32,
    /// How much of the picture is a shot's, which needs to see only its own pivot.
    pub(super) shot_weight: f32,
    /// How much of it is a shot's that does not frame both of its cast, and the cast of one that does.
    pub(super) looseness: f32,
    pub(super) cast: Option<&'a [Capsule; 2]>,
    /// The pivot and the eye on an open stage, and where they are heading.
    pub(super) now: [Vec3; 2],
    pub(super) ahead: [Vec3; 2],
    /// The yaw that is square to the axis, and how far the camera is short of it.
    pub(super) square: f32,
    lag: f32,
    /// How far it stands from that on purpose, and how much further than true sides allow it may.
    aside: f32,
    pub(super) slack: f32,
    /// The most that it may turn aside.
    pub(super) most_turn: f32,
    /// How far it may rise and tip, from 0 to 1. That would show what bounds on the picture hide.
    pub(super) freedom: f32,
    /// The height of ground that would hide a subject from an eye below it.
    pub(super) ground: f32,
    /// The slope that it allows for. From over a shoulder it is above any that can be walked.
    slope: Vec3,
}

impl<'a> Site<'a> {
    #[inline]
    pub(super) fn of(
        config: &'a CameraConfig,
        scene: &Scene<'a>,
        group: &'a Group<'a>,
        follow: &Follow,
        placement: &Placement,
        shots: &'a Shown,
    ) -> Self {
        let (shot_weight, Stance { behind, aside, orbit }) = (shots.weight, follow.stance);
        let Ground { low, high, .. } = follow.ground;
        // A camera that has been turned by hand is let off the picture's bounds, as a shot is.
        let let_off = || {
            scalar::max(
                shot_weight,
                scalar::smoothstep(scene.orbit[0].abs() + scene.orbit[1].abs()),
            )
        };
        // A locked axis is a side view: it does not turn, and its ledges hide nobody. Behind a fighter,
        // it is no use rising to the level of one who flies.
        let (is_locked, now) =
            (scene.axis.is_some_and(FightAxis::is_locked), [placement.pivot, placement.eye]);
        let (stage, mut ahead) = (scene.stage.unwrap_or(&Stage::OPEN), now);
        if stage.has_scenery() || stage.has_fading() {
            let destination = follow.destination(config);
            ahead = [0, 1].map(|end| destination[end].lerp(&now[end], shot_weight));
        } else {
            ahead[0] = follow.pivot.goal.lerp(&now[0], shot_weight);
        }
        Self {
            config,
            stage,
            group,
            radius: confine::clearance(config, placement.fov, scene.aspect),
            shot_weight,
            looseness: shots.looseness,
            cast: shots.cast.as_ref(),
            now,
            ahead,
            square: follow.turn.goal,
            lag: follow.turn.lag() * (1.0 - shot_weight),
            aside: aside * (1.0 - shot_weight),
            slack: follow.turn.slack + 3.0 * orbit.abs(),
            most_turn: if is_locked { 0.0 } else { config.settings.wall_turn_deg.to_radians() },
            freedom: if scene.picture().is_some() { let_off() } else { 1.0 },
            slope: group.slope * (1.0 - behind),
            ground: scalar::lerp(high.height, low.height, if is_locked { 1.0 } else { behind }),
        }
    }

    pub(super) fn allows(&self, boom: Boom) -> bool {
        (boom.turn == 0.0 || self.most_turn > 0.0) && (boom.rise == 0.0 || self.freedom > 0.0)
    }

    /// `boom`, turned no further from square than true sides allow.
    pub(super) fn keep_sides(&self, boom: Boom) -> Boom {
        let (way, most) = (1.0f32.copysign(boom.turn), scalar::max(self.most_turn, 1e-6));
        let room =
            scalar::max(aim::MOST_OFF_SQUARE + self.slack + way * (self.lag - self.aside), 0.0)
                / most;
        Boom { turn: way * soft::at_most(boom.turn.abs(), room, 0.5 * boom.turn.abs()), ..boom }
    }

    /// The radius of a line of sight. It is thin so that it starts clear of a wall that a subject
    /// leans on: engines disagree on what a sweep that starts in contact reports.
    pub(super) fn thin(&self) -> f32 {
        0.02 * self.config.scale
    }

    /// `boom`, brought in as far as the stage's bounds will require.
    pub(super) fn fit(&self, boom: Boom) -> Boom {
        let (pivot, arm) = (self.ahead[0], self.now[1] - self.now[0]);
        let arm = booms::turned(arm, self.lag + boom.turn * self.most_turn);
        let margin = self.radius + CUSHION * self.config.scale;
        let longer = 1.0 + margin / scalar::max(vector::length(arm), f32::EPSILON);
        let lost = (1.0 - self.stage.walls.reach(pivot, pivot + arm * longer)) * longer;
        Boom { squeeze: scalar::clamp(lost, boom.squeeze, 1.0), ..boom }
    }

    /// Where `boom` puts a camera from `pivot` to `open`, which scenery has `held` this far off.
    pub(super) fn eye(&self, [pivot, open]: [Vec3; 2], boom: Boom, held: Vec3) -> Vec3 {
        let (arm, cushion) = (open - pivot, CUSHION * self.config.scale);
        let swung = booms::turned(arm, boom.turn * self.most_turn) * (1.0 - boom.squeeze);
        let moved = swung - ground::flatten(arm) + held;
        let mut eye = self.stage.walls.confine(open + moved, self.radius, cushion);
        if eye != open || boom.rise != 0.0 {
            let distance = booms::level(eye - pivot);
            let risen = boom.rise * distance + booms::curve(arm, distance);
            eye.y += scalar::lerp(-arm.y * boom.squeeze, risen, self.freedom);
            eye.y = self.over_subjects(eye, vector::length(eye - open));
        }
        eye.y += self.over_ground(eye) * (1.0 - self.shot_weight);
        eye.y = self.stage.confine_height(eye.y, self.radius, cushion);
        eye
    }

    /// How far `eye` must rise to be above the ground, and above any slope that leads up to it.
    #[inline]
    pub(super) fn over_ground(&self, eye: Vec3) -> f32 {
        let (slope, cushion) = (self.slope, CUSHION * self.config.scale);
        let lift = |ground: f32| soft::excess(ground + self.radius - eye.y, cushion);
        let uphill = slope.dot(&(eye - self.now[0]));
        // The game's own scenery knows the ground better.
        if uphill <= 0.0 || self.stage.solid.is_some() {
            return lift(self.ground);
        }
        // It is a guess, so it gets a margin. Feet in the air give too high a ground, so it can
        // ask for little more than the slope adds.
        let grounds = self.group.bodies().map(|body| body.feet.y + slope.dot(&(eye - body.feet)));
        let on_slope =
            scalar::min(lift(grounds.fold(f32::MAX, scalar::min) + 0.25 * uphill), 1.5 * uphill);
        scalar::max(lift(self.ground), on_slope)
    }

    /// The height that takes `eye` over any subject it has been pushed into. It was `moved` this
    /// far by the stage; an eye that a shot put there on purpose is left alone.
    fn over_subjects(&self, eye: Vec3, moved: f32) -> f32 {
        let (mut height, pushed) = (eye.y, scalar::smoothstep(moved / (0.1 * self.config.scale)));
        for body in self.group.bodies() {
            // A hill over each subject, flat on top and as wide again in its slopes.
            let flat = body.radius + vector::length(body.lean) + self.radius;
            let share = 1.0 - scalar::smoothstep(booms::level(eye - body.feet) / flat - 1.0);
            let lift = body.feet.y + body.height + self.radius - eye.y;
            height = scalar::max(height, eye.y + lift * share * pushed);
        }
        height
    }

    /// The highest that scenery over the subjects lets the eye go.
    pub(super) fn headroom(&self) -> f32 {
        let (pivot, up) = (self.ahead[0], 2.0 * vector::length(self.ahead[1] - self.ahead[0]));
        pivot.y + up * self.stage.reach(pivot, pivot + Vec3::y() * up, self.thin())
            - 2.0 * self.radius
    }

    /// What must be seen of `body`: its head, hips and feet, or else a shot's pivot.
    pub(super) fn marks(&self, body: &Capsule) -> [Vec3; 3] {
        body.marks().map(|mark| mark.lerp(&self.now[0], self.looseness))
    }

    /// Whether every fighter's head can be seen from `eye`.
    pub(super) fn sees_heads(&self, eye: Vec3) -> bool {
        self.group.fighters().all(|fighter| {
            let head = self.marks(&fighter.body)[0];
            let short = vector::normalize_or(eye - head, Vec3::zeros()) * (2.5 * self.thin());
            self.stage.reach(eye, head + short, self.thin()) == 1.0
        })
    }

    /// Whether `eye`, which has them in sight, is inside scenery that has moved over it.
    pub(super) fn is_buried(&self, eye: Vec3) -> bool {
        let head = self.group.fighters().next().map(|fighter| self.marks(&fighter.body)[0]);
        head.is_some_and(|head| self.stage.reach(head, eye, 0.5 * self.thin()) < 1.0)
    }

    /// How many fighters will have this one of their [marks](Self::marks) hidden from `eye` after
    /// `time_s` seconds. Lines go out from the fighters, so an eye in a wall sees nobody.
    ///
    /// The goal is forgiven what is narrow and passing. A rival pays a little for a near miss.
    pub(super) fn hides(&self, eye: Vec3, part: usize, time_s: f32, is_goal: bool) -> f32 {
        // Fighters stop without warning, so they are trusted to go on only a little way.
        let onward = |velocity: Vec3, time_s: f32| {
            let way = ground::flatten(velocity) * (time_s * (1.0 - self.shot_weight));
            way / scalar::max(vector::length(way) / (NARROW * self.config.scale), 1.0)
        };
        let fighters = self.group.fighters();
        let count = fighters.clone().count() as f32;
        let velocity: Vec3 = fighters.clone().map(|fighter| fighter.velocity / count).sum();
        let (eye, passing) = (eye + onward(velocity, time_s), onward(velocity, PASSING_S));
        let hides = |fighter: &Member| {
            let mark = self.marks(&fighter.body)[part] + onward(fighter.velocity, time_s);
            let (way, thin) = (vector::normalize_or(eye - mark, Vec3::zeros()), self.thin());
            // The line after they have all gone on this many passing strides.
            let is_blocked = |strides: f32, radius: f32| {
                let from = mark + onward(fighter.velocity, PASSING_S) * strides;
                let to = eye + passing * strides + way * (self.radius - radius);
                self.stage.reach(from + way * (2.0 * (radius - thin)), to, radius) < 1.0
            };
            if !is_blocked(0.0, thin) {
                return NEAR_MISS
                    * f32::from(!is_goal && part == 0 && is_blocked(0.0, self.radius));
            }
            let may_pass = is_goal && time_s > 0.0 && passing != Vec3::zeros();
            f32::from(!may_pass || is_blocked(1.0, thin) || is_blocked(-1.0, thin))
        };
        fighters.map(hides).sum()
    }
}
