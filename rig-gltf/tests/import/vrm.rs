//! What VRM files, and the names of morph targets, say of a face.

use rig_gltf::{Model, Warning};
use rig_head::{Expression, EyeDrive, EyeRange, HeadConfig, HeadRig, HeadTracker, Target};
use rig_math::{Transform, Vec3};
use serde_json::{Value, json};

use crate::file::{File, PRIMITIVE};

const LOOK_AT: &str = "/extensions/VRMC_vrm/lookAt";

/// The triangle, as a head with `count` morph targets.
fn with_targets(count: usize) -> File {
    let mut file = File::triangle();
    file.set(&format!("{PRIMITIVE}/targets"), json!(vec![json!({"POSITION": 0}); count]));
    file.set("/nodes/0/name", "head".into()).clone()
}

fn version_0(mut vrm: Value) -> File {
    vrm["humanoid"] = json!({"humanBones": [{"bone": "head", "node": 0}]});
    with_targets(2).set("/extensions", json!({"VRM": vrm})).clone()
}

fn morphs(model: &Model) -> Vec<(Expression, usize, f32, bool)> {
    let rig = model.head_rig().unwrap();
    rig.morphs().iter().map(|m| (m.expression, m.target, m.weight, m.is_binary)).collect()
}

/// The left eye's and the right eye's yaw and pitch in degrees, for a far target and a still head.
fn eyes(model: &Model, yaw_deg: f32, pitch_deg: f32) -> [[f32; 2]; 2] {
    let mut settings = rig_head::HeadSettings::default();
    (settings.max_yaw_deg, settings.max_up_deg, settings.max_down_deg) = (0.0, 0.0, 0.0);
    let config: HeadConfig = settings.validate().unwrap();
    let (rig, mut pose) = (model.head_rig().unwrap(), model.skeleton.rest_pose());
    let (yaw, pitch) = (yaw_deg.to_radians(), pitch_deg.to_radians());
    let way = Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
    let target = Target::direction(way);
    HeadTracker::new()
        .step(&config, &rig, &pose, Transform::IDENTITY, target, 0.0)
        .write_to(&mut pose);
    [5, 6].map(|eye| {
        let way = pose[eye].rotation * Vec3::z();
        [way.x.atan2(way.z), way.y.asin()].map(|angle| (angle.to_degrees() * 10.0).round() / 10.0)
    })
}

#[test]
fn both_versions_give_their_bones_and_facing() {
    let old = json!({"VRM": {"humanoid": {"humanBones": [{"bone": "head", "node": 0}]}}});
    let new = json!({"VRMC_vrm": {"humanoid": {"humanBones": {"head": {"node": 0}}}}});
    for (extensions, z) in [(old, -1.0), (new, 1.0)] {
        let model = File::triangle().set("/extensions", extensions).model();
        let rig = model.head_rig().unwrap();
        assert_eq!((rig.head(), rig.facing()), (0, Vec3::new(0.0, 0.0, z)));
    }
}

#[test]
fn eye_bones_keep_to_each_of_the_four_ranges() {
    let mut file = File::case("lookat_10deg.vrm");
    assert_eq!(file.model().head_rig().unwrap().eye_point_local(), Vec3::new(0.0, 0.06, 0.1));
    assert_eq!(eyes(&file.model(), 45.0, 0.0), [[5.0, 0.0]; 2]);

    for (map, input, output) in
        [("HorizontalInner", 30, 6), ("VerticalUp", 20, 4), ("VerticalDown", 40, 20)]
    {
        file.set(
            &format!("{LOOK_AT}/rangeMap{map}"),
            json!({"inputMaxValue": input, "outputScale": output}),
        );
    }
    let model = &file.model();
    assert_eq!(eyes(model, 63.0, 10.0), [[7.0, 2.0], [6.0, 2.0]]);
    assert_eq!(eyes(model, -18.0, -30.0), [[-3.6, -15.0], [-2.0, -15.0]]);
    assert_eq!(eyes(model, 0.0, 50.0), [[0.0, 4.0]; 2]);
}

#[test]
fn eyes_that_expressions_move_have_no_joints_turned() {
    let model = File::case("lookat_expression.vrm").model();
    let rig = model.head_rig().unwrap();
    assert_eq!((rig.look_at().unwrap().drive, rig.eyes().count()), (EyeDrive::Expressions, 0));
    assert_eq!(eyes(&model, 45.0, 10.0), [[0.0; 2]; 2]);
}

#[test]
fn version_0_gives_its_offset_in_the_files_axes_and_from_any_bone() {
    let view = json!({
        "firstPersonBone": 1,
        "firstPersonBoneOffset": {"x": 0, "y": 0.5, "z": 0.25},
        "lookAtTypeName": "BlendShape",
        "lookAtVerticalUp": {"curve": [0, 0, 0, 1, 1, 1, 1, 0], "xRange": 45, "yRange": 0.5},
    });
    let mut file = version_0(json!({"firstPerson": view}));
    file.set("/nodes", json!([{"mesh": 0, "children": [1]}, {"translation": [0, 1, 0]}]));
    let rig = file.model().head_rig().unwrap();
    let look_at = rig.look_at().unwrap();
    assert_eq!(rig.eye_point_local(), Vec3::new(0.0, 1.5, -0.25));
    assert_eq!(
        (look_at.drive, look_at.up),
        (EyeDrive::Expressions, EyeRange::new(45_f32.to_radians(), 0.5))
    );
    assert_eq!(look_at.down, EyeRange::new(90_f32.to_radians(), 1.0));
}

#[test]
fn both_versions_give_their_blink_and_look_morphs() {
    let old = version_0(json!({"blendShapeMaster": {"blendShapeGroups": [
        {"presetName": "joy", "binds": [{"mesh": 0, "index": 0, "weight": 100}]},
        {"presetName": "lookup", "binds": [{"mesh": 0, "index": 0, "weight": 100}]},
        {"presetName": "blink_l", "isBinary": true, "binds": [{"mesh": 0, "index": 1, "weight": 50}]},
    ]}}));
    let mut new = with_targets(2);
    new.set("/extensions", json!({"VRMC_vrm": {"expressions": {"preset": {
        "lookUp": {"morphTargetBinds": [{"node": 0, "index": 0, "weight": 1}]},
        "blinkLeft": {"isBinary": true, "morphTargetBinds": [{"node": 0, "index": 1, "weight": 0.5}]},
    }}}}));
    for mut file in [old, new] {
        // What the file binds is not listed again for its name.
        let model =
            file.set("/meshes/0/extras", json!({"targetNames": ["blink", "blink"]})).model();
        assert_eq!(
            morphs(&model),
            [(Expression::BlinkLeft, 1, 0.5, true), (Expression::LookUp, 0, 1.0, false)]
        );
    }
}

#[test]
fn overrides_are_obeyed_and_what_cannot_be_is_warned_of() {
    use rig_head::Damping::{Blend, Block, None};
    let bind = |index, weight| json!({"node": 0, "index": index, "weight": weight});
    let expressions = json!({
        "preset": {
            "blink": {"overrideBlink": "block", "overrideLookAt": "blend", "morphTargetBinds": [bind(0, 1.0)]},
            "happy": {"overrideBlink": "block", "morphTargetBinds": [bind(1, 0.25), bind(2, 0.5)]},
            "lookUp": {"textureTransformBinds": [{"material": 0, "offset": [0, 0.1]}]},
            "sad": {"overrideMouth": "block", "materialColorBinds": [{"material": 0}]},
        },
        "custom": {"blush": {"overrideLookAt": "blend", "materialColorBinds": [{"material": 0}]}},
    });
    let model = with_targets(3)
        .set("/extensions", json!({"VRMC_vrm": {"expressions": expressions}}))
        .model();
    let rig = model.head_rig().unwrap();
    let vetoes: Vec<_> =
        rig.vetoes().iter().map(|it| (it.target, it.weight, it.blink, it.look)).collect();
    assert_eq!(vetoes, [(0, 1.0, None, Blend), (2, 0.5, Block, None)]);
    let [binds, blush] = &model.warnings[..] else { panic!("{:?}", model.warnings) };
    assert_eq!(binds, &Warning::BindsLeftOut("lookUp".into()));
    assert!(blush.to_string().starts_with("VRM override of \"blush\" is ignored: it has no morph"));

    let group = json!({"presetName": "blink", "materialValues": [{"propertyName": "_MainTex_ST"}]});
    let old = version_0(json!({"blendShapeMaster": {"blendShapeGroups": [group]}})).model();
    assert_eq!(old.warnings, [Warning::BindsLeftOut("blink".into())]);
}

#[test]
fn morph_targets_are_known_by_arkits_names_however_they_are_spelled() {
    use Expression::*;
    let names = [
        ("eyeBlinkLeft", Some(BlinkLeft)),
        ("blendShape1.Eye_Blink_R", Some(BlinkRight)),
        ("eyesClosed", Some(Blink)),
        ("face.LeyeClose_h", Some(BlinkLeft)),
        ("eyeLookInLeft", Some(LookRight)),
        ("eyeLookOutLeft", Some(LookLeft)),
        ("eyeLookIn_R", Some(LookLeft)),
        ("eyeLookDownRight", Some(LookDown)),
        ("eyesLookUp", Some(LookUp)),
        ("eyeSquintLeft", None),
        ("mouthClose", None),
    ];
    for (name, expected) in names {
        let model = with_targets(1).set("/meshes/0/extras", json!({"targetNames": [name]})).model();
        assert_eq!(morphs(&model).first().map(|morph| morph.0), expected, "{name}");
    }
    let names = json!({"targetNames": vec!["blink"; 200]});
    let model = with_targets(200).set("/meshes/0/extras", names).model();
    assert_eq!(
        (morphs(&model).len(), model.warnings),
        (HeadRig::MAX_MORPHS, vec![Warning::MorphsLeftOut])
    );
}

#[test]
fn a_wrong_part_of_a_vrm_is_a_warning_and_the_rest_is_read() {
    let mut file = File::case("lookat_10deg.vrm");
    file.set(&format!("{LOOK_AT}/rangeMapVerticalUp/outputScale"), "far".into());
    let blink = json!({"blink": {"morphTargetBinds": [{"node": 19, "index": 3}]}});
    let model = file.set("/extensions/VRMC_vrm/expressions", json!({"preset": blink})).model();
    let warnings: Vec<_> = model.warnings.iter().map(Warning::to_string).collect();
    assert!(warnings[0].starts_with("VRM lookAt is ignored: invalid type"), "{warnings:?}");
    assert_eq!(warnings[1], "VRM blink is ignored: morph target 3 is out of range: there are 0");
    assert_eq!((model.look_at, model.eye_point), (None, Some((4, [0.0, 0.06, 0.1]))));
}

#[test]
fn mtoon_ignores_vertex_colours() {
    let mut file = File::case("mtoon_vertex_colour.vrm");
    assert_eq!(file.model().parts[0].colors[0], [1.0; 4]);
    assert_eq!(
        file.set("/materials", json!([{}])).model().parts[0].colors[0],
        [0.0, 0.0, 0.0, 1.0]
    );
    file.set("/extensions", json!({"VRM": {"materialProperties": [{"shader": "VRM/MToon"}]}}));
    assert_eq!(file.model().parts[0].colors[0], [1.0; 4]);
}

#[test]
fn an_outline_has_the_face_of_the_whole_model_and_needs_no_buffer() {
    for name in ["lookat_10deg.vrm.gltf", "lookat_expression.vrm.gltf"] {
        let bytes = std::fs::read(crate::file::fixture(name)).unwrap();
        let mut json: Value = serde_json::from_slice(&bytes).unwrap();
        json["buffers"][0]["uri"] = "missing.bin".into();
        let outline = rig_gltf::Importer::default().read_outline(json.to_string().as_bytes());
        let (outline, whole) = (outline.unwrap(), rig_gltf::from_bytes(&bytes).unwrap());
        assert!(outline.parts.is_empty() && outline.skeleton == whole.skeleton);
        let [from_outline, from_whole] = [outline, whole].map(|model| {
            let mut hints = rig_head::RigHints::default();
            model.add_face_hints(&mut hints);
            hints
        });
        assert!(from_outline == from_whole && from_outline != Default::default());
    }
}
