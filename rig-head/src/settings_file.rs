use rig_math::Version;

use crate::{HeadSettings, classic};

/// This crate's part of a settings file. Tables that belong to other crates are ignored.
///
/// A key or a table that is left out keeps its default. An unknown key in one of these tables is
/// refused, and so is a `version` newer than this release.
#[cfg_attr(
    feature = "serde",
    doc = r#"
```
let text = "version = 1\n[camera]\nfov_deg = 40\n[head]\nmax_yaw_deg = 70";
let file: rig_head::SettingsFile = toml::from_str(text)?;
let config = file.head.validate()?;
assert_eq!(config.settings().max_yaw_deg, 70.0);
# Ok::<(), Box<dyn std::error::Error>>(())
```"#
)]
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct SettingsFile {
    version: Version<3>,
    /// The `[head]` table.
    pub head: HeadSettings,
    /// The `[classic_head]` table.
    pub classic_head: classic::Settings,
}

#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for SettingsFile {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(Default, serde::Deserialize)]
        #[serde(default)]
        struct Tables {
            version: Version<3>,
            head: HeadSettings,
            classic_head: classic::Settings,
        }
        let keys = &["version", "head", "classic_head"];
        let Tables { version, head, classic_head } =
            Version::<3>::read_struct(deserializer, "SettingsFile", keys)?;
        Ok(Self { version, head, classic_head })
    }
}
