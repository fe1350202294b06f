//! The demo's TOML files, named by a node's properties.

use godot::classes::FileAccess;
use godot::classes::file_access::ModeFlags;
use godot::prelude::*;
use rig_files::{Error, MAX_BYTES, Settings};

/// The path that was last read for one property.
#[derive(Default)]
pub(crate) struct Source(Option<GString>);

impl Source {
    /// What the file holds, if `path` is not the one that was last read. No path gives the default.
    pub(crate) fn read_new<T: Default>(
        &mut self,
        path: &GString,
        parse: impl FnOnce(&str) -> Result<T, Error>,
    ) -> Option<Result<T, String>> {
        if self.0.as_ref() == Some(path) {
            return None;
        }
        self.0 = Some(path.clone());
        let result = if path.is_empty() { Ok(T::default()) } else { read(path, parse) };
        Some(result.map_err(|cause| format!("{path}: {cause}")))
    }
}

/// When a node in the editor is to read its files again, as any program may be editing them.
#[derive(Default)]
pub(crate) struct Rereading {
    unread_s: f32,
}

impl Rereading {
    const EVERY_S: f32 = 1.0;

    pub(crate) fn is_due(&mut self, dt: f32) -> bool {
        let is_due = self.unread_s + dt > Self::EVERY_S;
        self.unread_s = if is_due { 0.0 } else { self.unread_s + dt };
        is_due
    }
}

pub(crate) fn is_toml(path: &GString) -> bool {
    path.get_extension().to_lower() == "toml"
}

/// What a TOML file is meant for.
#[derive(Clone, Copy)]
pub(crate) enum Kind {
    Settings,
    Stage,
    Shots,
}

impl Kind {
    /// The first that it reads as. A file that has a fault is known by one of our keys or tables,
    /// and one that has none of those is some other program's.
    pub(crate) fn of(path: &GString) -> Option<Self> {
        let text = is_toml(path).then(|| read(path, |text| Ok(text.to_owned())))?.ok()?;
        let has = |keys: &[&str]| keys.iter().any(|key| text.contains(key));
        let all = [Self::Settings, Self::Stage, Self::Shots];
        all.into_iter().find(|kind| kind.parse(&text).is_ok()).or(if has(&["[[shots]]"]) {
            has(&["time_s", "distance_m"]).then_some(Self::Shots)
        } else if has(&["[axis]", "[camera]", "[head]", "[rig]", "[classic_"]) {
            Some(Self::Settings)
        } else {
            has(&["floor_m", "ceiling_m", "wall_height_m", "walls = [[", "pillars = [["])
                .then_some(Self::Stage)
        })
    }

    pub(crate) fn check(self, path: &GString) -> Result<(), String> {
        read(path, |text| self.parse(text))
    }

    fn parse(self, text: &str) -> Result<(), Error> {
        match self {
            Self::Settings => settings(text).map(drop),
            Self::Stage => rig_files::stage(text).map(drop),
            Self::Shots => rig_files::shots(text).map(drop),
        }
    }
}

pub(crate) fn read<T>(
    path: &GString,
    parse: impl FnOnce(&str) -> Result<T, Error>,
) -> Result<T, String> {
    let mut file = FileAccess::open(path, ModeFlags::READ).ok_or_else(|| {
        let cause = godot::global::error_string(FileAccess::get_open_error().ord().into());
        format!(
            "{cause}. An export leaves out a file that has a fault, or that its filter excludes"
        )
    })?;
    let length = file.get_length().min(MAX_BYTES as u64 + 1);
    let bytes = file.get_buffer(length as i64);
    rig_files::text(bytes.as_slice()).and_then(|text| parse(&text)).map_err(|it| it.to_string())
}

pub(crate) fn settings(text: &str) -> Result<Settings, Error> {
    Settings::parse(text).and_then(|file| file.check_ranges().map(|()| file))
}
