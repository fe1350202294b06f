//! One palette for a whole animation, grown as new colours appear.

use std::cmp::Reverse;
use std::collections::HashMap;

pub(super) type Rgb = [u8; 3];

/// The one index that is no colour: the pixel stays as the picture before left it.
pub(super) const TRANSPARENT: u8 = 255;
/// A colour with fewer pixels than this in a picture is an edge, where errors are hard to see.
const RARE_PIXELS: u32 = 48;
/// How far such a colour may be from its entry.
const RARE_TOLERANCE: f32 = 14.0;

/// Entries never change once added, so a colour looks the same in every picture and nothing
/// flickers. The fuller it is, the further a colour must be from all entries to earn its own.
#[derive(Debug)]
pub(super) struct Palette {
    colors: Vec<Rgb>,
    /// For each cell of colour space, its nearest entry, or `TRANSPARENT` until it is asked for.
    nearest: Vec<u8>,
}

impl Palette {
    pub(super) fn new() -> Self {
        Self { colors: Vec::new(), nearest: vec![TRANSPARENT; 1 << 18] }
    }

    /// Adds entries for the colours of a picture that have none near enough, commonest first.
    pub(super) fn cover(&mut self, pixels: &[Rgb]) {
        let mut cells: HashMap<usize, (u32, Rgb)> = HashMap::new();
        for run in pixels.chunk_by(|a, b| a == b) {
            cells.entry(cell(run[0])).or_insert((0, run[0])).0 += run.len() as u32;
        }
        let mut commonest: Vec<_> = cells.into_values().collect();
        commonest.sort_unstable_by_key(|&entry| Reverse(entry));

        let before = self.colors.len();
        for (count, color) in commonest {
            let tolerance = self.tolerance(count);
            if self.colors.iter().all(|&entry| distance(entry, color) > tolerance)
                && self.colors.len() < usize::from(TRANSPARENT)
            {
                self.colors.push(color);
            }
        }
        if self.colors.len() != before {
            self.nearest.fill(TRANSPARENT);
        }
    }

    fn tolerance(&self, pixels: u32) -> f32 {
        let by_fill: f32 = match self.colors.len() {
            0..112 => 3.0,
            112..168 => 6.0,
            168..208 => 12.0,
            208..236 => 20.0,
            _ => 36.0,
        };
        if pixels < RARE_PIXELS { by_fill.max(RARE_TOLERANCE) } else { by_fill }
    }

    pub(super) fn index_of(&mut self, color: Rgb) -> u8 {
        let known = &mut self.nearest[cell(color)];
        if *known == TRANSPARENT {
            let distances = self.colors.iter().map(|&entry| distance(entry, color));
            let nearest = distances.enumerate().min_by(|a, b| a.1.total_cmp(&b.1));
            *known = nearest.map_or(0, |(index, _)| index as u8);
        }
        *known
    }

    /// How far `color` is from an entry: infinitely far from `TRANSPARENT`.
    pub(super) fn error(&self, index: u8, color: Rgb) -> f32 {
        self.colors.get(usize::from(index)).map_or(f32::INFINITY, |&entry| distance(entry, color))
    }

    /// All 256 entries, as a GIF stores them.
    pub(super) fn table(&self) -> Vec<u8> {
        let mut table = self.colors.concat();
        table.resize(256 * 3, 0);
        table
    }
}

/// Six bits of each channel.
fn cell(color: Rgb) -> usize {
    color.iter().fold(0, |cell, &channel| cell << 6 | usize::from(channel >> 2))
}

/// In steps of grey, with the channels weighted roughly as the eye does.
fn distance(a: Rgb, b: Rgb) -> f32 {
    let [red, green, blue] = [0, 1, 2].map(|i| f32::from(a[i]) - f32::from(b[i]));
    (0.3 * red * red + 0.5 * green * green + 0.2 * blue * blue).sqrt()
}
