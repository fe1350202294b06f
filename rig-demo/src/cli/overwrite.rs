//! Refuses a command whose output would replace another of its own files.

use std::path::{Path, PathBuf};

use super::Command;
use crate::options::Capture;

/// A file, and the argument that names it.
type Named<'a> = (&'static str, Option<&'a Path>);

/// What to tell the user, if `command` would write over a file that it also reads or writes.
pub(super) fn complaint(command: &Command) -> Option<String> {
    match command {
        Command::Scene(scene) => {
            let capture = scene.capture.as_ref().map(|(Capture::Png(p) | Capture::Gif(p))| &**p);
            clash(
                &[("--record", scene.record.as_deref()), ("--capture", capture)],
                &[
                    ("--replay", scene.replay.as_deref().map(log)),
                    ("--config", scene.config.as_deref()),
                    ("--model", scene.model.as_deref()),
                    ("--stage", scene.stage.as_deref()),
                    ("--shots", scene.shots.as_deref()),
                ],
            )
        }
        Command::Bake(bake) => clash(
            &[("--output", bake.output.as_deref())],
            &[
                ("--stage", bake.stage.as_deref()),
                ("--shots", bake.shots.as_deref()),
                ("--model", bake.model.as_deref()),
                ("the log", Some(log(&bake.input))),
                ("--config", bake.config.as_deref()),
            ],
        ),
        Command::Inspect(_)
        | Command::Config(_)
        | Command::Export(_)
        | Command::Conformance(_)
        | Command::Adapter => None,
    }
}

fn clash(outputs: &[Named<'_>], inputs: &[Named<'_>]) -> Option<String> {
    outputs.iter().enumerate().find_map(|(index, &(option, path))| {
        let (path, file) = (path?.display(), resolve(path?));
        let mut others = inputs.iter().chain(&outputs[..index]);
        let (other, _) = others.find(|other| other.1.is_some_and(|path| resolve(path) == file))?;
        Some(format!("{option} {path} would overwrite the file given as {other}; name another"))
    })
}

/// On Linux, `/dev/stdin` is a link to the file that standard input was redirected from.
fn log(path: &Path) -> &Path {
    if path == Path::new("-") { Path::new("/dev/stdin") } else { path }
}

/// The canonical path, also of a file that does not exist yet.
fn resolve(path: &Path) -> PathBuf {
    let by_folder = || {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    };
    path.canonicalize().ok().or_else(by_folder).unwrap_or_else(|| path.to_owned())
}
