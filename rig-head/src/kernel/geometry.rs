//! Vectors, rotations and pairs of angles over [`Lanes`].

use core::ops::{Add, Mul, Sub};

use rig_math::{Quat, Transform, Vec3, rotation};

use super::lanes::{Lanes, TINY, half_sin_cos};

/// Gives a struct of lanes its sum, difference, scaling, dot product and choice by mask.
macro_rules! linear {
    ($name:ident { $first:ident $(, $field:ident)* }) => {
        impl<F: Lanes> Add for $name<F> {
            type Output = Self;
            #[inline(always)]
            fn add(self, other: Self) -> Self {
                Self { $first: self.$first + other.$first $(, $field: self.$field + other.$field)* }
            }
        }

        impl<F: Lanes> Sub for $name<F> {
            type Output = Self;
            #[inline(always)]
            fn sub(self, other: Self) -> Self {
                Self { $first: self.$first - other.$first $(, $field: self.$field - other.$field)* }
            }
        }

        impl<F: Lanes> Mul<F> for $name<F> {
            type Output = Self;
            #[inline(always)]
            fn mul(self, factor: F) -> Self {
                Self { $first: self.$first * factor $(, $field: self.$field * factor)* }
            }
        }

        impl<F: Lanes> $name<F> {
            #[inline(always)]
            pub(crate) fn dot(self, other: Self) -> F {
                self.$first * other.$first $(+ self.$field * other.$field)*
            }

            #[inline(always)]
            pub(crate) fn pick(mask: F::Mask, if_set: Self, otherwise: Self) -> Self {
                Self {
                    $first: F::pick(mask, if_set.$first, otherwise.$first)
                    $(, $field: F::pick(mask, if_set.$field, otherwise.$field))*
                }
            }
        }
    };
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Vector<F> {
    pub(crate) x: F,
    pub(crate) y: F,
    pub(crate) z: F,
}
linear!(Vector { x, y, z });

#[derive(Clone, Copy, Debug)]
pub(crate) struct Rotor<F> {
    pub(crate) x: F,
    pub(crate) y: F,
    pub(crate) z: F,
    pub(crate) w: F,
}
linear!(Rotor { x, y, z, w });

/// A direction from a frame's +Z: yaw toward +X (the character's left), then pitch toward +Y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Angles<F> {
    pub(crate) yaw: F,
    pub(crate) pitch: F,
}
linear!(Angles { yaw, pitch });

/// A joint or a body in its parent's space.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Local<F> {
    pub(crate) translation: Vector<F>,
    pub(crate) rotation: Rotor<F>,
    pub(crate) scale: Vector<F>,
}

impl<F: Lanes> Vector<F> {
    #[inline(always)]
    pub(crate) fn splat(like: F, value: Vec3) -> Self {
        let [x, y, z] = value.into();
        Self { x: like.splat(x), y: like.splat(y), z: like.splat(z) }
    }

    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        Self { x: self.x * other.x, y: self.y * other.y, z: self.z * other.z }
    }

    #[inline(always)]
    pub(crate) fn sum(self) -> F {
        self.x + self.y + self.z
    }

    #[inline(always)]
    fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }
}

impl<F: Lanes> Rotor<F> {
    #[inline(always)]
    pub(crate) fn splat(like: F, value: Quat) -> Self {
        let [x, y, z, w] = rotation::to_xyzw(value);
        Self { x: like.splat(x), y: like.splat(y), z: like.splat(z), w: like.splat(w) }
    }

    /// The rotation that points +Z along `angles`, with no roll.
    #[inline(always)]
    pub(crate) fn toward(angles: Angles<F>) -> Self {
        let (sin_yaw, cos_yaw) = half_sin_cos(angles.yaw);
        let (sin_pitch, cos_pitch) = half_sin_cos(angles.pitch);
        Self {
            x: -(cos_yaw * sin_pitch),
            y: sin_yaw * cos_pitch,
            z: sin_yaw * sin_pitch,
            w: cos_yaw * cos_pitch,
        }
    }

    /// `self * other`.
    #[inline(always)]
    pub(crate) fn times(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            x: (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
            y: (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
            z: (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
            w: (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
        }
    }

    /// `self⁻¹ * other`.
    #[inline(always)]
    pub(crate) fn to(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            x: (a.w * b.x - a.x * b.w) - (a.y * b.z - a.z * b.y),
            y: (a.w * b.y - a.y * b.w) - (a.z * b.x - a.x * b.z),
            z: (a.w * b.z - a.z * b.w) - (a.x * b.y - a.y * b.x),
            w: (a.w * b.w + a.x * b.x) + (a.y * b.y + a.z * b.z),
        }
    }

    #[inline(always)]
    pub(crate) fn inverse(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: self.w }
    }

    #[inline(always)]
    pub(crate) fn rotate(self, vector: Vector<F>) -> Vector<F> {
        let half = self.axis().cross(vector);
        let twice = half + half;
        (vector + twice * self.w) + self.axis().cross(twice)
    }

    #[inline(always)]
    pub(crate) fn unrotate(self, vector: Vector<F>) -> Vector<F> {
        let half = self.axis().cross(vector);
        let twice = half + half;
        (vector - twice * self.w) + self.axis().cross(twice)
    }

    /// The same turn as `self`, written in the axes of `frame`.
    #[inline(always)]
    pub(crate) fn seen_from(self, frame: Self) -> Self {
        let Vector { x, y, z } = frame.unrotate(self.axis());
        Self { x, y, z, w: self.w }
    }

    /// The roll that is left of `self` once its yaw and pitch are taken out.
    #[inline(always)]
    pub(crate) fn roll(self) -> Self {
        let Self { x, y, z, w } = self;
        let sin = (x * y + w * z) * 2.0;
        let cos = (w * w + y * y) - (x * x + z * z);
        // Halving the angle: (sin, cos + length) bisects it. The bias settles the upside-down case.
        let bisector = cos + (sin * sin + cos * cos).root() + 1e-6;
        Self { x: x.splat(0.0), y: x.splat(0.0), z: sin, w: bisector }.normalized()
    }

    /// A blend along the shorter arc that is exactly `self` at 0 and `goal` at 1.
    #[inline(always)]
    pub(crate) fn blend(self, goal: Self, weight: F) -> Self {
        let partly = weight.below(1.0);
        if !F::any(partly) {
            return goal;
        }
        let mixed = self * (-weight + 1.0) + goal * weight.with_sign_of(self.dot(goal));
        Self::pick(partly, Self::pick(weight.is_zero(), self, mixed.normalized()), goal)
    }

    #[inline(always)]
    fn normalized(self) -> Self {
        self * (self.dot(self) + TINY).root().inverse()
    }

    #[inline(always)]
    fn axis(self) -> Vector<F> {
        Vector { x: self.x, y: self.y, z: self.z }
    }
}

impl<F: Lanes> Angles<F> {
    #[inline(always)]
    pub(crate) fn scaled(self, factor: f32) -> Self {
        Self { yaw: self.yaw * factor, pitch: self.pitch * factor }
    }

    /// A blend that is exactly `goal` at 1.
    #[inline(always)]
    pub(crate) fn blend(self, goal: Self, weight: F) -> Self {
        goal + (goal - self) * (weight - 1.0)
    }

    /// Zero in place of what is too small to see, which would otherwise decay into slow denormals.
    #[inline(always)]
    pub(crate) fn flushed(self) -> Self {
        const REST: f32 = 1e-6;
        Self {
            yaw: self.yaw.only_if(self.yaw.magnitude().above(REST)),
            pitch: self.pitch.only_if(self.pitch.magnitude().above(REST)),
        }
    }
}

impl From<Vector<f32>> for Vec3 {
    #[inline(always)]
    fn from(Vector { x, y, z }: Vector<f32>) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Rotor<f32>> for Quat {
    #[inline(always)]
    fn from(Rotor { x, y, z, w }: Rotor<f32>) -> Self {
        Self::new_unchecked([x, y, z, w].into())
    }
}

impl From<&Transform> for Local<f32> {
    #[inline(always)]
    fn from(transform: &Transform) -> Self {
        Self {
            translation: Vector::splat(0.0, transform.translation),
            rotation: Rotor::splat(0.0, transform.rotation),
            scale: Vector::splat(0.0, transform.scale),
        }
    }
}
