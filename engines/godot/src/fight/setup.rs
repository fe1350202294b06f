//! From the node's properties to its operator's setup. What is not valid leaves the last that was.

use godot::prelude::*;
use rig_fight::{AxisSettings, CameraSettings, ShotLibrary, classic};
use rig_files::Settings;

use super::FightCamera3D;
use crate::files::{self, Source};

#[derive(Default)]
pub(super) struct Files {
    pub(super) sources: [Source; 3],
    settings: Settings,
}

impl FightCamera3D {
    pub(super) fn prepare(&mut self) {
        self.read_files();
        self.validate_settings();
        self.check_players();
        self.check_manager();
        let node = self.to_gd();
        self.problems.tell(|| node.upcast());
    }

    fn read_files(&mut self) {
        let Self { files: Files { sources: [settings, stage, shots], settings: file }, .. } = self;
        let (setup, problems) = (&mut self.operator.setup, &mut self.problems);
        if let Some(read) = settings.read_new(&self.settings_file, files::settings)
            && let Some(read) = problems.check("settings_file", read)
        {
            *file = read;
        }
        if let Some(read) = stage.read_new(&self.stage_file, rig_files::stage)
            && let Some(read) = problems.check("stage_file", read)
        {
            setup.stage = read;
        }
        let with_standard = |own: ShotLibrary| {
            ShotLibrary::with_standard(own.iter().map(|(_, shot)| shot.clone()))
                .map_err(|error| error.to_string())
        };
        if setup.shots.iter().next().is_none() {
            setup.shots = ShotLibrary::standard();
        }
        if let Some(read) = shots.read_new(&self.shots_file, rig_files::shots)
            && let Some(read) = problems.check("shots_file", read.and_then(with_standard))
        {
            setup.shots = read;
        }
    }

    fn validate_settings(&mut self) {
        let (file, setup) = (&self.files.settings, &mut self.operator.setup);
        let (axis, camera): (AxisSettings, CameraSettings) = self
            .settings
            .as_ref()
            .map(|it| (it.bind().axis(), it.bind().camera()))
            .unwrap_or_default();
        let both = || Ok((file.over(axis).validate()?, file.over(camera).validate()?));
        let explain = |error: rig_fight::SettingError| error.to_string();
        if let Some(both) = self.problems.check("settings", both().map_err(explain)) {
            (setup.rules, setup.config) = both;
        }

        let table: classic::Settings =
            self.classic_settings.as_ref().map(|it| it.bind().table()).unwrap_or_default();
        let config =
            self.problems.check("classic_settings", file.over(table).validate().map_err(explain));
        setup.classic = self.classic.then(|| config.or(setup.classic).unwrap_or_default());
    }
}
