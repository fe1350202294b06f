//! Draws skinned meshes and debug lines to a window or an image, and no more.
//!
//! Upload [`Mesh`]es once. Each frame, fill a [`Viewport`] with [`Instance`]s of them and hand it
//! to [`Renderer::draw`] with a [`Target`], which comes from a window's [`Surface`] or an [`Image`].
//!
//! ```no_run
//! use rig_render::{Image, Instance, Material, Mesh, Renderer, Vertex, Viewport};
//!
//! let mut renderer = Renderer::new()?;
//! let corners = [[-1.0, -1.0, -4.0], [1.0, -1.0, -4.0], [0.0, 1.0, -4.0]];
//! let vertices = corners.map(|corner| Vertex::new(corner, [0.0, 0.0, 1.0]));
//! let triangle = Mesh::new(&renderer, &vertices, &[0, 1, 2], &Material::default())?;
//!
//! let mut viewport = Viewport::default();
//! viewport.add(&triangle, &Instance::default());
//!
//! let image = Image::new(&renderer, [640, 360])?;
//! renderer.draw(image.target(), [&viewport])?;
//! let rgba = image.read()?;
//! # Ok::<(), rig_render::Error>(())
//! ```
//!
//! Space is right-handed with +Y up, in metres. Colours are linear, except that bytes and lines are
//! sRGB. Front faces wind counter-clockwise.

mod buffers;
mod environment;
mod error;
mod gpu;
mod image;
mod instance;
mod mesh;
mod passes;
mod pipelines;
mod renderer;
mod surface;
mod target;
mod texture;
mod viewport;

pub use environment::Environment;
pub use error::Error;
pub use image::Image;
pub use instance::{Instance, JointMatrix, Joints};
pub use mesh::{Material, Mesh, Vertex};
pub use renderer::{Renderer, Stats};
pub use surface::{Surface, SurfaceFrame};
pub use target::Target;
pub use texture::{Sampling, Texture, Wrap};
pub use viewport::Viewport;
pub use {rig_math, wgpu};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
