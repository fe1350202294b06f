//! Real time, and how far a frame is between steps.

use godot::classes::node::InternalMode;
use godot::classes::{Engine, Timer};
use godot::prelude::*;

use crate::link::Link;

/// Longer than any frame.
const WAIT_S: f64 = 1e4;

pub(super) fn physics_tick_s() -> f64 {
    1.0 / f64::from(Engine::singleton().get_physics_ticks_per_second())
}

#[derive(Default)]
pub(super) struct Clock {
    /// A frame's delta is scaled by what `Engine.time_scale` was as the frame began, which a hit-stop
    /// may have changed since. Only a timer that ignores the scale can tell its real length.
    timer: Link,
    /// The length of the last manual step, and how much of that has been drawn.
    step_s: f32,
    drawn_s: f32,
    /// Whether that step was one physics tick.
    is_physics: bool,
}

impl Clock {
    /// Gives `parent` a timer that the game does not see.
    pub(super) fn new(parent: &mut Node) -> Self {
        let mut timer = Timer::new_alloc();
        timer.set_ignore_time_scale(true);
        timer.set_wait_time(WAIT_S);
        timer.set_autostart(true);
        timer.set_process_priority(i32::MIN);
        parent.add_child_ex(&timer).internal(InternalMode::BACK).done();
        Self { timer: Link::of(&timer), ..Self::default() }
    }

    pub(super) fn is_started(&self) -> bool {
        self.timer.is_picked()
    }

    /// The real seconds since the last frame.
    pub(super) fn lap_s(&mut self) -> f64 {
        let Some(mut timer) = self.timer.get::<Timer>() else { return 0.0 };
        let lap = WAIT_S - timer.get_time_left();
        timer.start();
        lap
    }

    pub(super) fn note_step(&mut self, delta: f32) {
        if delta > 0.0 && delta.is_finite() {
            let is_tick = (f64::from(delta) / physics_tick_s() - 1.0).abs() < 0.01;
            self.is_physics = is_tick && Engine::singleton().is_in_physics_frame();
            self.drawn_s = if self.step_s > 0.0 { self.drawn_s - delta } else { delta };
            self.step_s = delta;
        }
    }

    pub(super) fn follows_physics(&self) -> bool {
        self.is_physics
    }

    /// How far a frame of `real_s` is from the last manual step but one to the last. Held between the
    /// two, this clock falls in with the game's own, and as little behind it as can be.
    pub(super) fn fraction(&mut self, real_s: f32) -> f32 {
        self.drawn_s = (self.drawn_s + real_s).clamp(0.0, self.step_s);
        if self.step_s > 0.0 { self.drawn_s / self.step_s } else { 1.0 }
    }
}
