//! The exact aim on bodies that lean, lie down, spin and twist.

use rig_head::{HeadTracker, Target};
use rig_math::{Quat, Vec3, rotation, scalar};

use crate::support::*;

/// Leans the chest by its two spine joints, over hips that stay upright.
pub(crate) fn lean(actor: &mut Actor, twist: f32, forward: f32, aside: f32) {
    actor.pose[1].rotation = turned(0.0, forward, aside);
    actor.pose[2].rotation = turned(twist, 0.0, 0.0);
}

#[test]
fn eyes_stay_level_and_on_target_over_a_leaning_twisting_chest() {
    for (forward, aside) in [(55.0, 0.0), (45.0, 20.0), (-35.0, -10.0), (0.0, 35.0)] {
        for (yaw, pitch) in [(0.0, 0.0), (40.0, -10.0), (-40.0, 5.0)] {
            let (mut actor, way) = (Actor::human(), toward(yaw, pitch));
            for frame in 0..90 {
                lean(&mut actor, 15.0 * scalar::sin(frame as f32 * 0.15), forward, aside);
                let seen = actor.step(Target::direction(way), DT);
                assert!(seen.roll(Vec3::y()) < 0.02, "{forward} {aside} {yaw}");
                assert!(degrees_between(seen.gaze, way) < 0.02, "{forward} {aside} {yaw}");
            }
        }
    }
}

#[test]
fn a_neck_that_cannot_both_aim_and_stay_level_falls_short_and_the_eyes_take_the_rest() {
    let (mut actor, way) = (Actor::human(), toward(70.0, 0.0));
    lean(&mut actor, 0.0, 80.0, 0.0);
    let seen = actor.settle(Target::direction(way));
    // 69° of the 80° can be undone.
    let (yaw, pitch) = angles(seen.gaze);
    assert!((pitch + 11.0).abs() < 0.01 && (45.0..60.0).contains(&yaw), "{yaw} {pitch}");
    assert!(seen.roll(Vec3::y()) < 0.02 && degrees_between(seen.sight, way) < 0.02);
}

#[test]
fn a_sideways_lean_is_undone_only_as_far_as_the_setting_says() {
    let mut actor = Actor::human();
    actor.config = config(|settings| settings.max_tilt_deg = 25.0);
    lean(&mut actor, 0.0, 0.0, 40.0);
    assert!((actor.settle(Target::direction(Vec3::z())).roll(Vec3::y()) - 15.0).abs() < 0.02);
}

#[test]
fn a_body_on_a_slope_keeps_the_horizon_and_one_on_a_wall_has_its_own() {
    for (roll, own_up_deg, is_own) in
        [(30.0, 60.0, false), (90.0, 60.0, true), (180.0, 60.0, true), (30.0, 0.0, true)]
    {
        let mut actor = Actor::human();
        actor.config = config(|settings| settings.own_up_deg = own_up_deg);
        actor.body.rotation = turned(0.0, 0.0, roll);
        lean(&mut actor, 0.0, 40.0, 0.0);
        let way = actor.body.rotation * toward(30.0, 0.0);
        let seen = actor.settle(Target::direction(way));
        let up = if is_own { actor.body.rotation * Vec3::y() } else { Vec3::y() };
        assert!(seen.reached && seen.roll(up) < 0.02, "{roll}: {}", seen.roll(up));
    }
}

#[test]
fn a_somersault_never_turns_the_face_faster_than_the_clip_and_the_speed_limit_together() {
    for (axis, camera) in
        [(Vec3::x(), 0.0), (-Vec3::x(), 30.0), (Vec3::y(), 0.0), (Vec3::z(), 20.0)]
    {
        let mut actor = Actor::human();
        let track: Vec<_> = (0..120)
            .map(|frame| {
                actor.pose[0].rotation =
                    rotation::from_axis_angle(axis, (8.0 * frame as f32).to_radians());
                actor.step(Target::direction(toward(camera, 0.0)), DT)
            })
            .collect();
        assert!(
            peak_speed(&track, 60.0) < 480.0 + 540.0 + 5.0,
            "{axis}: {}",
            peak_speed(&track, 60.0)
        );
    }
}

#[test]
fn the_speed_limit_never_throttles_a_clips_own_counter_turn() {
    let mut actor = Actor::human();
    actor.config = config(|settings| settings.max_speed_deg_per_s = 10.0);
    for frame in 0..60 {
        // The chest twists at up to 1,700° a second.
        let (twist, nod) = scalar::sin_cos(frame as f32 * 0.4);
        lean(&mut actor, 70.0 * twist, 20.0 * nod, 0.0);
        let seen = actor.step(Target::direction(toward(5.0, 10.0)), DT);
        assert!(degrees_between(seen.gaze, toward(5.0, 10.0)) < 0.02, "{frame}");
    }
}

/// An actor whose hips a clip has turned, and a camera that looks at its eyes from `way`.
fn with_hips(hips: Quat, way: Vec3) -> (Actor, Vec3, Target) {
    let mut actor = Actor::human();
    actor.pose[0].rotation = hips;
    let camera = actor.clone().step(Target::NONE, DT).eye + way * 4.0;
    (actor, camera, Target::camera(camera, -way))
}

#[test]
fn front_and_behind_follow_hips_that_a_clip_has_turned_round() {
    for heading in [100.0, 180.0, -130.0] {
        let (mut actor, camera, target) =
            with_hips(turned(heading, 0.0, 0.0), toward(heading + 30.0, 10.0));
        assert!(actor.clone().step(target, DT).miss(camera) < 0.02);

        // One that turns round while it is watched gets there too.
        let hips = std::mem::replace(&mut actor.pose[0].rotation, Quat::identity());
        actor.step(target, DT);
        actor.pose[0].rotation = hips;
        let seen = actor.run(60.0, 3.0, |_| target).pop().unwrap();
        assert!(seen.in_front && seen.miss(camera) < 0.02);

        let (mut actor, _, behind) = with_hips(hips, toward(heading + 170.0, 0.0));
        assert!(!actor.step(behind, DT).in_front);
    }
}

#[test]
fn a_camera_above_is_in_front_of_one_whom_a_clip_lays_on_their_back_or_side() {
    for azimuth in (0..8).map(|eighth| 45.0 * eighth as f32) {
        let way = toward(azimuth, 60.0);
        for hips in [turned(0.0, -90.0, 0.0), turned(40.0, 0.0, 90.0)] {
            let (mut actor, camera, target) = with_hips(hips, way);
            let seen = actor.settle(target);
            let past_limit = (angles(hips.inverse() * way).0.abs() - 88.0).max(0.0);
            assert!(seen.in_front && seen.miss(camera) < past_limit + 2.0, "{azimuth}");
        }
        let (mut face_down, _, target) = with_hips(turned(0.0, 90.0, 0.0), way);
        assert!(!face_down.step(target, DT).in_front);
    }
}

#[test]
fn a_quick_spin_flips_nothing_even_if_it_goes_on() {
    for (seconds, camera) in [(0.3, 0.0), (0.7, 60.0), (1.0, -30.0), (1.0, 150.0)] {
        let mut actor = Actor::human();
        let track: Vec<_> = (0..300)
            .map(|frame| {
                actor.pose[0].rotation = turned(360.0 * frame as f32 * DT / seconds, 0.0, 0.0);
                actor.step(orbit(camera, 5.0), DT)
            })
            .collect();
        assert_eq!(flips(&track), 0, "{seconds} {camera}");
    }
}

#[test]
fn a_joint_that_the_pose_mirrors_still_aims_upright() {
    for joint in 0..5 {
        for scale in [[-1.0, 1.0, 1.0], [-2.0, 2.0, 2.0], [-1.0, 1.2, 0.9]] {
            let mut actor = Actor::human();
            actor.pose[joint].scale = scale.into();
            let point = EYE + toward(35.0, 10.0) * 9.0;
            let seen = actor.settle(Target::point(point));
            assert!(seen.miss(point) < 0.03 && seen.up.y > 0.9, "{joint} {scale:?}");
            assert_eq!(actor.settle(Target::NONE).pose, actor.pose);
        }
    }
    // Mirrored from front to back, the whole character faces the other way.
    let mut actor = Actor::human();
    actor.pose[0].scale = [1.0, 1.0, -1.0].into();
    let seen = actor.settle(orbit(150.0, 0.0));
    assert!(seen.in_front && seen.miss(EYE + toward(150.0, 0.0) * 3.0) < 0.03);
}

#[test]
fn a_stored_tracker_of_version_1_levels_itself_without_a_jump() {
    // Release 1 settled on 30° of yaw and 40° of pitch from a chest that leans 50°.
    let (yaw, pitch) = (30f32.to_radians(), 40f32.to_radians());
    let way = turned(0.0, 50.0, 0.0) * toward(30.0, 40.0);
    let (x, y, z) = (way.x, way.y, way.z);
    let stored = format!(
        r#"{{"version":1,"state":[[{yaw},{pitch},0,0],[{yaw},{pitch},0,0],[{x},{y},{z},0],[1,2,0.9,1],[196608,1,0,0]]}}"#
    );
    let mut actor =
        Actor { tracker: serde_json::from_str::<HeadTracker>(&stored).unwrap(), ..Actor::human() };
    lean(&mut actor, 0.0, 50.0, 0.0);
    let track = actor.run(60.0, 0.5, |_| Target::direction(way));
    assert!(track.iter().all(|seen| degrees_between(seen.gaze, way) < 0.02));
    let rolls: Vec<_> = track.iter().map(|seen| seen.roll(Vec3::y())).collect();
    assert!(
        rolls[0] > 20.0 && rolls[30] < 0.02 && rolls.windows(2).all(|pair| pair[0] - pair[1] < 2.0)
    );
}

#[test]
fn a_clip_that_carries_the_head_past_its_target_does_not_whip_it_round() {
    let mut actor = Actor::human();
    let track: Vec<_> = (0..40)
        .map(|frame| {
            actor.pose[0].translation.z = 0.25 * frame as f32;
            actor.step(Target::point([0.3, 1.68, 4.0]), DT)
        })
        .collect();
    assert!(peak_speed(&track, 60.0) < 540.0 + 180.0, "{}", peak_speed(&track, 60.0));
}

#[test]
fn no_lean_or_acting_takes_a_joint_past_its_own_limit() {
    for mut actor in [Actor::human(), Actor::natural(1)] {
        let limits = [(3, 5f32.to_radians()), (4, 20f32.to_radians())];
        actor.rig = limits
            .iter()
            .fold(actor.rig.to_builder(), |it, limit| it.limit(limit.0, limit.1))
            .build()
            .unwrap();
        for frame in 0..200 {
            let (sin, cos) = scalar::sin_cos(frame as f32 * 0.2);
            lean(&mut actor, 40.0 * sin, 45.0, 25.0 * cos);
            let pose = actor.step(orbit(70.0, 20.0), DT).pose;
            for (joint, limit) in limits {
                let turn = rotation::angle_between(pose[joint].rotation, Quat::identity());
                assert!(turn < limit * 1.01, "{joint}: {}", turn.to_degrees());
            }
        }
    }
}

#[test]
fn a_clip_that_tips_the_body_over_never_turns_the_face_past_the_speed_limit() {
    let mut rng = fastrand::Rng::with_seed(2);
    for case in 0..400 {
        let mut actor = if case % 2 == 0 { Actor::human() } else { Actor::natural(case) };
        let (axis, speed) = (toward(spread(&mut rng, 180.0), 0.0), 20.0 + 70.0 * rng.f32());
        let (yaw, pitch) = (spread(&mut rng, 180.0), spread(&mut rng, 40.0));
        let target = match rng.bool() {
            true => orbit(yaw, pitch),
            false => Target::point(EYE + toward(yaw, pitch) * 3.0),
        };
        let track: Vec<_> = (0..(60.0 * 200.0 / speed) as u32)
            .map(|frame| {
                let tip = (speed * frame as f32 * DT).to_radians();
                actor.pose[0].rotation = rotation::from_axis_angle(axis, tip);
                actor.step(target, DT)
            })
            .collect();
        let peak = peak_speed(&track, 60.0);
        // As a natural head lets go of its target, it goes with the clip as well.
        assert!(peak < if case % 2 == 0 { 540.5 } else { 540.0 + speed }, "{case}: {peak}");
    }
}

#[test]
fn front_and_behind_go_with_a_body_that_root_motion_carries_off() {
    let mut rng = fastrand::Rng::with_seed(3);
    for case in 0..200 {
        let mut actor = if case % 2 == 0 { Actor::human() } else { Actor::natural(case) };
        let (travel, yaw) = (
            toward(spread(&mut rng, 180.0), 0.0) * (0.6 + 9.0 * rng.f32()),
            spread(&mut rng, 180.0),
        );
        let (camera, view) = (EYE + travel + toward(yaw, 0.0) * 3.0, -toward(yaw, 0.0));
        let mut seen = actor.step(Target::camera(camera - travel, view), DT);
        for frame in 0..240 {
            let so_far = travel * (frame as f32 / 120.0).min(1.0);
            actor.pose[0].translation = Vec3::y() + so_far;
            seen = actor.step(Target::camera(camera - travel + so_far, view), DT);
        }
        if yaw.abs() < 60.0 {
            assert!(seen.in_front && seen.miss(camera) < 2.5, "{case}");
        } else if yaw.abs() > 120.0 {
            assert!(!seen.in_front && degrees_between(seen.gaze, view) < 2.5, "{case}");
        }
    }
}
