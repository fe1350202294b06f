//! The guarantee once more, for a camera that could not back away: the lens widens to hold everyone.

use rig_math::{nalgebra::Vector4, scalar, vector};

use super::{
    CameraConfig, Framing, SafeFrame,
    bound::BRAKING,
    offset::{Glide, UNSEEN},
    site::Site,
};
use crate::{Scene, placement::Placement, soft, subject::Capsule};

/// More widening sets in over this share of what there is already.
const CUSHION: f32 = 0.2;

/// Widens the lens as far as the subjects need and the settings allow, and says how that left them.
/// `glide` is the widening that was last shown.
pub(super) fn hold(
    site: &Site<'_>,
    scene: &Scene<'_>,
    placement: &mut Placement,
    (glide, dt): (&mut Glide, Option<f32>),
) -> Framing {
    let (config, mut lens) = (site.config, site.config.lens_of(placement.fov));
    let needed = needed(config, scene, site.group.bodies(), placement);
    // A wider picture would only show what is out of bounds.
    if scene.picture().is_none() {
        let path = soft::at_least(lens, needed, CUSHION * (lens - config.lens));
        let most = config.widest_lens - config.lens;
        let path = soft::at_most(path - config.lens, most, CUSHION * most);
        if dt.is_none() {
            *glide = Glide::at_rest(path);
        }
        let confine = |wider| scalar::clamp(wider, path, most);
        let shown = config.lens
            + glide.step(config, path, [0.5 * BRAKING * lens, dt.unwrap_or(0.0)], confine);
        if (shown - lens).abs() > UNSEEN {
            (lens, placement.fov) = (shown, 2.0 * scalar::atan(shown));
        }
    }
    if needed > lens + 2.0 * UNSEEN {
        Framing::Failed
    } else if placement.fov > config.fov {
        Framing::Widened
    } else {
        Framing::Framed
    }
}

/// The same for the cast of a shot that frames both, once the stage has moved its eye. It has failed too if
/// that is so far that the picture is no longer the shot's.
pub(super) fn hold_cast(
    site: &Site<'_>,
    scene: &Scene<'_>,
    cast: &[Capsule; 2],
    placement: &mut Placement,
) -> Framing {
    /// As a share of the shot's distance.
    const TOO_FAR: f32 = 0.55;
    let (config, lens, [pivot, own]) = (site.config, site.config.lens_of(placement.fov), site.now);
    let needed = needed(config, scene, cast.iter().copied(), placement);
    let more = scalar::min(needed, config.widest_lens) - lens;
    if more > 0.0 {
        placement.fov = 2.0 * scalar::atan(lens + more * (1.0 - site.looseness));
    }
    let is_astray = vector::length(placement.eye - own) * site.shot_weight
        > TOO_FAR * vector::length(own - pivot);
    let is_lost = needed > scalar::max(lens, config.widest_lens) + UNSEEN;
    if site.looseness == 0.0 && (is_astray || is_lost) { Framing::Failed } else { Framing::Framed }
}

/// The least tangent of half the field of view that puts every subject in the safe frame.
fn needed(
    config: &CameraConfig,
    scene: &Scene<'_>,
    bodies: impl Iterator<Item = Capsule>,
    placement: &Placement,
) -> f32 {
    /// Stands for a subject that no lens can show, being outside the near or the far plane.
    const IMPOSSIBLE: f32 = 1e6;
    // A fighter in a corner is at the very edge of a bounded picture, and is meant to be.
    let whole = SafeFrame { left: -1.0, right: 1.0, bottom: -1.0, top: 1.0 };
    let safe = if scene.picture().is_some() { whole } else { config.safe_frame() };
    let (settings, aspect) = (&config.settings, scene.aspect);
    let to_camera = placement.rotation.inverse().to_rotation_matrix();
    // Toward the right, the left, the top and the bottom.
    let mut slopes = Vector4::zeros();
    for body in bodies {
        for cap in body.caps() {
            let (at, radius) = (to_camera * (cap - placement.eye), body.radius);
            let (depth, off) = (-at.z, Vector4::new(at.x, -at.x, at.y, -at.y));
            if depth < radius + 0.999 * settings.near_m || depth > settings.far_m - radius {
                return IMPOSSIBLE;
            }
            // The slope of the line from the eye that just touches the ball's far edge.
            let clear = (depth - radius) * (depth + radius);
            let edge = |off: f32| (off * depth + radius * scalar::sqrt(off * off + clear)) / clear;
            slopes = slopes.zip_map(&off.map(edge), scalar::max);
        }
    }
    let edges = Vector4::new(safe.right * aspect, -safe.left * aspect, safe.top, -safe.bottom);
    slopes.component_div(&edges).fold(0.0, scalar::max)
}
