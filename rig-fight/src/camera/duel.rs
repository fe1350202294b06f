//! Standing behind one fighter, and facing another.
//!
//! ```text
//!   from above         right shoulder  eye
//!                                        \ spread      While the line turns quickly toward the eye, the
//!     far ---------------- near - - - - - +            eye waits, and may end up over the other shoulder.
//!                                        /             Otherwise it leans toward the nearer one. With a
//!                       left shoulder  eye             wall behind, the spread opens toward the side view.
//! ```

use core::f32::consts::FRAC_PI_2;

use rig_anim::Spring;
use rig_math::{Vec3, angle, ground, scalar, vector};

use super::{CameraConfig, offset};
use crate::{soft, subject::Capsule};

/// The widest spread on an open stage, in radians.
const WIDEST: f32 = 0.76;
/// A fighter who is broader than this, in metres, needs a wider shoulder.
const RADIUS: f32 = 0.4;
/// The line has no direction worth turning for within this ground distance, in metres, nor within
/// this share of the height of one fighter over the other.
const CORE: f32 = 0.48;
const CORE_SHARE: f32 = 0.3;
/// It waits for a line that comes at it faster than this, and leans at this rate, in spreads a second.
const WAITS_FROM: f32 = 2.5;
const LEANS_AT: f32 = 5.0;
/// When lag has left the line of sight less than this share of its usual room beside the near fighter,
/// the camera turns further out, by this many spreads for the whole of the room.
const PEEK_FROM: f32 = 0.8;
const PEEK: f32 = 2.0;
/// It tips by this share of the line's slope, beyond the height of a jump in metres.
const TIP: f32 = 0.6;
const JUMP: f32 = 2.0;
/// How far the spread may open toward the side view.
const OPENINGS: [f32; 4] = [0.0, 0.3, 0.65, 1.0];
/// What opening all the way costs, where losing all of the room behind costs 1.
const OPENING_COST: f32 = 0.18;
/// Another stance must be this much cheaper.
const MARGIN: f32 = 0.04;
/// How often it looks for another stance, in seconds.
const REVIEW_S: f32 = 0.1;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Duel {
    /// The yaw that it was making for in the last step, if any.
    bound_for: Option<f32>,
    /// That was `lean` times `spread`, and `peek` more, from the line. A lean is -1 for the left
    /// shoulder and 1 for the right.
    lean: f32,
    spread: f32,
    peek: f32,
    opening: u8,
    waited_s: f32,
    /// Radians by which it looks further down.
    pub(super) tip: Spring<f32>,
}

/// Where the last step left the camera.
#[derive(Clone, Copy)]
pub(super) struct Before {
    /// The yaw that was wanted.
    pub(super) yaw: f32,
    /// The eye, on an open stage and with no orbit.
    pub(super) eye: Vec3,
    pub(super) dt: f32,
}

impl Duel {
    /// Tips toward the far one of `pair`, or back to level. At a cut there is no time.
    #[inline]
    pub(super) fn tip(
        &mut self,
        config: &CameraConfig,
        pair: Option<[&Capsule; 2]>,
        dt: Option<f32>,
    ) {
        let line = pair.map(|[near, far]| near.centre() - far.centre()).unwrap_or_default();
        self.bound_for = self.bound_for.filter(|_| pair.is_some());
        let jump = JUMP * config.scale;
        let rise = line.y - soft::within(line.y, -jump, jump, 0.5 * jump);
        let run = || vector::length(ground::flatten(line)) + config.settings.min_distance_m;
        let tip = if rise == 0.0 { 0.0 } else { TIP * scalar::atan(rise / run()) };
        match dt.filter(|_| self.tip != Spring::at_rest(tip)) {
            Some(dt) => offset::ease(&mut self.tip, tip, config.settings.turn_half_life_s, dt),
            None => self.tip = Spring::at_rest(tip),
        }
    }

    /// The yaw to turn to, unless the camera is to stay as it is. At a cut there is no `before`.
    ///
    /// `lost` gives, for a yaw, the share of the room behind that the stage takes away.
    pub(super) fn yaw(
        &mut self,
        config: &CameraConfig,
        pair @ [near, far]: [&Capsule; 2],
        before: Option<Before>,
        lost: Option<impl Fn(f32) -> f32>,
    ) -> Option<f32> {
        let (line, distance) = (near.centre() - far.centre(), config.settings.min_distance_m);
        let gap = vector::length(ground::flatten(line));
        let core = scalar::max(CORE * config.scale, CORE_SHARE * line.y.abs());
        if gap <= if before.is_some() { core } else { 0.0 } {
            self.bound_for = None;
            return None;
        }
        // The eye is about `arm` from the pivot, and the line of sight closes on the far fighter.
        let arm = distance + gap * distance / (2.0 * distance + gap);
        let room_per_radian = arm * gap / (gap + distance);
        let shoulder =
            config.settings.shoulder_m * scalar::max(near.radius / (RADIUS * config.scale), 1.0);
        let closed = soft::at_most(shoulder / room_per_radian, WIDEST, 0.3 * WIDEST);
        let heading = ground::heading(line);
        if let Some(before) = before {
            let [beside, over] = sight_past(pair, before.eye);
            let side =
                self.lean(heading, before, (over < 0.0 && self.opening == 0).then_some(beside));
            let lack = scalar::clamp(
                PEEK_FROM - side * beside / (closed * room_per_radian),
                0.0,
                PEEK_FROM,
            );
            // Close up, the spread is wide enough already.
            self.peek = PEEK * lack * self.lean * scalar::min(closed, WIDEST - 0.7 * closed);
        } else {
            (self.lean, self.peek, self.opening) = (1.0, 0.0, 0);
        }

        let spread = |opening: u8| scalar::lerp(closed, FRAC_PI_2, OPENINGS[usize::from(opening)]);
        match lost {
            Some(lost) => {
                self.review(before, |side, opening| lost(heading + side * spread(opening)))
            }
            None => self.opening = 0,
        }
        self.spread = spread(self.opening);
        self.bound_for = Some(heading + self.lean * self.spread + self.peek);
        self.bound_for
    }

    /// Waits or leans, and gives the side that it leans to. While the near fighter is too high to see
    /// over, it must keep to the side that `barred` has the sign of.
    fn lean(&mut self, heading: f32, Before { yaw, dt, .. }: Before, barred: Option<f32>) -> f32 {
        let lean = angle::delta(heading, self.bound_for.map_or(yaw, |goal| goal - self.peek))
            / scalar::max(self.spread, offset::UNSEEN);
        let (moved, side) = ((lean - self.lean).abs(), barred.unwrap_or(lean).signum());
        let waits =
            barred.is_none() && moved > WAITS_FROM * dt && (lean - self.lean) * self.lean < 0.0;
        let back = if waits { 0.0 } else { side * (moved + LEANS_AT * dt) };
        self.lean = scalar::clamp(scalar::clamp(lean, -1.0, 1.0) + back, -1.0, 1.0);
        side
    }

    /// Takes the other shoulder, or opens toward the side view, where that has more room. One cost
    /// judges the stance that is held and its rivals, so with still fighters it settles.
    fn review(&mut self, before: Option<Before>, lost: impl Fn(f32, u8) -> f32) {
        self.waited_s += before.map_or(REVIEW_S, |it| it.dt);
        if self.waited_s < REVIEW_S {
            return;
        }
        let (side, held) = (self.lean.signum(), self.opening);
        let own = |opening: u8| OPENING_COST * OPENINGS[usize::from(opening)];
        let mut best = own(held) + lost(side, held);
        for (way, opening) in (0..4).flat_map(|opening| [(side, opening), (-side, opening)]) {
            // The way round to the other side leads past the wall that it opens for.
            let crosses = way != side && before.is_some();
            let least =
                own(opening) + MARGIN + 2.0 * (own(held) + own(opening)) * f32::from(crosses);
            if least < best && (way, opening) != (side, held) {
                let cost = least + lost(way, opening);
                if cost < best {
                    (best, self.lean, self.peek, self.opening) = (cost - MARGIN, way, 0.0, opening);
                }
            }
        }
        self.waited_s = 0.0;
    }
}

/// How far to the right of the near fighter the line from `eye` to the far one's head passes, and how
/// far over them.
fn sight_past([near, far]: [&Capsule; 2], eye: Vec3) -> [f32; 2] {
    let head = far.marks()[0];
    let (sight, to_near) = (eye - head, ground::flatten(near.feet - head));
    let length = scalar::max(vector::length(ground::flatten(sight)), offset::UNSEEN);
    let over = head.y + sight.y * (vector::length(to_near) / length) - near.feet.y - near.height;
    [ground::perpendicular(to_near).dot(&sight) / length, over]
}

#[cfg(feature = "serde")]
impl crate::sound::Sound for Duel {
    fn is_sound(&self) -> bool {
        usize::from(self.opening) < OPENINGS.len()
    }
}
