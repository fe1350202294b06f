//! Stages and shots.

use rig_fight::{ShotLibrary, StageLayout, StagePlan};

use crate::Error;
use crate::parse::{Key, parse};

const STAGE_KEYS: &[Key] =
    &[("picture", "left_m"), ("picture", "right_m"), ("picture", "bottom_m"), ("picture", "top_m")];

/// The stage that `text` describes.
///
/// # Errors
/// The first fault in its spelling or its shape.
pub fn stage(text: &str) -> Result<StageLayout, Error> {
    parse::<StagePlan, 1>(text, STAGE_KEYS)?.validate().map_err(Error::new)
}

/// The shots that `text` holds, and no others. See [`ShotLibrary::with_standard`].
///
/// # Errors
/// The first fault in its spelling or in a shot.
pub fn shots(text: &str) -> Result<ShotLibrary, Error> {
    parse::<_, 3>(text, &[])
}
