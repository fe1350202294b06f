use rig_head::rig_math::Vec3;
use rig_head::{HeadRig, JointOverride, JointRef, RigHints, RigOverrides};

use crate::families::family;
use crate::figure::agree;

fn detect(choose: impl FnOnce(&mut RigOverrides)) -> Result<HeadRig, String> {
    let mut overrides = RigOverrides::default();
    choose(&mut overrides);
    HeadRig::detect_with(&family("daz").skeleton(), &RigHints::default(), &overrides)
        .map_err(|error| error.to_string())
}

fn list(names: &[&str]) -> Option<Vec<JointRef>> {
    Some(names.iter().map(|&name| name.into()).collect())
}

fn turned(rig: &HeadRig) -> String {
    let figure = family("daz");
    rig.turned().iter().map(|&joint| &*figure.0[joint].name).collect::<Vec<_>>().join(" ")
}

#[test]
fn each_part_can_be_chosen_by_name_or_index_in_any_order() {
    let rig = detect(|rig| {
        rig.head = Some(family("daz").find("head").into());
        rig.spine = list(&["chestLower", "abdomenLower"]);
        rig.neck = list(&["neckUpper"]);
        rig.eyes = list(&["lEar"]);
        rig.facing = Some([-2.0, 0.3, 0.0]);
        rig.eye_point_local = Some([0.1, 0.2, 0.3]);
    });
    let rig = rig.unwrap();
    assert_eq!(turned(&rig), "abdomenLower chestLower neckUpper head lEar");
    assert!(agree(rig.facing(), -Vec3::x()) && agree(rig.forward_local(), -Vec3::x()));
    assert_eq!((rig.eye_point_local(), rig.confidence()), (Vec3::new(0.1, 0.2, 0.3), 1.0));
}

#[test]
fn parts_that_are_left_open_fit_around_the_chosen_ones() {
    let rig = detect(|rig| (rig.neck, rig.eyes) = (list(&["chestLower"]), list(&[])));
    assert_eq!(turned(&rig.unwrap()), "abdomenLower abdomenUpper chestLower head");
    let rig = detect(|rig| rig.spine = list(&["neckLower"]));
    assert_eq!(turned(&rig.unwrap()), "neckLower neckUpper head lEye rEye");
}

#[test]
fn an_override_that_does_not_fit_names_its_key_and_the_cause() {
    type Choice = fn(&mut RigOverrides);
    let cases: [(Choice, &str); 9] = [
        (|rig| rig.head = Some("Haed".into()), r#"rig.head: there is no joint "Haed"; the likel"#),
        (|rig| rig.head = Some(500.into()), "rig.head: there is no joint 500"),
        (|rig| rig.neck = list(&["lHand"]), r#""lHand" is not an ancestor of the head"#),
        (|rig| rig.neck = list(&["neckLower", "neckLower"]), "is listed twice"),
        (|rig| rig.eyes = list(&["head"]), "is not a descendant of the head"),
        (|rig| (rig.neck, rig.spine) = (list(&["hip"]), list(&["chestLower"])), "rig.spine"),
        (|rig| rig.facing = Some([0.0, 1.0, 0.0]), "rig.facing: it lies along up"),
        (|rig| rig.up = Some([f32::NAN; 3]), "rig.up: [NaN, NaN, NaN] is not a direction"),
        (|rig| rig.eye_point_local = Some([f32::INFINITY; 3]), "eye point"),
    ];
    for (choose, expected) in cases {
        let error = detect(choose).unwrap_err();
        assert!(error.contains(expected), "{error}");
    }
}

#[cfg(feature = "serde")]
#[test]
fn the_rig_table_reads_names_and_indices_and_refuses_unknown_keys() {
    let overrides: RigOverrides = toml::from_str("head = 'Skull'\nneck = [4, 'Neck']").unwrap();
    assert_eq!(overrides.head, Some("Skull".into()));
    assert_eq!(overrides.neck, Some(vec![4.into(), "Neck".into()]));
    assert_eq!(toml::from_str(&toml::to_string(&overrides).unwrap()), Ok(overrides.clone()));
    assert_eq!(postcard::from_bytes(&postcard::to_allocvec(&overrides).unwrap()), Ok(overrides));
    for (table, named) in [("haed = 1", "haed"), ("head = -1", "name or index")] {
        let error = toml::from_str::<RigOverrides>(table).unwrap_err().to_string();
        assert!(error.contains(named), "{error}");
    }
}

#[test]
fn the_face_and_each_joints_weight_and_limit_can_be_set() {
    let tuned = |name: &str, weight, limit_deg| {
        let mut joint = JointOverride::new(name);
        (joint.weight, joint.limit_deg) = (weight, limit_deg);
        detect(|rig| (rig.face, rig.joints) = (Some([0.0, -1.0, 1.0]), Some(vec![joint])))
    };
    let (rig, neck) =
        (tuned("neckLower", Some(0.25), Some(30.0)).unwrap(), family("daz").find("neckLower"));
    assert!(
        agree(rig.forward_local(), Vec3::new(0.0, -1.0, 1.0).normalize())
            && agree(rig.facing(), Vec3::z())
    );
    assert!(rig.joints().iter().any(|joint| (joint.index, joint.weight) == (neck, 0.25)));
    assert_eq!((rig.limit(neck), rig.limit(rig.head())), (Some(30f32.to_radians()), None));
    for (refused, cause) in [
        (tuned("neckLower", Some(2.0), None), "weight = 2, outside 0 to 1"),
        (tuned("head", None, Some(f32::NAN)), "limit_deg = NaN, outside 0 to 180"),
        (tuned("head", Some(0.5), None), "is the head"),
        (tuned("lEye", None, Some(5.0)), "is not one of the spine, the neck and the head"),
    ] {
        assert!(refused.unwrap_err().contains(cause), "{cause}");
    }
}
