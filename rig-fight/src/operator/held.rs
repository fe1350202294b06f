//! A state that the engine holds between steps, as a component that it rolls back by itself.

use core::borrow::Borrow;

use super::{Operator, OperatorSetup, OperatorState};
use crate::{Fight, classic};

impl OperatorState {
    /// Its axis and its camera. The original camera steps neither.
    #[must_use]
    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// The same, to give commands to. Hand the state back with [`Operator::adopt`].
    pub fn fight_mut(&mut self) -> &mut Fight {
        &mut self.fight
    }
}

/// The state of an operator that is to carry on from this fight.
impl From<Fight> for OperatorState {
    fn from(fight: Fight) -> Self {
        let mut state = Self::default();
        state.fight = fight;
        state
    }
}

impl<S: Borrow<OperatorSetup>> Operator<S> {
    /// Takes back a [`state`](Self::state) that has been given commands elsewhere, or rolled back.
    ///
    /// Each command counts as if this had been given it: a shot that was played on the camera alone
    /// still ends on its side. Unlike [`restore`](Self::restore), it leaves the picture as it is
    /// until the next step, but for a warp.
    pub fn adopt(&mut self, mut state: OperatorState) {
        if !self.is_classic() {
            let Fight { axis, camera } = &mut state.fight;
            camera.director().tell(&self.setup.borrow().shots, axis);
        }
        if !self.is_restored {
            self.smoother.warp(state.fight.camera.origin() - self.state.fight.camera.origin());
        }
        self.is_reset |=
            state.classic == classic::Camera::new() && state.classic != self.state.classic;
        self.state = state;
    }
}
