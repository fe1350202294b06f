//! Runs a scene with no window, and saves what it draws.

use std::path::Path;

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rig_render::{Image, Renderer};

use super::painter::Painter;
use super::was_interrupted;
use crate::console;
use crate::files::{gif::GifWriter, png::PngWriter};
use crate::options::{Capture, SceneOptions};
use crate::scenes::TICK_S;
use crate::ui::Interface;
use crate::workbench::{Tuner, Workbench};

const PNG_SIZE: [u32; 2] = [1280, 720];
const GIF_SIZE: [u32; 2] = [640, 360];
const GIF_FPS: u32 = 20;
/// How long to run a scene that has no end of its own.
const FRAMES: u32 = 180;

/// A workbench and the image that it draws to.
struct Studio {
    renderer: Renderer,
    image: Image,
    painter: Painter,
    interface: Interface,
    bench: Workbench,
    frames: u32,
}

pub(super) fn run(options: SceneOptions, tuner: Tuner, capture: &Capture) -> Result<()> {
    let (Capture::Png(path) | Capture::Gif(path)) = capture;
    let is_gif = matches!(capture, Capture::Gif(_));
    let size = options.size.unwrap_or(if is_gif { GIF_SIZE } else { PNG_SIZE });
    let ticks_a_picture = 60 / options.gif_fps.unwrap_or(GIF_FPS);
    let mut studio = Studio::new(options, tuner, size)?;
    if is_gif {
        studio.save_gif(path, ticks_a_picture)?;
    } else {
        studio.save_png(path)?;
    }
    studio.bench.finish()?;
    console::announce(format_args!("saved {}", path.display()));
    Ok(())
}

impl Studio {
    fn new(options: SceneOptions, tuner: Tuner, size: [u32; 2]) -> Result<Self> {
        let renderer = Renderer::new()?;
        let image = Image::new(&renderer, size)?;
        let painter = Painter::new(&renderer, image.target().format());
        let (interface, frames) = (Interface::new(options.panel), options.frames);
        let bench = Workbench::new(options, tuner, &renderer)?;
        let frames = frames.or(bench.scene.length()).unwrap_or(FRAMES);
        let mut studio = Self { renderer, image, painter, interface, bench, frames };
        // The first tick needs the panes' shape.
        studio.settle_interface();
        Ok(studio)
    }

    fn save_png(&mut self, path: &Path) -> Result<()> {
        let png = PngWriter::create(path)?;
        self.play(self.frames)?;
        if self.bench.options().scene == crate::options::SceneKind::Crowd {
            // It shows how long drawing takes, and the first picture also builds pipelines.
            (0..3).try_for_each(|_| self.picture().map(drop))?;
        }
        self.settle_interface();
        png.finish(self.image.target().size(), &self.picture()?)
    }

    fn save_gif(&mut self, path: &Path, ticks_a_picture: u32) -> Result<()> {
        let mut gif = GifWriter::create(path, self.image.target().size())?;
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} frames, {eta} left")?;
        let progress = ProgressBar::new(self.frames.into()).with_style(style);
        for played in (0..self.frames).step_by(ticks_a_picture as usize) {
            let ticks = ticks_a_picture.min(self.frames - played);
            self.play(ticks)?;
            gif.push(&self.picture()?, ticks_a_picture)?;
            progress.inc(ticks.into());
        }
        progress.finish_and_clear();
        gif.finish()
    }

    fn play(&mut self, ticks: u32) -> Result<()> {
        for _ in 0..ticks {
            ensure!(!was_interrupted(), "interrupted; the capture was not saved");
            self.bench.tick()?;
        }
        Ok(())
    }

    fn run_interface(&mut self) -> egui::FullOutput {
        let [width, height] = self.image.target().size().map(|pixels| pixels as f32);
        let input = egui::RawInput {
            screen_rect: Some(egui::Rect::from_min_size(
                egui::Pos2::ZERO,
                egui::vec2(width, height),
            )),
            time: Some(self.bench.ticks() as f64 * f64::from(TICK_S)),
            ..Default::default()
        };
        self.interface.run(input, &mut self.bench)
    }

    /// egui measures a new widget in one pass and places it in the next.
    fn settle_interface(&mut self) {
        for _ in 0..2 {
            let output = self.run_interface();
            self.painter.paint(&self.renderer, self.interface.context(), output, None);
        }
    }

    fn picture(&mut self) -> Result<Vec<u8>> {
        let output = self.run_interface();
        let (context, target) = (self.interface.context(), self.image.target());
        let drawn = self.bench.draw(&mut self.renderer, target, context.viewport_rect());
        self.painter.paint(&self.renderer, context, output, Some(target));
        drawn?;
        Ok(self.image.read()?)
    }
}
