//! What the solver remembers from step to step, and what it is asked in each.

use super::geometry::{Angles, Rotor, Vector};
use super::posture::Lean;
use super::real::Real;

/// All that the solver remembers of one head. Angles are in the level frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)] // A crowd loads the fields four at a time, in this order.
pub(crate) struct State<F> {
    /// Where the face points, and how fast that changes.
    pub(crate) angles: Angles<F>,
    pub(crate) velocity: Angles<F>,
    /// What the spring was following at the end of the last step.
    pub(crate) goal: Angles<F>,
    /// The line of sight as it is shown, in the face frame.
    pub(crate) eyes: Angles<F>,
    /// The last thing looked at.
    pub(crate) mark: Mark<F>,
    pub(crate) switch: Switch<F>,
    pub(crate) side: Side<F>,
    /// How far tracking has faded in, from 0 to 1.
    pub(crate) fade: F,
    /// How far the head is levelled: 1 on its feet, and 0 lying down.
    pub(crate) standing: F,
    /// The chest's lean at the last step.
    pub(crate) lean: Lean<F>,
    /// As `fade`, for the eyes.
    pub(crate) eye_fade: F,
    /// The level frame at the last step, in model space, or zero if that is not known.
    pub(crate) level: Rotor<F>,
}

/// A point or a direction in model space.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Mark<F> {
    pub(crate) at: Vector<F>,
    /// How much moving the eye changes the way to it: 1 for a point, and 0 for a direction.
    pub(crate) parallax: F,
}

/// An eased change from one target to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub(crate) struct Switch<F> {
    /// Where the goal stood when it began.
    pub(crate) from: Angles<F>,
    /// How far it has come, from 0 to 1, and how much that grows each second.
    pub(crate) progress: F,
    pub(crate) rate: F,
}

/// Where the target is round the character.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(deny_unknown_fields))]
#[repr(C)]
pub(crate) struct Side<F> {
    /// The cosine of the angle between the facing and the target.
    pub(crate) frontness: F,
    /// 1 in front, -1 behind, and 0 before the first step.
    pub(crate) sign: F,
    /// For how many seconds, up to one, the pose has faced another way than the body.
    pub(crate) astray_s: F,
}

/// What a head is asked to look at, in world space.
#[derive(Clone, Copy)]
pub(crate) struct Request<F: Real> {
    pub(crate) position: Vector<F>,
    pub(crate) forward: Vector<F>,
    pub(crate) weight: F,
    /// How much of a fade, and of a switch to this target, passes in a second.
    pub(crate) fade_rate: F,
    pub(crate) switch_rate: F,
    pub(crate) is_none: F::Mask,
    pub(crate) is_camera: F::Mask,
    pub(crate) is_direction: F::Mask,
    /// Whether its kind or id differs from the last target's.
    pub(crate) is_new: F::Mask,
}

/// What a layer above tells the head to do, in place of a [`Request`]'s target.
#[derive(Clone, Copy)]
pub(crate) struct Lead<F> {
    /// What the face is to point at, and how much of that turn it is to make.
    pub(crate) mark: Mark<F>,
    pub(crate) weight: F,
    /// How far the face is turned off the mark, and then rolled. Neither is smoothed.
    pub(crate) acting: Angles<F>,
    pub(crate) roll: F,
    /// How far `acting` has moved in this step.
    pub(crate) acted: F,
    /// A turn of the head joint alone, on top of all else, even with no weight.
    pub(crate) gesture: Angles<F>,
}

impl<F: Real> State<F> {
    /// Whether it has never been stepped.
    #[inline]
    pub(crate) fn is_new(&self) -> F::Mask {
        self.side.sign.is_zero()
    }
}

impl<F: Real> Mark<F> {
    /// The way to it from `origin`.
    #[inline]
    pub(crate) fn seen_from(self, origin: Vector<F>) -> Vector<F> {
        self.at - origin * self.parallax
    }

    #[inline]
    pub(crate) fn pick(mask: F::Mask, if_set: Self, otherwise: Self) -> Self {
        Self {
            at: Vector::pick(mask, if_set.at, otherwise.at),
            parallax: F::pick(mask, if_set.parallax, otherwise.parallax),
        }
    }
}
