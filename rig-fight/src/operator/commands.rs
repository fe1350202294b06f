//! What a game tells an [`Operator`]. Each takes effect at the next step, and is part of the state.

use core::borrow::Borrow;

use super::{Operator, OperatorSetup, UnknownShot};
use crate::{Player, ShotId, Side, classic};

impl<S: Borrow<OperatorSetup>> Operator<S> {
    /// Starts a round, with player one on the left, and cuts. The original camera starts afresh
    /// too, and chooses its own sides.
    pub fn reset(&mut self, p1_world: impl Into<[f32; 3]>, p2_world: impl Into<[f32; 3]>) {
        self.state.fight.reset(p1_world, p2_world);
        (self.state.classic, self.is_reset) = (classic::Camera::new(), true);
    }

    /// Follows a shift of the whole world, with no cut. The original camera eases there instead.
    pub fn warp(&mut self, offset_world: impl Into<[f32; 3]>) {
        let offset = offset_world.into();
        self.state.fight.axis.warp(offset);
        self.state.fight.camera.warp(offset);
        if !self.is_restored {
            self.smoother.warp(offset);
        }
    }

    /// As [`FightCamera::cut`](crate::FightCamera::cut).
    pub fn cut(&mut self) {
        self.state.fight.camera.cut();
    }

    /// As [`FightCamera::add_trauma`](crate::FightCamera::add_trauma).
    pub fn add_trauma(&mut self, amount: f32) {
        self.state.fight.camera.add_trauma(amount);
    }

    /// As [`FightCamera::add_impulse`](crate::FightCamera::add_impulse).
    pub fn add_impulse(&mut self, kick_world: impl Into<[f32; 3]>) {
        self.state.fight.camera.add_impulse(kick_world);
    }

    /// As [`FightAxis::force_side`](crate::FightAxis::force_side).
    pub fn force_side(&mut self, player: Player, side: Side) {
        self.state.fight.axis.force_side(player, side);
    }

    /// Keeps `player`'s input side as it is now, so that a cross-up cannot spoil a motion input; or
    /// lets it follow their side again.
    pub fn hold_input_side(&mut self, player: Player, is_held: bool) {
        let axis = &mut self.state.fight.axis;
        if is_held { axis.hold_input_side(player) } else { axis.release_input_side(player) }
    }

    /// As [`FightAxis::hand_over`](crate::FightAxis::hand_over).
    pub fn hand_over(&mut self, player: Player) {
        self.state.fight.axis.hand_over(player);
    }

    /// As [`Fight::play_shot`](crate::Fight::play_shot). The original camera plays none.
    ///
    /// # Errors
    /// If the setup has no shot of this name.
    pub fn play_shot(&mut self, name: &str, attacker: Player) -> Result<bool, UnknownShot> {
        let (id, setup) = (self.find_shot(name)?, self.setup.borrow());
        Ok(setup.classic.is_none() && self.state.fight.play_shot(&setup.shots, id, attacker))
    }

    /// As [`Fight::cue`](crate::Fight::cue): the next step chooses one of the shots that answer to it.
    /// The original camera plays none.
    ///
    /// # Errors
    /// If no shot of the setup answers to this cue. Nothing is then changed.
    pub fn cue(&mut self, cue: &str, attacker: Player) -> Result<(), UnknownShot> {
        let setup = self.setup.borrow();
        setup.check_cue(cue)?;
        if setup.classic.is_none() {
            self.state.fight.cue(cue, attacker);
        }
        Ok(())
    }

    /// As [`Fight::stop_shot`](crate::Fight::stop_shot).
    ///
    /// # Errors
    /// If the setup has no shot of this name.
    pub fn stop_shot(&mut self, name: &str) -> Result<(), UnknownShot> {
        self.find_shot(name).map(|id| self.state.fight.stop_shot(id))
    }

    /// As [`Fight::seek_shot`](crate::Fight::seek_shot).
    ///
    /// # Errors
    /// If the setup has no shot of this name.
    pub fn seek_shot(&mut self, name: &str, time_s: f32) -> Result<(), UnknownShot> {
        self.find_shot(name).map(|id| self.state.fight.seek_shot(id, time_s))
    }

    /// Its id in the setup's library, which may have changed since the last step.
    fn find_shot(&mut self, name: &str) -> Result<ShotId, UnknownShot> {
        let setup = self.setup.borrow();
        self.state.fight.relink(&setup.shots);
        setup.shot(name)
    }
}
