//! Choosing among the booms. One cost judges the boom that is held and any that would take its
//! place, so with still fighters the camera settles.

use rig_anim::Spring;
use rig_math::{Vec3, ground, scalar, vector};

use super::{
    booms::{self, BOOMS, Boom},
    offset,
    site::Site,
};

/// Another boom must be this much cheaper to take the goal's place.
const MARGIN: f32 = 0.05;
/// How many rivals the goal meets in a second.
const TRIES_PER_S: f32 = 150.0;
/// What it costs to lose sight of a fighter's head, hips and feet, where losing the whole distance
/// costs 1.
const HIDING: [f32; 3] = [10.0, 0.35, 0.1];
/// On the move among scenery it comes in and up in this share of `dodge_half_life_s`, to get clear
/// in time.
const BRISK: f32 = 0.55;
/// With no shot, and fighters who hardly move, it takes this many times as long.
const LEISURELY: f32 = 1.5;
/// The way to a boom is judged at these times, in seconds from now.
const WAY_S: [f32; 2] = [0.09, 0.22];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Avoid {
    /// The boom that it is heading for, and the next to try against that.
    pub(super) goal: u8,
    pub(super) next: u8,
    /// What the goal cost in the last step.
    pub(super) cost: f32,
    /// A bit for each goal that it found no way to, since the camera's destination was `left_at`.
    /// The way depends on where the eye is, so without this it could go to and fro for ever.
    pub(super) left: [u64; 2],
    pub(super) left_at: Vec3,
    /// The turn, the rise and the squeeze that are shown.
    pub(super) shown: [Spring<f32>; 3],
}

impl Avoid {
    /// Reconsiders the goal, and gives the boom to show. `from` is the last eye, unless this is a cut.
    pub(super) fn step(&mut self, site: &Site<'_>, from: Option<Vec3>, dt: f32) -> Boom {
        if (site.ahead[1] - self.left_at).amax() > 0.1 * site.config.scale {
            (self.left, self.left_at) = ([0; 2], site.ahead[1]);
        }
        let top = if site.stage.has_scenery() { site.headroom() } else { f32::MAX };
        let (mut cost, mut is_cut_off) =
            self.cost_of(site, from, top, BOOMS[usize::from(self.goal)], None);
        // A goal that has just got worse meets every rival at once. Otherwise a few will do.
        let is_urgent = from.is_none() || cost > self.cost + 4.0 * MARGIN;
        let (mut next, tries) = match is_urgent {
            true => (0, BOOMS.len()),
            false => (usize::from(self.next), 1 + (TRIES_PER_S * dt - 0.5) as usize),
        };
        for _ in 0..tries {
            let Some(&boom) = BOOMS.get(next).filter(|boom| boom.cost() < cost - MARGIN) else {
                next = 0;
                break;
            };
            let is_new =
                next != usize::from(self.goal) && self.left[next / 64] >> (next % 64) & 1 == 0;
            if is_new && site.allows(boom) {
                let (rival, _) = self.cost_of(site, from, top, boom, Some(cost - MARGIN));
                if rival < cost - MARGIN {
                    self.left[usize::from(self.goal / 64)] |=
                        u64::from(is_cut_off) << (self.goal % 64);
                    (self.goal, cost, is_cut_off) = (next as u8, rival, false);
                }
            }
            next += 1;
        }
        (self.next, self.cost) = (next as u8, cost);
        self.approach(site, site.fit(BOOMS[usize::from(self.goal)]), from.map(|_| dt))
    }

    /// What `boom` costs: as the goal, or else as a rival that must get under `limit`. And whether
    /// it is a good view with something on the way there.
    fn cost_of(
        &self,
        site: &Site<'_>,
        from: Option<Vec3>,
        top: f32,
        boom: Boom,
        limit: Option<f32>,
    ) -> (f32, bool) {
        let (is_goal, limit, boom) = (limit.is_none(), limit.unwrap_or(f32::MAX), site.fit(boom));
        let mut cost = boom.cost() + 0.1 * (boom.turn - self.shown[0].value).abs();
        if cost >= limit || !site.stage.has_scenery() {
            return (cost, false);
        }
        let place = |course: [Vec3; 2], boom| {
            let eye = site.eye(course, boom, Vec3::zeros());
            Vec3::new(eye.x, scalar::min(eye.y, scalar::max(top, course[1].y)), eye.z)
        };
        let (end, [pivot, open]) = (place(site.ahead, boom), site.ahead);
        // Looking down by more than about 30°, and being too near for the widest lens.
        let sine = |eye: Vec3| vector::normalize_or(eye - pivot, Vec3::y()).y;
        cost += scalar::smoothstep((sine(end) - scalar::max(sine(open), 0.45)) / 0.15);
        let nearer = vector::length(open - pivot) / scalar::max(vector::length(end - pivot), 1e-6);
        cost += scalar::clamp(nearer * site.config.lens / site.config.widest_lens - 1.0, 0.0, 1.0);

        // Sweeps are dear, so none is made for a rival that has already lost.
        let mut add = |price: f32, count: &dyn Fn() -> f32| {
            let count = if cost < limit { count() } else { 0.0 };
            cost += price * count;
            count > 0.0
        };
        let [head, hips, feet] = HIDING;
        let is_hidden = add(head, &|| site.hides(end, 0, WAY_S[1], is_goal));
        if add(feet, &|| site.hides(end, 2, WAY_S[1], is_goal)) {
            add(hips, &|| site.hides(end, 1, WAY_S[1], is_goal));
        }
        let Some(mut last) = from else {
            add(2.0 * head, &|| site.hides(place(site.now, boom), 0, 0.0, is_goal));
            return (cost, false);
        };
        let mut is_barred = false;
        for time_s in WAY_S {
            let eye = place(course(site, time_s), { *self }.approach(site, boom, Some(time_s)));
            is_barred |= add(0.5 * head, &|| site.hides(eye, 0, time_s, is_goal));
            is_barred |= add(head, &|| f32::from(site.stage.reach(last, eye, site.radius) < 1.0));
            last = eye;
        }
        (cost, is_barred && !is_hidden)
    }

    /// Moves toward `goal` for `dt` seconds, or all the way.
    fn approach(&mut self, site: &Site<'_>, goal: Boom, dt: Option<f32>) -> Boom {
        let settings = &site.config.settings;
        let (dodge, back) = (settings.dodge_half_life_s, settings.wall_half_life_s);
        let [dodge, brisk] = if site.stage.has_scenery() { paced(site, dodge) } else { [dodge; 2] };
        let goals =
            [(goal.turn, dodge, dodge), (goal.rise, brisk, back), (goal.squeeze, brisk, back)];
        for (spring, (goal, more, less)) in self.shown.iter_mut().zip(goals) {
            match dt.filter(|_| *spring != Spring::at_rest(goal)) {
                Some(dt) => {
                    offset::ease(spring, goal, if goal > spring.value { more } else { less }, dt)
                }
                None => *spring = Spring::at_rest(goal),
            }
        }
        let [turn, rise, squeeze] = self.shown.map(|spring| spring.value);
        Boom { turn, rise, squeeze: scalar::clamp(squeeze, 0.0, 1.0) }
    }
}

/// The half-lives for turning aside, and for coming in and up, among scenery. Booms are some way
/// apart, so a change of boom is paced to the fighters.
fn paced(site: &Site<'_>, half_life_s: f32) -> [f32; 2] {
    let speeds = site.group.fighters().map(|it| vector::length(it.velocity) / site.config.scale);
    let hurry = scalar::min(speeds.fold(f32::from(site.shot_weight > 0.0), scalar::max), 1.0);
    [1.0, BRISK].map(|share| half_life_s * scalar::lerp(LEISURELY, share, hurry))
}

/// Roughly where the open stage's pivot and eye will be after `time_s` seconds.
fn course(site: &Site<'_>, time_s: f32) -> [Vec3; 2] {
    let done = 1.0 - scalar::exp2(-time_s / (0.9 * site.config.settings.turn_half_life_s));
    let [now, ahead] = [site.now, site.ahead].map(|[pivot, eye]| eye - pivot);
    let longer = booms::level(ahead) / scalar::max(booms::level(now), 1e-6);
    let arm = booms::turned(now, ground::signed_angle(now, ahead) * done)
        * scalar::lerp(1.0, longer, 0.5 * done);
    let pivot = site.now[0].lerp(&site.ahead[0], done);
    [pivot, pivot + arm + Vec3::y() * scalar::lerp(now.y, ahead.y, done)]
}
