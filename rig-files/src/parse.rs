//! TOML to a type, with errors that say where and what to type instead.

use rig_math::Version;
use serde::{Deserialize, de::DeserializeOwned};
use serde_path_to_error::Segment;
use toml::de::{DeTable, DeValue};

use crate::error::{Error, clip, line_at};

/// How alike, from 0 to 1, a key of another table must be before it is offered as the one meant.
const ELSEWHERE_SIMILARITY: f64 = 0.9;

/// The most characters of a line, a key or a value that a message repeats.
const LONGEST_QUOTE: usize = 80;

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
    // Bad syntax always has a place, even where its span looks like that of the whole file.
    let document = DeTable::parse(text)
        .map_err(|error| quote(text, error.span().map(|span| span.start), error.message()))?;
    let explain = |error| explain(text, &error, keys);
    toml::from_str::<Stamp<NEWEST>>(text).map_err(explain)?;
    let parsed = toml::from_str(text).map_err(explain)?;
    refuse_long_arrays::<T>(text, document.into_inner())?;
    Ok(parsed)
}

/// Reading from text drops what is left of an array once a `[f32; 3]` is full. Reading from a
/// `toml::Value` refuses it, but knows no lines.
fn refuse_long_arrays<T: DeserializeOwned>(text: &str, document: DeTable<'_>) -> Result<(), Error> {
    let values = toml::Value::Table(text.parse().map_err(Error::new)?);
    let Err(error) = serde_path_to_error::deserialize::<_, T>(values) else { return Ok(()) };
    let document = DeValue::Table(document);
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
        None => format!("{}: {}", error.path(), shorten(error.inner().message())),
    };
    Err(Error::at(text, offset, cause))
}

fn explain(text: &str, error: &toml::de::Error, keys: &[Key]) -> Error {
    // A fault of the whole file, such as a missing key, is given an empty span at its start.
    let offset = error.span().filter(|span| span.end > 0).map(|span| span.start);
    match offset.zip(suggest(error.message(), keys)) {
        Some((offset, advice)) => Error::at(text, offset, advice),
        None => quote(text, offset, error.message()),
    }
}

/// `message`, after the line that holds `offset`.
fn quote(text: &str, offset: Option<usize>, message: &str) -> Error {
    let message = shorten(message.trim());
    let Some(offset) = offset else { return Error::new(message) };
    let line = text.lines().nth(line_at(text, offset) - 1).unwrap_or_default().trim();
    let message = message.replace("f32", "a number").replace("u32", "a whole number");
    Error::at(text, offset, format_args!("`{}`: {message}", clip(line, LONGEST_QUOTE)))
}

/// Cuts short the value or the shot's name that `message` quotes, and keeps the reason after it.
/// What is quoted may hold anything, so its end is looked for from the right.
fn shorten(message: &str) -> String {
    let ends = ["`, expected ", "\", expected ", "\": "];
    let end = ends.into_iter().filter_map(|end| message.rfind(end)).max();
    let (quoted, reason) = message.split_at(end.unwrap_or(0));
    clip(quoted, LONGEST_QUOTE) + reason
}

/// Rewrites serde's "unknown field `a`, expected one of `b`, `c`" to name only the nearest.
fn suggest(message: &str, keys: &[Key]) -> Option<String> {
    let (typed, known) = message.strip_prefix("unknown field `")?.rsplit_once("`, expected ")?;
    let typed = clip(typed, LONGEST_QUOTE);
    let lowercase = typed.to_lowercase();
    let similarity = |key: &str| strsim::jaro_winkler(&lowercase, key);
    let known = known.split('`').skip(1).step_by(2);
    let nearest = known.max_by(|a, b| similarity(a).total_cmp(&similarity(b)))?;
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
