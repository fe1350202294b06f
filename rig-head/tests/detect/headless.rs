//! Skeletons with no head, and ones that are not bodies at all.

use fastrand::Rng;
use rig_head::rig_anim::{Joint, Skeleton};
use rig_head::{DetectError, HeadRig, RigError, RigHints, RigOverrides, Transform};

use crate::figure::{Figure, random_rotation};

#[test]
fn with_no_head_the_error_lists_the_likeliest_joints() {
    let outline = include_str!("rigs/blocks.txt").replace("head", "antenna");
    let error = HeadRig::detect(&Figure::parse(&outline).skeleton()).unwrap_err();
    let DetectError::NoHead { likeliest, .. } = &error else { panic!("{error}") };
    assert_eq!(likeliest[0].name, "antenna");
    assert!(error.to_string().starts_with("no head") && error.to_string().contains("\"antenna\""));
}

#[test]
fn things_that_are_not_characters_have_no_head() {
    let outlines = [
        "",
        "a 0 0 0\n b 0 1 0\n  c 0 2 0\n   d 0 3 0",
        "Car 0 0 0\n Wheel_{L/R} 1 0 1\n HeadLight_{L/R} .8 .6 2\n Overhead 0 1.5 0",
        "Row 0 0 0\n Ball{1/3} 1 0 0\n Ball2 0 0 0\n Sign 0 1 0",
        "Hips 0 1 0\n Tail 0 1.2 -.3\n Leg.{L/R} .1 .9 0\n  Foot.{L/R} .1 0 0",
    ];
    for outline in outlines {
        let found = HeadRig::detect(&Figure::parse(outline).skeleton());
        assert!(matches!(found, Err(DetectError::NoHead { .. })), "{outline}");
    }
    assert!(HeadRig::detect(&Skeleton::default()).is_err());
}

#[test]
fn the_chest_of_a_body_with_no_head_does_not_take_its_place() {
    let body = crate::surfaces::person("");
    let found = HeadRig::detect_with(&body.skeleton(), &body.hints(), &RigOverrides::default());
    assert!(matches!(found, Err(DetectError::NoHead { .. })));
}

#[test]
fn random_trees_and_hints_give_an_error_or_a_finite_rig() {
    let names =
        ["", "", "Head", "neck", "Spine", "hips", "arm.L", "arm.R", "eye_l", "eye_r", "é頭"];
    let numbers = [0.0, 1.0, 1.0, 1.0, 1.0, -1.0, 0.3, 1e-20, 1e20];
    let (rng, mut rigs) = (&mut Rng::with_seed(5), 0);
    for _ in 0..3000 {
        let (wild, mut hints) = (rng.u8(..4) == 0, RigHints::default());
        let mut joints = Vec::new();
        for index in 0..rng.usize(1..24) {
            let mut triple = || [(); 3].map(|()| numbers[rng.usize(..if wild { 9 } else { 7 })]);
            let rest = Transform::from_translation(triple());
            let rest = if wild { rest.with_scale(triple()) } else { rest };
            hints.add_skin_weight(index, triple()[0], triple());
            let rest = if rng.bool() { rest.with_rotation(random_rotation(rng)) } else { rest };
            hints.set_inverse_bind(rng.usize(..30), rest.matrix());
            let parent = (index > 0).then(|| rng.usize(..index));
            joints.push(Joint::new(names[rng.usize(..names.len())], parent, rest));
        }
        let (skeleton, overrides) = (Skeleton::new(joints).unwrap(), RigOverrides::default());
        let found =
            [HeadRig::detect(&skeleton), HeadRig::detect_with(&skeleton, &hints, &overrides)];
        for rig in found.into_iter().flatten() {
            assert!((rig.facing().norm() - 1.0).abs() < 1e-3);
            assert!((rig.forward_local().norm() - 1.0).abs() < 1e-3);
            assert!((0.0..=1.0).contains(&rig.confidence()));
            rigs += 1;
        }
    }
    assert!(rigs > 1000, "{rigs}");
}

#[test]
fn a_very_deep_or_wide_skeleton_neither_hangs_nor_overflows_the_stack() {
    let step = Transform::from_translation([0.0, 0.1, 0.0]);
    let parents: [fn(usize) -> usize; 3] = [|i| i - 1, |_| 0, |i| (i - 1) / 3 * 3];
    for parent in parents {
        let name = |i: usize| if i == 29_999 { "Head" } else { ["", "arm.L", "arm.R"][i % 3] };
        let joint = |i: usize| Joint::new(name(i), (i > 0).then(|| parent(i)), step);
        let found = HeadRig::detect(&Skeleton::new((0..30_000).map(joint)).unwrap());
        let too_deep = Err(DetectError::Rig(RigError::TooManyJoints));
        assert_eq!(found.map(|rig| rig.head()), if parent(9) == 0 { Ok(29_999) } else { too_deep });
    }
}
