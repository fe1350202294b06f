use rig_head::{Expression, EyeDrive, EyeRange, LookAt, Morph, Target};
use rig_math::{Transform, Vec3};

use crate::support::*;

const APART: [f32; 2] = [0.032, -0.032];

/// Eye joints 5 and 6 have odd rest axes, and hang from a face joint that is turned and mirrored.
pub(crate) fn with_eyes() -> (Actor, Transform) {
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

#[test]
fn natural_eye_joints_and_mirrored_ones_point_along_the_sight() {
    for (natural, mirror) in [(true, 1.0), (false, -1.0)] {
        let (eyed, face) = with_eyes();
        let mut actor = Actor { rig: eyed.rig, pose: eyed.pose, ..Actor::natural(1) };
        actor.config = config(|settings| (settings.natural, settings.glance_deg) = (natural, 30.0));
        actor.pose[3].scale.x = mirror;
        actor.step(Target::direction(toward(80.0, 0.0)), DT);
        let seen = actor.settle(Target::direction(toward(100.0, 10.0)));
        assert!(degrees_between(seen.gaze, seen.sight) > 10.0);
        assert!(
            sight(&actor, face, &seen).iter().all(|it| degrees_between(it.1, seen.sight) < 0.05)
        );
    }
}

/// The weights of `morphs` with the eyes 15° to the left and 10° down.
fn weights(morphs: &[Morph], look_at: Option<LookAt>) -> Vec<f32> {
    let builder = morphs.iter().fold(Actor::human().rig.to_builder(), |it, &morph| it.morph(morph));
    let mut actor =
        Actor::new(look_at.into_iter().fold(builder, |it, at| it.look_at(at)).build().unwrap());
    actor.config = config(|it| (it.max_yaw_deg, it.max_down_deg) = (0.0, 0.0));
    let face = actor.settle(Target::direction(toward(15.0, -10.0))).face;
    face.morph_weights(&actor.rig).map(|(_, weight)| (weight * 100.0).round() / 100.0).collect()
}

#[test]
fn look_weights_are_full_at_the_eyes_limits_or_as_the_authors_ranges_say() {
    use Expression::{Blink, LookDown, LookLeft, LookRight, LookUp};
    let looks = [LookLeft, LookRight, LookUp, LookDown, Blink];
    let morphs: Vec<_> = (0..).zip(looks).map(|(target, it)| Morph::new(it, 9, target)).collect();
    assert_eq!(weights(&morphs, None), [0.5, 0.0, 0.0, 0.5, 0.0]);
    let [wide, narrow] =
        [(60.0, 1.0), (5.0, 0.8)].map(|(deg, to)| EyeRange::new(f32::to_radians(deg), to));
    let ranges = LookAt::new(EyeDrive::Expressions, narrow, wide, wide, narrow);
    assert_eq!(weights(&morphs, Some(ranges)), [0.25, 0.0, 0.0, 0.8, 0.0]);
}

#[test]
fn lids_follow_eyes_that_look_down_and_no_lid_is_closed_twice() {
    let [both, left] =
        [(Expression::Blink, 0), (Expression::BlinkLeft, 1)].map(|(it, at)| Morph::new(it, 9, at));
    let mut binary = both;
    binary.is_binary = true;
    assert_eq!(weights(&[both, left], None), [0.15, 0.0]);
    assert_eq!(weights(&[left], None), [0.15]);
    assert_eq!(weights(&[binary], None), [0.0]);
}

#[test]
fn eye_angles_obey_each_eyes_own_ranges() {
    let [inner, outer] =
        [10.0, 20.0].map(|to| EyeRange::new(90f32.to_radians(), f32::to_radians(to)));
    let (mut actor, _) = with_eyes();
    let ranges = LookAt::new(EyeDrive::Bones, inner, outer, inner, inner);
    actor.rig = actor.rig.to_builder().look_at(ranges).build().unwrap();
    let face = actor.settle(Target::direction(toward(133.0, 0.0))).face;
    let [left, right] = face.eye_angles(&actor.rig).map(|[yaw, _]| yaw.to_degrees());
    assert!((left - 10.0).abs() < 0.01 && (right - 5.0).abs() < 0.01);
}
