//! What attacks do to the other fighter.

use std::f32::consts::PI;

use rig_math::{Vec3, ground, scalar};

use super::{Action, Game, Happening};

/// A blow's timing, reach and effect.
struct Strike {
    contact_s: f32,
    reach_m: f32,
    damage: f32,
    /// The victim's new velocity, away and up, in m/s.
    knock: [f32; 2],
    hit_stop_ticks: u8,
    force: f32,
}

const PUNCH: Strike = Strike {
    contact_s: 0.12,
    reach_m: 1.25,
    damage: 0.11,
    knock: [3.0, 0.0],
    hit_stop_ticks: 5,
    force: 0.45,
};
const UPPERCUT: Strike = Strike {
    contact_s: 0.2,
    reach_m: 1.25,
    damage: 0.2,
    knock: [1.2, 12.0],
    hit_stop_ticks: 8,
    force: 0.7,
};
const SUPER: Strike =
    Strike { reach_m: 1.5, damage: 0.35, knock: [5.0, 7.0], force: 1.0, ..UPPERCUT };
/// How long the game stands still as a super starts, in ticks.
const FREEZE_TICKS: u8 = 45;
/// How a blow sends a victim who is in the air, and one who is knocked out.
const JUGGLE: [f32; 2] = [2.5, 6.0];
const KNOCK_OUT: [f32; 2] = [3.2, 5.5];
/// A victim this much higher or lower is out of reach.
const STRIKE_HEIGHT_M: f32 = 1.6;

const GRAB_S: f32 = 0.1;
const GRAB_REACH_M: f32 = 1.15;
/// The victim's flight over the thrower: its time, its height, and where it ends.
const CARRY_S: f32 = 0.7;
const CARRY_HEIGHT_M: f32 = 1.5;
const LANDING_M: f32 = 1.6;
const THROW_DAMAGE: f32 = 0.22;

impl Game {
    pub(super) fn resolve_attack(&mut self, by: usize, tell: &mut impl FnMut(Happening)) {
        if self.fighters[1 - by].action == Action::Thrown {
            return self.carry(by, tell);
        }
        match self.fighters[by].action {
            Action::Punch => self.strike(by, &PUNCH, tell),
            Action::Uppercut => self.strike(by, &UPPERCUT, tell),
            Action::Super if self.fighters[by].clock_s == 0.0 => {
                self.hit_stop_ticks = FREEZE_TICKS;
                tell(Happening::Super { by });
            }
            Action::Super => self.strike(by, &SUPER, tell),
            Action::Throw => self.grab(by, tell),
            _ => {}
        }
    }

    fn height_apart(&self) -> f32 {
        (self.fighters[0].position.y - self.fighters[1].position.y).abs()
    }

    /// Whether the attack connects on this tick. It gets one chance, at `contact_s`.
    fn connects(&mut self, by: usize, contact_s: f32, reach_m: f32) -> bool {
        let attacker = &mut self.fighters[by];
        if attacker.spent || attacker.clock_s < contact_s {
            return false;
        }
        attacker.spent = true;
        let standing = self.fighters[1 - by].action != Action::Down && !self.is_round_over();
        standing && self.separation() <= reach_m
    }

    fn strike(&mut self, by: usize, strike: &Strike, tell: &mut impl FnMut(Happening)) {
        let height = self.fighters[1 - by].height(self.venue);
        if !self.connects(by, strike.contact_s, strike.reach_m)
            || self.height_apart() > STRIKE_HEIGHT_M
        {
            return;
        }
        let toward = self.toward(by);
        let [away, up] = match self.hurt(by, strike.damage, tell) {
            true => KNOCK_OUT,
            false if height > 0.0 => JUGGLE,
            false => strike.knock,
        };
        let victim = &mut self.fighters[1 - by];
        victim.velocity = toward * away + Vec3::y() * up;
        victim.begin(if up > 0.0 { Action::Tumble } else { Action::Hit });
        self.hit_stop_ticks = strike.hit_stop_ticks;
        tell(Happening::Blow { direction: victim.velocity.normalize(), force: strike.force });
    }

    fn grab(&mut self, by: usize, tell: &mut impl FnMut(Happening)) {
        let is_standing = self.fighters[1 - by].height(self.venue) == 0.0;
        if self.connects(by, GRAB_S, GRAB_REACH_M)
            && is_standing
            && self.height_apart() < STRIKE_HEIGHT_M
        {
            // While it is carried, the victim's velocity holds where it stood from the thrower.
            let offset = self.fighters[1 - by].position - self.fighters[by].position;
            self.fighters[1 - by].velocity = ground::flatten(offset);
            self.fighters[1 - by].begin(Action::Thrown);
            self.fighters[by].velocity = Vec3::zeros();
            tell(Happening::Grab { by });
        }
    }

    /// Swings the victim over the thrower's head and down on the other side.
    fn carry(&mut self, by: usize, tell: &mut impl FnMut(Happening)) {
        let thrower = self.fighters[by].position;
        let victim = &mut self.fighters[1 - by];
        let (start, t) = (victim.velocity, (victim.clock_s / CARRY_S).min(1.0));
        let end = rig_math::vector::normalize_or(-start, Vec3::x()) * LANDING_M;
        victim.position = thrower + start + (end - start) * scalar::smoothstep(t);
        victim.position.y += CARRY_HEIGHT_M * scalar::sin(PI * t).max(0.0);
        if t == 1.0 {
            (victim.position.y, victim.velocity) = (thrower.y, end);
            victim.begin(Action::Down);
            self.hit_stop_ticks = UPPERCUT.hit_stop_ticks;
            tell(Happening::Slam { by });
            tell(Happening::Blow { direction: -Vec3::y(), force: 0.8 });
            self.hurt(by, THROW_DAMAGE, tell);
        }
    }

    /// Takes health from the victim, and says whether that ends the round.
    fn hurt(&mut self, by: usize, damage: f32, tell: &mut impl FnMut(Happening)) -> bool {
        let health = &mut self.fighters[1 - by].health;
        *health = (*health - damage).max(0.0);
        if *health == 0.0 {
            self.round_end_ticks = Some(0);
            tell(Happening::KnockOut { by });
        }
        self.is_round_over()
    }
}
