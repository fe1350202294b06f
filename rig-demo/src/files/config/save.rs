//! Settings into a file that a person has written, with its comments and its order kept.

use anyhow::{Context, Result};
use rig_fight::Preset;
use rig_math::settings::Tunable;
use toml_edit::{DocumentMut, Item, TableLike};

use super::print::spell;
use super::{Config, VERSION};
use crate::files::toml_text::set;
use crate::options::Presets;

/// The text that holds `config`, for a file that now holds `old`.
pub(super) fn over(old: &str, config: &Config) -> String {
    if old.trim().is_empty() {
        return config.to_string();
    }
    // What cannot be read as settings cannot be edited, but its words may still be wanted.
    edit(old, config).unwrap_or_else(|_| {
        format!("{config}\n# ---- What this file held before ----\n{}", commented(old))
    })
}

/// Writes a key only if the file, on top of one preset or another, would give another value. So
/// a short file stays short, and yet reads the same under every preset and in a game.
fn edit(text: &str, config: &Config) -> Result<String> {
    let heads = rig_head::Preset::ALL.iter();
    let presets =
        heads.flat_map(|&head| Preset::ALL.iter().map(move |&fight| Presets { fight, head }));
    let file = rig_files::Settings::parse(text)?;
    let read: Vec<_> = presets.map(|presets| Config::of(presets).under(&file)).collect();
    let mut document: DocumentMut = text.parse()?;
    if document.contains_key("version") {
        set(document.as_table_mut(), "version", i64::from(VERSION).into());
    }
    fields(&mut document, config, &read, |config| &config.axis)?;
    fields(&mut document, config, &read, |config| &config.camera)?;
    fields(&mut document, config, &read, |config| &config.classic_camera)?;
    fields(&mut document, config, &read, |config| &config.head)?;
    fields(&mut document, config, &read, |config| &config.classic_head)?;
    rig(&mut document, config, &read[0])?;
    Ok(document.to_string())
}

fn fields<S: Tunable>(
    document: &mut DocumentMut,
    config: &Config,
    read: &[Config],
    part: fn(&Config) -> &S,
) -> Result<()> {
    for field in S::FIELDS {
        let value = field.get(part(config));
        if read.iter().any(|old| field.get(part(old)) != value) {
            set(table(document, S::TABLE)?, field.key, spell(field, value).parse()?);
        }
    }
    Ok(())
}

fn rig(document: &mut DocumentMut, config: &Config, read: &Config) -> Result<()> {
    let (new, old) = (toml::Table::try_from(&config.rig)?, toml::Table::try_from(&read.rig)?);
    for key in old.keys().filter(|&key| new.get(key) != old.get(key)) {
        // A value on one line can be changed where it stands.
        let item = table(document, "rig")?.get(key).and_then(Item::as_value);
        if !new.contains_key(key) || item.is_none_or(|value| value.to_string().contains('\n')) {
            retire(document, key)?;
        }
    }
    for (key, value) in new.iter().filter(|&(key, value)| old.get(key) != Some(value)) {
        set(table(document, "rig")?, key, value.to_string().parse()?);
    }
    Ok(())
}

/// Removes a key of `[rig]`. If it has comments, it becomes a comment at the end of the file.
fn retire(document: &mut DocumentMut, key: &str) -> Result<()> {
    let (rig, mut alone) = (table(document, "rig")?, DocumentMut::new());
    if let Some((key, item)) = rig.get_key_value(key) {
        alone.insert_formatted(key, item.clone());
    }
    rig.remove(key);
    let text = alone.to_string();
    if text.contains('#') {
        let end = document.trailing().as_str().unwrap_or_default();
        document.set_trailing(format!("{end}\n{}", commented(text.trim())));
    }
    Ok(())
}

fn commented(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() && !matches!(c, '\n' | '\t'), "");
    text.lines().map(|line| format!("# {line}\n")).collect()
}

fn table<'a>(document: &'a mut DocumentMut, name: &str) -> Result<&'a mut dyn TableLike> {
    let item = document.entry(name).or_insert_with(toml_edit::table);
    item.as_table_like_mut().with_context(|| format!("{name} is not a table"))
}
