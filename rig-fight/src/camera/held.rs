//! What an operator asks of a camera that a game has had its hands on.

use rig_math::Vec3;

use super::FightCamera;
use crate::shot::Director;

impl FightCamera {
    /// The sum of every warp.
    pub(crate) fn origin(&self) -> Vec3 {
        self.state.views.origin
    }

    pub(crate) fn director(&self) -> &Director {
        &self.state.director
    }
}
