//! What is between the camera and the fighters, and what it must keep out of.
//!
//! ```text
//! sweeper ─ the game's own systems
//!         └ nearby ─ survey (drawn, avian) ─ form
//! ```

#[cfg(feature = "avian")]
mod avian;
mod drawn;
mod form;
mod nearby;
mod survey;
mod sweeper;

use bevy::ecs::system::SystemId;
use bevy::prelude::*;
#[cfg(feature = "fader")]
pub(super) use drawn::material_type;
use rig_fight::Piece;
pub(super) use survey::{Survey, forget_changed_meshes};
pub(super) use sweeper::Sweeper;

/// Keeps every [`FightCamera`](super::FightCamera) out of this entity and its descendants, and in
/// front of them. Their meshes count whether or not they are drawn, and so do avian's colliders.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct SolidScenery;

/// Cameras take no notice of this entity or its descendants. Fighters, and what hangs from them,
/// need none.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Clone, Debug, Default)]
pub struct NotScenery;

/// A system that sweeps a [`Ball`] through the scenery, and gives what it touches. It must leave the
/// fighters out.
pub type SweepSystem = SystemId<In<Ball>, Vec<Touch>>;

/// Lets a [`FightCamera`](super::FightCamera) feel the world through the game's own queries.
#[derive(Component, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FightScenery {
    /// What the camera keeps out of, besides [`SolidScenery`]. The nearest touch is enough.
    pub solid: Option<SweepSystem>,
    /// What it may go behind, in place of all that is drawn. Give the entity that has the mesh, or
    /// one above all of a thing's meshes.
    pub fading: Option<SweepSystem>,
}

impl FightScenery {
    /// The same, keeping out of what `system` finds.
    #[must_use]
    pub fn with_solid(self, system: SweepSystem) -> Self {
        Self { solid: Some(system), ..self }
    }

    /// The same, going behind what `system` finds.
    #[must_use]
    pub fn with_fading(self, system: SweepSystem) -> Self {
        Self { fading: Some(system), ..self }
    }
}

/// A ball to move through the world.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Ball {
    /// Where its centre starts.
    pub origin: Vec3,
    /// Which way it goes.
    pub direction: Dir3,
    /// How far it goes.
    pub distance_m: f32,
    /// Its radius.
    pub radius_m: f32,
}

impl Ball {
    /// Whether it goes straight down, as when the camera asks what a fighter stands on.
    fn is_dropped(&self) -> bool {
        self.direction.xz() == Vec2::ZERO && self.direction.y < 0.0
    }
}

/// Something that a [`Ball`] touched.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// What it is.
    pub entity: Entity,
    /// How far the ball had gone.
    pub distance_m: f32,
}

impl Touch {
    /// A touch of `entity` after `distance_m`.
    #[must_use]
    pub fn new(entity: Entity, distance_m: f32) -> Self {
        Self { entity, distance_m }
    }
}

/// Something between the camera and a subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Occluder {
    /// A mesh, the entity above a skinned character's meshes, or one that
    /// [`FightScenery::fading`] gave.
    Entity(Entity),
    /// A wall or a pillar of a stage that has `fade` set.
    Piece(Piece),
}
