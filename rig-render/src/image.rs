//! Drawing with no window.

use std::sync::{Arc, mpsc};

use crate::gpu::Gpu;
use crate::{Error, Renderer, Target};

/// An off-screen target whose pixels can be read back.
#[derive(Debug)]
pub struct Image {
    gpu: Arc<Gpu>,
    texture: wgpu::Texture,
    target: Target,
}

impl Image {
    /// An image of `size` pixels, width first.
    ///
    /// # Errors
    /// If a side is zero, or the image is larger than the adapter allows.
    pub fn new(renderer: &Renderer, size: [u32; 2]) -> Result<Self, Error> {
        let gpu = renderer.gpu.clone();
        if size.contains(&0) {
            return Err(Error::Invalid(format!("an image cannot be {}x{}", size[0], size[1])));
        }
        gpu.check_size(size)?;
        let bytes = u64::from(row_bytes(size[0])) * u64::from(size[1]);
        Error::check_limit("bytes in one image", bytes, gpu.limits.max_buffer_size)?;
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let format = wgpu::TextureFormat::Rgba8Unorm;
        let texture =
            gpu.device.create_texture(&Gpu::describe_texture("image", size, format, usage));
        let target = Target::of(&texture);
        gpu.check()?;
        Ok(Self { gpu, texture, target })
    }

    /// What to hand to [`Renderer::draw`].
    #[must_use]
    pub fn target(&self) -> &Target {
        &self.target
    }

    /// Waits for all drawing to finish and returns the pixels: sRGB RGBA bytes, top row first,
    /// with no padding.
    ///
    /// # Errors
    /// If the device has failed.
    pub fn read(&self) -> Result<Vec<u8>, Error> {
        let Gpu { device, queue, .. } = &*self.gpu;
        let [width, height] = self.target.size;
        let stride = row_bytes(width);
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("read-back"),
            size: u64::from(stride) * u64::from(height),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let layout =
            wgpu::TexelCopyBufferLayout { bytes_per_row: Some(stride), ..Default::default() };
        let mut encoder = device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            self.texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            self.texture.size(),
        );
        queue.submit([encoder.finish()]);
        self.gpu.check()?;

        let (sender, mapped) = mpsc::channel();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| drop(sender.send(result)));
        device.poll(wgpu::PollType::wait_indefinitely()).map_err(failed)?;
        mapped.recv().map_err(failed)?.map_err(failed)?;
        let padded = buffer.get_mapped_range(..).map_err(failed)?;
        let rows: Vec<_> =
            padded.chunks(stride as usize).map(|row| &row[..width as usize * 4]).collect();
        Ok(rows.concat())
    }
}

fn row_bytes(width: u32) -> u32 {
    (width * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT)
}

fn failed(cause: impl std::fmt::Display) -> Error {
    Error::Device(cause.to_string())
}
