//! What the command line asks for, as plain values.

use std::path::PathBuf;

use rig_fight::Preset;

/// The settings that a file's keys apply on top of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Presets {
    /// For the axis and the camera.
    pub fight: Preset,
    /// For heads.
    pub head: rig_head::Preset,
}

/// Which scene to show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SceneKind {
    /// Two fighters under the fight camera.
    #[default]
    Fight,
    /// One character whose head follows an orbit camera.
    Head,
    /// Many characters who all do.
    Crowd,
    /// Two characters who talk, and a third who walks by.
    Talk,
}

/// All that the command line says about a scene. Options of other scenes are left unset.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SceneOptions {
    /// The scene.
    pub scene: SceneKind,
    /// Use the original algorithm.
    pub classic: bool,
    /// Show the original beside ours (fight and head).
    pub compare: bool,
    /// The settings file, to load and to watch.
    pub config: Option<PathBuf>,
    /// The settings to start from (fight).
    pub preset: Option<Preset>,
    /// The settings to start from (head and crowd).
    pub head_preset: Option<rig_head::Preset>,
    /// A stage file (fight).
    pub stage: Option<PathBuf>,
    /// A shot library (fight).
    pub shots: Option<PathBuf>,
    /// The director's choices follow from this (fight).
    pub seed: u32,
    /// A character in place of the built-in one.
    pub model: Option<PathBuf>,
    /// Let the model name files outside its folder.
    pub allow_outside: bool,
    /// The name or index of a clip to loop (head).
    pub clip: Option<String>,
    /// A scripted scenario to play (fight and head).
    pub scenario: Option<String>,
    /// A position log or recording that moves the fighters (fight).
    pub replay: Option<PathBuf>,
    /// The column of the replay that holds each row's time (fight).
    pub time_column: Option<String>,
    /// Leave out what the replay's player did with the camera (fight).
    pub spectate: bool,
    /// Where to record the fight (fight).
    pub record: Option<PathBuf>,
    /// How many characters (crowd).
    pub count: Option<u32>,
    /// The camera's yaw from the character's front and its pitch above level, in degrees (head and
    /// crowd).
    pub camera_deg: Option<[f32; 2]>,
    /// Start with the overlays on (fight and head).
    pub overlays: bool,
    /// Start with the panel open, and draw it in captures.
    pub panel: bool,
    /// Save a picture or an animation, with no window.
    pub capture: Option<Capture>,
    /// Stop after this many frames of 1/60 s; at least 1.
    pub frames: Option<u32>,
    /// The width and height of the capture or the window, in pixels.
    pub size: Option<[u32; 2]>,
    /// A GIF's pictures a second: a divisor of 60, at most 30.
    pub gif_fps: Option<u32>,
}

/// Where a capture goes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Capture {
    /// The last frame.
    Png(PathBuf),
    /// All the frames, as an animation.
    Gif(PathBuf),
}

/// Which kind of track to bake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BakeKind {
    /// The camera's, from fighter positions.
    #[default]
    Fight,
    /// A head's, from camera positions.
    Head,
}

/// All that the command line says about a bake. Options of the other kind are left unset.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BakeOptions {
    /// The kind of track.
    pub kind: BakeKind,
    /// The log, or `-` for standard input.
    pub input: PathBuf,
    /// Where the track goes, unless that is standard output.
    pub output: Option<PathBuf>,
    /// Rows a second.
    pub hz: f32,
    /// The column that holds each row's time, in place of that rate.
    pub time_column: Option<String>,
    /// What chance decides follows from this.
    pub seed: u32,
    /// Use the original algorithm.
    pub classic: bool,
    /// The settings file.
    pub config: Option<PathBuf>,
    /// The picture's width over its height (fight).
    pub aspect: Option<f32>,
    /// The settings to start from (fight).
    pub preset: Option<Preset>,
    /// The settings to start from (head).
    pub head_preset: Option<rig_head::Preset>,
    /// A stage file (fight).
    pub stage: Option<PathBuf>,
    /// A shot library (fight).
    pub shots: Option<PathBuf>,
    /// Leave out what the recording's player did with the camera (fight).
    pub spectate: bool,
    /// Print more columns.
    pub detail: bool,
    /// Print all else that the driver gives, after those.
    pub full: bool,
    /// Do not warn of rows in which the driver fell short, as a log that is made to strain it has many.
    pub quiet: bool,
    /// A character in place of the built-in one (head).
    pub model: Option<PathBuf>,
    /// Let the model name files outside its folder (head).
    pub allow_outside: bool,
    /// The name or index of a clip to loop (head).
    pub clip: Option<String>,
}

impl BakeOptions {
    /// The presets that were named, and otherwise the libraries' defaults.
    pub fn presets(&self) -> Presets {
        Presets {
            fight: self.preset.unwrap_or_default(),
            head: self.head_preset.unwrap_or_default(),
        }
    }
}
