//! Reads the animated joints, solves the heads as crowds, and writes what changed back.
//!
//! The time goes on waiting for the memory of entities. So each kind of look-up has a short loop of
//! its own, in which the CPU waits for many at once.

use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::mesh::morph::MorphWeights;
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};
use bevy::utils::Parallel;
use rig_head::{HeadDriver, Pace, Troupe};

use super::convert::{from_core, to_core};
use super::find::Search;
use super::gaze::set_weight;
use super::targets::Sights;
use super::{Gaze, HeadLod, HeadLook, HeadMode};
use crate::fault::Faults;

struct Member<'a> {
    entity: Entity,
    look: &'a HeadLook,
    mode: Option<&'a HeadMode>,
    has_lod: bool,
    gaze: &'a mut Gaze,
    /// Whether its joints are left alone in this frame.
    is_resting: bool,
}

fn driver<'a>(member: &'a mut Member<'_>) -> &'a mut HeadDriver {
    &mut member.gaze.driver
}

fn awake<'a>(squad: &'a [Member]) -> impl Iterator<Item = (Entity, &'a Gaze)> {
    squad.iter().filter(|it| !it.is_resting).map(|it| (it.entity, &*it.gaze))
}

#[derive(SystemParam)]
pub(super) struct Scene<'w, 's> {
    transforms: Query<'w, 's, &'static Transform, Allow<Disabled>>,
    places: TransformHelper<'w, 's>,
    holders: Query<'w, 's, &'static MorphWeights>,
    sights: Res<'w, Sights>,
}

/// One thread's room, and what its heads have changed in this frame.
#[derive(Default)]
struct Worker {
    troupe: Troupe,
    /// A squad's joints and morph weights as they were found, end to end.
    locals: Vec<Option<Transform>>,
    weights: Vec<f32>,
    turned: Vec<(Entity, Transform)>,
    morphed: Vec<((Entity, usize), f32)>,
    /// Each head that has lost a joint, and its model's root.
    damaged: Vec<(Entity, Entity)>,
}

#[derive(Resource, Default)]
pub(super) struct Workers(Parallel<Worker>);

impl Worker {
    fn read(&mut self, squad: &mut [Member], scene: &Scene, dt: f32) {
        let Scene { transforms, places, holders, sights } = scene;
        for Member { gaze, has_lod, is_resting, .. } in &mut *squad {
            if let Ok(body) = places.compute_global_transform(gaze.root) {
                let body = body.to_matrix().to_cols_array_2d();
                gaze.driver.set_body(rig_math::Transform::from_matrix(body));
            }
            let viewer = sights.viewer.as_ref().filter(|_| *has_lod);
            *is_resting = viewer.is_some_and(|viewer| gaze.driver.pace(viewer, dt) == Pace::Rest);
        }

        self.locals.clear();
        for (_, gaze) in awake(squad) {
            self.locals.extend(gaze.joints.iter().map(|&it| transforms.get(it).ok().copied()));
        }
        let weight = |&(holder, at): &(_, usize)| holders.get(holder).ok()?.weights().get(at);
        self.weights.clear();
        for (_, gaze) in awake(squad) {
            self.weights.extend(gaze.morphs.iter().map(|it| weight(it).copied().unwrap_or(0.0)));
        }

        let (mut locals, mut weights) = (&self.locals[..], &self.weights[..]);
        for Member { entity, look, mode, gaze, .. } in squad.iter_mut().filter(|it| !it.is_resting)
        {
            let (locals, weights) =
                (take(&mut locals, &gaze.joints), take(&mut weights, &gaze.morphs));
            gaze.driver.read(locals.iter().map_while(|it| it.as_ref().map(to_core)));
            gaze.driver.read_weights(weights.iter().copied());
            gaze.driver.set_mode(mode.map(|&mode| mode.into()));
            sights.aim(*entity, look, gaze);
        }
    }

    fn note_changes(&mut self, squad: &[Member]) {
        let (mut locals, mut weights) = (&self.locals[..], &self.weights[..]);
        for (entity, Gaze { driver, joints, morphs, root, .. }) in awake(squad) {
            let (locals, weights) = (take(&mut locals, joints), take(&mut weights, morphs));
            if locals[..driver.turned().len()].iter().any(Option::is_none) {
                self.damaged.push((entity, *root));
                continue;
            }
            let turned = joints.iter().copied().zip(driver.turned().iter().map(from_core));
            let turned = turned.zip(locals).filter(|&((_, new), old)| Some(new) != *old);
            self.turned.extend(turned.map(|(change, _)| change));
            let morphed = morphs.iter().copied().zip(driver.weights());
            let morphed = morphed.zip(weights).filter(|&((_, new), old)| new != *old);
            self.morphed.extend(morphed.map(|(change, _)| change));
        }
    }
}

/// Takes an item for each of `places` from the front of `rest`.
fn take<'a, T, P>(rest: &mut &'a [T], places: &[P]) -> &'a [T] {
    rest.split_off(..places.len()).unwrap_or_default()
}

pub(super) fn solve(
    time: Res<Time>,
    mut heads: Query<(Entity, &HeadLook, Option<&HeadMode>, Has<HeadLod>, &mut Gaze)>,
    scene: Scene,
    workers: Res<Workers>,
    mut faults: Faults,
) {
    let dt = time.delta_secs();
    let solve = |squad: &mut [Member]| {
        let mut worker = workers.0.borrow_local_mut();
        worker.read(squad, &scene, dt);
        worker.troupe.drive(squad, driver, dt);
        worker.note_changes(squad);
        squad.iter().find_map(|it| Some((it.entity, it.gaze.driver.skipped()?)))
    };

    let members = heads.iter_mut().map(|(entity, look, mode, has_lod, gaze)| Member {
        entity,
        look,
        mode,
        has_lod,
        gaze: gaze.into_inner(),
        is_resting: false,
    });
    let mut members: Vec<Member> = members.collect();
    members.sort_by_key(|Member { gaze, .. }| {
        (Arc::as_ptr(gaze.driver.rig()), Arc::as_ptr(gaze.driver.config()))
    });
    let skipped = ComputeTaskPool::get_or_init(TaskPool::default).scope(|scope| {
        for squad in members.chunks_mut(Troupe::SQUAD) {
            scope.spawn(async { solve(squad) });
        }
    });
    for (entity, cause) in skipped.into_iter().flatten() {
        faults.raise(entity, format_args!("its head holds its last turn while {cause}"));
    }
}

pub(super) fn write(
    mut workers: ResMut<Workers>,
    mut transforms: Query<&mut Transform, Allow<Disabled>>,
    mut holders: Query<&mut MorphWeights>,
    mut commands: Commands,
    mut faults: Faults,
) {
    for Worker { turned, morphed, damaged, .. } in workers.0.iter_mut() {
        for (joint, turned) in turned.drain(..) {
            transforms.get_mut(joint).into_iter().for_each(|mut it| *it = turned);
        }
        morphed.drain(..).for_each(|(morph, weight)| set_weight(&mut holders, morph, weight));
        for (entity, root) in damaged.drain(..) {
            let cause = "a joint of its head was despawned, or its scene was reloaded";
            faults.raise(entity, format_args!("{cause}; its head is looked for again"));
            let search = Search { damaged: Some(root), waited_s: 0.0 };
            commands.entity(entity).try_remove::<Gaze>().try_insert(search);
        }
    }
}
