//! Telling an axis what has been done to shots behind its back.

use super::{Director, Playing};
use crate::{FightAxis, Player, ShotLibrary, axis::Ending};

impl Director {
    /// Does for `axis` what a [`Fight`](crate::Fight) would have, had it been the one to play, seek
    /// or stop these shots since the last step. If it was, nothing changes.
    pub(crate) fn tell(&self, library: &ShotLibrary, axis: &mut FightAxis) {
        let playing = || self.slots.iter().flatten();
        let new = || playing().filter(|it| it.frame.is_none() && it.stopped_s.is_none());
        let is_told = axis.ending().is_some_and(|ending| {
            let is_its_own = |it: &Playing| {
                it.shot == ending.shot && it.sought && ending.time_s == Some(it.time_s)
            };
            ending.time_s.is_none() || new().any(is_its_own)
        });
        if !is_told && let Some(ending) = new().find_map(|it| it.ending(library, axis)) {
            *axis.ending() = Some(ending);
        }

        let Some(mut ending) = *axis.ending() else { return };
        let its_own = || playing().filter(move |it| it.shot == ending.shot);
        if its_own().next().is_some() && its_own().all(|it| it.stopped_s.is_some()) {
            *axis.ending() = None;
            axis.force_side(ending.attacker, ending.side);
        } else if let Some(sought) = its_own().find(|it| it.sought) {
            ending.time_s = Some(sought.time_s);
            *axis.ending() = Some(ending);
        }
    }
}

impl Playing {
    fn ending(&self, library: &ShotLibrary, axis: &FightAxis) -> Option<Ending> {
        let (mut shot, attacker) = (self.shot, *Player::BOTH.get(usize::from(self.cast.attacker))?);
        let side = shot.find(library)?.end_side.side(axis.side(attacker))?;
        Some(Ending { shot, attacker, side, time_s: None })
    }
}
