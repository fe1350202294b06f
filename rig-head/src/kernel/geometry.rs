//! Vectors, rotations and pairs of angles, for one head or eight.

use core::ops::{Add, Mul, Sub};

use rig_math::{Quat, Vec3, rotation};

use super::lanes::{Heads, Lanes, TINY, half_sin_cos};

/// Declares a wrapper of four parts, with its sum, difference, scaling and choice by mask.
macro_rules! linear {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy)]
        pub(crate) struct $name<F: Heads>(pub(crate) F::Four);

        impl<F: Heads> Add for $name<F> {
            type Output = Self;
            #[cfg_attr(optimized, inline(always))]
            fn add(self, other: Self) -> Self {
                Self(self.0 + other.0)
            }
        }

        impl<F: Heads> Sub for $name<F> {
            type Output = Self;
            #[cfg_attr(optimized, inline(always))]
            fn sub(self, other: Self) -> Self {
                Self(self.0 - other.0)
            }
        }

        impl<F: Heads> Mul<F> for $name<F> {
            type Output = Self;
            #[cfg_attr(optimized, inline(always))]
            fn mul(self, factor: F) -> Self {
                Self(self.0 * factor.spread())
            }
        }

        impl<F: Heads> $name<F> {
            #[cfg_attr(optimized, inline(always))]
            pub(crate) fn pick(mask: F::Mask, if_set: Self, otherwise: Self) -> Self {
                Self(Lanes::pick(F::spread_mask(mask), if_set.0, otherwise.0))
            }
        }
    };
}

linear! {
    /// x, y and z. The fourth part means nothing.
    Vector
}
linear! {
    /// A quaternion: x, y, z and w.
    Rotor
}
linear! {
    /// A direction from a frame's +Z: yaw toward +X (the character's left), then pitch toward +Y.
    /// The last two parts repeat the first two.
    Angles
}

/// A joint or a body in its parent's space.
#[derive(Clone, Copy)]
pub(crate) struct Local<F: Heads> {
    pub(crate) translation: Vector<F>,
    pub(crate) rotation: Rotor<F>,
    pub(crate) scale: Vector<F>,
}

impl<F: Heads> Vector<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn splat(like: F, value: Vec3) -> Self {
        let [x, y, z] = value.into();
        Self(like.constant([x, y, z, z]))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn x(self) -> F {
        F::part::<0>(self.0)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn parts(self) -> [F; 3] {
        [self.x(), F::part::<1>(self.0), F::part::<2>(self.0)]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn times(self, other: Self) -> Self {
        Self(self.0 * other.0)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn sum(self) -> F {
        let [x, y, z] = self.parts();
        x + y + z
    }

    #[cfg_attr(optimized, inline(always))]
    fn cross(self, other: Self) -> Self {
        let (a, b) = (self.0, other.0);
        Self(F::order::<1, 2, 0, 3>(a * F::order::<1, 2, 0, 3>(b) - F::order::<1, 2, 0, 3>(a) * b))
    }
}

impl<F: Heads> Rotor<F> {
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn splat(like: F, value: Quat) -> Self {
        Self(like.constant(rotation::to_xyzw(value)))
    }

    /// The rotation that points +Z along `angles`, with no roll.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn toward(angles: Angles<F>) -> Self {
        let (sin, cos) = half_sin_cos(angles.0);
        let yaw = F::mix::<4, 0, 0, 4>(sin, cos);
        let pitch = F::mix::<1, 5, 1, 5>(sin, cos);
        Self(yaw * pitch).signed([-1.0, 1.0, 1.0, 1.0])
    }

    /// `self * other`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn times(self, other: Self) -> Self {
        let [w, x, y, z] = self.terms(other);
        (w + x) + (y + z)
    }

    /// `self⁻¹ * other`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn to(self, other: Self) -> Self {
        let [w, x, y, z] = self.terms(other);
        (w - x) - (y + z)
    }

    /// What each part of `self` adds to `self * other`.
    #[cfg_attr(optimized, inline(always))]
    fn terms(self, other: Self) -> [Self; 4] {
        let (a, b) = (self.0, other.0);
        [
            other * F::part::<3>(a),
            Self(F::order::<3, 2, 1, 0>(b)).signed([1.0, -1.0, 1.0, -1.0]) * F::part::<0>(a),
            Self(F::order::<2, 3, 0, 1>(b)).signed([1.0, 1.0, -1.0, -1.0]) * F::part::<1>(a),
            Self(F::order::<1, 0, 3, 2>(b)).signed([-1.0, 1.0, 1.0, -1.0]) * F::part::<2>(a),
        ]
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn inverse(self) -> Self {
        self.signed([-1.0, -1.0, -1.0, 1.0])
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn rotate(self, vector: Vector<F>) -> Vector<F> {
        let twice = Vector(self.0 + self.0).cross(vector);
        (vector + twice * F::part::<3>(self.0)) + Vector(self.0).cross(twice)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn unrotate(self, vector: Vector<F>) -> Vector<F> {
        let twice = Vector(self.0 + self.0).cross(vector);
        (vector - twice * F::part::<3>(self.0)) + Vector(self.0).cross(twice)
    }

    /// The same turn as `self`, written in the axes of `frame`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn seen_from(self, frame: Self) -> Self {
        Self(F::mix::<0, 1, 2, 7>(frame.unrotate(Vector(self.0)).0, self.0))
    }

    /// The roll that is left of `self` once its yaw and pitch are taken out.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn roll(self) -> Self {
        let ([x, y, z], w) = (Vector::<F>(self.0).parts(), F::part::<3>(self.0));
        let sin = (x * y + w * z) * 2.0;
        let cos = (w * w + y * y) - (x * x + z * z);
        // Halving the angle: (sin, cos + length) bisects it. The bias settles the upside-down case.
        let bisector = cos + (sin * sin + cos * cos).root() + 1e-6;
        Self(F::join([x.splat(0.0), x.splat(0.0), sin, bisector])).normalized()
    }

    /// A blend along the shorter arc that is exactly `self` at 0 and `goal` at 1.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn blend(self, goal: Self, weight: F) -> Self {
        let partly = weight.below(1.0);
        if !F::any(partly) {
            return goal;
        }
        let mixed =
            self * (-weight + 1.0) + goal * weight.with_sign_of(Self(self.0 * goal.0).sum());
        Self::pick(partly, Self::pick(weight.is_zero(), self, mixed.normalized()), goal)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn sum(self) -> F {
        Angles::<F>(self.0 + F::order::<2, 3, 0, 1>(self.0)).sum()
    }

    #[cfg_attr(optimized, inline(always))]
    fn normalized(self) -> Self {
        self * (Self(self.0 * self.0).sum() + TINY).root().inverse()
    }

    #[cfg_attr(optimized, inline(always))]
    fn signed(self, signs: [f32; 4]) -> Self {
        Self(F::signed(self.0, signs))
    }
}

impl<F: Heads> Angles<F> {
    /// The first two of four parts.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn first(four: F::Four) -> Self {
        Self(F::order::<0, 1, 0, 1>(four))
    }

    /// The last two of four parts.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn second(four: F::Four) -> Self {
        Self(F::order::<2, 3, 2, 3>(four))
    }

    /// Four parts: these angles, then `other`.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn then(self, other: Self) -> F::Four {
        F::mix::<0, 1, 4, 5>(self.0, other.0)
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn sum(self) -> F {
        F::common(self.0 + F::order::<1, 0, 3, 2>(self.0))
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn length_squared(self) -> F {
        Self(self.0 * self.0).sum()
    }

    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn scaled(self, factor: f32) -> Self {
        Self(self.0 * factor)
    }

    /// A blend that is exactly `goal` at 1.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn blend(self, goal: Self, weight: F) -> Self {
        goal + (goal - self) * (weight - 1.0)
    }

    /// Zero in place of what is too small to see, which would otherwise decay into slow denormals.
    #[cfg_attr(optimized, inline(always))]
    pub(crate) fn flushed(self) -> Self {
        const REST: f32 = 1e-6;
        Self(self.0.only_if(self.0.magnitude().above(REST)))
    }
}
