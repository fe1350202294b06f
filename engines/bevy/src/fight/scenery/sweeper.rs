//! The driver's sweeps, answered in the middle of a camera's step.

use std::cell::RefCell;

use bevy::ecs::entity::EntityHashSet;
use bevy::prelude::*;
use rig_fight::{Hit, Scenery};

use super::nearby::Nearby;
use super::survey::Survey;
use super::{Ball, FightScenery, Touch};
use crate::fight::body::Body;

/// What a sweep is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Solid,
    Fading,
}

pub(crate) struct Sweeper<'a> {
    world: &'a mut World,
    camera: Entity,
    own: FightScenery,
    nearby: Nearby<'a>,
    met: EntityHashSet,
}

impl Sweeper<'_> {
    /// Calls `work` with the scenery of `camera`. Gives its result, and the entities that it met.
    pub(in crate::fight) fn lend<T>(
        world: &mut World,
        camera: Entity,
        bodies: &[Body],
        work: impl FnOnce(Scenery<'_>) -> T,
    ) -> (T, EntityHashSet) {
        world.resource_scope(|world, survey: Mut<Survey>| {
            let (survey, own) = (survey.into_inner(), world.get(camera).copied());
            let own: FightScenery = own.unwrap_or_default();
            let has_solid = own.solid.is_some() || survey.solids(world).next().is_some();
            let has_fading = own.fading.is_some() || survey.has_meshes(world);
            let nearby = Nearby::new(survey, world, camera, bodies);
            let sweeper = RefCell::new(Sweeper { world, camera, own, nearby, met: default() });
            let [solid, fading] = [Kind::Solid, Kind::Fading].map(|kind| {
                let sweeper = &sweeper;
                move |from: [f32; 3], to: [f32; 3], radius_m: f32, report: &mut dyn FnMut(Hit)| {
                    sweeper.borrow_mut().sweep(kind, [from, to].map(Vec3::from), radius_m, report);
                }
            });
            let mut scenery = Scenery::default();
            scenery.solid = has_solid.then_some(&solid);
            scenery.fading = has_fading.then_some(&fading);
            (work(scenery), sweeper.into_inner().met)
        })
    }

    fn sweep(
        &mut self,
        kind: Kind,
        [from, to]: [Vec3; 2],
        radius_m: f32,
        report: &mut dyn FnMut(Hit),
    ) {
        let Ok((direction, distance_m)) = Dir3::new_and_length(to - from) else { return };
        let ball = Ball { origin: from, direction, distance_m, radius_m };
        let mut found = |touch: Touch| {
            self.met.insert(touch.entity);
            report(Hit::new(touch.distance_m / distance_m, touch.entity.to_bits()));
        };
        let system = if kind == Kind::Solid { self.own.solid } else { self.own.fading };
        if system.is_none() || kind == Kind::Solid {
            self.nearby.sweep(self.world, kind, &ball, &mut found);
        }
        match system.map(|system| self.world.run_system_with(system, ball)) {
            Some(Ok(touches)) => touches.into_iter().for_each(found),
            Some(Err(error)) => {
                let message = format_args!("its scenery is left out: {error}");
                crate::fault::raise(self.world, Some(self.camera), message);
            }
            None => {}
        }
    }
}
