//! Scenery that fades.

use std::collections::HashMap;

use rig_fight::{Framing, Hit, Operator, Scene, Scenery, Stage, Subject, rig_math::Vec3};

use crate::{genre::*, track::*, worlds::*};

fn weights(frame: &Frame) -> HashMap<u64, f32> {
    frame.camera.fades().map(|fade| (fade.id, fade.weight)).collect()
}

#[test]
fn it_keeps_the_open_path_and_each_piece_fades_before_it_hides_anyone_with_no_flicker() {
    let (mut hidden, mut late, mut sweeps) = (0, 0, 0f32);
    for seed in 0..20 {
        let (world, hz) =
            (World { ceiling: None, slope: Vec3::zeros(), ..World::random(seed) }, rate(seed));
        let (ticks, stage) = (resampled(&match_in(&world, seed), hz), Stage::open().fade(&world));
        let frames = Rig { stage: Some(&stage), ..Rig::new() }.play_at(hz, &ticks);
        sweeps = sweeps.max(world.sweeps.get() as f32 / frames.len() as f32);
        let open = Rig::new().play_at(hz, &ticks);
        assert!(
            frames
                .iter()
                .zip(open)
                .all(|(a, b)| a.view == b.view && a.step.framing == b.step.framing)
        );

        // When each piece last began to fade.
        let mut began = HashMap::new();
        for (tick, pair) in frames.windows(2).enumerate() {
            let ([before, now], frame) = ([0, 1].map(|at| weights(&pair[at])), &pair[1]);
            assert!(!now.contains_key(&GROUND), "seed {seed}");
            for id in frame
                .fighters
                .iter()
                .flat_map(|feet| world.between(frame.view.eye, feet + Vec3::y() * 1.6))
            {
                assert!(now[&id] > 0.0 && frame.step.occluders().contains(&id), "seed {seed}");
                (hidden, late) = (hidden + 1, late + u32::from(now[&id] < 0.5));
            }
            for &id in before.keys().chain(now.keys()).filter(|_| !frame.step.cut) {
                let [from, to] =
                    [&before, &now].map(|weights| weights.get(&id).copied().unwrap_or(0.0));
                assert!((0.0..=1.0).contains(&to) && (to - from).abs() * hz < 13.0, "seed {seed}");
                if to > from {
                    began.insert(id, tick);
                }
                let faded_s = began.get(&id).map_or(1.0, |began| (tick - began) as f32 / hz);
                assert!(to >= from || faded_s > 0.2, "seed {seed}: it flickers");
            }
        }
    }
    assert!(hidden > 10_000);
    assert_under("% of hiding at under half weight", 100.0 * late as f32 / hidden as f32, 1.0);
    assert_under("sweeps a step", sweeps, 30.0);
}

#[test]
fn a_pillar_that_walkers_pass_is_faded_in_time_and_then_comes_back() {
    for (hz, z) in RATES.into_iter().zip([0.8, 1.5, 3.0, 4.5, 5.7]) {
        let world = World { pillars: vec![[5.0, z, 0.3]], ..World::default() };
        let stage = Stage::open().fade(&world);
        let path = |t: f32| apart(2.0).map(|feet| feet + Vec3::x() * (3.0 * t));
        let frames = Rig { stage: Some(&stage), ..Rig::new() }.run(hz, 4.0, path);
        let mut hiding = frames
            .iter()
            .filter(|frame| world.hides_a_head(frame.view.eye, frame.fighters))
            .peekable();
        assert!(hiding.peek().is_some() && hiding.all(|frame| weights(frame)[&0] > 0.99), "{z}");
        assert!(weights(&frames[0]).is_empty() && weights(frames.last().unwrap()).is_empty());
    }
}

#[test]
fn a_level_that_is_one_mesh_is_not_faded_and_framing_says_that_it_hides_them() {
    let world = World { pillars: vec![[-0.7, 2.0, 0.5]], ..World::default() };
    let mesh = |from, to, radius, report: &mut dyn FnMut(Hit)| {
        rig_fight::Sweep::sweep(&world, from, to, radius, &mut |hit| {
            report(Hit::new(hit.fraction, 7))
        });
    };
    let stage = Stage::open().fade(&mesh);
    let jump = |t: f32| apart(2.0).map(|feet| feet + Vec3::y() * crate::fights::arc(3.0, t));
    for frame in (Rig { stage: Some(&stage), ..Rig::new() }).run(60.0, 2.0, jump) {
        assert!(weights(&frame).is_empty() && frame.step.occluders().is_empty());
        assert!(frame.step.hidden && frame.step.framing == Framing::Failed);
    }
}

#[test]
fn an_operators_weights_are_the_cameras_and_do_not_jump_at_a_rollback() {
    let world = World { pillars: vec![[-0.7, 2.0, 0.3]], ..World::default() };
    let (mut operator, mut scenery) = (Operator::default(), Scenery::default());
    scenery.fading = Some(&world);
    let (clear, mut last) = (apart(2.0).map(|feet| feet + Vec3::x() * 3.0), 0.0);
    let mut elsewhere = operator.clone();
    for tick in 0..200 {
        let step = |operator: &mut Operator, feet: Pair| {
            operator.step(&Scene::new(&feet.map(Subject::fighter)), scenery, TICK)
        };
        if tick == 100 {
            assert_eq!(last, 1.0);
            operator.restore(elsewhere.state());
        }
        step(&mut elsewhere, clear);
        assert!(!step(&mut operator, if tick < 100 { apart(2.0) } else { clear }).cut);
        let weight = operator.fades().map(|fade| fade.weight).sum::<f32>();
        assert!(
            tick == 0 || (weight - std::mem::replace(&mut last, weight)).abs() < 0.45 || tick == 1
        );
        last = weight;
    }
    assert_eq!(operator.fades().count(), 0);
}

#[test]
fn a_wall_that_is_only_jumped_over_stays_faded() {
    let walls = vec![[-9.0, 0.6], [9.0, 0.6], [9.0, -9.0], [-9.0, -9.0]];
    let world = World { walls, wall_height: Some(1.9), ..World::default() };
    let stage = Stage::open().fade(&world);
    let frames = Rig { stage: Some(&stage), ..Rig::new() }.run(60.0, 1.5, |t| {
        [at(-1.0, 0.0, 0.0), at(1.0, (8.0 * t).min(2.6), (4.0 * t - 1.2).clamp(0.0, 0.6))]
    });
    assert!(frames.iter().all(|frame| weights(frame).get(&0) == Some(&1.0)));
}

#[test]
fn an_operator_that_joins_late_has_the_fades_of_the_state_it_is_given() {
    let (world, mut operator) =
        (World { pillars: vec![[-0.7, 2.0, 0.4]], ..World::default() }, Operator::default());
    operator.setup.stage = world.layout(true).unwrap();
    operator.step(&Scene::new(&apart(2.0).map(Subject::fighter)), Scenery::default(), TICK);
    let mut late = Operator::new(operator.setup.clone());
    late.restore(operator.state());
    assert!(late.fades().count() == 1 && late.fades().eq(operator.fades()));
}
