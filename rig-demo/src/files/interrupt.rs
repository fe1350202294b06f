//! Ending the program at once, with no half-written file left behind.

use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{fs, io, process};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

/// What a shell reports for a program that Ctrl-C ended.
const EXIT_CODE: i32 = 130;

static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, [`exit`] removes a draft.
#[derive(Debug)]
pub(super) struct Claim(PathBuf);

impl Drop for Claim {
    fn drop(&mut self) {
        drafts().retain(|path| *path != self.0);
    }
}

/// Makes a draft and lists it, with no moment between the two at which [`exit`] would miss it.
pub(super) fn claim(
    create: impl FnOnce() -> io::Result<NamedTempFile>,
) -> io::Result<(NamedTempFile, Claim)> {
    let mut drafts = drafts();
    let draft = create()?;
    let path = draft.path().to_owned();
    drafts.push(path.clone());
    Ok((draft, Claim(path)))
}

/// Removes every unfinished file and ends the program, whatever its other threads are waiting for.
pub fn exit() -> ! {
    // The lock is kept, so that no new draft starts.
    let drafts = drafts();
    for path in drafts.iter() {
        fs::remove_file(path).ok();
    }
    process::exit(EXIT_CODE)
}

/// Makes Ctrl-C, SIGTERM and SIGHUP call [`exit`].
pub fn clean_up_on_signal() -> Result<()> {
    // The three can only be caught together, and a job under `nohup` must outlive its terminal.
    if ignores_hangup() {
        return Ok(());
    }
    match ctrlc::set_handler(|| exit()) {
        Err(ctrlc::Error::MultipleHandlers) => Ok(()),
        first => first.context("cannot catch Ctrl-C"),
    }
}

/// Only Linux tells. SIGHUP is the lowest bit of the mask.
fn ignores_hangup() -> bool {
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
    mask.and_then(|mask| u128::from_str_radix(mask.trim(), 16).ok()).is_some_and(|m| m & 1 == 1)
}
