use rig_head::{Chain, HeadRig, HeadTracker, RigJoint, Role, Target};
use rig_math::{Transform, Vec3, rotation};

use crate::support::*;

#[test]
fn the_turn_is_shared_as_the_settings_say() {
    let mut actor = Actor::human();
    actor.config = config(|settings| (settings.spine_share, settings.neck_share) = (0.2, 0.3));
    let pose = actor.step(Target::direction(toward(50.0, 0.0)), DT).pose;
    for (local, yaw) in pose.iter().zip([0.0, 5.0, 5.0, 15.0, 25.0]) {
        assert!(rotation::angle_between(local.rotation, turned(yaw, 0.0, 0.0)) < 1e-4);
    }
}

#[test]
fn a_joint_of_weight_zero_stays_still() {
    let mut actor = Actor::new(Actor::human().rig.to_builder().weight(1, 0.0).build().unwrap());
    let seen = actor.step(orbit(50.0, 20.0), DT);
    assert!(seen.reached && seen.pose[1] == actor.pose[1] && seen.pose[2] != actor.pose[2]);
}

#[test]
fn a_joint_stops_at_its_own_limit_and_past_the_heads_the_face_falls_short() {
    let limited = |limits: &[(usize, f32)], way| {
        let builder = Actor::human().rig.to_builder();
        let builder =
            limits.iter().fold(builder, |it, &(joint, deg)| it.limit(joint, deg.to_radians()));
        let seen = Actor::new(builder.build().unwrap()).settle(Target::direction(way));
        let turns =
            seen.pose.iter().map(|it| rotation::angle_between(it.rotation, turned(0.0, 0.0, 0.0)));
        (turns.map(f32::to_degrees).collect::<Vec<_>>(), seen)
    };
    for (limits, expected) in [
        (&[(1, 2.0), (3, 10.0)][..], [0.0, 2.0, 6.0, 10.0, 62.0]),
        (&[(4, 20.0)], [0.0, 3.0, 3.0, 14.0, 20.0]),
        (&[(3, 5.0), (4, 29.0)], [0.0, 3.0, 3.0, 5.0, 29.0]),
    ] {
        let (turns, _) = limited(limits, toward(80.0, 0.0));
        assert!(turns.iter().zip(expected).all(|(a, b)| (a - b).abs() < 0.02), "{turns:?}");
    }
    let (turns, seen) = limited(&[(3, 8.0), (4, 25.0)], toward(40.0, -35.0));
    assert!(
        turns[3] < 8.1
            && turns[4] < 25.1
            && degrees_between(seen.sight, toward(40.0, -35.0)) < 0.02
    );
}

#[test]
fn a_target_can_carry_its_own_fade_time() {
    let frames_to_get_there = |start: Target, target: Target, end: Vec3| {
        let mut actor = Actor::human();
        actor.config = config(|settings| settings.half_life_s = 0.0);
        actor.step(start, DT);
        let track = actor.run(60.0, 3.0, |_| target);
        track.iter().position(|seen| degrees_between(seen.gaze, end) < 0.001).unwrap() + 1
    };
    let (way, other) = (toward(20.0, 0.0), Target::direction(Vec3::z()).id(1));
    for (seconds, frames) in [(0.1, 6), (2.0, 120)] {
        for (start, target, end) in [
            (Target::NONE, Target::direction(way), way),
            (other, Target::direction(way), way),
            (Target::direction(way), Target::NONE, Vec3::z()),
        ] {
            assert!(frames_to_get_there(start, target.fade_s(seconds), end).abs_diff(frames) <= 1);
        }
    }
}

#[test]
fn limits_follow_a_chest_that_is_turned_or_lying_down() {
    for chest in [
        turned(90.0, 0.0, 0.0),
        turned(0.0, -90.0, 0.0),
        turned(0.0, 90.0, 0.0),
        turned(180.0, 0.0, 90.0),
    ] {
        for by_body in [false, true] {
            let mut actor = Actor::human();
            *if by_body { &mut actor.body.rotation } else { &mut actor.pose[0].rotation } = chest;
            let point = actor.step(Target::NONE, DT).eye + chest * toward(50.0, 25.0) * 2.0;
            let seen = actor.settle(Target::point(point));
            assert!(seen.miss(point) < 0.01 && seen.roll(chest * Vec3::y()) < 0.01);

            let seen = actor.settle(Target::direction(chest * toward(120.0, 0.0)));
            assert!(degrees_between(seen.gaze, chest * toward(88.0, 0.0)) < 0.01);
        }
    }
}

#[test]
fn a_body_on_its_back_has_the_camera_above_it_in_front() {
    let mut actor = Actor::human();
    actor.body.rotation = turned(0.0, -90.0, 0.0);
    let camera = Vec3::new(0.3, 3.0, -1.0);
    let seen = actor.settle(Target::camera(camera, -Vec3::y()));
    assert!(seen.in_front && seen.miss(camera) < 0.01);
}

#[test]
fn with_the_mask_a_clip_has_no_effect_on_the_neck() {
    let (mut still, mut nodding) = (Actor::human(), Actor::human());
    for frame in 0..60 {
        nodding.walk(frame as f32 * DT);
        still.pose[..3].copy_from_slice(&nodding.pose[..3]);
        assert_eq!(
            still.step(orbit(30.0, 10.0), DT).pose,
            nodding.step(orbit(30.0, 10.0), DT).pose
        );
    }
}

#[test]
fn without_the_mask_the_neck_keeps_its_motion_and_the_head_its_tilt() {
    let mut actor = Actor::human();
    actor.config = config(|settings| settings.mask_neck = false);
    actor.pose[3].rotation = turned(0.0, 20.0, 0.0);
    actor.pose[4].rotation = turned(0.0, 0.0, 15.0);
    let seen = actor.settle(Target::direction(Vec3::z()));
    assert!(rotation::angle_between(seen.pose[3].rotation, actor.pose[3].rotation) < 1e-4);
    assert!(seen.reached && (seen.roll(Vec3::y()) - 15.0).abs() < 0.01);
}

#[test]
fn the_offset_does_not_pile_up_when_no_clip_rewrites_the_pose() {
    let first = Actor::human().step(orbit(50.0, 20.0), DT).pose;
    let mut actor = Actor::human();
    for _ in 0..600 {
        actor.rig.reset(&mut actor.pose);
        actor.pose = actor.step(orbit(50.0, 20.0), DT).pose;
    }
    for (kept, fresh) in actor.pose.iter().zip(first) {
        assert!(rotation::angle_between(kept.rotation, fresh.rotation) < 1e-4);
    }
}

#[test]
fn fading_out_is_smooth_and_leaves_exactly_the_animated_pose() {
    for off in [Target::NONE, orbit(60.0, 20.0).weight(0.0)] {
        let mut actor = Actor::human();
        actor.walk(0.3);
        let track = actor.run(60.0, 1.5, |time| if time == 0.0 { orbit(60.0, 20.0) } else { off });
        assert!(peak_speed(&track, 60.0) < 220.0);
        for frame in 0..30 {
            actor.walk(frame as f32 * DT);
            assert_eq!(actor.step(off, DT).pose, actor.pose);
        }
        let track = actor.run(60.0, 1.0, |_| orbit(-60.0, 0.0));
        assert!(peak_speed(&track, 60.0) < 220.0 && track.last().unwrap().reached);
    }
}

#[test]
fn the_chain_alone_gives_the_same_turn_as_the_whole_pose() {
    let mut actor = Actor::human();
    actor.body = Transform::from_translation([3.0, 0.0, 1.0])
        .with_rotation(turned(20.0, 0.0, 0.0))
        .with_scale([-2.0, 2.0, 2.0]);
    let mut tracker = HeadTracker::new();
    for frame in 0..60 {
        actor.walk(frame as f32 * DT);
        let target = Target::point([frame as f32 * 0.1, 3.0, 9.0]);
        let whole = actor.step(target, DT);
        let chain = Chain::new(actor.body * actor.pose[0], &actor.pose[1..]);
        let turn =
            tracker.step_chain(&actor.config, &actor.rig, chain.body(actor.body), target, DT);
        let alone = HeadTracker::new().step_chain(&actor.config, &actor.rig, chain, target, DT);
        assert!(
            alone.reached()
                && degrees_between(
                    alone.gaze(),
                    Vec3::new(frame as f32 * 0.1, 3.0, 9.0) - alone.eye()
                ) < 0.01
        );
        for (index, xyzw) in turn.joints_xyzw() {
            assert!(
                rotation::angle_between(rotation::from_xyzw(xyzw), whole.pose[index].rotation)
                    < 1e-4
            );
        }
    }
}

#[test]
fn a_long_necked_animal_settles_on_a_near_target_in_its_own_units() {
    let ahead = |y, z| Transform::from_translation([0.0, y, z]);
    let mut joints = vec![
        RigJoint::new(0, Role::Spine, ahead(40.0, -20.0)),
        RigJoint::new(1, Role::Spine, ahead(0.0, 25.0)),
    ];
    joints.extend((2..22).map(|index| RigJoint::new(index, Role::Neck, ahead(1.0, 2.0))));
    joints.push(RigJoint::new(22, Role::Head, ahead(1.0, 2.0)));
    let mut actor =
        Actor::new(HeadRig::builder(joints).eye_point_local([0.0, 4.0, 9.0]).build().unwrap());
    for (yaw, pitch) in [(60.0, 0.0), (-60.0, 30.0), (0.0, -30.0)] {
        let point = Vec3::new(0.0, 65.0, 56.0) + toward(yaw, pitch) * 70.0;
        assert!(actor.settle(Target::point(point)).miss(point) < 0.01);
    }
}

#[test]
fn the_reported_rotation_and_angles_are_the_posed_heads() {
    let mut actor = Actor::human();
    actor.body.rotation = turned(70.0, 0.0, 0.0);
    let target = Target::direction(toward(110.0, 25.0));
    let head = actor.step(target, DT).head;
    let turn = actor.tracker.step(&actor.config, &actor.rig, &actor.pose, actor.body, target, DT);
    assert!((turn.head_rotation() * Vec3::x() - head.column(0).xyz()).norm() < 1e-4);
    assert!(
        (turn.yaw().to_degrees() - 40.0).abs() < 0.01
            && (turn.pitch().to_degrees() - 25.0).abs() < 0.01
    );
}
