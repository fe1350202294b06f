//! The eyes: they look at the target itself, so they lead a head that is still turning and take
//! what lies past its limits.

use super::geometry::{Angles, Rotor, Vector};
use super::joints::{Checked, Joints};
use super::real::{Real, TINY};
use super::{Limits, Plan, State};
use crate::rig::{EyeMap, EyeRange};

/// What the eyes look at.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Focus<F> {
    /// From the eye point, in the face frame.
    pub(crate) offset: Vector<F>,
    /// The head's scale if it is a point, and 0 if it is a direction.
    pub(crate) parallax: F,
    /// 1, falling to 0 for a point inside the head.
    pub(super) clearance: F,
}

impl<F: Real> Focus<F> {
    /// The angles to it from the face: as wanted, and as far as eyes go within `field`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn angles(&self, field: &Limits) -> [Angles<F>; 2] {
        let wanted = Angles::of(self.offset);
        let Angles { yaw, pitch } = field.clamp(wanted);
        [wanted, Angles { yaw: yaw * field.off_seam(self.offset), pitch } * self.clearance]
    }

    /// Turns the eye joints by the state's line of sight, over as much of their clip as the
    /// tracker has not taken hold of.
    #[inline(always)]
    pub(crate) fn turn_eyes<J: Joints<F>>(
        &self,
        plan: &Plan<'_>,
        joints: &mut Checked<'_, F, J>,
        state: &State<F>,
    ) {
        let (layout, mut gaze, hold) = (plan.layout, state.eyes, state.eye_fade.eased());
        if layout.eyes.is_empty() {
            return;
        }
        if plan.is_mirrored {
            gaze.yaw = -gaze.yaw;
        }
        joints.turn_where(hold + gaze.dot(gaze));
        // Each eye converges on the target by its own offset across the line of sight.
        let converge = self.parallax * self.clearance * hold / (self.offset.length() + TINY);
        let shared = Rotor::toward(gaze);
        for (number, eye) in layout.eyes.iter().enumerate() {
            let angles = match &eye.map {
                Some(map) => gaze.through(map),
                None => {
                    let across = shared.unrotate(Vector::splat(hold, eye.offset)) * converge;
                    plan.config.eye_limits.clamp(gaze - Angles { yaw: across.x, pitch: across.y })
                }
            };
            let turn = Rotor::toward(angles).seen_from(Rotor::splat(hold, eye.parent_in_face));
            let (slot, animated) =
                (layout.turned.len() - layout.eyes.len() + number, joints.eye(number));
            let own = animated.blend(Rotor::splat(hold, eye.rest), hold);
            joints.write(Some(slot), animated, turn * own);
        }
    }
}

impl<F: Real> Angles<F> {
    /// Where an eye with ranges points for this gaze. The ranges take the place of converging.
    #[inline(always)]
    pub(crate) fn through(self, map: &EyeMap) -> Self {
        // No eye turns further than this, whatever a file says.
        Limits::FIELD_OF_VIEW.clamp(Self {
            yaw: ranged(self.yaw, map.left) - ranged(-self.yaw, map.right),
            pitch: ranged(self.pitch, map.up) - ranged(-self.pitch, map.down),
        })
    }
}

/// How far an eye goes one way, for a gaze of `angle` that way.
#[inline]
pub(crate) fn ranged<F: Real>(angle: F, range: EyeRange) -> F {
    // A range with no input goes all the way at once.
    let stop = rig_math::scalar::max(range.input, 1e-3);
    angle.within(0.0, stop) * (range.output / stop)
}
