//! The temple's landmarks. Each stands on the origin and faces +Z.

use rig_math::Mat4;

use crate::shapes::{Shapes, at, hex, turn};

pub(super) const VERMILION: u32 = 0xc8432f;
pub(super) const STONE: u32 = 0xa6a39b;
pub(super) const SLATE: u32 = 0x414d5e;
pub(super) const GOLD: u32 = 0xf0bf4c;
pub(super) const PLASTER: u32 = 0xf3ead6;
const TIMBER: u32 = 0x4f362b;

fn up(height: f32) -> Mat4 {
    at([0.0, height, 0.0])
}

/// A hipped roof that sweeps out to eaves of this half-width and half-depth.
fn roof(shapes: &mut Shapes, place: Mat4, [x, z]: [f32; 2], height: f32) {
    let inset = |y: f32, by: f32| [y, x - z * by, z - z * by];
    shapes.color(hex(TIMBER)).sides(4).loft(place, &[[0.0; 3], inset(0.0, 0.25), inset(0.15, 0.0)]);
    let slopes =
        [inset(0.15, 0.0), inset(0.3, 0.0), inset(0.45 * height + 0.1, 0.5), inset(height, 1.0)];
    shapes.color(hex(SLATE)).loft(place, &slopes);
}

/// Plaster walls between `bays` + 1 red posts a side, with a dark opening in each bay.
fn storey(shapes: &mut Shapes, place: Mat4, size @ [width, height, depth]: [f32; 3], bays: usize) {
    shapes.color(hex(PLASTER)).block(place, size);
    shapes.color(hex(VERMILION)).block(place * up(height - 0.35), [width + 0.2, 0.35, depth + 0.2]);
    let bay = width / bays as f32;
    for index in 0..=bays {
        let x = bay * index as f32 - width / 2.0;
        for z in [-depth / 2.0, depth / 2.0] {
            shapes.color(hex(VERMILION)).block(place * at([x, 0.0, z]), [0.34, height, 0.34]);
        }
        if index < bays {
            let opening = [bay * 0.5, height * 0.55, depth + 0.1];
            shapes
                .color(hex(TIMBER))
                .block(place * at([x + bay / 2.0, height * 0.1, 0.0]), opening);
        }
    }
}

fn plinth(shapes: &mut Shapes, width: f32, depth: f32) {
    for step in [0.0, 1.0, 2.0] {
        shapes.color(hex(STONE)).block(up(0.25 * step - 0.1), [width - step, 0.25, depth - step]);
    }
}

pub(super) fn pagoda(shapes: &mut Shapes) {
    plinth(shapes, 9.0, 9.0);
    for level in [0.0, 1.0, 2.0, 3.0] {
        let (floor, side) = (0.65 + 2.7 * level, 5.2 - 0.85 * level);
        storey(shapes, up(floor), [side, 2.0, side], 3);
        roof(shapes, up(floor + 1.9), [side / 2.0 + 1.5; 2], 1.7);
    }
    shapes.color(hex(GOLD)).sides(6).post(up(12.0), 2.6, 0.22, 0.0);
}

pub(super) fn hall(shapes: &mut Shapes) {
    plinth(shapes, 21.0, 11.0);
    storey(shapes, up(0.65), [16.0, 3.4, 6.5], 7);
    roof(shapes, up(4.0), [10.2, 5.4], 2.6);
    storey(shapes, up(5.0), [10.0, 1.7, 3.6], 5);
    roof(shapes, up(6.6), [6.8, 3.4], 2.2);
    shapes.color(hex(GOLD)).block(up(8.7), [7.2, 0.25, 0.3]);
}

pub(super) fn gate(shapes: &mut Shapes) {
    for x in [-2.6, 2.6] {
        shapes.color(hex(SLATE)).sides(10).post(at([x, -0.1, 0.0]), 0.8, 0.46, 0.44);
        shapes.color(hex(VERMILION)).post(at([x, 0.7, 0.0]), 5.2, 0.36, 0.3);
    }
    shapes.block(up(4.5), [7.2, 0.42, 0.3]);
    shapes.block(up(5.7), [8.0, 0.4, 0.6]);
    shapes.color(hex(GOLD)).block(up(4.9), [0.6, 0.8, 0.36]);
    shapes.color(hex(SLATE)).sides(4);
    shapes.loft(up(6.1), &[[0.0; 3], [0.0, 4.2, 0.4], [0.4, 4.7, 0.5], [0.5, 0.0, 0.0]]);
}

pub(super) fn gong(shapes: &mut Shapes) {
    plinth(shapes, 9.0, 5.0);
    for x in [-2.6, 2.6] {
        shapes.color(hex(TIMBER)).block(at([x, 0.6, 0.0]), [0.5, 4.8, 0.5]);
        shapes.block(at([x * 0.25, 4.2, 0.0]), [0.07, 1.0, 0.07]);
    }
    shapes.block(up(4.9), [6.4, 0.4, 0.4]);
    roof(shapes, up(5.3), [4.2, 1.7], 1.3);
    let face = up(2.8) * turn(0.0, 90.0, 0.0);
    shapes.brush.glow = 0.4;
    shapes.color(hex(0xb9822c)).sides(20).post(face, 0.12, 1.75, 1.7);
    shapes.color(hex(GOLD)).post(face, 0.2, 1.5, 1.4);
    shapes.color(hex(0xb9822c)).post(face, 0.4, 0.6, 0.35);
}

pub(super) fn lantern(shapes: &mut Shapes) {
    let stem = [
        [-0.1, 0.4, 0.4],
        [0.25, 0.36, 0.36],
        [0.3, 0.15, 0.15],
        [1.1, 0.13, 0.13],
        [1.25, 0.38, 0.38],
    ];
    shapes.color(hex(STONE)).sides(4).loft(Mat4::identity(), &stem);
    shapes.post(up(1.65), 0.45, 0.55, 0.0);
    shapes.brush.glow = 1.0;
    shapes.color(hex(0xffd58a)).block(up(1.2), [0.44, 0.45, 0.44]);
}

pub(super) fn banner(shapes: &mut Shapes, color: u32) {
    shapes.color(hex(TIMBER)).sides(5).post(up(-0.1), 5.0, 0.06, 0.05);
    shapes.block(at([0.45, 4.7, 0.0]), [1.0, 0.06, 0.06]);
    shapes.brush.glow = 0.3;
    shapes.color(hex(color)).block(at([0.52, 1.7, 0.0]), [0.84, 3.0, 0.03]);
    let emblem = at([0.52, 3.9, -0.03]) * turn(0.0, 90.0, 0.0);
    shapes.color(hex(PLASTER)).sides(12).post(emblem, 0.06, 0.27, 0.27);
}
