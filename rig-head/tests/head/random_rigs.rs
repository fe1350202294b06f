use fastrand::Rng;
use rig_head::{HeadRig, RigJoint, Role, Target};
use rig_math::{Mat4, Transform, Vec3};

use crate::support::*;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scales {
    Even,
    Mirrored,
    Stretched,
}

fn any_scale(rng: &mut Rng, scales: Scales) -> Vec3 {
    let size = [1.0, 1.0, 0.3, 2.5][rng.usize(..4)];
    let stretch = if scales == Scales::Stretched { 0.15 } else { 0.0 };
    let factors = any_vector(rng, stretch).add_scalar(1.0) * size;
    factors.map(|factor| if scales != Scales::Even && rng.u8(..4) == 0 { -factor } else { factor })
}

/// An upright figure about `unit` tall, whose joints have any axes and scales, with passive joints
/// anywhere among them.
pub(crate) fn any_actor(rng: &mut Rng, scales: Scales, unit: f32) -> Actor {
    let mut roles = vec![Role::Spine; rng.usize(..4)];
    roles.extend(vec![Role::Neck; rng.usize(..4)]);
    for _ in 0..rng.usize(..4) {
        roles.insert(rng.usize(..=roles.len()), Role::Passive);
    }
    roles.push(Role::Head);
    let mut above = Mat4::identity();
    let into = |frame: &Mat4, vector: Vec3| (frame.try_inverse().unwrap() * vector.push(0.0)).xyz();
    let mut joints = Vec::new();
    for (index, &role) in roles.iter().enumerate() {
        let bone = (Vec3::y() + any_vector(rng, 0.4)) * unit / roles.len() as f32;
        let rest = Transform {
            translation: into(&above, bone),
            rotation: any_turn(rng, 180.0),
            scale: any_scale(rng, scales),
        };
        above *= rest.matrix();
        joints.push(RigJoint::new(index, role, rest));
    }
    let builder = HeadRig::builder(joints).facing(toward(spread(rng, 180.0), 0.0));
    let mut actor = Actor::new(
        builder.eye_point_local(into(&above, any_vector(rng, 0.08 * unit))).build().unwrap(),
    );
    let (translation, rotation) =
        (any_vector(rng, 3.0 * unit), turned(spread(rng, 180.0), 0.0, 0.0));
    actor.body =
        Transform { translation, rotation, scale: any_scale(rng, scales).map(|s| s.abs()) };
    if scales != Scales::Even && rng.bool() {
        actor.body.scale.x *= -1.0;
    }
    actor
}

/// Calls `check` with 300 actors in units from millimetres to kilometres, and a point in their view.
fn for_random_actors(scales: Scales, mut check: impl FnMut(&mut Rng, Actor, Vec3)) {
    let mut rng = Rng::with_seed(scales as u64);
    for unit in [1e-3, 1.0, 79.0, 2e3].repeat(75) {
        let mut actor = any_actor(&mut rng, scales, unit);
        let eye = actor.clone().step(Target::NONE, DT).eye;
        let heading = angles(actor.rig.facing()).0;
        let offset = toward(heading + spread(&mut rng, 50.0), spread(&mut rng, 25.0))
            * unit
            * (2.0 + 5.0 * rng.f32());
        let point = eye + actor.body.transform_vector(offset);
        actor.config = config(|settings| settings.mask_neck = rng.bool());
        check(&mut rng, actor, point);
    }
}

#[test]
fn any_rig_in_any_pose_aims_and_only_rotations_of_its_chain_change() {
    for scales in [Scales::Even, Scales::Mirrored, Scales::Stretched] {
        for_random_actors(scales, |rng, mut actor, point| {
            actor.pose.iter_mut().for_each(|local| local.rotation *= any_turn(rng, 4.0));
            actor.step(Target::direction(Vec3::x()), DT);
            let seen = actor.run(20.0, 1.5, |_| Target::point(point)).pop().unwrap();
            assert!(seen.miss(point) < 0.03 && seen.reached, "{}", seen.miss(point));
            for ((turned, animated), joint) in
                seen.pose.iter().zip(&actor.pose).zip(actor.rig.joints())
            {
                assert_eq!(
                    (turned.translation, turned.scale),
                    (animated.translation, animated.scale)
                );
                assert!(joint.role != Role::Passive || turned == animated);
                assert!((turned.rotation.norm() - 1.0).abs() < 1e-4);
            }
        });
    }
}

#[test]
fn any_rig_aims_with_no_roll_in_the_head_or_the_neck() {
    for scales in [Scales::Even, Scales::Mirrored] {
        for_random_actors(scales, |_, mut actor, point| {
            let seen = actor.step(Target::point(point), DT);
            assert!(seen.miss(point) < 0.03 && seen.roll(Vec3::y()) < 0.03);
            let left =
                actor.body.transform_vector(Vec3::y().cross(&actor.rig.facing())).normalize();
            for count in 1..=actor.pose.len() {
                let moved = actor.world(&seen.pose, count)
                    * actor.world(&actor.pose, count).try_inverse().unwrap();
                assert!((moved * left.push(0.0)).y.abs() < 1e-3, "joint {count} leans");
            }
        });
    }
}

#[test]
fn any_rig_fades_out_to_exactly_its_animated_pose() {
    for scales in [Scales::Even, Scales::Mirrored, Scales::Stretched] {
        for_random_actors(scales, |rng, mut actor, point| {
            actor.pose.iter_mut().for_each(|local| local.rotation *= any_turn(rng, 30.0));
            actor.step(Target::point(point), DT);
            assert_eq!(actor.run(10.0, 1.5, |_| Target::NONE).pop().unwrap().pose, actor.pose);
        });
    }
}
