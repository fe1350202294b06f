//! Drawing to a window.

use std::fmt;
use std::sync::Arc;

use wgpu::{CurrentSurfaceTexture as Current, rwh};

use crate::gpu::Gpu;
use crate::{Error, Target};

#[derive(Clone)]
pub(crate) struct Window(pub(crate) Arc<dyn wgpu::DisplayAndWindowHandle>);

impl rwh::HasDisplayHandle for Window {
    fn display_handle(&self) -> Result<rwh::DisplayHandle<'_>, rwh::HandleError> {
        self.0.display_handle()
    }
}

impl fmt::Debug for Window {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Window").finish_non_exhaustive()
    }
}

/// A window's pixels, from [`Renderer::for_window`](crate::Renderer::for_window).
///
/// It follows the window's size and rebuilds itself when it is lost, so it needs no events.
pub struct Surface {
    pub(crate) gpu: Arc<Gpu>,
    window: Window,
    /// `None` from when it is lost until it is rebuilt.
    surface: Option<wgpu::Surface<'static>>,
    format: wgpu::TextureFormat,
    /// `None` when it must be configured again.
    configured_size: Option<[u32; 2]>,
}

impl Surface {
    pub(crate) fn open(instance: wgpu::Instance, window: Window) -> Result<Self, Error> {
        let surface = match create(&instance, &window) {
            Ok(surface) => surface,
            // With no driver the surface is what fails first, but the driver is what to report.
            Err(error) => return Err(Gpu::open(instance, None).err().unwrap_or(error)),
        };
        let gpu = Gpu::open(instance, Some(&surface))?;
        let format = choose_format(&surface.get_capabilities(&gpu.adapter).formats)
            .ok_or_else(|| Error::Surface("it offers no 8-bit colour format".into()))?;
        Ok(Self { gpu, window, surface: Some(surface), format, configured_size: None })
    }

    /// The format of every frame's [`Target`].
    #[must_use]
    pub fn format(&self) -> wgpu::TextureFormat {
        self.format.remove_srgb_suffix()
    }

    /// The next frame of a window that is now `size` physical pixels, width first. It waits for
    /// the display. `None` means that there is nothing to draw to just now, as when the window is
    /// minimised or hidden: skip this frame.
    ///
    /// # Errors
    /// If a lost surface cannot be rebuilt, or the device has failed.
    pub fn frame(&mut self, size: [u32; 2]) -> Result<Option<SurfaceFrame<'_>>, Error> {
        if size.contains(&0) {
            return Ok(None);
        }
        let size = size.map(|side| side.min(self.gpu.limits.max_texture_dimension_2d));
        // A surface that has just been mended gets a second try.
        for _ in 0..2 {
            let texture = match self.acquire(size)? {
                Current::Success(texture) => texture,
                Current::Suboptimal(texture) => {
                    self.configured_size = None;
                    texture
                }
                Current::Timeout | Current::Occluded => return Ok(None),
                Current::Outdated => {
                    self.configured_size = None;
                    continue;
                }
                Current::Lost | Current::Validation => {
                    self.release();
                    self.gpu.check()?;
                    continue;
                }
            };
            let target = Target::of(&texture.texture);
            return Ok(Some(SurfaceFrame { queue: &self.gpu.queue, texture, target }));
        }
        Ok(None)
    }

    /// Lets go of the window's pixels, as a suspended mobile app must. The next
    /// [`frame`](Self::frame) rebuilds them, as it does after a loss.
    pub fn release(&mut self) {
        self.surface = None;
        self.configured_size = None;
    }

    fn acquire(&mut self, size: [u32; 2]) -> Result<Current, Error> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            lost => lost.insert(create(&self.gpu.instance, &self.window)?),
        };
        if self.configured_size != Some(size) {
            let linear = self.format.remove_srgb_suffix();
            let config = wgpu::SurfaceConfiguration {
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
                format: self.format,
                color_space: wgpu::SurfaceColorSpace::Auto,
                width: size[0],
                height: size[1],
                present_mode: wgpu::PresentMode::Fifo,
                desired_maximum_frame_latency: 2,
                alpha_mode: wgpu::CompositeAlphaMode::Auto,
                view_formats: if linear == self.format { vec![] } else { vec![linear] },
            };
            surface.configure(&self.gpu.device, &config);
            self.gpu.check()?;
            self.configured_size = Some(size);
        }
        Ok(surface.get_current_texture())
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Surface")
            .field("format", &self.format)
            .field("size", &self.configured_size)
            .finish_non_exhaustive()
    }
}

fn create(instance: &wgpu::Instance, window: &Window) -> Result<wgpu::Surface<'static>, Error> {
    instance.create_surface(window.0.clone()).map_err(|error| Error::Surface(error.to_string()))
}

fn choose_format(offered: &[wgpu::TextureFormat]) -> Option<wgpu::TextureFormat> {
    use wgpu::TextureFormat::{Bgra8Unorm, Bgra8UnormSrgb, Rgba8Unorm, Rgba8UnormSrgb};
    [Bgra8Unorm, Rgba8Unorm, Bgra8UnormSrgb, Rgba8UnormSrgb]
        .into_iter()
        .find(|format| offered.contains(format))
}

/// One frame of a window: draw to its target, then present it.
#[derive(Debug)]
#[must_use = "nothing shows until the frame is presented"]
pub struct SurfaceFrame<'a> {
    queue: &'a wgpu::Queue,
    texture: wgpu::SurfaceTexture,
    target: Target,
}

impl SurfaceFrame<'_> {
    /// What to hand to [`Renderer::draw`](crate::Renderer::draw).
    #[must_use]
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Shows the frame.
    pub fn present(self) {
        self.queue.present(self.texture);
    }
}
