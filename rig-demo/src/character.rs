//! The character that a command is about: a file's, or the built-in one.

use std::path::Path;

use anyhow::Result;

use crate::model::Model;
use crate::{import, mannequin};

/// The model, and what to call it in a message.
pub(crate) fn load(path: Option<&Path>, allow_outside: bool) -> Result<(Model, String)> {
    let Some(path) = path else { return Ok((mannequin::build(), "the built-in character".into())) };
    let options = import::Options { allow_outside, ..Default::default() };
    Ok((import::load(path, &options)?, path.display().to_string()))
}
