//! From the engine's space, in doubles and of either hand, to the cores' and back.

use rig_math::{babylon, rotation};

/// The origin is a multiple of this many metres, and moves when the fight is this far from it.
const CELL: f64 = 1024.0;
/// Any further is a fault, and not a place.
const FURTHEST: f64 = 1e9;

#[derive(Clone, Copy, Default)]
pub(crate) struct Space {
    pub(crate) is_left_handed: bool,
    /// Where the cores' origin is, in the engine's space.
    pub(crate) origin: [f64; 3],
}

impl Space {
    /// A direction, in either sense.
    pub(crate) fn mirrored(&self, way: [f32; 3]) -> [f32; 3] {
        if self.is_left_handed { babylon::point(way).into() } else { way }
    }

    pub(crate) fn turned(&self, xyzw: [f32; 4]) -> [f32; 4] {
        if self.is_left_handed { rotation::to_xyzw(babylon::rotation(xyzw)) } else { xyzw }
    }

    pub(crate) fn inward(&self, [x, y, z]: [f64; 3]) -> [f32; 3] {
        let [from_x, from_y, from_z] = self.origin;
        self.mirrored([(x - from_x) as f32, (y - from_y) as f32, (z - from_z) as f32])
    }

    pub(crate) fn outward(&self, point: [f32; 3]) -> [f64; 3] {
        let ([x, y, z], [from_x, from_y, from_z]) = (self.mirrored(point), self.origin);
        [from_x + f64::from(x), from_y + f64::from(y), from_z + f64::from(z)]
    }

    /// An origin for players at these places. One who falls for ever does not take it along.
    pub(crate) fn origin_near(&self, [one, two]: [[f64; 3]; 2]) -> [f64; 3] {
        let mut origin = self.origin;
        for (axis, origin) in origin.iter_mut().enumerate() {
            let (one, two) = (one[axis] - *origin, two[axis] - *origin);
            *origin += whole_cells(if one.abs() < two.abs() { one } else { two });
        }
        origin
    }
}

pub(crate) fn whole_cells(metres: f64) -> f64 {
    if (CELL..FURTHEST).contains(&metres.abs()) {
        (metres / CELL + 0.5).floor() * CELL
    } else {
        0.0
    }
}
