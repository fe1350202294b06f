//! Text to settings.

use anyhow::{Result, anyhow};
use rig_math::{SettingError, settings::Tunable};
use toml::de::DeTable;

use super::{Config, VERSION};
use crate::files::toml_text::{self, line_at};
use crate::options::Presets;

/// The keys of `text`, on top of `presets`.
pub(super) fn parse(text: &str, presets: Presets) -> Result<Config> {
    let config = unchecked(text, presets)?;
    config.validate().map_err(|error| locate(text, &error))?;
    Ok(config)
}

/// As [`parse`], with values that may be out of their ranges.
pub(super) fn unchecked(text: &str, presets: Presets) -> Result<Config> {
    let mut config: Config =
        toml_text::parse::<_, VERSION>(text, &Config::keys().collect::<Vec<_>>())?;
    let document = DeTable::parse(text)?;
    fill(&mut config.axis, &presets.fight.axis(), document.get_ref());
    fill(&mut config.camera, &presets.fight.camera(), document.get_ref());
    fill(&mut config.head, &presets.head.settings(), document.get_ref());
    Ok(config)
}

/// Gives each field that `document` leaves out its value in `base`.
fn fill<S: Tunable>(settings: &mut S, base: &S, document: &DeTable<'_>) {
    let table = document.get(S::TABLE);
    for field in S::FIELDS {
        if table.and_then(|table| table.get_ref().get(field.key)).is_none() {
            field.set(settings, field.get(base));
        }
    }
}

/// A conflict can be blamed on a key that the file leaves at its default. Its table is named then.
fn locate(text: &str, error: &SettingError) -> anyhow::Error {
    let offset = || {
        let document = DeTable::parse(text).ok()?;
        let table = document.get_ref().get(error.table())?;
        Some(table.get_ref().get(error.key()).unwrap_or(table).span().start)
    };
    match offset() {
        Some(offset) => anyhow!("line {}: {error}", line_at(text, offset)),
        None => anyhow!("{error}"),
    }
}
