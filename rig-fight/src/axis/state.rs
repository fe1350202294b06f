use rig_math::{Vec3, ground, ground::Side, scalar, vector};

use super::{AxisConfig, Crossing, hold::Hold};
use crate::{Player, player::facing_sign};

/// Where the next step takes the sides from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) enum Mode {
    /// From the positions, with no event.
    Starting,
    /// From the positions, with hysteresis.
    Tracking,
    /// They stay, for as long as the axis is held and one step more.
    Forced,
    /// From the positions, one of which is a new fighter's.
    HandingOver,
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct State {
    /// The X and Z of the unit vector from the left fighter toward the right one.
    pub(super) right: [f32; 2],
    /// The X and Z of the midpoint when the fighters were last clearly apart. The way it has
    /// moved since tells who passed whom.
    pub(super) parted_at: [f32; 2],
    pub(super) hold: Hold,
    pub(super) mode: Mode,
    pub(super) p1_side: Side,
    /// Player one's side at the end of the last step.
    pub(super) reported_side: Side,
    pub(super) held_inputs: [Option<Side>; 2],
}

#[inline]
pub(super) fn on_ground([x, z]: [f32; 2]) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

impl State {
    pub(super) fn along(right: Vec3) -> Self {
        Self {
            right: [right.x, right.z],
            parted_at: [0.0; 2],
            hold: Hold::default(),
            mode: Mode::Starting,
            p1_side: Side::Left,
            reported_side: Side::Left,
            held_inputs: [None; 2],
        }
    }

    #[inline]
    pub(super) fn step(&mut self, config: &AxisConfig, p1: Vec3, p2: Vec3) -> Option<Crossing> {
        let rules = &config.settings;
        if rules.locked {
            self.right = [config.locked_right.x, config.locked_right.z];
        }
        let (line, middle, rise) = (ground::flatten(p2 - p1), (p1 + p2) * 0.5, p2.y - p1.y);
        let distance = vector::length(line);
        self.hold.step(rules, distance, rise);

        let ahead = line.dot(&self.p1_forward());
        // Most ticks find the fighters apart and facing, with the axis free to follow them.
        if ahead > rules.core_radius_m
            && self.mode == Mode::Tracking
            && self.hold.is_free()
            && !rules.locked
        {
            self.parted_at = [middle.x, middle.z];
            self.turn_to(line, distance, 0.0);
            return None;
        }
        self.resolve(config, line, middle, rise)
    }

    /// The general step: decides the sides, then turns the axis unless it is held.
    fn resolve(
        &mut self,
        config: &AxisConfig,
        line: Vec3,
        middle: Vec3,
        rise: f32,
    ) -> Option<Crossing> {
        let (rules, distance) = (&config.settings, vector::length(line));
        let ahead = line.dot(&self.p1_forward());
        let passed = ahead < -self.swap_margin(config, distance);
        let crossing = match self.mode {
            Mode::Starting => None,
            Mode::Tracking if passed => Some(self.classify(middle, rise, rules.airborne_m)),
            Mode::Tracking | Mode::Forced => Some(Crossing::Forced),
            Mode::HandingOver => Some(Crossing::HandOver),
        };
        if passed {
            self.p1_side = self.p1_side.opposite();
        }
        if passed || ahead > rules.core_radius_m || self.mode == Mode::Starting {
            self.parted_at = [middle.x, middle.z];
        }

        let across = line.dot(&ground::perpendicular(self.p1_forward()));
        let held = self.hold.covers(across);
        if !held && !rules.locked {
            self.turn_to(line, distance, across);
        }
        if !(held && self.mode == Mode::Forced) {
            self.mode = Mode::Tracking;
        }
        let reported = core::mem::replace(&mut self.reported_side, self.p1_side);
        crossing.filter(|_| reported != self.p1_side)
    }

    #[inline]
    fn p1_forward(&self) -> Vec3 {
        on_ground(self.right) * facing_sign(self.p1_side)
    }

    /// How far behind player one the opponent must be for the sides to change.
    #[inline]
    fn swap_margin(&self, config: &AxisConfig, distance: f32) -> f32 {
        let rules = &config.settings;
        match self.mode {
            // A locked axis cannot turn to make a forced side true.
            Mode::Forced if !rules.locked || self.hold.overlapping => f32::INFINITY,
            // The first side is the one on screen, so that all of the margin lies ahead of it.
            Mode::Starting if rules.locked || self.hold.overlapping => 0.0,
            _ if rules.locked => rules.swap_margin_m,
            _ => scalar::max(rules.swap_margin_m, distance * config.swap_sine),
        }
    }

    fn classify(&self, middle: Vec3, rise: f32, airborne_m: f32) -> Crossing {
        /// Travel this even, in metres, is a tie. It goes to whoever is airborne, or to player one.
        const TIE: f32 = 0.005;
        let lead = (middle - on_ground(self.parted_at)).dot(&self.p1_forward());
        let p1_moved = if lead.abs() < TIE { rise <= airborne_m } else { lead > 0.0 };
        let (mover, height) = if p1_moved { (Player::One, -rise) } else { (Player::Two, rise) };
        if height > airborne_m {
            Crossing::CrossUp(mover)
        } else if height < -airborne_m {
            Crossing::CrossUnder(mover)
        } else {
            Crossing::GroundPass(mover)
        }
    }

    /// Turns the axis just far enough to bring the opponent within the slack. The result comes
    /// from the line alone, never from a sum of turns, so it cannot drift.
    #[inline]
    fn turn_to(&mut self, line: Vec3, distance: f32, across: f32) {
        // Written so that the division does not wait for the root that gave `distance`.
        let mut forward = line * (1.0 / (line.x * line.x + line.z * line.z)) * distance;
        if self.hold.slack > 0.0 {
            let sine = scalar::min(self.hold.slack / distance, 1.0).copysign(across);
            let cosine = scalar::sqrt(1.0 - sine * sine);
            forward = forward * cosine - ground::perpendicular(forward) * sine;
        }
        let right = forward * facing_sign(self.p1_side);
        self.right = [right.x, right.z];
    }

    /// FNV-1a over every field in little-endian order. Adding zero turns -0 into 0.
    pub(super) fn checksum(&self) -> u64 {
        let Self { right, parted_at, hold, mode, p1_side, reported_side, held_inputs } = *self;
        let Hold { overlapping, passing, farthest, slack } = hold;
        let [held_1, held_2] = held_inputs.map(|held| held.map_or(2, |side| side as u8));
        let numbers = [right[0], right[1], parted_at[0], parted_at[1], farthest, slack];
        let flags = [overlapping as u8, passing as u8, mode as u8];
        let sides = [p1_side as u8, reported_side as u8, held_1, held_2];
        let bytes = numbers.into_iter().flat_map(|number| (number + 0.0).to_le_bytes());
        bytes.chain(flags).chain(sides).fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
        })
    }
}

#[cfg(feature = "serde")]
impl crate::sound::Sound for State {
    fn is_sound(&self) -> bool {
        (vector::length(on_ground(self.right)) - 1.0).abs() < 1e-3
            && crate::sound::are_sound(&[&self.parted_at, &[self.hold.farthest, self.hold.slack]])
    }
}
