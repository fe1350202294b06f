//! A photo mode: in a pause, the camera goes on ticking over a fight that stands still.

use anyhow::Result;
use rig_math::rotation;

use super::{Fight, steering};
use crate::files::config::Tuning;
use crate::files::recording::Row;
use crate::scenes::{Input, Scrub};

/// A camera that moves less than this in a tick has come to rest, in metres and in radians.
const AT_REST: f32 = 1e-4;

impl Fight {
    /// Plays a tick of no game time, if the player is moving the camera or it has yet to come to rest.
    pub(super) fn step_photo(&mut self, tuning: &Tuning, input: &Input) -> Result<bool> {
        let (tick, newest) = self.timeline.place();
        let is_asked = steering::is_asked(input.keys, self.dragged);
        self.is_settling &= tick == newest;
        let is_due = (is_asked || self.is_settling) && self.rehearsal.is_none();
        let Some(now) = self.timeline.now().filter(|_| is_due) else { return Ok(false) };

        let row = Row { time_scale: 0.0, events: Vec::new(), orbit: None, ..(*now.row).clone() };
        self.play_row(now.source, row, tuning, input)?;
        self.is_settling = is_asked
            || self.timeline.pair().is_some_and(|ticks| {
                let [from, to] = ticks.map(|tick| tick.film.ours.view(1.0));
                let turn = rotation::angle_between(from.rotation, to.rotation);
                (to.eye - from.eye).norm().max(turn) > AT_REST
            });
        Ok(true)
    }
}
