//! Turning the camera by hand.

use fastrand::Rng;
use rig_fight::{
    Framing, Player, Preset, Scene, Scenery, Stick, Subject,
    rig_math::{Vec3, angle},
};

use crate::{driven::*, fights::*, genre::*, track::*, worlds::World};

fn preset(seed: u64) -> Preset {
    Preset::ALL[seed as usize % Preset::ALL.len()]
}

#[test]
fn it_turns_by_what_it_is_given_in_play_and_in_a_pause() {
    for seed in 0..120 {
        let (rng, hz) = (&mut Rng::with_seed(seed), rate(seed));
        let (feet, mut operator) = (apart(between(rng, 1.0, 8.0)), operator(preset(seed)));
        let (subjects, turn) =
            (feet.map(Subject::fighter), [between(rng, -3.1, 3.1), between(rng, -0.4, 0.1)]);
        let scene = Scene::new(&subjects).time_scale(f32::from(seed / 6 % 2 == 0));
        let before = step_in(&mut operator, &scene, feet, 1.0 / hz);
        operator.orbit.hold(turn[0], turn[1]);
        let frames = Vec::from_iter(
            (0..2 * hz as u32).map(|_| step_in(&mut operator, &scene, feet, 1.0 / hz)),
        );
        assert!(cuts(&frames) == 0 && frames.iter().all(Frame::shows_both), "seed {seed}");
        assert!(largest(yaw_accelerations(&frames, hz)) < 6000.0, "seed {seed}");
        let [from, to] = [before, frames[frames.len() - 1]].map(|frame| frame.angles());
        assert!(angle::smallest_difference(from[0] + turn[0], to[0]) < 0.01, "seed {seed}");
        assert!((from[1] + turn[1] - to[1]).abs() < 0.03, "seed {seed}");
    }
}

#[test]
fn however_it_is_turned_the_fighters_are_framed_and_the_stage_holds() {
    let lost = (0..24).map(|seed| {
        let (rng, hz, is_open) = (&mut Rng::with_seed(seed), rate(seed), seed < 12);
        let world = if is_open { World::default() } else { World::random(seed) };
        let (mut operator, mut scenery) = (operator(preset(seed)), Scenery::default());
        scenery.solid = (!is_open).then_some(&world);
        let (ticks, mut speed, mut lost) =
            (resampled(&match_in(&world, seed)[..1500], hz), [0.0; 2], 0);
        for (index, tick) in ticks.iter().enumerate() {
            if index % hz as usize == 0 {
                speed = [between(rng, -3.0, 3.0), between(rng, -2.0, 2.0)];
            }
            operator.orbit.turn(speed[0] / hz, speed[1] / hz);
            let subjects = tick.feet.map(Subject::fighter);
            let step = operator.step(
                &Scene::new(&subjects).time_scale(tick.time_scale),
                scenery,
                1.0 / hz,
            );
            let view = operator.view(1.0).unwrap();
            assert!(world.gap(view.eye) > 0.1 && view.right().y.abs() < 1e-4, "seed {seed}");
            let is_shown = tick.feet.iter().all(|&feet| room(&view, feet, 1.0) >= 0.0);
            assert!(
                is_shown || (!is_open && step.fight.camera.framing == Framing::Failed),
                "seed {seed} {index}"
            );
            lost += usize::from(!is_shown);
        }
        100.0 * lost as f32 / ticks.len() as f32
    });
    assert_under(
        "% of ticks on a stage that are out of the picture",
        lost.sum::<f32>() / 12.0,
        1.0,
    );
}

#[test]
fn it_drifts_back_once_let_go_but_not_in_a_pause_nor_in_an_arena() {
    for (preset, time_scale, returns) in
        [(Preset::Duel, 1.0, true), (Preset::Duel, 0.0, false), (Preset::Arena, 1.0, false)]
    {
        let (mut operator, subjects) = (operator(preset), apart(3.0).map(Subject::fighter));
        let scene = Scene::new(&subjects).time_scale(time_scale);
        let first = step_in(&mut operator, &scene, apart(3.0), TICK);
        operator.orbit.turn(2.0, -0.3);
        let frames =
            Vec::from_iter((0..420).map(|_| step_in(&mut operator, &scene, apart(3.0), TICK)));
        assert!(frames[29].degrees_from(first.angles()[0] + 2.0) < 0.5, "it waits first");
        assert_eq!(operator.orbit.angles(), if returns { [0.0; 2] } else { [2.0, -0.3] });
        assert_eq!(gap(&first.view, &frames[419].view).0 < 0.2, returns);
    }
}

#[test]
fn a_hit_stop_still_freezes_a_camera_that_has_been_turned() {
    let mut operator = operator(Preset::Arena);
    operator.orbit.hold(0.5, 0.0);
    let feet =
        run(&mut operator, 60.0, 3.0, |_, t| apart(2.0).map(|feet| feet + Vec3::x() * 4.0 * t))
            [180]
            .fighters;
    let subjects = feet.map(Subject::fighter);
    let frozen = [(); 12]
        .map(|()| step_in(&mut operator, &Scene::new(&subjects).time_scale(0.0), feet, TICK));
    assert!(gap(&frozen[0].view, &frozen[11].view).0 < 1e-3);
}

#[test]
fn a_rollback_leaves_it_alone_and_a_new_round_undoes_it() {
    let (mut straight, mut rolled) = (operator(Preset::Duel), operator(Preset::Duel));
    let (subjects, mut states) = (apart(3.0).map(Subject::fighter), Vec::new());
    for tick in 0..90 {
        states.push(rolled.state());
        if tick > 7 {
            rolled.restore(states[tick - 7]);
            (0..7)
                .for_each(|_| _ = rolled.replay(&Scene::new(&subjects), Scenery::default(), TICK));
        }
        let [a, b] = [&mut straight, &mut rolled].map(|operator| {
            operator.orbit.turn(0.03, 0.0);
            step(operator, apart(3.0), TICK).view
        });
        let (metres, degrees) = gap(&a, &b);
        assert!(metres < 0.3 && degrees < 1.0, "tick {tick}: {metres} m, {degrees}°");
    }
    rolled.reset(apart(3.0)[0], apart(3.0)[1]);
    let fresh = step(&mut operator(Preset::Duel), apart(3.0), TICK);
    assert_eq!(step(&mut rolled, apart(3.0), TICK).view, fresh.view);
}

#[test]
fn the_stick_turns_with_a_side_view() {
    let mut operator = operator(Preset::Arena);
    for quarter in 0..4 {
        operator.orbit.hold(1.5 * quarter as f32, 0.0);
        let view = run(&mut operator, 60.0, 1.0, |_, _| apart(4.0))[60].view;
        let command = operator.command(Player::One, Stick::new(1, 0));
        let way = Vec3::from(command.walk_world) + Vec3::from(command.sidestep_world);
        assert!(way.dot(&view.right()) > 0.95, "{quarter}");
    }
}

#[test]
fn an_angle_that_is_not_finite_changes_nothing() {
    let mut operator = operator(Preset::Duel);
    operator.orbit.hold(0.5, 0.1);
    let before = operator.orbit;
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        operator.orbit.hold(bad, 0.0);
        operator.orbit.turn(0.1, bad);
        let subjects = apart(2.0).map(Subject::fighter);
        let step = Rig::new().camera.step(
            &Rig::new().config,
            &Scene::new(&subjects).orbit(0.0, bad),
            TICK,
        );
        assert_eq!((operator.orbit, step.skipped), (before, Some(rig_fight::Skipped::Yaw)));
    }
}
