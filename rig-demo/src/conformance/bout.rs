//! A fight in which everything happens once.

use std::f32::consts::PI;

use rig_math::{Vec3, ground, scalar};

use super::log::Log;

/// Where the two fighters' feet are.
type Feet = [[f32; 3]; 2];

struct Bout {
    log: Log,
    feet: [Vec3; 2],
    is_classic: bool,
    moves: u8,
}

/// The log, for a picture of this shape. The original camera's has only the events that it knows.
pub(super) fn log(aspect: f32, is_classic: bool) -> String {
    let mut log = Log::new();
    log.set("time_scale", 1).set("aspect", aspect).set("viewpoint", "canonical");
    log.set("p1_stick", 0).set("p2_stick", 0);
    log.set("behind", "p1").set("lock", "opponent").set("orbit_yaw", "").set("orbit_pitch", "");
    for name in ["p1", "p2", "p3", "p4"] {
        log.place(name, None).set(&format!("{name}_ground"), "");
        for (part, usual) in [("height", 1.8), ("radius", 0.3), ("weight", 1.0)] {
            log.set(&format!("{name}_{part}"), usual);
        }
    }
    let mut bout = Bout { log, feet: [-Vec3::x(), Vec3::x()], is_classic, moves: 0 };
    bout.blows();
    bout.passes();
    bout.rollback();
    bout.company();
    bout.walls();
    bout.decrees();
    bout.turns();
    bout.cues();
    bout.heights();
    bout.duel();
    bout.log.finish()
}

impl Bout {
    fn events(&mut self, events: &str) -> &mut Self {
        self.log.events(if self.is_classic { "" } else { events });
        self
    }

    /// Moves them along `path`, with the sticks pushed some new way.
    fn along(
        &mut self,
        seconds: f32,
        mut path: impl FnMut(&mut Log, f32) -> [Vec3; 2],
    ) -> &mut Self {
        const STICKS: [u8; 9] = [1, 2, 5, 10, 16, 33, 0, 6, 9];
        self.moves += 1;
        let stick = |ahead: u8| STICKS[usize::from(self.moves + ahead) % STICKS.len()];
        self.log.set("p1_stick", stick(0)).set("p2_stick", stick(4));
        self.log.play(seconds, |log, t| {
            self.feet = path(log, t);
            log.place("p1", self.feet[0]).place("p2", self.feet[1]);
        });
        self
    }

    /// Moves them straight to `goal`, each in an arc so high.
    fn leap(&mut self, seconds: f32, goal: Feet, heights: [f32; 2]) -> &mut Self {
        let from = self.feet;
        self.along(seconds, |_, t| {
            let lift = |index: usize| Vec3::y() * (4.0 * t * (1.0 - t) * heights[index]);
            [0, 1].map(|index| from[index].lerp(&goal[index].into(), t) + lift(index))
        })
    }

    fn go(&mut self, seconds: f32, goal: Feet) -> &mut Self {
        self.leap(seconds, goal, [0.0; 2])
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        self.go(seconds, self.feet.map(Into::into))
    }

    /// Turns them about their middle.
    fn circle(&mut self, seconds: f32, angle: f32) -> &mut Self {
        let (middle, half) =
            ((self.feet[0] + self.feet[1]) * 0.5, (self.feet[1] - self.feet[0]) * 0.5);
        self.along(seconds, |_, t| {
            let (sin, cos) = scalar::sin_cos(angle * t);
            let half = half * cos + ground::perpendicular(half) * sin;
            [middle - half, middle + half]
        })
    }

    fn blows(&mut self) {
        self.wait(0.1).events("shot intro p1").wait(0.3).events("seek_shot intro 1.5").wait(0.2);
        self.events("stop_shot intro").go(0.6, [[-0.4, 0.0, 0.0], [0.5, 0.0, 0.0]]);
        self.log.set("time_scale", 0);
        self.events("trauma 0.9 & impulse 0.15 0.02 -0.05").wait(0.15);
        self.log.set("time_scale", 0.25);
        self.go(0.2, [[-0.4, 0.0, 0.0], [0.8, 0.0, 0.0]]).log.set("time_scale", 1);
        self.events("trauma 0.5").leap(0.8, [[-0.4, 0.0, 0.0], [2.0, 0.0, 0.0]], [0.0, 3.5]);
    }

    fn passes(&mut self) {
        // Over, a little off the line; then wide of it; then under; then by, in a hop.
        self.events("hold_side p1").leap(0.9, [[4.6, 0.0, 0.8], [2.0, 0.0, 0.0]], [2.2, 0.0]);
        self.wait(0.2).events("release_side p1").go(0.3, [[3.8, 0.0, 0.9], [2.0, 0.0, 0.0]]);
        self.leap(0.9, [[-0.2, 0.0, 1.2], [2.0, 0.0, 0.0]], [2.0, 0.0]);
        self.go(0.4, [[0.5, 0.0, 0.0], [2.0, 0.0, 0.0]]);
        self.leap(1.0, [[3.5, 0.0, 0.2], [2.0, 0.0, 0.0]], [0.0, 2.5]);
        self.leap(0.6, [[0.8, 0.0, 0.7], [2.0, 0.0, 0.0]], [0.4, 0.0])
            .go(0.6, [[3.5, 0.0, 0.0], [2.0, 0.0, 0.0]]);
        // Through, slowly; and by, with one on a ledge.
        self.go(1.5, [[1.0, 0.0, 0.6], [2.0, 0.0, 0.0]]).circle(0.7, 1.2 * PI);
        self.go(0.3, [[3.5, 1.2, 0.0], [1.5, 0.0, 0.0]]).wait(0.4);
        self.go(0.3, [[0.5, 1.2, 0.7], [1.5, 0.0, 0.0]])
            .go(0.2, [[0.0, 0.0, 0.0], [1.5, 0.0, 0.0]]);
    }

    fn rollback(&mut self) {
        let saved = self.feet;
        self.log.events("save");
        self.go(0.1, [[-0.6, 0.0, 0.0], [1.5, 0.0, 0.0]]);
        self.along(0.1, |log, t| {
            log.events(if t < 0.2 { "restore & replay" } else { "replay" });
            [saved[0] + Vec3::new(0.3, 0.0, 0.4) * t, saved[1]]
        });
        self.wait(0.4);
    }

    fn company(&mut self) {
        self.log.set("p3_height", 3).set("p3_radius", 1.5);
        self.log
            .set("p4_height", 8)
            .set("p4_radius", 0.5)
            .set("p4_weight", 0.5)
            .set("p4_ground", 0);
        let feet = self.feet;
        self.along(1.2, |log, t| {
            log.place("p3", Vec3::new(2.0 + 6.0 * t, 1.0, 0.0))
                .place("p4", Vec3::new(-5.0, t, -2.0));
            feet
        });
        self.log.place("p3", None).set("p2_weight", 0.5);
        self.go(0.6, [[-3.0, 0.0, 0.0], [4.0, 0.0, 0.0]]).log.place("p4", None).set("p2_weight", 1);
        self.go(1.3, [[-13.0, 0.0, 0.0], [13.0, 0.0, 0.0]]).wait(0.3);
        self.go(1.5, [[-2.0, 0.0, 2.0], [0.0, 0.0, 2.0]]);
    }

    fn walls(&mut self) {
        self.wait(1.0)
            .go(1.2, [[2.0, 0.0, 7.0], [4.0, 0.0, 7.0]])
            .wait(0.6)
            .circle(1.0, PI)
            .wait(0.4);
        self.log.set("viewpoint", "opposite");
        self.wait(0.3).wait(0.3).go(1.2, [[-3.0, 0.0, 0.0], [-5.0, 0.0, 0.0]]);
        self.leap(0.7, [[-3.0, 0.0, 0.0], [-1.0, 0.0, 0.0]], [0.0, 2.0])
            .log
            .set("viewpoint", "canonical");
    }

    fn decrees(&mut self) {
        self.events("shot swap p2").wait(1.1).events("force_side p1 left").wait(0.1);
        self.events("force_side p1 right").wait(0.2);
        self.events("hand_over p1").go(0.0, [[0.5, 0.0, 0.0], [-1.0, 0.0, 0.0]]).wait(0.3);
        self.go(0.2, [[1.5, 0.0, 0.5], [-1.0, 0.0, 0.0]]).events("cut").wait(0.2);
        self.events("warp 3 0 -2").go(0.0, [[4.5, 0.0, -1.5], [2.0, 0.0, -2.0]]).wait(0.2);
        self.go(0.0, [[3.3, 0.0, -1.5], [0.8, 0.0, -2.0]])
            .wait(0.2)
            .events("shot super p1")
            .wait(0.6);
        self.events("reset").go(0.0, [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]).wait(0.2);
    }

    fn turns(&mut self) {
        self.log.set("orbit_yaw", 2).set("orbit_pitch", -0.3);
        self.wait(0.4).wait(0.1).log.set("orbit_yaw", "").set("orbit_pitch", "");
        self.wait(0.1).events("turn -2.8 0.4").wait(1.0).events("reset").wait(0.1);
    }

    fn cues(&mut self) {
        self.events("cue throw p2").leap(0.5, [[-3.0, 0.0, 0.0], [1.0, 0.0, 0.0]], [1.5, 0.0]);
        self.events("cue throw p1 & cue hit p2").go(0.3, [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]);
        self.events("cue ko p1").wait(0.1).events("reset & cue taunt p2").wait(0.8);
    }

    fn duel(&mut self) {
        self.events("reset").go(0.0, [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]).wait(0.1);
        self.log.set("p3_height", 1.8).set("p3_radius", 0.3).place("p3", Vec3::new(0.0, 0.0, -5.0));
        self.events("preset duel").wait(0.2).circle(0.3, 0.5).wait(0.1).log.set("lock", "p3");
        self.wait(0.2).wait(0.2).log.set("lock", "none");
        self.wait(0.1).wait(0.1).log.set("lock", "opponent").set("behind", "p2");
        self.wait(0.2).wait(0.2).events("preset close3d").wait(0.4);
    }

    fn heights(&mut self) {
        self.log.set("p1_height", 4);
        self.wait(0.3).log.set("p1_height", 1.25).set("p2_height", 3.5).set("p2_radius", 0.75);
        self.leap(0.9, [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]], [3.0, 3.0]);
        self.log.set("p1_height", 1.8).set("p2_height", 1.8).set("p2_radius", 0.3);
        self.go(0.6, [[-1.0, 0.6, 0.0], [1.0, 0.6, 0.0]]).wait(0.4);
        self.along(0.8, |log, t| {
            let heights = [0.6 + t, 0.6 + 1.5 * t];
            log.set("p1_ground", format!("{:.3}", heights[0]))
                .set("p2_ground", format!("{:.3}", heights[1]));
            [Vec3::new(-1.0, heights[0], 0.0), Vec3::new(1.0, heights[1], 0.0)]
        });
        self.log.set("p1_ground", "").set("p2_ground", "");
        // A ring-out.
        self.along(1.2, |_, t| {
            [Vec3::new(-1.0, 1.6, 0.0), Vec3::new(1.0 + 2.0 * t, 2.1 - 9.0 * t * t, 0.0)]
        });
    }
}
