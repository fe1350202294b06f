//! Where the camera is: following the mouse, or on a scripted path.

use std::f32::consts::TAU;

use rig_anim::damp;
use rig_math::{Orbit, Vec3, angle, ground, scalar};

use crate::scenes::{TICK_S, orbit};

/// The camera's distance until the wheel is turned, and in a scenario, in metres.
pub(super) const RADIUS_M: f32 = 3.6;
const CLOSE_RADIUS_M: f32 = 1.5;
/// Takes the steps out of a mouse's movement, which arrives at another rate than the ticks.
const MOUSE_HALF_LIFE_S: f32 = 0.03;

/// A camera path round a character who stands on one spot.
#[derive(Debug)]
pub(super) struct Scenario {
    pub(super) name: &'static str,
    /// Whether the character turns when its head asks.
    pub(super) turns: bool,
    /// Whether a ball flies round it, and competes with the camera for its attention.
    pub(super) has_ball: bool,
    /// Seconds, then degrees round from the front and up from level. The path eases between them.
    stops: &'static [(f32, [f32; 2])],
}

pub(super) const SCENARIOS: &[Scenario] = &[
    Scenario {
        name: "sweep",
        turns: true,
        has_ball: false,
        stops: &[
            (0.0, [0.0, 0.0]),
            (1.0, [-55.0, -10.0]),
            (2.8, [60.0, 25.0]),
            (3.2, [60.0, 25.0]),
            (4.6, [140.0, 15.0]),
            (5.4, [140.0, 15.0]),
            (8.0, [360.0, 0.0]),
        ],
    },
    Scenario {
        name: "boundary",
        turns: false,
        has_ball: false,
        stops: &[(0.0, [88.0, 35.0]), (1.2, [92.0, 35.0]), (2.4, [88.0, 35.0])],
    },
    Scenario {
        name: "ball",
        turns: true,
        has_ball: true,
        stops: &[(0.0, [15.0, 5.0]), (1.0, [15.0, 5.0])],
    },
];

impl Scenario {
    /// The camera `ticks` ticks into the path, which loops.
    pub(super) fn orbit(&self, ticks: u32) -> Orbit {
        let end_s = self.stops.last().map_or(0.0, |stop| stop.0);
        let time_s = scalar::wrap(ticks as f32 * TICK_S, end_s);
        let next =
            self.stops.partition_point(|stop| stop.0 <= time_s).clamp(1, self.stops.len() - 1);
        let ((from_s, from), (to_s, to)) = (self.stops[next - 1], self.stops[next]);
        let t = scalar::smoothstep((time_s - from_s) / (to_s - from_s));
        orbit::from_degrees(
            rig_anim::Lerp::lerp(&from, &to, t),
            if self.has_ball { RADIUS_M } else { CLOSE_RADIUS_M },
        )
    }

    /// Where the ball is, from the character's feet. It circles slowly, and then darts ahead.
    pub(super) fn ball(&self, ticks: u32) -> Option<Vec3> {
        const LAP_S: f32 = 20.0;
        let lap = TAU * scalar::wrap(ticks as f32 * TICK_S / LAP_S, 1.0);
        let height = 1.55 + 0.35 * scalar::sin(3.0 * lap);
        let round = ground::direction(lap + 0.3 * scalar::sin(3.0 * lap) - 1.0);
        self.has_ball.then(|| round * 1.3 + Vec3::y() * height)
    }
}

/// The camera one tick further toward where the mouse has put it.
pub(super) fn follow_mouse(camera: Orbit, wanted: Orbit) -> Orbit {
    let alpha = camera.alpha + angle::delta(camera.alpha, wanted.alpha);
    let (from, to) =
        ([camera.alpha, camera.beta, camera.radius], [alpha, wanted.beta, wanted.radius]);
    let [alpha, beta, radius] = damp(from, to, MOUSE_HALF_LIFE_S, TICK_S);
    Orbit::new(alpha, beta, radius)
}
