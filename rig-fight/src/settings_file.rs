use rig_math::Version;

use crate::{AxisSettings, CameraSettings, classic};

/// This crate's part of a settings file. Tables that belong to other crates are ignored.
///
/// A key or a table that is left out keeps its default. An unknown key in one of these tables is
/// refused, and so is a `version` newer than this release.
#[cfg_attr(
    feature = "serde",
    doc = r#"
```
let text = "version = 1\n[camera]\nfov_deg = 35\n[head]\nanything = true";
let file: rig_fight::SettingsFile = toml::from_str(text)?;
let (rules, config) = (file.axis.validate()?, file.camera.validate()?);
assert_eq!(config.settings().fov_deg, 35.0);
# Ok::<(), Box<dyn std::error::Error>>(())
```"#
)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SettingsFile {
    version: Version<3>,
    /// The `[axis]` table.
    pub axis: AxisSettings,
    /// The `[camera]` table.
    pub camera: CameraSettings,
    /// The `[classic_camera]` table.
    pub classic_camera: classic::Settings,
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for SettingsFile {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Default, serde::Deserialize)]
        #[serde(default)]
        struct Tables {
            version: Version<3>,
            axis: AxisSettings,
            camera: CameraSettings,
            classic_camera: classic::Settings,
        }
        let keys = &["version", "axis", "camera", "classic_camera"];
        let Tables { version, axis, camera, classic_camera } =
            Version::<3>::read_struct(deserializer, "SettingsFile", keys)?;
        Ok(Self { version, axis, camera, classic_camera })
    }
}
