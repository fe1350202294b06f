//! Vectors, rotations and pairs of angles, over any [`Real`].

use core::f32::consts::PI;
use core::ops::{Add, Mul, Sub};

use rig_math::{Quat, Transform, Vec3, rotation};

use super::real::{Real, TINY, atan2, half_sinc_cos};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Vector<F> {
    pub(crate) x: F,
    pub(crate) y: F,
    pub(crate) z: F,
}

/// A unit quaternion.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Rotor<F> {
    pub(crate) x: F,
    pub(crate) y: F,
    pub(crate) z: F,
    pub(crate) w: F,
}

/// A direction from a frame's +Z: yaw toward +X (the character's left), then pitch toward +Y.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[repr(C)]
pub(crate) struct Angles<F> {
    pub(crate) yaw: F,
    pub(crate) pitch: F,
}

/// A joint or a body in its parent's space.
#[derive(Clone, Copy)]
pub(crate) struct Local<F> {
    pub(crate) translation: Vector<F>,
    pub(crate) rotation: Rotor<F>,
    pub(crate) scale: Vector<F>,
}

/// A place whose scale is the same on every axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Frame<F> {
    pub(crate) position: Vector<F>,
    pub(crate) rotation: Rotor<F>,
    pub(crate) scale: F,
}

/// What is done to each part of a value alike.
macro_rules! part_by_part {
    ($name:ident: $($part:ident),+) => {
        impl<F: Real> Add for $name<F> {
            type Output = Self;
            #[inline]
            fn add(self, other: Self) -> Self {
                Self { $($part: self.$part + other.$part),+ }
            }
        }

        impl<F: Real> Sub for $name<F> {
            type Output = Self;
            #[inline]
            fn sub(self, other: Self) -> Self {
                Self { $($part: self.$part - other.$part),+ }
            }
        }

        impl<F: Real> Mul<F> for $name<F> {
            type Output = Self;
            #[inline]
            fn mul(self, factor: F) -> Self {
                Self { $($part: self.$part * factor),+ }
            }
        }

        impl<F: Real> $name<F> {
            #[inline]
            pub(crate) fn pick(mask: F::Mask, if_set: Self, otherwise: Self) -> Self {
                Self { $($part: F::pick(mask, if_set.$part, otherwise.$part)),+ }
            }

            #[inline]
            pub(crate) fn times(self, other: Self) -> Self {
                Self { $($part: self.$part * other.$part),+ }
            }

            #[inline]
            pub(crate) fn dot(self, other: Self) -> F {
                self.times(other).sum()
            }
        }
    };
}
part_by_part!(Vector: x, y, z);
part_by_part!(Rotor: x, y, z, w);
part_by_part!(Angles: yaw, pitch);

impl<F: Real> Vector<F> {
    #[inline]
    pub(crate) fn splat(like: F, value: Vec3) -> Self {
        Self { x: like.splat(value.x), y: like.splat(value.y), z: like.splat(value.z) }
    }

    #[inline]
    pub(crate) fn sum(self) -> F {
        self.x + self.y + self.z
    }

    #[inline]
    pub(crate) fn length(self) -> F {
        self.dot(self).sqrt()
    }

    /// Whether two unit vectors are more than `angle` apart.
    #[inline(always)]
    pub(crate) fn is_further(self, other: Self, angle: f32) -> F::Mask {
        // The square of that angle's chord, to within a hundredth up to a right angle.
        let chord_squared = angle * angle / (1.0 + angle * angle / 12.0);
        (self - other).dot(self - other).above(chord_squared)
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self { x: a.y * b.z - a.z * b.y, y: a.z * b.x - a.x * b.z, z: a.x * b.y - a.y * b.x }
    }
}

impl<F: Real> Mul for Rotor<F> {
    type Output = Self;

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn mul(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            x: (a.w * b.x + a.x * b.w) + (a.y * b.z - a.z * b.y),
            y: (a.w * b.y + a.y * b.w) + (a.z * b.x - a.x * b.z),
            z: (a.w * b.z + a.z * b.w) + (a.x * b.y - a.y * b.x),
            w: (a.w * b.w - a.x * b.x) - (a.y * b.y + a.z * b.z),
        }
    }
}

impl<F: Real> Rotor<F> {
    #[inline]
    pub(crate) fn splat(like: F, value: Quat) -> Self {
        let [x, y, z, w] = rotation::to_xyzw(value);
        Self { x: like.splat(x), y: like.splat(y), z: like.splat(z), w: like.splat(w) }
    }

    /// The rotation that points +Z along `angles`, with no roll.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn toward(Angles { yaw, pitch }: Angles<F>) -> Self {
        let (yaw_sinc, yaw_cos) = half_sinc_cos(yaw * yaw);
        let (pitch_sinc, pitch_cos) = half_sinc_cos(pitch * pitch);
        let (yaw_sin, pitch_sin) = (yaw * yaw_sinc, pitch * pitch_sinc);
        Self {
            x: -(yaw_cos * pitch_sin),
            y: yaw_sin * pitch_cos,
            z: yaw_sin * pitch_sin,
            w: yaw_cos * pitch_cos,
        }
    }

    /// The rotation about (`x`, 0, `z`) by that vector's length. It twists nothing about +Y.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn tilt(x: F, z: F) -> Self {
        let (sinc, w) = half_sinc_cos(x * x + z * z);
        Self { x: x * sinc, y: x.splat(0.0), z: z * sinc, w }
    }

    /// Where it takes +X.
    #[inline(always)]
    pub(crate) fn left(self) -> Vector<F> {
        let Self { x, y, z, w } = self;
        Vector { x: -(y * y + z * z) + 0.5, y: x * y + w * z, z: x * z - w * y } * w.splat(2.0)
    }

    /// Where it takes +Y.
    #[inline(always)]
    pub(crate) fn up(self) -> Vector<F> {
        let Self { x, y, z, w } = self;
        Vector { x: x * y - w * z, y: -(x * x + z * z) + 0.5, z: y * z + w * x } * w.splat(2.0)
    }

    /// Where it takes +Z.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn ahead(self) -> Vector<F> {
        let Self { x, y, z, w } = self;
        Vector { x: x * z + w * y, y: y * z - w * x, z: -(x * x + y * y) + 0.5 } * w.splat(2.0)
    }

    #[inline]
    pub(crate) fn inverse(self) -> Self {
        Self { x: -self.x, y: -self.y, z: -self.z, w: self.w }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn rotate(self, vector: Vector<F>) -> Vector<F> {
        let twice = (self.axis() + self.axis()).cross(vector);
        (vector + twice * self.w) + self.axis().cross(twice)
    }

    #[inline(always)]
    pub(crate) fn unrotate(self, vector: Vector<F>) -> Vector<F> {
        Self { w: -self.w, ..self }.rotate(vector)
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
        let bisector = cos + (sin * sin + cos * cos).sqrt() + 1e-6;
        Self { x: x.splat(0.0), y: x.splat(0.0), z: sin, w: bisector }.normalized()
    }

    /// The same turn, by no more than `angle`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn at_most(self, angle: f32) -> Self {
        let (sin, cos) = rig_math::scalar::sin_cos(0.5 * rig_math::scalar::min(angle, PI));
        let size = self.axis().dot(self.axis()).sqrt();
        let Vector { x, y, z } = self.axis() * (size.splat(sin) / (size + TINY));
        Self::pick(size.above(sin), Self { x, y, z, w: size.splat(cos).copysign(self.w) }, self)
    }

    /// A blend along the shorter arc that is exactly `self` at 0 and `goal` at 1.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn blend(self, goal: Self, weight: F) -> Self {
        let partly = weight.below(1.0);
        if !F::any(partly) {
            return goal;
        }
        let mixed = self * (-weight + 1.0) + goal * weight.copysign(self.dot(goal));
        Self::pick(partly, Self::pick(weight.is_zero(), self, mixed.normalized()), goal)
    }

    #[inline]
    pub(crate) fn sum(self) -> F {
        (self.x + self.y) + (self.z + self.w)
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn normalized(self) -> Self {
        self * (self.w.splat(1.0) / (self.dot(self) + TINY).sqrt())
    }

    #[inline]
    pub(crate) fn axis(self) -> Vector<F> {
        Vector { x: self.x, y: self.y, z: self.z }
    }
}

impl<F: Real> Angles<F> {
    /// The angles that put `target` on the line of sight of an `eye` that turns with them. Both are
    /// measured from the pivot.
    ///
    /// ```text
    ///      eye .------------------------* target     On each axis the eye sweeps a circle, and the
    ///          |              __..--''               line of sight is its tangent. Turning the target
    ///          |    __..--''                         back by the angle between that tangent and the
    ///    pivot o-''                                  line from the pivot leaves one arctangent.
    /// ```
    #[inline(always)]
    pub(crate) fn sighting(target: Vector<F>, eye: Vector<F>) -> Self {
        let Vector { x, y, z } = target;
        let run_squared = (x * x - eye.x * eye.x + z * z).at_least(0.0);
        let run = run_squared.sqrt();
        let sight = (y * y - eye.y * eye.y + run_squared).at_least(0.0).sqrt();
        Self {
            yaw: atan2(x * run - z * eye.x, z * run + x * eye.x),
            pitch: atan2(y * sight - run * eye.y, run * sight + y * eye.y),
        }
    }

    /// The angles of a direction.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn of(Vector { x, y, z }: Vector<F>) -> Self {
        Self { yaw: atan2(x, z), pitch: atan2(y, (x * x + z * z).sqrt()) }
    }

    #[inline]
    pub(crate) fn zero(like: F) -> Self {
        Self { yaw: like.splat(0.0), pitch: like.splat(0.0) }
    }

    #[inline]
    pub(crate) fn sum(self) -> F {
        self.yaw + self.pitch
    }

    #[inline]
    pub(crate) fn length(self) -> F {
        self.dot(self).sqrt()
    }

    /// `self` where `mask` is set, and otherwise 0.
    #[inline]
    pub(crate) fn only_if(self, mask: F::Mask) -> Self {
        Self { yaw: self.yaw.only_if(mask), pitch: self.pitch.only_if(mask) }
    }

    #[inline]
    pub(crate) fn scaled(self, factor: f32) -> Self {
        Self { yaw: self.yaw * factor, pitch: self.pitch * factor }
    }

    /// A blend that is exactly `goal` at 1.
    #[inline(always)]
    pub(crate) fn blend(self, goal: Self, weight: F) -> Self {
        goal + (goal - self) * (weight - 1.0)
    }

    /// `goal`, or as far toward it as a change of `most` gets.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn toward(self, goal: Self, most: F) -> Self {
        let step = goal - self;
        let length_squared = step.dot(step);
        let too_far = (most * most).less(length_squared);
        if !F::any(too_far) {
            return goal;
        }
        Self::pick(too_far, self + step * (most / length_squared.sqrt()), goal)
    }

    /// Zero in place of what is too small to see, which would otherwise decay into slow denormals.
    #[inline(always)]
    pub(crate) fn flushed(self) -> Self {
        const REST: f32 = 1e-6;
        let Self { yaw, pitch } = self;
        Self {
            yaw: yaw.only_if(yaw.abs().above(REST)),
            pitch: pitch.only_if(pitch.abs().above(REST)),
        }
    }
}

impl<F: Real> Local<F> {
    /// A direction of this space, in its parent's.
    #[inline(always)]
    pub(crate) fn to_parent(self, direction: Vector<F>) -> Vector<F> {
        self.rotation.rotate(direction.times(self.scale))
    }

    /// Mirrors a direction as its scale does, and stretches nothing.
    #[inline(always)]
    pub(crate) fn mirror(self, Vector { x, y, z }: Vector<F>) -> Vector<F> {
        let (one, scale) = (x.splat(1.0), self.scale);
        Vector {
            x: x * one.copysign(scale.x),
            y: y * one.copysign(scale.y),
            z: z * one.copysign(scale.z),
        }
    }

    /// As [`to_parent`](Self::to_parent), with its length kept.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn turn(self, direction: Vector<F>) -> Vector<F> {
        self.rotation.rotate(self.mirror(direction))
    }

    /// The inverse of that.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(crate) fn unturn(self, direction: Vector<F>) -> Vector<F> {
        self.mirror(self.rotation.unrotate(direction))
    }

    /// A direction of its parent's space, in this one.
    #[inline(always)]
    pub(crate) fn to_own(self, direction: Vector<F>) -> Vector<F> {
        let (Vector { x, y, z }, scale) = (self.rotation.unrotate(direction), self.scale);
        Vector { x: x / scale.x, y: y / scale.y, z: z / scale.z }
    }
}

impl<F: Real> Frame<F> {
    /// A point of this frame, in the space that holds it.
    #[inline(always)]
    pub(crate) fn point(self, point: Vector<F>) -> Vector<F> {
        self.position + self.rotation.rotate(point * self.scale)
    }

    #[inline(always)]
    pub(crate) fn child(self, local: &Local<F>) -> Self {
        Self {
            position: self.point(local.translation),
            rotation: self.rotation * local.rotation,
            scale: self.scale * local.scale.x,
        }
    }
}

impl From<Vec3> for Vector<f32> {
    #[inline]
    fn from(vector: Vec3) -> Self {
        Self::splat(0.0, vector)
    }
}

impl From<Vector<f32>> for Vec3 {
    #[inline]
    fn from(Vector { x, y, z }: Vector<f32>) -> Self {
        Self::new(x, y, z)
    }
}

impl From<Rotor<f32>> for Quat {
    #[inline]
    fn from(Rotor { x, y, z, w }: Rotor<f32>) -> Self {
        Self::new_unchecked([x, y, z, w].into())
    }
}

impl From<&Transform> for Local<f32> {
    #[inline]
    fn from(transform: &Transform) -> Self {
        Self {
            translation: transform.translation.into(),
            rotation: Rotor::splat(0.0, transform.rotation),
            scale: transform.scale.into(),
        }
    }
}
