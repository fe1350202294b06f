//! Frozen time changes no gameplay.

use fastrand::Rng;
use rig_fight::{Operator, Player, Scene, Scenery, Side, Subject, rig_math::Vec3};

use crate::{fights::*, genre::*, track::*, worlds::World};

/// The checksum after each tick of `path`, with a pause of so many steps after the ticks that
/// `pause` picks. Every so often a side is forced, before the pause.
fn checksums(path: &[Pair], hz: f32, mut pause: impl FnMut(usize) -> u32) -> Vec<(Side, u64)> {
    let mut operator = Operator::default();
    let tick = |(index, feet): (usize, &Pair)| {
        let subjects = feet.map(Subject::fighter);
        operator.step(&Scene::new(&subjects), Scenery::default(), 1.0 / hz);
        let played = (operator.side(Player::One), operator.checksum());
        if index % 701 == 700 {
            operator.force_side(Player::One, played.0.opposite());
        }
        for _ in 0..pause(index) {
            operator.step(&Scene::new(&subjects).time_scale(0.0), Scenery::default(), 1.0 / hz);
        }
        played
    };
    path.iter().enumerate().map(tick).collect()
}

#[test]
fn pauses_anywhere_in_a_match_leave_the_sides_and_the_checksum_as_they_were() {
    for seed in 0..30 {
        let (hz, mut rng, mut wild) =
            (rate(seed), Rng::with_seed(seed), random(seed, Style::wild(4.0)));
        let world = World { slope: Vec3::x() * (0.1 * (seed % 4) as f32), ..World::default() };
        let path: Vec<_> = match seed % 3 {
            0 => (0..3000).map(|tick| wild(tick as f32 / hz)).collect(),
            _ => resampled(&match_in(&world, seed), hz)
                .iter()
                .map(|tick| tick.feet)
                .take(3000)
                .collect(),
        };
        let pause =
            |index| if rng.u8(..100) == 0 { rng.u32(1..300) } else { u32::from(index % 2 == 0) };
        assert!(checksums(&path, hz, pause) == checksums(&path, hz, |_| 0), "seed {seed}");
    }
}

#[test]
fn a_long_pause_at_any_moment_of_a_low_cross_up_still_swaps_the_sides() {
    for hz in RATES {
        let flown = |tick: u32| (tick as f32 / hz).min(1.0);
        let hop = |flown| [at(4.0 * flown - 2.0, arc(0.9, flown), 0.5), Vec3::zeros()];
        let path: Vec<_> = (0..(1.2 * hz) as u32).map(flown).map(hop).collect();
        for moment in (0..path.len()).step_by(path.len() / 18) {
            let played = checksums(&path, hz, |index| u32::from(index == moment) * 2 * hz as u32);
            assert_eq!(played.last().unwrap().0, Side::Right, "{hz} Hz, tick {moment}");
        }
    }
}
