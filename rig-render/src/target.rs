//! What is drawn to.

/// The pixels that a frame is drawn to, from an [`Image`](crate::Image) or a
/// [`SurfaceFrame`](crate::SurfaceFrame).
///
/// Its format is never an `Srgb` one, though its bytes are sRGB. That is what egui and most other
/// overlays expect to draw on.
#[derive(Debug)]
pub struct Target {
    pub(crate) view: wgpu::TextureView,
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) size: [u32; 2],
}

impl Target {
    pub(crate) fn of(texture: &wgpu::Texture) -> Self {
        let format = texture.format().remove_srgb_suffix();
        let descriptor = wgpu::TextureViewDescriptor { format: Some(format), ..Default::default() };
        let size = [texture.width(), texture.height()];
        Self { view: texture.create_view(&descriptor), format, size }
    }

    /// Width and height in pixels. Neither is zero.
    #[must_use]
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Width over height.
    #[must_use]
    pub fn aspect(&self) -> f32 {
        self.size[0] as f32 / self.size[1] as f32
    }

    /// The single-sampled view, for drawing an overlay after [`Renderer::draw`](crate::Renderer::draw).
    #[must_use]
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// The format of [`view`](Self::view).
    #[must_use]
    pub fn format(&self) -> wgpu::TextureFormat {
        self.format
    }
}
