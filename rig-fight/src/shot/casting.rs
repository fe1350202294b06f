//! What a shot takes from its cast: their sides and sizes as it starts, and their places after.

use core::f32::consts::PI;

use rig_anim::Spring;
use rig_math::{Vec3, ground, scalar};

use super::{
    Cast, KeySpace, Set, Shot, ShotKey,
    boom::Boom,
    director::{Frame, SCALES},
    framing,
    path::Span,
};
use crate::{Player, Side, Subject, sound, subject::Capsule};

/// How fast a blend that is made longer goes round, in rad/s.
pub(super) const SWING: f32 = 2.5;

/// The attacker and the defender in one step.
pub(super) struct Pair<'a> {
    set: &'a Set<'a>,
    indices: [usize; 2],
    subjects: [&'a Subject; 2],
}

impl<'a> Pair<'a> {
    pub(super) fn of(cast: Cast, set: &'a Set<'a>) -> Option<Self> {
        let last = set.subjects.len().checked_sub(1)?;
        let indices = [cast.attacker, cast.defender].map(|index| usize::from(index).min(last));
        Some(Self { set, indices, subjects: indices.map(|index| &set.subjects[index]) })
    }

    /// How `shot` lies in the world if it starts now.
    pub(super) fn lay_out(&self, shot: &Shot) -> Frame {
        let (set, player) = (self.set, Player::BOTH.get(self.indices[0]));
        let right = ground::perpendicular(ground::direction(set.yaw));
        let is_on_right = self.facing().dot(&right) < 0.0;
        let scale = |subject: &Subject| match subject.body.stature() {
            Some(metres) if shot.cast_height_m > 0.0 => {
                scalar::clamp(metres / shot.cast_height_m, *SCALES.start(), *SCALES.end())
            }
            _ => 1.0,
        };
        let began_on: Option<Side> = set.axis.zip(player).map(|(axis, &player)| axis.side(player));
        Frame {
            yaw: set.yaw + if is_on_right && !shot.mirror { PI } else { 0.0 },
            mirrored: is_on_right && shot.mirror,
            swing: 0.0,
            fixed_feet: shot.fixed.then(|| self.feet()),
            scales: self.subjects.map(scale),
            end_side: began_on.and_then(|side| shot.end_side.side(side)),
            trail: None,
            given: Spring::default(),
            longer_s: [set.away / SWING; 2],
        }
    }

    /// The way that the attacker faces.
    fn facing(&self) -> Vec3 {
        let ([mut attacker, defender], subjects) = (self.indices, self.set.subjects);
        // A ball or a weightless marker, such as a fist, may be past the player that it strikes.
        // It has the side of that player's opponent.
        let is_marker = !subjects[attacker].counts() || subjects[attacker].body.stature().is_none();
        if let Some(struck) = Player::BOTH.get(defender).filter(|_| attacker >= 2 && is_marker) {
            attacker = struck.opponent().index();
        }
        match (self.set.axis, Player::BOTH.get(attacker)) {
            // Where the players overlap, only the axis knows who is on which side.
            (Some(axis), Some(&player)) if axis.is_overlapping() => {
                axis.forward_world(player).into()
            }
            _ => subjects[defender].body.feet - subjects[attacker].body.feet,
        }
    }

    pub(super) fn bodies(&self) -> [Capsule; 2] {
        self.subjects.map(|subject| subject.body)
    }

    fn feet(&self) -> [Vec3; 2] {
        self.subjects.map(|subject| subject.body.feet)
    }

    /// Each one's point that `key` follows, where the scene gives it.
    fn points(&self, key: &ShotKey) -> [Option<Vec3>; 2] {
        let (points, name) = (self.set.shots.points, key.point.as_str());
        self.indices.map(|index| {
            let point = points.iter().find(|point| point.subject == index && point.name == name);
            point.map(|point| point.position).filter(|&at| sound::is_usable_point(at))
        })
    }

    /// Whether `key` follows a point that the scene does not give.
    pub(super) fn lacks_point(&self, key: &ShotKey) -> bool {
        !key.point.is_empty() && {
            let [attacker, defender] = self.points(key);
            (attacker.is_none() && key.between != 1.0) || (defender.is_none() && key.between != 0.0)
        }
    }

    /// Where `shot` has the camera at `time_s`, and the keys that it is between.
    pub(super) fn film(&self, shot: &Shot, frame: &Frame, time_s: f32) -> Option<(Boom, Span)> {
        // Keys are scaled before they are joined, so that the path as shown does not overshoot.
        let span = shot.span(time_s, |key| key.scaled(frame.scale(key)))?;
        let space = |key: &ShotKey| KeySpace { scale: 1.0, ..self.space(shot, frame, key) };
        let ends = [&span.from, &span.to].map(|key| (space(key), key));
        Some((framing::between(&ends, span.t), span))
    }

    /// What `key` is measured from.
    pub(super) fn space(&self, shot: &Shot, frame: &Frame, key: &ShotKey) -> KeySpace {
        let [attacker, defender] = if key.point.is_empty() {
            frame.fixed_feet.unwrap_or_else(|| self.feet())
        } else {
            let points = self.points(key);
            [0, 1].map(|who| points[who].unwrap_or_else(|| self.subjects[who].body.centre()))
        };
        KeySpace {
            origin: attacker + (defender - attacker) * key.between,
            yaw: frame.yaw,
            mirrored: frame.mirrored,
            scale: frame.scale(key),
            back_off: scalar::max(shot.min_aspect / self.set.aspect, 1.0),
            bodies: framing::trailing(self.bodies(), frame),
            aspect: self.set.aspect,
        }
    }
}

impl Frame {
    /// A key on one fighter has their scale. Half way between them it must show both, and has the
    /// larger's.
    pub(super) fn scale(&self, key: &ShotKey) -> f32 {
        let ([attacker, defender], aside) = (self.scales, 2.0 * key.between - 1.0);
        let (larger, nearer) =
            (scalar::max(attacker, defender), if aside < 0.0 { attacker } else { defender });
        larger + (nearer - larger) * scalar::min(aside.abs(), 1.0)
    }
}
