//! Reading what a URI names, without the network and without leaving the model's folder.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Component, Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use percent_encoding::percent_decode_str;

use super::limits::{Budget, check};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// Where a model's other files may come from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Files<'a> {
    /// `None` for a model in memory, which may name no files.
    pub folder: Option<&'a Path>,
    pub allow_outside: bool,
}

impl Files<'_> {
    /// The bytes that `uri` holds or names.
    pub(super) fn read(&self, uri: &str, budget: &Budget) -> Result<Vec<u8>> {
        if is_data(uri) {
            budget.spend(uri.len(), 1)?;
            return decode_data(uri);
        }
        self.locate(uri).and_then(|path| read_file(&path, budget)).with_context(|| quote(uri))
    }

    /// Fails as [`Files::read`] would for a file that is absent or forbidden, but reads nothing.
    pub(super) fn probe(&self, uri: &str) -> Result<()> {
        if !is_data(uri) {
            self.locate(uri).with_context(|| quote(uri))?;
        }
        Ok(())
    }

    fn locate(&self, uri: &str) -> Result<PathBuf> {
        let decoded = percent_decode_str(uri).decode_utf8_lossy();
        // Not every exporter escapes, so "100%25.bin" may be the file's real name.
        self.resolve(&decoded).or_else(|error| self.resolve(uri).map_err(|_| error))
    }

    fn resolve(&self, uri: &str) -> Result<PathBuf> {
        let uri = uri.replace('\\', "/");
        let name = uri.strip_prefix("file://").filter(|path| path.starts_with('/')).unwrap_or(&uri);
        // On Windows, a path that starts with two slashes is a share on another host.
        ensure!(
            !name.starts_with("//") && !has_scheme(name),
            "not a local file, and the network is never used"
        );
        let folder = self.folder.context("a model in memory cannot name other files")?;
        let folder = folder.canonicalize().context("cannot open the model's folder")?;
        // The name is judged first, so that no message tells what exists outside.
        self.confine(stays_inside(Path::new(name)))?;
        let path = folder.join(name).canonicalize().context("cannot find the file")?;
        self.confine(path.starts_with(&folder))?;
        Ok(path)
    }

    fn confine(&self, inside: bool) -> Result<()> {
        ensure!(
            inside || self.allow_outside,
            "it leads outside the model's folder; pass --allow-outside to read it"
        );
        Ok(())
    }
}

fn is_data(uri: &str) -> bool {
    uri.get(..5).is_some_and(|scheme| scheme.eq_ignore_ascii_case("data:"))
}

/// One letter before the colon is a drive, not a scheme.
fn has_scheme(uri: &str) -> bool {
    uri.split_once(':').is_some_and(|(scheme, _)| scheme.len() > 1 && !scheme.contains('/'))
}

fn stays_inside(path: &Path) -> bool {
    let step = |depth: usize, component| match component {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    };
    path.components().try_fold(0, step).is_some()
}

fn quote(uri: &str) -> String {
    format!("{:?}", uri.chars().take(200).collect::<String>())
}

fn decode_data(uri: &str) -> Result<Vec<u8>> {
    let Some((header, payload)) = uri.split_once(',') else {
        bail!("the data URI has no comma");
    };
    let payload = std::borrow::Cow::from(percent_decode_str(payload));
    if header.ends_with(";base64") {
        BASE64.decode(payload).context("the data URI is not valid base64")
    } else {
        Ok(payload.into_owned())
    }
}

/// Reads a regular file. Opening a pipe or a device could block or never end.
pub(super) fn read_file(path: &Path, budget: &Budget) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).context("cannot open the file")?;
    ensure!(metadata.is_file(), "not a regular file");
    let length = usize::try_from(metadata.len()).unwrap_or(usize::MAX);
    check(length, budget.limits.file_bytes, "bytes in a file")?;
    budget.spend(length, 1)?;
    let mut bytes = Vec::with_capacity(length);
    File::open(path)
        .and_then(|file| file.take(metadata.len()).read_to_end(&mut bytes))
        .context("cannot read the file")?;
    Ok(bytes)
}
