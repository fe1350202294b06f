//! Noticing that a file has changed.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::toml_text;

/// How often the file is read. A change is reported after two readings.
const INTERVAL: Duration = Duration::from_millis(100);

/// The text of the file, or else its time and length if it is there: a model is too large to read.
type Reading = Result<String, Option<(SystemTime, u64)>>;

/// Watches a path by reading it, which works however an editor saves (in place, by renaming, or by
/// deleting first), on any file system, and whatever happens to the file's times.
#[derive(Debug)]
pub struct Watcher {
    path: PathBuf,
    reported: Reading,
    latest: Reading,
    read_at: Instant,
}

impl Watcher {
    /// Watches for changes from what the file holds now. Make a new one after saving the file.
    pub fn new(path: &Path) -> Self {
        let now = read(path);
        Self { path: path.to_owned(), reported: now.clone(), latest: now, read_at: Instant::now() }
    }

    /// The file that is watched.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The file's path, once for each change. Call it every frame.
    pub fn poll(&mut self) -> Option<&Path> {
        if self.read_at.elapsed() < INTERVAL {
            return None;
        }
        self.read_at = Instant::now();
        self.check().then_some(&self.path)
    }

    /// Whether the file is as it was when last reported.
    pub fn is_current(&self) -> bool {
        read(&self.path) == self.reported
    }

    /// A file in the middle of being saved may be missing or cut short, so a change counts only
    /// when two readings in a row agree.
    fn check(&mut self) -> bool {
        let before = std::mem::replace(&mut self.latest, read(&self.path));
        if self.latest != before || self.latest == self.reported {
            return false;
        }
        self.reported = before;
        true
    }
}

fn read(path: &Path) -> Reading {
    let stamp = || path.metadata().ok().and_then(|it| Some((it.modified().ok()?, it.len())));
    toml_text::read(path).map_err(|_| stamp())
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_settled_change_is_reported_once() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("live.toml");
        fs::write(&path, "a = 1").unwrap();
        let mut watcher = Watcher::new(&path);
        let mut changes = |readings| (0..readings).filter(|_| watcher.check()).count();
        assert_eq!(changes(3), 0);

        fs::write(&path, "a = 2").unwrap();
        assert_eq!(changes(4), 1);

        // An editor that deletes the file, is seen doing so, and renames a new one into place.
        fs::remove_file(&path).unwrap();
        assert_eq!(changes(1), 0);
        crate::files::atomic::write(&path, b"a = 3").unwrap();
        assert_eq!(changes(4), 1);
    }
}
