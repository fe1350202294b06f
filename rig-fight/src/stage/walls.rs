//! Upright bounds on the eye. They always enclose a convex space, so the straight way between two
//! places inside them is inside too.

use rig_math::{Vec3, ground, scalar, vector};

use crate::{soft, sound};

/// One straight wall.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Wall {
    /// One end, at height 0. The wall runs from there toward the left of `outward`.
    pub(crate) start: Vec3,
    /// The level unit direction away from the stage.
    pub(crate) outward: Vec3,
    pub(crate) length: f32,
}

impl Wall {
    #[cfg(feature = "alloc")]
    pub(crate) fn between(start: Vec3, end: Vec3) -> Self {
        let along = vector::normalize_or(ground::flatten(end - start), Vec3::zeros());
        let length = vector::length(ground::flatten(end - start));
        Self { start: ground::flatten(start), outward: -ground::perpendicular(along), length }
    }

    pub(crate) fn along(&self) -> Vec3 {
        ground::perpendicular(self.outward)
    }

    /// How far `point` is outside its plane.
    #[inline]
    pub(crate) fn beyond(&self, point: Vec3) -> f32 {
        (point.x - self.start.x) * self.outward.x + (point.z - self.start.z) * self.outward.z
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Walls<'a> {
    None,
    Box {
        min: Vec3,
        max: Vec3,
    },
    Ring {
        centre: Vec3,
        radius: f32,
    },
    /// The planes of these walls, which all have `centre` inside them.
    #[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "only a layout has these"))]
    Planes {
        walls: &'a [Wall],
        centre: Vec3,
    },
}

/// The four walls of a box.
pub(crate) fn sides(min: Vec3, max: Vec3) -> [Wall; 4] {
    let (x, z, size) = (Vec3::x(), Vec3::z(), max - min);
    let corners = [(min.x, min.z), (max.x, min.z), (max.x, max.z), (min.x, max.z)];
    let faces = [(-x, size.z), (-z, size.x), (x, size.z), (z, size.x)];
    core::array::from_fn(|index| {
        let ((x, z), (outward, length)) = (corners[index], faces[index]);
        Wall { start: Vec3::new(x, 0.0, z), outward, length }
    })
}

impl Walls<'_> {
    pub(crate) fn is_usable(&self) -> bool {
        match *self {
            Self::None | Self::Planes { .. } => true,
            Self::Box { min, max } => {
                [min, max].into_iter().all(sound::is_usable_point) && min.x < max.x && min.z < max.z
            }
            Self::Ring { centre, radius } => {
                sound::is_usable_point(centre) && sound::is_usable(radius) && radius > 0.0
            }
        }
    }

    /// A point near `point` that is `clearance` inside. It slows down over the last `cushion` metres.
    #[inline]
    pub(crate) fn confine(&self, point: Vec3, clearance: f32, cushion: f32) -> Vec3 {
        match *self {
            _ if !crate::HAS_STAGING => point,
            Self::None => point,
            Self::Box { min, max } => {
                behind(&sides(min, max), (min + max) * 0.5, point, clearance, cushion)
            }
            Self::Planes { walls, centre } => behind(walls, centre, point, clearance, cushion),
            Self::Ring { centre, radius } => {
                let (offset, limit) =
                    (ground::flatten(point - centre), scalar::max(radius - clearance, 0.0));
                let excess =
                    soft::excess(vector::length(offset) - limit, scalar::min(cushion, limit));
                point - vector::normalize_or(offset, Vec3::zeros()) * excess
            }
        }
    }

    /// How far inside `point` is.
    #[inline]
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        let inside = |walls: &[Wall]| {
            walls.iter().map(|wall| -wall.beyond(point)).fold(f32::MAX, scalar::min)
        };
        match *self {
            _ if !crate::HAS_STAGING => f32::MAX,
            Self::None => f32::MAX,
            Self::Box { min, max } => inside(&sides(min, max)),
            Self::Planes { walls, .. } => inside(walls),
            Self::Ring { centre, radius } => {
                radius - vector::length(ground::flatten(point - centre))
            }
        }
    }

    /// The share of the way from `from` to `to` that is inside.
    pub(crate) fn reach(&self, from: Vec3, to: Vec3) -> f32 {
        match *self {
            Self::None => 1.0,
            Self::Box { min, max } => reach(&sides(min, max), from, to, 0.0),
            Self::Planes { walls, .. } => reach(walls, from, to, 0.0),
            Self::Ring { centre, radius } => {
                let way = through_circle(from - centre, to - from, radius);
                way.map_or(1.0, |[_, leaves]| scalar::clamp(leaves, 0.0, 1.0))
            }
        }
    }
}

fn behind(walls: &[Wall], centre: Vec3, mut point: Vec3, clearance: f32, cushion: f32) -> Vec3 {
    let before = point;
    for wall in walls {
        if wall.beyond(point) < -clearance - cushion {
            continue;
        }
        // In a space too narrow for the clearance, the eye keeps to the middle.
        let room = scalar::max(-wall.beyond(centre) - clearance, 0.0);
        let over = wall.beyond(point) - wall.beyond(centre) - room;
        point -= wall.outward * soft::excess(over, scalar::min(cushion, room));
    }
    if point == before {
        return point;
    }
    // In a sharp corner, sliding along one wall leads back through the other.
    let middle = Vec3::new(centre.x, point.y, centre.z);
    point + (middle - point) * (1.0 - reach(walls, middle, point, 0.999 * clearance))
}

fn reach(walls: &[Wall], from: Vec3, to: Vec3, clearance: f32) -> f32 {
    walls.iter().fold(1.0, |reach, wall| {
        let end = wall.beyond(to) + clearance;
        if end <= 0.0 {
            return reach;
        }
        let start = wall.beyond(from) + clearance;
        let leaves = end > start;
        if leaves { scalar::min(reach, scalar::max(start / (start - end), 0.0)) } else { reach }
    })
}

/// The shares of `way` at which a point that starts at `from` enters and leaves an upright cylinder
/// about the origin.
pub(crate) fn through_circle(from: Vec3, way: Vec3, radius: f32) -> Option<[f32; 2]> {
    let (from, way) = (ground::flatten(from), ground::flatten(way));
    let (length_squared, toward) = (way.dot(&way), -from.dot(&way));
    let spare = toward * toward - length_squared * (from.dot(&from) - radius * radius);
    (spare > 0.0 && length_squared > 0.0).then(|| {
        let half_chord = scalar::sqrt(spare);
        [toward - half_chord, toward + half_chord].map(|along| along / length_squared)
    })
}
