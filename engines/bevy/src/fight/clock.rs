//! When to step, and how far between steps a frame is.
//!
//! Fixed ticks count virtual time. When that is slowed or stopped, each frame steps too, by the real
//! time that it has lost. So shake and shots keep their pace, however seldom a tick comes.

use std::time::Duration;

use bevy::prelude::*;

use super::{FightCamera, FightView};

/// What the next step is.
#[derive(Clone, Copy, Debug)]
pub(super) enum Tick {
    /// One of the schedule's, which ends `at` this time.
    Scheduled { at: Duration, dt: f32 },
    /// Real time alone, while the game is slowed or `is_stopped`.
    Lost { dt: f32, is_stopped: bool },
    /// No time. A camera that has had no step yet shows where it would start.
    Preview,
}

impl Tick {
    /// Its real seconds, and the game's for each of those.
    pub(super) fn dt_and_speed(self) -> (f32, f32) {
        match self {
            Self::Scheduled { dt, .. } => (dt, 1.0),
            Self::Lost { dt, .. } => (dt, 0.0),
            Self::Preview => (0.0, 0.0),
        }
    }
}

#[derive(Resource, Debug)]
pub(super) struct Clock {
    /// Whether ticks are a rollback schedule's, which must not depend on this machine's real time
    /// or on its animation.
    pub(super) rolls_back: bool,
    pub(super) tick: Tick,
}

pub(super) fn begin_tick(time: Res<Time>, mut clock: ResMut<Clock>) {
    clock.tick = Tick::Scheduled { at: time.elapsed(), dt: time.delta_secs() };
}

pub(super) fn begin_frame(
    real: Res<Time<Real>>,
    game: Res<Time<Virtual>>,
    mut clock: ResMut<Clock>,
) {
    let lost = real.delta().min(game.max_delta()).saturating_sub(game.delta());
    clock.tick = match clock.rolls_back || game.is_paused() || lost.is_zero() {
        true => Tick::Preview,
        false => Tick::Lost { dt: lost.as_secs_f32(), is_stopped: game.delta().is_zero() },
    };
}

pub(super) fn has_lost_time(clock: Res<Clock>) -> bool {
    matches!(clock.tick, Tick::Lost { .. })
}

pub(super) fn has_new_camera(views: Query<&FightView, With<FightCamera>>) -> bool {
    views.iter().any(|view| !view.has_begun)
}

/// Where one camera's picture is among its ticks.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// When the newest tick ended, and its length.
    newest: Option<(Duration, f32)>,
    /// 0 at the tick before the newest, and 1 at the newest.
    fraction: f32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { newest: None, fraction: 1.0 }
    }
}

impl Pace {
    /// A tick up to this long before the newest is a rollback's. An earlier one begins a new match.
    const LONGEST_ROLLBACK: Duration = Duration::from_secs(1);

    pub(super) fn is_replay(&self, tick: Tick) -> bool {
        let (Tick::Scheduled { at, .. }, Some((newest, _))) = (tick, self.newest) else {
            return false;
        };
        at <= newest && newest - at < Self::LONGEST_ROLLBACK
    }

    pub(super) fn take(&mut self, tick: Tick) {
        match tick {
            Tick::Scheduled { at, dt } => {
                let is_first = self.newest.replace((at, dt)).is_none();
                self.fraction = if is_first { 0.0 } else { self.fraction - 1.0 };
            }
            // The picture goes on to the tick that it was on the way to.
            Tick::Lost { dt, is_stopped: true } => self.pass(dt),
            _ => {}
        }
    }

    pub(super) fn fraction(&self) -> f32 {
        self.fraction.clamp(0.0, 1.0)
    }

    /// Ends a frame. A picture that has run past its ticks waits for them, and so settles as near to
    /// the newest as it can be and still move evenly.
    pub(super) fn settle(&mut self) {
        self.fraction = self.fraction();
    }

    fn pass(&mut self, seconds: f32) {
        let tick_s = self.newest.map_or(0.0, |(_, dt)| dt);
        self.fraction = if tick_s > 0.0 { self.fraction + seconds / tick_s } else { 1.0 };
    }
}

/// Runs before `Update`, so that the game can draw its fighters at the same fraction.
pub(super) fn pace(
    clock: Res<Clock>,
    (game, fixed): (Res<Time<Virtual>>, Res<Time<Fixed>>),
    mut views: Query<&mut FightView>,
) {
    for mut view in &mut views {
        match clock.rolls_back {
            true => view.pace.pass(game.delta_secs()),
            false => view.pace.fraction = view.pace.fraction.max(fixed.overstep_fraction()),
        }
    }
}
