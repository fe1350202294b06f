//! Debug lines that show what a tracker is deciding.

use core::f32::consts::PI;

use rig_math::{Line, Vec3, ground, lines, rotation, vector};

use crate::{HeadConfig, HeadTurn};

const FRONT: [f32; 3] = [0.3, 0.9, 0.4];
const BEHIND: [f32; 3] = [1.0, 0.55, 0.2];
const REACHED: [f32; 4] = [0.3, 1.0, 0.9, 1.0];
const SEEKING: [f32; 4] = [1.0, 0.9, 0.3, 1.0];
const LIMITS: [f32; 4] = [0.75, 0.65, 1.0, 0.7];

/// Debug lines, in world space. Lengths are in world units.
impl HeadTurn<'_> {
    /// Draws the front and behind half-discs round the body, and fills the one the target is in.
    pub fn draw_sides(&self, radius: f32, draw: &mut impl FnMut(Line)) {
        const SPOKES: u8 = 12;
        let centre = self.body.transform_point(self.rig.layout.origin.unwrap_or_default());
        let facing =
            ground::direction(ground::heading(self.body.transform_vector(self.rig.facing())));
        let left = ground::perpendicular(facing) * radius;
        for (start, [r, g, b], lit) in
            [(-left, FRONT, self.in_front), (left, BEHIND, !self.in_front)]
        {
            let color = [r, g, b, if lit { 1.0 } else { 0.35 }];
            lines::arc(centre, Vec3::y(), start, PI, color, draw);
            for spoke in (0..=SPOKES).filter(|_| lit) {
                let turn = rotation::from_yaw(PI * f32::from(spoke) / f32::from(SPOKES));
                draw(Line::new(centre, centre + turn * start, color));
            }
        }
    }

    /// Draws the gaze ray from the eyes. Its colour says whether the target is reached.
    pub fn draw_gaze(&self, length: f32, draw: &mut impl FnMut(Line)) {
        let (eye, color) = (self.eye(), if self.reached { REACHED } else { SEEKING });
        lines::arrow(eye, eye + self.gaze() * length, color, draw);
    }

    /// Draws the cone of directions that the limits allow, from the eyes.
    pub fn draw_limits(&self, config: &HeadConfig, length: f32, draw: &mut impl FnMut(Line)) {
        const SEGMENTS: u8 = 16;
        let (eye, chest, limits) = (self.eye(), self.in_model().1, &config.limits);
        let rim = |[yaw, pitch]: [f32; 2]| {
            let model = chest * rotation::from_yaw_pitch_roll(yaw, -pitch, 0.0) * Vec3::z();
            eye + vector::normalize_or(self.body.transform_vector(model), Vec3::z()) * length
        };
        let (side, up, down) = (limits.side, limits.up, -limits.down);
        let corners = [[side, up], [-side, up], [-side, down], [side, down], [side, up]];
        for (from, to) in corners.into_iter().zip(corners.into_iter().skip(1)) {
            let along = |step: u8| {
                let t = f32::from(step) / f32::from(SEGMENTS);
                rim([0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * t))
            };
            lines::path((0..=SEGMENTS).map(along), LIMITS, draw);
            draw(Line::new(eye, rim(from), LIMITS));
        }
    }
}
