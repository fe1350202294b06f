//! Materials and their base colour textures.

use std::borrow::Cow;
use std::collections::hash_map::{Entry, HashMap};
use std::io::Cursor;

use anyhow::{Context, Result};
use image::{DynamicImage, ImageDecoder, ImageReader};

use super::limits::{OverLimit, check};
use super::schema::{self, Size, TextureUse};
use super::{Document, each};
use crate::model::{Material, Texture, Wrap};

/// Larger pictures are shrunk to this many pixels a side, which every GPU takes.
const KEPT_SIDE: u32 = 4096;

/// The file's materials, then the default one.
pub(super) fn materials(document: &Document<'_>) -> Result<(Vec<Material>, Vec<Texture>)> {
    let root = document.root;
    each(&root.images, "image", |index, image| {
        image.buffer_view.optional(document.views.len(), "buffer view")?;
        if let Some(Err(error)) = image.uri.as_ref().map(|uri| document.files.probe(uri)) {
            leave_out(document, index, &error);
        }
        Ok(())
    })?;
    let sources = each(&root.textures, "texture", |_, texture| {
        let webp = texture.extensions.webp.source.optional(root.images.len(), "image")?;
        let image = texture.source.optional(root.images.len(), "image")?.or(webp);
        // Old VRM exporters name sampler 0 in a file that has none.
        let sampler = texture.sampler.of(&root.samplers, "sampler").ok();
        Ok(image.map(|image| (image, Sampling::new(sampler))))
    })?;

    let (mut textures, mut decoded) = (Vec::new(), HashMap::new());
    let mut materials = each(&root.materials, "material", |index, json| {
        let mut material = plain(document, json);
        let Some(used) = texture_use(json) else { return Ok(material) };
        let Some(source) = *used.index.of(&sources, "texture")? else {
            document.warn(format!("material {index}: its texture is not a PNG, JPEG or WebP"));
            return Ok(material);
        };
        if let Entry::Vacant(entry) = decoded.entry(source) {
            let texture = texture(document, source.0, source.1)?;
            entry.insert(texture.as_ref().map(|_| textures.len()));
            textures.extend(texture);
        }
        material.texture = decoded[&source];
        Ok(material)
    })?;
    materials.push(Material::default());
    Ok((materials, textures))
}

fn surface(json: &schema::Material) -> &schema::Surface {
    json.extensions.glossy.as_ref().unwrap_or(&json.pbr)
}

/// The base colour texture, and how coordinates map onto it.
pub(super) fn texture_use(json: &schema::Material) -> Option<&TextureUse> {
    surface(json).base_color_texture.as_ref().filter(|used| used.index.is_set())
}

fn plain(document: &Document<'_>, json: &schema::Material) -> Material {
    let base_color = surface(json).base_color_factor.unwrap_or([1.0; 4]).map(|x| x.clamp(0.0, 1.0));
    let alpha_cutoff = match json.alpha_mode.as_deref() {
        Some("MASK") => Some(json.alpha_cutoff.unwrap_or(0.5).clamp(0.0, 2.0)),
        Some("BLEND") => {
            document.warn("blended materials are drawn as cut-outs");
            Some(0.5)
        }
        _ => None,
    };
    let unlit = json.extensions.unlit.is_some();
    Material { base_color, texture: None, alpha_cutoff, double_sided: json.double_sided, unlit }
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Sampling {
    wrap: [Wrap; 2],
    nearest: bool,
}

impl Sampling {
    fn new(sampler: Option<&schema::Sampler>) -> Self {
        let wrap = |Size(code)| match code {
            33071 => Wrap::Clamp,
            33648 => Wrap::Mirror,
            _ => Wrap::Repeat,
        };
        sampler.map_or_else(Self::default, |sampler| Self {
            wrap: [sampler.wrap_s, sampler.wrap_t].map(wrap),
            nearest: sampler.mag_filter.0 == 9728,
        })
    }
}

fn leave_out(document: &Document<'_>, image: usize, error: &anyhow::Error) {
    document.warn(format!("texture image {image} is left out: {error:#}"));
}

/// `None`, with a warning, for a picture that is missing or broken.
fn texture(document: &Document<'_>, image: usize, sampling: Sampling) -> Result<Option<Texture>> {
    match decode(document, &document.root.images[image]) {
        Ok(pixels) => {
            let (Sampling { wrap, nearest }, (width, height)) = (sampling, pixels.dimensions());
            Ok(Some(Texture { width, height, rgba: pixels.into_raw(), wrap, nearest }))
        }
        Err(error) if error.is::<OverLimit>() => Err(error.context(format!("image {image}"))),
        Err(error) => {
            leave_out(document, image, &error);
            Ok(None)
        }
    }
}

fn decode(document: &Document<'_>, image: &schema::Image) -> Result<image::RgbaImage> {
    let budget = document.budget;
    let bytes = match &image.uri {
        Some(uri) => Cow::Owned(document.files.read(uri, budget)?),
        None => Cow::Borrowed(&*image.buffer_view.of(document.views, "buffer view")?.bytes),
    };
    budget.spend(bytes.len(), 1)?;
    // The content tells the format: exporters get the MIME type wrong.
    let reader = ImageReader::new(Cursor::new(&*bytes)).with_guessed_format()?;
    let decoder = reader.into_decoder().context("it is not a readable PNG, JPEG or WebP")?;
    let (width, height) = decoder.dimensions();
    let side = width.max(height);
    check(side as usize, budget.limits.texture_side, "pixels along a side")?;
    let pixel_bytes = 4 + usize::from(decoder.color_type().bytes_per_pixel());
    budget.spend((width as usize).saturating_mul(height as usize), pixel_bytes)?;
    anyhow::ensure!(width > 0 && height > 0, "it has no pixels");
    let pixels = DynamicImage::from_decoder(decoder).context("it is damaged")?.into_rgba8();
    if side <= KEPT_SIDE {
        return Ok(pixels);
    }
    let [width, height] = [width, height].map(|length| length.min(KEPT_SIDE));
    Ok(image::imageops::thumbnail(&pixels, width, height))
}
