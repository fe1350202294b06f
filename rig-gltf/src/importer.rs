//! The ways in: a path, or bytes.

use std::io;
use std::path::Path;

use crate::error::Within;
use crate::limits::{self, Budget};
use crate::read::{self, Files};
use crate::{CameraTrack, Error, Limits, Model};

/// Reads a `.gltf`, `.glb` or `.vrm` file, and the files that it names in its folder and below.
///
/// # Errors
/// The first fault that stops the import.
pub fn load(path: impl AsRef<Path>) -> Result<Model, Error> {
    Importer::default().load(path)
}

/// Reads a model that is all in `bytes`, as a GLB or VRM file is. No file is opened.
///
/// # Errors
/// The first fault that stops the import.
pub fn from_bytes(bytes: &[u8]) -> Result<Model, Error> {
    Importer::default().read(bytes)
}

/// What an import may do, where the defaults of [`load`] and [`from_bytes`] do not suit.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Importer {
    /// Whether a URI may name a file outside the model's folder. The network is never used.
    pub allow_outside: bool,
    /// The most that the file may hold.
    pub limits: Limits,
}

impl Importer {
    /// As [`load`].
    ///
    /// # Errors
    /// The first fault that stops the import. Its place starts with `path`.
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Model, Error> {
        self.open(path.as_ref(), read::model)
    }

    /// The animated cameras of a file's scene, with every node that they hang from and any
    /// `KHR_animation_pointer` on their `yfov`. Meshes and images are not decoded.
    ///
    /// # Errors
    /// The first fault that stops the import. Its place starts with `path`.
    pub fn load_cameras(&self, path: impl AsRef<Path>) -> Result<Vec<CameraTrack>, Error> {
        self.open(path.as_ref(), read::cameras)
    }

    /// As [`load_cameras`](Self::load_cameras), for a file that is all in `bytes`.
    ///
    /// # Errors
    /// The first fault that stops the import.
    pub fn read_cameras(&self, bytes: &[u8]) -> Result<Vec<CameraTrack>, Error> {
        limits::check(bytes.len(), self.limits.file_bytes, "bytes in a file")?;
        let files = Files::fetched_by(&no_files, self.allow_outside);
        read::cameras(bytes, files, &Budget::new(self.limits))
    }

    /// A model with its nodes, its face and its VRM data, and no meshes, skins or clips. Only the
    /// JSON is read, so it suits a file that an engine's own importer loads.
    ///
    /// # Errors
    /// The first fault that stops the import.
    pub fn read_outline(&self, bytes: &[u8]) -> Result<Model, Error> {
        limits::check(bytes.len(), self.limits.file_bytes, "bytes in a file")?;
        let files = Files::fetched_by(&no_files, self.allow_outside);
        read::outline(bytes, files, &Budget::new(self.limits))
    }

    fn open<T>(
        &self,
        path: &Path,
        parse: fn(&[u8], Files<'_>, &Budget) -> Result<T, Error>,
    ) -> Result<T, Error> {
        let budget = &Budget::new(self.limits);
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let files = Files::in_folder(folder.unwrap_or(Path::new(".")), self.allow_outside);
        read::file(path, budget)
            .and_then(|bytes| parse(&bytes, files, budget))
            .within(path.display())
    }

    /// As [`from_bytes`].
    ///
    /// # Errors
    /// The first fault that stops the import.
    pub fn read(&self, bytes: &[u8]) -> Result<Model, Error> {
        self.read_with(bytes, no_files)
    }

    /// As [`from_bytes`], for a model that names other files. `fetch` is given each one's path from
    /// the model's folder, decoded and with forward slashes, and returns its bytes.
    ///
    /// # Errors
    /// The first fault that stops the import.
    pub fn read_with(
        &self,
        bytes: &[u8],
        fetch: impl Fn(&str) -> io::Result<Vec<u8>>,
    ) -> Result<Model, Error> {
        limits::check(bytes.len(), self.limits.file_bytes, "bytes in a file")?;
        read::model(bytes, Files::fetched_by(&fetch, self.allow_outside), &Budget::new(self.limits))
    }
}

fn no_files(_: &str) -> io::Result<Vec<u8>> {
    Err(io::Error::other("a model in memory has no other files"))
}
