//! Storing the camera, and reading what earlier releases stored.

use rig_anim::Spring;
use rig_math::{Vec3, nalgebra::SVector, scalar};

use super::{
    FightCamera,
    avoid::Avoid,
    follow::Follow,
    follower::Follower,
    ground::{Ground, Level},
    measure::Footprint,
    seam::Seam,
    shake::Shake,
    slide::Slide,
    smooth::Dolly,
    state::{Start, State},
    subjects::{Member, Roster},
    turn::Turn,
    view::{Pose, Views},
};
use crate::{
    sound::{Sound, are_sound},
    stored::{self, Stored, v1},
};

impl serde::Serialize for FightCamera {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        stored::write(&self.state, serializer)
    }
}

impl<'de> serde::Deserialize<'de> for FightCamera {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        stored::read(deserializer).map(|state| Self { state })
    }
}

impl Stored for State {
    const NAME: &'static str = "FightCamera";
    const KEYS: &'static [&'static str; 2] = &["version", "state_3"];
    type Newest = rig_math::Version<3>;
    type V1 = v1::Camera;
    type V2 = V2;
}

/// Version 2, which differs only in that its playing shots have version 1's shape.
#[derive(serde::Deserialize)]
#[serde(rename = "State")]
pub(super) struct V2 {
    start: Start,
    roster: Roster,
    follow: Follow,
    director: v1::Director,
    avoid: Avoid,
    shake: Shake,
    seam: Seam,
    views: Views,
}

impl From<V2> for State {
    fn from(V2 { start, roster, follow, director, avoid, shake, seam, views }: V2) -> Self {
        Self { start, roster, follow, director: director.into(), avoid, shake, seam, views }
    }
}

impl Sound for State {
    fn is_sound(&self) -> bool {
        let Self { start: _, roster, follow, director, avoid, shake, seam, views } = self;
        let Avoid { turn, squeeze, lift, slide } = avoid;
        let avoiding = [
            &[
                turn.value,
                turn.velocity,
                squeeze.value,
                squeeze.velocity,
                lift.value,
                lift.velocity,
            ],
            slide.eye.as_slice(),
        ];
        usize::from(roster.len) <= roster.members.len()
            && roster.members.iter().all(Member::is_sound)
            && follow.is_sound()
            && director.is_sound()
            && are_sound(&avoiding)
            && are_sound(&[slide.held.as_slice(), &[views.aspect, views.near, views.far]])
            && shake.is_sound()
            && !matches!(seam, Seam::Fading(by) if !are_sound(&[by.value.as_slice(), by.velocity.as_slice()]))
            && [views.before, views.latest].iter().all(Pose::is_sound)
    }
}

impl Sound for Member {
    fn is_sound(&self) -> bool {
        let body = &self.body;
        [self.weight, self.presence].iter().all(|share| (0.0..=1.0).contains(share))
            && are_sound(&[body.feet.as_slice(), body.lean.as_slice(), &[body.height, body.radius]])
    }
}

impl Sound for Follow {
    fn is_sound(&self) -> bool {
        let Self { turn, footprint, change, ground, pivot, dolly, distance, aspect } = self;
        let scalars = [turn.spring, dolly.distance, dolly.anchor, dolly.zoom];
        let levels = [ground.low, ground.high].map(|level| [level.height, level.climb_speed]);
        pivot.is_sound()
            && dolly.trend.is_sound()
            && are_sound(&[
                scalars.map(|one| [one.spring.value, one.spring.velocity, one.goal]).as_flattened(),
                levels.as_flattened(),
                footprint.centre.as_slice(),
                &footprint.feet,
                &[
                    footprint.spread,
                    turn.goal,
                    turn.owed,
                    turn.lag,
                    dolly.wanted,
                    dolly.kept,
                    *change,
                    *distance,
                    *aspect,
                ],
            ])
    }
}

impl<const N: usize> Sound for Follower<SVector<f32, N>> {
    fn is_sound(&self) -> bool {
        are_sound(&[
            self.spring.value.as_slice(),
            self.spring.velocity.as_slice(),
            self.goal.as_slice(),
        ])
    }
}

impl Sound for Pose {
    fn is_sound(&self) -> bool {
        (self.rotation.coords.dot(&self.rotation.coords) - 1.0).abs() < 1e-3
            && are_sound(&[self.eye.as_slice(), self.focus.as_slice(), &[self.fov]])
    }
}

/// The springs carry over. Whatever else differs, such as the way round a wall, the seam hides.
impl From<v1::Camera> for State {
    fn from(old: v1::Camera) -> Self {
        let follow = Follow::from(old.follow);
        let [before, latest] = [0, 1].map(|tick| {
            let (eye, focus) = (old.reel.eyes_and_fovs[tick], follow.footprint.centre);
            Pose { eye: eye.xyz(), rotation: old.reel.rotations[tick], fov: eye.w, focus }
        });
        let v1::Reel { aspect, near, far, .. } = old.reel;
        let (turn, squeeze) = (Spring::default(), Spring::at_rest(old.follow_confine.pushed_in));
        Self {
            start: match old.start {
                v1::Start::New => Start::New,
                v1::Start::Cut => Start::Cut,
                v1::Start::Moving => Start::Moving,
            },
            roster: Roster::default(),
            follow,
            director: old.director.into(),
            avoid: Avoid {
                turn,
                squeeze,
                lift: Spring::default(),
                slide: Slide { eye: latest.eye, held: Vec3::zeros() },
            },
            shake: old.shake.into(),
            seam: Seam::Pending,
            views: Views { before, latest, aspect, near, far, since_cut: 1 },
        }
    }
}

impl From<v1::Follow> for Follow {
    fn from(v1::Follow { footprint, pivot, turn, dolly, .. }: v1::Follow) -> Self {
        /// Release 1 kept the height of the feet, and this keeps that of the middle.
        const HALF_A_FIGHTER: f32 = 0.9;
        let follower = |v1::Chaser { value, velocity, goal }| Follower {
            spring: Spring { value, velocity },
            goal,
        };
        let feet = [footprint.centre.y, footprint.centre.y + footprint.rise];
        let centre = footprint.centre + Vec3::y() * (0.5 * footprint.rise + HALF_A_FIGHTER);
        let level = Level { height: pivot.ground, climb_speed: pivot.climb_speed };
        let mut anchor = follower(dolly.anchor);
        anchor.shift(pivot.ground);
        let (x, z) = (pivot.x, pivot.z);
        Self {
            turn: Turn {
                goal: turn.yaw.goal,
                spring: follower(turn.yaw),
                owed: 0.0,
                was_held: turn.bursting,
                lag: turn.yaw.goal - turn.yaw.value,
            },
            footprint: Footprint { centre, spread: footprint.spread, feet },
            change: 0.0,
            ground: Ground { low: level, high: level },
            pivot: Follower {
                spring: Spring {
                    value: Vec3::new(x.value, centre.y, z.value),
                    velocity: Vec3::new(x.velocity, 0.0, z.velocity),
                },
                goal: Vec3::new(x.goal, centre.y, z.goal),
            },
            dolly: Dolly {
                wanted: dolly.wanted,
                kept: dolly.wanted + scalar::max(dolly.surplus, 0.0),
                distance: follower(dolly.distance),
                anchor,
                ..Dolly::default()
            },
            distance: dolly.distance.value,
            // No scene has this aspect ratio, so the next step starts its trend afresh.
            aspect: 0.0,
        }
    }
}
