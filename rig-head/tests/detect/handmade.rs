//! The habits of rigs that are made by hand, each on bodies of random build.

use fastrand::Rng;
use rig_head::rig_anim::Skeleton;
use rig_head::rig_math::{Vec3, rotation};
use rig_head::{HeadRig, RigOverrides};

use crate::figure::{Figure, agree};
use crate::generated::{between, check};
use crate::surfaces::person;

fn seeds() -> impl Iterator<Item = Rng> {
    (0..40).map(Rng::with_seed)
}

/// A person of six boxes, who is the same from the front and from behind.
fn boxes(rng: &mut Rng, kind: &str) -> Figure {
    let (skull, wide) = (between(rng, 0.2, 0.3), between(rng, 0.12, 0.2));
    Figure::parse(&format!(
        "body 0 .7 0 | {kind} 0 1 0 .28
 leg{{L/R}} {wide} .7 0 | {kind} {wide} .35 0 .12
 arm{{L/R}} .4 1.25 0 | {kind} .4 1 0 .12
 head 0 1.3 0 head | {kind} 0 {} 0 {skull}",
        1.3 + skull
    ))
}

#[test]
fn boxes_face_as_their_names_say_and_are_sure_of_the_usual_way() {
    for (mut rng, kind) in seeds().zip(["mesh_box", "skin_box"].into_iter().cycle()) {
        let mut figure = boxes(&mut rng, kind);
        assert!(agree(figure.rig().facing(), Vec3::z()) && figure.rig().doubt().is_none());
        figure.turn_round();
        assert!(agree(figure.rig().facing(), -Vec3::z()) && figure.rig().confidence() < 0.7);
    }
}

#[test]
fn a_chin_and_feet_with_no_joints_outvote_a_swapped_left_and_right() {
    for mut rng in seeds() {
        let (toe, chin) = (between(&mut rng, 0.15, 0.2), between(&mut rng, 0.1, 0.15));
        // The hair and the heels balance the triangles, so only the slant of the surface tells.
        let figure = Figure::parse(&format!(
            "hips 0 1 0 | skin 0 1 0 .2
 leg{{R/L}} .1 .9 0 | skin .1 .65 0 .13
  shin{{R/L}} .1 .45 0 | skin .1 .3 -{toe} .1
   Cube{{1/2}} .1 .45 0 | mesh .1 .05 {toe} .1
 chest 0 1.2 0 | skin 0 1.3 0 .2
  arm{{R/L}} .25 1.4 0 | skin .45 1.4 0 .12
  head 0 1.5 0 head | skin 0 1.75 -{chin} .13
   Cube 0 1.5 0 | mesh 0 1.55 {chin} .13"
        ));
        check(&figure, &mut rng).unwrap();
    }
}

#[test]
fn a_long_tail_that_outweighs_a_round_head_is_not_taken_for_it() {
    for mut rng in seeds() {
        let (skull, tail) = (between(&mut rng, 0.14, 0.15), between(&mut rng, 0.12, 0.13));
        let figure = Figure::parse(&format!(
            "a 0 .7 0
 b 0 .7 .4 | skin 0 .7 .25 .3
  {{c/d}} .2 .6 .45 | skin .2 .3 .45 .15
  e 0 .7 .6 head | skin 0 .7 .8 {skull}
 f 0 .7 -.3 | skin 0 .7 -.25 .3
  {{g/h}} .2 .6 -.35 | skin .2 .3 -.35 .15
  i 0 .7 -.6 | skin 0 .7 -.7 {tail}
   j 0 .7 -.6 | mesh 0 .7 -.95 {tail}"
        ));
        check(&figure.unnamed(), &mut rng).unwrap();
    }
}

#[test]
fn rigifys_head_is_not_lost_to_a_horn_that_was_copied_from_it() {
    for mut rng in seeds() {
        let horn = between(&mut rng, 0.05, 0.08);
        let figure = person(&format!(
            "  spine.004 0 1.48 0 | skin 0 1.5 0 .04
   spine.005 0 1.55 0 head | skin 0 1.68 0 .16
    spine.006.L .05 1.75 0 | skin .05 1.85 0 {horn}"
        ));
        assert_eq!(figure.rig().head(), figure.find("spine.005"));
    }
}

/// The rig of a person whose rest pose turns some joints, each by a yaw and a pitch.
fn posed(turns: &[(&str, f32, f32)]) -> HeadRig {
    let figure = person("  head 0 1.6 0 head | skin 0 1.7 0 .12");
    let mut joints = figure.skeleton().joints().to_vec();
    for &(name, yaw, pitch) in turns {
        joints[figure.find(name)].rest.rotation = rotation::from_yaw_pitch_roll(yaw, pitch, 0.0);
    }
    let skeleton = Skeleton::new(joints).unwrap();
    HeadRig::detect_with(&skeleton, &figure.hints(), &RigOverrides::default()).unwrap()
}

#[test]
fn a_fighter_who_stands_askew_and_looks_along_an_axis_faces_as_the_chest_does_and_is_a_guess() {
    for mut rng in seeds() {
        let (hips, chest) = (between(&mut rng, 0.6, 0.9), between(&mut rng, 0.1, 0.3));
        let rig =
            posed(&[("hips", hips, 0.0), ("chest", -chest, 0.0), ("head", chest - hips, 0.0)]);
        assert!(agree(rig.facing(), rotation::from_yaw(hips - chest) * Vec3::z()));
        assert!(rig.doubt().is_some_and(|doubt| doubt.facing && !doubt.head));
    }
}
