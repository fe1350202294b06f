//! Standing behind one fighter, and facing another.
//!
//! ```text
//!   from above         right shoulder  eye
//!                                        \ spread      While the line turns toward the eye, the eye
//!     far ---------------- near - - - - - +            waits, and may end up over the other shoulder.
//!                                        /             It leans toward whichever shoulder is nearer.
//!                       left shoulder  eye             With a wall behind, the spread opens.
//! ```

use core::f32::consts::FRAC_PI_2;

use rig_anim::{Spring, damp};
use rig_math::{angle, ground, scalar, vector};

use super::{CameraConfig, offset};
use crate::{soft, subject::Capsule};

/// The widest spread on an open stage, in radians.
const WIDEST: f32 = 0.7;
/// The line has no direction worth turning for within this ground distance, in metres. As much again
/// is added for each metre that one is over the other, up to the second number.
const CORE: [f32; 2] = [0.4, 1.2];
/// How quickly it leans toward a shoulder; and how quickly with the near fighter above the far, where
/// they could cover them.
const LEAN_S: [f32; 2] = [0.3, 0.03];
/// It tips by this share of the line's slope, and ignores this many metres of height.
const TIP: [f32; 2] = [0.6, 0.6];
/// How far the spread may open toward the side view, and what each opening costs.
const OPENINGS: [[f32; 2]; 4] = [[0.0, 0.0], [0.3, 0.12], [0.65, 0.24], [1.0, 0.36]];
/// Another stance must be this much cheaper. Losing all of the room behind costs 2.
const MARGIN: f32 = 0.08;
/// How often it looks for another stance, in seconds.
const REVIEW_S: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Duel {
    /// The angle from the line to each shoulder, in the last step that faced anyone.
    spread: f32,
    pub(super) opening: u8,
    waited_s: f32,
    /// Radians by which it looks further down.
    pub(super) tip: Spring<f32>,
}

/// The near fighter and the far one, the yaw that was wanted before, and the time since. A cut has
/// neither of those.
pub(super) struct Facing<'a> {
    pub(super) pair: Option<[&'a Capsule; 2]>,
    pub(super) before: Option<(f32, f32)>,
    /// For a yaw, the share of the room behind that the stage takes away. `None` on an open stage.
    pub(super) lost: Option<&'a dyn Fn(f32) -> f32>,
}

impl Duel {
    /// The yaw to turn to. With none, the camera stays as it is.
    pub(super) fn step(&mut self, config: &CameraConfig, facing: &Facing<'_>) -> Option<f32> {
        let (settings, scale) = (&config.settings, config.scale);
        let line = facing.pair.map(|[near, far]| near.centre() - far.centre()).unwrap_or_default();
        let (gap, distance) = (vector::length(ground::flatten(line)), settings.min_distance_m);

        let ignored = TIP[1] * scale;
        let rise = line.y - soft::within(line.y, -ignored, ignored, ignored);
        let tip = if rise == 0.0 { 0.0 } else { TIP[0] * scalar::atan(rise / (gap + distance)) };
        match facing.before.filter(|_| self.tip != Spring::at_rest(tip)) {
            Some((_, dt)) => offset::ease(&mut self.tip, tip, settings.turn_half_life_s, dt),
            None => self.tip = Spring::at_rest(tip),
        }

        let core = CORE[0] * (scale + scalar::min(line.y.abs(), CORE[1] * scale / CORE[0]));
        if gap <= if facing.before.is_some() { core } else { 0.0 } {
            return None;
        }
        // The eye is about this far from the pivot, and the line of sight closes on the far fighter.
        let arm = distance + gap * distance / (2.0 * distance + gap);
        let closed = settings.shoulder_m * (gap + distance) / (gap * arm);
        let closed = soft::at_most(closed, WIDEST, 0.3 * WIDEST);
        let heading = ground::heading(line);

        let mut lean = facing.before.map_or(1.0, |(yaw, dt)| {
            let lean = angle::delta(heading, yaw) / scalar::max(self.spread, offset::UNSEEN);
            let half_life =
                scalar::lerp(LEAN_S[0], LEAN_S[1], scalar::smoothstep(line.y / ignored));
            if lean.abs() < 1.0 { damp(lean, lean.signum(), half_life, dt) } else { lean.signum() }
        });
        let spread =
            |opening: u8| scalar::lerp(closed, FRAC_PI_2, OPENINGS[usize::from(opening)][0]);
        match facing.lost {
            Some(lost) => self.review(&mut lean, facing.before, |side, opening| {
                lost(heading + side * spread(opening))
            }),
            None => self.opening = 0,
        }
        self.spread = spread(self.opening);
        Some(heading + lean * self.spread)
    }

    /// Takes the other shoulder, or opens toward the side view, where that has more room. One cost
    /// judges the stance that is held and its rivals, so with still fighters it settles.
    fn review(
        &mut self,
        lean: &mut f32,
        before: Option<(f32, f32)>,
        lost: impl Fn(f32, u8) -> f32,
    ) {
        self.waited_s += before.map_or(REVIEW_S, |(_, dt)| dt);
        if self.waited_s < REVIEW_S {
            return;
        }
        let (side, held) = (lean.signum(), self.opening);
        let own = |opening: u8| OPENINGS[usize::from(opening)][1];
        let mut best = own(held) + 2.0 * lost(side, held);
        for (way, opening) in (0..4).flat_map(|opening| [(side, opening), (-side, opening)]) {
            // The way round to the other side leads past the wall that it has opened for.
            let crossing =
                if way == side || before.is_none() { 0.0 } else { own(held) + own(opening) };
            let least = own(opening) + 2.0 * crossing + MARGIN;
            if least < best && (way, opening) != (side, held) {
                let cost = least + 2.0 * lost(way, opening);
                if cost < best {
                    (best, *lean, self.opening) = (cost - MARGIN, way, opening);
                }
            }
        }
        self.waited_s = 0.0;
    }
}

#[cfg(feature = "serde")]
impl crate::sound::Sound for Duel {
    fn is_sound(&self) -> bool {
        usize::from(self.opening) < OPENINGS.len()
    }
}
