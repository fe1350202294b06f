//! The renderer.

use std::sync::Arc;

use crate::buffers::{self, Buffers};
use crate::gpu::{self, Gpu};
use crate::passes::{Attachments, Recorder, ShadowMap};
use crate::pipelines::{Output, Pipelines};
use crate::surface::Window;
use crate::{Error, JointMatrix, Sampling, Surface, Target, Texture, Viewport};

/// Texels along each side of the shadow map.
const SHADOW_SIZE: u32 = 2048;
const SOFTWARE_SHADOW_SIZE: u32 = 1024;
/// The one multisample count that every adapter supports.
const SAMPLES: u32 = 4;

/// What one call of [`Renderer::draw`] did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls in all passes, the sky's and the lines' included.
    pub draw_calls: usize,
    /// Instances, each counted once.
    pub instances: usize,
    /// The triangles of those instances.
    pub triangles: u64,
}

/// An open graphics adapter, and all that it needs to draw [`Viewport`]s.
#[derive(Debug)]
pub struct Renderer {
    pub(crate) gpu: Arc<Gpu>,
    pub(crate) pipelines: Pipelines,
    /// Bound in place of a material's missing texture.
    pub(crate) white: Texture,
    shadow_map: ShadowMap,
    attachments: Option<Attachments>,
    buffers: Vec<Buffers>,
    antialiasing: bool,
}

impl Renderer {
    /// Opens the best adapter, to draw to [`Image`](crate::Image)s. It needs no display.
    ///
    /// # Errors
    /// If there is no adapter, with a message that says what to install.
    pub fn new() -> Result<Self, Error> {
        Self::on(gpu::on_best_backend(None, |instance| Gpu::open(instance, None))?)
    }

    /// Opens the best adapter that can draw to `window`, such as an `Arc<winit::window::Window>`.
    /// It can draw to images too.
    ///
    /// # Errors
    /// If there is no such adapter, with a message that says what to install.
    pub fn for_window(
        window: impl wgpu::DisplayAndWindowHandle + 'static,
    ) -> Result<(Self, Surface), Error> {
        let window = Window(Arc::new(window));
        let surface = gpu::on_best_backend(Some(&window), |instance| {
            Surface::open(instance, window.clone())
        })?;
        Ok((Self::on(surface.gpu.clone())?, surface))
    }

    fn on(gpu: Arc<Gpu>) -> Result<Self, Error> {
        let pipelines = Pipelines::new(&gpu.device);
        let software = gpu.info.device_type == wgpu::DeviceType::Cpu;
        let shadow_size = if software { SOFTWARE_SHADOW_SIZE } else { SHADOW_SIZE };
        Ok(Self {
            shadow_map: ShadowMap::new(&gpu, &pipelines.layouts.shadow, shadow_size),
            white: Texture::upload(&gpu, [1, 1], &[255; 4], Sampling::default())?,
            gpu,
            pipelines,
            attachments: None,
            buffers: Vec::new(),
            antialiasing: true,
        })
    }

    /// Draws the viewports in order, each over those before it. What none of them covers is black.
    /// It returns once the work is submitted.
    ///
    /// # Errors
    /// If a viewport holds more than the adapter allows, an instance with too few joints or another
    /// renderer's mesh, and the target is then left as it was; or if the device has failed.
    pub fn draw<'a>(
        &mut self,
        target: &Target,
        viewports: impl IntoIterator<Item = &'a Viewport>,
    ) -> Result<Stats, Error> {
        let Self { gpu, pipelines, shadow_map, buffers, .. } = self;
        let samples = if self.antialiasing { SAMPLES } else { 1 };
        let output = Output { format: target.format, samples };
        self.attachments.take_if(|old| (old.size, old.output) != (target.size, output));
        let attachments =
            self.attachments.get_or_insert_with(|| Attachments::new(gpu, target.size, output));

        let visible: Vec<_> =
            viewports.into_iter().filter_map(|v| Some((v, v.pixels(target.size)?))).collect();
        buffers.resize_with(visible.len(), || Buffers::new(gpu));
        let mut stats = Stats::default();
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        if visible.is_empty() {
            attachments.begin(&mut encoder, target, true, true);
        }
        for (index, (&(viewport, pixels), buffers)) in visible.iter().zip(buffers).enumerate() {
            buffers.upload(gpu, viewport, [pixels[2], pixels[3]], shadow_map.size)?;
            let group = buffers.bind(gpu, &pipelines.layouts.viewport);
            let stats = &mut stats;
            let mut recorder = Recorder { viewport, buffers, group, shadow_map, pipelines, stats };
            recorder.shadows(&mut encoder);
            let mut pass =
                attachments.begin(&mut encoder, target, index == 0, index + 1 == visible.len());
            recorder.colour(&mut pass, output, pixels);
            // OpenGL resolves only what is inside the last scissor.
            pass.set_scissor_rect(0, 0, target.size[0], target.size[1]);
        }
        gpu.queue.submit([encoder.finish()]);
        gpu.check().map(|()| stats)
    }

    /// Turns four-sample anti-aliasing on (the default) or off. Off is much faster in software.
    pub fn set_antialiasing(&mut self, on: bool) {
        self.antialiasing = on;
    }

    /// The adapter's name, as its driver gives it.
    #[must_use]
    pub fn adapter_name(&self) -> &str {
        &self.gpu.info.name
    }

    /// Whether the adapter is a program on the CPU, which is far slower than any GPU.
    #[must_use]
    pub fn is_software(&self) -> bool {
        self.gpu.info.device_type == wgpu::DeviceType::Cpu
    }

    /// The most joint matrices that one viewport may hold on this adapter.
    #[must_use]
    pub fn max_joints(&self) -> usize {
        let bytes = buffers::byte_limit(&self.gpu, wgpu::BufferUsages::STORAGE);
        (bytes / size_of::<JointMatrix>() as u64).min(u32::MAX.into()) as usize
    }

    /// The device, for drawing an overlay. Its errors come back from the next [`draw`](Self::draw).
    #[must_use]
    pub fn device(&self) -> &wgpu::Device {
        &self.gpu.device
    }

    /// The device's queue.
    #[must_use]
    pub fn queue(&self) -> &wgpu::Queue {
        &self.gpu.queue
    }
}
