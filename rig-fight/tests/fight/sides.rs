//! Sides and yaw through cross-ups, circles and overlaps.

use std::f32::consts::{FRAC_PI_2, TAU};

use fastrand::Rng;
use rig_fight::{Crossing, Player, rig_math::Vec3};

use crate::{fights::*, track::*};

/// The heights of both players when player one is at `x`.
type Heights = fn(f32) -> [f32; 2];

/// The ways in which player one gets past player two.
const PASSES: [(Heights, Crossing); 6] = [
    (|x| [arc(2.0, (x + 2.5) / 5.0), 0.0], Crossing::CrossUp(Player::One)),
    (|x| [arc(1.2, (x + 2.5) / 5.0), 0.0], Crossing::CrossUp(Player::One)),
    (|x| [arc(2.0, (x + 1.8) / 3.6), 0.0], Crossing::CrossUp(Player::One)),
    (|x| [0.0, arc(2.5, (x + 2.5) / 5.0)], Crossing::CrossUnder(Player::One)),
    (|x| [0.0, arc(2.0, (x + 3.5) / 7.0)], Crossing::CrossUnder(Player::One)),
    (|_| [0.0, 2.0], Crossing::CrossUnder(Player::One)),
];

fn pass(hz: f32, speed: f32, off: f32, heights: Heights, jitter: f32) -> Vec<Frame> {
    let mut rng = Rng::with_seed((hz + speed * 1e3 + off * 1e5).to_bits().into());
    Rig::new().run(hz, 5.0 / speed + 1.5, |t| {
        let x = ((t - 0.3) * speed).clamp(0.0, 5.0) - 2.5;
        let [y1, y2] = heights(x);
        jittered(&mut rng, [at(x, y1, off), at(0.0, y2, 0.0)], jitter)
    })
}

fn each_pass(offsets: &[f32], jitter: f32, mut check: impl FnMut(&[Frame], Crossing)) {
    for (hz, speed) in RATES.into_iter().flat_map(|hz| [3.0, 5.0, 7.0].map(|speed| (hz, speed))) {
        for (heights, kind) in PASSES {
            offsets.iter().for_each(|&off| check(&pass(hz, speed, off, heights, jitter), kind));
        }
    }
}

#[test]
fn a_cross_up_or_cross_under_swaps_sides_once_and_is_named() {
    for jitter in [0.0, 0.01] {
        each_pass(&[0.0, 0.02, -0.1, 0.2, -0.35, 0.5, -0.5, 0.7], jitter, |frames, kind| {
            assert_eq!(changes(frames), 1);
            assert_eq!(frames.iter().find_map(|frame| frame.crossing), Some(kind));
            assert_eq!(cuts(frames), 0);
        });
    }
}

#[test]
fn the_yaw_barely_strays_in_a_near_miss() {
    for (offsets, limit) in [([0.1, 0.2, -0.2], 12.0), ([0.35, 0.5, -0.5], 25.0)] {
        let mut worst: f32 = 0.0;
        each_pass(&offsets, 0.0, |frames, _| {
            for origin in [0.0, frames[0].angles()[0]] {
                worst = worst.max(largest(frames.iter().map(|frame| frame.degrees_from(origin))));
            }
            assert!(frames.last().unwrap().degrees_off_square() < 0.5);
        });
        assert_under("yaw stray in degrees", worst, limit);
    }
}

#[test]
fn two_sidestep_circles_keep_the_sides_and_the_screen_agrees() {
    let circles =
        [(0.6, 1.0), (0.6, 3.3), (0.6, 5.0), (0.9, 5.0), (1.5, 5.0), (2.0, 2.0), (3.0, 5.0)];
    let (mut worst_lag, mut worst_end): (f32, f32) = (0.0, 0.0);
    for (hz, (radius, speed)) in RATES.into_iter().flat_map(|hz| circles.map(|circle| (hz, circle)))
    {
        for (way, jitter) in [(1.0, 0.0), (-1.0, 0.0), (1.0, 0.01)] {
            let mut rng = Rng::with_seed(7);
            let frames = Rig::new().run(hz, 2.0 * TAU * radius / speed + 1.0, |t| {
                jittered(
                    &mut rng,
                    circling(radius, way * (t * speed / radius).min(2.0 * TAU)),
                    jitter,
                )
            });
            assert_eq!((changes(&frames), cuts(&frames)), (0, 0));
            assert!(
                frames
                    .iter()
                    .all(|frame| frame.side == frame.side_on_screen() && frame.shows_both())
            );
            worst_lag = worst_lag.max(largest(frames.iter().map(Frame::degrees_off_square)));
            worst_end = worst_end.max(frames.last().unwrap().degrees_from(0.0));
        }
    }
    assert_under("lag in degrees", worst_lag, 80.0);
    assert_under("final yaw in degrees", worst_end, 2.0);
}

#[test]
fn circling_a_juggled_opponent_keeps_the_sides() {
    for radius in [0.6, 1.0, 2.0] {
        let mut rng = Rng::with_seed(3);
        let frames = Rig::new().run(60.0, 6.0, |t| {
            let [p1, p2] = circling(radius, 2.0 * t);
            jittered(&mut rng, [p1, p2 + Vec3::y() * 2.0], 0.01)
        });
        assert_eq!(changes(&frames), 0);
    }
}

#[test]
fn overlapping_for_ten_seconds_moves_neither_side_nor_yaw() {
    let mut worst: f32 = 0.0;
    for (hz, seed) in RATES.into_iter().flat_map(|hz| [1, 2, 3].map(|seed| (hz, seed))) {
        for (start, jitter) in [(0.0, 0.01), (2.0, 0.0), (2.0, 0.01)] {
            let mut rng = Rng::with_seed(seed);
            let frames = Rig::new()
                .run(hz, 11.0, |t| jittered(&mut rng, apart((start - 2.0 * t).max(0.0)), jitter));
            assert_eq!(changes(&frames), 0);
            worst = worst
                .max(largest(frames.iter().map(|frame| frame.degrees_from(frames[0].angles()[0]))));
        }
    }
    assert_under("yaw in degrees", worst, 1.0);
}

#[test]
fn fighters_who_start_overlapped_keep_their_first_sides_at_any_heading() {
    let mut rng = Rng::with_seed(4);
    for (radius, degrees) in [0.1, 0.2, 0.4].into_iter().flat_map(|m| (0..360).map(move |n| (m, n)))
    {
        let fighters = circling(radius, (degrees as f32).to_radians());
        let frames = Rig::new().run(60.0, 0.5, |_| jittered(&mut rng, fighters, 0.01));
        assert_eq!(changes(&frames), 0, "{radius} m apart at {degrees}°");
    }
}

#[test]
fn a_line_that_turns_exactly_ninety_degrees_ends_square() {
    for (hz, reach) in RATES.into_iter().flat_map(|hz| [1.0, -1.0, 7.0].map(|reach| (hz, reach))) {
        let along_z = [at(0.0, 0.0, -reach), at(0.0, 0.0, reach)];
        let frames = Rig::new()
            .run(hz, 2.0, |t| if t < 0.5 { apart(2.0 * f32::abs(reach)) } else { along_z });
        let last = frames.last().unwrap();
        assert!(last.degrees_off_square() < 0.2 && last.side == last.side_on_screen());
        assert!(frames.iter().all(Frame::shows_both));
        let furthest = largest(frames.iter().map(|frame| frame.degrees_from(0.0)));
        assert_under("the furthest yaw in degrees", furthest, 90.5);
    }
}

#[test]
fn a_sudden_turn_of_the_line_is_not_overshot() {
    let mut worst: f32 = 0.0;
    for (hz, radius) in RATES.into_iter().flat_map(|hz| [1.0, 3.0, 12.0].map(|m| (hz, m))) {
        for (degrees, seconds) in (2..=9).flat_map(|n| [0.01, 0.2, 0.5].map(|s| (10 * n, s))) {
            let turn = (degrees as f32).to_radians();
            let frames =
                Rig::new().run(hz, 3.0, |t| circling(radius, turn * (t / seconds).min(1.0)));
            let furthest = largest(frames.iter().map(|frame| frame.degrees_from(0.0)));
            worst = worst.max(furthest - degrees as f32);
        }
    }
    assert_under("overshoot in degrees", worst, 0.5);
}

#[test]
fn a_line_that_starts_along_z_starts_square() {
    for angle in [FRAC_PI_2, -FRAC_PI_2] {
        let frame = Rig::new().step(circling(2.0, angle).map(|feet| at(0.0, 0.0, feet.z)), TICK);
        assert!(frame.degrees_off_square() < 0.01 && frame.side == frame.side_on_screen());
    }
}

#[test]
fn an_instant_swap_changes_sides_and_leaves_the_camera_alone() {
    let [left, right] = apart(4.0);
    let frames = Rig::new().run(60.0, 2.0, |t| if t < 1.0 { [left, right] } else { [right, left] });
    assert_eq!((changes(&frames), cuts(&frames)), (1, 0));
    assert!(frames.iter().all(|frame| gap(&frame.view, &frames[0].view) < (1e-5, 0.0)));
}
