//! The camera's geometry as plain lines in world space, handed one by one to a callback.
//!
//! ```
//! use rig_fight::{FightAxis, debug};
//!
//! let mut lines = Vec::new();
//! debug::axis(&FightAxis::new(), [-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], &mut |line| lines.push(line));
//! assert!(!lines.is_empty());
//! ```

use core::f32::consts::{PI, TAU};

use rig_math::{Line, Vec3, View, ground, lines, scalar, vector};

use crate::{
    AxisConfig, CameraConfig, FightAxis, Stage, Subject,
    stage::walls::{self, Wall, Walls},
};

const RED: [f32; 4] = [1.0, 0.3, 0.25, 1.0];
const ORANGE: [f32; 4] = [1.0, 0.65, 0.15, 1.0];
const GREEN: [f32; 4] = [0.3, 0.95, 0.45, 1.0];
const BLUE: [f32; 4] = [0.3, 0.7, 1.0, 1.0];
const VIOLET: [f32; 4] = [0.85, 0.45, 1.0, 1.0];
const WHITE: [f32; 4] = [1.0, 1.0, 1.0, 0.8];

/// Ground lines float this high, in metres, so that the floor does not hide them.
const LIFT: f32 = 0.02;
/// The length of a direction's arrow, in metres.
const ARROW: f32 = 1.5;

/// Both points at the height of the lower one.
fn grounded(p1: impl Into<[f32; 3]>, p2: impl Into<[f32; 3]>) -> [Vec3; 2] {
    let (p1, p2) = (vector::from_xyz(p1), vector::from_xyz(p2));
    [p1, p2].map(|point| Vec3::new(point.x, scalar::min(p1.y, p2.y) + LIFT, point.z))
}

fn circle(centre: Vec3, radius: f32, color: [f32; 4], draw: &mut impl FnMut(Line)) {
    lines::arc(centre, Vec3::y(), Vec3::x() * radius, TAU, color, draw);
}

/// The line between the fighters (white), and the axis from left to right (red).
pub fn axis(
    axis: &FightAxis,
    p1_world: impl Into<[f32; 3]>,
    p2_world: impl Into<[f32; 3]>,
    draw: &mut impl FnMut(Line),
) {
    let [p1, p2] = grounded(p1_world, p2_world);
    let middle = (p1 + p2) * 0.5 + Vec3::y() * LIFT;
    let half = Vec3::from(axis.right_world()) * (0.5 * vector::length(p2 - p1) + 0.5 * ARROW);
    draw(Line::new(p1, p2, WHITE));
    lines::arrow(middle - half, middle + half, RED, draw);
}

/// The line's perpendicular (blue), the direction back to the camera (orange), and its projection
/// onto the perpendicular (green), which is the side that the camera turns to.
pub fn projection(
    view: &View,
    p1_world: impl Into<[f32; 3]>,
    p2_world: impl Into<[f32; 3]>,
    draw: &mut impl FnMut(Line),
) {
    let [p1, p2] = grounded(p1_world, p2_world);
    let middle = (p1 + p2) * 0.5;
    let back = vector::normalize_or(ground::flatten(-view.forward()), Vec3::z()) * ARROW;
    let square = crate::classic::square_to(p2 - p1, back / ARROW) * (1.3 * ARROW);
    let projected = middle + vector::project(back, square) + Vec3::y() * LIFT;
    draw(Line::new(middle - square, middle + square, BLUE));
    lines::arrow(middle, middle + back, ORANGE, draw);
    draw(Line::new(middle + back, projected, WHITE));
    lines::arrow(middle + Vec3::y() * LIFT, projected, GREEN, draw);
}

/// Where the other fighter can be without turning the axis, drawn round the lower fighter: the
/// core (red while they overlap) and, during a pass, the corridor.
pub fn hold_zone(
    axis: &FightAxis,
    config: &AxisConfig,
    p1_world: impl Into<[f32; 3]>,
    p2_world: impl Into<[f32; 3]>,
    draw: &mut impl FnMut(Line),
) {
    let (p1, p2, rules) = (p1_world.into(), p2_world.into(), &config.sized);
    let centre = grounded(p1, p2)[usize::from(p2[1] <= p1[1] + rules.airborne_m)];
    circle(centre, rules.core_radius_m, if axis.is_overlapping() { RED } else { VIOLET }, draw);
    if axis.slack() > 0.0 {
        let along = Vec3::from(axis.right_world()) * (rules.pass_reach_m - axis.slack());
        let across = Vec3::from(axis.depth_world()) * axis.slack();
        for edge in [centre + across, centre - across] {
            draw(Line::new(edge - along, edge + along, VIOLET));
        }
    }
}

/// The pyramid that `view` sees, out to `length_m` ahead of it.
pub fn frustum(view: &View, length_m: f32, draw: &mut impl FnMut(Line)) {
    lines::frustum(view, length_m, ORANGE, draw);
}

/// The safe frame of `view`, as a rectangle `depth_m` ahead of it.
pub fn safe_frame(config: &CameraConfig, view: &View, depth_m: f32, draw: &mut impl FnMut(Line)) {
    let crate::SafeFrame { left, right, bottom, top } = config.safe_frame();
    let corners = [(left, bottom), (right, bottom), (right, top), (left, top), (left, bottom)];
    lines::path(corners.map(|(x, y)| view.unproject([x, y, depth_m])), GREEN, draw);
}

/// The subjects' capsules, each as opaque as its weight.
pub fn subjects(subjects: &[Subject], draw: &mut impl FnMut(Line)) {
    for subject in subjects {
        let ([lower, upper], radius) = (subject.body.caps(), subject.body.radius);
        let turn = rig_math::rotation::between(Vec3::y(), upper - lower);
        let color = [WHITE[0], WHITE[1], WHITE[2], WHITE[3] * subject.weight];
        for spoke in [Vec3::x(), Vec3::z()].map(|spoke| turn * spoke * radius) {
            let normal = spoke.cross(&(turn * Vec3::y()));
            lines::arc(upper, normal, spoke, PI, color, draw);
            lines::arc(lower, normal, -spoke, PI, color, draw);
            draw(Line::new(lower + spoke, upper + spoke, color));
            draw(Line::new(lower - spoke, upper - spoke, color));
        }
    }
}

/// The stage's walls and pillars, from its floor to its ceiling or to 3 m.
pub fn stage(stage: &Stage<'_>, draw: &mut impl FnMut(Line)) {
    let floor = stage.floor.unwrap_or(0.0) + LIFT;
    let heights = [floor, stage.ceiling.unwrap_or(floor + 3.0)];
    match stage.walls {
        Walls::None => {}
        Walls::Box { min, max } => {
            walls::sides(min, max).iter().for_each(|side| wall(side, heights, draw))
        }
        Walls::Planes { walls, .. } => walls.iter().for_each(|side| wall(side, heights, draw)),
        Walls::Ring { centre, radius } => cylinder([centre.x, centre.z, radius], heights, draw),
    }
    for (_, side) in stage.pieces.walls {
        wall(side, [floor, stage.pieces.top.unwrap_or(heights[1])], draw);
    }
    stage.pieces.pillars.iter().for_each(|&pillar| cylinder(pillar, heights, draw));
}

fn wall(wall: &Wall, heights: [f32; 2], draw: &mut impl FnMut(Line)) {
    let ([low, high], run) =
        (heights.map(|y| wall.start + Vec3::y() * y), wall.along() * wall.length);
    lines::path([low + run, low, high, high + run], BLUE, draw);
}

fn cylinder([x, z, radius]: [f32; 3], heights: [f32; 2], draw: &mut impl FnMut(Line)) {
    let [low, high] = heights.map(|y| Vec3::new(x, y, z));
    [low, high].into_iter().for_each(|centre| circle(centre, radius, BLUE, draw));
    for spoke in [Vec3::x(), Vec3::z(), -Vec3::x(), -Vec3::z()].map(|spoke| spoke * radius) {
        draw(Line::new(low + spoke, high + spoke, BLUE));
    }
}
