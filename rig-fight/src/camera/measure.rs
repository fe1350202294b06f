//! What the subjects take up, in the terms that following works in.

use rig_math::{Vec3, ground, nalgebra::Vector4, scalar, vector};

use super::{CameraConfig, subjects::Group};

/// The subjects' box, squared to the camera. It does not depend on their order, so fighters who
/// trade places disturb nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Footprint {
    /// The box's centre.
    pub(super) centre: Vec3,
    /// Half its diagonal on the ground.
    pub(super) spread: f32,
    /// Half its depth along the view.
    pub(super) depth: f32,
    /// The heights of the lowest and the highest feet.
    pub(super) feet: [f32; 2],
}

impl Footprint {
    /// `right` is the camera's.
    pub(super) fn of(group: &Group<'_>, right: Vec3) -> Self {
        let depth = ground::perpendicular(right);
        // Measuring from a subject keeps the precision far from the world's origin.
        let mut origin = None;
        let (mut low, mut high) = (Vec3::repeat(f32::MAX), Vec3::repeat(f32::MIN));
        let mut top = f32::MIN;
        for body in group.bodies() {
            let offset = body.feet - *origin.get_or_insert(body.feet);
            let feet = Vec3::new(offset.dot(&right), body.feet.y, offset.dot(&depth));
            low = low.zip_map(&feet, scalar::min);
            high = high.zip_map(&feet, scalar::max);
            top = scalar::max(top, body.feet.y + body.height);
        }
        let (middle, size) = ((low + high) * 0.5, high - low);
        let level = origin.unwrap_or_default() + right * middle.x + depth * middle.z;
        Self {
            centre: Vec3::new(level.x, 0.5 * (low.y + top), level.z),
            spread: 0.5 * scalar::sqrt(size.x * size.x + size.z * size.z),
            depth: 0.5 * size.z,
            feet: [low.y, high.y],
        }
    }

    /// The point to keep in the middle of the picture, and how much nearer the nearest subject is.
    ///
    /// From `behind` a fighter, one who is twice as far from the eye counts for half as much. That
    /// puts the two equally far from the middle of the screen.
    #[inline]
    pub(super) fn middle(
        &self,
        group: &Group<'_>,
        config: &CameraConfig,
        right: Vec3,
        behind: f32,
    ) -> (Vec3, f32) {
        if behind == 0.0 {
            return (self.centre, 0.0);
        }
        let ahead = ground::perpendicular(right);
        let (mut sum, mut total) = (Vec3::zeros(), f32::MIN_POSITIVE);
        for (body, share) in group.bodies().zip(group.shares()) {
            let offset = body.centre() - self.centre;
            let beyond = scalar::max(offset.dot(&ahead) + self.depth, 0.0);
            let weight = share / (config.settings.min_distance_m + beyond);
            (sum, total) = (sum + offset * weight, total + weight);
        }
        let offset = sum * (behind / total);
        (self.centre + offset, behind * scalar::max(offset.dot(&ahead) + self.depth, 0.0))
    }

    /// How far it has moved or grown since `before`, beyond what being `turned` accounts for.
    pub(super) fn change_from(&self, before: &Self, turned: f32) -> f32 {
        let moved = vector::length(ground::flatten(self.centre - before.centre));
        let [low, high] = [0, 1].map(|end| self.feet[end] - before.feet[end]);
        let changes = [self.spread - before.spread, 0.5 * (high + low), 0.5 * (high - low)];
        let change = changes.map(f32::abs).into_iter().fold(moved, scalar::max);
        scalar::max(change - self.spread * turned.abs(), 0.0)
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        self.centre += offset;
        self.feet = self.feet.map(|height| height + offset.y);
    }
}

/// The tightest planes, parallel to the safe frame's, that hold every subject: where each one
/// crosses the upright plane through the pivot.
///
/// With `t` the slope of the top plane, a ball of radius `r` at height `y`, and `z` nearer than
/// the pivot, reaches up to `y + t z + r sqrt(1 + t²)`. The other planes work the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Extents {
    /// Heights in the world.
    pub(super) top: f32,
    pub(super) bottom: f32,
    /// The depth along the view, from the eye to the pivot at `bottom`, that shows the wider side
    /// and keeps everyone beyond the near plane.
    pub(super) depth: f32,
    /// The least distance to stand at, with room to spare.
    pub(super) least: f32,
}

impl Extents {
    /// `lead` is how much further than `min_distance_m` it is to stand from the pivot.
    pub(super) fn of(
        group: &Group<'_>,
        config: &CameraConfig,
        pivot: Vec3,
        right: Vec3,
        [aspect, lead]: [f32; 2],
    ) -> Self {
        let (wedge, (sin, cos)) = (&config.wedge, config.tilt_sin_cos);
        let back = -ground::perpendicular(right);
        // The depth that a metre to the side needs, and that a ball of radius 1 does.
        let per_side = 1.0 / (config.lens * aspect * config.safe_frame().right);
        let side_ball = scalar::sqrt(1.0 + per_side * per_side);
        // Each lane is one plane: top, bottom, right and left. These are how far out through each a
        // point goes for a metre to the right, toward the camera and up, and a ball for its radius.
        let per_right = Vector4::new(0.0, 0.0, per_side, -per_side);
        let per_back = Vector4::new(wedge.top, wedge.bottom, cos, cos);
        let per_up = Vector4::new(1.0, -1.0, sin, sin);
        let per_radius = Vector4::new(wedge.top_ball, wedge.bottom_ball, side_ball, side_ball);
        let [per_x, per_z] = [0, 2].map(|axis| per_right * right[axis] + per_back * back[axis]);
        let mut out = Vector4::repeat(f32::MIN);
        for body in group.bodies() {
            let near = body.radius + config.settings.near_m;
            let ball = (per_radius * body.radius)
                .zip_map(&Vector4::new(0.0, 0.0, near, near), scalar::max);
            let through = |by: Vec3| per_x * by.x + per_up * by.y + per_z * by.z;
            // Of its two caps, each plane meets whichever leans toward it.
            let to_cap = body.lean + Vec3::y() * (0.5 * body.height - body.radius);
            let furthest =
                through(body.centre() - ground::flatten(pivot)) + through(to_cap).map(f32::abs);
            out = out.zip_map(&(furthest + ball), scalar::max);
        }
        let (top, bottom) = (out[0], -out[1]);
        let least = config.settings.min_distance_m + lead;
        Self { top, bottom, depth: scalar::max(out[2], out[3]) - bottom * sin, least }
    }

    /// The least distance that shows the sides, with the anchor at this height.
    pub(super) fn distance_for_width(&self, config: &CameraConfig, anchor: f32) -> f32 {
        (self.depth - (anchor - self.bottom) * config.tilt_sin_cos.0) * config.wedge.per_depth
    }

    /// The least distance that shows the top and the bottom.
    pub(super) fn distance_for_height(&self, config: &CameraConfig) -> f32 {
        (self.top - self.bottom) * config.wedge.per_height
    }
}
