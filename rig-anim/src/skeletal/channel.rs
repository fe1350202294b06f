use alloc::vec::Vec;
use core::fmt;

use rig_math::{Quat, Transform, Vec3, nalgebra::SVector, rotation, vector};

/// How a [`Channel`] gets from one key to the next, as in glTF.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Interpolation {
    /// Each key holds until the next.
    Step,
    /// A straight line; for rotations, the shortest arc.
    Linear,
    /// A Hermite spline. Each key has three values: its tangent in, itself and its tangent out,
    /// with tangents in units a second.
    CubicSpline,
}

/// Why some keys are not a channel.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChannelError {
    /// There are no keys.
    Empty,
    /// The number of values does not fit the number of times.
    #[non_exhaustive]
    ValueCount {
        /// How many the times call for.
        expected: usize,
        /// How many there are.
        found: usize,
    },
    /// The time with this index is not finite, or is earlier than the one before it.
    BadTime(usize),
    /// The value with this index is not finite.
    BadValue(usize),
}

impl fmt::Display for ChannelError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Empty => write!(f, "the channel has no keys"),
            Self::ValueCount { expected, found } => {
                write!(f, "the channel's times call for {expected} values, but it has {found}")
            }
            Self::BadTime(key) => write!(f, "the time of key {key} is not finite or goes backward"),
            Self::BadValue(index) => write!(f, "value {index} of the channel is not finite"),
        }
    }
}

impl core::error::Error for ChannelError {}

/// The keys that move one part of one joint's local transform.
///
/// Before its first key and after its last, it holds that key's value. Each constructor takes the
/// keys' times in seconds, in order, and returns a [`ChannelError`] if the keys are unusable.
#[derive(Clone, Debug, PartialEq)]
pub struct Channel {
    joint: usize,
    track: Track,
}

#[derive(Clone, Debug, PartialEq)]
enum Track {
    Translation(Keys<3>),
    Rotation(Keys<4>),
    Scale(Keys<3>),
}

impl Channel {
    /// Keys that set the translation of `joint`.
    pub fn translation(
        joint: usize,
        interpolation: Interpolation,
        times_s: Vec<f32>,
        values: impl IntoIterator<Item = impl Into<[f32; 3]>>,
    ) -> Result<Self, ChannelError> {
        Ok(Self { joint, track: Track::Translation(Keys::new(interpolation, times_s, values)?) })
    }

    /// Keys that set the rotation of `joint`, as x, y, z, w. They need not be normalized.
    pub fn rotation(
        joint: usize,
        interpolation: Interpolation,
        times_s: Vec<f32>,
        values_xyzw: impl IntoIterator<Item = impl Into<[f32; 4]>>,
    ) -> Result<Self, ChannelError> {
        let mut keys = Keys::new(interpolation, times_s, values_xyzw)?;
        if interpolation != Interpolation::CubicSpline {
            keys.values.iter_mut().for_each(|value| *value = rotation::from_xyzw(*value).coords);
        }
        Ok(Self { joint, track: Track::Rotation(keys) })
    }

    /// Keys that set the scale of `joint`.
    pub fn scale(
        joint: usize,
        interpolation: Interpolation,
        times_s: Vec<f32>,
        values: impl IntoIterator<Item = impl Into<[f32; 3]>>,
    ) -> Result<Self, ChannelError> {
        Ok(Self { joint, track: Track::Scale(Keys::new(interpolation, times_s, values)?) })
    }

    /// The index of the joint that it moves.
    #[inline]
    #[must_use]
    pub fn joint(&self) -> usize {
        self.joint
    }

    /// Whether it is the joint's rotation that it sets.
    pub(super) fn is_rotation(&self) -> bool {
        matches!(self.track, Track::Rotation(_))
    }

    /// The time of its last key.
    pub(super) fn end_s(&self) -> f32 {
        let times = match &self.track {
            Track::Translation(keys) | Track::Scale(keys) => &keys.times_s,
            Track::Rotation(keys) => &keys.times_s,
        };
        times.last().copied().unwrap_or(0.0)
    }

    /// Writes its part of `local`, unless keys near the limit of `f32` have overflowed.
    pub(super) fn apply(&self, time_s: f32, local: &mut Transform) {
        let write = |keys: &Keys<3>, part: &mut Vec3| {
            let value = keys.sample(time_s, |from, to, t| from + (to - from) * t);
            if vector::is_finite(value) {
                *part = value;
            }
        };
        match &self.track {
            Track::Translation(keys) => write(keys, &mut local.translation),
            Track::Scale(keys) => write(keys, &mut local.scale),
            Track::Rotation(keys) => {
                let unit = |coords: SVector<f32, 4>| Quat::new_unchecked(coords.into());
                let coords =
                    keys.sample(time_s, |a, b, t| rotation::slerp(unit(a), unit(b), t).coords);
                local.rotation = match keys.interpolation {
                    Interpolation::CubicSpline => rotation::from_xyzw(coords),
                    _ => unit(coords),
                };
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
struct Keys<const N: usize> {
    interpolation: Interpolation,
    times_s: Vec<f32>,
    values: Vec<SVector<f32, N>>,
}

impl<const N: usize> Keys<N> {
    fn new(
        interpolation: Interpolation,
        times_s: Vec<f32>,
        values: impl IntoIterator<Item = impl Into<[f32; N]>>,
    ) -> Result<Self, ChannelError> {
        let values: Vec<_> = values.into_iter().map(|value| SVector::from(value.into())).collect();
        let expected =
            times_s.len() * if interpolation == Interpolation::CubicSpline { 3 } else { 1 };
        if times_s.is_empty() {
            return Err(ChannelError::Empty);
        }
        if values.len() != expected {
            return Err(ChannelError::ValueCount { expected, found: values.len() });
        }
        let is_bad =
            |key: usize| !times_s[key].is_finite() || times_s[key] < times_s[key.max(1) - 1];
        if let Some(key) = (0..times_s.len()).find(|&key| is_bad(key)) {
            return Err(ChannelError::BadTime(key));
        }
        if let Some(index) = values.iter().position(|value| !value.iter().all(|x| x.is_finite())) {
            return Err(ChannelError::BadValue(index));
        }
        Ok(Self { interpolation, times_s, values })
    }

    #[inline]
    fn sample(
        &self,
        time_s: f32,
        lerp: impl Fn(SVector<f32, N>, SVector<f32, N>, f32) -> SVector<f32, N>,
    ) -> SVector<f32, N> {
        let cubic = self.interpolation == Interpolation::CubicSpline;
        let value = |key: usize| self.values[if cubic { 3 * key + 1 } else { key }];
        let next = self.times_s.partition_point(|&key_s| key_s <= time_s);
        let key = next.saturating_sub(1);
        if next == 0 || next == self.times_s.len() || self.interpolation == Interpolation::Step {
            return value(key);
        }
        let span_s = self.times_s[next] - self.times_s[key];
        let t = (time_s - self.times_s[key]) / span_s;
        if !cubic {
            return lerp(value(key), value(next), t);
        }
        let (leaving, arriving) = (self.values[3 * key + 2], self.values[3 * next]);
        let (rest, across) = (1.0 - t, t * t * (3.0 - 2.0 * t));
        value(key) * (1.0 - across)
            + value(next) * across
            + (leaving * rest - arriving * t) * (span_s * t * rest)
    }
}
