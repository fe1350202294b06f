//! Debug geometry as plain lines, handed one by one to any renderer's callback.

use crate::{Vec3, View, rotation, vector};

/// A coloured segment in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub from: Vec3,
    /// The other end.
    pub to: Vec3,
    /// Red, green and blue in sRGB, and opacity, each in 0..=1.
    pub color: [f32; 4],
}

impl Line {
    /// A segment between two points.
    #[must_use]
    pub fn new(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>, color: [f32; 4]) -> Self {
        Self { from: vector::from_xyz(from), to: vector::from_xyz(to), color }
    }
}

/// Draws a line through `points`, in order.
pub fn path(points: impl IntoIterator<Item = Vec3>, color: [f32; 4], draw: &mut impl FnMut(Line)) {
    let mut points = points.into_iter();
    let Some(mut from) = points.next() else { return };
    for to in points {
        draw(Line { from, to, color });
        from = to;
    }
}

/// Draws a line with a head at `to`.
pub fn arrow(from: Vec3, to: Vec3, color: [f32; 4], draw: &mut impl FnMut(Line)) {
    let length = crate::scalar::min(0.25 * vector::length(to - from), 0.15);
    let along = vector::normalize_or(to - from, Vec3::zeros());
    let up = vector::any_perpendicular(along) * (0.4 * length);
    let (base, across) = (to - along * length, along.cross(&up));
    for start in [from, base + up, base - up, base + across, base - across] {
        draw(Line { from: start, to, color });
    }
}

/// Draws the path of `center + spoke` as the spoke turns through `sweep` radians about `axis`.
pub fn arc(
    center: Vec3,
    axis: Vec3,
    spoke: Vec3,
    sweep: f32,
    color: [f32; 4],
    draw: &mut impl FnMut(Line),
) {
    const SEGMENTS: u8 = 32;
    let step = sweep / f32::from(SEGMENTS);
    let point =
        |index: u8| center + rotation::from_axis_angle(axis, step * f32::from(index)) * spoke;
    path((0..=SEGMENTS).map(point), color, draw);
}

/// Draws the pyramid that `view` sees, out to `length` ahead of it.
pub fn frustum(view: &View, length: f32, color: [f32; 4], draw: &mut impl FnMut(Line)) {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| view.unproject([x, y, length]));
    path(corners.into_iter().chain([corners[0]]), color, draw);
    for to in corners {
        draw(Line { from: view.eye, to, color });
    }
}
