//! What an [`Operator`] tells gameplay: the sides, what a stick means, and the screen's edges.

use core::borrow::Borrow;

use rig_math::ground;

use super::{Operator, OperatorSetup};
use crate::{Command, Player, ScreenEdges, Side, Stick, Viewpoint};

impl<S: Borrow<OperatorSetup>> Operator<S> {
    /// The side that `player` is on. It is the same on every peer, whatever the viewpoint.
    #[must_use]
    pub fn side(&self, player: Player) -> Side {
        match self.is_classic() {
            true => self.state.classic.side(player),
            false => self.state.fight.axis.side(player),
        }
    }

    /// The side of this screen that `player` is on.
    #[must_use]
    pub fn screen_side(&self, player: Player) -> Side {
        if self.is_opposite() { self.side(player).opposite() } else { self.side(player) }
    }

    /// What a stick that is pushed on this screen means for `player`.
    #[must_use]
    pub fn command(&self, player: Player, stick: Stick) -> Command {
        self.canonical_command(player, self.canonical(stick))
    }

    /// A stick that is pushed on this screen, as it is to be sent to peers.
    #[must_use]
    pub fn canonical(&self, stick: Stick) -> Stick {
        if self.is_opposite() { stick.turned_about() } else { stick }
    }

    /// What a [`canonical`](Self::canonical) stick means for `player`, on every peer.
    #[must_use]
    pub fn canonical_command(&self, player: Player, stick: Stick) -> Command {
        if !self.is_classic() {
            return self.state.fight.axis.command(player, stick);
        }
        let back = ground::direction(self.state.classic.target().yaw);
        Command::new(stick, self.side(player), ground::perpendicular(back))
    }

    /// As [`FightAxis::screen_edges`](crate::FightAxis::screen_edges). Those of the original camera
    /// are square to the line that it is turning to face.
    #[must_use]
    pub fn screen_edges(
        &self,
        p1_world: impl Into<[f32; 3]>,
        p2_world: impl Into<[f32; 3]>,
    ) -> ScreenEdges {
        let edges = self.axis().screen_edges(&self.setup.borrow().rules, p1_world, p2_world);
        match self.is_classic() {
            true => edges.along(self.canonical_command(Player::One, Stick::new(1, 0)).walk_world),
            false => edges,
        }
    }

    /// The original camera has only one viewpoint.
    pub(super) fn is_opposite(&self) -> bool {
        self.viewpoint == Viewpoint::Opposite && !self.is_classic()
    }
}
