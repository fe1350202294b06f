//! The demo's conformance suite, played through the crate's public interface. A column, an event or
//! a setting that is not known here fails, so the drivers cannot grow without this host.

mod fight;
mod head;

use std::fmt::Display;
use std::path::Path;
use std::time::Duration;

use bevy::prelude::*;
use bevy::reflect::structs::Struct;
use rayon::prelude::*;

use crate::demo::{self, Row, rows};

/// How a case's settings reach the plugin.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Via {
    File,
    Components,
}

struct Case<'a> {
    folder: &'a Path,
    fields: &'a Row,
    via: Via,
}

impl Case<'_> {
    fn file(&self, field: &str) -> Option<&str> {
        Some(self.fields.text(field)).filter(|name| !name.is_empty())
    }

    fn step(&self) -> Duration {
        Duration::from_secs_f32(1.0 / self.fields.number("hz"))
    }

    /// Each row of the log, with its bake.
    fn rows(&self) -> Vec<(Row, Baked)> {
        let name = self.fields.text("name");
        let [log, baked] = ["csv", "baked.csv"].map(|kind| {
            rows(&std::fs::read_to_string(self.folder.join(format!("{name}.{kind}"))).unwrap())
        });
        assert!(log.len() == baked.len() && !log.is_empty());
        let baked = baked.into_iter().map(|row| {
            let place = format!("{name} by {:?}, frame {}", self.via, row.text("frame"));
            Baked { row, place }
        });
        log.into_iter().zip(baked).collect()
    }

    /// Sets each key of the config's `table` on `tuning`, by its name, as an inspector would.
    fn tune(&self, table: &str, tuning: &mut dyn Struct) {
        let Some(file) = self.file("config").filter(|_| self.via == Via::Components) else {
            return;
        };
        let (text, mut is_ours) = (std::fs::read_to_string(self.folder.join(file)).unwrap(), false);
        for line in text.lines().filter(|line| !line.is_empty()) {
            if let Some(name) = line.strip_prefix('[').and_then(|it| it.strip_suffix(']')) {
                assert!(
                    ["axis", "camera", "classic_camera", "head", "classic_head"].contains(&name)
                );
                is_ours = name == table;
            } else if is_ours {
                let (key, value) = line.split_once(" = ").expect(line);
                let field = tuning.field_mut(key).expect(key);
                match value.parse::<bool>() {
                    Ok(flag) => field.apply(&flag),
                    Err(_) => field.apply(&value.parse::<f32>().expect(line)),
                }
            }
        }
    }
}

/// A row that is expected.
struct Baked {
    row: Row,
    place: String,
}

impl Baked {
    #[track_caller]
    fn is(&self, column: &str, found: impl Display) {
        assert_eq!(found.to_string(), self.row.text(column), "{}: {column}", self.place);
    }

    #[track_caller]
    fn is_flag(&self, column: &str, found: bool) {
        self.is(column, u8::from(found));
    }

    #[track_caller]
    fn is_near(&self, column: &str, found: f32, within: f32) {
        let expected = self.row.number(column);
        assert!(
            (found - expected).abs() <= within,
            "{}: {column} is {found}, not {expected}",
            self.place
        );
    }

    #[track_caller]
    fn is_at(&self, prefix: &str, found: Vec3, within: f32) {
        for (axis, found) in ["x", "y", "z"].into_iter().zip(found.to_array()) {
            self.is_near(&format!("{prefix}{axis}"), found, within);
        }
    }

    #[track_caller]
    fn assert_all_read(&self, log: &Row) {
        log.text("recording_version");
        assert_eq!((log.unread(), self.row.unread()), (vec![], vec![]), "{}", self.place);
    }
}

/// The words of each of a row's events.
fn events(row: &Row) -> impl Iterator<Item = Vec<&str>> {
    let events = row.text("events").split(" & ").filter(|event| !event.is_empty());
    events.map(|event| event.split(' ').collect())
}

fn number(text: &str) -> f32 {
    text.parse().expect(text)
}

fn run(system: &str, play: fn(&Case)) {
    let folder = tempfile::tempdir().unwrap();
    demo::run(folder.path(), &["conformance", "."]);
    let mut cases = rows(&std::fs::read_to_string(folder.path().join("cases.csv")).unwrap());
    assert!(cases.iter().all(|case| ["fight", "head"].contains(&case.text("system"))));
    cases.retain(|case| case.text("system") == system);
    assert!(cases.len() >= 8);
    cases.into_par_iter().for_each(|fields| {
        play(&Case { folder: folder.path(), fields: &fields, via: Via::File });
        if !fields.text("config").is_empty() {
            play(&Case { folder: folder.path(), fields: &fields, via: Via::Components });
        }
        let mut unread = fields.unread();
        unread.retain(|(field, cell)| !cell.is_empty() && (&***field, &***cell) != ("seed", "0"));
        assert_eq!(unread, []);
    });
}

#[test]
fn the_camera_gives_every_baked_row() {
    run("fight", fight::play);
}

#[test]
fn a_head_gives_every_baked_row() {
    run("head", head::play);
}
