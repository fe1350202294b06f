//! Other people's characters, read from the folder in `RIG_MODELS`. Its `manifest.csv` labels them
//! and its `poses.csv` holds poses that three.js evaluated.

mod acting;
mod detection;
mod gaze;
mod poses;

use std::path::PathBuf;

use rig_gltf::Model;
use rig_math::Vec3;
use serde::Deserialize;
use serde::de::DeserializeOwned;

fn folder() -> PathBuf {
    std::env::var_os("RIG_MODELS").expect("RIG_MODELS must name the folder of models").into()
}

fn rows<T: DeserializeOwned>(file: &str) -> Vec<T> {
    let mut reader = csv::Reader::from_path(folder().join(file)).unwrap();
    reader.deserialize().collect::<Result<_, _>>().unwrap()
}

/// A row of the manifest.
#[derive(Deserialize)]
struct Entry {
    local_file: String,
    clip_count: usize,
    spine: String,
    neck: String,
    head: String,
    facing: String,
    head_local_forward: String,
    height: f32,
}

fn manifest() -> Vec<(Entry, Model)> {
    let with_model = |entry: Entry| {
        let model = rig_gltf::load(folder().join(&entry.local_file)).unwrap();
        (entry, model)
    };
    rows("manifest.csv").into_iter().map(with_model).collect()
}

/// The entries that have a head.
fn characters() -> Vec<(Entry, Model)> {
    let mut entries = manifest();
    entries.retain(|(entry, _)| !entry.head.is_empty());
    assert!(entries.len() >= 9);
    entries
}

/// `5:Spine|6:Chest` as 5 and 6.
fn nodes(cell: &str) -> Vec<usize> {
    cell.split_terminator('|')
        .map(|joint| joint.split(':').next().unwrap().parse().unwrap())
        .collect()
}

fn vector(cell: &str) -> Vec3 {
    Vec3::from_iterator(cell.split(' ').map(|number| number.parse().unwrap()))
}

fn degrees(a: Vec3, b: Vec3) -> f32 {
    a.cross(&b).norm().atan2(a.dot(&b)).to_degrees()
}
