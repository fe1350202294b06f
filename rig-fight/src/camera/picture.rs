//! Keeping the picture within its bounds, for a camera that does not turn.
//!
//! The picture meets the fighters' plane in a four-sided patch. Moving the eye toward the plane
//! shrinks the patch, and moving it sideways or up carries the patch along.

use rig_math::{Vec3, ground, nalgebra::Vector2, scalar};

use super::CameraConfig;
use crate::{Scene, placement::Placement, scene::Pictured, soft};

/// The picture starts to slow down this far from a bound, in metres.
pub(super) const CUSHION: f32 = 0.4;

/// Moves the eye until nothing beyond the scene's bounds is shown, if it has any. It is `let_off`
/// by a share, for a shot or a turn by hand.
pub(super) fn fit(
    config: &CameraConfig,
    scene: &Scene<'_>,
    placement: &mut Placement,
    cushion: f32,
    let_off: f32,
) {
    /// A corner of the picture that runs more nearly along the plane is taken to meet it here.
    const GRAZING: f32 = 0.05;
    let Some(Pictured { bounds, right }) = scene.picture() else { return };
    let cushion = cushion * config.scale;
    let back = -ground::perpendicular(right);
    let distance = (placement.eye - placement.pivot).dot(&back);
    let on_plane = |point: Vec3| Vector2::new(point.dot(&right), point.y);
    // Where a ray of the picture meets the plane, from the eye.
    let lens = config.lens_of(placement.fov);
    let meet = |x: f32, y: f32| {
        let ray = placement.rotation * Vec3::new(x * lens * scene.aspect, y * lens, -1.0);
        let toward = -ray.dot(&back) * 1.0f32.copysign(distance);
        on_plane(ray) * (distance.abs() / scalar::max(toward, GRAZING))
    };
    let corners = [meet(-1.0, -1.0), meet(1.0, -1.0), meet(-1.0, 1.0), meet(1.0, 1.0)];
    let low = corners.iter().fold(corners[0], |low, corner| low.zip_map(corner, scalar::min));
    let high = corners.iter().fold(corners[0], |high, corner| high.zip_map(corner, scalar::max));

    let [least, most] = bounds.corners();
    let scale = [0, 1].map(|axis| {
        let size = scalar::max(high[axis] - low[axis], f32::EPSILON);
        let room = most[axis] - least[axis];
        soft::at_most(size, room, scalar::min(cushion, 0.5 * room)) / size
    });
    let scale = scalar::min(scale[0], scale[1]);

    // Shrinking about the patch's middle keeps the subjects where they are in the picture.
    let from = on_plane(placement.eye);
    let free = from + (low + high) * (0.5 * (1.0 - scale));
    let [along, up] = [0, 1].map(|axis| {
        let (low, high) = (least[axis] - low[axis] * scale, most[axis] - high[axis] * scale);
        soft::within(free[axis], low, high, cushion) - from[axis]
    });
    let moved = right * along + Vec3::y() * up - back * (distance * (1.0 - scale));
    placement.eye += moved * (1.0 - let_off);
}
