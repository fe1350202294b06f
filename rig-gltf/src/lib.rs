//! Reads a character from glTF, GLB or VRM: its skeleton, clips, meshes and head rig. It also
//! reads animated cameras, with [`Importer::load_cameras`].
//!
//! A file is untrusted. It gives a [`Model`] whose every index is in range, or an [`Error`] that
//! names the place and the cause. What is wrong with it but does no harm becomes a [`Warning`].
//!
//! ```
//! # let path = "tests/import/fixtures/figure.glb";
//! let model = rig_gltf::load(path)?;
//! let rig = model.head_rig()?;
//! assert_eq!(model.skeleton.name(rig.head()), "Head");
//! assert_eq!((model.clips[0].name(), model.parts.len()), ("walk", 1));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
#![forbid(unsafe_code)]

mod camera;
mod error;
mod importer;
mod limits;
mod model;
mod read;
mod warning;

pub use camera::CameraTrack;
pub use error::{Error, ErrorKind};
pub use importer::{Importer, from_bytes, load};
pub use limits::Limits;
pub use model::{Alpha, Bounds, ClipRole, Material, Model, NoSuchClip, Part, Skin, Texture, Wrap};
pub use warning::Warning;
pub use {rig_anim, rig_head, rig_math};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
