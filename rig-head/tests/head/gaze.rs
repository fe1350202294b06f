use rig_head::{HeadSettings, HeadTracker, Target, debug};
use rig_math::{Transform, Vec3, scalar};

use crate::support::*;

fn grid() -> impl Iterator<Item = (f32, f32)> {
    (-4..=4).flat_map(|yaw| (-2..=2).map(move |pitch| (15.0 * yaw as f32, 15.0 * pitch as f32)))
}

#[test]
fn first_step_is_on_a_camera_in_front_at_any_heading_and_distance() {
    for (number, (yaw, pitch)) in grid().enumerate() {
        for distance in [0.4, 1.0, 3.0, 500.0] {
            let mut actor = Actor::human();
            actor.body = Transform::from_translation([7.0, 1.0, -4.0]).with_rotation(turned(
                37.0 * number as f32,
                0.0,
                0.0,
            ));
            let camera = actor.body.transform_point(EYE + toward(yaw, pitch) * distance);
            let target = Target::camera(camera, actor.body.transform_point(EYE) - camera);
            let first = actor.step(target, DT);
            assert!(first.in_front && first.reached);
            assert!(first.miss(camera) < 0.01, "{yaw} {pitch} {distance}: {}", first.miss(camera));
            assert!(degrees_between(first.gaze, actor.settle(target).gaze) < 0.01);
        }
    }
}

#[test]
fn camera_behind_is_looked_along() {
    for (number, (yaw, pitch)) in grid().enumerate() {
        let mut actor = Actor::human();
        actor.body.rotation = turned(53.0 * number as f32, 0.0, 0.0);
        let forward = actor.body.rotation * toward(yaw, pitch);
        let seen = actor.settle(Target::camera(EYE - forward * 3.0, forward * 12.0));
        assert!(!seen.in_front && seen.reached);
        assert!(degrees_between(seen.gaze, forward) < 0.01);
    }
}

#[test]
fn gaze_stays_on_target_through_a_walk_masked_or_not() {
    for ((yaw, pitch), mask) in grid().flat_map(|at| [(at, true), (at, false)]) {
        let mut actor = Actor::human();
        actor.config = config(|settings| settings.mask_neck = mask);
        let camera = EYE + toward(yaw, pitch) * 2.0;
        for frame in 0..90 {
            actor.walk(frame as f32 * DT);
            let miss = actor.step(Target::camera(camera, EYE - camera), DT).miss(camera);
            assert!(miss < 0.3, "{yaw} {pitch} {mask}: {miss}");
        }
    }
}

#[test]
fn camera_circling_at_90_degrees_a_second_is_trailed_by_under_75_ms() {
    for hz in [30.0, 60.0, 240.0] {
        let yaw = |time: f32| 90.0 * time - 70.0;
        let track = Actor::human().run(hz, 1.5, |time| orbit(yaw(time), 10.0));
        for (frame, seen) in track.iter().enumerate() {
            let lag_s = seen.miss(EYE + toward(yaw(frame as f32 / hz), 10.0) * 3.0) / 90.0;
            assert!(lag_s < 0.075, "{hz} Hz: {lag_s}");
        }
    }
}

#[test]
fn creeping_across_the_boundary_makes_one_gentle_turn_through_the_front() {
    for (start, rate) in [(88.0, 2.0), (92.0, -2.0), (-88.0, -2.0), (-92.0, 2.0)] {
        for pitch in [-40.0, 0.0, 25.0, 55.0, 62.0, 70.0] {
            let camera = |time| toward(start + rate * time, pitch);
            let track = Actor::human().run(60.0, 7.0, |time| {
                Target::camera(camera(time) * 4.0 + Vec3::y(), -camera(time))
            });
            assert_eq!(flips(&track), 1);
            assert!(peak_speed(&track, 60.0) < 240.0, "{pitch}: {}", peak_speed(&track, 60.0));
            track.iter().for_each(|seen| assert_inside_limits(seen.gaze));
            let flip = track.iter().position(|seen| seen.in_front != track[0].in_front).unwrap();
            assert!(track[flip].gaze.x * track[flip + 80].gaze.x < 0.0);
            assert!(peak_speed(&track[flip + 81..], 60.0) < 5.0, "not done within 1.35 s");
        }
    }
}

#[test]
fn swaying_two_degrees_near_the_boundary_flips_at_most_once_and_then_hardly_moves() {
    for centre in 80..=100 {
        let track = Actor::human()
            .run(60.0, 8.0, |time| orbit(centre as f32 + 2.0 * scalar::sin(6.0 * time), 10.0));
        assert!(flips(&track) <= 1);
        let late = &track[200..];
        assert!(late.iter().all(|seen| degrees_between(seen.gaze, late[0].gaze) < 4.0), "{centre}");
    }
}

#[test]
fn the_same_drag_agrees_at_30_and_240_hz_flips_included() {
    for speed in [25.0, 90.0, -140.0, 200.0] {
        let drag = |time: f32| orbit(3.0 + speed * time, 35.0 * scalar::sin(1.7 * time));
        let (slow, fast) =
            (Actor::human().run(30.0, 6.0, drag), Actor::human().run(240.0, 6.0, drag));
        assert!(flips(&slow) > 0);
        let gaps =
            slow.iter().zip(fast.iter().step_by(8)).map(|(a, b)| degrees_between(a.gaze, b.gaze));
        let worst = gaps.fold(0.0, f32::max);
        assert!(worst < 0.35, "{speed}: {worst}");
    }
}

#[test]
fn any_camera_in_long_steps_stays_inside_the_limits() {
    let (mut rng, mut actor) = (fastrand::Rng::with_seed(1), Actor::human());
    for _ in 0..5000 {
        let reach = [0.05, 0.3, 5.0][rng.usize(..3)];
        let target = Target::camera(EYE + any_vector(&mut rng, reach), any_vector(&mut rng, 1.0));
        assert_inside_limits(actor.step(target, 0.2).gaze);
    }
}

#[test]
fn a_jump_is_never_overshot_at_any_step_length() {
    for hz in [1.0, 5.0, 10.0, 60.0] {
        for (from, to) in [
            ((-60.0, 0.0), (60.0, 0.0)),
            ((0.0, -30.0), (10.0, 45.0)),
            ((20.0, 20.0), (150.0, -10.0)),
        ] {
            let mut actor = Actor::human();
            let start = actor.step(orbit(from.0, from.1), DT).gaze;
            let track = actor.run(hz, 4.0, |_| orbit(to.0, to.1));
            let (start, end) = (angles(start), angles(track.last().unwrap().gaze));
            for (yaw, pitch) in track.iter().map(|seen| angles(seen.gaze)) {
                let past =
                    |value: f32, start: f32, end: f32| (value - end) * (end - start).signum();
                assert!(
                    past(yaw, start.0, end.0) < 0.02 && past(pitch, start.1, end.1) < 0.02,
                    "{hz} {to:?}: {yaw} {pitch}"
                );
            }
        }
    }
}

#[test]
fn target_behind_overhead_underfoot_or_at_the_eyes_causes_no_spin_or_flicker() {
    let mut rng = fastrand::Rng::with_seed(2);
    for offset in [-Vec3::z(), Vec3::y(), -Vec3::y(), Vec3::zeros()] {
        let centre = EYE + offset * 3.0 + Vec3::z() * -0.09 * offset.y.abs();
        for kind in [|at| Target::point(at), |at: Vec3| Target::camera(at, -Vec3::y())] {
            let mut actor = Actor::human();
            let track: Vec<_> = (0..240)
                .map(|_| actor.step(kind(centre + any_vector(&mut rng, 0.002)), DT))
                .collect();
            track.iter().for_each(|seen| assert_inside_limits(seen.gaze));
            assert!(
                peak_speed(&track[120..], 60.0) < 10.0,
                "{offset}: {}",
                peak_speed(&track[120..], 60.0)
            );
        }
    }
}

#[test]
fn a_jump_from_far_left_to_far_right_goes_through_the_front_under_the_speed_limit() {
    for limit in [60.0, 200.0, HeadSettings::default().max_speed_deg_per_s] {
        let mut actor = Actor::human();
        actor.config = config(|settings| settings.max_speed_deg_per_s = limit);
        let side = |time| if time == 0.0 { 130.0 } else { -130.0 };
        let track =
            actor.run(120.0, 4.0, |time| Target::point(EYE + toward(side(time), 0.0) * 3.0));
        assert!(track[0].gaze.x > 0.99 && track.last().unwrap().gaze.x < -0.99);
        assert!(track.iter().all(|seen| seen.gaze.z > 0.0 && !seen.reached));
        assert!(peak_speed(&track, 120.0) < limit * 1.005, "{}", peak_speed(&track, 120.0));
    }
}

#[test]
fn each_limit_is_separate_and_has_a_soft_edge() {
    let config = config(|s| {
        (s.max_yaw_deg, s.max_up_deg, s.max_down_deg, s.soft_edge_deg) = (50.0, 40.0, 20.0, 8.0)
    });
    let look = |yaw, pitch| {
        angles(
            Actor { config, ..Actor::human() }.step(Target::direction(toward(yaw, pitch)), DT).gaze,
        )
    };
    // At the limit itself, a parabolic edge is a quarter of its width short.
    for (found, wanted) in [
        (look(42.0, 0.0).0, 42.0),
        (look(50.0, 0.0).0, 48.0),
        (look(-100.0, 0.0).0, -50.0),
        (look(0.0, 55.0).1, 40.0),
        (look(0.0, -20.0).1, -18.0),
        (look(0.0, -55.0).1, -20.0),
    ] {
        assert!((found - wanted).abs() < 0.01, "{found} is not {wanted}");
    }
}

#[test]
fn a_new_kind_or_id_is_eased_where_a_plain_jump_is_quick() {
    let peak = |next: Target| {
        let mut actor = Actor::human();
        let track = actor.run(60.0, 1.5, |time| {
            if time == 0.0 { Target::direction(toward(-30.0, 0.0)) } else { next }
        });
        assert!(track.last().unwrap().reached && !track[3].reached);
        peak_speed(&track, 60.0)
    };
    let direction = Target::direction(toward(30.0, 0.0));
    assert!(peak(direction) > 450.0);
    assert!(peak(direction.id(1)) < 185.0);
    assert!(peak(Target::point(EYE + toward(30.0, 0.0))) < 200.0);
}

#[test]
fn weight_scales_the_turn() {
    let mut actor = Actor::human();
    actor.config = config(|settings| settings.weight = 0.5);
    let seen = actor.settle(Target::direction(toward(60.0, 0.0)).weight(0.5));
    assert!((angles(seen.gaze).0 - 15.0).abs() < 0.01 && !seen.reached);
}

#[test]
fn front_is_judged_on_the_ground_from_the_rigs_origin() {
    let mut actor = Actor::human();
    actor.body.rotation = turned(0.0, 50.0, 0.0);
    assert!(actor.step(Target::camera([0.0, 9.0, 2.0], -Vec3::y()), DT).in_front);

    let mut actor = Actor::new(actor.rig.to_builder().origin([0.0, 0.0, 5.0]).build().unwrap());
    assert!(!actor.step(Target::camera([0.0, 1.0, 2.0], Vec3::z()), DT).in_front);
}

#[test]
fn a_restored_copy_replays_the_same_bits() {
    let mut actor = Actor::human();
    actor.run(60.0, 1.3, |time| orbit(100.0 * time, 5.0));
    let saved: HeadTracker = actor.tracker;
    let first = actor.settle(orbit(20.0, 0.0)).pose;
    actor.tracker = saved;
    assert_eq!(actor.settle(orbit(20.0, 0.0)).pose, first);
    assert!(size_of::<HeadTracker>() <= 128);
}

#[test]
fn overlays_draw_the_gaze_the_limits_and_the_lit_side() {
    let mut actor = Actor::human();
    let turn = actor.tracker.step(
        &actor.config,
        &actor.rig,
        &actor.pose,
        actor.body,
        orbit(30.0, 0.0),
        DT,
    );
    let (mut ray, mut cone, mut discs) = (Vec::new(), Vec::new(), Vec::new());
    debug::gaze(&turn, 2.0, &mut |line| ray.push(line));
    debug::limits(&turn, &actor.config, 1.0, &mut |line| cone.push(angles(line.to - turn.eye())));
    debug::sides(&turn, 1.0, &mut |line| discs.push(line));
    assert!((ray[0].to - (turn.eye() + turn.gaze() * 2.0)).norm() < 1e-5);
    let on_rim = |&(yaw, pitch): &(f32, f32)| {
        [yaw.abs() - 88.0, pitch - 69.0, pitch + 65.0].iter().any(|gap| gap.abs() < 0.01)
    };
    assert!(cone.len() > 8 && cone.iter().all(on_rim));
    assert!(
        discs.len() > 8
            && discs.iter().all(|line| (line.color[3] == 1.0) == (line.to.z + line.from.z > -1e-4))
    );
}
