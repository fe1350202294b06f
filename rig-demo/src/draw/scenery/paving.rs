//! Flat patterns on the ground.

use std::ops::Range;

use fastrand::Rng;
use rig_math::{Vec3, ground};

use crate::shapes::{Color, Shapes, shade};

/// Layers of paving are this far apart, in metres: enough for the depth buffer, too little to see.
/// A software adapter pays for every layer, so each overlaps the next only by a margin.
pub(super) const LAYER: f32 = 0.006;

/// A colour a little lighter or darker, as one stone is from the next.
pub(super) fn weathered(color: Color, rng: &mut Rng) -> Color {
    shade(color, 0.91 + 0.18 * rng.f32())
}

/// A level rectangle, `depth` layers below the ground plane.
pub(super) fn rectangle(shapes: &mut Shapes, x: Range<f32>, z: Range<f32>, depth: f32) {
    let corners = [(x.start, z.start), (x.start, z.end), (x.end, z.end), (x.end, z.start)];
    shapes.face(&corners.map(|(x, z)| Vec3::new(x, -depth * LAYER, z)));
}

/// A level part of a ring, `depth` layers below the ground plane.
pub(super) fn arc(shapes: &mut Shapes, radii: Range<f32>, degrees: Range<f32>, depth: f32) {
    let steps = ((degrees.end - degrees.start) / 6.0).ceil();
    let point = |radius: f32, step: f32| {
        let angle = degrees.start + (degrees.end - degrees.start) * step / steps;
        ground::direction(angle.to_radians()) * radius - Vec3::y() * depth * LAYER
    };
    for step in (0..steps as usize).map(|step| step as f32) {
        let (inner, outer, next) = (radii.start, radii.end, step + 1.0);
        shapes.face(&[
            point(inner, step),
            point(outer, step),
            point(outer, next),
            point(inner, next),
        ]);
    }
}

/// A chequered square of `count` by `count` tiles, each `size` wide, but for those that lie wholly
/// within `hole` metres of the middle.
pub(super) fn tiles(
    shapes: &mut Shapes,
    count: usize,
    size: f32,
    hole: f32,
    colors: [Color; 2],
    depth: f32,
) {
    let mut rng = Rng::with_seed(1);
    let span = |index: usize| {
        let start = (index as f32 - count as f32 / 2.0) * size;
        start..(index as f32 + 1.0 - count as f32 / 2.0) * size
    };
    for (column, row) in (0..count * count).map(|tile| (tile % count, tile / count)) {
        shapes.color(weathered(colors[(column + row) % 2], &mut rng));
        let [x, z] = [column, row].map(|index| span(index).end.max(-span(index).start));
        if x.hypot(z) > hole {
            rectangle(shapes, span(column), span(row), depth);
        }
    }
}

/// A compass star of eight points, each with a light and a dark half.
pub(super) fn star(shapes: &mut Shapes, radius: f32, colors: [Color; 2]) {
    let point = |degrees: f32, radius: f32| ground::direction(degrees.to_radians()) * radius;
    for index in 0..8 {
        let degrees = 45.0 * index as f32;
        let tip = point(degrees, if index % 2 == 0 { radius } else { radius * 0.62 });
        let [before, after] = [-22.5, 22.5].map(|off| point(degrees + off, radius * 0.3));
        shapes.color(colors[0]).face(&[Vec3::zeros(), before, tip]);
        shapes.color(colors[1]).face(&[Vec3::zeros(), tip, after]);
    }
}
