//! Finding each character's head, once for each model.

use std::sync::Arc;

use bevy::asset::UntypedAssetId;
use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::mesh::morph::MorphWeights;
use bevy::prelude::*;
use bevy::world_serialization::{WorldInstance, WorldInstanceReady, WorldInstanceSpawner};
use rig_head::{PuppetRig, RigCache, RigOverrides};

use super::hints::Surfaces;
use super::outline::{Hierarchy, Outline, RestPose};
use super::settings::Prepared;
use super::{FoundHead, Gaze, HeadLook, LookSettings};
use crate::fault::Faults;

/// A character whose head is to be looked for, as soon as its files are there.
#[derive(Component, Default)]
#[component(storage = "SparseSet")]
pub(super) struct Search {
    /// The root of a model that has just lost a joint. What is left of it has had its warning, and
    /// counts only if it still has a sure head.
    pub(super) damaged: Option<Entity>,
    pub(super) waited_s: f32,
}

pub(super) type Known = RigCache<Vec<AssetId<Mesh>>>;

pub(super) fn search_new_scene(
    ready: On<WorldInstanceReady>,
    parents: Query<&ChildOf, Allow<Disabled>>,
    characters: Query<(), (With<HeadLook>, Without<Gaze>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    let above = std::iter::once(ready.entity).chain(parents.iter_ancestors(ready.entity));
    for character in above.filter(|&entity| characters.contains(entity)) {
        commands.entity(character).try_insert(Search::default());
    }
}

pub(super) fn search_new_children(
    characters: Query<Entity, (With<HeadLook>, Without<Gaze>, Changed<Children>)>,
    mut commands: Commands,
) {
    for character in &characters {
        commands.entity(character).try_insert(Search::default());
    }
}

#[derive(SystemParam)]
pub(super) struct Loading<'w, 's> {
    server: Option<Res<'w, AssetServer>>,
    spawner: Option<Res<'w, WorldInstanceSpawner>>,
    scenes: Query<'w, 's, (&'static WorldAssetRoot, Option<&'static WorldInstance>)>,
}

impl Loading<'_, '_> {
    fn state(&self, id: impl Into<UntypedAssetId>) -> Option<bevy::asset::LoadState> {
        self.server.as_ref()?.get_load_state(id)
    }

    /// Whether `entity` has a scene that is yet to be spawned.
    pub(super) fn awaits_scene(&self, entity: Entity) -> bool {
        self.scenes.get(entity).is_ok_and(|(scene, instance)| {
            let spawned = self.spawner.as_ref().zip(instance);
            !spawned.is_some_and(|(spawner, instance)| spawner.instance_is_ready(**instance))
                && !self.state(scene.id()).is_some_and(|state| state.is_failed())
        })
    }
}

pub(super) fn find(
    mut characters: Query<
        (Entity, (&HeadLook, &LookSettings, &Prepared), &mut Search, Has<FoundHead>),
        Without<Gaze>,
    >,
    (hierarchy, surfaces, loading): (Hierarchy, Surfaces, Loading),
    time: Res<Time>,
    mut known: Local<Known>,
    mut commands: Commands,
    mut faults: Faults,
) {
    /// Joints that are spawned by hand may come this many seconds late.
    const PATIENCE_S: f32 = 5.0;
    for (entity, (look, settings, prepared), mut search, was_found) in &mut characters {
        let file = settings.file.as_ref().and_then(|file| loading.state(file));
        let is_loading = hierarchy.parts(entity).any(|part| loading.awaits_scene(part));
        if is_loading || file.is_some_and(|it| it.is_loading()) {
            continue;
        }
        let outline = hierarchy.outline(entity);
        let is_empty = outline.as_ref().is_ok_and(|it| it.skeleton.is_empty());
        search.waited_s += time.delta_secs();
        if is_empty && search.waited_s < PATIENCE_S {
            continue;
        }
        commands.entity(entity).try_remove::<(Search, FoundHead)>();
        let outline = match outline {
            // Bevy has told of a scene that failed to load.
            Ok(_) if is_empty && (search.damaged.is_some() || loading.scenes.contains(entity)) => {
                continue;
            }
            Ok(_) if is_empty => {
                let cause = "it has no model or joints below it, but for another HeadLook's";
                faults.raise(entity, format_args!("its HeadLook turns nothing: {cause}"));
                continue;
            }
            Ok(outline) => outline,
            Err(error) => {
                faults.raise(entity, format_args!("its joints make no skeleton: {error}"));
                continue;
            }
        };
        let is_whole = search.damaged != Some(outline.root);
        let warn = |message| _ = is_whole.then(|| faults.raise(entity, message));
        let rig = recall(&mut known, &outline, &surfaces, &prepared.overrides, warn);
        let Some(rig) = rig.filter(|rig| is_whole || rig.rig().doubt().is_none()) else { continue };

        let head = FoundHead::of(&outline, &rig);
        let mut gaze = Gaze::new(&outline, rig, look.seed.unwrap_or(entity.index_u32()));
        prepared.give_to(&mut gaze.driver);
        // A clone or a saved scene comes with another head's turn, which is no part of its pose.
        let is_copy = was_found || hierarchy.is_turned(head.joint);
        for &joint in &gaze.joints[..gaze.driver.turned().len()] {
            let rest = hierarchy.rest(joint).unwrap_or_default();
            commands.entity(joint).try_insert(RestPose(rest)).try_insert_if(rest, || is_copy);
        }
        for &(holder, at) in gaze.morphs.iter().filter(|_| is_copy) {
            commands.entity(holder).entry::<MorphWeights>().and_modify(move |mut holder| {
                holder.weights_mut().get_mut(at).into_iter().for_each(|weight| *weight = 0.0);
            });
        }
        commands.entity(entity).try_insert((head, gaze));
    }
}

/// Only a model that has not been seen before is warned of.
pub(super) fn recall(
    known: &mut Known,
    outline: &Outline,
    surfaces: &Surfaces,
    overrides: &RigOverrides,
    mut warn: impl FnMut(String),
) -> Option<Arc<PuppetRig>> {
    const WHERE: &str = "`rig` is a field of LookSettings, and a table of its file";
    let meshes: Vec<_> = outline.meshes.iter().map(|held| held.mesh).collect();
    if let Some(found) = known.get(&meshes, &outline.skeleton, overrides) {
        return found.ok();
    }
    let rig = known
        .detect(meshes, &outline.skeleton, &surfaces.hints(outline), overrides)
        .inspect_err(|error| warn(format!("its model will not look about: {error}. {WHERE}")))
        .ok()?;
    if let Some(doubt) = rig.rig().doubt() {
        let head = outline.skeleton.name(rig.head());
        warn(format!("its model's head is taken to be {head:?}, but {doubt}. {WHERE}"));
    }
    Some(rig)
}
