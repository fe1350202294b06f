//! Choosing a shot for a cue.

use rig_math::{Vec3, scalar, vector};

use super::{
    EndSide, Set, Shot, ShotId, ShotLibrary,
    casting::Pair,
    cues::{Choices, Cue, Cues},
    framing, hash,
};
use crate::{Player, Scene, Stage, dice};

/// A shot is tried against the stage at this many times, evenly spread.
const TRIES: u8 = 12;
/// The room that an eye needs, and the radius of a line of sight, in metres.
const ROOM: [f32; 2] = [0.2, 0.02];

impl Cues {
    /// Chooses as [`Fight::cue`](crate::Fight::cue) says, and remembers what it chose: in `gameplay`, if the
    /// choice decides a side.
    pub(crate) fn choose(
        &mut self,
        cue: Cue,
        library: &ShotLibrary,
        scene: &Scene<'_>,
        set: &Set<'_>,
        gameplay: &mut Choices<[u32]>,
    ) -> Option<ShotId> {
        let answers = |shot: &Shot| shot.weight > 0.0 && hash(&shot.cue) == cue.name;
        let shots = || library.iter().filter(|(_, shot)| answers(shot));
        let is_gameplay = shots().any(|(_, shot)| shot.end_side != EndSide::Any);
        let made: &mut Choices<[u32]> = if is_gameplay { gameplay } else { &mut self.choices };
        let stage = scene.stage.filter(|_| !is_gameplay && scene.check(0.0).is_ok());
        let scale = scene.scale();
        let stage = stage.map(|stage| stage.sized(scale));
        let slot = made.last.iter().position(|&it| shots().any(|(_, shot)| hash(&shot.name) == it));
        let last = slot.map(|slot| made.last[slot]);
        made.count = made.count.wrapping_add(1);

        // Each shot draws a waiting time, at a rate of its weight. The first to come is chosen as often
        // as its weight says, whichever others are left out.
        let mut best: Option<((bool, f32), ShotId, u32)> = None;
        for (id, shot) in shots() {
            let name = hash(&shot.name);
            let wait = -scalar::ln(1.0 - dice::roll(scene.seed, made.count, name)) / shot.weight;
            let rank = (Some(name) == last, wait);
            let is_blocked = |stage| is_blocked(shot, cue.attacker, set, stage, scale);
            if best.is_none_or(|(best, ..)| rank < best) && !stage.as_ref().is_some_and(is_blocked)
            {
                best = Some((rank, id, name));
            }
        }
        let (_, id, name) = best?;
        let kept = slot.unwrap_or(made.last.len() - 1);
        made.last.copy_within(..kept, 1);
        made.last[0] = name;
        Some(id)
    }
}

/// Whether `stage` would be in the way of `shot`, if its cast stayed as they are.
fn is_blocked(shot: &Shot, attacker: Player, set: &Set<'_>, stage: &Stage<'_>, scale: f32) -> bool {
    let Some(pair) = Pair::of(attacker.into(), set) else { return false };
    let (frame, [room, thin]) = (pair.lay_out(shot), ROOM.map(|metres| metres * scale));
    let times = (0..=TRIES).map(|step| shot.duration_s() * f32::from(step) / f32::from(TRIES));
    times.filter_map(|time_s| pair.film(shot, &frame, time_s)).any(|(boom, span)| {
        let eye = boom.placement().eye;
        let is_hidden = |mark: Vec3| {
            let behind = eye + vector::normalize_or(eye - mark, Vec3::zeros()) * room;
            stage.sight(mark, behind, thin) < 1.0
        };
        let framed = pair.bodies().into_iter().zip(framing::shares(&span.from, &span.to, span.t));
        let mut heads = framed.filter(|it| it.1 > 0.0).map(|(body, _)| body.marks()[0]);
        stage.confine_height(eye.y, 0.0, 0.0) != eye.y
            || is_hidden(boom.focus)
            || heads.any(is_hidden)
    })
}
