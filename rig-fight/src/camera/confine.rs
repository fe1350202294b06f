//! The last word on where the eye may be, whatever shots, shake and offsets asked for.
//!
//! The eye gets to each place by one straight sweep from the last, so neither it nor any view
//! between ticks can be in anything solid.

use rig_math::{Vec3, ground, scalar, vector};

use super::{CameraConfig, site::Site};
use crate::Stage;

/// How far to feel for scenery round the eye, in clearances.
const FEELER: f32 = 8.0;
/// The eye likes to keep this share of its clearance more from scenery.
const STANDOFF: f32 = 0.5;
const LANDING_S: f32 = 0.04;

/// How far the eye keeps from the stage: enough for the near plane through the widest lens.
pub(super) fn clearance(config: &CameraConfig, fov: f32, aspect: f32) -> f32 {
    let (settings, lens) = (&config.settings, scalar::max(config.lens_of(fov), config.widest_lens));
    settings.near_m * scalar::sqrt(1.0 + lens * lens * (1.0 + aspect * aspect))
        + settings.clearance_m
}

/// Where a ball ends up that sets out from `from` for `to`, and has `dt` seconds to get there.
pub(super) fn travel(stage: &Stage<'_>, [from, to]: [Vec3; 2], radius: f32, dt: f32) -> Vec3 {
    if !stage.has_scenery() {
        return stage.confine(to, radius);
    }
    // It closes on scenery no faster than halving the gap in `LANDING_S`, so it lands gently.
    let (mut to, (normal, gap)) = (to, feel(stage, from, to - from, radius, 0.9 * radius));
    let room = (gap - STANDOFF * radius) * (1.0 - scalar::exp2(-dt / LANDING_S));
    to += normal * scalar::max(-room - (to - from).dot(&normal), 0.0);
    slide(stage, [from, to], radius)
}

pub(super) fn slide(stage: &Stage<'_>, [from, mut to]: [Vec3; 2], radius: f32) -> Vec3 {
    if !stage.has_scenery() {
        return stage.confine(to, radius);
    }
    let mut stop = from;
    // Three tries are enough for the two walls of a corner and a ceiling.
    for _ in 0..3 {
        to = stage.confine(to, radius);
        // A ball that has grown, or that scenery has moved into, starts in contact. Its middle does not.
        let reach = scalar::min(stage.reach(from, to, radius), stage.reach(from, to, 0.1 * radius));
        if reach == 1.0 {
            return to;
        }
        // It stops a little short, so that the next sweep starts in the clear.
        stop = from.lerp(&to, scalar::max(reach - 0.04 * radius / vector::length(to - from), 0.0));
        let (normal, gap) = feel(stage, stop, to - from, radius, 0.9 * radius);
        to += normal * scalar::max(0.1 * radius - gap - (to - stop).dot(&normal), 0.0);
    }
    stage.confine(stop, radius)
}

/// The clear place nearest `to` for an eye with no past. It comes from the fighter with the best
/// view of there, and is a ball for the last of the way.
pub(super) fn enter(site: &Site<'_>, to: Vec3) -> Vec3 {
    let (stage, radius) = (site.stage, site.radius);
    let to = stage.confine(to, radius);
    if !stage.has_scenery() {
        return to;
    }
    let heads = site.group.fighters().map(|fighter| site.marks(&fighter.body)[0]);
    let ways = heads.map(|head| (head, stage.reach(head, to, site.thin())));
    let Some((head, reach)) = ways.max_by(|a, b| a.1.total_cmp(&b.1)) else { return to };
    let short = 0.5 * FEELER * radius / scalar::max(vector::length(to - head), f32::EPSILON);
    let start = head.lerp(&to, scalar::max(reach - short, 0.5 * reach));
    let (normal, gap) = feel(stage, start, to - head, radius, site.thin());
    let out = start + normal * scalar::max(STANDOFF * radius - gap, 0.0);
    slide(stage, [start.lerp(&out, 0.9 * stage.reach(start, out, site.thin())), to], radius)
}

/// The direction away from the scenery round a ball, and the gap to it.
///
/// A sweep gives no normal, so this feels for one with a ball of radius `feeler`: along `way`,
/// across it and upward. A plane with normal `n`, a gap `g` away, is met after `g / |n.x|` along X;
/// so the reciprocals of the three distances are `n / g`.
fn feel(stage: &Stage<'_>, centre: Vec3, way: Vec3, radius: f32, feeler: f32) -> (Vec3, f32) {
    let (along, length) = (vector::normalize_or(ground::flatten(way), Vec3::x()), FEELER * radius);
    let mut away = Vec3::zeros();
    for axis in [along, ground::perpendicular(along), Vec3::y()] {
        for way in [axis, -axis] {
            let reach = stage.reach(centre, centre + way * length, feeler);
            // Less what the feeler's tip would give, so that scenery comes into range gradually.
            away -= way * ((1.0 / scalar::max(reach, 1e-3) - 1.0) / length);
        }
    }
    let gap = 1.0 / (vector::length(away) + 1.0 / length) + feeler - radius;
    (vector::normalize_or(away, Vec3::zeros()), gap)
}
