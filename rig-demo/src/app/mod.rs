//! Runs a scene: in a window, or to a picture file.

mod capture;
mod painter;
mod window;

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
use winit::event_loop::EventLoop;

use crate::files::interrupt;
use crate::options::{Capture, Presets, SceneOptions};
use crate::workbench::Tuner;
use crate::{console, scenes};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Shows the scene that `options` describe until it is over.
pub fn run(options: SceneOptions) -> Result<()> {
    let preset = options.preset.or_else(|| scenes::preset_for(options.scenario.as_deref()?));
    let head = options.head_preset.unwrap_or(rig_head::Preset::Natural);
    let presets = Presets { fight: preset.unwrap_or_default(), head };
    let tuner = Tuner::new(presets, options.config.as_deref())?;
    // Ctrl-C asks the loop to end, so that a recording is saved and no partial file is left. A
    // second one does not wait.
    ctrlc::set_handler(|| {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            interrupt::exit();
        }
    })
    .context("cannot catch Ctrl-C")?;

    if let Some(capture) = options.capture.clone() {
        return capture::run(options, tuner, &capture);
    }
    match EventLoop::new() {
        Ok(events) => window::run(events, options, tuner),
        Err(error) => {
            // winit's message starts with its own source location.
            let error = error.to_string();
            let cause = error.rsplit_once(": ").map_or(&*error, |(_, cause)| cause);
            console::note(format_args!(
                "cannot open a window, so saving a short capture ({cause})"
            ));
            let capture = Capture::Gif(unused_path(&format!("{:?}", options.scene).to_lowercase()));
            capture::run(
                SceneOptions { capture: Some(capture.clone()), ..options },
                tuner,
                &capture,
            )
        }
    }
}

fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

/// A name for a capture that replaces nothing: in this folder, if it can be written to.
fn unused_path(scene: &str) -> PathBuf {
    let here = std::env::current_dir().ok().filter(|here| tempfile::tempfile_in(here).is_ok());
    let folder = here.unwrap_or_else(std::env::temp_dir);
    let mut path = folder.join(format!("rig-demo-{scene}.gif"));
    for number in 2_u32.. {
        if !path.exists() {
            break;
        }
        path = folder.join(format!("rig-demo-{scene}-{number}.gif"));
    }
    path
}
