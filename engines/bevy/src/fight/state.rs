//! The state that a game saves, and the driver's commands on it.

use std::ops::{Deref, DerefMut};

use bevy::prelude::*;
use rig_fight::{Fight, Operator, OperatorSetup, OperatorState, Player, StateError};
use serde::{Deserialize, Serialize};

use super::FightSetup;

/// All that a [`FightCamera`](super::FightCamera) remembers from tick to tick.
///
/// [`operate`](Self::operate) gives it commands, and [`operator`](Self::operator) reads sticks, sides
/// and screen edges. Its `axis` and its `camera` can be reached without a setup, but know nothing of
/// the viewpoint, the lock, the orbit or a [`ClassicCamera`](super::ClassicCamera). Those two are
/// what a scene saves.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
// Saved scenes know it by this path.
#[type_path = "rig_bevy::fight::camera"]
#[serde(from = "Fight", into = "Fight")]
pub struct FightState(pub(super) OperatorState);

impl FightState {
    /// The camera's driver in this state, to ask things of.
    #[must_use]
    pub fn operator<'a>(&self, setup: &'a FightSetup) -> Operator<&'a OperatorSetup> {
        let mut operator = Operator::new(&*setup.shared);
        setup.steering.give_to(&mut operator);
        operator.orbit = setup.orbit;
        operator.restore(self.0);
        operator
    }

    /// The same, to give commands to: shake, shots, cues, forced sides, resets and warps.
    pub fn operate<'a>(&'a mut self, setup: &'a FightSetup) -> Operating<'a> {
        Operating { operator: self.operator(setup), state: self }
    }

    /// Plays the shot called `name` from the next tick, and says whether it began. A name that is
    /// not among the camera's shots is a [fault](crate::RigFault).
    pub fn play(&mut self, setup: &FightSetup, name: &str, attacker: Player) -> bool {
        let began = self.operate(setup).play_shot(name, attacker);
        began.map_err(|unknown| setup.note(unknown)).unwrap_or(false)
    }

    /// Has the next tick choose one of the shots that answer to the cue `name`, and says whether
    /// there are any. If there are none, that is a [fault](crate::RigFault).
    pub fn cue(&mut self, setup: &FightSetup, name: &str, attacker: Player) -> bool {
        let given = self.operate(setup).cue(name, attacker);
        given.map_err(|unknown| setup.note(unknown)).is_ok()
    }

    /// Starts a round, with player one on the left, and cuts.
    pub fn reset(&mut self, p1: impl Into<[f32; 3]>, p2: impl Into<[f32; 3]>) {
        self.operate(&FightSetup::default()).reset(p1, p2);
    }

    /// The whole state as bytes, which every CPU and every later release reads.
    #[must_use]
    pub fn save_state(&self) -> Vec<u8> {
        self.0.to_bytes()
    }

    /// Goes back to what [`save_state`](Self::save_state) gave, on any machine.
    ///
    /// # Errors
    /// If the bytes are anything else. The state is then as it was.
    pub fn restore_state(&mut self, bytes: &[u8]) -> Result<(), StateError> {
        OperatorState::from_bytes(bytes).map(|state| self.0 = state)
    }

    /// Bytes to hash, which are the same on every peer, whatever its window, viewpoint and scenery.
    #[must_use]
    pub fn gameplay_bytes(&self) -> Vec<u8> {
        self.0.gameplay().to_bytes()
    }
}

impl Deref for FightState {
    type Target = Fight;

    fn deref(&self) -> &Fight {
        self.0.fight()
    }
}

impl DerefMut for FightState {
    fn deref_mut(&mut self) -> &mut Fight {
        self.0.fight_mut()
    }
}

impl From<Fight> for FightState {
    fn from(fight: Fight) -> Self {
        Self(fight.into())
    }
}

impl From<FightState> for Fight {
    fn from(state: FightState) -> Self {
        *state
    }
}

/// A camera's driver, on loan from [`FightState::operate`]. What it is told goes into that state.
///
/// Its fields are copies. To change them, use the camera's components, and its
/// [`FightView`](super::FightView) for the orbit.
#[derive(Debug, Deref, DerefMut)]
pub struct Operating<'a> {
    #[deref]
    operator: Operator<&'a OperatorSetup>,
    state: &'a mut FightState,
}

impl Drop for Operating<'_> {
    fn drop(&mut self) {
        self.state.0 = self.operator.state();
    }
}
