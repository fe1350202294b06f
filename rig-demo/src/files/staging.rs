//! Stage files, and telling them from the other kinds of TOML.

use std::path::Path;

use anyhow::{Context, Result};
use rig_fight::StageLayout;

use super::toml_text;

/// Reads and checks a stage. An error names the file and the cause.
pub fn load_stage(path: &Path) -> Result<StageLayout> {
    rig_files::stage(&toml_text::read(path)?).with_context(|| path.display().to_string())
}

/// What a TOML file is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TomlKind {
    /// Settings, or anything that is neither of the others.
    Settings,
    /// A stage.
    Stage,
    /// A shot library.
    Shots,
}

impl TomlKind {
    /// Goes by the file's top keys, as far as it can be read.
    pub fn of(path: &Path) -> Self {
        let text = toml_text::read(path).unwrap_or_default();
        let (table, _) = toml::de::DeTable::parse_recoverable(&text);
        let has = |key: &str| table.get_ref().contains_key(key);
        let of_a_stage =
            ["floor_m", "ceiling_m", "walls", "wall_height_m", "pillars", "fade", "picture"];
        match () {
            () if has("shots") => Self::Shots,
            () if of_a_stage.into_iter().any(has) => Self::Stage,
            () => Self::Settings,
        }
    }
}
