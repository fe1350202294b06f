use rig_math::{Vec3, ground, ground::Side, scalar, vector};

use super::{AxisConfig, Crossing, Ending, hold::Hold, lift::Steady};
use crate::{Player, checksum::Checksum, player::facing_sign, shot::Choices};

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
    pub(super) steady: Steady,
    /// Whether the rules of the last step locked the axis. The camera then does not turn either.
    pub(super) locked: bool,
    /// The fighters' size under those rules, which the camera takes too.
    pub(super) scale: f32,
    pub(super) mode: Mode,
    pub(super) p1_side: Side,
    /// Player one's side at the end of the last step.
    pub(super) reported_side: Side,
    pub(super) held_inputs: [Option<Side>; 2],
    pub(super) ending: Option<Ending>,
    /// For cues whose shots end on a side.
    pub(super) choices: Choices<[u32; 3]>,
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
            steady: Steady::default(),
            locked: false,
            scale: 1.0,
            mode: Mode::Starting,
            p1_side: Side::Left,
            reported_side: Side::Left,
            held_inputs: [None; 2],
            ending: None,
            choices: Choices::default(),
        }
    }

    /// Decides the sides, then turns the axis unless it is held. `rise` is the height of player two
    /// over player one that no known ground accounts for.
    ///
    /// A step of no time, with nobody moved, changes nothing that a later step reads.
    pub(super) fn step(
        &mut self,
        config: &AxisConfig,
        [p1, p2]: [Vec3; 2],
        rise: f32,
        dt: f32,
    ) -> Option<Crossing> {
        let rules = &config.sized;
        (self.locked, self.scale) = (rules.locked, config.scale);
        if rules.locked {
            self.right = [config.locked_right.x, config.locked_right.z];
        }
        if self.mode == Mode::Starting {
            // Fighters start a round on the ground.
            self.steady = Steady { rise, for_s: Steady::LONG_S };
        }
        let rise = self.steady.unless_lasting(config, rise, dt);
        let (line, middle) = (ground::flatten(p2 - p1), (p1 + p2) * 0.5);
        let distance = vector::length(line);
        let was_overlapping = self.hold.overlapping;
        if self.hold.step(config, on_ground(self.right), line, distance, rise) {
            // The top of a jump is level too.
            self.steady.for_s = 0.0;
        }

        let ahead = line.dot(&self.p1_forward());
        let passed = ahead < -self.swap_margin(config, distance, was_overlapping);
        let crossing = match self.mode {
            Mode::Starting => None,
            Mode::Tracking if passed => Some(self.classify(middle, rise, rules.airborne_m)),
            Mode::Tracking | Mode::Forced => Some(Crossing::Forced),
            Mode::HandingOver => Some(Crossing::HandOver),
        };
        if passed {
            self.p1_side = self.p1_side.opposite();
        }

        let across = line.dot(&ground::perpendicular(self.p1_forward()));
        let held = self.hold.covers(across);
        if !held && !rules.locked {
            self.turn_to(line, distance, across);
        }
        let is_apart = line.dot(&self.p1_forward()) > rules.core_radius_m;
        if passed || is_apart || self.mode == Mode::Starting {
            self.parted_at = [middle.x, middle.z];
        }
        // What the game has decreed is about its next positions, so it waits out frozen time.
        if self.mode == Mode::Starting || (dt > 0.0 && !(held && self.mode == Mode::Forced)) {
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
    fn swap_margin(&self, config: &AxisConfig, distance: f32, was_overlapping: bool) -> f32 {
        let rules = &config.sized;
        match self.mode {
            // A locked axis cannot turn to make a forced side true.
            Mode::Forced if !rules.locked || self.hold.overlapping => f32::INFINITY,
            // The first side is the one on screen, so that all of the margin lies ahead of it.
            Mode::Starting if rules.locked || self.hold.overlapping => 0.0,
            _ if rules.locked => rules.swap_margin_m,
            // So is the side that they part on, and the axis need never turn past square at once.
            _ if was_overlapping && !self.hold.overlapping => 0.0,
            _ => scalar::max(rules.swap_margin_m, distance * config.swap_sine),
        }
    }

    fn classify(&self, middle: Vec3, rise: f32, airborne_m: f32) -> Crossing {
        /// Travel this even, in metres, is a tie. It goes to whoever is airborne, or to player one.
        const TIE: f32 = 0.005;
        let lead = (middle - on_ground(self.parted_at)).dot(&self.p1_forward());
        let p1_moved = if lead.abs() < TIE * self.scale { rise <= airborne_m } else { lead > 0.0 };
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
        let mut forward = line / distance;
        if self.hold.slack > 0.0 {
            let sine = scalar::min(self.hold.slack / distance, 1.0).copysign(across);
            let cosine = scalar::sqrt(1.0 - sine * sine);
            forward = forward * cosine - ground::perpendicular(forward) * sine;
        }
        let right = forward * facing_sign(self.p1_side);
        self.right = [right.x, right.z];
    }

    pub(super) fn checksum(&self) -> Checksum {
        let Self { right, parted_at, hold, steady, locked, scale, mode, .. } = *self;
        let Hold { overlapping, passing, farthest, slack, stride_from } = hold;
        let [held_1, held_2] = self.held_inputs.map(|held| held.map_or(2, |side| side as u8));
        let checksum = Checksum::EMPTY
            .numbers([right, parted_at, stride_from].into_iter().flatten())
            .numbers([farthest, slack, steady.rise, steady.for_s, scale])
            .bytes([overlapping as u8, passing as u8, locked as u8, mode as u8])
            .bytes([self.p1_side as u8, self.reported_side as u8, held_1, held_2]);
        let Choices { count, last } = self.choices;
        let choices = last.into_iter().chain([count]).filter(|_| count > 0);
        let checksum = checksum.bytes(choices.flat_map(u32::to_le_bytes));
        self.ending.map_or(checksum, |ending| ending.add_to(checksum))
    }
}
