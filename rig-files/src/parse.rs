//! TOML to a type, with errors that say where and what to type instead.

use rig_math::Version;
use serde::{Deserialize, de::DeserializeOwned};
use serde_path_to_error::Segment;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, line_at};

/// How alike, from 0 to 1, a key of another table must be before it is offered as the one meant.
const ELSEWHERE_SIMILARITY: f64 = 0.9;

/// A key, after the table that it belongs in.
pub(crate) type Key = (&'static str, &'static str);

/// Read on its own, so that a newer file is refused for its version and not for a new key.
#[derive(Deserialize)]
struct Stamp<const NEWEST: u32> {
    #[serde(default, rename = "version")]
    _version: Version<NEWEST>,
}

/// Parses a format whose newest version is `NEWEST`. A stray key is looked for among `keys` too.
pub(crate) fn parse<T: DeserializeOwned, const NEWEST: u32>(
    text: &str,
    keys: &[Key],
) -> Result<T, Error> {
    let explain = |error| explain(text, &error, keys);
    toml::from_str::<Stamp<NEWEST>>(text).map_err(explain)?;
    let parsed = toml::from_str(text).map_err(explain)?;
    refuse_long_arrays::<T>(text)?;
    Ok(parsed)
}

/// Reading from text drops what is left of an array once a `[f32; 3]` is full. Reading from a
/// `toml::Value` refuses it, but knows no lines.
fn refuse_long_arrays<T: DeserializeOwned>(text: &str) -> Result<(), Error> {
    let values = toml::Value::Table(text.parse().map_err(Error::new)?);
    let Err(error) = serde_path_to_error::deserialize::<_, T>(values) else { return Ok(()) };
    let document = DeValue::Table(DeTable::parse(text).map_err(Error::new)?.into_inner());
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
    let cause = match value.as_array() {
        Some(array) => format!("{} has too many values: {}", error.path(), array.len()),
        None => format!("{}: {}", error.path(), error.inner().message()),
    };
    Err(Error::at(text, offset, cause))
}

fn explain(text: &str, error: &toml::de::Error, keys: &[Key]) -> Error {
    let message = error.message().trim();
    // A fault of the whole file, such as a missing key, is given an empty span at its start.
    let Some(span) = error.span().filter(|span| span.end > 0) else { return Error::new(message) };
    if let Some(advice) = suggest(message, keys) {
        return Error::at(text, span.start, advice);
    }
    let line = text.lines().nth(line_at(text, span.start) - 1).unwrap_or_default().trim();
    let line: String = line.chars().take(80).collect();
    let message = message.replace("f32", "a number").replace("u32", "a whole number");
    Error::at(text, span.start, format_args!("`{line}`: {message}"))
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
