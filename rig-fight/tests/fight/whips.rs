//! Jumps in what the camera follows, which it must hide.

use std::f32::consts::PI;

use fastrand::Rng;
use rig_fight::{
    CameraConfig, FightCamera, Preset, Scene, Subject,
    rig_math::{Vec3, angle, ground},
};

use crate::{fights::*, genre::*, track::*};

/// A clinch that turns and parts, a landing on the opponent, or a jump at any angle to the line.
fn tussle(seed: u64) -> impl Fn(f32) -> Pair {
    let rng = &mut Rng::with_seed(seed);
    let ([a, b, c, d], way) = ([(); 4].map(|()| rng.f32()), between(rng, -PI, PI));
    move |t| {
        let ramp = |from: f32, span: f32| ((t - from) / span).clamp(0.0, 1.0);
        let flight = 0.5 + 0.7 * a;
        match seed % 3 {
            0 => {
                let closed = 1.2 - (0.8 + 0.3 * b) * ramp(0.2, 0.4);
                let gap = closed + (0.5 + c) * ramp(0.7 + flight, 0.15 + 0.5 * d);
                let [p1, _] = circling(0.5 * gap, way * ramp(0.7, flight));
                [p1, -p1]
            }
            1 => {
                let over = at(
                    2.0 * ramp(0.2, 0.85 * flight) - 2.0,
                    arc(1.0 + b, ramp(0.2, flight)),
                    0.2 * c,
                );
                let pushed = (0.7 + 0.5 * c) * ramp(0.2 + 0.85 * flight, 0.1 + 0.2 * d);
                [over + ground::direction(way) * pushed, Vec3::zeros()]
            }
            _ => {
                let (from, to) =
                    (at(-1.0 - 1.5 * b, 0.0, 0.0), ground::direction(way) * (0.7 + 1.5 * c));
                let flown = ramp(0.2, flight);
                [from.lerp(&to, flown) + Vec3::y() * arc(0.8 + 1.4 * d, flown), Vec3::zeros()]
            }
        }
    }
}

#[test]
fn nothing_whips_in_clinches_landings_diagonal_jumps_or_matches() {
    let tussles = (0..900).map(|seed| (Rig::new().run(rate(seed), 4.0, tussle(seed)), rate(seed)));
    let logs = ["land_on_opponent", "clinch_turn_and_part", "sidestep_both"];
    let logs = logs.into_iter().map(|name| (Rig::new().play(&log(name, 120)), 60.0));
    let worst = tussles.chain(logs).map(|(frames, hz)| {
        assert!(cuts(&frames) == 0 && frames.iter().all(Frame::shows_both));
        let last = frames.last().unwrap();
        assert!(
            last.shows_true_sides() && (last.are_overlapping() || last.degrees_off_square() < 1.0)
        );
        largest(yaw_accelerations(&frames, hz))
    });
    let matches = (0..20).map(|seed| {
        let frames = Rig::new().play_at(rate(seed), &resampled(&random_match(seed), rate(seed)));
        largest(yaw_accelerations(&frames, rate(seed)))
    });
    assert_under("deg/s²", largest(worst.chain(matches)), 6000.0);
}

#[test]
fn a_launched_fighter_who_stops_dead_at_the_edge_does_not_jolt_the_picture() {
    let (rules, config) = (
        Preset::Platform.axis().validate().unwrap(),
        Preset::Platform.camera().validate().unwrap(),
    );
    let jolts = (0..200).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let (way, speed) = (ground::direction(between(rng, -PI, PI)), between(rng, 10.0, 25.0));
        let (flight_s, hz) = (between(rng, 0.2, 0.8), rate(seed));
        let path = |t: f32| {
            [at(-1.0, 0.0, 0.0), at(way.x, way.z, 0.0) * speed * (t - 0.2).clamp(0.0, flight_s)]
        };
        let frames = Rig { rules, config, ..Rig::new() }.run(hz, 2.0, path);
        assert!(cuts(&frames) == 0 && frames.iter().all(Frame::shows_both), "seed {seed}");
        worst_jolt(&frames, hz)
    });
    assert_under("pixels a frame squared", largest(jolts), 40.0);
}

#[test]
fn a_flick_of_the_scenes_yaw_is_a_turn() {
    let all = [at(-4.0, 0.0, 0.0), at(5.0, 0.0, 1.0), at(0.0, 0.0, -6.0)];
    for (seed, speed) in
        (0..40).map(|seed| (seed, [720.0, -1080.0, 1800.0, 3600.0][seed as usize % 4]))
    {
        let (feet, hz) = (&all[..2 + seed as usize / 20], rate(seed));
        let subjects: Vec<_> = feet.iter().map(|&feet| Subject::fighter(feet)).collect();
        let (config, mut camera) = (CameraConfig::default(), FightCamera::new());
        let yaw = |tick: u32| (speed * (tick as f32 / hz).min(0.25)).to_radians();
        for tick in 0..3 * hz as u32 {
            let step = camera.step(&config, &Scene::new(&subjects).yaw(yaw(tick)), 1.0 / hz);
            assert!(!step.cut, "{speed}°/s at {hz} Hz");
            assert!(feet.iter().all(|&feet| room(&camera.view(1.0), feet, 1.0) > 0.0));
        }
        assert!(angle::smallest_difference(camera.yaw(), yaw(999)) < 1e-2);
    }
}
