//! What a fight and an operator ask of a camera, beyond what a game may.

use rig_math::Vec3;

use super::FightCamera;
use crate::{
    Scene,
    shot::{Cues, Director, Set},
};

impl FightCamera {
    /// The sum of every warp.
    pub(crate) fn origin(&self) -> Vec3 {
        self.state.views.origin
    }

    pub(crate) fn director(&self) -> &Director {
        &self.state.director
    }

    /// Whether it has filmed nobody since it was made or reset.
    pub(crate) fn is_fresh(&self) -> bool {
        self.state.roster.len == 0
    }

    pub(crate) fn faced(&self) -> super::Faced {
        self.state.style.sights.faced
    }

    /// Whether a shot is playing, or a cue is waiting.
    pub(crate) fn has_shots(&self) -> bool {
        self.state.director.current().is_some() || self.state.cues.is_waiting()
    }

    #[inline]
    pub(crate) fn cues(&mut self) -> &mut Cues {
        &mut self.state.cues
    }

    /// What a shot would read, if it began in a step of `scene`.
    pub(crate) fn set<'a>(&self, scene: &Scene<'a>) -> Set<'a> {
        let follow = &self.state.follow;
        let is_beside = self.state.start != super::Start::Moving || follow.stance.behind == 0.0;
        Set::of(scene, scene.wanted_yaw().filter(|_| is_beside).unwrap_or(follow.square(scene)))
    }

    /// The name of a broadcast's angle, and how long it has been held.
    pub(crate) fn angle(&self) -> (&'static str, f32) {
        (self.state.style.broadcast.name(), self.state.style.broadcast.held_s)
    }
}
