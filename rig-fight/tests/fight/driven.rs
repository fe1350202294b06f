//! Runs a fight through an operator, and gives the frames that `track` measures.

use rig_fight::{Operator, Player, Preset, Scene, Scenery, ShotLibrary, Subject};

use crate::track::*;

/// An operator with the standard shots.
pub(crate) fn operator(preset: Preset) -> Operator {
    let mut operator = Operator::default();
    operator.setup.shots = ShotLibrary::standard();
    take_on(&mut operator, preset);
    operator
}

pub(crate) fn take_on(operator: &mut Operator, preset: Preset) {
    let Rig { rules, config, .. } = Rig::of(preset);
    (operator.setup.rules, operator.setup.config) = (rules, config);
}

/// One step of `scene`, whose first two subjects are `fighters`.
pub(crate) fn step_in(
    operator: &mut Operator,
    scene: &Scene<'_>,
    fighters: Pair,
    dt: f32,
) -> Frame {
    let step = operator.step(scene, Scenery::default(), dt).fight;
    let (camera, view) = (operator.state().fight().camera, operator.view(1.0).unwrap());
    let (side, crossing) = (operator.side(Player::One), step.axis.crossing);
    Frame { fighters, crossing, side, step: step.camera, view, camera }
}

pub(crate) fn step(operator: &mut Operator, fighters: Pair, dt: f32) -> Frame {
    step_in(operator, &Scene::new(&fighters.map(Subject::fighter)), fighters, dt)
}

/// Steps for so many seconds. Before each step, `path` is given the operator and the time.
pub(crate) fn run(
    operator: &mut Operator,
    hz: f32,
    seconds: f32,
    mut path: impl FnMut(&mut Operator, f32) -> Pair,
) -> Vec<Frame> {
    let tick = |tick: u32| {
        let fighters = path(operator, tick as f32 / hz);
        step(operator, fighters, 1.0 / hz)
    };
    (0..=(seconds * hz).round() as u32).map(tick).collect()
}
