use rig_head::Target;
use rig_math::{Transform, Vec3};

use crate::support::*;

const APART: [f32; 2] = [0.032, -0.032];

/// Eye joints 5 and 6 have odd rest axes, and hang from a face joint that is turned and mirrored.
fn with_eyes() -> (Actor, Transform) {
    let mut actor = Actor::human();
    let face = above(0.05).with_rotation(turned(40.0, 70.0, 10.0)).with_scale([-2.0, 2.0, 2.0]);
    let mut builder = actor.rig.to_builder();
    for (index, x) in (5..).zip(APART) {
        let at = face.matrix().try_inverse().unwrap() * Vec3::new(x, 0.08, 0.09).push(1.0);
        let rest =
            Transform::from_translation(at.xyz()).with_rotation(turned(x * 3000.0, -90.0, 0.0));
        builder = builder.eye_joint(index, face, rest);
        actor.pose.push(rest);
    }
    actor.rig = builder.build().unwrap();
    (actor, face)
}

/// Each eye's position and line of sight, in world space.
fn sight(actor: &Actor, face: Transform, seen: &Seen) -> [(Vec3, Vec3); 2] {
    [5, 6].map(|eye| {
        let forward =
            (face.matrix() * actor.pose[eye].matrix()).try_inverse().unwrap() * Vec3::z().push(0.0);
        let world = seen.head * face.matrix() * seen.pose[eye].matrix();
        (world.column(3).xyz(), (world * forward).xyz().normalize())
    })
}

#[test]
fn the_head_settles_on_the_target_and_the_eyes_converge() {
    let (mut actor, face) = with_eyes();
    let point = EYE + toward(40.0, 15.0) * 0.6;
    let seen = actor.settle(Target::point(point));
    assert!(seen.miss(point) < 0.01);
    for (eye, along) in sight(&actor, face, &seen) {
        assert!(degrees_between(along, point - eye) < 0.05);
    }
}

#[test]
fn eyes_lead_a_turning_head() {
    let (mut actor, face) = with_eyes();
    let wanted = toward(25.0, 0.0);
    let seen = actor
        .run(60.0, 0.07, |time| Target::direction(if time == 0.0 { Vec3::z() } else { wanted }))
        .pop()
        .unwrap();
    assert!(degrees_between(seen.gaze, wanted) > 8.0);
    assert!(
        sight(&actor, face, &seen).iter().all(|(_, along)| degrees_between(*along, wanted) < 3.0)
    );
}

#[test]
fn eyes_take_what_lies_past_the_heads_limit_up_to_their_own() {
    for (yaw, eyes_yaw, reached) in [(105.0, 105.0, true), (140.0, 118.0, false)] {
        let (mut actor, face) = with_eyes();
        let seen = actor.settle(Target::direction(toward(yaw, 0.0)));
        assert!(degrees_between(seen.gaze, toward(88.0, 0.0)) < 0.01);
        assert!(
            sight(&actor, face, &seen)
                .iter()
                .all(|(_, along)| degrees_between(*along, toward(eyes_yaw, 0.0)) < 0.02)
        );
        assert_eq!(seen.reached, reached);
    }
}

#[test]
fn eyes_return_exactly_to_their_clip() {
    let (mut actor, _) = with_eyes();
    actor.pose[5].rotation *= turned(10.0, 5.0, 0.0);
    actor.step(orbit(80.0, 0.0), DT);
    assert_eq!(actor.settle(Target::NONE).pose, actor.pose);
}

#[test]
fn a_crowd_turns_eyes_as_single_heads_do() {
    crate::crowd::assert_matches_single_heads(&with_eyes().0, 19, 7);
}
