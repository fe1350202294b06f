//! Scalar functions that give the same bits on every CPU.
//!
//! The platform's `sin`, `atan2` and `exp` differ in their last bits, and `f32::max` differs on
//! signed zeros. Either is enough to split two peers of a rollback game.

/// The sine and the cosine of `angle`, in radians.
#[inline]
#[must_use]
pub fn sin_cos(angle: f32) -> (f32, f32) {
    libm::sincosf(angle)
}

/// The sine of `angle`, in radians.
#[inline]
#[must_use]
pub fn sin(angle: f32) -> f32 {
    libm::sinf(angle)
}

/// The cosine of `angle`, in radians.
#[inline]
#[must_use]
pub fn cos(angle: f32) -> f32 {
    libm::cosf(angle)
}

/// The tangent of `angle`, in radians.
#[inline]
#[must_use]
pub fn tan(angle: f32) -> f32 {
    libm::tanf(angle)
}

/// The angle of the point (`x`, `y`) from +X, in -π..=π.
#[inline]
#[must_use]
pub fn atan2(y: f32, x: f32) -> f32 {
    libm::atan2f(y, x)
}

/// The arc tangent, in -π/2..=π/2.
#[inline]
#[must_use]
pub fn atan(tangent: f32) -> f32 {
    libm::atanf(tangent)
}

/// The arc sine, in -π/2..=π/2. The input is clamped to -1..=1, so rounding cannot make a NaN.
#[inline]
#[must_use]
pub fn asin(sine: f32) -> f32 {
    libm::asinf(clamp(sine, -1.0, 1.0))
}

/// e to the power `exponent`.
#[inline]
#[must_use]
pub fn exp(exponent: f32) -> f32 {
    libm::expf(exponent)
}

/// 2 to the power `exponent`.
#[inline]
#[must_use]
pub fn exp2(exponent: f32) -> f32 {
    libm::exp2f(exponent)
}

/// The natural logarithm.
#[inline]
#[must_use]
pub fn ln(value: f32) -> f32 {
    libm::logf(value)
}

/// The square root. IEEE 754 fixes its result, so the CPU's own instruction is portable.
#[inline]
#[must_use]
pub fn sqrt(value: f32) -> f32 {
    #[cfg(feature = "std")]
    return value.sqrt();
    #[cfg(not(feature = "std"))]
    return libm::sqrtf(value);
}

/// The largest whole number that is not above `value`.
#[inline]
#[must_use]
pub fn floor(value: f32) -> f32 {
    libm::floorf(value)
}

/// `value` wrapped into `0..period`, for a positive `period`. Non-finite input gives 0.
#[inline]
#[must_use]
pub fn wrap(value: f32, period: f32) -> f32 {
    if value > 0.0 && value < period {
        return value;
    }
    let remainder = libm::fmodf(value, period);
    let wrapped = if remainder < 0.0 { remainder + period } else { remainder };
    // A tiny negative remainder rounds up to `period` itself, which is outside the range.
    if wrapped > 0.0 && wrapped < period { wrapped } else { 0.0 }
}

/// The smaller value; `b` on a tie or a NaN.
#[inline]
#[must_use]
pub fn min(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The larger value; `b` on a tie or a NaN.
#[inline]
#[must_use]
pub fn max(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// `value` kept within `low..=high`. A NaN gives `low`; if the bounds cross, `high` wins.
#[inline]
#[must_use]
pub fn clamp(value: f32, low: f32, high: f32) -> f32 {
    min(max(value, low), high)
}

/// The value a fraction `t` of the way from `from` to `to`, exact at 0 and at 1.
#[inline]
#[must_use]
pub fn lerp(from: f32, to: f32, t: f32) -> f32 {
    if t == 1.0 { to } else { from + (to - from) * t }
}

/// The S-curve `3t² - 2t³`, with `t` clamped to 0..=1.
#[inline]
#[must_use]
pub fn smoothstep(t: f32) -> f32 {
    let t = clamp(t, 0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}
