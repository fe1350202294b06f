//! The command line. People script against these names, so they stay.

mod bake;
mod overwrite;
mod scene;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser, Subcommand};
use rig_fight::Preset;

use crate::options::{BakeOptions, Capture, Presets, SceneOptions};
use bake::Bake;
use scene::{CrowdArgs, FightArgs, HeadArgs, TalkArgs};

/// What the command line asks for.
#[derive(Debug)]
pub enum Command {
    /// Show or capture a scene.
    Scene(SceneOptions),
    /// Turn a log into a track.
    Bake(BakeOptions),
    /// Report on a model.
    Inspect(InspectArgs),
    /// Print the settings of a preset.
    Config(Presets),
    /// Write the built-in character to this file.
    Export(PathBuf),
    /// Write the conformance suite to this folder.
    Conformance(PathBuf),
    /// Name the graphics adapter.
    Adapter,
}

impl Command {
    /// Reads the arguments, the first of which is the program's name.
    pub fn parse(arguments: impl IntoIterator<Item = OsString>) -> Result<Self, clap::Error> {
        let command = Self::from_cli(Cli::try_parse_from(arguments)?)?;
        match overwrite::complaint(&command) {
            Some(message) => Err(Cli::command().error(ErrorKind::ArgumentConflict, message)),
            None => Ok(command),
        }
    }

    fn from_cli(cli: Cli) -> Result<Self, clap::Error> {
        let options: SceneOptions = match cli.command.unwrap_or(Verb::Fight(cli.fight)) {
            Verb::Fight(arguments) => arguments.into(),
            Verb::Head(arguments) => arguments.into(),
            Verb::Crowd(arguments) => arguments.into(),
            Verb::Talk(arguments) => arguments.into(),
            Verb::Bake(bake) => return Ok(Self::Bake(bake.into())),
            Verb::Inspect(arguments) => return Ok(Self::Inspect(arguments)),
            Verb::Config { preset } => return Ok(Self::Config(values::presets(&preset))),
            Verb::Export { output } => return Ok(Self::Export(output)),
            Verb::Conformance { folder } => return Ok(Self::Conformance(folder)),
            Verb::Adapter => return Ok(Self::Adapter),
        };
        if options.gif_fps.is_some() && !matches!(options.capture, Some(Capture::Gif(_))) {
            let message = "--gif-fps applies only to --capture OUT.gif";
            return Err(Cli::command().error(ErrorKind::ArgumentConflict, message));
        }
        Ok(Self::Scene(options))
    }
}

/// Play, tune and bake a 3D fighting-game camera and a head tracker.
///
/// With no command it shows the fight scene, which plays itself until a key is pressed.
#[derive(Debug, Parser)]
#[command(name = "rig-demo", version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<Verb>,
    #[command(flatten)]
    fight: FightArgs,
}

#[derive(Debug, Subcommand)]
enum Verb {
    /// Two fighters under the fight camera (the default)
    #[command(after_help = "\
Examples:
  rig-demo fight --preset duel --record duel.csv                    Play over the shoulder
  rig-demo fight --replay duel.csv --preset broadcast --spectate    Watch it again

The window lists the keys. The arrows or the mouse turn the camera, in a pause too, and V goes
between the side view and the shoulder.")]
    Fight(FightArgs),
    /// A character whose head follows an orbit camera
    Head(HeadArgs),
    /// A crowd whose heads all follow the camera
    Crowd(CrowdArgs),
    /// Two characters who talk, and notice a third who walks by
    Talk(TalkArgs),
    /// Turn a CSV log into a CSV track. Needs no GPU
    #[command(subcommand)]
    Bake(Bake),
    /// Validate a glTF, GLB or VRM file and say what is in it. Needs no GPU
    Inspect(InspectArgs),
    /// Print the default settings as commented TOML
    Config {
        /// Print this preset's settings; give it twice for a camera's and a head's
        #[arg(long, value_name = "NAME", value_parser = values::any_preset())]
        preset: Vec<String>,
    },
    /// Write the built-in character and its clips as binary glTF, for an engine. Needs no GPU
    Export {
        /// The file to write, whole or not at all
        #[arg(value_name = "OUT.glb", value_parser = values::glb)]
        output: PathBuf,
    },
    /// Write logs that use all of both drivers, and the tracks that an engine must give. Needs no GPU
    Conformance {
        /// A new or empty folder
        #[arg(value_name = "FOLDER")]
        folder: PathBuf,
    },
    /// Name the graphics adapter that scenes would use; fails if there is none
    Adapter,
}

/// Which algorithm, with which settings.
#[derive(Args, Debug)]
pub struct TuningArgs {
    /// Use the original algorithm
    #[arg(long)]
    pub classic: bool,
    /// Settings in TOML, as `rig-demo config` prints them; keys left out keep their defaults
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
}

/// Which kind of game.
#[derive(Args, Debug)]
pub struct PresetArgs {
    /// The settings to start from, for one kind of game; close3d by default. duel stands behind
    /// a fighter, and broadcast cuts among angles for spectators
    #[arg(long, value_name = "NAME", value_parser = values::preset())]
    pub preset: Option<Preset>,
}

/// How heads behave.
#[derive(Args, Debug)]
pub struct HeadPresetArgs {
    /// The settings to start from; natural in a scene and exact in a bake, by default
    #[arg(long, value_name = "NAME", value_parser = values::head_preset())]
    pub preset: Option<rig_head::Preset>,
}

/// What a fight is filmed with and among.
#[derive(Args, Debug)]
pub struct StagingArgs {
    /// Which kind of game.
    #[command(flatten)]
    pub preset: PresetArgs,
    /// Walls, pillars and bounds in TOML
    #[arg(long, value_name = "FILE")]
    pub stage: Option<PathBuf>,
    /// A shot library in TOML, or the animated cameras of a glTF file, added to the standard shots
    #[arg(long, value_name = "FILE")]
    pub shots: Option<PathBuf>,
}

/// Which character.
#[derive(Args, Debug)]
pub struct ModelArgs {
    /// A glTF, GLB or VRM character in place of the built-in one
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,
    /// Let a model read buffers and textures outside its own folder
    #[arg(long)]
    pub allow_outside: bool,
}

/// The options of `inspect`.
#[derive(Args, Debug)]
pub struct InspectArgs {
    /// A glTF, GLB or VRM file
    #[arg(value_name = "MODEL")]
    pub model: PathBuf,
    /// Print JSON, with every joint's place in the scene
    #[arg(long)]
    pub json: bool,
    /// Pose the model with this clip, looped, in place of the rest pose
    #[arg(long, value_name = "NAME_OR_INDEX")]
    pub clip: Option<String>,
    /// Take the pose this many seconds into --clip
    #[arg(long, value_name = "T", requires = "clip", value_parser = values::seconds)]
    #[arg(allow_negative_numbers = true)]
    pub time: Option<f32>,
    /// Apply the joint overrides of this settings file
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Let the model read buffers and textures outside its own folder
    #[arg(long)]
    pub allow_outside: bool,
}

#[cfg(test)]
mod tests;
