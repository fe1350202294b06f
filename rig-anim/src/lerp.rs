use rig_math::{Quat, Transform, View, angle, nalgebra::SVector, rotation, scalar};

/// A value that can be blended, and so tweened and damped.
///
/// ```
/// use rig_anim::{Lerp, Tween};
///
/// #[derive(Clone, Copy, Debug, PartialEq)]
/// struct Glow { radius: f32, color: [f32; 3] }
///
/// impl Lerp for Glow {
///     fn lerp(from: &Self, to: &Self, t: f32) -> Self {
///         Glow {
///             radius: Lerp::lerp(&from.radius, &to.radius, t),
///             color: Lerp::lerp(&from.color, &to.color, t),
///         }
///     }
/// }
///
/// let off = Glow { radius: 0.0, color: [0.0; 3] };
/// let on = Glow { radius: 2.0, color: [1.0; 3] };
/// assert_eq!(Tween::new(off, on, 1.0).sample(0.5).radius, 1.0);
/// ```
pub trait Lerp: Clone {
    /// The value a fraction `t` of the way from `from` to `to`.
    ///
    /// `t` leaves 0..=1 only for curves that overshoot. Tweens return their ends themselves, so
    /// this need not be exact there.
    #[must_use]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self;
}

/// An angle in radians that blends the short way round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Angle(pub f32);

impl Lerp for Angle {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        Self(from.0 + angle::delta(from.0, to.0) * t)
    }
}

impl Lerp for f32 {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        scalar::lerp(*from, *to, t)
    }
}

impl Lerp for f64 {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        from + (to - from) * Self::from(t)
    }
}

/// Element by element. For a rotation, blend a [`Quat`] and not its array.
impl<T: Lerp, const N: usize> Lerp for [T; N] {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        core::array::from_fn(|index| T::lerp(&from[index], &to[index], t))
    }
}

impl<const N: usize> Lerp for SVector<f32, N> {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        from + (to - from) * t
    }
}

/// At constant speed along the shortest arc.
impl Lerp for Quat {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        rotation::slerp(*from, *to, t)
    }
}

impl Lerp for Transform {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        Self {
            translation: Lerp::lerp(&from.translation, &to.translation, t),
            rotation: Lerp::lerp(&from.rotation, &to.rotation, t),
            scale: Lerp::lerp(&from.scale, &to.scale, t),
        }
    }
}

/// The eye, rotation and field of view blend; the aspect ratio and depth range are those of `to`.
impl Lerp for View {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        let mut view = to.with_fov_y(scalar::lerp(from.fov_y, to.fov_y, t));
        view.eye = Lerp::lerp(&from.eye, &to.eye, t);
        view.rotation = Lerp::lerp(&from.rotation, &to.rotation, t);
        view
    }
}

#[cfg(feature = "mint")]
impl Lerp for rig_math::mint::Vector3<f32> {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        <[f32; 3]>::lerp(from.as_ref(), to.as_ref(), t).into()
    }
}

#[cfg(feature = "mint")]
impl Lerp for rig_math::mint::Quaternion<f32> {
    #[inline]
    fn lerp(from: &Self, to: &Self, t: f32) -> Self {
        rotation::slerp(rotation::from_xyzw(*from), rotation::from_xyzw(*to), t).into()
    }
}
