use rig_head::{
    Attention, Head, HeadRig, HeadSettings, HeadTurn, Interest, Preset, RigError, RigJoint, Role,
    Skipped, Target, classic,
};
use rig_math::{Orbit, Quat, Transform, Vec3, rotation, settings::Tunable, vector};

use crate::support::*;

fn assert_finite(turn: &HeadTurn<'_>) {
    assert!(
        turn.rotations()
            .iter()
            .chain([&turn.head_rotation()])
            .all(|&turn| rotation::is_finite(turn)),
        "{turn:?}"
    );
    assert!(vector::is_finite(turn.eye()) && (turn.gaze().norm() - 1.0).abs() < 1e-4);
    assert!((turn.sight().norm() - 1.0).abs() < 1e-4 && turn.body_turn().is_finite());
    assert!((0.0..=1.0).contains(&turn.face().lids()));
    assert!(turn.yaw().is_finite() && turn.pitch().is_finite());
}

#[test]
fn a_bad_frame_is_named_and_leaves_the_state_and_the_turn_as_they_were() {
    let mut actor = Actor::human();
    let before = actor.run(60.0, 0.5, |time| orbit(80.0 * time, 10.0)).pop().unwrap();
    let (body, good, nan) = (actor.body, orbit(0.0, 0.0), Vec3::repeat(f32::NAN));
    let mut broken = actor.pose.clone();
    broken[1].translation = nan;
    let (mut shrunk, mut hidden) = (actor.pose.clone(), actor.pose.clone());
    (shrunk[4].scale, hidden[0].scale) = (Vec3::zeros(), Vec3::zeros());
    let pose = &actor.pose[..];
    for (pose, body, target, dt, cause) in [
        (pose, body, good, -DT, Skipped::Time),
        (pose, body, good, f32::INFINITY, Skipped::Time),
        (pose, body, Target::point(nan), DT, Skipped::Target),
        (pose, body, Target::camera(Vec3::z(), nan), DT, Skipped::Target),
        (pose, body, good.weight(f32::NAN), DT, Skipped::Target),
        (pose, Transform::from_translation(nan), good, DT, Skipped::Body),
        (pose, body.with_scale([1.0, 0.0, 1.0]), good, DT, Skipped::Body),
        (&broken, body, good, DT, Skipped::Pose),
        (&shrunk, body, good, DT, Skipped::Scale),
        (&hidden, body, good, DT, Skipped::Scale),
        (&pose[..2], body, good, DT, Skipped::ShortPose),
    ] {
        let mut tracker = actor.tracker;
        let turn = tracker.step(&actor.config, &actor.rig, pose, body, target, dt);
        assert_eq!((turn.skipped(), tracker), (Some(cause), actor.tracker));
        assert!(degrees_between(turn.gaze(), before.gaze) < 0.01, "{cause}");
        turn.write_to(&mut pose.to_vec());
    }
}

#[test]
fn no_input_gives_a_panic_a_result_that_is_not_finite_or_a_state_that_will_not_load() {
    const ODD: [f32; 9] = [f32::NAN, f32::INFINITY, f32::MAX, -1e30, 1e18, 1e-30, 1e-42, 0.0, -1.0];
    let mut rng = fastrand::Rng::with_seed(3);
    let (mut actor, mut original) = (Actor::human(), classic::Tracker::new());
    let (natural, mut head, mut attention) =
        (Preset::Natural.config(), Head::new(1), Attention::new(1));
    for frame in 0..20_000 {
        let mut spoil =
            |value: f32| if rng.u8(..40) == 0 { ODD[rng.usize(..ODD.len())] } else { value };
        let mut transform = |sound: &Transform| Transform {
            translation: sound.translation.map(&mut spoil),
            rotation: Quat::new_unchecked(sound.rotation.coords.map(&mut spoil).into()),
            scale: sound.scale.map(&mut spoil),
        };
        let (pose, body): (Vec<_>, _) =
            (actor.pose.iter().map(&mut transform).collect(), transform(&actor.body));
        let (position, dt) = (toward(frame as f32, 20.0).map(&mut spoil), spoil(DT));
        let target = Target::camera(position, Vec3::z().map(&mut spoil)).weight(spoil(1.0));
        assert_finite(&actor.tracker.step(&actor.config, &actor.rig, &pose, body, target, dt));
        assert_finite(&head.step(&natural, &actor.rig, &pose, body, target, dt));
        attention.step(
            &natural,
            &actor.rig,
            body,
            &[Interest::new(1, target).priority(spoil(1.0))],
            dt,
        );
        let states = (actor.tracker, head, attention);
        assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&states).unwrap()), Ok(states));
        let camera = Orbit::new(position.x, position.y, position.z);
        assert_finite(&original.step(
            &classic::Config::default(),
            &actor.rig,
            &pose,
            body,
            camera,
            dt,
        ));
    }
    assert!(actor.settle(orbit(30.0, 0.0)).reached);
    let mut actor = Actor { head: Some(head), ..Actor::natural(1) };
    let seen = actor.run(20.0, 10.0, |_| orbit(30.0, 0.0)).pop().unwrap();
    assert!(seen.sight_miss(EYE + toward(30.0, 0.0) * 3.0) < 1.5);
}

#[test]
fn settings_at_either_end_of_their_ranges_work() {
    let mut rng = fastrand::Rng::with_seed(6);
    for _ in 0..300 {
        let mut settings = HeadSettings::default();
        for field in HeadSettings::FIELDS {
            field.set(
                &mut settings,
                [field.min, field.max, field.get(&HeadSettings::default())][rng.usize(..3)],
            );
        }
        settings.neck_share = settings.neck_share.min(1.0 - settings.spine_share);
        let mut actor = Actor { config: settings.validate().unwrap(), ..Actor::natural(0) };
        for seen in actor.run(20.0, 2.0, |time| orbit(200.0 * time, 70.0 * time - 70.0)) {
            assert!(angles(seen.gaze).0.abs() < settings.max_yaw_deg + 0.02);
        }
    }
}

#[test]
fn a_bad_setting_is_named_with_its_value_and_range() {
    let mut settings = HeadSettings::default();
    settings.max_yaw_deg = 200.0;
    assert_eq!(
        settings.validate().unwrap_err().to_string(),
        "[head] max_yaw_deg = 200 is outside its range, 0 to 120"
    );
    (settings.max_yaw_deg, settings.neck_share) = (80.0, 0.95);
    assert_eq!(settings.validate().unwrap_err().key(), "neck_share");
}

#[test]
fn a_bad_rig_is_refused_with_its_cause() {
    let build = |roles: &[Role]| {
        HeadRig::builder(
            (0..).zip(roles).map(|(index, &role)| RigJoint::new(index, role, above(0.1))),
        )
    };
    let head = || build(&[Role::Head]);
    let flat = RigJoint::new(4, Role::Head, above(1.0).with_scale([1.0, 0.0, 1.0]));
    for (builder, error) in [
        (build(&[]), RigError::NoHead),
        (build(&[Role::Head, Role::Neck]), RigError::NoHead),
        (build(&[Role::Neck, Role::Spine, Role::Head]), RigError::OutOfOrder(0)),
        (build(&[Role::Head, Role::Head]), RigError::OutOfOrder(0)),
        (build(&[Role::Neck; 100]), RigError::TooManyJoints),
        (head().eye_joint(0, above(0.0), above(0.1)), RigError::Repeated(0)),
        (HeadRig::builder([flat]), RigError::BadJoint(4)),
        (head().facing(Vec3::y()), RigError::BadValue("facing")),
        (head().face_local(Vec3::x(), Vec3::x()), RigError::BadValue("face")),
        (head().eye_point_local([f32::NAN; 3]), RigError::BadValue("eye point")),
    ] {
        assert_eq!(builder.build(), Err(error));
    }
}
