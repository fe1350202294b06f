//! What an [`Operator`] tells gameplay: the sides, what a stick means, and the screen's edges.

use core::{
    borrow::Borrow,
    f32::consts::{FRAC_PI_2, FRAC_PI_4},
};

use rig_math::{angle, ground, scalar};

use super::{Operator, OperatorSetup};
use crate::{
    Command, Lock, Player, ScreenEdges, Side, Stick, Viewpoint, camera::Faced, player::facing_sign,
};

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
        let is_turned_about = match self.is_locked_on() {
            true => self.camera_off_axis().abs() > FRAC_PI_2,
            false => self.is_opposite() != (self.orbit_yaw().abs() > FRAC_PI_2),
        };
        if is_turned_about { self.side(player).opposite() } else { self.side(player) }
    }

    /// What a stick that is pushed on this screen means for `player`.
    #[must_use]
    pub fn command(&self, player: Player, stick: Stick) -> Command {
        self.canonical_command(player, self.canonical(stick))
    }

    /// A stick that is pushed on this screen, as it is to be sent to peers.
    ///
    /// Under a lock-on, up is toward the one who is faced, left and right go round them, and a step into the
    /// screen is a jump. With nobody to face, up is the way that the camera looks.
    #[must_use]
    pub fn canonical(&self, stick: Stick) -> Stick {
        let nearest = |angle: f32, eighths: i8| {
            eighths * scalar::floor(angle / (f32::from(eighths) * FRAC_PI_4) + 0.5) as i8
        };
        if !self.is_locked_on() {
            return stick.turned(4 * i8::from(self.is_opposite()) + nearest(self.orbit_yaw(), 2));
        }
        // From in front of its own fighter, their right is the screen's left.
        let facing = if self.orbit_yaw().abs() > FRAC_PI_2 { stick.mirrored() } else { stick };
        let off_axis = match (self.state.fight.camera.faced(), self.lock) {
            (Faced::Opponent, _) | (Faced::Both | Faced::Other(_), Lock::Opponent) => {
                -FRAC_PI_2 * facing_sign(self.axis().input_side(self.behind))
            }
            (Faced::Other(yaw), _) => angle::delta(self.axis().yaw(), yaw),
            _ => return stick.laid_flat().turned(nearest(self.camera_off_axis(), 1)),
        };
        facing.laid_flat().turned(nearest(off_axis, 1))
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

    fn is_locked_on(&self) -> bool {
        self.setup.borrow().config.settings().lock_on && !self.is_classic()
    }

    fn camera_off_axis(&self) -> f32 {
        angle::delta(self.axis().yaw(), self.state.fight.camera.yaw())
    }

    fn orbit_yaw(&self) -> f32 {
        if self.is_classic() { 0.0 } else { self.orbit.angles()[0] }
    }

    /// The original camera has only one viewpoint.
    pub(super) fn is_opposite(&self) -> bool {
        self.viewpoint == Viewpoint::Opposite && !self.is_classic()
    }
}
