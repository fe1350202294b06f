//! The camera that cuts for spectators.

use rig_fight::{Preset, Scene, Subject};

use crate::{driven::*, fights::*, genre::*, track::*, worlds::World};

/// The frames of a minute, and the name of the angle after each cut.
fn film(seed: u64, ticks: &[Tick]) -> (Vec<Frame>, Vec<String>) {
    let (mut operator, mut angles) = (operator(Preset::Broadcast), Vec::new());
    operator.seed = seed as u32;
    let aspect = [WIDE, 4.0 / 3.0, 21.0 / 9.0, 9.0 / 16.0][seed as usize % 4];
    let frames = Vec::from_iter(ticks.iter().map(|tick| {
        let subjects = tick.feet.map(Subject::fighter);
        let scene = Scene::new(&subjects).aspect(aspect).time_scale(tick.time_scale);
        let frame = step_in(&mut operator, &scene, tick.feet, 1.0 / rate(seed));
        angles.extend(operator.current_shot().filter(|_| frame.step.cut).map(String::from));
        frame
    }));
    (frames, angles)
}

fn ticks(seed: u64) -> Vec<Tick> {
    let (hz, mut path) =
        (rate(seed), random(seed, Style { separation: [0.7, 15.0], ..Style::CALM }));
    let tick = |tick: u32| Tick { feet: path(tick as f32 / hz), time_scale: 1.0, reset: false };
    match seed % 3 {
        0 => (0..60 * hz as u32).map(tick).collect(),
        _ => resampled(&match_in(&World::default(), seed)[..1800], hz),
    }
}

#[test]
fn it_cuts_among_three_angles_and_shows_both_on_their_true_sides() {
    let rates = Vec::from_iter((0..60).map(|seed| {
        let ((frames, angles), hz) = (film(seed, &ticks(seed)), rate(seed));
        assert!(frames.iter().all(Frame::shows_both), "seed {seed}");
        // As from the side, the screen may trail a diagonal jump.
        let is_grounded = |frame: &&Frame| frame.fighters.iter().all(|feet| feet.y == 0.0);
        let untrue = || frames.split(Frame::shows_true_sides);
        assert!(untrue().all(|spell| spell.len() as f32 <= 0.25 * hz), "seed {seed}");
        assert_eq!(untrue().flatten().filter(is_grounded).count(), 0, "seed {seed}");
        assert!(frames.iter().all(|frame| frame.view.eye.y > 0.15), "seed {seed}");
        let holds =
            Vec::from_iter(frames.split(|frame| frame.step.cut).map(|hold| hold.len() as f32 / hz));
        assert!(holds[..holds.len() - 1].iter().all(|&hold| hold >= 1.5), "seed {seed}: {holds:?}");
        assert!(angles.windows(2).all(|pair| pair[0] != pair[1]), "seed {seed}");
        assert!(
            ["wide", "close", "low"].iter().all(|it| angles.contains(&it.to_string())),
            "seed {seed}"
        );
        assert!(
            largest(yaw_accelerations(&frames, hz)) < 6000.0,
            "seed {seed} {}",
            largest(yaw_accelerations(&frames, hz))
        );
        // A smaller change reads as a glitch.
        for pair in frames.windows(2).filter(|pair| pair[1].step.cut) {
            assert!(gap(&pair[0].view, &pair[1].view).1 > 8.0, "seed {seed}");
        }
        cuts(&frames) as f32 * 60.0 * hz / frames.len() as f32
    }));
    assert_under("cuts a minute", largest(rates.iter().copied()), 30.0);
    assert_under("the same, negated", largest(rates.iter().map(|rate| -rate)), -6.0);
}

#[test]
fn the_seed_decides_the_cuts_and_a_pause_has_none() {
    let still = vec![Tick { feet: apart(2.0), time_scale: 1.0, reset: false }; 3600];
    assert_eq!(film(1, &still).1, film(1, &still).1);
    assert_ne!(film(1, &still).1, film(21, &still).1);
    assert!(film(1, &vec![Tick { time_scale: 0.0, ..still[0] }; 3600]).1.is_empty());
}

#[test]
fn frequent_throws_leave_it_time_to_cut() {
    let frames = run(&mut operator(Preset::Broadcast), 60.0, 60.0, |operator, t| {
        if t % 4.0 == 0.0 {
            operator.cue("throw", rig_fight::Player::One).unwrap();
        }
        apart(2.0)
    });
    assert!((6..=30).contains(&cuts(&frames)), "{}", cuts(&frames));
}

#[test]
fn a_steep_one_keeps_both_however_it_is_tipped() {
    for (top_down_deg, pitch) in [(60.0, 0.01), (55.0, -0.01), (40.0, -0.5), (0.0, 0.3)] {
        let (mut operator, mut settings) =
            (operator(Preset::Broadcast), Preset::Broadcast.camera());
        settings.top_down_deg = top_down_deg;
        operator.setup.config = settings.validate().unwrap();
        let frames = run(&mut operator, 60.0, 15.0, |operator, t| {
            operator.orbit.hold(0.0, pitch * f32::from(t > 1.0));
            apart(2.0)
        });
        assert!(
            frames.iter().all(Frame::shows_both) && worst_jolt(&frames, 60.0) < 30.0,
            "{top_down_deg}°"
        );
    }
}

#[test]
fn it_does_not_cut_under_a_shot_or_soon_after() {
    let mut operator = operator(Preset::Broadcast);
    run(&mut operator, 60.0, 2.5, |_, _| apart(2.0));
    operator.play_shot("ko", rig_fight::Player::One).unwrap();
    let frames = run(&mut operator, 60.0, 4.5, |_, _| apart(2.0));
    assert!(frames[0].step.cut && cuts(&frames) == 1);
}
