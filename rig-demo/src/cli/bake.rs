//! The options of the two bakes.

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::{HeadPresetArgs, ModelArgs, StagingArgs, TuningArgs, values};
use crate::options::{BakeKind, BakeOptions};

/// The two kinds of baking.
#[derive(Debug, Subcommand)]
pub(super) enum Bake {
    /// Fighter positions in, camera track out
    #[command(after_help = "\
Columns in:  p1_x p1_y p1_z p2_x p2_y p2_z
             A recording, with recording_version 3, may add: orbit_yaw orbit_pitch behind lock,
             and events such as `cue throw p1`, `turn YAW PITCH` and `preset duel`
Columns out: frame cam_x cam_y cam_z cam_pitch cam_yaw cam_roll fov_y p1_side cut")]
    Fight(BakeFightArgs),
    /// Camera or point positions in, head track out
    #[command(after_help = "\
Columns in:  cam_x cam_y cam_z look_x look_y look_z, or point_x point_y point_z
             [body_x body_y body_z] [body_qx body_qy body_qz body_qw] [mode] [events]
Columns out: frame in_front eye_x eye_y eye_z gaze_x gaze_y gaze_z head_qx head_qy head_qz head_qw")]
    Head(BakeHeadArgs),
}

/// What both kinds of baking take.
#[derive(Args, Debug)]
struct BakeArgs {
    /// The log, or - for standard input
    #[arg(value_name = "IN.csv")]
    input: PathBuf,
    /// Write the track to this file, whole or not at all, and not to standard output
    #[arg(long, short, value_name = "OUT.csv")]
    output: Option<PathBuf>,
    /// Rows a second
    #[arg(long, value_name = "N", default_value = "60", value_parser = values::hertz)]
    #[arg(allow_negative_numbers = true)]
    hz: f32,
    /// Take each row's time in seconds from this column, in place of --hz
    #[arg(long, value_name = "NAME", conflicts_with = "hz")]
    time_column: Option<String>,
    /// Choose another run of a director's choices, or of a natural head's blinks and glances
    #[arg(long, value_name = "N", default_value = "0")]
    seed: u32,
    /// Which algorithm, with which settings.
    #[command(flatten)]
    tuning: TuningArgs,
}

/// The options of `bake fight`.
#[derive(Args, Debug)]
pub(super) struct BakeFightArgs {
    /// What both kinds of baking take.
    #[command(flatten)]
    bake: BakeArgs,
    /// The picture's shape; by default a recording's own, or else 16:9
    #[arg(long, value_name = "W:H", value_parser = values::aspect)]
    aspect: Option<f32>,
    /// What the fight is filmed with and among.
    #[command(flatten)]
    staging: StagingArgs,
    /// Leave out a recording's own turns of the camera, locks and changes of preset
    #[arg(long)]
    spectate: bool,
    /// Print more columns: framing focus_x focus_y focus_z shot occluders
    #[arg(long)]
    detail: bool,
    /// Print those, and all else that a game is told: events, commands, screen edges, the orbit and the checksum
    #[arg(long)]
    full: bool,
}

/// The options of `bake head`.
#[derive(Args, Debug)]
pub(super) struct BakeHeadArgs {
    /// What both kinds of baking take.
    #[command(flatten)]
    bake: BakeArgs,
    /// Which character.
    #[command(flatten)]
    model: ModelArgs,
    /// Play this clip, looped, in place of the rest pose. Built in: idle, walk, jump, punch, hit
    #[arg(long, value_name = "NAME_OR_INDEX")]
    clip: Option<String>,
    /// How the head behaves.
    #[command(flatten)]
    heads: HeadPresetArgs,
    /// Print more columns: sight_x sight_y sight_z blink body_turn, and NAME_qx to NAME_qw for each
    /// turned joint
    #[arg(long)]
    detail: bool,
    /// Print those, and: reached interest
    #[arg(long)]
    full: bool,
}

impl BakeArgs {
    fn options(self, kind: BakeKind) -> BakeOptions {
        let Self { input, output, hz, time_column, seed, tuning: TuningArgs { classic, config } } =
            self;
        let output = output.filter(|path| path != Path::new("-"));
        BakeOptions {
            kind,
            input,
            output,
            hz,
            time_column,
            seed,
            classic,
            config,
            ..BakeOptions::default()
        }
    }
}

impl From<Bake> for BakeOptions {
    fn from(bake: Bake) -> Self {
        match bake {
            Bake::Fight(BakeFightArgs { bake, aspect, staging, spectate, detail, full }) => {
                let StagingArgs { preset, stage, shots } = staging;
                let (preset, detail) = (preset.preset, detail || full);
                Self {
                    aspect,
                    preset,
                    stage,
                    shots,
                    spectate,
                    detail,
                    full,
                    ..bake.options(BakeKind::Fight)
                }
            }
            Bake::Head(BakeHeadArgs { bake, model, clip, heads, detail, full }) => {
                let (ModelArgs { model, allow_outside }, head_preset) = (model, heads.preset);
                Self {
                    model,
                    allow_outside,
                    clip,
                    head_preset,
                    detail: detail || full,
                    full,
                    ..bake.options(BakeKind::Head)
                }
            }
        }
    }
}
