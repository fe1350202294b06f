//! What a game puts on its camera, and the state that it saves.

use bevy::ecs::entity::MapEntities;
use bevy::prelude::*;
use rig_fight::{Fight, Player};
use serde::{Deserialize, Serialize};

use super::subjects::Watched;
use super::{FightSettings, FightSetup, FightView};
use crate::{ShotsAsset, StageAsset};

/// Makes an entity a 3D camera that films two fighters.
#[derive(Component, MapEntities, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(Camera3d, FightSettings, FightSetup, FightState, FightView, Watched)]
#[non_exhaustive]
pub struct FightCamera {
    /// Player one and player two. Each stands on its origin and is 1.8 m tall, unless it has a
    /// [`FightSubject`](super::FightSubject).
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
    /// Whether to watch from the far side of the fight. It changes no [`FightSide`](super::FightSide).
    pub opposite: bool,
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

/// All that a [`FightCamera`] remembers from tick to tick.
///
/// Its `axis` reads sticks and forces sides, and its `camera` shakes and cuts.
#[derive(
    Component,
    Reflect,
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Deref,
    DerefMut,
    Serialize,
    Deserialize,
)]
#[reflect(opaque, Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct FightState(pub Fight);

impl FightState {
    /// Plays the shot called `name` from the next tick, and says whether it began. A name that is
    /// not among the camera's shots is warned of.
    pub fn play(&mut self, setup: &FightSetup, name: &str, attacker: Player) -> bool {
        let Some(id) = setup.shots().find(name) else {
            let known: Vec<_> = setup.shots().iter().take(20).map(|(_, shot)| &shot.name).collect();
            warn!("there is no shot {name:?} among {known:?}");
            return false;
        };
        self.play_shot(setup.shots(), id, attacker)
    }
}
