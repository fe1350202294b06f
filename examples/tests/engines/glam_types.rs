//! Both systems, called with glam's types. Nothing here imports or names nalgebra.

use glam::{Mat4, Quat, Vec3, vec3};
use rig_anim::Tween;
use rig_fight::{AxisConfig, CameraConfig, FightAxis, FightCamera, Player, Scene, Side, Subject};
use rig_head::{HeadConfig, HeadRig, HeadTracker, RigJoint, Role, Target, Transform};
use rig_math::mint;

#[test]
fn a_fighter_watches_the_fight_camera() {
    let (p1, p2) = (vec3(-1.5, 0.0, 0.5), vec3(1.0, 0.0, -0.5));
    let (mut axis, mut camera) = (FightAxis::new(), FightCamera::new());
    axis.step(&AxisConfig::default(), p1, p2);
    let subjects = [p1, p2].map(Subject::fighter);
    camera.step(&CameraConfig::default(), &Scene::new(&subjects).along(&axis), 1.0 / 60.0);

    // Out through mint.
    let view = camera.view(1.0);
    let eye = Vec3::from(mint::Vector3::from(view.eye_xyz()));
    let turn: mint::Quaternion<f32> = view.rotation.into();
    let to_clip: mint::ColumnMatrix4<f32> = view.view_projection_matrix().into();
    let [one, two] = [p1, p2].map(|feet| Mat4::from(to_clip).project_point3(feet));
    assert_eq!(axis.side(Player::One), Side::Left);
    assert!(-1.0 < one.x && one.x < 0.0 && 0.0 < two.x && two.x < 1.0, "{one} and {two}");
    assert!((Quat::from(turn) * Vec3::X).angle_between(p2 - p1) < 1e-3);

    let neck_height = Vec3::Y * 1.6;
    let pose = [Transform::from_translation(neck_height)];
    let rig = HeadRig::builder([RigJoint::new(0, Role::Head, pose[0])]).build().unwrap();
    let facing = Quat::from_rotation_y(0.9);
    let target = Target::camera(eye, Quat::from(turn) * Vec3::NEG_Z);
    let body = Transform::new(p1, facing);
    let head = HeadTracker::new().step(&HeadConfig::default(), &rig, &pose, body, target, 0.0);

    // Out through arrays.
    let (_, local) = head.joints_xyzw().next().unwrap();
    let face = facing * Quat::from_array(local) * Vec3::Z;
    assert!(face.angle_between(eye - (p1 + neck_height)).to_degrees() < 0.1);
    assert!(face.abs_diff_eq(head.gaze_xyz().into(), 1e-5));
}

#[test]
fn glam_values_are_tweened_as_mint_values() {
    let [from, to]: [mint::Quaternion<f32>; 2] =
        [0.2, 1.0].map(|a| Quat::from_rotation_x(a).into());
    let halfway = Quat::from(Tween::new(from, to, 1.0).sample(0.5));
    assert!(halfway.abs_diff_eq(Quat::from_rotation_x(0.6), 1e-5));

    let [from, to]: [mint::Vector3<f32>; 2] = [Vec3::ZERO.into(), Vec3::splat(2.0).into()];
    assert_eq!(Vec3::from(Tween::new(from, to, 1.0).sample(0.5)), Vec3::ONE);
}
