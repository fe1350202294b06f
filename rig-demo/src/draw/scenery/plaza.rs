//! The head scene's town square.

use fastrand::Rng;
use rig_math::Mat4;

use super::nature::{self, BLOSSOM, LEAF};
use super::{around, paving};
use crate::shapes::{Shapes, at, hex, shade, turn};

const FACADES: [u32; 7] = [0xf2d7a6, 0xe59a84, 0xf6efe0, 0x9fc4d6, 0xf0c05e, 0xb9cf9f, 0xd9aebf];
const HOUSES: usize = 28;
const IRON: u32 = 0x2f3640;
const TRIM: u32 = 0xfbf7ee;

pub(super) fn build() -> Shapes {
    let (mut shapes, mut rng) = (Shapes::default(), Rng::with_seed(4));
    for index in 0..12 {
        let degrees = 30.0 * index as f32;
        shapes.group(around(degrees + 15.0, 13.0), lamp);
        match index % 3 {
            0 => shapes.group(around(degrees, 14.0), bench),
            kind => {
                let leaves = hex(if kind == 1 { LEAF } else { BLOSSOM });
                nature::tree(&mut shapes, around(degrees, 17.0) * Mat4::new_scaling(0.85), leaves);
                shapes.color(hex(0x9a9488)).sides(8).post(around(degrees, 17.0), 0.35, 1.1, 1.1);
            }
        }
    }
    for index in 0..HOUSES {
        let place = around(360.0 * index as f32 / HOUSES as f32, 29.0);
        match index {
            0 | 7 | 21 => {} // Streets lead out to the country.
            14 => shapes.group(place, clock_tower),
            _ => shapes.group(place, |s| house(s, FACADES[index * 3 % 7], rng.usize(2..=3))),
        }
    }
    floor(&mut shapes, &mut rng);
    nature::horizon(&mut shapes, 31.0, 38.0);
    shapes
}

fn floor(shapes: &mut Shapes, rng: &mut Rng) {
    paving::star(shapes, 1.45, [hex(0xe0d3b8), hex(0x9c5f4b)]);
    paving::arc(shapes.color(hex(0x7c8490)), 0.0..1.56, 0.0..360.0, 1.0);
    let mortar = hex(0x877e70);
    for course in 0..13 {
        let inner = 1.54 + 0.8 * course as f32;
        let stones = (inner * 5.0).round() + 4.0;
        let (span, gap) = (360.0 / stones, (0.014 / inner).to_degrees());
        let color = hex(if course % 4 == 3 { 0xa87560 } else { 0xb3a997 });
        for stone in 0..stones as usize {
            let start = span * (stone as f32 + 0.37 * course as f32);
            shapes.color(paving::weathered(color, rng));
            paving::arc(shapes, inner..inner + 0.8, start..start + span, 3.0);
            paving::arc(shapes.color(mortar), inner..inner + 0.8, start - gap..start + gap, 2.0);
        }
        paving::arc(shapes, inner + 0.775..inner + 0.81, 0.0..360.0, 2.0);
    }
    paving::tiles(shapes, 26, 2.5, 11.5, [hex(0x9d9a94), hex(0x96938f)], 4.0);
}

fn lamp(shapes: &mut Shapes) {
    let column = [[0.0, 0.17, 0.17], [0.6, 0.12, 0.12], [0.7, 0.05, 0.05], [3.0, 0.04, 0.04]];
    shapes.color(hex(IRON)).sides(6).loft(Mat4::identity(), &column);
    shapes.post(at([0.0, 3.4, 0.0]), 0.22, 0.3, 0.0);
    shapes.brush.glow = 1.0;
    shapes.color(hex(0xffe6ad)).post(at([0.0, 3.0, 0.0]), 0.4, 0.13, 0.22);
}

fn bench(shapes: &mut Shapes) {
    shapes.color(hex(0x9a6a43)).block(at([0.0, 0.42, 0.0]), [2.0, 0.06, 0.5]);
    shapes.block(at([0.0, 0.58, -0.25]), [2.0, 0.34, 0.05]);
    for x in [-0.85, 0.85] {
        shapes.color(hex(IRON)).block(at([x, 0.0, 0.0]), [0.07, 0.42, 0.46]);
        shapes.block(at([x, 0.0, -0.3]), [0.07, 0.9, 0.06]);
    }
}

fn house(shapes: &mut Shapes, facade: u32, storeys: usize) {
    let height = 2.5 * storeys as f32 + 0.4;
    shapes.brush.glow = 0.2;
    shapes.color(hex(facade)).block(at([0.0, -0.1, 0.0]), [5.8, height, 6.0]);
    shapes.color(shade(hex(0xb5573c), 0.7 + 0.15 * storeys as f32)).sides(4);
    shapes.loft(at([0.0, height - 0.1, 0.0]), &[[0.0; 3], [0.0, 3.2, 3.4], [2.0, 1.4, 0.0]]);
    for (storey, x) in (0..storeys).flat_map(|storey| [-1.8, 0.0, 1.8].map(|x| (storey, x))) {
        let door = storey == 0 && x == 0.0;
        let (sill, tall) = if door { (0.0, 2.1) } else { (2.5 * storey as f32 + 0.9, 1.25) };
        shapes.color(hex(TRIM)).block(at([x, sill - 0.1, 3.0]), [1.1, tall + 0.2, 0.1]);
        shapes.color(hex(if door { 0x6b4430 } else { 0x4a6584 }));
        shapes.block(at([x, sill, 3.0]), [0.86, tall, 0.16]);
    }
}

fn clock_tower(shapes: &mut Shapes) {
    shapes.brush.glow = 0.2;
    shapes.color(hex(0xd9c7a4)).block(at([0.0, -0.1, 0.0]), [4.6, 11.1, 4.6]);
    shapes.color(hex(0x6b4430)).block(at([0.0, 0.0, 2.3]), [1.6, 2.8, 0.16]);
    shapes.color(hex(0x4f9a8a)).sides(4).post(at([0.0, 11.0, 0.0]), 4.0, 2.7, 0.0);
    let dial = at([0.0, 8.4, 2.3]);
    shapes.color(hex(TRIM)).sides(20).post(dial * turn(0.0, 90.0, 0.0), 0.1, 1.5, 1.5);
    for (angle, length) in [(-60.0, 1.25), (55.0, 0.85)] {
        shapes.color(hex(IRON)).block(dial * turn(0.0, 0.0, angle), [0.14, length, 0.3]);
    }
}
