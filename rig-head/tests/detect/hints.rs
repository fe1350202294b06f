use rig_head::rig_anim::Skeleton;
use rig_head::rig_math::{Mat4, Vec3, rotation};
use rig_head::{HeadRig, RigHints, RigOverrides, Transform};

use crate::families::family;
use crate::figure::{Figure, agree, sorted};

fn detect(skeleton: &Skeleton, hints: &RigHints) -> HeadRig {
    HeadRig::detect_with(skeleton, hints, &RigOverrides::default()).unwrap()
}

#[test]
fn a_humanoid_map_outranks_names() {
    let mut figure = family("vroid");
    let [neck, head, left, right] =
        ["J_Bip_C_Neck", "J_Bip_C_Head", "J_Adj_L_FaceEye", "J_Adj_R_FaceEye"]
            .map(|n| figure.find(n));
    figure = figure.unnamed();
    figure.0[neck].name = "Head".into();
    let mut hints = RigHints::default();
    for (bone, joint) in [("head", head), ("leftEye", left), ("rightEye", right), ("jaw", 9999)] {
        hints.set_humanoid_bone(bone, joint);
    }
    let rig = detect(&figure.skeleton(), &hints);
    assert_eq!((rig.head(), sorted(rig.eyes())), (head, vec![left, right]));
    assert!(agree(rig.eye_point_local(), Vec3::new(0.0, 0.06, 0.03)));
}

#[test]
fn the_formats_usual_facing_settles_a_body_with_no_other_clue() {
    let mut hints = RigHints::default();
    hints.set_usual_facing([0.0, 0.0, -1.0]);
    assert!(agree(detect(&family("blocks").unnamed().skeleton(), &hints).facing(), -Vec3::z()));
    assert!(agree(detect(&family("mixamo").skeleton(), &hints).facing(), Vec3::z()));
}

#[test]
fn skin_weights_tell_the_bone_from_a_control_called_head() {
    let outline = [include_str!("rigs/rigify.txt"), "torso 0 1 0\n neck 0 1.55 0\n  head 0 1.67 0"];
    let figure = Figure::parse(&outline.concat());
    let mut hints = RigHints::default();
    for joint in (0..figure.0.len()).filter(|&joint| figure.0[joint].name.starts_with("DEF")) {
        hints.add_skin_weight(joint, 1.0, [0.0; 3]);
    }
    assert_eq!(detect(&figure.skeleton(), &hints).head(), figure.find("DEF-spine.006"));
}

#[test]
fn a_control_that_carries_only_the_eyes_gives_way_to_the_bone_in_its_place() {
    let bones = Figure::parse(include_str!("rigs/rigify.txt"));
    let [x, y, z] = bones.0[bones.find("DEF-spine.006")].at.into();
    for (name, eye) in [("head", 0.1), ("head", 0.4), ("ORG-spine.006", 0.4)] {
        let controls = format!(
            "torso 0 1 0\n neck 0 1.55 0\n  {name} {x} {y} {z}\n   eye.L 0.03 1.75 0.08\n   eye.R -0.03 1.75 0.08"
        );
        let figure = Figure::parse(&[include_str!("rigs/rigify.txt"), &controls].concat());
        let mut hints = RigHints::default();
        for (index, joint) in figure.0.iter().enumerate() {
            match &joint.name[..3.min(joint.name.len())] {
                "DEF" => hints.add_skin_weight(index, 1.0, [0.0; 3]),
                "eye" => hints.add_skin_weight(index, eye, [0.0; 3]),
                _ => {}
            }
        }
        assert_eq!(
            detect(&figure.skeleton(), &hints).head(),
            figure.find("DEF-spine.006"),
            "{name}"
        );
    }
}

#[test]
fn skin_weights_tell_a_bone_from_the_marker_that_its_name_suggests() {
    let figure = Figure::parse(&include_str!("rigs/horse.txt").replace("head 0", "Neck_Top 0"));
    let mut hints = RigHints::default();
    (0..figure.0.len()).for_each(|joint| hints.add_skin_weight(joint, 1.0, [0.0; 3]));
    assert_eq!(detect(&figure.skeleton(), &hints).head(), figure.find("Neck_Top"));
}

#[test]
fn the_bind_pose_undoes_a_posed_rest_whatever_space_it_is_in() {
    let figure = family("mixamo");
    let bound = figure.skeleton();
    let mut joints = bound.joints().to_vec();
    for (name, yaw, pitch) in [("Hips", 0.2, 0.0), ("Spine1", 0.3, 0.0), ("Head", -0.9, 0.4)] {
        let joint = figure.find(&format!("mixamorig:{name}"));
        joints[joint].rest.rotation = rotation::from_yaw_pitch_roll(yaw, pitch, 0.0);
    }
    let posed = Skeleton::new(joints).unwrap();
    let z_up = rotation::from_axis_angle(Vec3::x(), -core::f32::consts::FRAC_PI_2);
    let quantized = Transform::from_translation([1.0, 2.0, 3.0]).with_scale([1e-4; 3]);
    for mesh_to_model in [Mat4::identity(), z_up.to_homogeneous(), quantized.matrix()] {
        let mut hints = RigHints::default();
        for joint in 0..figure.find("Head_Mesh") {
            let bind = bound.rest_pose().model_matrix(&bound, joint);
            hints.set_inverse_bind(joint, bind.try_inverse().unwrap() * mesh_to_model);
        }
        let clean = detect(&posed, &hints);
        // The root and the tips move no surface, and their matrices are often nonsense.
        for (joint, node) in figure.0.iter().enumerate() {
            if node.name.ends_with("End") || node.name == "Head_Mesh" {
                hints.set_inverse_bind(joint, Mat4::identity());
            } else {
                hints.add_skin_weight(joint, 1.0, [0.0; 3]);
            }
        }
        hints.set_inverse_bind(figure.0.len(), z_up.inverse().to_homogeneous());
        let rig = detect(&posed, &hints);
        assert!(agree(rig.forward_local(), clean.forward_local()));
        assert!(agree(rig.forward_local(), Vec3::z()) && agree(rig.up_local(), Vec3::y()));
        assert!(agree(rig.facing(), rotation::from_yaw(0.5) * Vec3::z()));
    }
}

#[test]
fn matrices_that_are_no_bind_pose_are_ignored() {
    let figure = family("unreal");
    let rng = &mut fastrand::Rng::with_seed(4);
    let skeleton = figure.placed(Transform::IDENTITY, || crate::figure::random_rotation(rng));
    for matrix in [Mat4::identity(), Mat4::zeros(), Mat4::repeat(f32::NAN)] {
        let mut hints = RigHints::default();
        (0..figure.0.len()).for_each(|joint| hints.set_inverse_bind(joint, matrix));
        assert_eq!(detect(&skeleton, &hints), HeadRig::detect(&skeleton).unwrap());
    }
}

#[test]
fn a_face_that_moves_surface_serves_a_fish_as_a_head() {
    let figure = Figure::parse(
        "Main1 0 0 .2\n Face 0 0 .5\n Main2 0 0 -.2\n  Tail 0 0 -.6\n Fin.{L/R} .1 -.1 .3",
    );
    let mut hints = RigHints::default();
    (0..figure.0.len()).for_each(|joint| hints.add_skin_weight(joint, 1.0, [0.0; 3]));
    let rig = detect(&figure.skeleton(), &hints);
    assert_eq!(rig.head(), figure.find("Face"));
    assert!(agree(rig.facing(), Vec3::z()) && rig.confidence() < 0.7);
}
