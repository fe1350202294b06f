//! How much a patch of the crowd is given, by where it is from a camera.

use rig_math::{Vec3, View};

/// Nearer than this a character has its own joint matrices, and its head is stepped at every tick.
/// Here, a head is 8 pixels tall at 1080p.
pub(super) const NEAR_M: f32 = 40.0;
/// No more characters than this are ever so near.
pub(super) const MOST_NEAR: usize = 6000;
/// Where each simpler mesh takes over.
pub(super) const SKETCHES_FROM_M: [f32; 3] = [NEAR_M, 120.0, SPECK_M];
/// From here a head is one pixel, so its turn is not drawn.
pub(super) const SPECK_M: f32 = 240.0;
/// How far a simpler mesh may stray, as an angle at the camera: under a pixel at 1080p.
pub(super) const STRAY: f32 = 0.0005;
/// The furthest heads, which are a pixel tall, are stepped once in this many ticks.
const LONGEST_WAIT_TICKS: u64 = 30;
/// How far a character and its shadow reach from where it stands.
const REACH_M: f32 = 4.0;

/// Which simpler mesh to draw, if any.
pub(super) fn sketch_at(distance: f32) -> Option<usize> {
    SKETCHES_FROM_M.iter().rposition(|&from| distance >= from)
}

/// Whether heads that were last stepped at the tick `last`, or never at 0, should be at `tick`. Patches
/// that are equally far off take `turn`s, which keeps every tick's work the same.
pub(super) fn is_due(distance: f32, turn: usize, last: u64, tick: u64) -> bool {
    let wait = (1 + (distance / NEAR_M).powi(2) as u64).min(LONGEST_WAIT_TICKS);
    last == 0 || tick - last >= wait || (tick + turn as u64).is_multiple_of(wait)
}

/// Whether anything of characters who stand within a sphere can show.
pub(super) fn is_in_view(view: &View, center: Vec3, radius: f32) -> bool {
    let (offset, slope) = (center - view.eye, (0.5 * view.fov_y).tan());
    let depth = offset.dot(&view.forward());
    [(view.right(), slope * view.aspect), (view.up(), slope)].into_iter().all(|(across, slope)| {
        offset.dot(&across).abs() - depth * slope <= (radius + REACH_M) * slope.hypot(1.0)
    })
}
