//! One step of each camera. It has the whole world, so that the game's scenery systems can run.

use bevy::prelude::*;
use rig_fight::{OperatorStep, Scene};

use super::clock::{Clock, Tick};
use super::lens::Planes;
use super::scenery::Sweeper;
use super::subjects::Watched;
use super::{FightCamera, FightSetup, FightState, FightView, Occluder};
use crate::fault;

type Parts = (
    &'static FightCamera,
    &'static mut FightSetup,
    &'static Watched,
    (&'static mut Planes, &'static mut Projection),
    &'static mut FightState,
    &'static mut FightView,
);

pub(super) fn step(
    world: &mut World,
    cameras: &mut QueryState<Entity, With<FightCamera>>,
    parts: &mut QueryState<Parts>,
) {
    for camera in Vec::from_iter(cameras.iter(world)) {
        step_one(world, parts, camera);
    }
}

fn step_one(world: &mut World, parts: &mut QueryState<Parts>, entity: Entity) {
    let &Clock { tick, rolls_back } = world.resource();
    let Ok((camera, setup, watched, mut lens, state, view)) = parts.get_mut(world, entity) else {
        return;
    };
    let is_preview = matches!(tick, Tick::Preview);
    if is_preview && view.has_begun {
        return;
    }
    // A preview or a replay is made on this copy, and leaves the picture alone.
    let mut operator = view.operator.clone();
    operator.setup = setup.shared.clone();
    setup.steering.give_to(&mut operator);
    operator.adopt(state.0);
    lens.0.agree(&mut lens.1, &mut operator);

    let (is_replay, watched) = (view.pace.is_replay(tick), watched.clone());
    let ((dt, speed), points) = (tick.dt_and_speed(), watched.points());
    let mut scene =
        Scene::new(&watched.subjects).points(&points).time_scale(camera.time_scale * speed);
    if let Some(aspect) = watched.aspect {
        scene = scene.aspect(aspect);
    }
    if rolls_back {
        scene = scene.placed(&watched.placed);
    }
    let (report, met) = Sweeper::lend(world, entity, &watched.bodies, |scenery| {
        if is_replay {
            operator.replay(&scene, scenery, dt);
            return None;
        }
        Some(operator.step(&scene, scenery, dt))
    });

    let Ok((_, mut setup, .., mut state, mut view)) = parts.get_mut(world, entity) else { return };
    view.met.extend(met);
    if !is_preview {
        (state.0, setup.orbit) = (operator.state(), operator.orbit);
    }
    let Some(report) = report else { return };
    let unfaded = report.unfaded.and_then(|id| view.occluder(id));
    let (cut, sides, occluders) = view.take_in(entity, tick, operator, report);
    world.write_message_batch(cut);
    world.write_message_batch(sides);
    world.write_message_batch(occluders);
    warn(world, entity, &report, unfaded);
}

fn warn(world: &mut World, camera: Entity, report: &OperatorStep, unfaded: Option<Occluder>) {
    if let Some(cause) = report.fault {
        fault::raise(world, Some(camera), cause);
    }
    if let Some(Occluder::Entity(level)) = unfaded {
        let message = "it hides a fighter, and is not faded because a fighter stands on it. Give \
            its walls a mesh of their own, or make it SolidScenery";
        fault::raise(world, Some(level), message);
    }
}
