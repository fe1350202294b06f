//! Trees, hills, clouds and grass.

use std::ops::Range;

use fastrand::Rng;
use rig_math::Mat4;

use super::around;
use super::paving::{self, weathered};
use crate::shapes::{Color, Shapes, at, hex, shade, turn};

const GRASS: u32 = 0x7fa457;
const BARK: u32 = 0x6b4a36;
pub(super) const BLOSSOM: u32 = 0xf7b3c8;
pub(super) const MAPLE: u32 = 0xe2703a;
pub(super) const LEAF: u32 = 0x6aa84f;

pub(super) fn between(rng: &mut Rng, range: Range<f32>) -> f32 {
    range.start + (range.end - range.start) * rng.f32()
}

/// A place somewhere in a part of a ring, at some size near `scale`.
pub(super) fn scatter(
    rng: &mut Rng,
    degrees: Range<f32>,
    distance: Range<f32>,
    scale: f32,
) -> Mat4 {
    let place = around(between(rng, degrees), between(rng, distance));
    place * turn(360.0 * rng.f32(), 0.0, 0.0) * Mat4::new_scaling(scale * between(rng, 0.8..1.2))
}

/// A broad tree about 5 m tall.
pub(super) fn tree(shapes: &mut Shapes, place: Mat4, leaves: Color) {
    shapes.group(place, |shapes| {
        shapes.color(hex(BARK)).sides(5).post(turn(0.0, 4.0, 3.0), 2.8, 0.28, 0.16);
        shapes.sides(7).brush.glow = 0.25;
        let crowns = [
            ([0.0, 3.9, 0.1], 1.6, 1.05),
            ([1.2, 2.9, 0.4], 1.2, 0.9),
            ([-1.1, 3.0, -0.3], 1.3, 0.8),
        ];
        for (center, radius, light) in crowns {
            shapes.color(shade(leaves, light)).ball(at(center), [radius, radius * 0.8, radius]);
        }
    });
}

/// A conifer about 6 m tall.
pub(super) fn pine(shapes: &mut Shapes, place: Mat4) {
    shapes.group(place, |shapes| {
        shapes.color(hex(BARK)).sides(4).post(Mat4::identity(), 1.2, 0.18, 0.16);
        for tier in [0.0, 1.0, 2.0] {
            shapes.color(shade(hex(0x3d7a52), 0.85 + 0.15 * tier)).sides(6);
            shapes.post(at([0.0, 1.0 + 1.3 * tier, 0.0]), 2.5, 1.7 - 0.4 * tier, 0.0);
        }
    });
}

/// A knee-high bush or stone.
pub(super) fn lump(shapes: &mut Shapes, place: Mat4, color: Color) {
    shapes.color(color).sides(7).ball(place, [0.7, 0.42, 0.55]);
}

/// Woods, hills, mountains and clouds beyond `radius` metres, and grass beyond `paved`.
pub(super) fn horizon(shapes: &mut Shapes, paved: f32, radius: f32) {
    let mut rng = Rng::with_seed(7);
    for _ in 0..70 {
        pine(shapes, scatter(&mut rng, 0.0..360.0, radius + 4.0..radius + 26.0, 1.3));
    }
    for index in 0..16 {
        let degrees = 22.5 * index as f32 + between(&mut rng, -8.0..8.0);
        let size = [between(&mut rng, 26.0..44.0), between(&mut rng, 6.0..13.0), 24.0];
        shapes.color(weathered(hex(0x62935a), &mut rng)).sides(9);
        shapes.ball(around(degrees, radius + between(&mut rng, 70.0..100.0)), size);
    }
    for index in 0..20 {
        let sector = 18.0 * index as f32..18.0 * (index + 1) as f32;
        let scale = if index % 7 == 2 { 62.0 } else { 32.0 };
        mountain(
            shapes,
            scatter(&mut rng, sector.clone(), radius + 220.0..radius + 300.0, scale),
            scale > 50.0,
        );
        let height = at([0.0, between(&mut rng, 36.0..95.0), 0.0]);
        cloud(shapes, height * scatter(&mut rng, sector, radius + 170.0..radius + 260.0, 9.0));
    }
    paving::arc(shapes.color(hex(GRASS)), paved..radius + 900.0, 0.0..360.0, 12.0);
}

fn mountain(shapes: &mut Shapes, place: Mat4, snowy: bool) {
    let rock = [[0.0, 1.9, 1.6], [0.4, 0.85, 0.75], [0.72, 0.34, 0.3]];
    shapes.color(hex(0x64779c)).sides(7).loft(place, &rock);
    shapes
        .color(hex(if snowy { 0xffffff } else { 0x7384a6 }))
        .loft(place, &[rock[2], [1.0, 0.0, 0.0]]);
}

fn cloud(shapes: &mut Shapes, place: Mat4) {
    shapes.group(place, |shapes| {
        shapes.color([1.0; 3]).sides(8).brush.glow = 0.85;
        for (x, radius) in [(-1.3, 0.9), (0.0, 1.4), (1.4, 1.0)] {
            shapes.ball(at([x, radius * 0.3, x * 0.3]), [radius * 1.2, radius * 0.42, radius]);
        }
    });
}

/// A mown lawn with trees round it.
pub(super) fn field(radius: f32) -> Shapes {
    let (mut shapes, mut rng) = (Shapes::default(), Rng::with_seed(3));
    let count = (radius as usize + 4).min(96);
    let size = 2.0 * (radius + 4.0) / count as f32;
    paving::tiles(&mut shapes, count, size, 0.0, [hex(0x86ad5c), hex(0x7ba354)], 0.0);
    for leaves in [LEAF, BLOSSOM, LEAF, MAPLE].repeat(9) {
        let place = scatter(&mut rng, 0.0..360.0, radius + 10.0..radius + 20.0, 1.2);
        tree(&mut shapes, place, hex(leaves));
    }
    horizon(&mut shapes, radius + 2.0, radius + 20.0);
    shapes
}
