//! Animations, written a picture at a time and kept small.

mod palette;

use std::fmt;
use std::io::{Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gif::{DisposalMethod, Encoder, Frame, Repeat};

use super::atomic::{AtomicFile, cannot_write};
use palette::{Palette, Rgb, TRANSPARENT};

/// Where the global colour table starts: after the signature and the screen descriptor.
const PALETTE_OFFSET: u64 = 13;
/// How much worse than its best entry a pixel may be, in steps of grey, if that lets it repeat its
/// neighbour or stay as it was. Long runs are what the format compresses.
const RUN_SLACK: f32 = 3.0;
/// Browsers stretch a shorter delay, in hundredths of a second, to a tenth of a second.
const MIN_DELAY: u64 = 2;

/// A looping GIF with one palette, in which each picture holds only the pixels that changed.
pub struct GifWriter {
    encoder: Encoder<AtomicFile>,
    path: PathBuf,
    size: [u16; 2],
    palette: Palette,
    /// The entry that each pixel shows after the pictures so far.
    shown: Vec<u8>,
    ticks: u64,
    hundredths: u64,
}

impl GifWriter {
    /// Starts the file, which appears when it is finished.
    pub fn create(path: &Path, [width, height]: [u32; 2]) -> Result<Self> {
        let side = |pixels| u16::try_from(pixels).ok().filter(|&pixels| pixels > 0);
        let size: [u16; 2] = side(width)
            .zip(side(height))
            .with_context(|| format!("a GIF cannot be {width}x{height} pixels"))?
            .into();
        let palette = Palette::new();
        let encoder = Encoder::new(AtomicFile::create(path)?, size[0], size[1], &palette.table());
        let mut encoder = encoder.with_context(|| cannot_write(path))?;
        encoder.set_repeat(Repeat::Infinite).with_context(|| cannot_write(path))?;
        let shown = vec![TRANSPARENT; width as usize * height as usize];
        Ok(Self { encoder, path: path.to_owned(), size, palette, shown, ticks: 0, hundredths: 0 })
    }

    /// Adds a picture (sRGB, four bytes a pixel, top row first) that stays for `ticks` sixtieths
    /// of a second. Players cannot keep up with fewer than two.
    pub fn push(&mut self, rgba: &[u8], ticks: u32) -> Result<()> {
        let [width, height] = self.size;
        let expected = self.shown.len() * 4;
        ensure!(rgba.len() == expected, "{} bytes are not {width}x{height} pixels", rgba.len());
        let pixels: Vec<Rgb> = rgba.chunks_exact(4).map(|p| [p[0], p[1], p[2]]).collect();
        self.palette.cover(&pixels);
        let frame = Frame {
            delay: self.delay(ticks),
            dispose: DisposalMethod::Keep,
            transparent: Some(TRANSPARENT),
            width,
            height,
            buffer: self.changes(&pixels).into(),
            ..Frame::default()
        };
        self.encoder.write_frame(&frame).with_context(|| cannot_write(&self.path))
    }

    /// Ends the animation and puts the file in place.
    pub fn finish(self) -> Result<()> {
        ensure!(self.hundredths > 0, "{}: it has no pictures", cannot_write(&self.path));
        let finish = || -> Result<AtomicFile> {
            let mut file = self.encoder.into_inner()?;
            // Only now are all the colours known.
            file.seek(SeekFrom::Start(PALETTE_OFFSET))?;
            file.write_all(&self.palette.table())?;
            Ok(file)
        };
        finish().with_context(|| cannot_write(&self.path))?.commit()
    }

    /// Rounds the running total and not each delay, so that the animation keeps real time.
    fn delay(&mut self, ticks: u32) -> u16 {
        self.ticks += u64::from(ticks);
        let due = (self.ticks * 100 + 30) / 60;
        let delay = due.saturating_sub(self.hundredths).clamp(MIN_DELAY, u16::MAX.into());
        self.hundredths += delay;
        delay as u16
    }

    fn changes(&mut self, pixels: &[Rgb]) -> Vec<u8> {
        let palette = &mut self.palette;
        let mut previous = TRANSPARENT;
        let choose = |(&color, shown): (&Rgb, &mut u8)| {
            let best = palette.index_of(color);
            let allowed = palette.error(best, color) + RUN_SLACK;
            let fits = |&choice: &u8| {
                let seen = if choice == TRANSPARENT { *shown } else { choice };
                palette.error(seen, color) <= allowed
            };
            previous = [previous, TRANSPARENT].into_iter().find(fits).unwrap_or(best);
            if previous != TRANSPARENT {
                *shown = previous;
            }
            previous
        };
        pixels.iter().zip(&mut self.shown).map(choose).collect()
    }
}

impl fmt::Debug for GifWriter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("GifWriter").field("path", &self.path).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests;
