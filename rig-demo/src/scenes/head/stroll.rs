//! Where the character is: walking a circle by itself, steered by the keys, or standing and
//! turning where its head asks.

use rig_anim::{Angle, damp};
use rig_math::{Vec3, angle, ground, vector};
use winit::keyboard::KeyCode::{KeyA, KeyD, KeyS, KeyW};

use crate::mannequin::WALK_SPEED;
use crate::scenes::{Keys, TICK_S};

const CIRCLE_RADIUS_M: f32 = 3.5;
/// How far from the middle the square is clear, in metres.
const CLEAR_RADIUS_M: f32 = 9.0;
const TURN_HALF_LIFE_S: f32 = 0.12;
/// It turns at this many radians a second for each that is asked, up to the fastest.
const PIVOT_RATE: f32 = 3.0;
const FASTEST_PIVOT: f32 = 2.4;
/// Slower than this, it needs no steps.
const STEPPING_PIVOT: f32 = 0.5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Stroll {
    pub(super) position: Vec3,
    pub(super) heading: f32,
    pub(super) is_walking: bool,
    walks_itself: bool,
    /// The part of the heading that came of its head's asking.
    pub(super) pivoted: f32,
    pivot_speed: f32,
}

impl Stroll {
    pub(super) fn new(walks_itself: bool) -> Self {
        let position = Vec3::new(-CIRCLE_RADIUS_M, 0.0, 0.0);
        let (heading, pivoted, pivot_speed) = Default::default();
        Self { position, heading, is_walking: walks_itself, walks_itself, pivoted, pivot_speed }
    }

    /// Turns on the spot for one tick, as its head has `asked`, if it is standing.
    pub(super) fn pivot(&mut self, asked: f32) {
        let speed = (PIVOT_RATE * asked).clamp(-FASTEST_PIVOT, FASTEST_PIVOT);
        let wanted = if self.is_walking { 0.0 } else { speed };
        self.pivot_speed = damp(self.pivot_speed, wanted, TURN_HALF_LIFE_S, TICK_S);
        self.heading += self.pivot_speed * TICK_S;
        self.pivoted = angle::wrap_signed(self.pivoted + self.pivot_speed * TICK_S);
    }

    /// Whether its feet should be moving.
    pub(super) fn is_stepping(&self) -> bool {
        self.is_walking || self.pivot_speed.abs() > STEPPING_PIVOT
    }

    /// Takes one tick's step. The keys steer relative to `ahead`, the way the camera looks.
    pub(super) fn step(&mut self, keys: &Keys, ahead: Vec3) {
        let [right, up] = keys.stick([KeyW, KeyA, KeyS, KeyD]).map(f32::from);
        let wish = vector::try_normalize(
            ground::flatten(ahead) * up - ground::perpendicular(ahead) * right,
        );
        self.walks_itself &= wish.is_none();
        self.is_walking = self.walks_itself || wish.is_some();
        self.heading = angle::wrap_signed(match wish.map(ground::heading) {
            Some(wanted) => damp(Angle(self.heading), Angle(wanted), TURN_HALF_LIFE_S, TICK_S).0,
            None if self.walks_itself => self.heading + WALK_SPEED * TICK_S / CIRCLE_RADIUS_M,
            None => self.heading,
        });
        if self.is_walking {
            self.position += ground::direction(self.heading) * (WALK_SPEED * TICK_S);
            self.position = self.position.cap_magnitude(CLEAR_RADIUS_M);
        }
    }
}
