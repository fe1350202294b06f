//! Text to settings, with errors that say where and what to type instead.

use anyhow::{Result, anyhow};
use rig_math::{SettingError, Version};
use serde::Deserialize;
use toml::de::DeTable;

use super::{Config, VERSION};

/// How alike, from 0 to 1, a key of another table must be before it is offered as the one meant.
const ELSEWHERE_SIMILARITY: f64 = 0.9;

/// Read on its own, so that a newer file is refused for its version and not for a new key.
#[derive(Deserialize)]
struct Stamp {
    #[serde(default, rename = "version")]
    _version: Version<VERSION>,
}

pub(super) fn parse(text: &str) -> Result<Config> {
    let text = &text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    toml::from_str::<Stamp>(text).map_err(|error| explain(text, &error))?;
    let config: Config = toml::from_str(text).map_err(|error| explain(text, &error))?;
    match config.validate() {
        Ok(_) => Ok(config),
        Err(error) => Err(locate(text, &error)),
    }
}

fn explain(text: &str, error: &toml::de::Error) -> anyhow::Error {
    let message = error.message().trim();
    let Some(span) = error.span() else { return anyhow!("{message}") };
    let number = line_at(text, span.start);
    if let Some(advice) = suggest(message) {
        return anyhow!("line {number}: {advice}");
    }
    let line = text.lines().nth(number - 1).unwrap_or_default().trim();
    let line: String = line.chars().take(80).collect();
    let message = message.replace("f32", "a number").replace("u32", "a whole number");
    anyhow!("line {number}: `{line}`: {message}")
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`" to name only the nearest.
fn suggest(message: &str) -> Option<String> {
    let mut quoted = message.strip_prefix("unknown field ")?.split('`').skip(1).step_by(2);
    let typed = quoted.next()?;
    let similarity = |key: &str| strsim::jaro_winkler(&typed.to_lowercase(), key);
    let nearest = quoted.max_by(|a, b| similarity(a).total_cmp(&similarity(b)))?;
    let elsewhere = Config::keys()
        .filter(|(_, key)| similarity(key) > similarity(nearest).max(ELSEWHERE_SIMILARITY))
        .min_by(|a, b| similarity(b.1).total_cmp(&similarity(a.1)));
    Some(match elsewhere {
        Some((table, key)) => format!(
            "unknown key `{typed}`; the nearest here is `{nearest}`, and `{key}` belongs under \
             [{table}]"
        ),
        None => format!("unknown key `{typed}`; did you mean `{nearest}`?"),
    })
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

fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
