//! The fight stage: a temple courtyard.

use fastrand::Rng;

use super::buildings::{self, GOLD, PLASTER, SLATE, STONE, VERMILION};
use super::nature::{self, BLOSSOM, LEAF, MAPLE};
use super::{around, paving};
use crate::shapes::{Shapes, at, hex, turn};

/// The top of the stage's walls, in metres.
pub const WALL_HEIGHT: f32 = 1.1;
const WALL_THICKNESS: f32 = 0.3;

pub(super) fn build() -> Shapes {
    let mut shapes = Shapes::default();
    floor(&mut shapes);
    landmarks(&mut shapes);
    gardens(&mut shapes);
    nature::horizon(&mut shapes, 16.5, 44.0);
    shapes
}

fn floor(shapes: &mut Shapes) {
    paving::star(shapes, 2.3, [hex(0xc4baa4), hex(0xaaa292)]);
    for (radii, color) in [(2.45..2.55, 0xd8cbb0), (5.7..6.0, 0xa8402f), (6.12..6.18, 0xd8cbb0)] {
        paving::arc(shapes.color(hex(color)), radii, 0.0..360.0, 0.0);
    }
    for joint in (-5..=5).map(|index| 1.5 * index as f32) {
        let width = joint - 0.016..joint + 0.016;
        paving::rectangle(shapes.color(hex(0x6d6a68)), width.clone(), -9.0..9.0, 1.0);
        paving::rectangle(shapes, -9.0..9.0, width, 1.0);
    }
    paving::tiles(shapes, 12, 1.5, 0.0, [hex(0x9b968e), hex(0x8e8b88)], 2.0);
    let mut rng = Rng::with_seed(2);
    for quarter in [0.0, 90.0, 180.0, 270.0] {
        shapes.group(turn(quarter, 0.0, 0.0), |shapes| {
            paving::rectangle(shapes.color(hex(0x9c3b2c)), -8.95..9.5, 8.95..9.5, 0.0);
            paving::rectangle(shapes.color(hex(0x565c68)), -9.45..10.6, 9.45..10.6, 1.0);
            for slab in 0..14 {
                let z = 10.8 + 1.3 * slab as f32;
                shapes.color(paving::weathered(hex(0xaaa59a), &mut rng));
                paving::rectangle(shapes, -1.6..1.6, z..z + 1.15, 2.0);
            }
        });
    }
    paving::arc(shapes.color(hex(0xd3c4a0)), 10.4..17.0, 0.0..360.0, 3.0);
}

fn landmarks(shapes: &mut Shapes) {
    shapes.group(around(180.0, 38.0), buildings::hall);
    shapes.group(around(90.0, 27.0), buildings::gate);
    shapes.group(around(90.0, 33.0), buildings::gate);
    shapes.group(around(0.0, 38.0), buildings::pagoda);
    shapes.group(around(270.0, 30.0), buildings::gong);
    for (degrees, color) in
        [(0.0, 0x7a4bb0), (90.0, 0x2f9c8b), (180.0, VERMILION), (270.0, 0xe58a2e)]
    {
        for side in [-1.0, 1.0] {
            shapes.group(around(degrees + side * 8.0, 23.0), buildings::lantern);
            for off in [19.0, 25.0] {
                let place = around(degrees + side * off, 24.0);
                shapes.group(place, |shapes| buildings::banner(shapes, color));
            }
        }
    }
}

/// Each corner has trees of its own kind.
fn gardens(shapes: &mut Shapes) {
    let mut rng = Rng::with_seed(5);
    for (middle, leaves) in
        [(45.0, Some(MAPLE)), (135.0, Some(BLOSSOM)), (225.0, Some(LEAF)), (315.0, None)]
    {
        for index in 0..7 {
            let from = middle - 25.0 + 7.0 * index as f32;
            let place = nature::scatter(&mut rng, from..from + 6.0, 26.5..36.0, 1.1);
            match leaves {
                Some(leaves) => nature::tree(shapes, place, hex(leaves)),
                None => nature::pine(shapes, place),
            }
        }
        for color in [0x4f8a45, STONE, 0x5f9a4a, leaves.unwrap_or(STONE)].repeat(3) {
            let place = nature::scatter(&mut rng, middle - 36.0..middle + 36.0, 17.5..22.0, 1.0);
            nature::lump(shapes, place, hex(color));
        }
    }
}

/// The wall on the +Z side, with the post of one corner. Its parts do not overlap, so it fades
/// evenly.
pub(super) fn wall(half_size: f32) -> Shapes {
    let mut shapes = Shapes::default();
    let bays = (half_size / 1.125).round().max(1.0);
    let (bay, z) = (2.0 * half_size / bays, half_size + WALL_THICKNESS / 2.0);
    let post = WALL_THICKNESS;
    for index in 0..bays as usize {
        // Each bay is a panel and then a post. The last post stands in the corner.
        let start = bay * index as f32 - half_size;
        let length = if index + 1 == bays as usize { bay } else { bay - post };
        let courses =
            [(STONE, 0.0, 0.25, post), (PLASTER, 0.25, 0.55, 0.2), (SLATE, 0.8, 0.12, post)];
        for (color, y, height, depth) in courses {
            shapes
                .color(hex(color))
                .block(at([start + length / 2.0, y, z]), [length, height, depth]);
        }
        let (x, top) = (start + length + post / 2.0, WALL_HEIGHT - 0.1);
        shapes.color(hex(VERMILION)).block(at([x, 0.0, z]), [post, top, post]);
        shapes.color(hex(GOLD)).sides(4).post(at([x, top, z]), 0.1, post / 2.0, 0.0);
    }
    shapes
}

#[cfg(test)]
mod tests {
    #[test]
    fn nothing_within_22_m_stands_higher_than_a_knee() {
        let positions = super::build().vertices.into_iter().map(|vertex| vertex.position);
        let tall = positions.filter(|&[_, y, _]| y > 0.55);
        let nearest = tall.map(|[x, _, z]| x.hypot(z)).reduce(f32::min).unwrap();
        assert!(nearest > 22.0, "{nearest}");
    }
}
