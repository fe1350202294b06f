//! Every TOML example in the manual works as it is written.

use std::fs;

use crate::run::{Desk, cross_up};

/// Each `toml` block of each page, with the page's name.
fn examples() -> Vec<(String, String)> {
    let folders = ["..", "../docs"].map(|folder| fs::read_dir(folder).unwrap());
    let entries = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = entries.map(|path| if path.is_dir() { path.join("README.md") } else { path });
    let pages = pages.filter(|path| path.is_file() && path.extension().is_some_and(|e| e == "md"));
    let mut examples = Vec::new();
    for page in pages {
        for block in fs::read_to_string(&page).unwrap().split("```toml\n").skip(1) {
            examples.push((page.display().to_string(), block.split_once("```").unwrap().0.into()));
        }
    }
    examples
}

#[test]
fn each_toml_example_is_taken_without_a_warning() {
    let desk = Desk::new();
    desk.write("fight.csv", cross_up());
    desk.write("head.csv", "cam_x,cam_y,cam_z,look_x,look_y,look_z\n1,2,3,0,1,0\n");
    let examples = examples();
    assert!(examples.len() >= 3);
    for (page, text) in examples {
        let table: toml::Table = text.parse().unwrap_or_else(|error| panic!("{page}: {error}"));
        let lines: &[&str] = match () {
            () if table.contains_key("dependencies") => continue,
            () if table.contains_key("walls") => {
                &["bake fight fight.csv --stage example.toml --preset locked2d"]
            }
            () if table.contains_key("shots") => &["bake fight fight.csv --shots example.toml"],
            () => &[
                "bake fight fight.csv --config example.toml",
                "bake head head.csv --config example.toml",
            ],
        };
        for line in lines {
            assert_eq!(desk.write("example.toml", &text).track_and_warnings(line).1, "", "{page}");
        }
    }
}
