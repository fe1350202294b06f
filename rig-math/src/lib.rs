//! Geometry for game cameras and rigs, with the same bits on every CPU.
//!
//! | Quantity | Convention |
//! |---|---|
//! | Units | `f32`, metres, radians |
//! | Axes | Right-handed, +Y up. A camera looks along -Z; a character faces +Z |
//! | Euler angles | `Ry(yaw) * Rx(pitch) * Rz(roll)` |
//! | Lens | Vertical field of view; depth runs from 0 (near) to 1 (far) |
//!
//! Constructors take points as `impl Into<[f32; 3]>` and rotations as x, y, z, w arrays, so glam,
//! mint and nalgebra values all go in as they are.
//!
//! ```
//! use rig_math::{Orbit, View};
//!
//! let target = [0.0, 1.5, 0.0];
//! let eye = Orbit::new(0.3, 1.2, 5.0).position(target);
//! let view = View::look_at(eye, target);
//! let on_screen = view.project(target).unwrap();
//! assert!(on_screen.x.abs() < 1e-5 && on_screen.y.abs() < 1e-5);
//! ```
#![no_std]
#![forbid(unsafe_code)]

#[cfg(any(feature = "std", test))]
extern crate std;

#[cfg(feature = "bytes")]
extern crate alloc;

pub mod angle;
pub mod babylon;
#[cfg(feature = "bytes")]
pub mod bytes;
pub mod ground;
pub mod lines;
mod orbit;
pub mod rotation;
pub mod scalar;
pub mod settings;
mod transform;
pub mod vector;
mod version;
mod view;

pub use lines::Line;
#[cfg(feature = "mint")]
pub use mint;
pub use nalgebra;
pub use orbit::Orbit;
pub use settings::SettingError;
pub use transform::Transform;
pub use version::Version;
pub use view::View;

/// A point or a direction. It converts to and from `[f32; 3]` with `into`.
pub type Vec3 = nalgebra::Vector3<f32>;
/// A rotation. Build and blend it with [`rotation`], whose results are portable.
pub type Quat = nalgebra::UnitQuaternion<f32>;
/// A column-major matrix that acts on column vectors. It converts to `[[f32; 4]; 4]` with `into`.
pub type Mat4 = nalgebra::Matrix4<f32>;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
