//! Runs a scene in a window.

use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use rig_render::{Renderer, Surface};
use winit::application::ApplicationHandler;
use winit::dpi::{LogicalSize, PhysicalSize, Size};
use winit::event::{KeyEvent, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::window::{Window, WindowId};

use super::painter::Painter;
use super::was_interrupted;
use crate::console;
use crate::options::SceneOptions;
use crate::scenes::Keys;
use crate::ui::Interface;
use crate::workbench::{Tuner, Workbench};

/// How often a window that cannot be seen looks up, in place of waiting for the display.
const HIDDEN_WAIT: Duration = Duration::from_millis(50);

pub(super) fn run(events: EventLoop<()>, options: SceneOptions, tuner: Tuner) -> Result<()> {
    let mut app = App { start: Some((options, tuner)), open: None, outcome: Ok(()) };
    events.run_app(&mut app).context("the window failed")?;
    app.outcome
}

struct App {
    start: Option<(SceneOptions, Tuner)>,
    open: Option<Open>,
    outcome: Result<()>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        let Some((options, tuner)) = self.start.take() else { return };
        match Open::new(events, options, tuner) {
            Ok(open) => self.open = Some(open),
            Err(error) => self.end(events, Err(error)),
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(Err(error)) = self.open.as_mut().map(|open| open.handle(event)) {
            self.end(events, Err(error));
        }
    }

    fn about_to_wait(&mut self, events: &ActiveEventLoop) {
        match &self.open {
            Some(open) if open.is_over || was_interrupted() => self.end(events, Ok(())),
            Some(open) => {
                open.window.request_redraw();
                events.set_control_flow(ControlFlow::wait_duration(HIDDEN_WAIT));
            }
            None => {}
        }
    }

    /// However the loop ends, a recording is saved, and the surface goes before the display does.
    fn exiting(&mut self, events: &ActiveEventLoop) {
        let finished = self.open.take().map_or(Ok(()), |mut open| open.bench.finish());
        self.end(events, finished);
    }
}

impl App {
    fn end(&mut self, events: &ActiveEventLoop, outcome: Result<()>) {
        if self.outcome.is_ok() {
            self.outcome = outcome;
        }
        events.exit();
    }
}

/// The window and all that draws to it.
struct Open {
    bench: Workbench,
    interface: Interface,
    painter: Painter,
    input: egui_winit::State,
    surface: Surface,
    renderer: Renderer,
    window: Arc<Window>,
    title: String,
    last_frame: Instant,
    is_over: bool,
}

impl Open {
    fn new(events: &ActiveEventLoop, options: SceneOptions, tuner: Tuner) -> Result<Self> {
        let size: Size = match options.size {
            Some(size) => PhysicalSize::<u32>::from(size).into(),
            None => LogicalSize::new(1280, 720).into(),
        };
        let attributes = Window::default_attributes().with_title("rig-demo").with_inner_size(size);
        let window = Arc::new(events.create_window(attributes).context("cannot open a window")?);
        let (mut renderer, surface) = Renderer::for_window(window.clone())?;
        if renderer.is_software() {
            console::note(format_args!(
                "drawing in software on {}, with no anti-aliasing",
                renderer.adapter_name()
            ));
            renderer.set_antialiasing(false);
        }
        let interface = Interface::new(options.panel);
        let (context, scale) = (interface.context().clone(), Some(window.scale_factor() as f32));
        Ok(Self {
            bench: Workbench::new(options, tuner, &renderer)?,
            interface,
            painter: Painter::new(&renderer, surface.format()),
            input: egui_winit::State::new(
                context,
                egui::ViewportId::ROOT,
                &window,
                scale,
                None,
                None,
            ),
            surface,
            renderer,
            window,
            title: String::new(),
            last_frame: Instant::now(),
            is_over: false,
        })
    }

    fn handle(&mut self, event: WindowEvent) -> Result<()> {
        let _ = self.input.on_window_event(&self.window, &event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.is_over = true,
            WindowEvent::RedrawRequested if !self.is_over => return self.frame(),
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => self.key(&event),
            // A key that comes up in another window is never reported here.
            WindowEvent::Focused(false) => self.bench.keys = Keys::default(),
            WindowEvent::DroppedFile(path) => self.bench.open_file(&path),
            _ => {}
        }
        Ok(())
    }

    fn key(&mut self, event: &KeyEvent) {
        let PhysicalKey::Code(key) = event.physical_key else { return };
        if !event.state.is_pressed() {
            return self.bench.keys.set(key, false);
        }
        if self.interface.is_typing() || self.interface.shortcut(key, event.repeat, &mut self.bench)
        {
            return;
        }
        match key {
            _ if event.repeat => {}
            KeyCode::Escape => self.is_over = true,
            _ => self.bench.keys.set(key, true),
        }
    }

    fn frame(&mut self) -> Result<()> {
        if self.bench.ticks() == 0 {
            // The first tick needs the panes' shape.
            let output = self.run_interface();
            self.painter.paint(&self.renderer, self.interface.context(), output, None);
            self.bench.tick()?;
        }
        self.bench.update(&self.renderer);
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        let last_tick = self.bench.options().frames.map_or(u64::MAX, u64::from);
        for _ in 0..self.bench.clock.advance(elapsed.as_secs_f32()) {
            if self.bench.ticks() < last_tick {
                self.bench.tick()?;
            }
        }
        if self.bench.clock.paused {
            self.bench.pass_paused(elapsed.as_secs_f32())?;
        }
        self.is_over |= self.bench.ticks() >= last_tick;
        self.draw()?;
        self.show_status();
        Ok(())
    }

    fn run_interface(&mut self) -> egui::FullOutput {
        let mut output =
            self.interface.run(self.input.take_egui_input(&self.window), &mut self.bench);
        self.input
            .handle_platform_output(&self.window, std::mem::take(&mut output.platform_output));
        output
    }

    fn draw(&mut self) -> Result<()> {
        let output = self.run_interface();
        let context = self.interface.context();
        let frame = match self.surface.frame(self.window.inner_size().into()) {
            Ok(Some(frame)) => frame,
            nothing => {
                self.painter.paint(&self.renderer, context, output, None);
                std::thread::sleep(HIDDEN_WAIT);
                return Ok(nothing.map(drop)?);
            }
        };
        let drawn = self.bench.draw(&mut self.renderer, frame.target(), context.viewport_rect());
        self.painter.paint(&self.renderer, context, output, Some(frame.target()));
        self.window.pre_present_notify();
        frame.present();
        drawn
    }

    fn show_status(&mut self) {
        let paused = if self.bench.clock.paused { " (paused)" } else { "" };
        let title =
            format!("rig-demo: {}{paused}", self.bench.scene.status(self.bench.layout.lead()));
        if title != self.title {
            self.window.set_title(&title);
            self.title = title;
        }
    }
}
