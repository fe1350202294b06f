//! What a game puts on its camera.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;

use super::lens::Planes;
use super::subjects::Watched;
use super::{FightBehind, FightLock, FightSeed, FightSettings, FightSetup, FightState, FightView};
use crate::{ShotsAsset, StageAsset};

/// Makes an entity a 3D camera that films two fighters.
#[derive(Component, MapEntities, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(Camera3d, FightSettings, FightSetup, FightState, FightView, Planes, Watched)]
#[require(FightBehind, FightLock, FightSeed)]
#[non_exhaustive]
pub struct FightCamera {
    /// Player one and player two. Each stands on its origin and is `fighter_height_m` tall, unless
    /// it has a [`FightSubject`](super::FightSubject).
    #[entities]
    pub fighters: [Entity; 2],
    /// More to keep in the picture. One that is despawned simply leaves it.
    #[entities]
    pub others: Vec<Entity>,
    /// Where the camera may go. With none, or until it has loaded, anywhere.
    pub stage: Option<Handle<StageAsset>>,
    /// The shots that can be played. With none, or until they have loaded, the standard ones.
    pub shots: Option<Handle<ShotsAsset>>,
    /// Game seconds for each second of a tick: 0 in a hit-stop that the game counts in ticks.
    pub time_scale: f32,
    /// Whether to watch from the far side of the fight. Sticks are then read as pushed on this
    /// screen. It changes no [`FightSide`](super::FightSide).
    pub opposite: bool,
    /// It is here so that it is rolled back.
    #[entities]
    #[reflect(ignore)]
    pub(super) joined: Joined,
}

impl FightCamera {
    /// A camera for these two fighters.
    #[must_use]
    pub fn new(p1: Entity, p2: Entity) -> Self {
        Self {
            fighters: [p1, p2],
            others: Vec::new(),
            stage: None,
            shots: None,
            time_scale: 1.0,
            opposite: false,
            joined: Joined::default(),
        }
    }

    /// The same, framing these too.
    #[must_use]
    pub fn with_others(self, others: impl IntoIterator<Item = Entity>) -> Self {
        Self { others: others.into_iter().collect(), ..self }
    }

    /// The same, on this stage.
    #[must_use]
    pub fn with_stage(self, stage: Handle<StageAsset>) -> Self {
        Self { stage: Some(stage), ..self }
    }

    /// The same, with these shots.
    #[must_use]
    pub fn with_shots(self, shots: Handle<ShotsAsset>) -> Self {
        Self { shots: Some(shots), ..self }
    }

    /// The same, watching from the far side or not.
    #[must_use]
    pub fn with_opposite(self, opposite: bool) -> Self {
        Self { opposite, ..self }
    }
}

/// The ids by which the camera knows its `others`: from 2 up in order of joining, so that a state
/// means the same on a machine whose entities differ.
#[derive(MapEntities, Clone, Debug, Default)]
pub(super) struct Joined {
    #[entities]
    entities: Vec<Entity>,
    ids: Vec<u64>,
    count: u64,
}

impl Joined {
    pub(super) fn id(&self, entity: Entity) -> Option<u64> {
        self.entities.iter().position(|&it| it == entity).map(|place| self.ids[place])
    }

    /// Gives `entity` the next id, and forgets those that no longer exist.
    pub(super) fn add(&mut self, entity: Entity, exists: impl Fn(Entity) -> bool) -> u64 {
        let id = 2 + self.count;
        let known = self.entities.iter().copied().zip(self.ids.iter().copied());
        (self.entities, self.ids) =
            known.filter(|&(it, _)| exists(it)).chain([(entity, id)]).unzip();
        self.count += 1;
        id
    }
}
