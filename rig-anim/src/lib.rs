//! Values that change over time: tweens, springs and skeletal clips.
//!
//! Nothing here reads a clock. Time goes in as seconds, and the same input gives the same bits on
//! every CPU. A `dt` that is negative or not finite counts as no time at all.
//!
//! ```
//! use rig_anim::{Spring, SpringStep, Tween};
//!
//! let slide = Tween::new([0.0, 0.0, 0.0], [4.0, 0.0, 2.0], 1.0);
//! assert_eq!(slide.sample(0.5), [2.0, 0.0, 1.0]);
//!
//! let mut zoom = Spring::at_rest(0.0);
//! zoom.step(&SpringStep::from_half_life(0.2, 0.2), 10.0);
//! assert!((zoom.value - 5.0_f32).abs() < 1e-4);
//! ```
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "alloc")]
extern crate alloc;

mod clock;
mod ease;
mod lerp;
#[cfg(feature = "alloc")]
mod skeletal;
mod slots;
mod spring;
#[cfg(feature = "serde")]
mod stored;
mod time;
mod tween;
mod tween_stack;

pub use ease::Ease;
pub use keyframe::{self, EasingFunction};
pub use lerp::{Angle, Lerp};
pub use rig_math;
#[cfg(feature = "alloc")]
pub use skeletal::{
    Channel, ChannelError, Clip, Interpolation, Joint, JointMask, Mixer, Pose, Skeleton,
    SkeletonError,
};
pub use spring::{Spring, SpringStep, SpringValue, damp};
#[cfg(feature = "serde")]
#[doc(hidden)]
pub use stored::Finite;
pub use time::Repeat;
pub use tween::Tween;
pub use tween_stack::TweenStack;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
