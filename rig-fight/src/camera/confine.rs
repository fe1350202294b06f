//! Keeping the camera inside the stage and in front of its scenery.

use rig_anim::damp;
use rig_math::{scalar, vector};

use super::{CameraConfig, Placement};
use crate::{Stage, Sweep};

/// The camera starts to slow down this far from a wall of the bounds, in metres.
pub(super) const CUSHION: f32 = 0.5;

/// The radius of a ball about the eye that holds the near plane, wherever shake takes it.
pub(super) fn clearance(config: &CameraConfig, fov: f32, aspect: f32) -> f32 {
    let settings = &config.settings;
    let lens = if fov > config.fov { scalar::tan(0.5 * fov) } else { 0.0 };
    let lens = scalar::max(lens, config.widest_lens);
    let corner = settings.near_m * scalar::sqrt(1.0 + lens * lens * (1.0 + aspect * aspect));
    corner + settings.shake_limit_m + settings.clearance_m
}

/// How far scenery has pushed the eye toward its focus.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Confine {
    /// The fraction of the way.
    pub(super) pushed_in: f32,
}

/// What confining did to the camera.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Push {
    None,
    Moved,
    /// It leapt in front of something, so a view between ticks could be inside that.
    Leapt,
}

impl Confine {
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        stage: &Stage<'_>,
        placement: &mut Placement,
        (radius, cushion): (f32, f32),
        dt: f32,
    ) -> Push {
        /// A smaller fraction than this is none.
        const RELEASED: f32 = 1e-5;
        let mut eye = stage.confine(placement.eye, radius, cushion);
        let before = self.pushed_in;
        let eased = damp(self.pushed_in, 0.0, config.settings.wall_half_life_s, dt);
        self.pushed_in = if eased < RELEASED { 0.0 } else { eased };
        // Both ends are within the bounds, which are convex, so all between them is too.
        let start = stage.confine(placement.focus, radius, 0.0);
        if let Some(scenery) = stage.solid {
            scenery.sweep(start.into(), eye.into(), radius, &mut |hit| {
                if (0.0..=1.0).contains(&hit.fraction) {
                    self.pushed_in = scalar::max(self.pushed_in, 1.0 - hit.fraction);
                }
            });
        }
        let leap = vector::length(start - eye) * (self.pushed_in - before);
        eye += (start - eye) * self.pushed_in;
        let push = if leap > 2.0 * radius {
            Push::Leapt
        } else if eye == placement.eye {
            Push::None
        } else {
            Push::Moved
        };
        placement.move_to(eye);
        push
    }
}

/// Reports the scenery between the eye and each subject, or touching the near plane.
pub(super) fn find_occluders(
    scenery: &dyn Sweep,
    subjects: &[crate::Subject],
    placement: &Placement,
    radius: f32,
    mut report: impl FnMut(u64),
) {
    for subject in subjects.iter().filter(|subject| subject.weight > 0.0) {
        // A thinner ball covers the first stretch, to spare a wall that the subject only leans on.
        let (centre, ball) = (subject.centre(), scalar::min(radius, subject.radius));
        let sight = placement.eye - centre;
        let stretch = scalar::min(2.0 * radius, vector::length(sight));
        let clear = centre + vector::normalize_or(sight, sight) * stretch;
        for (from, to, ball) in [(centre, clear, 0.25 * ball), (clear, placement.eye, ball)] {
            scenery.sweep(from.into(), to.into(), ball, &mut |hit| {
                if (0.0..=1.0).contains(&hit.fraction) {
                    report(hit.id);
                }
            });
        }
    }
}
