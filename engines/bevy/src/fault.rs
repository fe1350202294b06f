//! Warnings, each given once.

use std::fmt::Display;

use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashSet;
use bevy::prelude::*;

/// Something went wrong, and the game goes on. It is logged as a warning too, and the same fault of
/// the same entity is told only once.
#[derive(Message, Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RigFault {
    /// The camera or the character. `None` for a fault that many share.
    pub entity: Option<Entity>,
    /// The cause, and what happens in its place.
    pub message: String,
}

#[derive(Resource, Default)]
struct Told(HashSet<RigFault>);

pub(crate) fn register(app: &mut App) {
    app.add_message::<RigFault>().init_resource::<Told>();
}

/// Raises faults from a system. It goes through commands, so that no two systems conflict over it.
#[derive(SystemParam)]
pub(crate) struct Faults<'w, 's>(Commands<'w, 's>);

impl Faults<'_, '_> {
    pub(crate) fn raise(&mut self, entity: impl Into<Option<Entity>>, message: impl Display) {
        let (entity, message) = (entity.into(), message.to_string());
        self.0.queue(move |world: &mut World| raise(world, entity, message));
    }
}

/// Raises one fault for each spell of bad settings, though a slider words it anew in every frame.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Warning {
    is_raised: bool,
}

impl Warning {
    pub(crate) fn check<T>(
        &mut self,
        result: Result<T, String>,
        entity: Entity,
        faults: &mut Faults,
    ) -> Option<T> {
        if let (false, Err(cause)) = (self.is_raised, &result) {
            faults.raise(entity, format_args!("its last good settings stay: {cause}"));
        }
        self.is_raised = result.is_err();
        result.ok()
    }
}

pub(crate) fn raise(world: &mut World, entity: Option<Entity>, message: impl Display) {
    let fault = RigFault { entity, message: message.to_string() };
    world.resource_scope(|world, mut told: Mut<Told>| {
        if !told.0.insert(fault.clone()) {
            return;
        }
        if told.0.len() == told.0.capacity() {
            told.0.retain(|old| old.entity.is_none_or(|entity| world.get_entity(entity).is_ok()));
        }
        let who = entity.map(|entity| match world.get::<Name>(entity) {
            Some(name) => format!("{:?} ({entity}): ", name.as_str()),
            None => format!("entity {entity}: "),
        });
        warn!("{}{}", who.unwrap_or_default(), fault.message);
        world.write_message(fault);
    });
}
