//! Finds things in a picture by their colour.

use image::RgbImage;

/// The first fighter's clothes, in light or shade.
pub(crate) fn is_yellow([r, g, b]: [f32; 3]) -> bool {
    r > 110.0 && (0.7..0.9).contains(&(g / r)) && b < 0.3 * r
}

/// The second fighter's clothes.
pub(crate) fn is_blue([r, g, b]: [f32; 3]) -> bool {
    b > 110.0 && r < 0.3 * b && g < 0.62 * b
}

/// The middle of all that has a colour, as fractions of the width and height, and how many pixels
/// that is. The top and bottom, where the display is, are left out.
pub(crate) fn find(picture: &RgbImage, has_color: fn([f32; 3]) -> bool) -> ([f32; 2], usize) {
    let (width, height) = (picture.width() as f32, picture.height() as f32);
    let found: Vec<[f32; 2]> = picture
        .enumerate_pixels()
        .filter(|(_, _, pixel)| has_color(pixel.0.map(f32::from)))
        .map(|(x, y, _)| [x as f32 / width, y as f32 / height])
        .filter(|[_, y]| (0.17..0.85).contains(y))
        .collect();
    let mean = |axis: usize| found.iter().map(|at| at[axis]).sum::<f32>() / found.len() as f32;
    ([mean(0), mean(1)], found.len())
}

/// The side of the picture that the yellow fighter is on, if both are plain to see.
pub(crate) fn side_of_yellow(picture: &RgbImage) -> Option<&'static str> {
    let ((yellow, yellows), (blue, blues)) = (find(picture, is_yellow), find(picture, is_blue));
    let plain = yellows > 100 && blues > 100 && (yellow[0] - blue[0]).abs() > 0.05;
    plain.then_some(if yellow[0] < blue[0] { "LEFT" } else { "RIGHT" })
}

/// The places, as fractions of the width and height, where two pictures plainly differ.
pub(crate) fn differences(a: &RgbImage, b: &RgbImage) -> Vec<[f32; 2]> {
    let differs = |x, y| a[(x, y)].0.iter().zip(b[(x, y)].0).any(|(a, b)| a.abs_diff(b) > 40);
    a.enumerate_pixels()
        .filter(|&(x, y, _)| differs(x, y))
        .map(|(x, y, _)| [x as f32 / a.width() as f32, y as f32 / a.height() as f32])
        .collect()
}
