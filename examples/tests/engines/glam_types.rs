//! Both systems, called with glam's types. Nothing here imports or names nalgebra.

use glam::{Mat4, Quat, Vec3, vec3};
use rig_anim::{Joint, Skeleton, Tween};
use rig_fight::{AxisConfig, CameraConfig, FightAxis, FightCamera, Player, Scene, Side, Subject};
use rig_head::{Crowd, HeadConfig, HeadRig, HeadTracker, RigJoint, Role, Target, Transform};
use rig_math::{View, mint};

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

#[test]
fn a_view_gives_its_axes_and_matrices_as_arrays() {
    let view = View::look_at(vec3(4.0, 1.0, 0.0), Vec3::Y).with_fov_y(90_f32.to_radians());
    let axes = [view.forward_xyz(), view.right_xyz(), view.up_xyz()].map(Vec3::from);
    for (axis, expected) in axes.into_iter().zip([Vec3::NEG_X, Vec3::NEG_Z, Vec3::Y]) {
        assert!(axis.abs_diff_eq(expected, 1e-6), "{axis}");
    }
    let [to_camera, lens, to_clip] = [
        view.view_matrix_cols(),
        view.projection_matrix_cols(),
        view.view_projection_matrix_cols(),
    ]
    .map(|columns| Mat4::from_cols_array_2d(&columns));
    let point = vec3(0.0, 3.0, 0.0);
    assert!(to_camera.transform_point3(point).abs_diff_eq(vec3(0.0, 2.0, -4.0), 1e-5));
    assert!((to_clip.project_point3(point).y - 0.5).abs() < 1e-5);
    assert!(to_clip.abs_diff_eq(lens * to_camera, 1e-5));
}

#[test]
fn matrices_go_in_and_come_out_as_columns() {
    let body = Mat4::from_scale_rotation_translation(
        vec3(1.0, 2.0, 3.0),
        Quat::from_rotation_z(0.4),
        Vec3::X,
    );
    let parts = Transform::from_matrix(body.to_cols_array_2d());
    assert!(Vec3::from(parts.scale_xyz()).abs_diff_eq(vec3(1.0, 2.0, 3.0), 1e-5));
    assert!(Mat4::from_cols_array_2d(&parts.matrix_cols()).abs_diff_eq(body, 1e-5));

    let joint = Joint::new("head", None, Transform::from_translation(Vec3::Y));
    let (skeleton, mut matrices) = (Skeleton::new([joint]).unwrap(), Vec::new());
    skeleton.rest_pose().world_matrices(&skeleton, body.to_cols_array_2d(), &mut matrices);
    let head = Mat4::from_cols_array_2d(&matrices[0].into());
    assert!(head.abs_diff_eq(body * Mat4::from_translation(Vec3::Y), 1e-5));
}

#[test]
fn a_rig_and_a_crowd_give_arrays() {
    let still = [Transform::IDENTITY];
    let builder = HeadRig::builder([RigJoint::new(0, Role::Head, still[0])]);
    let rig =
        builder.clone().facing(Vec3::NEG_Y).up(Vec3::Z * 2.0).origin(Vec3::X).build().unwrap();
    let given = [rig.facing_xyz(), rig.up_xyz(), rig.origin_xyz()].map(Vec3::from);
    assert_eq!(given, [Vec3::NEG_Y, Vec3::Z, Vec3::X]);

    let (rig, aim) = (builder.build().unwrap(), vec3(1.0, 0.0, 2.0));
    let (mut trackers, mut rotations) = ([HeadTracker::new()], [Default::default()]);
    let target = [Target::point(aim)];
    let crowd = Crowd::new(&rig, &mut trackers, &still, &still, &target, &mut rotations);
    assert_eq!(crowd.unwrap().step(&HeadConfig::default(), 0.0).skipped, 0);
    let (joint, xyzw) = rig.joints_xyzw(&rotations).next().unwrap();
    assert_eq!(joint, 0);
    assert!((Quat::from_array(xyzw) * Vec3::Z).abs_diff_eq(aim.normalize(), 1e-4));
}
