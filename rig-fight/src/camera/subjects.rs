//! Who is in the picture. A subject who comes grows out of the others, and one who goes shrinks
//! back into them, so later stages never see the group change at a stroke.

use rig_math::{Vec3, ground, scalar, vector};

use super::{
    CameraConfig,
    ground::{Brink, Slope},
    offset,
};
use crate::{Scene, Subject, lock::Duelists, scene::Elapsed, subject::Capsule};

/// How many subjects, present or leaving, are eased. Any more are framed whole, and at once.
pub(super) const PLACES: usize = 12;
/// Newcomers further than this from everyone before them are a new scene, in metres.
const ELSEWHERE: f32 = 12.0;
/// How fast a subject can move, in m/s.
const FASTEST: f32 = 30.0;

/// How far a subject can go in `dt` seconds without having been put there.
pub(super) fn stride(config: &CameraConfig, dt: f32) -> f32 {
    FASTEST * config.scale * dt
}

/// The most that a blow or a wobble adds to a subject's move in a step. More is a leap, as in a tag.
pub(super) fn kick(config: &CameraConfig, dt: f32) -> f32 {
    0.05 * config.scale + 0.8 * stride(config, dt)
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Member {
    pub(super) id: Option<u64>,
    pub(super) body: Capsule,
    pub(super) velocity: Vec3,
    /// Its feet at the last three times that the [`Slope`] looked.
    pub(super) trail: [Vec3; 3],
    /// Relative to the greatest in the scene.
    pub(super) weight: f32,
    /// How far it has arrived, from 0 to 1.
    pub(super) presence: f32,
}

impl Member {
    #[inline]
    fn share(&self) -> f32 {
        self.weight * scalar::smoothstep(self.presence)
    }

    /// How far `body` is from its place and size.
    fn gap(&self, body: &Capsule) -> f32 {
        let grown = (body.height - self.body.height).abs() + (body.radius - self.body.radius).abs();
        vector::length(body.feet - self.body.feet) + grown
    }

    /// Whether `subject` is this one, a step later. Without an id, place and size must tell.
    fn is(&self, config: &CameraConfig, scene: &Scene<'_>, subject: &Subject, dt: f32) -> bool {
        let reach = || vector::length(self.velocity) * dt + 2.0 * kick(config, dt);
        self.id == subject.id
            && (self.id.is_some() || self.gap(&scene.pictured(subject.body)) <= reach())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Roster {
    /// Those who are present, in the scene's order; then those who are leaving, where last seen.
    pub(super) members: [Member; PLACES],
    pub(super) len: u8,
    /// A bit for each of the scene's subjects that had a place.
    listed: u64,
    pub(super) slope: Slope,
}

/// The scene's subjects that count in one step.
pub(super) struct Present<'a> {
    all: &'a [Subject],
    /// The indices of those that get a place.
    placed: [u32; PLACES],
    len: usize,
    /// A bit for each of those.
    listed: u64,
    /// The subjects for whom there is none.
    rest: &'a [Subject],
    /// The height of the lowest feet among them all.
    lowest: f32,
    greatest_weight: f32,
    grounds: Option<(f32, f32)>,
}

impl<'a> Present<'a> {
    /// One who has fallen from the others is let go: below the stage's floor, or steeply and far
    /// below someone who is still on the floor that they shared.
    ///
    /// A duel is about two subjects alone.
    #[inline]
    pub(super) fn of(scene: &Scene<'a>, duelists: Option<Duelists>, brink: Brink) -> Self {
        let (all, floor) = (scene.subjects, scene.stage.and_then(|stage| stage.floor));
        let cast = || {
            let is_cast = move |index| duelists.is_none_or(|duelists| duelists.has(index));
            all.iter().enumerate().filter(move |&(index, it)| it.counts() && is_cast(index))
        };
        let has_fallen = |Subject { body, ground, .. }: &Subject| {
            let is_below = floor.is_some_and(|floor| body.centre().y < floor);
            let is_lost = ground.is_none() && body.feet.y < brink.lost_below;
            (is_below || is_lost)
                && cast().any(|(_, other)| {
                    let up = other.body.centre() - body.centre();
                    let is_over = up.y > vector::length(ground::flatten(up));
                    up.y > body.radius
                        && (is_below || (is_over && other.body.feet.y > brink.standing_above))
                })
        };
        let (placed, greatest_weight) = ([0; PLACES], 0.0);
        let mut present = Self {
            all,
            placed,
            len: 0,
            listed: 0,
            rest: &[],
            lowest: f32::MAX,
            greatest_weight,
            grounds: None,
        };
        for (index, subject) in cast().filter(|(_, it)| !has_fallen(it)) {
            if let Some(place) = present.placed.get_mut(present.len) {
                (*place, present.len) = (index as u32, present.len + 1);
                present.listed |= 1 << (index % 64);
            } else if present.rest.is_empty() {
                present.rest = &all[index..];
            }
            present.lowest = scalar::min(present.lowest, subject.body.feet.y);
            present.greatest_weight = scalar::max(present.greatest_weight, subject.weight);
            if let Some(y) = subject.ground {
                let (low, high) = present.grounds.unwrap_or((y, y));
                present.grounds = Some((scalar::min(low, y), scalar::max(high, y)));
            }
        }
        present
    }

    /// How many there are, up to those that get a place.
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[inline]
    fn iter(&self) -> impl Iterator<Item = (usize, &'a Subject)> {
        self.placed[..self.len].iter().map(|&index| (index as usize, &self.all[index as usize]))
    }
}

/// The subjects of one step. Each is drawn toward the others, and shrunk, by the share that it lacks.
#[derive(Clone, Debug)]
pub(super) struct Group<'a> {
    members: &'a [Member],
    rest: &'a [Subject],
    /// Those of the rest whose feet are lower have been let go.
    lowest: f32,
    /// The lowest and the highest floor that the game has given.
    pub(super) grounds: Option<(f32, f32)>,
    pub(super) slope: Vec3,
}

impl Roster {
    /// Nobody, on ground of this slope.
    pub(super) fn knowing(slope: Slope) -> Self {
        Self { slope, ..Self::default() }
    }

    /// Takes in the scene's subjects, and gives whether they are a wholly new scene.
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        present: &Present<'_>,
        Elapsed { real, game: dt }: Elapsed,
    ) -> bool {
        let are_balls = || present.iter().all(|(_, subject)| subject.body.is_ball());
        // A player who leaps is the same player. Anything else that does is another thing.
        let keeps_place = |old: &Member, (index, new): (usize, &Subject)| {
            let is_player = (index < 2 && !new.body.is_ball()) || are_balls();
            present.listed == self.listed
                && ((is_player && old.id == new.id) || old.is(config, scene, new, dt))
        };
        let kept = (self.members.iter().zip(present.iter()))
            .fold(0, |bits, (old, new)| bits >> 1 | u16::from(keeps_place(old, new)) << 15);
        let is_same = kept.count_ones() as usize == present.len;
        let is_new_scene =
            !is_same && self.recast(config, scene, present, kept >> (16 - present.len), dt);
        self.listed = present.listed;

        let (change, rate) = (real / config.settings.arrive_s, offset::per_second(dt));
        for (member, (_, subject)) in self.members.iter_mut().zip(present.iter()) {
            // A weight changes no faster than a subject arrives.
            let more = subject.weight / present.greatest_weight - member.weight;
            member.weight = scalar::min(member.weight + scalar::clamp(more, -change, change), 1.0);
            member.presence = scalar::min(member.presence + change, 1.0);
            let before = core::mem::replace(&mut member.body, scene.pictured(subject.body));
            if let Some(velocity) = rate.map(|rate| (member.body.feet - before.feet) * rate) {
                member.velocity = velocity;
            }
        }
        self.slope.step(config, &mut self.members[..present.len], present.grounds.unzip().1, dt);
        let mut len = present.len;
        for index in present.len..usize::from(self.len) {
            let (leaver, velocity) = (self.members[index], Vec3::zeros());
            if leaver.presence > change {
                self.members[len] =
                    Member { presence: leaver.presence - change, velocity, ..leaver };
                len += 1;
            }
        }
        self.len = len as u8;
        is_new_scene
    }

    /// Finds who is who after a change. `kept` has a bit for each that is known to be in its place.
    #[cold]
    fn recast(
        &mut self,
        config: &CameraConfig,
        scene: &Scene<'_>,
        present: &Present<'_>,
        kept: u16,
        dt: f32,
    ) -> bool {
        let (all, mut found) = (self.members, kept);
        let before = &all[..usize::from(self.len)];
        for (place, (_, new)) in
            present.iter().enumerate().filter(|(place, _)| kept >> place & 1 == 0)
        {
            let body = scene.pictured(new.body);
            let same = (0..)
                .zip(before)
                .filter(|&(at, old)| found >> at & 1 == 0 && old.is(config, scene, new, dt));
            let same = same.min_by(|(_, a), (_, b)| a.gap(&body).total_cmp(&b.gap(&body)));
            found |= same.map_or(0, |(at, _)| 1 << at);
            // With nobody before it there is nothing to grow out of.
            let (weight, presence) =
                (new.weight / present.greatest_weight, f32::from(before.is_empty()));
            let newcomer = Member {
                id: new.id,
                body,
                velocity: Vec3::zeros(),
                trail: [body.feet; 3],
                weight,
                presence,
            };
            self.members[place] = same.map_or(newcomer, |(_, &old)| old);
        }
        self.len = present.len as u8;
        let leaving = (0..).zip(before).filter(|(at, _)| found >> at & 1 == 0);
        for (place, (_, &leaver)) in self.members[present.len..].iter_mut().zip(leaving) {
            (*place, self.len) = (leaver, self.len + 1);
        }
        let is_near = |old: &Member| {
            present.iter().any(|(_, new)| old.gap(&new.body) <= ELSEWHERE * config.scale)
        };
        !before.is_empty() && !before.iter().any(is_near)
    }

    #[inline]
    pub(super) fn group<'a>(&'a self, present: &Present<'a>) -> Group<'a> {
        let (members, slope) = (&self.members[..usize::from(self.len)], self.slope.rise);
        Group {
            members,
            rest: present.rest,
            lowest: present.lowest,
            grounds: present.grounds,
            slope,
        }
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        for Member { body, trail, .. } in &mut self.members {
            trail.iter_mut().chain([&mut body.feet]).for_each(|point| *point += offset);
        }
    }
}

impl Group<'_> {
    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    /// Each subject as it is framed.
    #[inline]
    pub(super) fn bodies(&self) -> impl Iterator<Item = Capsule> {
        let (mut members, mut rest) = (self.members.iter(), self.rest.iter());
        core::iter::from_fn(move || match members.next() {
            Some(member) if member.weight * member.presence == 1.0 => Some(member.body),
            Some(member) => Some(member.body.shrunk(self.mean_feet(), member.share())),
            None => rest
                .find(|it| it.counts() && it.body.feet.y >= self.lowest)
                .map(|subject| subject.body),
        })
    }

    /// How far each of the [`bodies`](Self::bodies) has arrived.
    #[inline]
    pub(super) fn shares(&self) -> impl Iterator<Item = f32> {
        self.members.iter().map(Member::share).chain(core::iter::repeat(1.0))
    }

    /// Those whom scenery must not hide. Projectiles are not among them, unless they are all.
    pub(super) fn fighters(&self) -> impl Iterator<Item = &Member> + Clone {
        let all = self.members.iter().filter(|member| member.share() > 0.5);
        let are_balls = all.clone().all(|member| member.body.is_ball());
        all.filter(move |member| are_balls || !member.body.is_ball())
    }

    #[cold]
    fn mean_feet(&self) -> Vec3 {
        // The little more keeps it finite at the instant when everyone is replaced.
        let shares = || self.members.iter().map(|member| member.share() + 1e-12);
        let total: f32 = shares().sum();
        self.members.iter().zip(shares()).map(|(it, share)| it.body.feet * (share / total)).sum()
    }
}
