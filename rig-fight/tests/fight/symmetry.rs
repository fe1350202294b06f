//! The camera has no favourite direction or player.

use std::f32::consts::PI;

use rig_fight::{FightAxis, FightCamera, Scene, Subject, Viewpoint, rig_math::rotation};

use crate::{fights::*, track::*};

const SEEDS: std::ops::Range<u64> = 100..130;

#[test]
fn a_mirrored_fight_gives_the_mirrored_camera_and_sides() {
    for seed in SEEDS {
        let [mut fight, mut twin] = [(); 2].map(|()| random(seed, Style::wild(10.0)));
        let plain = Rig::new().run(60.0, 10.0, &mut fight);
        let mirrored =
            Rig::new().run(60.0, 10.0, |t| twin(t).map(|feet| at(-feet.x, feet.y, feet.z)));
        for (a, b) in plain.iter().zip(&mirrored) {
            assert!(
                (a.view.eye - at(-b.view.eye.x, b.view.eye.y, b.view.eye.z)).norm() < 5e-3,
                "seed {seed}"
            );
            assert!(a.degrees_from(-b.angles()[0]) < 0.02);
            assert_eq!((a.side, a.crossing), (b.side.opposite(), b.crossing));
        }
    }
}

#[test]
fn a_turned_fight_gives_the_turned_camera_and_the_same_sides() {
    for seed in SEEDS {
        let turn = rotation::from_yaw(seed as f32);
        let [mut fight, mut twin] = [(); 2].map(|()| random(seed, Style::wild(10.0)));
        let [p1, p2] = apart(2.0).map(|feet| turn * feet);
        let mut rig = Rig { axis: FightAxis::between(p1, p2), ..Rig::new() };
        let plain = Rig::new().run(60.0, 10.0, &mut fight);
        for (a, b) in plain.iter().zip(rig.run(60.0, 10.0, |t| twin(t).map(|feet| turn * feet))) {
            assert!((turn * a.view.eye - b.view.eye).norm() < 5e-3, "seed {seed}");
            assert!(rotation::angle_between(turn * a.view.rotation, b.view.rotation) < 1e-3);
            assert_eq!((a.side, a.crossing), (b.side, b.crossing));
        }
    }
}

#[test]
fn exchanging_the_players_leaves_the_camera_the_same() {
    for seed in SEEDS {
        let [mut fight, mut twin] = [(); 2].map(|()| random(seed, Style::wild(10.0)));
        let exchanged = Rig::new().run(60.0, 10.0, |t| {
            let [p1, p2] = twin(t);
            [p2, p1]
        });
        for (a, b) in Rig::new().run(60.0, 10.0, &mut fight).iter().zip(&exchanged) {
            assert!(gap(&a.view, &b.view).0 < 5e-3 && a.side == b.side.opposite(), "seed {seed}");
        }
    }
}

#[test]
fn the_other_viewpoint_sees_the_opposite_angle_through_any_screen() {
    for seed in SEEDS {
        let (mut rig, mut peer) = (Rig::new(), FightCamera::new());
        let mut fight = random(seed, Style::wild(6.0));
        for tick in 0..1200 {
            let frame = rig.step(fight(tick as f32 * TICK), TICK);
            let subjects = frame.fighters.map(Subject::fighter);
            let scene = Scene::new(&subjects).along(&rig.axis).viewpoint(Viewpoint::Opposite);
            peer.step(&rig.config, &scene.aspect(0.75), TICK);
            assert!(frame.degrees_from(peer.yaw() + PI) < 0.02, "seed {seed}, tick {tick}");
        }
    }
}
