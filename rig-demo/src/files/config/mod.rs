//! The settings file.

mod parse;
mod print;
mod watch;

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytes;
use rig_fight::{AxisConfig, AxisSettings, CameraConfig, CameraSettings};
use rig_head::{HeadConfig, HeadSettings, RigOverrides};
use rig_math::settings::Tunable;
use rig_math::{SettingError, Version};
use serde::Deserialize;

pub use watch::Watcher;

const VERSION: u32 = 1;
/// Far more than any settings file needs, and a quick refusal of something else.
const MAX_BYTES: u64 = 1 << 20;

/// Every setting, as a person edits it. It displays as the commented TOML that it is saved in.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The format's version.
    pub version: Version<VERSION>,
    /// The fight axis.
    pub axis: AxisSettings,
    /// The fight camera.
    pub camera: CameraSettings,
    /// The original fight camera.
    pub classic_camera: rig_fight::classic::Settings,
    /// The head tracker.
    pub head: HeadSettings,
    /// The original head tracker.
    pub classic_head: rig_head::classic::Settings,
    /// The joints to use in place of those detected.
    pub rig: RigOverrides,
}

/// A [`Config`] that has been validated, ready to step with.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tuning {
    /// The fight axis.
    pub axis: AxisConfig,
    /// The fight camera.
    pub camera: CameraConfig,
    /// The original fight camera.
    pub classic_camera: rig_fight::classic::Config,
    /// The head tracker.
    pub head: HeadConfig,
    /// The original head tracker.
    pub classic_head: rig_head::classic::Config,
}

impl Config {
    /// Reads and validates a file. An error names the file, the line and the cause.
    pub fn load(path: &Path) -> Result<Self> {
        Self::parse(path, &read_text(path)?)
    }

    /// The file's settings, or with no file the defaults.
    pub fn load_or_default(path: Option<&Path>) -> Result<Self> {
        path.map_or_else(|| Ok(Self::default()), Self::load)
    }

    fn parse(path: &Path, text: &str) -> Result<Self> {
        parse::parse(text).with_context(|| path.display().to_string())
    }

    /// Checks every table.
    pub fn validate(&self) -> Result<Tuning, SettingError> {
        Ok(Tuning {
            axis: self.axis.validate()?,
            camera: self.camera.validate()?,
            classic_camera: self.classic_camera.validate()?,
            head: self.head.validate()?,
            classic_head: self.classic_head.validate()?,
        })
    }

    /// Replaces the file with these settings, or leaves it as it was. Invalid ones are refused.
    pub fn save(&self, path: &Path) -> Result<()> {
        self.validate().with_context(|| super::atomic::cannot_write(path))?;
        super::atomic::write(path, self.to_string().as_bytes())
    }

    /// Every setting's table and key.
    fn keys() -> impl Iterator<Item = (&'static str, &'static str)> {
        fn of<S: Tunable>() -> impl Iterator<Item = (&'static str, &'static str)> {
            S::FIELDS.iter().map(|field| (S::TABLE, field.key))
        }
        of::<AxisSettings>()
            .chain(of::<CameraSettings>())
            .chain(of::<HeadSettings>())
            .chain(of::<rig_fight::classic::Settings>())
            .chain(of::<rig_head::classic::Settings>())
    }
}

/// UTF-8, or UTF-16 with a byte-order mark, which is what PowerShell's `>` writes.
fn read_text(path: &Path) -> Result<String> {
    let read = || {
        let mut bytes = Vec::new();
        DecodeReaderBytes::new(File::open(path)?).take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= MAX_BYTES, "it is too large to be a settings file");
        // Only comments and joint names can hold anything but ASCII.
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

#[cfg(test)]
mod tests;
