//! Films a rehearsal, and films it again when what it depends on has changed.

use std::rc::Rc;

use rig_fight::{EndSide, Shot};

use super::rehearsal::{Cue, Rehearsal, Take};
use super::{Fight, Film, Source, Steering, Tick};
use crate::files::config::Tuning;
use crate::files::recording::Event;
use crate::rig::fight::FightRig;
use crate::scenes::timeline::{KEPT_TICKS, Timeline};
use crate::scenes::{Keys, Scene, Scrub, TICK_S};

/// A take runs this long past the blend out, which leaves room to add a later key.
const TAIL_S: f32 = 0.5;

/// A scenario as far as the start of a shot. It is kept because a replay may be long.
#[derive(Debug)]
pub(super) struct LeadIn {
    cue: Cue,
    aspect: f32,
    last: Tick,
}

impl Fight {
    pub(super) fn retake(&mut self, tuning: &Tuning, cue: Option<Cue>, aspect: f32) {
        let Some(cue) = cue else {
            if self.rehearsal.take().is_some() {
                self.retune(tuning);
            }
            return;
        };
        let sought_s = self.rehearsal.as_mut().and_then(|rehearsal| rehearsal.sought_s.take());
        let old = self.rehearsal.as_ref();
        if old.is_some_and(|old| old.filmed == Some((cue, aspect))) {
            return;
        }
        let time_s = sought_s.or(old.map(Rehearsal::time_s)).unwrap_or(0.0);
        let Some(start) = self.lead_in(tuning, cue, aspect) else { return };
        let Some((_, shot)) = self.staging.shots().iter().nth(cue.shot) else { return };
        let mut take = self.film(tuning, shot, cue, start, aspect);
        take.ticks.seek(take.tick_at(time_s));
        let rehearsal = match &mut self.rehearsal {
            Some(rehearsal) => {
                rehearsal.take = take;
                rehearsal
            }
            none => none.insert(Rehearsal::new(take)),
        };
        rehearsal.filmed = Some((cue, aspect));
    }

    /// The tick before the shot starts.
    fn lead_in(&mut self, tuning: &Tuning, cue: Cue, aspect: f32) -> Option<Tick> {
        let leads_there = |old: &LeadIn| {
            (old.cue.scenario, old.aspect) == (cue.scenario, aspect) && old.cue.start <= cue.start
        };
        let (played, mut last) = match self.lead_in.take().filter(leads_there) {
            Some(old) => (old.cue.start, old.last),
            None => {
                (0, self.next_tick(tuning, self.source_of(cue.scenario)?, None, aspect, |_| {}))
            }
        };
        for _ in played..cue.start {
            last = self.next_tick(tuning, last.source, Some(&last.film), aspect, |_| {});
        }
        self.lead_in = Some(LeadIn { cue, aspect, last: last.clone() });
        Some(last)
    }

    fn film(&self, tuning: &Tuning, shot: &Shot, cue: Cue, mut last: Tick, aspect: f32) -> Take {
        let (name, duration_s) = (shot.name.clone(), shot.duration_s());
        let mut take = Take {
            name,
            duration_s,
            ticks: Timeline::new(),
            times_s: Vec::new(),
            keys: Vec::new(),
        };
        let mut opening = Vec::from_iter(cue.side.map(|side| Event::ForceSide(cue.attacker, side)));
        opening.push(Event::Shot(shot.name.clone(), cue.attacker));
        let has_own_sides = cue.side.is_some() || shot.end_side != EndSide::Any;
        let mut time_s = 0.0;
        while time_s < duration_s + shot.blend_out_s + TAIL_S && take.times_s.len() < KEPT_TICKS {
            let before = last;
            last = self.next_tick(tuning, before.source, Some(&before.film), aspect, |events| {
                events.retain(|event| match event {
                    Event::ForceSide(..) => !has_own_sides,
                    other => *other != Event::Reset,
                });
                events.append(&mut opening);
            });
            // Once the shot is over, a broadcast's angle may have its name.
            let shot_time_s = last.film.ours.shot_time_s(&shot.name).filter(|&at| at >= time_s);
            time_s = shot_time_s.unwrap_or(time_s + TICK_S);
            // A shot with no blend out can end between two ticks, just past its last key.
            let playing = if shot_time_s.is_some() { &last } else { &before };
            let points = playing.film.points(tuning, &self.staging, &self.cast);
            let reached = |key: &&rig_fight::ShotKey| key.time_s < time_s + 0.5 * TICK_S;
            for key in shot.keys[take.keys.len()..].iter().take_while(reached) {
                let space = playing.film.ours.key_space(&playing.row, &points, key);
                take.keys.extend(space.map(|space| (*key, space)));
            }
            take.times_s.push(time_s);
            take.ticks.push(last.clone());
        }
        take
    }

    /// One tick of `source` with none of its own shots or shake, which would hide the one on trial.
    fn next_tick(
        &self,
        tuning: &Tuning,
        mut source: Source,
        before: Option<&Film>,
        aspect: f32,
        edit: impl FnOnce(&mut Vec<Event>),
    ) -> Tick {
        let mut row = match &mut source {
            Source::Live(live) => {
                let new = FightRig::new(false);
                let rig = before.map_or(&new, |film| &film.ours);
                live.step(&Keys::default(), [rig; 2], tuning, &self.staging)
            }
            Source::Replay(index) => self.replayed_row(index, false),
        };
        row.aspect = Some(aspect);
        row.events.retain(|event| {
            !matches!(
                event,
                Event::Shot(..) | Event::Cue(..) | Event::Trauma(_) | Event::Impulse(_)
            )
        });
        edit(&mut row.events);
        let film = Film::after(before, &row, tuning, &self.staging, &self.cast);
        let steering = Steering::new(tuning);
        Tick { source, steering, row: Rc::new(row), film, recorded: Default::default() }
    }
}
