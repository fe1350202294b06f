//! A head under the natural preset.

use rig_head::{Chain, Head, HeadSettings, HeadTracker, Skipped, Target};
use rig_math::{Vec3, scalar};

use crate::level::lean;
use crate::support::*;

pub(crate) fn point(yaw: f32, pitch: f32) -> Vec3 {
    EYE + toward(yaw, pitch) * 3.0
}

/// What follows a jump of the target from straight ahead to `yaw`.
fn after_jump(seed: u32, yaw: f32, seconds: f32) -> Vec<Seen> {
    let mut actor = steady(seed);
    actor.run(60.0, 0.5, |_| Target::point(point(0.0, 0.0)));
    actor.run(60.0, seconds, |_| Target::point(point(yaw, 0.0)))
}

pub(crate) fn blinks(track: &[Seen]) -> usize {
    track
        .windows(2)
        .filter(|pair| pair[0].face.blink() < 0.99 && pair[1].face.blink() >= 0.99)
        .count()
}

/// A natural head that does not drift, so that its aim can be measured finely.
fn steady(seed: u32) -> Actor {
    Actor { config: config(|it| (it.natural, it.drift_deg) = (true, 0.0)), ..Actor::natural(seed) }
}

#[test]
fn the_eyes_lead_a_shift_and_the_head_gets_there_sooner_for_a_smaller_one() {
    for seed in 0..20 {
        let arrivals = [15.0, 40.0, 80.0].map(|yaw| {
            let track = after_jump(seed, yaw, 1.5);
            assert!(
                angles(track[3].gaze).0 < 4.0 && angles(track[3].sight).0 > 0.8 * yaw.min(30.0)
            );
            assert!(track.iter().all(|seen| angles(seen.gaze).0 < yaw + 2.0));
            assert!(track[90].miss(point(yaw, 0.0)) < 0.5);
            track.iter().position(|seen| angles(seen.gaze).0 > 0.9 * yaw).unwrap()
        });
        assert!(arrivals[0] < arrivals[1] && arrivals[1] < arrivals[2] && arrivals[2] < 45);
    }
}

#[test]
fn a_nod_or_a_blow_plays_on_top_of_the_aim_while_the_eyes_hold_the_target() {
    for (joint, yaw) in [(4, 0.0), (4, 50.0), (3, -40.0), (1, 30.0)] {
        let mut actor = steady(1);
        let mut pitches = Vec::new();
        for frame in 0..120 {
            actor.pose[joint].rotation = turned(0.0, 15.0 * scalar::sin(frame as f32 * 0.25), 0.0);
            let seen = actor.step(Target::point(point(yaw, 0.0)), DT);
            assert!(seen.sight_miss(point(yaw, 0.0)) < 1.1 && seen.roll(Vec3::y()) < 0.1);
            pitches.push(angles(seen.gaze).1);
        }
        pitches.sort_by(f32::total_cmp);
        assert!((24.0..36.0).contains(&(pitches[119] - pitches[0])), "{joint}: {pitches:?}");
    }
}

#[test]
fn a_head_that_its_clip_holds_aside_comes_back_to_the_target() {
    let mut actor = steady(2);
    actor.step(Target::point(point(20.0, 0.0)), DT);
    actor.pose[4].rotation = turned(-30.0, 25.0, 10.0);
    let track = actor.run(60.0, 6.0, |_| Target::point(point(20.0, 0.0)));
    assert!(track[0].miss(point(20.0, 0.0)) > 25.0 && track[360].miss(point(20.0, 0.0)) < 0.5);
}

#[test]
fn a_minute_on_one_thing_has_6_to_30_blinks_and_small_saccades_at_any_rate() {
    for (seed, hz) in (0..12).zip([30.0, 60.0, 144.0].into_iter().cycle()) {
        let track = steady(seed).run(hz, 60.0, |_| Target::point(point(20.0, 0.0)));
        assert!((6..=30).contains(&blinks(&track)), "{seed}: {}", blinks(&track));
        let misses = || track.iter().map(|seen| seen.sight_miss(point(20.0, 0.0)));
        assert!(misses().all(|miss| miss < 1.1) && misses().any(|miss| miss > 0.6));
    }
}

#[test]
fn a_large_shift_brings_a_blink_unless_blinking_is_off() {
    for (blinks_per_min, yaw, expected) in [(0.01, 60.0, 1), (0.01, 15.0, 0), (0.0, 60.0, 0)] {
        let mut actor = steady(3);
        actor.config = config(|it| (it.natural, it.blinks_per_min) = (true, blinks_per_min));
        let track =
            actor.run(60.0, 2.0, |time| Target::point(point(yaw * f32::from(time > 0.5), 0.0)));
        assert_eq!(blinks(&track), expected);
    }
}

#[test]
fn it_asks_for_a_turn_to_a_target_behind_and_gives_up_if_none_comes() {
    for yaw in [120.0, -150.0, 179.0] {
        let mut actor = steady(4);
        let track = actor.run(60.0, 6.0, |_| Target::point(point(yaw, 0.0)));
        assert!(
            (track[60].body_turn.to_degrees() - yaw).abs() < 2.0
                && angles(track[60].gaze).0 * yaw.signum() > 80.0
        );
        assert!(track[240..].iter().all(|seen| seen.body_turn == 0.0 && seen.pose == actor.pose));
        let back = actor.settle(Target::point(point(30.0, 0.0)));
        assert!(back.miss(point(30.0, 0.0)) < 0.5 && back.body_turn == 0.0);
    }
    assert!(after_jump(4, 75.0, 4.0).iter().all(|seen| seen.body_turn == 0.0));
}

#[test]
fn it_looks_again_at_a_target_that_it_gave_up_on_once_that_is_back_within_a_sidelong_look() {
    let mut rng = fastrand::Rng::with_seed(1);
    for seed in 0..40 {
        let side = if rng.bool() { 1.0 } else { -1.0 };
        let (gone, back) = (side * (110.0 + 70.0 * rng.f32()), side * (97.0 - seed as f32));
        let (mut actor, seconds) = (steady(seed), [0.0, 1.0, 6.0][rng.usize(..3)]);
        let lost = actor.run(60.0, 4.0, |_| Target::point(point(gone, 0.0))).pop().unwrap();
        assert_eq!(lost.pose, actor.pose);
        let path = |time: f32| scalar::lerp(gone, back, (time / (seconds + 1e-3)).min(1.0));
        let wait = if back.abs() < 81.0 { 1.0 } else { 3.0 };
        let track = actor.run(60.0, seconds + wait, |time| Target::point(point(path(time), 0.0)));
        assert!(track.last().unwrap().sight_miss(point(back, 0.0)) < 1.1, "{gone} to {back}");
    }
}

#[test]
fn a_body_that_turns_as_it_is_asked_comes_to_face_the_target_however_slowly() {
    for (yaw, speed) in [(170.0, 200.0), (-120.0, 25.0)] {
        let (mut actor, mut heading) = (steady(5), 0.0);
        for _ in 0..420 {
            let asked = actor.step(Target::point(point(yaw, 0.0)), DT).body_turn.to_degrees();
            heading += asked.clamp(-speed * DT, speed * DT);
            actor.body.rotation = turned(heading, 0.0, 0.0);
        }
        let seen = actor.step(Target::point(point(yaw, 0.0)), DT);
        assert!(
            (heading - yaw).abs() < 17.0
                && seen.body_turn == 0.0
                && seen.miss(point(yaw, 0.0)) < 3.0
        );
    }
}

#[test]
fn a_camera_behind_is_looked_along_and_asks_for_no_turn() {
    let seen = steady(6).settle(orbit(150.0, 10.0));
    assert!(!seen.in_front && seen.body_turn == 0.0);
    assert!(degrees_between(seen.gaze, toward(-30.0, -10.0)) < 0.1);
}

#[test]
fn the_same_motion_agrees_at_30_and_240_hz() {
    let path = |time: f32| Target::point(point(60.0 * scalar::sin(1.5 * time), 10.0));
    let [slow, fast] = [30.0, 240.0].map(|hz| steady(7).run(hz, 4.0, path));
    // The start of a move is known only to within a step.
    let gaps =
        slow.iter().zip(fast.iter().step_by(8)).map(|(a, b)| degrees_between(a.gaze, b.gaze));
    let gaps: Vec<_> = gaps.collect();
    assert!(
        gaps.iter().all(|&gap| gap < 5.0) && gaps[30..].iter().all(|&gap| gap < 2.5),
        "{gaps:?}"
    );
}

#[test]
fn seeds_give_other_timings_and_a_restored_copy_the_same_bits() {
    let [first, again, other] = [1, 1, 2].map(|seed| {
        let track = after_jump(seed, 60.0, 10.0);
        track.into_iter().map(|seen| (seen.pose, seen.face)).collect::<Vec<_>>()
    });
    assert!(first == again && first[20].0 != other[20].0);
    assert!(first.iter().zip(&other).any(|(a, b)| (a.1.blink() - b.1.blink()).abs() > 0.9));
}

#[test]
fn with_no_target_the_pose_is_the_clips_and_it_still_blinks() {
    let mut actor = steady(8);
    actor.walk(0.3);
    actor.step(orbit(50.0, 10.0), DT);
    let track = actor.run(60.0, 20.0, |_| Target::NONE);
    assert!(track[120..].iter().all(|seen| seen.pose == actor.pose) && blinks(&track) > 1);
}

#[test]
fn under_the_exact_preset_a_head_is_a_bare_tracker_and_presets_can_be_switched() {
    let (mut head, mut bare) = (steady(9), Actor::human());
    head.config = bare.config;
    for frame in 0..100 {
        let target = orbit(3.0 * frame as f32, 10.0);
        head.walk(frame as f32 * DT);
        bare.walk(frame as f32 * DT);
        assert_eq!(head.step(target, DT).pose, bare.step(target, DT).pose);
    }
    head.settle(orbit(40.0, 0.0));
    for natural in [true, false, true] {
        head.config = config(|it| (it.natural, it.drift_deg) = (natural, 0.0));
        let track = head.run(60.0, 1.0, |_| orbit(40.0, 0.0));
        assert!(track.iter().all(|seen| seen.miss(point(40.0, 0.0)) < 1.0));
    }
}

#[test]
fn a_head_that_becomes_natural_as_it_lets_go_returns_the_way_that_it_came() {
    let mut actor = Actor { config: config(|_| ()), ..steady(1) };
    actor.settle(Target::point(point(50.0, 0.0)));
    actor.config = steady(1).config;
    let track = actor.run(60.0, 1.0, |_| Target::NONE);
    assert!(
        track
            .iter()
            .all(|seen| angles(seen.gaze).1.abs() < 0.5 && angles(seen.sight).1.abs() < 1.0)
    );
}

#[test]
fn it_stays_level_in_a_sprint_and_aims_when_lying_or_mirrored() {
    let mut actor = steady(10);
    for frame in 0..120 {
        lean(&mut actor, 0.0, 50.0 + 5.0 * scalar::sin(frame as f32 * 0.3), 0.0);
        assert!(actor.step(orbit(45.0, 0.0), DT).roll(Vec3::y()) < 0.1);
    }
    for (hips, mirror) in [
        (turned(0.0, -90.0, 0.0), 1.0),
        (turned(170.0, 0.0, 0.0), 1.0),
        (turned(0.0, 0.0, 0.0), -1.0),
    ] {
        let mut actor = steady(10);
        (actor.pose[0].rotation, actor.pose[1].scale.x) = (hips, mirror);
        let camera = actor.clone().step(Target::NONE, DT).eye + hips * toward(30.0, 10.0) * 3.0;
        let seen = actor.settle(Target::camera(camera, Vec3::x()));
        assert!(seen.miss(camera) < 0.5 && seen.body_turn == 0.0, "{}", seen.miss(camera));
    }
}

#[test]
fn the_chain_alone_gives_the_same_turn_as_the_whole_pose() {
    let (mut actor, mut head) = (steady(11), Head::new(11));
    for frame in 0..90 {
        actor.walk(frame as f32 * DT);
        let target = orbit(frame as f32, 0.0);
        let whole = actor.step(target, DT);
        let chain = Chain::new(actor.pose[0], &actor.pose[1..]).body(actor.body);
        let turn = head.step_chain(&actor.config, &actor.rig, chain, target, DT);
        assert!(degrees_between(turn.gaze(), whole.gaze) < 0.03);
    }
}

#[test]
fn a_bad_frame_leaves_a_head_as_it_was() {
    let mut actor = steady(12);
    let before = actor.run(60.0, 0.5, |time| orbit(80.0 * time, 10.0)).pop().unwrap();
    let (nan, saved) = (Vec3::repeat(f32::NAN), actor.head.unwrap());
    for (pose, target, dt, cause) in [
        (&actor.pose[..], orbit(0.0, 0.0), -DT, Skipped::Time),
        (&actor.pose[..], Target::camera(Vec3::z(), nan), DT, Skipped::Target),
        (&actor.pose[..], Target::point(nan), DT, Skipped::Target),
        (&actor.pose[..2], orbit(0.0, 0.0), DT, Skipped::ShortPose),
    ] {
        let mut head = saved;
        let turn = head.step(&actor.config, &actor.rig, pose, actor.body, target, dt);
        assert_eq!((turn.skipped(), head), (Some(cause), saved));
        assert!(degrees_between(turn.gaze(), before.gaze) < 0.01);
    }
    assert!(
        !HeadSettings::default().natural
            && size_of::<Head>() <= 288
            && size_of::<HeadTracker>() <= 128
    );
}

#[test]
fn the_target_is_reached_only_once_the_eyes_are_on_it() {
    let track = after_jump(13, 20.0, 3.0);
    assert!(!track[0].reached && track[6..].iter().all(|seen| seen.reached));
}

#[test]
fn a_target_that_hovers_at_a_threshold_makes_nothing_pump() {
    for (yaw, sway, pitch) in
        [(96.0, 10.0, 0.0), (82.0, 1.0, 0.0), (170.0, 25.0, 0.0), (170.0, 0.0, 72.0)]
    {
        let target = |time: f32| Target::point(point(yaw + sway * scalar::sin(2.0 * time), pitch));
        let track = steady(14).run(60.0, 20.0, target);
        let changes =
            track.windows(2).filter(|it| (it[0].body_turn == 0.0) != (it[1].body_turn == 0.0));
        assert!(
            changes.count() <= 1 && track.iter().all(|seen| seen.body_turn.abs() < 3.15),
            "{yaw}"
        );
        let gave_up = track[600..].iter().all(|seen| degrees_between(seen.gaze, Vec3::z()) < 0.01);
        assert_eq!(gave_up, yaw + sway > 103.0, "{yaw}");
    }
}

#[test]
fn a_camera_on_its_way_round_asks_for_no_turn() {
    let track = steady(15).run(60.0, 12.0, |time| orbit(60.0 * time, 10.0));
    assert!(flips(&track) == 4 && track.iter().all(|seen| seen.body_turn == 0.0));
}

#[test]
fn a_slow_target_is_followed_smoothly_once_the_head_has_set_off() {
    let track = steady(16).run(60.0, 20.0, |time| Target::point(point(2.0 * time, 0.0)));
    assert!(peak_speed(&track[360..], 60.0) < 2.5);
}

#[test]
fn a_targets_own_time_sets_the_pace_of_the_shift_to_it() {
    let frames = [0.2, 2.0].map(|seconds| {
        let mut actor = steady(17);
        actor.step(Target::point(point(-40.0, 0.0)), DT);
        let track = actor.run(60.0, 3.0, |_| Target::point(point(40.0, 0.0)).id(1).fade_s(seconds));
        track.iter().position(|seen| seen.miss(point(40.0, 0.0)) < 2.0).unwrap()
    });
    assert!(frames[0] < 30 && frames[1] > 100, "{frames:?}");
}
