use std::fs::{self, File};

use super::*;

const SIZE: [u32; 2] = [96, 64];

/// A busy backdrop and a square that moves across it.
fn picture(step: u32, square: Rgb) -> Vec<u8> {
    let pixel = |x: u32, y: u32| {
        let speckle = ((x * 7 + y * 13) * (x + y) % 5 * 30) as u8;
        let inside = (step..step + 12).contains(&x) && (20..32).contains(&y);
        let [red, green, blue] = if inside { square } else { [speckle, 40 + y as u8 / 8 * 16, 90] };
        [red, green, blue, 255]
    };
    (0..SIZE[1]).flat_map(|y| (0..SIZE[0]).flat_map(move |x| pixel(x, y))).collect()
}

fn save(path: &Path, pictures: &[Vec<u8>]) {
    let mut writer = GifWriter::create(path, SIZE).unwrap();
    pictures.iter().for_each(|picture| writer.push(picture, 2).unwrap());
    writer.finish().unwrap();
}

/// What a player shows after each frame, and for how many hundredths of a second.
fn play(path: &Path) -> Vec<(Vec<u8>, u16)> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let mut screen = vec![0; (SIZE[0] * SIZE[1] * 4) as usize];
    let show = |frame: Result<Frame<'_>, _>| {
        let frame = frame.unwrap();
        let pixels = screen.chunks_mut(4).zip(frame.buffer.chunks(4));
        pixels.filter(|(_, new)| new[3] != 0).for_each(|(old, new)| old.copy_from_slice(new));
        (screen.clone(), frame.delay)
    };
    options.read_info(File::open(path).unwrap()).unwrap().into_iter().map(show).collect()
}

#[test]
fn it_plays_back_in_real_time_with_colours_that_appear_late() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("square.gif");
    let color = |step| if step < 15 { [250, 210, 20] } else { [20, 255, 250] };
    let pictures: Vec<_> = (0..30).map(|step| picture(step, color(step))).collect();
    save(&path, &pictures);

    let played = play(&path);
    assert_eq!(played.len(), 30);
    assert_eq!(played.iter().map(|(_, delay)| delay).sum::<u16>(), 100);
    for ((shown, _), picture) in played.iter().zip(&pictures) {
        let worst = shown.iter().zip(picture).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(worst <= Some(16), "a channel is off by {worst:?}");
    }
}

#[test]
fn pixels_that_stay_the_same_cost_almost_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let size_of = |count| {
        let path = folder.path().join("square.gif");
        save(&path, &(0..count).map(|step| picture(step, [255; 3])).collect::<Vec<_>>());
        fs::metadata(path).unwrap().len()
    };
    let first = size_of(1);
    assert!((size_of(21) - first) / 20 < first / 6);
}

#[test]
fn an_unfinished_animation_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    let mut writer = GifWriter::create(&folder.path().join("square.gif"), SIZE).unwrap();
    writer.push(&picture(0, [0; 3]), 2).unwrap();
    assert!(writer.push(&[0; 4], 2).is_err());
    drop(writer);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}
