//! TOML files that people write, with errors that say where and what to type instead.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use rig_math::Version;
use serde::{Deserialize, de::DeserializeOwned};
use serde_path_to_error::Segment;
use toml::de::{DeTable, DeValue};
use toml_edit::{Item, TableLike, Value};

/// Far more than any such file needs, and a quick refusal of something else.
const MAX_BYTES: usize = 1 << 20;
/// How alike, from 0 to 1, a key of another table must be before it is offered as the one meant.
const ELSEWHERE_SIMILARITY: f64 = 0.9;

/// A key, after the table that it belongs in.
pub(super) type Key = (&'static str, &'static str);

/// Read on its own, so that a newer file is refused for its version and not for a new key.
#[derive(Deserialize)]
struct Stamp<const NEWEST: u32> {
    #[serde(default, rename = "version")]
    _version: Version<NEWEST>,
}

/// UTF-8, or UTF-16 with a byte-order mark, which is what PowerShell's `>` writes.
pub(super) fn read(path: &Path) -> Result<String> {
    let read = || -> Result<String> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        check_size(bytes.len())?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}

pub(super) fn check_size(bytes: usize) -> Result<()> {
    ensure!(bytes <= MAX_BYTES, "it is larger than the limit of 1 MiB");
    Ok(())
}

/// Changes a value where it stands, with any comment beside it, or else adds it at the end.
pub(super) fn set(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let item = table.entry(key).or_insert(Item::None);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

/// Parses a format whose newest version is `NEWEST`. A stray key is looked for among `keys` too.
pub(super) fn parse<T: DeserializeOwned, const NEWEST: u32>(text: &str, keys: &[Key]) -> Result<T> {
    let explain = |error| explain(text, &error, keys);
    toml::from_str::<Stamp<NEWEST>>(text).map_err(explain)?;
    let parsed = toml::from_str(text).map_err(explain)?;
    refuse_long_arrays::<T>(text)?;
    Ok(parsed)
}

/// Reading from text drops what is left of an array once a `[f32; 3]` is full. Reading from a
/// `toml::Value` refuses it, but knows no lines.
fn refuse_long_arrays<T: DeserializeOwned>(text: &str) -> Result<()> {
    let values = toml::Value::Table(text.parse()?);
    let Err(error) = serde_path_to_error::deserialize::<_, T>(values) else { return Ok(()) };
    let document = DeValue::Table(DeTable::parse(text)?.into_inner());
    let (mut value, mut offset) = (&document, 0);
    for segment in error.path() {
        let inner = match segment {
            Segment::Seq { index } => value.get(*index),
            Segment::Map { key } => value.get(key.as_str()),
            _ => None,
        };
        let Some(inner) = inner else { break };
        (value, offset) = (inner.get_ref(), inner.span().start);
    }
    let (line, path) = (line_at(text, offset), error.path());
    Err(match value.as_array() {
        Some(array) => anyhow!("line {line}: {path} has too many values: {}", array.len()),
        None => anyhow!("line {line}: {path}: {}", error.inner().message()),
    })
}

fn explain(text: &str, error: &toml::de::Error, keys: &[Key]) -> anyhow::Error {
    let message = error.message().trim();
    // A fault of the whole file, such as a missing key, is given an empty span at its start.
    let Some(span) = error.span().filter(|span| span.end > 0) else { return anyhow!("{message}") };
    let number = line_at(text, span.start);
    if let Some(advice) = suggest(message, keys) {
        return anyhow!("line {number}: {advice}");
    }
    let line = text.lines().nth(number - 1).unwrap_or_default().trim();
    let line: String = line.chars().take(80).collect();
    let message = message.replace("f32", "a number").replace("u32", "a whole number");
    anyhow!("line {number}: `{line}`: {message}")
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`" to name only the nearest.
fn suggest(message: &str, keys: &[Key]) -> Option<String> {
    let mut quoted = message.strip_prefix("unknown field ")?.split('`').skip(1).step_by(2);
    let typed = quoted.next()?;
    let similarity = |key: &str| strsim::jaro_winkler(&typed.to_lowercase(), key);
    let nearest = quoted.max_by(|a, b| similarity(a).total_cmp(&similarity(b)))?;
    let elsewhere = keys
        .iter()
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

pub(super) fn line_at(text: &str, offset: usize) -> usize {
    1 + text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
}
