//! Running the binary and reading what it prints.

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use tempfile::TempDir;

pub(crate) const FIGHT_HEADER: &str = "p1_x,p1_y,p1_z,p2_x,p2_y,p2_z";

/// An empty folder to run in.
pub(crate) struct Desk(TempDir);

impl Desk {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub(crate) fn command(&self, line: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_rig-demo"));
        command.args(line.split_whitespace()).current_dir(self.0.path());
        command
    }

    /// The standard output of a command that must succeed.
    pub(crate) fn output(&self, line: &str) -> String {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        assert!(status.success(), "{line}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    /// The track and the standard error of a bake that must succeed.
    pub(crate) fn track_and_warnings(&self, line: &str) -> (Csv, String) {
        let Output { status, stdout, stderr } = self.command(line).output().unwrap();
        let warnings = String::from_utf8(stderr).unwrap();
        assert!(status.success(), "{line}: {warnings}");
        (Csv::new(&String::from_utf8(stdout).unwrap()), warnings)
    }

    pub(crate) fn track(&self, line: &str) -> Csv {
        Csv::new(&self.output(line))
    }

    /// Runs a command that must exit with 1 and a message that has all of `expected`.
    #[track_caller]
    pub(crate) fn assert_fails(&self, line: &str, expected: &[&str]) {
        let output = self.command(line).output().unwrap();
        let message = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(1), "{line}: {message}");
        assert!(expected.iter().all(|part| message.contains(part)), "{line}: {message}");
    }
}

/// A clean CSV file, split without the reader under test.
#[derive(Debug, PartialEq)]
pub(crate) struct Csv {
    pub(crate) header: String,
    rows: Vec<Vec<String>>,
}

impl Csv {
    pub(crate) fn new(text: &str) -> Self {
        let (header, rows) = text.split_once('\n').unwrap();
        let rows = rows.lines().map(|row| row.split(',').map(str::to_owned).collect());
        Self { header: header.trim().to_owned(), rows: rows.collect() }
    }

    pub(crate) fn len(&self) -> usize {
        self.rows.len()
    }

    pub(crate) fn texts(&self, column: &str) -> Vec<&str> {
        let index = self.header.split(',').position(|name| name == column).expect(column);
        self.rows.iter().map(|row| row[index].as_str()).collect()
    }

    pub(crate) fn numbers(&self, column: &str) -> Vec<f32> {
        self.texts(column).iter().map(|cell| cell.parse().unwrap()).collect()
    }

    /// The columns `PREFIXx`, `PREFIXy` and `PREFIXz`.
    pub(crate) fn vectors(&self, prefix: &str) -> Vec<rig_math::Vec3> {
        let [x, y, z] = ["x", "y", "z"].map(|axis| self.numbers(&format!("{prefix}{axis}")));
        (0..self.len()).map(|row| [x[row], y[row], z[row]].into()).collect()
    }
}

/// A log with a row for each item.
pub(crate) fn log<const N: usize>(header: &str, rows: impl Iterator<Item = [f32; N]>) -> String {
    let rows = rows.map(|row| row.map(|number| number.to_string()).join(",") + "\n");
    format!("{header}\n{}", rows.collect::<String>())
}

/// Player 1 jumps over player 2, 0.1 m off the line, in two seconds at 60 Hz.
pub(crate) fn cross_up() -> String {
    let row = |frame: u8| {
        let x = (f32::from(frame) - 50.0).clamp(-30.0, 30.0) / 12.0;
        [x, 2.2 * (1.0 - x * x / 6.25), 0.1, 0.0, 0.0, 0.0]
    };
    log(FIGHT_HEADER, (0..120).map(row))
}
