//! One tick of the fight: a row from the game or the replay, which is steered, filmed and recorded.

use std::rc::Rc;

use anyhow::Result;

use super::{Fight, Film, Source, Steering, Tick};
use crate::files::config::Tuning;
use crate::files::recording::{self, Event, Row};
use crate::rig::fight::FightRig;
use crate::scenes::Input;

impl Fight {
    pub(super) fn step_fight(&mut self, tuning: &Tuning, input: &Input) -> Result<()> {
        let (cue, now) = (self.cue.take(), self.timeline.now());
        let Some(mut source) = cue.or(now.map(|now| now.source)) else { return Ok(()) };
        if now.is_none() {
            self.staging.warn_if_unused(tuning);
        }
        let mut row = self.next_row(&mut source, tuning, input);
        row.events.splice(0..0, cue.and(now).map(|_| Event::Reset));
        // A replay with changes of preset starts again from the settings' own.
        let is_restart = matches!(source, Source::Replay(1)) && row.events.contains(&Event::Reset);
        if is_restart && now.is_some() && self.replay.iter().any(Row::changes_preset) {
            row.events.insert(0, Event::Preset(tuning.preset));
        }
        self.is_settling = false;
        self.play_row(source, row, tuning, input)
    }

    /// Moves `source` on, and gives its row.
    fn next_row(&self, source: &mut Source, tuning: &Tuning, input: &Input) -> Row {
        let mut row = match source {
            Source::Live(live) => {
                let (film, new) = (self.timeline.now().map(|now| &now.film), FightRig::new(false));
                let rigs = film.map_or([&new; 2], |film| [&film.ours, film.rig(input.lead)]);
                live.step(input.keys, rigs, tuning, &self.staging)
            }
            Source::Replay(index) => self.replayed_row(index, input.loops),
        };
        let aspect = recording::usable_aspect(input.aspect);
        row.aspect = row.aspect.filter(|_| !input.aspect_is_chosen).or(Some(aspect));
        row
    }

    /// Steers, films and records `row`, which follows the tick on show.
    pub(super) fn play_row(
        &mut self,
        source: Source,
        mut row: Row,
        tuning: &Tuning,
        input: &Input,
    ) -> Result<()> {
        let (now, dragged) = (self.timeline.now(), std::mem::take(&mut self.dragged));
        let mut steering = now.map_or(Steering::new(tuning), |now| now.steering);
        if let Some(now) = now {
            steering.step(input.keys, dragged, tuning, &now.film.ours, &mut row);
        }
        let film = Film::after(now.map(|now| &now.film), &row, tuning, &self.staging, &self.cast);
        let mut recorded = now.map(|now| now.recorded).unwrap_or_default();
        if let Some(recorder) = &mut self.recorder {
            recorded = recorder.write_at(recorded, &row)?;
        }
        self.timeline.push(Tick { source, steering, row: Rc::new(row), film, recorded });
        Ok(())
    }

    pub(super) fn replayed_row(&self, index: &mut usize, loops: bool) -> Row {
        let is_over = *index >= self.replay.len();
        if is_over && !loops {
            return Row { events: Vec::new(), ..self.replay[self.replay.len() - 1].clone() };
        }
        let at = if is_over { 0 } else { *index };
        let mut row = self.replay[at].clone();
        row.events.splice(0..0, is_over.then_some(Event::Reset));
        *index = at + 1;
        row
    }
}
