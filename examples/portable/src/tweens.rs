//! Each family of curve, and each kind of value that is tweened or sprung.

use rig_anim::{Angle, Ease, Repeat, Spring, SpringStep, Tween, damp};
use rig_math::{Quat, Vec3, rotation, scalar};

use crate::Outcome;

const CURVES: [Ease; 7] = [
    Ease::InOutCubic,
    Ease::OutQuad,
    Ease::InQuart,
    Ease::InOutQuint,
    Ease::InSine,
    Ease::OutSine,
    Ease::InOutSine,
];

pub(crate) struct Tweens {
    turn: Tween<Quat>,
    spring: Spring<Vec3>,
    heading: Angle,
}

impl Tweens {
    pub(crate) fn new() -> Self {
        let [from, to] = [0.3, -2.1].map(|a| rotation::from_yaw_pitch_roll(a, 0.4 * a, -0.2 * a));
        Self {
            turn: Tween::new(from, to, 1.7).with_repeat(Repeat::PingPong),
            spring: Spring::at_rest(Vec3::zeros()),
            heading: Angle(0.0),
        }
    }

    pub(crate) fn step(&mut self, time: f32, dt: f32, outcome: &mut Outcome) {
        let slide = Tween::new(Vec3::new(-1.0, 0.1, 7.0), Vec3::new(3.3, 0.2, -5.0), 2.3);
        for ease in CURVES {
            let point = slide.with_ease(ease).with_repeat(Repeat::Loop).sample(time);
            outcome.numbers(point.as_slice());
        }
        let turn = self.turn.advance(dt);
        self.spring.step(&SpringStep::from_half_life(0.15, dt), turn * Vec3::z());
        self.heading = damp(self.heading, Angle(3.0 * scalar::sin(time)), 0.2, dt);
        outcome.rotations(&[turn]);
        outcome.numbers(self.spring.value.as_slice());
        outcome.numbers(&[self.heading.0]);
    }
}
