//! The smallest window program on `rig-render` alone: a spinning triangle.
//!
//! `cargo run -p rig-examples --example window --features window`
//!
//! Add `-- --check` and it draws through a resize, a minimised size and a lost surface, then exits.

use std::error::Error;
use std::sync::Arc;

use rig_render::rig_math::{Mat4, Vec3, View};
use rig_render::{Instance, Material, Mesh, Renderer, Surface, Vertex, Viewport};
use winit::application::ApplicationHandler;
use winit::dpi::PhysicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::{Window, WindowId};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

struct Scene {
    window: Arc<Window>,
    renderer: Renderer,
    surface: Surface,
    triangle: Mesh,
    frames: u32,
}

impl Scene {
    fn open(events: &ActiveEventLoop) -> Outcome<Self> {
        let attributes = Window::default_attributes().with_title("rig-render");
        let window = Arc::new(events.create_window(attributes)?);
        let (renderer, surface) = Renderer::for_window(window.clone())?;

        let corners = [[-1.0, -0.8, 0.0], [1.0, -0.8, 0.0], [0.0, 1.0, 0.0]];
        let vertices = corners.map(|corner| Vertex::new(corner, [0.0, 0.0, 1.0]));
        let mut material = Material::default();
        (material.color, material.double_sided) = ([1.0, 0.4, 0.05, 1.0], true);
        let triangle = Mesh::new(&renderer, &vertices, &[0, 1, 2], &material)?;
        Ok(Self { window, renderer, surface, triangle, frames: 0 })
    }

    /// Returns the size drawn, if there was anything to draw to.
    fn draw(&mut self) -> Outcome<Option<[u32; 2]>> {
        let Some(frame) = self.surface.frame(self.window.inner_size().into())? else {
            return Ok(None);
        };
        let target = frame.target();
        let view = View::look_at([0.0, 0.5, 4.0], [0.0; 3]).with_aspect(target.aspect());
        let mut viewport = Viewport::new(view);
        let spin = Mat4::new_rotation(Vec3::y() * self.frames as f32 * 0.02);
        viewport.add(&self.triangle, &Instance::new(spin));
        self.renderer.draw(target, [&viewport])?;
        let size = target.size();
        frame.present();
        self.frames += 1;
        Ok(Some(size))
    }

    /// Does what a desktop may do to a window. Returns whether the check is over.
    fn check(&mut self, drawn: Option<[u32; 2]>) -> Outcome<bool> {
        const RESIZED: [u32; 2] = [333, 222];
        if drawn != Some(RESIZED) {
            assert!(self.frames < 600, "the picture never followed the resize");
            let _ = self.window.request_inner_size(PhysicalSize::<u32>::from(RESIZED));
            return Ok(false);
        }
        assert!(self.surface.frame([0, 0])?.is_none(), "a minimised window has no frame");
        self.surface.release();
        assert_eq!(self.draw()?, Some(RESIZED), "a lost surface is rebuilt");
        println!("drew {} frames on {}", self.frames, self.renderer.adapter_name());
        Ok(true)
    }
}

struct App {
    scene: Option<Scene>,
    checking: bool,
    outcome: Outcome,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, events: &ActiveEventLoop) {
        match Scene::open(events) {
            Ok(scene) => self.scene = Some(scene),
            Err(error) => {
                self.outcome = Err(error);
                events.exit();
            }
        }
    }

    fn window_event(&mut self, events: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let done = match (event, &mut self.scene) {
            (WindowEvent::CloseRequested, _) => Ok(true),
            (WindowEvent::RedrawRequested, Some(scene)) => {
                scene.window.request_redraw();
                scene.draw().and_then(|drawn| Ok(self.checking && scene.check(drawn)?))
            }
            _ => Ok(false),
        };
        if !matches!(done, Ok(false)) {
            (self.scene, self.outcome) = (None, done.map(drop));
            events.exit();
        }
    }
}

fn run(events: EventLoop<()>, checking: bool) -> Outcome {
    let mut app = App { scene: None, checking, outcome: Ok(()) };
    events.run_app(&mut app)?;
    app.outcome.map_err(|error| error.to_string().into())
}

fn main() -> Outcome {
    run(EventLoop::new()?, std::env::args().any(|argument| argument == "--check"))
}

/// Tests run off the main thread, which only X11 allows.
#[cfg(all(test, target_os = "linux"))]
mod window {
    use winit::platform::x11::EventLoopBuilderExtX11;

    #[test]
    #[ignore = "needs an X display and a graphics adapter"]
    fn drawing_survives_resizing_minimising_and_a_lost_surface() -> super::Outcome {
        super::run(super::EventLoop::builder().with_x11().with_any_thread(true).build()?, true)
    }
}
