//! Still pictures.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use image::codecs::png::PngEncoder;
use image::{ExtendedColorType, ImageEncoder};

use super::atomic::{AtomicFile, cannot_write};

/// A PNG file that is opened first, so that a bad path fails before the picture is made.
#[derive(Debug)]
pub struct PngWriter {
    file: AtomicFile,
    path: PathBuf,
}

impl PngWriter {
    /// Starts the file, which appears when it is finished.
    pub fn create(path: &Path) -> Result<Self> {
        Ok(Self { file: AtomicFile::create(path)?, path: path.to_owned() })
    }

    /// Saves sRGB pixels of four bytes each, top row first. Alpha is dropped.
    pub fn finish(mut self, [width, height]: [u32; 2], rgba: &[u8]) -> Result<()> {
        let expected = width as usize * height as usize * 4;
        ensure!(rgba.len() == expected, "{} bytes are not {width}x{height} pixels", rgba.len());
        let rgb: Vec<u8> = rgba.chunks_exact(4).flat_map(|pixel| &pixel[..3]).copied().collect();
        PngEncoder::new(&mut self.file)
            .write_image(&rgb, width, height, ExtendedColorType::Rgb8)
            .with_context(|| cannot_write(&self.path))?;
        self.file.commit()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_reads_back_pixel_for_pixel() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("two.png");
        PngWriter::create(&path).unwrap().finish([1, 2], &[1, 2, 3, 0, 4, 5, 6, 255]).unwrap();
        let picture = image::open(&path).unwrap().into_rgb8();
        assert_eq!(picture.dimensions(), (1, 2));
        assert_eq!(picture.into_raw(), [1, 2, 3, 4, 5, 6]);
    }
}
