//! What the camera promises on any solid stage, over generated ones, at 30 to 240 Hz.

use std::f32::consts::TAU;

use fastrand::Rng;
use rig_fight::{
    Framing, Operator, Scene, Scenery, Stage, Subject, View, ViewSmoother,
    rig_math::{Vec3, ground, rotation},
};

use crate::{fights::*, genre::*, track::*, worlds::*};

/// Films in `world`: as a layout for an odd seed, if one can hold it, or else as a game's scenery.
pub(crate) fn on_stage<T>(world: &World, seed: u64, film: impl FnOnce(Rig<'_>) -> T) -> T {
    let layout = world.layout(false).filter(|_| seed % 2 == 1);
    let stage = layout.as_ref().map_or(Stage::open().keep_out_of(world), |layout| layout.stage());
    film(Rig { stage: Some(&stage), ..Rig::new() })
}

fn play(world: &World, seed: u64) -> Vec<Frame> {
    let ticks = resampled(&match_in(world, seed), rate(seed));
    on_stage(world, seed, |mut rig| rig.play_at(rate(seed), &ticks))
}

/// The way of two fighters from the middle of `world` to a place in it, at 3 m/s.
pub(crate) fn walk(world: &World, seed: u64) -> Vec<Pair> {
    let rng = &mut Rng::with_seed(seed);
    let [middle, half] = [[0.0, 8.0], [0.4, 2.5]]
        .map(|[least, most]| ground::direction(between(rng, 0.0, TAU)) * between(rng, least, most));
    let steps = (middle.norm() / 3.0 * rate(seed)) as usize + 1;
    let mut feet = [half, -half].map(|feet| feet * 0.5);
    let step = |_| {
        feet = feet.map(|feet| feet + middle / steps as f32);
        feet = [feet[0] + half * 0.5 / steps as f32, feet[1] - half * 0.5 / steps as f32];
        feet = feet.map(|feet| world.keep_out(feet));
        feet.map(|feet| feet + Vec3::y() * world.slope.dot(&feet))
    };
    (0..steps).map(step).collect()
}

/// Whether both heads can be seen from anywhere up to 36° aside, 68° up and two thirds of the way in.
pub(crate) fn has_a_view(world: &World, frame: &Frame) -> bool {
    let middle = (frame.fighters[0] + frame.fighters[1]) * 0.5 + Vec3::y() * 0.9;
    let booms = (-3..=3)
        .flat_map(|turn| (0..6).flat_map(move |up| (0..6).map(move |near| [turn, up, near])));
    booms.map(|boom| boom.map(|step| step as f32)).any(|[turn, up, near]| {
        let yaw = frame.camera.yaw() + (12.0 * turn).to_radians();
        let way =
            rotation::from_yaw_pitch_roll(yaw, -(8.0 + 12.0 * up).to_radians(), 0.0) * Vec3::z();
        let eye = middle + way * frame.camera.distance() * (1.0 - 0.13 * near);
        world.gap(eye) > 0.3 && !world.hides_a_head(eye, frame.fighters)
    })
}

pub(crate) fn travel(frames: &[Frame]) -> f32 {
    largest(frames.iter().map(|frame| gap(&frame.view, &frames[0].view).0))
}

#[test]
fn still_fighters_cause_no_cut_and_are_seen_from_a_settled_camera() {
    for seed in 0..600 {
        let (world, hz) = (World::random(seed / 2), rate(seed));
        let place = *walk(&world, seed).last().unwrap();
        let frames = on_stage(&world, seed, |mut rig| rig.run(hz, 3.0, |_| place));
        let late = &frames[(2.0 * hz) as usize..];
        assert!(cuts(&frames) == 0 && travel(late) < 0.01, "seed {seed}");
        assert!(
            !world.hides_a_head(late[0].view.eye, place) || !has_a_view(&world, &late[0]),
            "seed {seed}"
        );
    }
}

/// The open stage's camera is still coming slowly back in by then, so that much is allowed.
#[test]
fn it_settles_within_two_seconds_of_a_walk_and_cuts_only_for_the_walk() {
    for seed in 0..300 {
        let (world, hz) = (World::random(seed / 2), rate(seed));
        let path = walk(&world, seed);
        let film = |mut rig: Rig<'_>| {
            path.iter().for_each(|&feet| _ = rig.step(feet, 1.0 / hz));
            rig.run(hz, 3.0, |_| path[path.len() - 1])
        };
        let (frames, open, late) =
            (on_stage(&world, seed, film), film(Rig::new()), (2.0 * hz) as usize);
        assert_eq!(cuts(&frames[(0.3 * hz) as usize..]), 0, "seed {seed}");
        assert!(travel(&frames[late..]) < 0.05 + 1.5 * travel(&open[late..]), "seed {seed}");
        let last = &frames[late];
        assert!(
            !world.hides_a_head(last.view.eye, last.fighters) || !has_a_view(&world, last),
            "seed {seed}"
        );
    }
}

#[test]
fn among_pillars_a_head_is_seldom_hidden_and_never_for_long() {
    let figures = (0..30).map(|seed| {
        let (world, hz) = (World::of_pillars(seed), rate(seed));
        let frames = play(&world, seed);
        let sweeps = world.sweeps.get() as f32 / frames.len() as f32;
        let hidden = frames.iter().map(|frame| world.hides_a_head(frame.view.eye, frame.fighters));
        let hidden: Vec<_> = hidden.collect();
        let spells = || hidden.split(|is_hidden| !is_hidden).map(|spell| spell.len() as f32);
        assert!(frames.iter().all(Frame::shows_true_sides), "seed {seed}");
        // One cut is the second round's.
        let (share, cuts) =
            (100.0 * spells().sum::<f32>() / frames.len() as f32, cuts(&frames) - 1);
        [share, largest(spells()) / hz, cuts as f32, worst_jolt(&frames, hz), sweeps]
    });
    let figures: Vec<_> = figures.collect();
    let mean = |index: usize| figures.iter().map(|figure| figure[index]).sum::<f32>() / 30.0;
    assert_under("% of all ticks hidden", mean(0), 1.5);
    // Only every other match has a game's own sweep.
    assert_under("sweeps a step", 2.0 * mean(4), 30.0);
    let limits = [(1, "longest hidden in s", 0.3), (2, "cuts in a minute", 3.5), (3, "jolt", 50.0)];
    for (index, what, limit) in limits {
        assert_under(what, largest(figures.iter().map(|figure| figure[index])), limit);
    }
}

#[test]
fn it_looks_over_a_low_ring() {
    let shares = (0..10).map(|seed| {
        let frames = play(&World::ring([8, 8, 24][seed as usize % 3], 1.25), seed);
        let steep = frames.iter().filter(|frame| frame.angles()[1] < -35f32.to_radians());
        100.0 * steep.count() as f32 / frames.len() as f32
    });
    assert_under("% of ticks steeper than 35°", largest(shares), 4.0);
}

#[test]
fn framed_means_that_both_heads_are_in_sight_and_in_the_picture() {
    let mut failures = 0;
    for seed in 0..20 {
        let world = World::random(seed / 2);
        for frame in play(&world, seed) {
            let is_seen = !world.hides_a_head(frame.view.eye, frame.fighters) && frame.shows_both();
            assert!(is_seen || frame.step.framing == Framing::Failed, "seed {seed}");
            failures += usize::from(!is_seen);
        }
    }
    assert!(failures > 0, "some stage should be too much for it");
}

/// Player two's moves arrive this many ticks late, and are taken to carry on until then.
const DEPTH: usize = 7;

#[test]
fn the_eye_is_never_in_anything_solid_with_shake_between_ticks_or_through_a_rollback() {
    for seed in 0..20 {
        let (world, dt) = (World::random(seed / 2), 1.0 / rate(seed));
        let (mut operator, mut scenery) = (Operator::default(), Scenery::default());
        match world.layout(false).filter(|_| seed % 2 == 1) {
            Some(layout) => operator.setup.stage = layout,
            None => scenery.solid = Some(&world),
        }
        let assert_clear = |view: View| {
            let is_clear = near_corners(&view).into_iter().all(|corner| world.gap(corner) > 0.0);
            assert!(is_clear && world.gap(view.eye) > 0.1, "seed {seed}: {view:?}");
        };
        // The same guesses go to a plain camera, and a smoother that is not given the stage.
        let (mut confirmed, mut smoother) = (operator.state(), ViewSmoother::new());
        let ticks = resampled(&match_in(&world, seed), rate(seed));
        on_stage(&world, seed, |mut rig| {
            for (index, known) in ticks.windows(DEPTH + 2).take(900).enumerate() {
                operator.restore(confirmed);
                if index % 40 == 0 {
                    let kick = rig.camera.view(1.0).forward() * -0.3;
                    operator.add_trauma(1.0);
                    operator.add_impulse(kick);
                    rig.camera.add_trauma(1.0);
                    rig.camera.add_impulse(kick);
                }
                operator.replay(&Scene::new(&known[1].feet.map(Subject::fighter)), scenery, dt);
                rig.step(known[1].feet, dt);
                confirmed = operator.state();
                let (mut guess, mut p2) = (rig, known[1].feet[1]);
                for (ahead, tick) in (1..).zip(&known[2..]) {
                    p2 = world.keep_out(p2 + ground::flatten(known[1].feet[1] - known[0].feet[1]));
                    let feet = [tick.feet[0], at(p2.x, tick.feet[1].y, p2.z)];
                    let subjects = feet.map(Subject::fighter);
                    guess.step(feet, dt);
                    match ahead == DEPTH {
                        true => _ = operator.step(&Scene::new(&subjects), scenery, dt),
                        false => _ = operator.replay(&Scene::new(&subjects), scenery, dt),
                    }
                }
                smoother.step(&guess.config, &guess.camera, dt);
                for t in [0.0, 0.3, 0.7, 1.0] {
                    let views = [operator.view(t).unwrap(), smoother.view(t), guess.camera.view(t)];
                    views.into_iter().for_each(assert_clear);
                }
            }
        });
    }
}

#[test]
fn beside_a_pillar_it_settles_with_both_in_sight_or_says_that_it_cannot() {
    let cases = [
        ([0.0, 2.0, 0.3], [at(-1.25, 0.0, 1.5), at(0.75, 0.0, 1.5)], true),
        ([1.68, 2.0, 0.5], apart(5.0), true),
        ([1.0, 0.0, 0.9], apart(2.0), false),
    ];
    for (seed, (pillar, feet, is_seen)) in (0..6).zip(cases.into_iter().cycle()) {
        let world = World { pillars: vec![pillar], ..World::default() };
        let frames = on_stage(&world, seed, |mut rig| rig.run(60.0, 10.0, |_| feet));
        assert!(cuts(&frames) == 0 && travel(&frames) < 0.01);
        let Frame { step, view, .. } = frames[600];
        assert_eq!([world.hides_a_head(view.eye, feet), step.hidden], [!is_seen; 2]);
        assert_eq!(step.framing == Framing::Failed, !is_seen);
    }
}

#[test]
fn a_low_wall_before_the_fighters_is_looked_over() {
    for (seed, height) in (0..12).map(|seed| (seed, 0.9 + 0.1 * (seed / 2) as f32)) {
        let walls = vec![[-9.0, -9.0], [9.0, -9.0], [9.0, 1.5], [-9.0, 1.5]];
        let world = World { walls, wall_height: Some(height), ..World::default() };
        let frame = on_stage(&world, seed, |mut rig| rig.run(60.0, 1.0, |_| apart(2.0))[60]);
        assert!(frame.angles()[1] > -35f32.to_radians() && frame.view.eye.z > 1.5, "{height} m");
        let hips = frame.fighters.map(|feet| feet + Vec3::y() * 0.9);
        assert!(
            hips.iter().all(|&hips| world.between(frame.view.eye, hips).is_empty()),
            "{height} m"
        );
    }
}
