//! Shot files: a library in TOML, or the animated cameras of a glTF file.

mod merge;

use std::path::Path;

use anyhow::{Context, Result, ensure};
use rig_fight::{Shot, ShotLibrary};
use rig_gltf::Importer;

use super::{atomic, toml_text};
use crate::console;

const VERSION: u32 = 3;

/// Whether `path` is named as a glTF file is.
pub fn is_gltf(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default();
    extension.eq_ignore_ascii_case("glb") || extension.eq_ignore_ascii_case("gltf")
}

/// The shots of a file, all of them valid. An error names the file and the cause.
pub fn load(path: &Path) -> Result<Vec<Shot>> {
    let name = || path.display().to_string();
    if !is_gltf(path) {
        let shots = parse(&toml_text::read(path)?).with_context(name)?;
        warn_of_near_cues(&name(), &shots);
        return Ok(shots);
    }
    let tracks = Importer::default().load_cameras(path)?;
    ensure!(!tracks.is_empty(), "{}: it has no animated camera; export with cameras on", name());
    let shots: Vec<_> =
        tracks.into_iter().map(|track| Shot::from_views(track.name, track.views)).collect();
    library(&shots).with_context(name)?;
    Ok(shots)
}

/// A cue may have any name, so a slip in a standard one would make a cue that no game gives.
fn warn_of_near_cues(file: &str, shots: &[Shot]) {
    let standard = ShotLibrary::standard();
    for Shot { name, cue, .. } in shots {
        let bare = cue.replace(|it: char| !it.is_alphanumeric(), "").to_lowercase();
        if bare != *cue && standard.cues().contains(&&*bare) {
            console::warn(format_args!(
                "{file}: shot {name:?} has the cue {cue:?}; did you mean {bare:?}?"
            ));
        }
    }
}

/// `own`, and then those standard shots whose names it does not take.
pub fn with_standard(own: &[Shot]) -> Vec<Shot> {
    let standard = ShotLibrary::standard();
    let standard = standard.iter().map(|(_, shot)| shot);
    let left = standard.filter(|shot| own.iter().all(|own| own.name != shot.name));
    own.iter().chain(left).cloned().collect()
}

/// A library of the shots [`with_standard`], in that order.
pub fn library(own: &[Shot]) -> Result<ShotLibrary> {
    Ok(ShotLibrary::with_standard(own.to_vec())?)
}

/// Writes `shots` as TOML, whole or not at all. If the file is a shot library already, only what
/// differs from it is changed.
pub fn save(path: &Path, shots: &[Shot]) -> Result<()> {
    let text = || {
        ensure!(!is_gltf(path), "shots are saved as TOML; name a .toml file");
        let old = toml_text::read(path).ok().and_then(|text| Some((parse(&text).ok()?, text)));
        let (old_shots, old_text) = old.unwrap_or_default();
        let text = merge::merge(&old_text, &old_shots, shots)?;
        rig_files::text(text.as_bytes())?;
        ensure!(parse(&text)? == shots, "its layout cannot hold the edit; name another file");
        Ok(text)
    };
    atomic::write(path, text().with_context(|| atomic::cannot_write(path))?.as_bytes())
}

fn parse(text: &str) -> Result<Vec<Shot>> {
    let library = rig_files::shots(text)?;
    Ok(library.iter().map(|(_, shot)| shot.clone()).collect())
}

#[cfg(test)]
mod tests;
