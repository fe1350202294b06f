//! Sides, as components.

use bevy::ecs::entity::EntityHashMap;
use bevy::prelude::*;
use rig_fight::{Player, Side};

use super::{FightCamera, FightSetup, FightState};

/// The side that a fighter is on, from the first tick in which a [`FightCamera`] names it.
///
/// Where several do, the one with the lowest [`Camera::order`] decides.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[reflect(Component, Clone, Debug, PartialEq, Hash)]
pub enum FightSide {
    /// On the left, facing right.
    Left,
    /// On the right, facing left.
    Right,
}

impl From<Side> for FightSide {
    fn from(side: Side) -> Self {
        match side {
            Side::Left => Self::Left,
            Side::Right => Self::Right,
        }
    }
}

impl From<FightSide> for Side {
    fn from(side: FightSide) -> Self {
        match side {
            FightSide::Left => Self::Left,
            FightSide::Right => Self::Right,
        }
    }
}

pub(super) fn tell(
    cameras: Query<(&Camera, &FightCamera, &FightSetup, &FightState)>,
    mut told: Query<(Entity, &mut FightSide)>,
    mut commands: Commands,
) {
    let mut sides = EntityHashMap::default();
    for (_, camera, setup, state) in cameras.iter().sort_by_key::<&Camera, _>(|lens| lens.order) {
        let operator = state.operator(setup);
        for (fighter, player) in camera.fighters.into_iter().zip(Player::BOTH) {
            sides.entry(fighter).or_insert(FightSide::from(operator.side(player)));
        }
    }
    for (fighter, mut old) in &mut told {
        if let Some(side) = sides.remove(&fighter) {
            old.set_if_neq(side);
        } else {
            commands.entity(fighter).try_remove::<FightSide>();
        }
    }
    for (fighter, side) in sides {
        if let Ok(mut fighter) = commands.get_entity(fighter) {
            fighter.try_insert(side);
        }
    }
}
