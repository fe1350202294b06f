//! Logs in, tracks out: a row at a time, with no GPU.

mod fight;
mod head;
mod tally;
mod track;

use anyhow::Result;

use crate::cli::Bake;

/// Bakes the whole log.
pub fn run(bake: &Bake) -> Result<()> {
    match bake {
        Bake::Fight(arguments) => fight::run(arguments),
        Bake::Head(arguments) => head::run(arguments),
    }
}
