//! Option values that are more than a plain number or path.

use std::path::PathBuf;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use rig_fight::Preset;

use crate::files::recording::MAX_ASPECT;
use crate::options::{Capture, Presets};

/// The longest side of a picture that every adapter can draw.
const MAX_SIDE: u32 = 8192;

pub(super) fn capture(text: &str) -> Result<Capture, String> {
    let path = PathBuf::from(text);
    match path.extension().map(|extension| extension.to_ascii_lowercase()) {
        Some(extension) if extension == "png" => Ok(Capture::Png(path)),
        Some(extension) if extension == "gif" => Ok(Capture::Gif(path)),
        _ => Err("the name must end in .png or .gif".into()),
    }
}

pub(super) fn glb(text: &str) -> Result<PathBuf, String> {
    let is_glb = |path: &PathBuf| path.extension().is_some_and(|it| it.eq_ignore_ascii_case("glb"));
    Some(PathBuf::from(text)).filter(is_glb).ok_or("the name must end in .glb".into())
}

pub(super) fn preset() -> impl TypedValueParser<Value = Preset> {
    let named = |key: String| Preset::ALL.iter().copied().find(|preset| preset.key() == key);
    PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.key()))
        .map(move |key| named(key).unwrap_or_default())
}

pub(super) fn head_preset() -> impl TypedValueParser<Value = rig_head::Preset> {
    let all = rig_head::Preset::ALL.iter().copied();
    PossibleValuesParser::new(all.clone().map(rig_head::Preset::key))
        .map(move |name| all.clone().find(|preset| preset.key() == name).unwrap_or_default())
}

/// The name of a preset of either kind.
pub(super) fn any_preset() -> PossibleValuesParser {
    let heads = rig_head::Preset::ALL.iter().map(|preset| preset.key());
    PossibleValuesParser::new(Preset::ALL.iter().map(|preset| preset.key()).chain(heads))
}

/// The last preset of each kind among `names`.
pub(super) fn presets(names: &[String]) -> Presets {
    let fight = |name: &String| Preset::ALL.iter().find(|preset| preset.key() == name);
    let head = |name: &String| rig_head::Preset::ALL.iter().find(|preset| preset.key() == name);
    Presets {
        fight: names.iter().rev().find_map(fight).copied().unwrap_or_default(),
        head: names.iter().rev().find_map(head).copied().unwrap_or_default(),
    }
}

pub(super) fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=MAX_SIDE).contains(side));
    text.split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]))
        .ok_or_else(|| format!("expected WIDTHxHEIGHT such as 1280x720, each 1 to {MAX_SIDE}"))
}

pub(super) fn aspect(text: &str) -> Result<f32, String> {
    let (width, height) = text.split_once([':', 'x', '/']).unwrap_or((text, "1"));
    let side = |text| finite(text).filter(|&side| side > 0.0);
    side(width)
        .zip(side(height))
        .map(|(width, height)| width / height)
        .filter(|ratio| (1.0 / MAX_ASPECT..=MAX_ASPECT).contains(ratio))
        .ok_or_else(|| {
            format!("expected WIDTH:HEIGHT such as 16:9, from 1:{MAX_ASPECT} to {MAX_ASPECT}:1")
        })
}

pub(super) fn yaw_pitch(text: &str) -> Result<[f32; 2], String> {
    text.split_once(',')
        .and_then(|(yaw, pitch)| Some([finite(yaw)?, finite(pitch)?]))
        .filter(|[_, pitch]| pitch.abs() <= 90.0)
        .ok_or_else(|| "expected YAW,PITCH in degrees such as 40,-15, with PITCH within ±90".into())
}

pub(super) fn hertz(text: &str) -> Result<f32, String> {
    finite(text)
        .filter(|rate| (0.01..=100_000.0).contains(rate))
        .ok_or_else(|| "expected rows a second, from 0.01 to 100000".into())
}

pub(super) fn seconds(text: &str) -> Result<f32, String> {
    finite(text).filter(|&time| time >= 0.0).ok_or_else(|| "expected seconds, 0 or more".into())
}

pub(super) fn gif_rate(text: &str) -> Result<u32, String> {
    let rate = text.parse().ok().filter(|rate| (1..=30).contains(rate) && 60 % rate == 0);
    rate.ok_or_else(|| "expected 30, 20, 15, 12, 10 or another divisor of 60 below 30".into())
}

fn finite(text: &str) -> Option<f32> {
    text.trim().parse().ok().filter(|number: &f32| number.is_finite())
}
