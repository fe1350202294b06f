//! Our time over a peer's, measured in alternating rounds so that both meet the same machine.
//!
//! It prints `NAME  OUR_NS  PEER_NS  RATIO` for each comparison, with medians. Arguments choose
//! comparisons by part of their name.

use std::{
    f32::consts::TAU,
    hint::black_box,
    time::{Duration, Instant},
};

use dolly::prelude::{Arm, CameraRig, LookAt, Position, Smooth, YawPitch};
use keyframe::functions::EaseInOutCubic;
use rig_anim::Tween;
use rig_benches::{
    fight::Bout,
    heads::{DT, Gathering, Solo, Throng},
};
use rig_math::{Vec3, rotation};

/// How long each comparison runs for, after a tenth of that to warm up.
const BUDGET: Duration = Duration::from_secs(3);
/// How many different inputs a small workload goes through in one round.
const INPUTS: usize = 1024;

/// One round of work, which gives its nanoseconds for each operation.
type Round = Box<dyn FnMut() -> f64>;

/// Times `work`, which does `operations` operations.
fn time(operations: usize, work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e9 / operations as f64
}

/// A round that calls `operation` on each of `INPUTS` inputs, made from a phase in 0..1.
fn over_inputs<I: 'static, O>(
    input: impl Fn(f32) -> I,
    mut operation: impl FnMut(&I) -> O + 'static,
) -> Round {
    let inputs: Vec<I> = (0..INPUTS).map(|index| input(index as f32 / INPUTS as f32)).collect();
    Box::new(move || {
        time(INPUTS, || {
            for input in &inputs {
                black_box(&operation(black_box(input)));
            }
        })
    })
}

fn dolly_rig() -> Round {
    let mut rig: CameraRig = CameraRig::builder()
        .with(Position::new([0.0; 3]))
        .with(YawPitch::new())
        .with(Smooth::new_position_rotation(1.0, 1.0))
        .with(Arm::new([0.0, 1.5, 5.0]))
        .with(LookAt::new([0.0; 3]))
        .build();
    let input = |phase: f32| {
        let (sin, cos) = (TAU * 4.0 * phase).sin_cos();
        ([3.0 * sin, 0.0, 2.0 * cos], 1440.0 * phase, [3.0 * sin, 1.0 + 0.3 * cos, 2.0 * cos])
    };
    over_inputs(input, move |&(position, yaw, target)| {
        rig.driver_mut::<Position>().position = position.into();
        rig.driver_mut::<YawPitch>().yaw_degrees = yaw;
        rig.driver_mut::<LookAt>().target = target.into();
        rig.update(black_box(DT))
    })
}

fn fight_step(mut bout: Bout) -> [Round; 2] {
    [Box::new(move || time(bout.steps(), || bout.run())), dolly_rig()]
}

fn head_step(mut solo: Solo) -> [Round; 2] {
    [Box::new(move || time(solo.steps(), || solo.run())), dolly_rig()]
}

fn crowd(count: usize, muster: fn(usize) -> Throng) -> Round {
    let mut throng = muster(count);
    Box::new(move || {
        throng.advance();
        time(count, || throng.step())
    })
}

/// A round is a second, so that it takes in the rare frames in which heads choose afresh.
fn gathering(count: usize) -> Round {
    let mut gathering = Gathering::new(count);
    Box::new(move || time(60 * count, || (0..60).for_each(|_| gathering.step())))
}

fn tween_vec3() -> [Round; 2] {
    let ends = |phase: f32| ([phase, 1.0, -phase], [2.0, 3.0 * phase, 1.0], (37.0 * phase).fract());
    let tween = move |phase| {
        let (from, to, time) = ends(phase);
        (Tween::new(Vec3::from(from), Vec3::from(to), 1.0), time)
    };
    [
        over_inputs(tween, |(tween, time)| tween.sample(*time)),
        over_inputs(ends, |&(from, to, time)| keyframe::ease(EaseInOutCubic, from, to, time)),
    ]
}

fn slerp() -> [Round; 2] {
    let ours = |phase: f32| {
        let from = rotation::from_yaw_pitch_roll(TAU * phase, 5.0 * phase, 0.3);
        (
            from,
            rotation::from_yaw_pitch_roll(-9.0 * phase, 0.7, 11.0 * phase),
            (37.0 * phase).fract(),
        )
    };
    let theirs = move |phase| {
        let (from, to, t) = ours(phase);
        let [from, to] = [from, to].map(|end| glam::Quat::from_array(rotation::to_xyzw(end)));
        (from, to, t)
    };
    [
        over_inputs(ours, |&(from, to, t)| rotation::slerp(from, to, t)),
        over_inputs(theirs, |&(from, to, t)| from.slerp(to, t)),
    ]
}

/// The median of each side's rounds.
fn compare(mut sides: [Round; 2]) -> [f64; 2] {
    let (start, mut rounds) = (Instant::now(), [Vec::new(), Vec::new()]);
    while start.elapsed() < BUDGET || rounds[0].is_empty() {
        let warm = start.elapsed() > BUDGET / 10;
        for (side, rounds) in sides.iter_mut().zip(&mut rounds) {
            rounds.extend(Some(side()).filter(|_| warm));
        }
    }
    rounds.map(|mut rounds| {
        rounds.sort_by(f64::total_cmp);
        rounds[rounds.len() / 2]
    })
}

fn main() {
    type Comparison = (&'static str, fn() -> [Round; 2]);
    let comparisons: &[Comparison] = &[
        ("fight_step", || fight_step(Bout::new())),
        ("fight_step_staged", || fight_step(Bout::staged())),
        ("duel_step", || fight_step(Bout::duel())),
        ("head_step", || head_step(Solo::new(3))),
        ("head_step_eyes", || head_step(Solo::new(3).with_eyes())),
        ("natural_step", || head_step(Solo::new(3).natural())),
        ("natural_step_eyes", || head_step(Solo::new(3).with_eyes().natural())),
        ("head_crowd", || [crowd(10_000, Throng::new), dolly_rig()]),
        ("natural_crowd", || [crowd(10_000, Throng::natural), dolly_rig()]),
        ("tween_vec3", tween_vec3),
        ("slerp", slerp),
        ("crowd_100k_over_10k", || [crowd(100_000, Throng::new), crowd(10_000, Throng::new)]),
        ("interests_1000_over_100", || [gathering(1000), gathering(100)]),
    ];
    let filters: Vec<String> =
        std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    for (name, sides) in comparisons {
        if filters.is_empty() || filters.iter().any(|filter| name.contains(filter)) {
            let [ours, peer] = compare(sides());
            println!("{name}  {ours:.2}  {peer:.2}  {:.3}", ours / peer);
        }
    }
}
