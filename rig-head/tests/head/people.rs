//! A natural head against the figures for people, over generated shifts.

use fastrand::Rng;
use rig_head::{EyeDrive, EyeRange, LookAt, Target};
use rig_math::{Vec3, rotation, scalar};

use crate::natural::point;
use crate::support::*;

/// A natural head with eye joints.
pub(crate) fn person(seed: u32) -> Actor {
    let eyed = crate::eyes::with_eyes().0;
    Actor { rig: eyed.rig, pose: eyed.pose, ..Actor::natural(seed) }
}

/// The same, whose eyes turn by `output` degrees for a gaze of 90°.
fn ranged(seed: u32, output: f32) -> Actor {
    let (actor, it) = (person(seed), EyeRange::new(90f32.to_radians(), output.to_radians()));
    let look_at = LookAt::new(EyeDrive::Bones, it, it, it, it);
    Actor { rig: actor.rig.to_builder().look_at(look_at).build().unwrap(), ..actor }
}

/// Rests on one point for a while, and then gives the last frame of that and what follows a jump to
/// another, which may or may not have another id.
fn shift(
    actor: &mut Actor,
    rng: &mut Rng,
    [from, to]: [Vec3; 2],
    hz: f32,
    seconds: f32,
) -> Vec<Seen> {
    let rest = actor.run(60.0, 0.5 + 3.0 * rng.f32(), |_| Target::point(from)).pop();
    let id = rng.u16(..2);
    rest.into_iter().chain(actor.run(hz, seconds, |_| Target::point(to).id(id))).collect()
}

fn sight_speeds(track: &[Seen], hz: f32) -> Vec<f32> {
    track.windows(2).map(|it| degrees_between(it[0].sight, it[1].sight) * hz).collect()
}

#[test]
fn a_saccade_lasts_as_long_as_a_persons_and_has_a_bell_shaped_speed() {
    let mut rng = Rng::with_seed(1);
    for seed in 0..150 {
        let (mut actor, start) = (person(seed), spread(&mut rng, 20.0));
        // A larger one needs eyes that can go so far.
        let is_wide = seed % 3 == 0;
        if is_wide {
            actor.config = config(|it| (it.natural, it.eye_max_yaw_deg) = (true, 70.0));
        }
        let size = 3.0 + rng.f32() * if is_wide { 57.0 } else { 27.0 };
        let (sin, cos) = scalar::sin_cos(spread(&mut rng, (15.0 / size).min(1.0)));
        let to = point(start + (size * cos).copysign(spread(&mut rng, 1.0)), size * sin);
        let track = shift(&mut actor, &mut rng, [point(start, 0.0), to], 1000.0, 0.3);
        let speeds = sight_speeds(&track, 1000.0);
        let peak = speeds.iter().copied().fold(0.0, f32::max);
        let ms = speeds.iter().rposition(|&speed| speed > 0.03 * peak).unwrap() + 1;
        let size = degrees_between(track[0].sight, track[ms].sight);
        let (ratio, bell) = (ms as f32 / (21.0 + 2.2 * size), peak * ms as f32 / (1000.0 * size));
        assert!(
            (0.9..1.1).contains(&ratio) && (1.5..1.7).contains(&bell),
            "{seed}: {ratio} {bell}"
        );
        let top = speeds.iter().position(|&speed| speed == peak).unwrap() as f32 / ms as f32;
        assert!((0.35..0.65).contains(&top) && track[ms].sight_miss(to) < 1.1, "{seed}: {top}");
    }
}

#[test]
fn the_line_of_sight_never_passes_900_degrees_a_second() {
    let mut rng = Rng::with_seed(2);
    for seed in 0..120 {
        let hz = [60.0, 240.0, 1000.0][seed as usize % 3];
        let mut actor =
            [person(seed), ranged(seed, 10.0), Actor::natural(seed)][rng.usize(..3)].clone();
        let (mut track, mut heading) = (Vec::new(), 0.0);
        for _ in 0..10 {
            let (yaw, pitch) = (spread(&mut rng, 180.0), spread(&mut rng, 85.0));
            let (drag, spin) = (spread(&mut rng, 400.0), spread(&mut rng, 300.0));
            let (kind, id, weight) =
                (rng.u8(..8), rng.u16(..3), [1.0, 1.0, rng.f32()][rng.usize(..3)]);
            let head = actor.head.as_mut().unwrap();
            match rng.u8(..6) {
                0 => head.nod(),
                1 => head.shake(),
                2 => head.set_mode(Some(rig_head::Mode::Speaking)),
                _ => {}
            }
            for frame in 0..(hz * (0.05 + 0.6 * rng.f32())) as u32 {
                let target = match kind {
                    0 => Target::NONE,
                    1 => Target::direction(toward(yaw, pitch)),
                    2 => orbit(yaw + drag * frame as f32 / hz, pitch),
                    3 => Target::point(point(yaw + drag * frame as f32 / hz, pitch)),
                    _ => Target::point(point(yaw, pitch)),
                };
                heading += if kind == 4 { spin / hz } else { 0.0 };
                actor.body.rotation = turned(heading, 0.0, 0.0);
                track.push(actor.step(target.id(id).weight(weight), 1.0 / hz));
            }
        }
        let peak = sight_speeds(&track, hz).into_iter().fold(0.0, f32::max);
        assert!(peak < 900.0, "{seed}: {peak}");
    }
}

#[test]
fn the_head_takes_a_persons_share_of_a_shift_and_the_rest_as_it_dwells() {
    let mut rng = Rng::with_seed(3);
    for seed in 0..100 {
        for (size, least, most) in [(15.0, 0.0, 0.4), (30.0, 0.35, 0.75), (60.0, 0.7, 0.95)] {
            let (hz, side) = ([30, 60, 144][rng.usize(..3)], 1f32.copysign(spread(&mut rng, 1.0)));
            let (start, pitch) = (-side * 30.0 * rng.f32(), spread(&mut rng, 10.0));
            let way = [point(start, pitch), point(start + side * size, pitch)];
            let track = shift(&mut person(seed), &mut rng, way, hz as f32, 6.0);
            let share = side * (angles(track[hz].gaze).0 - start) / size;
            assert!((least..most).contains(&share), "{seed}: {share} of {size}");
            assert!(track[hz / 2..].iter().all(|seen| seen.sight_miss(way[1]) < 1.1));
            assert!(track[6 * hz].miss(way[1]) < 2.0);
        }
    }
}

#[test]
fn a_head_that_takes_up_a_target_from_nothing_leads_with_its_eyes_and_takes_the_same_share() {
    for seed in 0..20 {
        let mut actor = person(seed);
        actor.run(60.0, 1.0, |_| Target::NONE);
        let track = actor.run(60.0, 1.0, |_| Target::point(point(28.0, 0.0)));
        assert!(track[6].sight_miss(point(28.0, 0.0)) < 1.1 && angles(track[6].gaze).0 < 5.0);
        assert!((0.35..0.75).contains(&(angles(track[60].gaze).0 / 28.0)));
    }
}

#[test]
fn the_head_takes_what_the_eyes_cannot_show() {
    let mut rng = Rng::with_seed(4);
    for seed in 0..60 {
        let (size, output) = (3.0 + 57.0 * rng.f32(), [10.0, 90.0 * rng.f32()][rng.usize(..2)]);
        let mut blind = person(seed);
        blind.config = config(|it| (it.natural, it.eye_weight) = (true, 0.0));
        for (mut actor, gain) in
            [(Actor::natural(seed), 0.0), (blind, 0.0), (ranged(seed, output), output / 90.0)]
        {
            let seen =
                &shift(&mut actor, &mut rng, [point(0.0, 0.0), point(size, 0.0)], 60.0, 1.0)[60];
            // What the eyes are left and do not show, and a drift.
            let shown = angles(seen.gaze).0 + seen.face.yaw().to_degrees() * gain;
            assert!(
                (shown - size).abs() < 2.3 + 2.0,
                "{seed}: {shown} of {size}, with a gain of {gain}"
            );
        }
    }
}

#[test]
fn a_head_at_rest_drifts_a_little_and_slowly_while_the_eyes_hold_their_target() {
    let mut rng = Rng::with_seed(5);
    for seed in 0..60 {
        let (hz, to) = ([30.0, 60.0, 144.0][rng.usize(..3)], point(spread(&mut rng, 60.0), 5.0));
        let mut actor = if rng.bool() { person(seed) } else { Actor::natural(seed) };
        let track = actor.run(hz, 20.0, |_| Target::point(to));
        let mean: Vec3 = track.iter().map(|seen| seen.gaze).sum();
        let squares = track.iter().map(|seen| degrees_between(seen.gaze, mean)).map(|it| it * it);
        let rms = scalar::sqrt(squares.sum::<f32>() / track.len() as f32);
        assert!((0.3..3.0).contains(&rms) && peak_speed(&track, hz) < 5.0, "{seed}: {rms}");
        assert!(track.iter().all(|seen| seen.sight_miss(to) < 1.1 && seen.reached));
    }
}

/// A runner who steers by up to 8°, under a camera that is so far round from its mean heading.
fn run_past(mut actor: Actor, rng: &mut Rng, yaw: f32) -> Vec<(Vec3, Seen)> {
    let (pace, pitch, start) = (0.5 + 6.0 * rng.f32(), 30.0 * rng.f32(), spread(rng, 3.0));
    let step = |frame| {
        let time = frame as f32 * DT;
        actor.body.rotation = turned(8.0 * scalar::sin(start + pace * time), 0.0, 0.0);
        actor.body.translation.z = 5.0 * time;
        actor.walk(1.5 * time);
        let own = actor.world(&actor.pose, 5).column(2).xyz();
        let camera = actor.body.translation + EYE + toward(yaw, pitch) * 4.0;
        (own, actor.step(Target::camera(camera, -toward(yaw, pitch)), DT))
    };
    (0..480).map(step).collect()
}

#[test]
fn a_runner_with_the_camera_on_its_shoulder_line_looks_where_it_runs() {
    let mut rng = Rng::with_seed(6);
    for seed in 0..60 {
        let yaw = (90.0 + spread(&mut rng, 3.0)).copysign(spread(&mut rng, 1.0));
        let track = run_past(person(seed), &mut rng, yaw);
        let worst =
            track.iter().map(|(own, seen)| degrees_between(*own, seen.gaze)).fold(0.0, f32::max);
        assert!(worst < 35.0, "{seed}: {worst}");
    }
    let exact = run_past(Actor::human(), &mut rng, 90.0);
    assert!(exact.iter().any(|(own, seen)| degrees_between(*own, seen.gaze) > 70.0));
}

#[test]
fn a_camera_is_let_go_toward_the_shoulder_line_from_either_side_with_no_whip() {
    for (seed, speed) in (0..).zip([5.0, -20.0, 45.0, 90.0, -150.0]) {
        let seconds = 360.0 / f32::abs(speed);
        let track = person(seed).run(60.0, seconds, |time| orbit(speed * time, 10.0));
        assert!(flips(&track) == 2 && peak_speed(&track, 60.0) < 300.0, "{speed}");
    }
    for yaw in [0.0, 30.0, -60.0, 120.0, -150.0, 180.0] {
        let seen = person(1).run(60.0, 0.5, |_| orbit(yaw, 10.0)).pop().unwrap();
        let way = toward(yaw, 10.0) * if f32::abs(yaw) < 90.0 { 1.0 } else { -1.0 };
        assert!(degrees_between(seen.gaze, way) < 2.0, "{yaw}");
    }
}

#[test]
fn the_eyes_the_head_and_the_spine_each_have_a_weight() {
    for natural in [false, true] {
        let turned = |[eye, head, spine]: [f32; 3]| {
            let mut actor = person(1);
            actor.walk(0.0);
            actor.settle(Target::point(point(0.0, 0.0)));
            actor.config = config(|it| {
                (it.natural, it.eye_weight, it.head_weight, it.spine_weight) =
                    (natural, eye, head, spine);
            });
            let track = actor.run(60.0, 6.0, |_| Target::point(point(20.0, 0.0)));
            assert!(peak_speed(&track, 60.0) < 250.0);
            let seen = track.last().unwrap();
            let angle = |joint: usize| {
                rotation::angle_between(seen.pose[joint].rotation, actor.pose[joint].rotation)
            };
            ([5, 4, 1].map(|joint| angle(joint) > 0.01), seen.sight_miss(point(20.0, 0.0)) < 2.0)
        };
        assert_eq!(turned([1.0, 0.0, 0.0]), ([true, false, false], true));
        assert_eq!(turned([0.0, 1.0, 0.0]), ([false, true, false], true));
        assert_eq!(turned([0.0, 0.0, 1.0]), ([false, false, true], false));
        assert_eq!(turned([0.0, 0.0, 0.0]), ([false; 3], false));
    }
}

#[test]
fn one_long_frame_does_not_bring_a_crowd_into_step() {
    for long_s in [1.0, 3.0, 20.0, 5000.0] {
        let shut: Vec<Vec<bool>> = (0..200)
            .map(|seed| {
                let (mut actor, path) = (Actor::natural(seed), |time: f32| orbit(15.0 * time, 0.0));
                actor.run(30.0, 0.5, path);
                actor.step(path(3.5), long_s);
                actor.run(30.0, 1.0, |_| path(3.5)).iter().map(|it| it.face.blink() > 0.2).collect()
            })
            .collect();
        let most = (0..30).map(|frame| shut.iter().filter(|it| it[frame]).count()).max().unwrap();
        assert!((1..30).contains(&most), "{long_s}: {most} of 200");
    }
}

#[test]
fn a_target_that_moves_in_ticks_is_followed_as_closely_as_a_smooth_one() {
    for (tick_hz, hz) in [(50.0, 144.0), (30.0, 144.0), (20.0, 60.0), (30.0, 30.0)] {
        let path = |time: f32| point(50.0 * scalar::sin(2.0 * time), 0.0);
        let [smooth, stepped] = [1e5, tick_hz].map(|ticks: f32| {
            let target = |time: f32| path(scalar::floor(time * ticks + 1e-3) / ticks);
            let track = person(1).run(hz, 10.0, |time| Target::point(target(time)));
            let misses =
                track.iter().enumerate().map(|(at, seen)| seen.miss(target(at as f32 / hz)));
            misses.sum::<f32>() / track.len() as f32
        });
        assert!(stepped < smooth + 3.0 && stepped < 9.0, "{tick_hz} {hz}: {stepped} for {smooth}");
    }
}

#[test]
fn the_eyes_hold_a_target_while_the_body_turns_and_the_head_comes_straight_back() {
    for (seed, speed) in (0..).zip([100.0, 300.0, -500.0, 700.0]) {
        let (mut actor, ahead) = (person(seed), point(0.0, 0.0));
        let track: Vec<_> = (0..144)
            .map(|frame| {
                let heading = (speed * (frame - 20) as f32 / 144.0).clamp(-12.0, 12.0);
                actor.body.rotation = turned(heading, 0.0, 0.0);
                actor.step(Target::point(ahead), 1.0 / 144.0)
            })
            .collect();
        assert!(track.iter().all(|seen| seen.sight_miss(ahead) < 1.1), "{speed}");
        assert!(track[143].miss(ahead) < 2.0, "{speed}");
    }
}

#[test]
fn steering_does_not_wag_the_head_wherever_the_camera_is() {
    let mut rng = Rng::with_seed(7);
    for seed in 0..80 {
        let yaw = 50.0 + seed as f32;
        let track = run_past(person(seed), &mut rng, yaw);
        let yaws = || track[240..].iter().map(|(_, seen)| angles(seen.gaze).0);
        let swing = yaws().fold(f32::MIN, f32::max) - yaws().fold(f32::MAX, f32::min);
        // About 20° of it is the clip's own.
        assert!(swing < 45.0, "{yaw}: {swing}");
    }
}
