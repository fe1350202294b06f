//! The demo's commands, and tables of numbers.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::process::Command;

use bevy::prelude::*;

/// Runs `rig-demo` in `folder`, and gives what it prints.
pub(crate) fn run(folder: &Path, arguments: &[&str]) -> String {
    let program = std::env::var_os("RIG_DEMO").expect("RIG_DEMO must name the rig-demo program");
    let output = Command::new(program).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// The cells by column, and the columns that have been read.
pub(crate) struct Row(HashMap<String, String>, RefCell<HashSet<String>>);

pub(crate) fn rows(text: &str) -> Vec<Row> {
    csv::Reader::from_reader(text.as_bytes())
        .deserialize()
        .map(|row| Row(row.unwrap(), default()))
        .collect()
}

impl Row {
    /// Empty if there is no such column.
    pub(crate) fn text(&self, column: &str) -> &str {
        self.1.borrow_mut().insert(column.into());
        self.0.get(column).map_or("", String::as_str)
    }

    pub(crate) fn number(&self, column: &str) -> f32 {
        self.text(column).parse().expect(column)
    }

    pub(crate) fn rotation(&self, prefix: &str) -> Quat {
        Quat::from_vec4(self.vector(prefix).extend(self.number(&format!("{prefix}w"))))
    }

    /// The columns that have not been read, with their cells.
    pub(crate) fn unread(&self) -> Vec<(&String, &String)> {
        self.0.iter().filter(|(column, _)| !self.1.borrow().contains(*column)).collect()
    }

    pub(crate) fn vector(&self, prefix: &str) -> Vec3 {
        ["x", "y", "z"].map(|axis| self.number(&format!("{prefix}{axis}"))).into()
    }
}
