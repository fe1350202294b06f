//! Reads the animated joints, solves the heads as crowds, and writes the turned joints back.

use std::sync::Arc;

use bevy::ecs::entity_disabling::Disabled;
use bevy::mesh::morph::MorphWeights;
use bevy::prelude::*;
use bevy::tasks::{ComputeTaskPool, TaskPool};
use bevy::utils::Parallel;
use rig_head::{Puppet, Troupe};

use super::convert::{from_core, to_core};
use super::find::Search;
use super::targets::Sights;
use super::{FoundHead, Gaze, HeadLook};
use crate::fault::Faults;

/// The most heads in one task: whole vectors, and few enough to stay in the cache.
const SQUAD: usize = 128;

type Member<'a> = (Entity, &'a HeadLook, &'a mut Gaze);

fn puppet<'a>((_, _, gaze): &'a mut Member<'_>) -> &'a mut Puppet {
    &mut gaze.puppet
}

pub(super) fn solve(
    time: Res<Time>,
    mut heads: Query<(Entity, &HeadLook, &mut Gaze)>,
    (transforms, places): (Query<&Transform, Allow<Disabled>>, TransformHelper),
    sights: Res<Sights>,
    troupes: Local<Parallel<Troupe>>,
    mut faults: Faults,
) {
    let dt = time.delta_secs();
    let solve = |squad: &mut [Member]| {
        for (entity, look, gaze) in &mut *squad {
            let Gaze { puppet, joints, root, .. } = gaze;
            puppet.read(joints.iter().map_while(|&joint| transforms.get(joint).ok().map(to_core)));
            if let Ok(body) = places.compute_global_transform(*root) {
                puppet.body = rig_math::Transform::from_matrix(body.to_matrix().to_cols_array_2d());
            }
            sights.aim(*entity, look, gaze, dt);
        }
        let (config, rig) = (squad[0].2.config.clone(), squad[0].2.rig.clone());
        let step = troupes.borrow_local_mut().step(&config, &rig, squad, puppet, dt);
        step.ok().filter(|step| step.skipped > 0)?;
        squad.iter().find_map(|(entity, _, gaze)| Some((*entity, gaze.turn().skipped()?)))
    };

    let kind = |(_, _, gaze): &Member| (Arc::as_ptr(&gaze.rig), Arc::as_ptr(&gaze.config));
    let members = heads.iter_mut().map(|(entity, look, gaze)| (entity, look, gaze.into_inner()));
    let mut members: Vec<Member> = members.collect();
    members.sort_by_key(kind);
    let crowds = members.chunk_by_mut(|a, b| kind(a) == kind(b));
    let skipped = ComputeTaskPool::get_or_init(TaskPool::default).scope(|scope| {
        for squad in crowds.flat_map(|crowd| crowd.chunks_mut(SQUAD)) {
            scope.spawn(async { solve(squad) });
        }
    });
    for (entity, cause) in skipped.into_iter().flatten() {
        faults.raise(entity, format_args!("its head holds its last turn while {cause}"));
    }
}

pub(super) fn write(
    mut heads: Query<(Entity, &mut Gaze)>,
    mut transforms: Query<&mut Transform, Allow<Disabled>>,
    mut holders: Query<&mut MorphWeights>,
    mut commands: Commands,
    mut faults: Faults,
) {
    for (entity, gaze) in &mut heads {
        let gaze = gaze.into_inner();
        let written = gaze.joints.iter().zip(gaze.puppet.turned()).all(|(&joint, turned)| {
            transforms.get_mut(joint).map(|mut it| it.set_if_neq(from_core(turned))).is_ok()
        });
        if !written {
            let cause = "a joint of its head was despawned, or its scene was reloaded";
            faults.raise(entity, format_args!("{cause}; its head is looked for again"));
            let search = Search { damaged: Some(gaze.root) };
            commands.entity(entity).try_remove::<(Gaze, FoundHead)>().try_insert(search);
        } else if !gaze.morphs.is_empty() {
            let weights = gaze.face().morph_weights(gaze.rig.rig());
            for (slot, (_, weight)) in gaze.morphs.iter_mut().zip(weights) {
                slot.show(weight, &mut holders);
            }
        }
    }
}
