//! Reads the command line, runs the command, and turns a failure into a message and an exit code.

use std::io::{self, ErrorKind, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use rig_demo::cli::{Command, InspectArgs};
use rig_demo::files::{atomic, config::Config};
use rig_demo::{app, bake, character, conformance, console, inspect, mannequin};

fn main() -> ExitCode {
    let command = Command::parse(std::env::args_os()).unwrap_or_else(|error| error.exit());
    match run(command) {
        Err(error) if !is_closed_pipe(&error) => {
            console::note(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Scene(options) => app::run(options),
        Command::Bake(arguments) => bake::run(&arguments),
        Command::Inspect(arguments) => print(&report(&arguments)?),
        Command::Config(preset) => print(&Config::of(preset).to_string()),
        Command::Export(path) => atomic::write(&path, &mannequin::to_glb()),
        Command::Conformance(folder) => conformance::write(&folder),
        Command::Adapter => print(rig_render::Renderer::new()?.adapter_name()),
    }
}

fn report(arguments: &InspectArgs) -> Result<String> {
    let InspectArgs { model: path, json, clip, time, config, allow_outside } = arguments;
    let overrides = Config::load_or_default(config.as_deref())?.rig;
    let model = character::import(path, *allow_outside)?;
    let report = inspect::inspect(&model, &overrides, clip.as_deref(), time.unwrap_or(0.0))
        .with_context(|| path.display().to_string())?;
    report.warnings.iter().for_each(console::warn);
    Ok(if *json { report.json()? } else { report.to_string() })
}

/// Unlike `println!`, this does not panic when the reader has gone.
fn print(text: &str) -> Result<()> {
    writeln!(io::stdout(), "{}", text.trim_end()).context("cannot write to standard output")
}

/// The reader has all that it wants, as with `rig-demo bake fight log.csv | head`.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
