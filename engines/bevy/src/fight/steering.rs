//! Whom a camera stands behind and faces, and the seed of its choices. They are apart from
//! [`FightCamera`], which is rolled back.

use bevy::prelude::*;
use rig_fight::{Lock, Operator, Player, Viewpoint};

use super::body::Bodies;
use super::clock::Clock;
use super::{FightCamera, FightSetup, FightView};
use crate::fault::Faults;

/// The player that a camera stands behind, if its settings have `lock_on`, as the duel's have.
///
/// It is this machine's own, so do not roll it back. A change is eased.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Hash)]
pub enum FightBehind {
    /// The first of its fighters.
    #[default]
    PlayerOne,
    /// The second.
    PlayerTwo,
}

impl From<Player> for FightBehind {
    fn from(player: Player) -> Self {
        match player {
            Player::One => Self::PlayerOne,
            Player::Two => Self::PlayerTwo,
        }
    }
}

impl From<FightBehind> for Player {
    fn from(behind: FightBehind) -> Self {
        match behind {
            FightBehind::PlayerOne => Self::One,
            FightBehind::PlayerTwo => Self::Two,
        }
    }
}

/// Whom a camera faces from [behind](FightBehind) its fighter.
///
/// It is this machine's own, so do not roll it back. A change is eased.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Hash)]
pub enum FightLock {
    /// The other player.
    #[default]
    Opponent,
    /// One of its `fighters` or its `others`. Any other entity is a [fault](crate::RigFault), and
    /// is as `Nobody`.
    Subject(#[entities] Entity),
    /// No one. It follows its own fighter, and turns only by hand.
    Nobody,
}

/// Gives a camera another run of choices, for cues and a broadcast's angles. Peers must agree on it.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Debug, Default, PartialEq, Hash)]
pub struct FightSeed(pub u32);

/// What a driver is told outside its state and its setup.
#[derive(Clone, Copy, Debug)]
pub(super) struct Steering {
    viewpoint: Viewpoint,
    behind: Player,
    lock: Lock,
    seed: u32,
}

impl Default for Steering {
    fn default() -> Self {
        Self { viewpoint: default(), behind: Player::One, lock: default(), seed: 0 }
    }
}

impl Steering {
    pub(super) fn give_to<S>(self, operator: &mut Operator<S>) {
        (operator.viewpoint, operator.behind) = (self.viewpoint, self.behind);
        (operator.lock, operator.seed) = (self.lock, self.seed);
    }
}

/// Runs once the subjects have their ids.
pub(super) fn steer(
    mut cameras: Query<(
        Entity,
        &FightCamera,
        (Option<&FightBehind>, Option<&FightLock>, Option<&FightSeed>),
        (&mut FightSetup, &mut FightView),
    )>,
    bodies: Bodies,
    clock: Res<Clock>,
    mut faults: Faults,
) {
    for (entity, camera, (behind, lock, seed), (mut setup, mut view)) in &mut cameras {
        let lock = match lock.copied().unwrap_or_default() {
            FightLock::Opponent => Lock::Opponent,
            FightLock::Nobody => Lock::Nobody,
            FightLock::Subject(target) => find(camera, &bodies, target).unwrap_or_else(|cause| {
                // A tick that is run again may be from before the target appeared.
                if !view.pace.is_replay(clock.tick) {
                    faults.raise(entity, format_args!("its FightLock {cause}, so it faces no one"));
                }
                Lock::Nobody
            }),
        };
        setup.steering = Steering {
            viewpoint: if camera.opposite { Viewpoint::Opposite } else { Viewpoint::Canonical },
            behind: behind.copied().unwrap_or_default().into(),
            lock,
            seed: seed.map_or(0, |seed| seed.0),
        };
        if view.has_bad_angle {
            view.has_bad_angle = false;
            faults.raise(entity, "its orbit was given an angle that is not finite, and ignores it");
        }
    }
}

fn find(camera: &FightCamera, bodies: &Bodies, target: Entity) -> Result<Lock, &'static str> {
    if bodies.origin(target).is_none() {
        return Err("names an entity that is despawned, is disabled or has no Transform");
    }
    match (0..).zip(camera.fighters).find(|&(_, fighter)| fighter == target) {
        Some((id, _)) => Ok(Lock::Subject(id)),
        // In slow motion, one that is new has no id until the next tick.
        None if camera.others.contains(&target) => {
            Ok(camera.joined.id(target).map_or(Lock::Nobody, Lock::Subject))
        }
        None => Err("names an entity that is not among its fighters or its others"),
    }
}
