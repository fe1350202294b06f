//! How much real and game time each step takes.
//!
//! Fixed ticks count virtual time. When that is slowed, the real time that it loses goes to the next
//! step, so shake and shots keep their pace. At a speed of 0 no tick comes, so frames step instead.

use std::time::Duration;

use bevy::prelude::*;

use super::FightView;

/// What the next step is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tick {
    /// One of the schedule's, which ends `at` this time.
    Scheduled { at: Duration, real_s: f32, game_s: f32 },
    /// Real time alone.
    HitStop { real_s: f32 },
    /// No time. A camera that has had no tick yet shows where it would start.
    Preview,
}

impl Tick {
    pub(super) fn real_s(self) -> f32 {
        match self {
            Self::Scheduled { real_s, .. } | Self::HitStop { real_s } => real_s,
            Self::Preview => 0.0,
        }
    }

    /// Game seconds for each real one.
    pub(super) fn speed(self) -> f32 {
        match self {
            Self::Scheduled { real_s, game_s, .. } if game_s > 0.0 => game_s / real_s,
            _ => 0.0,
        }
    }
}

#[derive(Resource, Debug)]
pub(super) struct Clock {
    /// Whether ticks are Bevy's fixed ones. Another schedule's must not depend on this machine's
    /// real time.
    is_fixed: bool,
    lost_s: f32,
    pub(super) tick: Tick,
    /// How far the frame is from the tick before the latest to the latest.
    pub(super) fraction: f32,
}

impl Clock {
    pub(super) fn new(is_fixed: bool) -> Self {
        Self { is_fixed, lost_s: 0.0, tick: Tick::Preview, fraction: 1.0 }
    }
}

pub(super) fn begin_tick(time: Res<Time>, mut clock: ResMut<Clock>) {
    let game_s = time.delta_secs();
    let real_s = game_s + std::mem::take(&mut clock.lost_s);
    clock.tick = Tick::Scheduled { at: time.elapsed(), real_s, game_s };
}

pub(super) fn begin_frame(
    real: Res<Time<Real>>,
    game: Res<Time<Virtual>>,
    fixed: Res<Time<Fixed>>,
    mut clock: ResMut<Clock>,
) {
    clock.tick = Tick::Preview;
    if !clock.is_fixed {
        return;
    }
    clock.fraction = fixed.overstep_fraction();
    if game.is_paused() {
        return;
    }
    clock.lost_s += real.delta().min(game.max_delta()).saturating_sub(game.delta()).as_secs_f32();
    if game.delta().is_zero() && clock.lost_s >= fixed.timestep().as_secs_f32() {
        clock.tick = Tick::HitStop { real_s: std::mem::take(&mut clock.lost_s) };
    }
}

pub(super) fn is_needed_between_ticks(clock: Res<Clock>, views: Query<&FightView>) -> bool {
    matches!(clock.tick, Tick::HitStop { .. }) || views.iter().any(|view| !view.has_begun())
}
