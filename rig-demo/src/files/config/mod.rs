//! The settings file.

mod print;
mod save;

use std::path::Path;

use anyhow::{Context, Result};
use rig_fight::{AxisConfig, AxisSettings, CameraConfig, CameraSettings, Preset};
use rig_files::Settings;
use rig_head::{HeadConfig, HeadSettings, RigOverrides};
use rig_math::SettingError;
use rig_math::settings::Tunable;

use super::{atomic, toml_text};
use crate::options::Presets;

const VERSION: u32 = Settings::VERSION;

/// Every setting, as a person edits it. It displays as the commented TOML that it is saved in.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Config {
    /// The preset that the axis and the camera started from. It is not saved.
    pub preset: Preset,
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
    /// The preset that the axis and the camera started from.
    pub preset: Preset,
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

impl Tuning {
    /// The same changes, made to another preset. Those that would conflict with it are left out.
    pub fn with_preset(self, preset: Preset) -> Self {
        let (from, to) = (self.preset, preset);
        let axis = rebased(self.axis.settings(), &from.axis(), to.axis()).validate();
        let camera = rebased(self.camera.settings(), &from.camera(), to.camera()).validate();
        let camera = camera.or_else(|_| to.camera().validate());
        Self {
            preset,
            axis: axis.unwrap_or(self.axis),
            camera: camera.unwrap_or(self.camera),
            ..self
        }
    }
}

/// `onto`, with each value of `settings` that is not that of `base`.
fn rebased<S: Tunable>(settings: &S, base: &S, mut onto: S) -> S {
    for field in S::FIELDS.iter().filter(|field| field.get(settings) != field.get(base)) {
        field.set(&mut onto, field.get(settings));
    }
    onto
}

impl Config {
    /// The defaults, with the axis, the camera and the heads of `presets`.
    pub fn of(presets: Presets) -> Self {
        Self {
            preset: presets.fight,
            axis: presets.fight.axis(),
            camera: presets.fight.camera(),
            head: presets.head.settings(),
            ..Self::default()
        }
    }

    /// Reads and validates a file. An error names the file, the line and the cause.
    pub fn load(path: &Path) -> Result<Self> {
        Self::load_over(Presets::default(), Some(path))
    }

    /// The file's settings, or with no file the defaults.
    pub fn load_or_default(path: Option<&Path>) -> Result<Self> {
        Self::load_over(Presets::default(), path)
    }

    /// The settings of `presets`, with the keys of the file on top if there is one.
    pub fn load_over(presets: Presets, path: Option<&Path>) -> Result<Self> {
        let Some(path) = path else { return Ok(Self::of(presets)) };
        Self::parse(path, &toml_text::read(path)?, presets)
    }

    fn parse(path: &Path, text: &str, presets: Presets) -> Result<Self> {
        let parse = || -> Result<_, rig_files::Error> {
            let file = Settings::parse(text)?;
            let config = Self::of(presets).under(&file);
            config.validate().map(|_| config).map_err(|error| file.locate(&error))
        };
        parse().with_context(|| path.display().to_string())
    }

    /// These settings with the keys of `file` on top.
    fn under(self, file: &Settings) -> Self {
        Self {
            preset: self.preset,
            axis: file.over(self.axis),
            camera: file.over(self.camera),
            classic_camera: file.over(self.classic_camera),
            head: file.over(self.head),
            classic_head: file.over(self.classic_head),
            rig: file.rig().clone(),
        }
    }

    /// Checks every table.
    pub fn validate(&self) -> Result<Tuning, SettingError> {
        Ok(Tuning {
            preset: self.preset,
            axis: self.axis.validate()?,
            camera: self.camera.validate()?,
            classic_camera: self.classic_camera.validate()?,
            head: self.head.validate()?,
            classic_head: self.classic_head.validate()?,
        })
    }

    /// Puts these settings in the file, or leaves it as it was. Invalid ones are refused.
    ///
    /// The comments and the order of a file that is there already are kept.
    pub fn save(&self, path: &Path) -> Result<()> {
        let text = || -> Result<String> {
            self.validate()?;
            let old = if path.is_file() { toml_text::read(path)? } else { String::new() };
            Ok(rig_files::text(save::over(&old, self).as_bytes())?)
        };
        atomic::write(path, text().with_context(|| atomic::cannot_write(path))?.as_bytes())
    }
}

#[cfg(test)]
mod tests;
