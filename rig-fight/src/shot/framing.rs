//! Keys that frame their cast. As in following, the camera is composed for smoothed fighters, and then
//! gives way as far as the real ones need.

use rig_anim::{Spring, SpringStep};
use rig_math::{Quat, Vec3, scalar};

use super::{Framed, KeySpace, Set, Shot, ShotKey, boom::Boom, director::Frame};
use crate::{soft, subject::Capsule};

/// How quickly the smoothed fighters follow the real ones, in seconds.
const TRAIL_S: f32 = 0.14;

/// Steps the smoothed feet, or with no time puts them where the real ones are.
pub(super) fn trail(shot: &Shot, frame: &mut Frame, bodies: [Capsule; 2], dt: Option<f32>) {
    match frame.trail.as_mut().zip(dt) {
        Some((trail, dt)) => {
            let step = SpringStep::from_half_life(TRAIL_S, dt);
            trail.iter_mut().zip(bodies).for_each(|(feet, body)| _ = feet.step(&step, body.feet));
        }
        None => {
            let frames = shot.keys.iter().any(|key| key.frame != Framed::None);
            frame.trail = frames.then(|| bodies.map(|body| Spring::at_rest(body.feet)));
        }
    }
}

pub(super) fn trailing(bodies: [Capsule; 2], frame: &Frame) -> [Capsule; 2] {
    let Some(trail) = frame.trail else { return bodies };
    [0, 1].map(|who| Capsule { feet: trail[who].value, ..bodies[who] })
}

/// The camera `t` of the way between two keys. Each frames its fighters from the angle that is shown.
pub(super) fn between(ends: &[(KeySpace, &ShotKey); 2], t: f32) -> Boom {
    let mut booms = ends.each_ref().map(|(space, key)| space.boom(key));
    let angle = booms[0].toward(&booms[1], t);
    for (boom, (space, key)) in booms.iter_mut().zip(ends) {
        match key.frame {
            Framed::None => boom.arm *= space.back_off,
            _ => compose(boom, &angle, space, key),
        }
    }
    booms[0].toward(&booms[1], t)
}

/// Gives `boom` the focus and the distance that `key` asks for.
fn compose(boom: &mut Boom, angle: &Boom, space: &KeySpace, key: &ShotKey) {
    let cast = || space.bodies.iter().zip(key.frame.cast()).filter(|it| it.1).map(|it| it.0);
    if key.point.is_empty() {
        let middle = cast().map(Capsule::centre).sum::<Vec3>() / cast().count() as f32;
        (boom.pivot, boom.focus) = (middle, middle);
    }
    let lens = Lens::of(angle, space.aspect, [key.fill; 2]);
    let distances = cast().map(|body| (lens.shortfall(boom.pivot, body), body.radius));
    let distance = distances.fold(0.0, |most, (it, radius)| soft::at_least(most, it, radius));
    boom.arm = Vec3::z() * distance;
    stay_above(boom, &space.bodies, distance, 1.0);
}

/// Levels a low angle, so that from `distance` away it is above their feet: by their radius, times `margin`.
fn stay_above(boom: &mut Boom, bodies: &[Capsule; 2], distance: f32, margin: f32) {
    let floor = bodies.iter().map(|it| it.feet.y + it.radius * margin).fold(f32::MAX, scalar::min);
    let steepest = scalar::asin(scalar::clamp((boom.pivot.y - floor) / distance, 0.0, 1.0));
    boom.pitch = soft::at_most(boom.pitch, steepest, 0.3 * steepest * margin);
}

/// How far the attacker and the defender are each framed, `t` of the way between two keys.
pub(super) fn shares(from: &ShotKey, to: &ShotKey, t: f32) -> [f32; 2] {
    let [from, to] = [from, to].map(|key| key.frame.cast().map(f32::from));
    // One who is framed at only one end is held only near it.
    [0, 1].map(|who| scalar::smoothstep(4.0 * scalar::lerp(from[who], to[who], t) - 3.0))
}

/// The fighters that a shot holds in the picture, in one step.
pub(super) struct Held<'a> {
    pub(super) set: &'a Set<'a>,
    pub(super) bodies: [Capsule; 2],
    /// As [`shares`] gives them.
    pub(super) shares: [f32; 2],
    /// The shot's.
    pub(super) weight: f32,
}

impl Held<'_> {
    /// `shot` blended over `beneath`, and backed away to hold whomever both of those show. At a cut there
    /// is no time.
    pub(super) fn blend(
        &self,
        beneath: &Boom,
        shot: &Boom,
        frame: &mut Frame,
        dt: Option<f32>,
    ) -> Boom {
        let mut boom = beneath.toward(shot, self.weight);
        if frame.trail.is_none() {
            return boom;
        }
        let forgiven = self.room(beneath, &self.bodies, 0.0) * (1.0 - self.weight);
        let room = |boom: &Boom, bodies: &[Capsule; 2]| {
            scalar::max(self.room(boom, bodies, self.weight) - forgiven, 0.0)
        };
        let (distance, margin) = (
            boom.arm.z + room(&boom, &self.bodies),
            self.weight * scalar::max(self.shares[0], self.shares[1]),
        );
        if margin > 0.0 {
            stay_above(&mut boom, &self.bodies, distance + frame.given.value, 0.7 * margin);
        }
        // Only what the fighters' moves add is eased, so a still cast looks the same however it was reached.
        let (needed, smoothed) =
            (room(&boom, &self.bodies), room(&boom, &trailing(self.bodies, frame)));
        let (more, before) = (scalar::max(needed - smoothed, 0.0), frame.given.value);
        match dt {
            Some(dt) => _ = frame.given.step(&SpringStep::from_half_life(TRAIL_S, dt), more),
            None => frame.given = Spring::at_rest(more),
        }
        if let Some(dt) = dt.filter(|&dt| frame.given.value < more && dt > 1e-5) {
            frame.given =
                Spring { value: more, velocity: scalar::min((more - before) / dt, more / TRAIL_S) };
        }
        let spare = scalar::max(smoothed + frame.given.value - needed, 0.0);
        boom.arm.z += needed + spare * scalar::smoothstep(5.0 * self.weight);
        boom
    }

    /// How far `boom` must back away to show `bodies`. It starts a little sooner, by a `softness` of up to 1.
    fn room(&self, boom: &Boom, bodies: &[Capsule; 2], softness: f32) -> f32 {
        let (lens, eye) = (Lens::of(boom, self.set.aspect, self.set.safe), boom.placement().eye);
        let needs = bodies.iter().zip(self.shares).map(|(body, share)| {
            share * soft::excess(lens.shortfall(eye, body), 2.0 * body.radius * softness)
        });
        needs.fold(0.0, scalar::max)
    }
}

/// A share of a camera's picture.
struct Lens {
    to_camera: Quat,
    /// The depth that a metre to the side needs, and a metre up or down.
    per_metre: [f32; 2],
}

impl Lens {
    fn of(boom: &Boom, aspect: f32, [wide, high]: [f32; 2]) -> Self {
        let per_up = 1.0 / scalar::tan(0.5 * boom.fov);
        Self {
            to_camera: boom.placement().rotation.inverse(),
            per_metre: [per_up / (aspect * wide), per_up / high],
        }
    }

    /// How much further back than `eye` it must be to show `body`.
    fn shortfall(&self, eye: Vec3, body: &Capsule) -> f32 {
        let needs = body.caps().map(|cap| {
            let at = self.to_camera * (cap - eye);
            let need =
                |off: f32, per: f32| off.abs() * per + body.radius * scalar::sqrt(1.0 + per * per);
            let depth = scalar::max(need(at.x, self.per_metre[0]), need(at.y, self.per_metre[1]));
            at.z + scalar::max(depth, 2.0 * body.radius)
        });
        scalar::max(needs[0], needs[1])
    }
}
