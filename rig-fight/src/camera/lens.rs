//! Widening the lens when the camera cannot back away far enough.

use rig_anim::{Spring, SpringStep};
use rig_math::scalar;

use super::{CameraConfig, Framing, Placement};
use crate::subject::Group;

/// The lens gets this share of the padding.
const PADDING: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Lens {
    /// How much has been added to the tangent of half the field of view.
    pub(super) extra: Spring<f32>,
}

impl Lens {
    #[inline]
    pub(super) fn is_wide(&self) -> bool {
        self.extra.value != 0.0
    }

    /// `dt` is `None` to go straight to the goal.
    pub(super) fn step(
        &mut self,
        config: &CameraConfig,
        group: &Group<'_>,
        placement: &mut Placement,
        aspect: f32,
        dt: Option<f32>,
    ) -> Framing {
        /// Less than this, in tangent, cannot be seen.
        const UNSEEN: f32 = 1e-4;
        let settings = &config.settings;
        let needed = needed_lens(config, group, placement, aspect);
        let extra = |lens| scalar::clamp(lens, config.lens, config.widest_lens) - config.lens;
        let goal = extra(needed * (1.0 + PADDING * settings.padding));
        let widening = goal > self.extra.value;
        let half_life =
            if widening { settings.pull_out_half_life_s } else { settings.return_half_life_s };
        let eased =
            dt.map_or(goal, |dt| self.extra.step(&SpringStep::from_half_life(half_life, dt), goal));
        self.extra.value = scalar::clamp(eased, extra(needed), extra(f32::MAX));

        if self.extra.value < UNSEEN && goal < UNSEEN {
            *self = Self::default();
        } else {
            placement.fov = 2.0 * scalar::atan(config.lens + self.extra.value);
        }
        if needed > config.widest_lens + UNSEEN {
            Framing::Failed
        } else if self.is_wide() {
            Framing::Widened
        } else {
            Framing::Framed
        }
    }
}

/// The least tangent of half the field of view that puts every subject in the safe frame.
fn needed_lens(
    config: &CameraConfig,
    group: &Group<'_>,
    placement: &Placement,
    aspect: f32,
) -> f32 {
    /// Stands for a subject that no lens can show, because it reaches behind the near plane.
    const IMPOSSIBLE: f32 = 1e6;
    let (safe, to_camera) = (config.safe_frame(), placement.rotation.inverse());
    let mut needed = 0.0;
    group.for_each(|subject| {
        for cap in subject.caps() {
            let (at, radius) = (to_camera * (cap - placement.eye), subject.radius);
            let depth = -at.z;
            let lens = if depth < radius + 0.999 * config.settings.near_m {
                IMPOSSIBLE
            } else {
                // The slope of the line from the eye that just touches the ball's far edge.
                let clear = (depth - radius) * (depth + radius);
                let edge =
                    |off: f32| (off * depth + radius * scalar::sqrt(off * off + clear)) / clear;
                let upright = scalar::max(edge(at.y) / safe.top, edge(-at.y) / -safe.bottom);
                scalar::max(upright, edge(at.x.abs()) / (safe.right * aspect))
            };
            needed = scalar::max(needed, scalar::min(lens, IMPOSSIBLE));
        }
    });
    needed
}
