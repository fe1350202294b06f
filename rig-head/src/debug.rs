//! What a tracker is deciding, as plain lines in world space, handed one by one to a callback.
//! Lengths are in world units.
//!
//! ```
//! # use rig_head::*;
//! # let pose = [Transform::IDENTITY];
//! # let rig = HeadRig::builder([RigJoint::new(0, Role::Head, pose[0])]).build()?;
//! # let (config, target) = (HeadConfig::default(), Target::point([1.0, 0.0, 2.0]));
//! let turn = HeadTracker::new().step(&config, &rig, &pose, Transform::IDENTITY, target, 0.0);
//! let mut lines = Vec::new();
//! debug::gaze(&turn, 1.0, &mut |line| lines.push(line));
//! assert_eq!(lines[0].from, turn.eye());
//! # Ok::<(), RigError>(())
//! ```

use core::f32::consts::PI;

use rig_math::{Line, Vec3, ground, lines, rotation, vector};

use crate::{HeadConfig, HeadTurn};

const FRONT: [f32; 3] = [0.3, 0.9, 0.4];
const BEHIND: [f32; 3] = [1.0, 0.55, 0.2];
const REACHED: [f32; 4] = [0.3, 1.0, 0.9, 1.0];
const SEEKING: [f32; 4] = [1.0, 0.9, 0.3, 1.0];
const SIGHT: [f32; 4] = [1.0; 4];
const LIMITS: [f32; 4] = [0.75, 0.65, 1.0, 0.7];

/// Draws the front and behind half-discs round the body, and fills the one the target is in.
pub fn sides(turn: &HeadTurn<'_>, radius: f32, draw: &mut impl FnMut(Line)) {
    const SPOKES: u8 = 12;
    let centre = turn.body.transform_point(turn.rig.origin() + turn.travel);
    let facing = ground::direction(ground::heading(turn.body.transform_vector(turn.facing)));
    let left = ground::perpendicular(facing) * radius;
    for (start, [r, g, b], lit) in [(-left, FRONT, turn.in_front), (left, BEHIND, !turn.in_front)] {
        let color = [r, g, b, if lit { 1.0 } else { 0.35 }];
        lines::arc(centre, Vec3::y(), start, PI, color, draw);
        for spoke in (0..=SPOKES).filter(|_| lit) {
            let swing = rotation::from_yaw(PI * f32::from(spoke) / f32::from(SPOKES));
            draw(Line::new(centre, centre + swing * start, color));
        }
    }
}

/// Draws the gaze ray from the eyes. Its colour says whether the target is reached.
pub fn gaze(turn: &HeadTurn<'_>, length: f32, draw: &mut impl FnMut(Line)) {
    let (eye, color) = (turn.eye(), if turn.reached { REACHED } else { SEEKING });
    lines::arrow(eye, eye + turn.gaze() * length, color, draw);
}

/// Draws the eyes' line of sight, `length` metres long.
pub fn sight(turn: &HeadTurn<'_>, length: f32, draw: &mut impl FnMut(Line)) {
    draw(Line::new(turn.eye(), turn.eye() + turn.sight() * length, SIGHT));
}

/// Draws the cone of directions that the limits allow, from the eyes.
pub fn limits(turn: &HeadTurn<'_>, config: &HeadConfig, length: f32, draw: &mut impl FnMut(Line)) {
    const SEGMENTS: u8 = 16;
    let (eye, window) = (turn.eye(), config.limits.window(turn.lean, None));
    let rim = |[yaw, pitch]: [f32; 2]| {
        let model = turn.level * rotation::from_yaw_pitch_roll(yaw, -pitch, 0.0) * Vec3::z();
        eye + vector::normalize_or(turn.body.transform_vector(model), Vec3::z()) * length
    };
    let (side, up, down) = (window.side, window.high, window.low);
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
