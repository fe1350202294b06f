//! The options of the scenes.

use std::path::PathBuf;

use clap::{Args, value_parser};

use super::{HeadPresetArgs, ModelArgs, StagingArgs, TuningArgs, values};
use crate::options::{Capture, SceneKind, SceneOptions};

/// What every scene takes.
#[derive(Args, Debug)]
struct CommonArgs {
    #[command(flatten)]
    tuning: TuningArgs,
    #[command(flatten)]
    model: ModelArgs,
    /// Start with the tuning panel open, and show it in captures
    #[arg(long)]
    panel: bool,
    /// Open no window: save the last frame as a PNG, or all of them as a GIF
    #[arg(long, value_name = "OUT.png|OUT.gif", value_parser = values::capture)]
    capture: Option<Capture>,
    /// Stop after this many frames at 60 Hz
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// The size of the capture or the window, in pixels
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<[u32; 2]>,
    /// A GIF's pictures a second; fewer make a smaller file
    #[arg(long, value_name = "N", value_parser = values::gif_rate, requires = "capture")]
    gif_fps: Option<u32>,
}

/// What the fight and head scenes take.
#[derive(Args, Debug)]
struct StudyArgs {
    /// Show the original algorithm beside ours, on the same input
    #[arg(long, conflicts_with = "classic")]
    compare: bool,
    /// Play a scripted scenario; an unknown name lists them
    #[arg(long, value_name = "NAME")]
    scenario: Option<String>,
    /// Start with the debug overlays on
    #[arg(long)]
    overlays: bool,
}

#[derive(Args, Debug)]
struct OrbitArgs {
    /// Place the camera, in degrees round from the front and up from level
    #[arg(long, value_name = "YAW,PITCH", value_parser = values::yaw_pitch)]
    #[arg(allow_hyphen_values = true)]
    camera: Option<[f32; 2]>,
}

#[derive(Args, Debug)]
pub(super) struct FightArgs {
    /// Move the fighters from a position log or a recording
    #[arg(long, value_name = "IN.csv", conflicts_with = "scenario")]
    replay: Option<PathBuf>,
    /// Take each replayed row's time in seconds from this column, in place of 60 rows a second
    #[arg(long, value_name = "NAME", requires = "replay")]
    time_column: Option<String>,
    /// Leave out the replay's own turns of the camera, locks and changes of preset
    #[arg(long, requires = "replay")]
    spectate: bool,
    /// Save the fight, for --replay or `bake fight`
    #[arg(long, value_name = "OUT.csv")]
    record: Option<PathBuf>,
    /// Choose another run of the director's shots and a broadcast's angles
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u32,
    #[command(flatten)]
    staging: StagingArgs,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Args, Debug)]
pub(super) struct HeadArgs {
    /// Play this clip, looped. Built in: idle, walk, jump, punch, hit
    #[arg(long, value_name = "NAME_OR_INDEX")]
    clip: Option<String>,
    #[command(flatten)]
    heads: HeadPresetArgs,
    #[command(flatten)]
    orbit: OrbitArgs,
    #[command(flatten)]
    study: StudyArgs,
    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Args, Debug)]
pub(super) struct CrowdArgs {
    /// How many characters; the default suits the adapter
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    count: Option<u32>,
    #[command(flatten)]
    heads: HeadPresetArgs,
    #[command(flatten)]
    orbit: OrbitArgs,
    #[command(flatten)]
    common: CommonArgs,
}

#[derive(Args, Debug)]
pub(super) struct TalkArgs {
    #[command(flatten)]
    heads: HeadPresetArgs,
    #[command(flatten)]
    orbit: OrbitArgs,
    /// Start with the debug overlays on
    #[arg(long)]
    overlays: bool,
    #[command(flatten)]
    common: CommonArgs,
}

impl CommonArgs {
    fn options(self, scene: SceneKind) -> SceneOptions {
        let Self { tuning, model, panel, capture, frames, size, gif_fps } = self;
        SceneOptions {
            scene,
            classic: tuning.classic,
            config: tuning.config,
            model: model.model,
            allow_outside: model.allow_outside,
            panel,
            capture,
            frames,
            size,
            gif_fps,
            ..SceneOptions::default()
        }
    }
}

impl StudyArgs {
    fn over(self, options: SceneOptions) -> SceneOptions {
        let Self { compare, scenario, overlays } = self;
        SceneOptions { compare, scenario, overlays, ..options }
    }
}

impl From<FightArgs> for SceneOptions {
    fn from(arguments: FightArgs) -> Self {
        let FightArgs { replay, time_column, spectate, record, seed, staging, study, common } =
            arguments;
        let StagingArgs { preset, stage, shots } = staging;
        Self {
            replay,
            time_column,
            spectate,
            record,
            seed,
            preset: preset.preset,
            stage,
            shots,
            ..study.over(common.options(SceneKind::Fight))
        }
    }
}

impl From<HeadArgs> for SceneOptions {
    fn from(HeadArgs { clip, heads, orbit, study, common }: HeadArgs) -> Self {
        Self {
            clip,
            head_preset: heads.preset,
            camera_deg: orbit.camera,
            ..study.over(common.options(SceneKind::Head))
        }
    }
}

impl From<CrowdArgs> for SceneOptions {
    fn from(CrowdArgs { count, heads, orbit, common }: CrowdArgs) -> Self {
        Self {
            count,
            head_preset: heads.preset,
            camera_deg: orbit.camera,
            ..common.options(SceneKind::Crowd)
        }
    }
}

impl From<TalkArgs> for SceneOptions {
    fn from(TalkArgs { heads, orbit, overlays, common }: TalkArgs) -> Self {
        let (head_preset, camera_deg) = (heads.preset, orbit.camera);
        Self { head_preset, camera_deg, overlays, ..common.options(SceneKind::Talk) }
    }
}
