//! Skeletons laid out and named as the common rigging tools do it.

use fastrand::Rng;
use rig_head::rig_math::{Vec3, rotation};
use rig_head::{HeadRig, Transform};

use crate::figure::{Figure, agree, face, random_rotation, sorted};

macro_rules! outlines {
    ($($name:literal)*) => { [$(($name, include_str!(concat!("rigs/", $name, ".txt")))),*] };
}

const FAMILIES: [(&str, &str); 12] = outlines!(
    "mixamo" "unreal" "rigify" "biped" "daz" "character_creator" "mmd" "vroid" "german" "horse"
    "bird" "blocks"
);

pub(crate) fn family(name: &str) -> Figure {
    Figure::parse(FAMILIES.iter().find(|family| family.0 == name).unwrap().1)
}

/// Runs `check` on each family, and fails with all that it finds wrong.
fn each_family(mut check: impl FnMut(&str, Figure) -> Result<(), String>) {
    let fault = |(name, _)| check(name, family(name)).err().map(|fault| format!("{name}: {fault}"));
    let faults: Vec<_> = FAMILIES.into_iter().filter_map(fault).collect();
    assert!(faults.is_empty(), "{faults:#?}");
}

fn head_and_facing(figure: &Figure, root: Transform, rng: &mut Rng) -> Result<(), String> {
    let figure = figure.shuffled(rng);
    let skeleton = figure.placed(root, || random_rotation(rng));
    let rig = HeadRig::detect(&skeleton).map_err(|error| error.to_string())?;
    let (head, facing) = (&figure.0[rig.head()], root.transform_vector(Vec3::z()));
    if head.role == "head" && agree(rig.facing(), facing) && agree(face(&skeleton, &rig), facing) {
        return Ok(());
    }
    Err(format!("the head is at {:?} and faces {:?}, not {facing:?}", head.at, rig.facing()))
}

fn random_root(rng: &mut Rng) -> Transform {
    let scale = [0.001, 0.01, 1.0, 39.37, 1000.0][rng.usize(..5)];
    let mirror = if rng.bool() { -1.0 } else { 1.0 };
    Transform::from_translation([(); 3].map(|()| (rng.f32() - 0.5) * 20.0 * scale))
        .with_rotation(rotation::from_yaw(rng.f32() * 7.0))
        .with_scale([mirror * scale, scale, scale])
}

#[test]
fn each_family_gives_its_whole_chain_and_eyes() {
    each_family(|_, figure| {
        let rig = HeadRig::detect(&figure.skeleton()).map_err(|error| error.to_string())?;
        let found = [sorted(rig.spine()), sorted(rig.neck()), vec![rig.head()], sorted(rig.eyes())];
        let expected = ["spine", "neck", "head", "eye"].map(|role| figure.all(role));
        (found == expected).then_some(()).ok_or(format!("{found:?}, not {expected:?}"))
    });
}

#[test]
fn order_axes_unit_heading_and_mirroring_change_nothing() {
    let rng = &mut Rng::with_seed(1);
    each_family(|_, figure| {
        (0..30).try_for_each(|_| head_and_facing(&figure, random_root(rng), rng))
    });
}

#[test]
fn shape_alone_finds_the_head_and_facing() {
    let rng = &mut Rng::with_seed(2);
    each_family(|name, figure| {
        // Five bare points look the same from the front and from behind.
        let root =
            |rng: &mut Rng| if name == "blocks" { Transform::IDENTITY } else { random_root(rng) };
        let figure = figure.unnamed();
        (0..30).try_for_each(|_| head_and_facing(&figure, root(rng), rng))
    });
}

#[test]
fn a_z_up_file_is_seen_to_be_upright() {
    let rng = &mut Rng::with_seed(3);
    let turn = rotation::from_axis_angle(Vec3::x(), core::f32::consts::FRAC_PI_2);
    for name in ["mixamo", "unreal", "rigify", "biped", "daz", "vroid", "horse"] {
        let root = Transform::IDENTITY.with_rotation(turn);
        assert_eq!(head_and_facing(&family(name), root, rng), Ok(()), "{name}");
    }
}

#[test]
fn names_make_detection_surer_than_shape_alone() {
    let confidence = |figure: Figure| HeadRig::detect(&figure.skeleton()).unwrap().confidence();
    assert!(confidence(family("mixamo")) > 0.9);
    assert!((0.3..0.7).contains(&confidence(family("mixamo").unnamed())));
}

#[test]
fn a_neck_that_carries_the_arms_is_not_turned() {
    let figure = family("biped");
    let rig = HeadRig::detect(&figure.skeleton()).unwrap();
    let neck = rig.joints().iter().find(|joint| joint.index == figure.find("Bip001 Neck"));
    assert_eq!(neck.unwrap().weight, 0.0);
}

#[test]
fn one_of_two_characters_is_taken_whole() {
    let mut figure = family("mixamo");
    let count = figure.0.len();
    for mut node in figure.0.clone() {
        node.parent = node.parent.map(|parent| parent + count);
        node.at = Vec3::new(3.0 - node.at.x, node.at.y, -node.at.z);
        figure.0.push(node);
    }
    let rig = HeadRig::detect(&figure.skeleton()).unwrap();
    assert_eq!(figure.0[rig.head()].role, "head");
    assert!(agree(rig.facing(), if rig.head() < count { Vec3::z() } else { -Vec3::z() }));
    assert!(rig.confidence() < 0.9);
}

#[test]
fn a_block_animal_with_numbered_legs_faces_the_end_that_its_head_is_at() {
    let rng = &mut Rng::with_seed(4);
    // A cow, a llama, and a pig whose four legs are equally far from their parent.
    for (head, hind, fore) in [("1.25 .5", -0.44, 0.37), ("2 .4", -0.4, 0.35), ("1 .5", -0.4, 0.4)]
    {
        let figure = Figure::parse(&format!(
            "root 0 0 0\n head 0 {head} head\n body 0 .9 -.1\n leg_back_{{0/1}} .25 .6 {hind}\n \
             leg{{2/3}} .25 .6 {fore}"
        ));
        for _ in 0..30 {
            assert_eq!(head_and_facing(&figure, random_root(rng), rng), Ok(()), "{head}");
        }
    }
}

#[test]
fn eyes_with_an_unknown_suffix_are_found_but_what_surrounds_them_is_not() {
    let check = |names: &[&str], expected: &[&str]| {
        let joints: String = names.iter().map(|name| format!("   {name} .03 .8 .08\n")).collect();
        let figure = Figure::parse(&[include_str!("rigs/blocks.txt"), &joints].concat());
        let rig = HeadRig::detect(&figure.skeleton()).unwrap();
        let found: Vec<_> = rig.eyes().map(|eye| figure.0[eye].name.as_str()).collect();
        assert_eq!(found, expected, "{names:?}");
    };
    let (loose, found) = ("{left/right}_eye_smplhf", ["left_eye_smplhf", "right_eye_smplhf"]);
    check(&[loose], &found);
    check(&[loose, "eye_{l/r}"], &["eye_l", "eye_r"]);
    check(&["eye_aa_{l/r}", "eye_bb_{l/r}"], &[]);
    for beside in ["eye_lids_{l/r}", "EyeBrows{L/R}", "eye_lashes.{L/R}", "{Left/Right}EyeBlink"] {
        check(&[beside], &[]);
        check(&[beside, loose], &found);
    }
}
