//! What the subjects take up, in the terms that following works in.

use rig_math::{Vec3, nalgebra::Vector4, scalar};

use super::CameraConfig;
use crate::subject::Group;

/// The subjects' box on the ground, squared to the camera. It does not depend on their order, so
/// fighters who trade places disturb nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Footprint {
    /// The box's centre, at the height of the lowest feet.
    pub(super) centre: Vec3,
    /// Half its diagonal on the ground.
    pub(super) spread: f32,
    /// The highest feet over the lowest.
    pub(super) rise: f32,
    pub(super) count: u32,
}

/// The camera's level directions, from the sine and cosine of its yaw.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Bearing {
    pub(super) sin: f32,
    pub(super) cos: f32,
}

impl Bearing {
    /// From the sine and cosine of half the yaw, which the rotation needs anyway.
    #[inline]
    pub(super) fn from_half((sin, cos): (f32, f32)) -> Self {
        Self { sin: 2.0 * sin * cos, cos: (cos - sin) * (cos + sin) }
    }

    /// World axes to right, up and toward the camera.
    #[inline]
    fn to_local(self, world: Vec3) -> Vec3 {
        let Self { sin, cos } = self;
        Vec3::new(world.x * cos - world.z * sin, world.y, world.x * sin + world.z * cos)
    }

    #[inline]
    pub(super) fn to_world(self, local: Vec3) -> Vec3 {
        Self { sin: -self.sin, cos: self.cos }.to_local(local)
    }
}

impl Footprint {
    #[inline]
    pub(super) fn of(group: &Group<'_>, bearing: Bearing) -> Self {
        let Some([a, b]) = group.pair() else { return Self::of_any(group, bearing) };
        // The box of two points has the same centre and diagonal however it is turned.
        let (line, middle) = (b.feet - a.feet, (a.feet + b.feet) * 0.5);
        Self {
            centre: Vec3::new(middle.x, scalar::min(a.feet.y, b.feet.y), middle.z),
            spread: 0.5 * scalar::sqrt(line.x * line.x + line.z * line.z),
            rise: line.y.abs(),
            count: 2,
        }
    }

    fn of_any(group: &Group<'_>, bearing: Bearing) -> Self {
        // Measuring from a subject keeps the precision far from the world's origin.
        let mut origin = None;
        let (mut low, mut high, mut count) = (Vec3::zeros(), Vec3::zeros(), 0);
        group.for_each(|subject| {
            let feet = bearing.to_local(subject.feet - *origin.get_or_insert(subject.feet));
            low = low.zip_map(&feet, scalar::min);
            high = high.zip_map(&feet, scalar::max);
            count += 1;
        });
        let (middle, size) = ((low + high) * 0.5, high - low);
        let centre = bearing.to_world(Vec3::new(middle.x, low.y, middle.z));
        Self {
            centre: origin.unwrap_or_default() + centre,
            spread: 0.5 * scalar::sqrt(size.x * size.x + size.z * size.z),
            rise: size.y,
            count,
        }
    }

    /// Whether anything has changed by more than `metres` since `before`.
    #[inline]
    pub(super) fn has_jumped(&self, before: &Self, metres: f32) -> bool {
        let moved = self.centre - before.centre;
        let grown =
            scalar::max((self.spread - before.spread).abs(), 0.5 * (self.rise - before.rise).abs());
        scalar::max(moved.dot(&moved), grown * grown) > metres * metres
    }
}

/// The tightest planes, parallel to the safe frame's, that hold every subject: where each one
/// crosses the upright plane through the pivot, in metres from the pivot.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Extents {
    pub(super) top: f32,
    pub(super) bottom: f32,
    /// The further of the two sides. It also keeps subjects beyond the near plane.
    pub(super) side: f32,
}

impl Extents {
    /// `width` is the safe frame's half width, one metre ahead.
    #[inline]
    pub(super) fn of(
        group: &Group<'_>,
        config: &CameraConfig,
        pivot: Vec3,
        bearing: Bearing,
        width: f32,
    ) -> Self {
        let (wedge, (sin, cos)) = (&config.wedge, config.tilt);
        let side_ball = scalar::sqrt(1.0 + width * width);
        // Each lane is one plane: top, bottom, right and left. These are how far a step to the
        // right, toward the camera and up takes a point out through each.
        let right = Vector4::new(0.0, 0.0, 1.0, -1.0);
        let back = Vector4::new(wedge.top, wedge.bottom, width * cos, width * cos);
        let up = Vector4::new(1.0, -1.0, width * sin, width * sin);
        let along_x = right * bearing.cos + back * bearing.sin;
        let along_z = back * bearing.cos - right * bearing.sin;
        let mut out = Vector4::repeat(f32::MIN);
        group.for_each(|subject| {
            let (feet, radius) = (subject.feet - pivot, subject.radius);
            // The ground under a jumper is framed too, so that a landing is no surprise.
            let lower = scalar::min(feet.y, 0.0) + radius;
            // The camera never looks up, so at the sides the upper cap is the nearer.
            let upper = feet.y + (subject.height - radius);
            let side = scalar::max(radius * side_ball, width * (radius + config.settings.near_m));
            let ball =
                Vector4::new(radius * wedge.top_ball, radius * wedge.bottom_ball, side, side);
            let caps = Vector4::new(upper, lower, upper, upper).component_mul(&up) + ball;
            out = out.zip_map(&(along_x * feet.x + along_z * feet.z + caps), scalar::max);
        });
        Self { top: out.x, bottom: -out.y, side: scalar::max(out.z, out.w) }
    }
}
