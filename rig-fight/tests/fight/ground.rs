//! Steps, slopes, stairs, platforms and falls.

use fastrand::Rng;
use rig_fight::{
    Crossing, FightAxis, Player, Preset, Scene, Stage, Subject,
    rig_math::{Vec3, ground},
};

use crate::{fights::*, genre::*, track::*, worlds::World};

fn assert_stays_square(ticks: &[Tick], case: &str) {
    let frames = Rig::new().play(ticks);
    assert_eq!((changes(&frames), cuts(&frames)), (0, 0), "{case}");
    assert!(
        frames.iter().all(|frame| frame.side == frame.side_on_screen() && frame.shows_both()),
        "{case}"
    );
    assert!(frames.last().unwrap().degrees_off_square() < 3.0, "{case}");
}

#[test]
fn logged_footwork_on_steps_and_slopes_keeps_the_sides_and_ends_square() {
    let steps = ["step_0.5m_sidestep", "step_0.5m_two_sidesteps", "step_0.8m_two_sidesteps"];
    for name in steps.into_iter().chain(["slope_25deg", "wallsplat_then_sidestep"]) {
        assert_stays_square(&log(name, 90), name);
    }
}

#[test]
fn dashes_and_sidesteps_by_a_step_or_on_a_slope_keep_the_sides_and_end_square() {
    for seed in 0..600 {
        let mut rng = Rng::with_seed(seed);
        let (uphill, height) =
            (ground::direction(between(&mut rng, 0.0, 6.3)), between(&mut rng, 0.1, 0.9));
        let step = |feet: Vec3| height * f32::from(feet.dot(&uphill) > 0.0);
        let slope = |feet: Vec3| 0.5774 * feet.dot(&uphill);
        let floor: &dyn Fn(Vec3) -> f32 = if seed % 2 == 0 { &step } else { &slope };
        let mut bout = Bout::new(apart(between(&mut rng, 1.0, 3.0)), floor);
        for _ in 0..3 {
            bout.dash(rng.usize(..2), between(&mut rng, 0.3, 1.5), 16);
            for _ in 0..rng.u8(1..4) {
                let (mut metres, who) = ([0.0; 2], rng.usize(..2));
                metres[who] = between(&mut rng, -1.0, 1.0);
                bout.sidestep(metres, 0);
            }
        }
        bout.wait(90);
        assert_stays_square(&bout.ticks, &format!("seed {seed}"));
    }
}

#[test]
fn a_run_past_an_opponent_on_a_step_is_no_cross_under() {
    for off in [0.55, 0.7, 0.9] {
        let path = |t: f32| [at((4.0 * t - 3.0).min(0.4), 0.0, off), at(0.0, 0.9, 0.0)];
        let frames = Rig::new().run(60.0, 2.5, path);
        assert!(changes(&frames) == 0 && frames[150].degrees_off_square() < 3.0);
    }
}

#[test]
fn neither_the_top_of_a_low_hop_nor_a_hit_stop_there_is_taken_for_ground() {
    for (hz, stop_s) in RATES.into_iter().flat_map(|hz| [0.0, 0.15].map(|stop_s| (hz, stop_s))) {
        let frames = Rig::new().run(hz, 1.6, |t| {
            let flown = (t - (t - 0.6).clamp(0.0, stop_s)).min(1.3) / 1.3;
            [at(4.0 * flown - 2.0, arc(0.95, flown), 0.5), Vec3::zeros()]
        });
        let crossings: Vec<_> = frames.iter().filter_map(|frame| frame.crossing).collect();
        assert_eq!(crossings, [Crossing::CrossUp(Player::One)], "{hz} Hz");
    }
}

#[test]
fn with_ground_heights_a_high_ledge_is_no_jump_and_a_jump_still_is() {
    let crossings = |lift: f32| {
        let (rig, mut axis) = (Rig::new(), FightAxis::new());
        let steps = (0..=60).map(|tick| {
            let t = tick as f32 / 60.0;
            let p1 = at(5.0 * t - 2.5, 2.0 + arc(lift, t), 0.6);
            axis.step_on_ground(&rig.rules, p1, Vec3::zeros(), [2.0, 0.0])
        });
        steps.filter_map(|step| step.crossing).collect::<Vec<_>>()
    };
    assert_eq!((crossings(0.0), crossings(2.0)), (vec![], vec![Crossing::CrossUp(Player::One)]));
}

#[test]
fn a_floor_break_of_eight_metres_is_followed_with_no_cut() {
    let falls = [9.8, 20.0, 30.0].into_iter().flat_map(|g| [1.2, 4.0].map(|m| (g, m)));
    let falls = falls.map(|(gravity, separation)| {
        let drop = move |t: f32| Vec3::y() * (0.5 * gravity * t * t).min(8.0);
        Rig::new().run(60.0, 4.0, |t| apart(separation).map(|feet| feet - drop(t)))
    });
    let peaks = falls.chain([Rig::new().play(&log("floor_break_8m", 180))]).map(|frames| {
        assert!(
            frames.iter().all(|frame| frame.shows_both() && frame.view.eye.y > -7.5)
                && cuts(&frames) == 0
        );
        let moved = frames.last().unwrap().view.eye - frames[0].view.eye;
        assert!((moved.y + 8.0).abs() < 0.05);
        peak_acceleration(&frames, 60.0)
    });
    assert_under("m/s²", largest(peaks), 250.0);
}

#[test]
fn stairs_do_not_judder() {
    let cases =
        [1.0, 2.5, 4.0, -2.5].into_iter().flat_map(|speed| [0.9, 1.5, 4.0].map(|m| (speed, m)));
    let flights = cases.map(|(speed, separation)| {
        let on_stairs = |x: f32| at(x, -0.17 * (x / 0.3).round(), 0.0);
        Rig::new().run(60.0, 3.0, |t| apart(separation).map(|feet| on_stairs(feet.x + speed * t)))
    });
    let logs = ["stairs_down", "stairs_up"].map(|name| Rig::new().play(&log(name, 30)));
    let jolts = flights.chain(logs).map(|frames| {
        assert!(frames.iter().all(Frame::shows_both) && cuts(&frames) == 0);
        worst_jolt(&frames, 60.0)
    });
    assert_under("pixels a frame squared", largest(jolts), 5.0);
}

#[test]
fn with_ground_heights_fighters_keep_their_size_up_a_ramp() {
    let changes = [(2.0, 0.3), (4.0, 0.58), (7.0, 0.58)].map(|(speed, slope): (f32, f32)| {
        let mut rig = Rig::new();
        let top = (3.0 / slope + 2.0) / speed;
        let sizes = (0..=((top + 0.75) * 60.0) as u32).map(|tick| {
            let run = speed * (tick as f32 * TICK).min(top);
            let feet = [-2.0, -0.5].map(|x| at(x + run, ((x + run) * slope).clamp(0.0, 3.0), 0.0));
            let subjects = feet.map(|feet| Subject::fighter(feet).ground(feet.y));
            rig.camera.step(&rig.config, &Scene::new(&subjects), TICK);
            let y = |up: f32| rig.camera.view(1.0).project(feet[0] + Vec3::y() * up).unwrap().y;
            y(1.8) - y(0.0)
        });
        let sizes: Vec<_> = sizes.collect();
        (sizes.last().unwrap() / sizes[0] - 1.0).abs()
    });
    assert_under("change of size", largest(changes), 0.1);
}

#[test]
fn the_camera_goes_up_with_fighters_who_both_jump_high_or_land_on_a_platform() {
    let rest = Rig::new().step(apart(2.0), TICK);
    for (flight_s, platform) in [(1.0, 0.0), (1.26, 0.0), (1.8, 0.0), (1.26, 3.0)] {
        let height = |t: f32| arc(4.0, t / flight_s).max(platform * f32::from(t > 0.5 * flight_s));
        let frames =
            Rig::new().run(60.0, 6.0, |t| apart(2.0).map(|feet| feet + Vec3::y() * height(t)));
        assert!(frames.iter().all(Frame::shows_both) && cuts(&frames) == 0);
        let furthest = largest(frames.iter().map(|frame| frame.camera.distance()));
        assert_under("distance over the usual", furthest / rest.camera.distance(), 1.35);
        assert!(largest(frames.iter().map(|frame| frame.view.eye.y)) > rest.view.eye.y + 2.5);
        assert!((frames[360].view.eye - rest.view.eye - Vec3::y() * platform).norm() < 0.05);
    }
}

#[test]
fn a_fighter_who_falls_below_the_floor_is_let_go() {
    let (stage, ticks) = (Stage::open().floor(0.0), log("ring_out", 150));
    let frames = Rig { stage: Some(&stage), ..Rig::new() }.play(&ticks);
    for frame in &frames {
        assert!(room(&frame.view, frame.fighters[0], 1.0) > 0.0 && !frame.step.cut);
        assert!(frame.view.eye.y > 1.0 && frame.camera.distance() < 8.0);
    }
    assert!((frames.last().unwrap().view.eye.x - ticks[0].feet[0].x).abs() < 0.1);
    assert_under("m/s²", peak_acceleration(&frames, 60.0), 100.0);
}

#[test]
fn with_no_floor_one_who_falls_off_the_edge_is_let_go_and_the_other_is_kept() {
    let falls = (0..40).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let (out, gravity, depth) =
            (between(rng, 1.0, 6.0), between(rng, 9.8, 30.0), between(rng, 12.0, 90.0));
        let flight_s = (2.0 * depth / gravity).sqrt();
        let fall = move |t: f32| at(1.0 + out * t.min(1.5), -0.5 * gravity * t * t, 0.0);
        Rig::new().run(rate(seed), 8.0, |t| [Vec3::zeros(), fall(t.min(flight_s))])
    });
    for frames in falls.chain([Rig::new().play(&log("ring_out", 400))]) {
        for frame in &frames {
            assert!(room(&frame.view, frame.fighters[0], 1.0) > 0.0 && !frame.step.cut);
            assert!(frame.view.eye.y > 0.15 && frame.angles()[1] > -20f32.to_radians());
        }
        let last = frames.last().unwrap();
        assert!((last.view.eye - last.fighters[0] - at(0.0, 1.9, 5.75)).norm() < 0.3);
    }
}

#[test]
fn nobody_is_let_go_under_a_flier_down_a_slope_or_over_known_ground() {
    let paths: [fn(f32) -> Pair; 2] = [
        |t| [at(-1.0, t.min(7.0), 0.0), at(1.0, 0.0, 0.0)],
        |t| [at(-1.0, 0.0, 0.0), at(1.0 + t, -0.6 * t, 0.0)],
    ];
    for path in paths {
        assert!(Rig::new().run(60.0, 12.0, path).iter().all(Frame::shows_both));
    }
    let mut rig = Rig::new();
    for tick in 0..300 {
        let low = at(1.0, -(0.1 * tick as f32).min(7.0), 0.0);
        let subjects =
            [Subject::fighter([-1.0, 0.0, 0.0]).ground(0.0), Subject::fighter(low).ground(-7.0)];
        rig.camera.step(&rig.config, &Scene::new(&subjects), TICK);
        assert!(room(&rig.camera.view(1.0), low, 1.0) > 0.0);
    }
}

#[test]
fn from_positions_alone_the_eye_stays_above_a_slope_that_they_have_walked_on() {
    for seed in 0..40 {
        let slope = ground::direction(seed as f32) * [0.27, 0.47][seed as usize / 20];
        let preset = [Preset::Locked2d, Preset::Close3d][seed as usize % 2];
        let (rules, config) =
            (preset.axis().validate().unwrap(), preset.camera().validate().unwrap());
        let (mut rig, hz) = (Rig { rules, config, ..Rig::new() }, rate(seed));
        let on_slope = |feet: Vec3| feet + Vec3::y() * slope.dot(&feet);
        rig.run(hz, 2.0, |t| {
            apart(2.0).map(|feet| on_slope(feet + at(2.0 - t.max(1.0), 0.0, 1.0 - t.min(1.0))))
        });
        let ticks = resampled(&match_in(&World { slope, ..World::default() }, seed)[..1800], hz);
        for frame in rig.play_at(hz, &ticks) {
            assert!(frame.view.eye.y > slope.dot(&frame.view.eye), "seed {seed}");
        }
    }
}

#[test]
fn a_flight_of_stairs_is_not_taken_for_a_slope_that_goes_on() {
    let last_eye = |frames: Vec<Frame>| frames.last().unwrap().view.eye;
    let climbed = Rig::new().run(60.0, 12.0, |t| {
        apart(2.0).map(|feet| feet + at(0.0, 0.6, 1.0) * ((2.0 * t).min(2.0) - 2.0))
    });
    assert!((last_eye(climbed) - last_eye(Rig::new().run(60.0, 1.0, |_| apart(2.0)))).norm() < 0.1);
}
