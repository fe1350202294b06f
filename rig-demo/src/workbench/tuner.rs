//! The settings being tuned: edited in the panel or in a file, with the last good ones kept.

use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::console;
use crate::files::config::{Config, Tuning};
use crate::files::watch::Watcher;
use crate::options::Presets;

/// Where the panel saves when no file was named.
const DEFAULT_FILE: &str = "rig.toml";

/// The settings in use, and those on their way in.
#[derive(Debug)]
pub struct Tuner {
    /// What the panel shows and edits. It may be invalid.
    pub draft: Config,
    /// The file that the panel saves to.
    pub path: PathBuf,
    presets: Presets,
    good: Config,
    tuning: Tuning,
    watched: Option<Watcher>,
    file_error: Option<String>,
    draft_error: Option<String>,
}

impl Tuner {
    /// The settings of `presets`, and on top of them those in `file`, which is then watched.
    pub fn new(presets: Presets, file: Option<&Path>) -> Result<Self> {
        let watched = file.map(Watcher::new);
        let good = Config::load_over(presets, file)?;
        Ok(Self {
            draft: good.clone(),
            path: file.unwrap_or(Path::new(DEFAULT_FILE)).to_owned(),
            tuning: good.validate()?,
            presets,
            good,
            watched,
            file_error: None,
            draft_error: None,
        })
    }

    /// What a key that the file leaves out is taken from.
    pub fn presets(&self) -> Presets {
        self.presets
    }

    /// Sets the axis and the camera to `preset`, which the file's keys go on top of from now on.
    pub fn choose_preset(&mut self, preset: rig_fight::Preset) {
        (self.presets.fight, self.draft.preset) = (preset, preset);
        (self.draft.axis, self.draft.camera) = (preset.axis(), preset.camera());
    }

    /// The same for heads.
    pub fn choose_head_preset(&mut self, preset: rig_head::Preset) {
        (self.presets.head, self.draft.head) = (preset, preset.settings());
    }

    /// The last good settings, as they are written.
    pub fn config(&self) -> &Config {
        &self.good
    }

    /// The last good settings, ready to step with.
    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// Why the latest edit is not in use.
    pub fn error(&self) -> Option<&str> {
        self.draft_error.as_deref().or(self.file_error.as_deref())
    }

    /// Takes in any edit of the file or the draft, and says whether the settings in use changed.
    pub fn update(&mut self) -> bool {
        let changed = self.watched.as_mut().and_then(Watcher::poll);
        match changed.map(|file| Config::load_over(self.presets, Some(file))) {
            Some(Ok(config)) => {
                console::note("reloaded the settings");
                (self.draft, self.file_error) = (config, None);
            }
            Some(Err(error)) => {
                console::warn(format_args!("keeping the last good settings: {error:#}"));
                self.file_error = Some(format!("{error:#}"));
            }
            None => {}
        }
        self.draft_error = None;
        if self.draft == self.good {
            return false;
        }
        match self.draft.validate() {
            Ok(tuning) => (self.good, self.tuning) = (self.draft.clone(), tuning),
            Err(error) => self.draft_error = Some(format!("{error:#}")),
        }
        self.draft_error.is_none()
    }

    /// Whether saving would replace a file whose settings have not been read.
    pub fn would_lose_a_file(&self) -> bool {
        let is_watched = self.watched.as_ref().is_some_and(|watcher| watcher.path() == self.path);
        self.path.exists() && (!is_watched || self.file_error.is_some())
    }

    /// Saves the settings in use, and watches that file from now on.
    pub fn save(&mut self) -> Result<()> {
        self.good.save(&self.path)?;
        self.watched = Some(Watcher::new(&self.path));
        self.file_error = None;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bad_draft_shows_its_error_and_the_last_good_settings_stay() {
        let mut tuner = Tuner::new(Presets::default(), None).unwrap();
        tuner.draft.camera.fov_deg = 35.0;
        assert!(tuner.update());
        tuner.draft.camera.fov_deg = 900.0;
        assert!(!tuner.update());
        assert!(tuner.error().unwrap().contains("fov_deg = 900"));
        assert_eq!(tuner.config().camera.fov_deg, 35.0);
    }

    #[test]
    fn an_edited_file_goes_on_top_of_the_chosen_preset_unless_the_edit_is_bad() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("rig.toml");
        std::fs::write(&path, "").unwrap();
        let mut tuner = Tuner::new(Presets::default(), Some(&path)).unwrap();
        tuner.choose_preset(rig_fight::Preset::Platform);
        let mut edit = |text: &str, is_seen: fn(&Tuner) -> bool| {
            std::fs::write(&path, text).unwrap();
            assert!((0..500).any(|_| {
                std::thread::sleep(std::time::Duration::from_millis(20));
                tuner.update();
                is_seen(&tuner)
            }));
        };
        edit("[camera]\nfov_deg = 31", |tuner| tuner.config().camera.fov_deg == 31.0);
        edit("[camera]\nfov_deg = ", |tuner| tuner.error().is_some_and(|e| e.contains("line 2")));
        assert_eq!(tuner.config().camera.fov_deg, 31.0);
        assert_eq!(tuner.config().axis, rig_fight::Preset::Platform.axis());
    }

    #[test]
    fn only_a_file_that_was_never_read_is_at_risk() {
        let folder = tempfile::tempdir().unwrap();
        let mut tuner = Tuner::new(Presets::default(), None).unwrap();
        tuner.path = folder.path().join("theirs.toml");
        assert!(!tuner.would_lose_a_file());
        std::fs::write(&tuner.path, "# someone's notes").unwrap();
        assert!(tuner.would_lose_a_file());
        tuner.save().unwrap();
        assert!(!tuner.would_lose_a_file());
    }
}
