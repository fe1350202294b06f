//! Base-colour textures and their mip chains.

use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

use crate::gpu::Gpu;
use crate::{Error, Renderer};

/// What texture coordinates outside 0..1 show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat,
    /// The image again, flipped each time.
    Mirror,
    /// The nearest edge.
    Clamp,
}

/// How a texture is read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Sampling {
    /// Wrapping along u, then v.
    pub wrap: [Wrap; 2],
    /// Whether magnified texels show as squares, for pixel art.
    pub nearest: bool,
}

/// A base-colour texture on the device. Clones share it, and the last one frees it.
#[derive(Clone, Debug)]
pub struct Texture {
    pub(crate) gpu: Arc<Gpu>,
    pub(crate) view: wgpu::TextureView,
    pub(crate) sampler: wgpu::Sampler,
}

impl Texture {
    /// Uploads `size` sRGB RGBA texels, top row first, with a full mip chain. An image that is
    /// larger than the adapter allows is halved until it fits.
    ///
    /// # Errors
    /// If `rgba` is empty or does not hold four bytes a texel, or the device has failed.
    pub fn new(
        renderer: &Renderer,
        size: [u32; 2],
        rgba: &[u8],
        sampling: Sampling,
    ) -> Result<Self, Error> {
        Self::upload(&renderer.gpu, size, rgba, sampling)
    }

    pub(crate) fn upload(
        gpu: &Arc<Gpu>,
        size @ [width, height]: [u32; 2],
        rgba: &[u8],
        sampling: Sampling,
    ) -> Result<Self, Error> {
        let (given, needed) = (rgba.len(), u128::from(width) * u128::from(height) * 4);
        if given == 0 || given as u128 != needed {
            return Err(Error::Invalid(format!(
                "a {width}x{height} texture cannot be made from {given} bytes"
            )));
        }
        let full = Level { size, texels: Cow::Borrowed(rgba.as_chunks().0) };
        let levels: Vec<_> = std::iter::successors(Some(full), Level::halved)
            .skip_while(|level| gpu.check_size(level.size).is_err())
            .collect();

        let usage = wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST;
        let format = wgpu::TextureFormat::Rgba8UnormSrgb;
        let mut descriptor = Gpu::describe_texture("base colour", levels[0].size, format, usage);
        descriptor.mip_level_count = levels.len() as u32;
        let texture = gpu.device.create_texture(&descriptor);
        for (mip_level, Level { size: [width, height], texels }) in (0..).zip(levels) {
            gpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, ..texture.as_image_copy() },
                texels.as_flattened(),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(width * 4),
                    ..Default::default()
                },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
        }
        let view = texture.create_view(&Default::default());
        let sampler = gpu.device.create_sampler(&describe_sampler(sampling));
        gpu.check()?;
        Ok(Self { gpu: gpu.clone(), view, sampler })
    }
}

fn describe_sampler(sampling: Sampling) -> wgpu::SamplerDescriptor<'static> {
    let [address_mode_u, address_mode_v] = sampling.wrap.map(|wrap| match wrap {
        Wrap::Repeat => wgpu::AddressMode::Repeat,
        Wrap::Mirror => wgpu::AddressMode::MirrorRepeat,
        Wrap::Clamp => wgpu::AddressMode::ClampToEdge,
    });
    let smooth = wgpu::FilterMode::Linear;
    wgpu::SamplerDescriptor {
        address_mode_u,
        address_mode_v,
        mag_filter: if sampling.nearest { wgpu::FilterMode::Nearest } else { smooth },
        min_filter: smooth,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        ..Default::default()
    }
}

struct Level<'a> {
    size: [u32; 2],
    texels: Cow<'a, [[u8; 4]]>,
}

impl Level<'_> {
    /// The next smaller level, or `None` after 1x1.
    fn halved(&self) -> Option<Self> {
        let size = self.size.map(|side| (side / 2).max(1));
        if size == self.size {
            return None;
        }
        let [width, height] = self.size.map(|side| side as usize);
        let at = |x: usize, y: usize| self.texels[y.min(height - 1) * width + x.min(width - 1)];
        let texels = (0..size[1] as usize)
            .flat_map(|y| (0..size[0] as usize).map(move |x| (2 * x, 2 * y)))
            .map(|(x, y)| average([at(x, y), at(x + 1, y), at(x, y + 1), at(x + 1, y + 1)]))
            .collect();
        Some(Self { size, texels })
    }
}

/// The linear light of each sRGB byte.
static LINEAR: LazyLock<[f32; 256]> = LazyLock::new(|| {
    std::array::from_fn(|byte| match byte as f32 / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    })
});

/// Averages in linear light, or fine detail would darken with distance.
fn average(texels: [[u8; 4]; 4]) -> [u8; 4] {
    if texels == [texels[0]; 4] {
        return texels[0];
    }
    let linear = &*LINEAR;
    let [r, g, b] = [0, 1, 2].map(|channel| {
        let mean = texels.iter().map(|t| linear[usize::from(t[channel])]).sum::<f32>() / 4.0;
        linear[..255].partition_point(|&light| light < mean * 0.9999) as u8
    });
    let alpha = (texels.iter().map(|t| u16::from(t[3])).sum::<u16>() + 2) / 4;
    [r, g, b, alpha as u8]
}
