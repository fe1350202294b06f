//! Stage files, and telling them from the other kinds of TOML.

use std::path::Path;

use anyhow::{Context, Result};
use rig_fight::{StageLayout, StagePlan};

use super::toml_text::{self, Key};

const STAGE_KEYS: &[Key] =
    &[("picture", "left_m"), ("picture", "right_m"), ("picture", "bottom_m"), ("picture", "top_m")];

/// Reads and checks a stage. An error names the file and the cause.
pub fn load_stage(path: &Path) -> Result<StageLayout> {
    let text = toml_text::read(path)?;
    let plan = toml_text::parse::<StagePlan, 1>(&text, STAGE_KEYS);
    plan.and_then(|plan| Ok(plan.validate()?)).with_context(|| path.display().to_string())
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
