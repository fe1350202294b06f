//! Keys that frame their cast. As in following, the camera is composed for smoothed fighters, and then
//! gives way as far as the real ones need.

use rig_anim::{Spring, SpringStep};
use rig_math::{Quat, Vec3, scalar};

use super::{Framed, KeySpace, Shot, ShotKey, boom::Boom, director::Frame};
use crate::{soft, subject::Capsule};

/// How quickly the smoothed fighters follow the real ones, in seconds.
const TRAIL_S: f32 = 0.09;
/// The share of the picture that the real ones stay in.
const SAFE: f32 = 0.96;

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
    let lens = Lens::of(angle, space.aspect, key.fill);
    let distances = cast().map(|body| (lens.shortfall(boom.pivot, body), body.radius));
    let distance = distances.fold(0.0, |most, (it, radius)| soft::at_least(most, it, radius));
    boom.arm = Vec3::z() * distance;

    // However far back that is, a low angle stays above their feet.
    let floor = space.bodies.iter().map(|it| it.feet.y + it.radius).fold(f32::MAX, scalar::min);
    let steepest = scalar::asin(scalar::clamp((boom.pivot.y - floor) / distance, 0.0, 1.0));
    boom.pitch = soft::at_most(boom.pitch, steepest, 0.3 * steepest);
}

/// How far the attacker and the defender are each framed, `t` of the way between two keys.
pub(super) fn shares(from: &ShotKey, to: &ShotKey, t: f32) -> [f32; 2] {
    let [from, to] = [from, to].map(|key| key.frame.cast().map(f32::from));
    // One who is framed at only one end is held only near it.
    [0, 1].map(|who| scalar::smoothstep(4.0 * scalar::lerp(from[who], to[who], t) - 3.0))
}

/// Backs `boom` away until it shows each body, as far as that has a share. The shot has this `weight`.
pub(super) fn hold(
    boom: &mut Boom,
    aspect: f32,
    bodies: [Capsule; 2],
    shares: [f32; 2],
    weight: f32,
) {
    if shares == [0.0; 2] {
        return;
    }
    // The camera beneath shows both, so a blend to it can hold both all the way.
    let firmness = match shares == [1.0; 2] {
        true => scalar::smoothstep(10.0 * weight),
        false => scalar::smoothstep(4.0 * weight - 3.0),
    };
    let (lens, eye) = (Lens::of(boom, aspect, SAFE), boom.placement().eye);
    let back = bodies
        .iter()
        .zip(shares)
        .map(|(body, share)| share * soft::excess(lens.shortfall(eye, body), body.radius * weight));
    boom.arm.z += firmness * back.fold(0.0, scalar::max);
}

/// A share of a camera's picture.
struct Lens {
    to_camera: Quat,
    /// The depth that a metre to the side needs, and a metre up or down.
    per_metre: [f32; 2],
}

impl Lens {
    fn of(boom: &Boom, aspect: f32, share: f32) -> Self {
        let per_up = 1.0 / (scalar::tan(0.5 * boom.fov) * share);
        Self {
            to_camera: boom.placement().rotation.inverse(),
            per_metre: [per_up / aspect, per_up],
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
