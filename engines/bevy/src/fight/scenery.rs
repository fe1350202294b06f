//! The game's own collision, through systems that it registers.

use std::cell::RefCell;

use bevy::ecs::system::SystemId;
use bevy::prelude::*;
use rig_fight::{Hit, Piece, Sweep};

/// A system that sweeps a [`Ball`] through the scenery, and gives what it touches. It must leave the
/// fighters out.
pub type SweepSystem = SystemId<In<Ball>, Vec<Touch>>;

/// Lets a [`FightCamera`](super::FightCamera) feel the game's own colliders, with any physics.
#[derive(Component, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct FightScenery {
    /// What the camera keeps out of. The nearest touch is enough.
    pub solid: Option<SweepSystem>,
    /// What it may go behind. Those that hide a subject are its [`Occluder`]s.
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

/// Something between the camera and a subject, for the game to fade.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Occluder {
    /// One that [`FightScenery::fading`] gave.
    Entity(Entity),
    /// A wall or a pillar of a stage that has `fade` set.
    Piece(Piece),
}

impl Occluder {
    pub(super) fn from_id(id: u64) -> Option<Self> {
        Piece::from_id(id).map(Self::Piece).or_else(|| Entity::try_from_bits(id).map(Self::Entity))
    }
}

/// A [`SweepSystem`], run in the middle of a camera's step.
pub(super) struct Sweeper<'a, 'w> {
    pub(super) world: &'a RefCell<&'w mut World>,
    pub(super) camera: Entity,
    pub(super) system: SweepSystem,
}

impl Sweep for Sweeper<'_, '_> {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius_m: f32, report: &mut dyn FnMut(Hit)) {
        let (origin, world) = (Vec3::from(from), &mut *self.world.borrow_mut());
        let Ok((direction, distance_m)) = Dir3::new_and_length(Vec3::from(to) - origin) else {
            return;
        };
        match world.run_system_with(self.system, Ball { origin, direction, distance_m, radius_m }) {
            Ok(touches) => touches.into_iter().for_each(|touch| {
                report(Hit::new(touch.distance_m / distance_m, touch.entity.to_bits()));
            }),
            Err(error) => {
                let message = format_args!("its scenery is left out: {error}");
                crate::fault::raise(world, Some(self.camera), message);
            }
        }
    }
}
