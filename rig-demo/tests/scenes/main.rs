//! Runs the program's scenes, and checks what they draw.

mod dropped_files_gpu;
mod duel_gpu;
mod gpu;
mod heads_gpu;
mod picture;
mod window;

use std::path::Path;
use std::process::Command;

/// Leaves Vulkan's loader with no driver.
const NO_VULKAN: [(&str, &str); 2] =
    [("VK_DRIVER_FILES", "none.json"), ("VK_ICD_FILENAMES", "none.json")];

/// The program, to be run in `folder` with these space-separated arguments.
fn demo(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_rig-demo"));
    command.current_dir(folder).args(arguments.split_whitespace());
    command
}

/// Runs `command`, which must succeed, and gives its standard output.
fn output_of(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    assert!(output.status.success(), "{command:?}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The cells of one column of some plain CSV.
fn column(csv: &str, name: &str) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let index = reader.headers().unwrap().iter().position(|header| header == name).expect(name);
    reader.records().map(|row| row.unwrap()[index].to_owned()).collect()
}

fn numbers(csv: &str, name: &str) -> Vec<f32> {
    column(csv, name).iter().map(|cell| cell.parse().unwrap()).collect()
}
