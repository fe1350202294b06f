//! Clips, placement and the `inspect` report.

use rig_anim::{Clip, Joint, Skeleton};
use rig_demo::inspect::inspect;
use rig_demo::model::{Model, Role};
use rig_head::RigOverrides;
use rig_math::{Transform, Vec3, rotation};
use serde_json::{Value, json};

use crate::compressed::load;
use crate::file::File;

fn with_clips(names: &str) -> Model {
    let clips = names.split(',').map(|name| Clip::new(name, Vec::new())).collect();
    Model { clips, ..Model::default() }
}

#[test]
fn the_plainest_name_fills_each_role() {
    let roles = |names| Role::ALL.map(|role| with_clips(names).clip_for(role));
    let names = "Crouch_Idle,Idle_Loop,Run,Walk_Backwards,Armature|Walking,Jump_Start,JumpLoop,\
                 SwordAttack,punch_02,WhiteFlag,GetHit";
    assert_eq!(roles(names), [1, 4, 6, 8, 10].map(Some));
    assert_eq!(roles("mixamo.com"), [Some(0), Some(0), None, None, None]);
    assert_eq!(roles("Jump"), [None, None, Some(0), None, None]);
}

#[test]
fn a_clip_is_found_by_name_before_index_and_an_error_lists_them() {
    let model = with_clips("Idle,0,Walk");
    let found = ["Walk", "walk", "2", "0"].map(|wanted| model.find_clip(wanted).unwrap());
    assert_eq!(found, [2, 2, 2, 1]);
    let error = model.find_clip("3").unwrap_err().to_string();
    assert_eq!(error, r#"no clip "3": the clips are 0 "Idle", 1 "0", 2 "Walk""#);
}

#[test]
fn a_figure_of_any_unit_axis_and_place_is_stood_on_the_origin() {
    let mut model = load("figure.glb");
    let root = Transform::from_translation([900.0, -50.0, 400.0])
        .with_rotation(rotation::from_axis_angle(Vec3::x(), std::f32::consts::FRAC_PI_2))
        .with_scale([100.0; 3]);
    let mut joints = model.skeleton.joints().to_vec();
    joints[0].parent = Some(joints.len());
    joints.push(Joint::new("", None, root));
    model.skeleton = Skeleton::new(joints).unwrap();
    let undone = model.placement().matrix() * root.matrix();
    assert!(undone.is_identity(1e-4), "{undone}");
}

#[test]
fn the_built_in_fighter_is_detected_with_its_eyes() {
    let model = rig_demo::mannequin::build();
    let rig = model.head_rig(&RigOverrides::default()).unwrap();
    assert!(model.skeleton.name(rig.head()).eq_ignore_ascii_case("head"));
    assert_eq!((rig.facing(), rig.eyes().count()), (Vec3::z(), 2));
}

#[test]
fn inspect_gives_the_rig_and_the_pose_of_a_looped_clip() {
    let model = load("figure.glb");
    for time_s in [0.5, 2.5] {
        let report = inspect(&model, &RigOverrides::default(), Some("walk"), time_s).unwrap();
        let json: Value = serde_json::from_str(&report.json().unwrap()).unwrap();
        let rig = json!(["head", "neck", "spine", "eyes", "facing", "clips"].map(|key| &json[key]));
        assert_eq!(rig, json!([3, [2], [1], [], [0.0, 0.0, 1.0], ["walk"]]));
        assert_eq!(json["joints"][0]["position"], json!([0.0, 1.1, 0.2]));
        assert_eq!(json["joints"].as_array().unwrap().len(), 13);
        assert!(report.to_string().contains("Head        3 \"Head\"\n"), "{report}");
    }
}

#[test]
fn no_head_is_a_warning_but_a_bad_override_is_an_error() {
    let (model, mut overrides) = (File::triangle().model(), RigOverrides::default());
    let report = inspect(&model, &overrides, None, 0.0).unwrap();
    let json: Value = serde_json::from_str(&report.json().unwrap()).unwrap();
    assert!(json["head"].is_null() && json["facing"].is_null());
    assert!(report.warnings[0].contains("no head"));
    overrides.head = Some("Skull".into());
    assert!(inspect(&model, &overrides, None, 0.0).unwrap_err().to_string().contains("Skull"));
}
