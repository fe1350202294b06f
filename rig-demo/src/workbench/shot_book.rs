//! The shots being made: edited in the panel or in a file, with the last good ones kept.

use std::mem;
use std::path::{Path, PathBuf};

use anyhow::Result;
use rig_fight::{Shot, ShotLibrary};

use crate::console;
use crate::files::{shots, watch::Watcher};

/// Where the panel saves when no file was named.
const DEFAULT_FILE: &str = "shots.toml";
/// How many edits can be undone.
const UNDO_DEPTH: usize = 500;

/// The user's own shots, their history and their file.
#[derive(Debug)]
pub struct ShotBook {
    /// The file that the panel saves to.
    pub path: PathBuf,
    /// What the panel shows and edits. It may be invalid.
    draft: Vec<Shot>,
    /// The last draft that was valid, and the library that was made of it.
    good: Vec<Shot>,
    library: ShotLibrary,
    /// What was last read or written.
    stored: Vec<Shot>,
    /// The draft before the edit that is under way.
    settled: Vec<Shot>,
    undos: Vec<Vec<Shot>>,
    redos: Vec<Vec<Shot>>,
    watcher: Option<Watcher>,
    file_error: Option<String>,
    draft_error: Option<String>,
}

impl ShotBook {
    /// The shots of `file`, which is then watched.
    pub fn new(file: Option<&Path>) -> Result<Self> {
        let watcher = file.map(Watcher::new);
        let own = file.map(shots::load).transpose()?.unwrap_or_default();
        let path = match file {
            Some(file) if shots::is_gltf(file) => file.with_extension("toml"),
            _ => file.unwrap_or(Path::new(DEFAULT_FILE)).to_owned(),
        };
        Ok(Self {
            path,
            library: shots::library(&own)?,
            draft: own.clone(),
            good: own.clone(),
            stored: own.clone(),
            settled: own,
            undos: Vec::new(),
            redos: Vec::new(),
            watcher,
            file_error: None,
            draft_error: None,
        })
    }

    /// The last good shots, ready to play.
    pub fn library(&self) -> &ShotLibrary {
        &self.library
    }

    /// The user's own shots as they are being edited, then the standard ones.
    pub fn listed(&self) -> Vec<Shot> {
        shots::with_standard(&self.draft)
    }

    /// Whether that one of [`listed`](Self::listed) is the user's own.
    pub fn is_own(&self, index: usize) -> bool {
        index < self.draft.len()
    }

    /// Puts `shot` in place of the user's own at `index`, or else adds it. Gives its index.
    pub fn put(&mut self, index: usize, shot: Shot) -> usize {
        match self.draft.get_mut(index) {
            Some(own) => *own = shot,
            None => self.draft.push(shot),
        }
        index.min(self.draft.len() - 1)
    }

    /// Removes the user's own shot at `index`.
    pub fn remove(&mut self, index: usize) {
        if self.is_own(index) {
            self.draft.remove(index);
        }
    }

    /// Ends the edit that is under way, so that it is undone as one.
    pub fn settle(&mut self) {
        if self.draft != self.settled {
            self.undos.push(mem::replace(&mut self.settled, self.draft.clone()));
            self.undos.drain(..self.undos.len().saturating_sub(UNDO_DEPTH));
            self.redos.clear();
        }
    }

    /// Whether there is anything to undo, and to redo.
    pub fn history(&self) -> [bool; 2] {
        [!self.undos.is_empty(), !self.redos.is_empty()]
    }

    /// Takes back the last edit or reload.
    pub fn undo(&mut self) {
        self.settle();
        if let Some(earlier) = self.undos.pop() {
            self.redos.push(mem::replace(&mut self.draft, earlier));
            self.settled.clone_from(&self.draft);
        }
    }

    /// Takes back the last undo.
    pub fn redo(&mut self) {
        self.settle();
        if let Some(later) = self.redos.pop() {
            self.undos.push(mem::replace(&mut self.draft, later));
            self.settled.clone_from(&self.draft);
        }
    }

    /// Why the latest edit is not in use.
    pub fn error(&self) -> Option<&str> {
        self.draft_error.as_deref().or(self.file_error.as_deref())
    }

    /// Whether there are edits that no file holds.
    pub fn is_unsaved(&self) -> bool {
        self.draft != self.stored
    }

    /// Takes in any edit of the file or the draft, and says whether the library changed.
    pub fn update(&mut self) -> bool {
        let changed =
            self.watcher.as_mut().and_then(|watcher| watcher.poll().is_some().then_some(watcher));
        match changed.map(|watcher| shots::load(watcher.path())) {
            Some(Ok(own)) => {
                let undo = if self.is_unsaved() { "; Undo brings back your edits" } else { "" };
                console::note(format_args!("reloaded the shots{undo}"));
                self.settle();
                (self.stored, self.draft, self.file_error) = (own.clone(), own, None);
                self.settle();
            }
            Some(Err(error)) => {
                console::warn(format_args!("keeping the last good shots: {error:#}"));
                self.file_error = Some(format!("{error:#}"));
            }
            None => {}
        }
        self.draft_error = None;
        if self.draft == self.good {
            return false;
        }
        match shots::library(&self.draft) {
            Ok(library) => (self.good, self.library) = (self.draft.clone(), library),
            Err(error) => self.draft_error = Some(format!("{error:#}")),
        }
        self.draft_error.is_none()
    }

    /// Whether saving would replace a file whose shots have not been read.
    pub fn would_lose_a_file(&self) -> bool {
        let is_read = |watcher: &Watcher| watcher.path() == self.path && watcher.is_current();
        self.path.exists()
            && (self.file_error.is_some() || !self.watcher.as_ref().is_some_and(is_read))
    }

    /// Saves the draft, if it is valid, and watches that file from now on.
    pub fn save(&mut self) -> Result<()> {
        shots::library(&self.draft)?;
        shots::save(&self.path, &self.draft)?;
        (self.watcher, self.file_error) = (Some(Watcher::new(&self.path)), None);
        self.stored.clone_from(&self.draft);
        Ok(())
    }

    /// Writes any unsaved shots to a new file beside their own, and says so.
    pub fn rescue(&mut self) -> Result<()> {
        self.update();
        if self.good == self.stored {
            return Ok(());
        }
        let mut paths =
            (1..=u16::MAX).map(|n| self.path.with_extension(format!("unsaved-{n}.toml")));
        let path = paths.find(|path| !path.exists()).unwrap_or_default();
        shots::save(&path, &self.good)?;
        self.stored.clone_from(&self.good);
        console::note(format_args!("kept the unsaved shots in {}", path.display()));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::time::{Duration, Instant};

    use super::*;

    const ONE: &str = "version = 1\n[[shots]]\nname = 'a'\nkeys = [{ fov_deg = 40 }]\n";

    fn open() -> (tempfile::TempDir, ShotBook) {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.toml"), ONE).unwrap();
        let book = ShotBook::new(Some(&folder.path().join("a.toml"))).unwrap();
        (folder, book)
    }

    fn set_lens(book: &mut ShotBook, fov_deg: f32) {
        let mut shot = book.listed().remove(0);
        shot.keys[0].fov_deg = fov_deg;
        book.put(0, shot);
    }

    fn lens(book: &mut ShotBook) -> f32 {
        book.update();
        book.library().iter().next().unwrap().1.keys[0].fov_deg
    }

    fn wait_until(book: &mut ShotBook, is_done: impl Fn(&mut ShotBook) -> bool) {
        let start = Instant::now();
        while !is_done(book) {
            assert!(start.elapsed() < Duration::from_secs(20));
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    #[test]
    fn a_drag_is_undone_as_one_and_a_bad_draft_is_neither_played_nor_saved() {
        let (_folder, mut book) = open();
        [41.0, 42.0].into_iter().for_each(|fov_deg| set_lens(&mut book, fov_deg));
        book.undo();
        assert_eq!((lens(&mut book), book.history()), (40.0, [false, true]));
        book.redo();
        assert_eq!(lens(&mut book), 42.0);
        set_lens(&mut book, 900.0);
        assert_eq!(lens(&mut book), 42.0);
        assert!(book.error().unwrap().contains("fov_deg = 900") && book.save().is_err());
    }

    #[test]
    fn a_reload_can_be_undone_and_a_file_that_failed_to_load_is_at_risk() {
        let (_folder, mut book) = open();
        set_lens(&mut book, 41.0);
        assert!(!book.would_lose_a_file());
        fs::write(&book.path, ONE.replace("40", "100")).unwrap();
        assert!(book.would_lose_a_file());
        wait_until(&mut book, |book| lens(book) == 100.0);
        assert!(!book.would_lose_a_file());
        book.undo();
        fs::write(&book.path, ONE.replace("40", "forty")).unwrap();
        wait_until(&mut book, |book| lens(book) == 41.0 && book.error().is_some());
        assert!(book.would_lose_a_file());
    }

    #[test]
    fn unsaved_shots_are_rescued_to_a_file_that_replaces_nothing() {
        let (folder, mut book) = open();
        book.rescue().unwrap();
        for (fov_deg, name) in [(41.0, "a.unsaved-1.toml"), (42.0, "a.unsaved-2.toml")] {
            set_lens(&mut book, fov_deg);
            book.rescue().unwrap();
            assert_eq!(shots::load(&folder.path().join(name)).unwrap()[0].keys[0].fov_deg, fov_deg);
        }
        assert_eq!(fs::read_to_string(&book.path).unwrap(), ONE);
    }
}
