//! One step of each camera. It has the whole world, so that the game's scenery systems can run.

use std::cell::RefCell;

use bevy::prelude::*;
use rig_fight::{
    Fight, FightStep, Scene, ShotPoint, Skipped, Stage, StageLayout, ViewSmoother, Viewpoint,
};

use super::clock::{Clock, Tick};
use super::scenery::Sweeper;
use super::subjects::Watched;
use super::{FightCamera, FightScenery, FightSetup, FightState, FightView, view};
use crate::fault;

type Parts = (
    Entity,
    &'static FightCamera,
    &'static FightSetup,
    &'static Watched,
    Option<&'static FightScenery>,
    &'static FightState,
    &'static FightView,
);

/// A copy of what one camera's step reads.
struct Take {
    entity: Entity,
    time_scale: f32,
    viewpoint: Viewpoint,
    setup: FightSetup,
    watched: Watched,
    scenery: FightScenery,
    fight: Fight,
}

pub(super) fn step(world: &mut World, cameras: &mut QueryState<Parts>) {
    let tick = world.resource::<Clock>().tick;
    let mut takes = Vec::new();
    for (entity, camera, setup, watched, scenery, state, view) in cameras.iter(world) {
        if matches!(tick, Tick::Preview) && view.has_begun() {
            continue;
        }
        takes.push(Take {
            entity,
            time_scale: camera.time_scale,
            viewpoint: if camera.opposite { Viewpoint::Opposite } else { Viewpoint::Canonical },
            setup: setup.clone(),
            watched: watched.clone(),
            scenery: scenery.copied().unwrap_or_default(),
            fight: state.0,
        });
    }
    for mut take in takes {
        let report = take.step(world, tick);
        // Fighters who are gone have had their own warning.
        if let Some(cause) = report.camera.skipped.filter(|&cause| cause != Skipped::NoSubjects) {
            fault::raise(world, Some(take.entity), format_args!("the camera holds still: {cause}"));
        }
        if let Some(cause) = report.camera.shot_fault {
            fault::raise(world, Some(take.entity), cause);
        }
        if let Some(mut state) = world.get_mut::<FightState>(take.entity)
            && !matches!(tick, Tick::Preview)
        {
            state.0 = take.fight;
        }
        let smooth = |world: &mut World, smoother: &mut ViewSmoother| {
            let (config, camera) = (take.setup.config(), &take.fight.camera);
            take.on_stage(world, |stage| smoother.step_within(config, camera, stage, tick.real_s()))
        };
        view::take_in(world, take.entity, tick, &take.fight, &report, smooth);
    }
}

impl Take {
    fn step(&mut self, world: &mut World, tick: Tick) -> FightStep {
        let (Self { setup, watched, .. }, mut fight) = (&*self, self.fight);
        let points = watched.points.iter();
        let points: Vec<_> = points
            .map(|(fighter, name, at)| ShotPoint::new(*fighter, name.as_str(), *at))
            .collect();
        let scene = Scene::new(&watched.subjects)
            .shots(setup.shots())
            .points(&points)
            .viewpoint(self.viewpoint)
            .time_scale(self.time_scale * tick.speed());
        let scene = watched.aspect.map_or(scene, |aspect| scene.aspect(aspect));
        let report = self.on_stage(world, |stage| {
            fight.step(setup.rules(), setup.config(), &scene.stage(stage), tick.real_s())
        });
        self.fight = fight;
        report
    }

    /// Calls `work` with the stage, to which the game's own scenery is added.
    fn on_stage<T>(&self, world: &mut World, work: impl FnOnce(&Stage<'_>) -> T) -> T {
        let world = &RefCell::new(world);
        let [solid, fading] = [self.scenery.solid, self.scenery.fading]
            .map(|system| system.map(|system| Sweeper { world, camera: self.entity, system }));
        let mut stage = self.setup.stage().map_or(Stage::open(), StageLayout::stage);
        if let Some(solid) = &solid {
            stage = stage.keep_out_of(solid);
        }
        if let Some(fading) = &fading {
            stage = stage.fade(fading);
        }
        work(&stage)
    }
}
