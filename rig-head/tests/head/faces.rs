//! Morph targets that a face shares with the game, and a VRM's rules for them.

use rig_head::Expression::{Blink, BlinkLeft, BlinkRight, LookDown, LookLeft, LookUp};
use rig_head::rig_anim::{Joint, Skeleton};
use rig_head::{Damping, Expression, EyeDrive, EyeRange, HeadDriver, HeadRig, LookAt, Morph};
use rig_head::{Preset, PuppetRig, RigBuilder, RigHints, Target, Transform, Veto};

use crate::eyes::with_eyes;
use crate::support::*;

fn with_morphs(rig: &HeadRig, expressions: &[Expression]) -> RigBuilder {
    (0..).zip(expressions).fold(rig.to_builder(), |rig, (at, &it)| rig.morph(Morph::new(it, 9, at)))
}

/// The weights in each frame of ten seconds, while the game holds its own at `theirs`, and the eyes
/// alone look 15° to the left and 10° up.
fn weights(rig: RigBuilder, theirs: &[f32], is_rewritten: bool) -> Vec<Vec<f32>> {
    let mut driver = HeadDriver::new(PuppetRig::new(&rig.build().unwrap()).unwrap(), 1);
    driver.set_config(config(|it| {
        (it.natural, it.head_weight, it.spine_weight, it.saccade_deg) = (true, 0.0, 0.0, 0.0);
    }));
    driver.look_at(Target::direction(toward(15.0, 10.0)));
    let mut shown = theirs.to_vec();
    let frames = (0..600).map(|_| {
        driver.read_weights(if is_rewritten { theirs } else { &shown }.iter().copied());
        driver.step(DT);
        shown = driver.weights().collect();
        assert!(driver.unturned_weights().eq(theirs.iter().copied()));
        shown.clone()
    });
    frames.collect()
}

fn most(frames: &[Vec<f32>], weight: impl Fn(&[f32]) -> f32) -> f32 {
    (frames.iter().map(|it| weight(it)).fold(0.0, f32::max) * 100.0).round() / 100.0
}

#[test]
fn a_lid_that_the_game_shuts_is_never_shut_twice() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..20 {
        let rig = with_morphs(&Actor::human().rig, &[Blink, BlinkLeft, BlinkRight]);
        let mut theirs = [0.0; 3];
        theirs[rng.usize(..3)] = [1.0, rng.f32()][rng.usize(..2)];
        let frames = weights(rig, &theirs, rng.bool());
        assert_eq!(most(&frames, |it| it[0] + it[1].max(it[2])), 1.0, "{theirs:?}");
    }
}

#[test]
fn an_expression_blocks_or_fades_blinks_and_looks_as_a_vrm_says() {
    use Damping::{Blend, Block, None};
    for (blink, look, playing, is_binary, expected) in [
        (Block, None, 0.1, false, [0.0, 0.5]),
        (Block, Block, 0.0, false, [1.0, 0.5]),
        (Blend, Block, 0.25, false, [0.75, 0.0]),
        (None, Blend, 0.5, false, [1.0, 0.25]),
        (Blend, None, 0.25, true, [0.0, 0.5]),
        (Blend, None, 0.0, true, [1.0, 0.5]),
    ] {
        let (mut lids, mut smile) = (Morph::new(Blink, 9, 0), Veto::new(9, 2, blink, look));
        (lids.is_binary, smile.weight) = (is_binary, 0.5);
        let rig = Actor::human().rig.to_builder().morph(lids).morph(Morph::new(LookLeft, 9, 1));
        let frames = weights(rig.veto(smile), &[0.0, 0.0, 0.5 * playing], false);
        assert_eq!([0, 1].map(|at| most(&frames, |it| it[at])), expected, "{blink:?} {look:?}");
    }
    let rig =
        with_morphs(&Actor::human().rig, &[Blink, LookLeft]).veto(Veto::new(9, 0, None, Blend));
    assert!(
        weights(rig, &[0.0; 2], false).iter().all(|it| (it[1] - 0.5 * (1.0 - it[0])).abs() < 1e-3)
    );
}

#[test]
fn lids_go_up_and_down_with_eye_joints() {
    let rig = with_morphs(&with_eyes().0.rig, &[Blink, LookUp, LookDown, LookLeft]);
    let frames = weights(rig, &[0.0; 4], false);
    assert_eq!([0, 1, 2, 3].map(|at| most(&frames, |it| it[at])), [1.0, 0.5, 0.0, 0.0]);
    assert!(frames.iter().all(|it| it[0] < 1.0 || it[1] == 0.0));
}

#[test]
fn a_morph_that_would_roll_an_eyeball_again_is_left_out() {
    let eye = |x| Transform::from_translation([x, 0.08, 0.09]);
    let joints = [("neck", None, above(1.5)), ("head", Some(0), above(0.1))];
    let eyes = [("eye_l", Some(1), eye(0.03)), ("eye_r", Some(1), eye(-0.03))];
    let joints =
        joints.into_iter().chain(eyes).map(|(name, parent, at)| Joint::new(name, parent, at));
    let skeleton = Skeleton::new(joints).unwrap();
    let (corners, mut meshes) =
        ([[0.0; 3], [0.01, 0.0, 0.0], [0.0, 0.01, 0.0]], RigHints::builder(&skeleton));
    for (node, joint) in [(7, 1), (8, 2)] {
        meshes.set_morphed_node(node);
        meshes.add_rigid_mesh(joint, &corners, &[0, 1, 2]);
    }
    let mut hints = meshes.build();
    for node in [7, 8, 9] {
        hints.add_morph_names(node, ["eyesLookUp", "eyeLookUpLeft", "eyeBlinkLeft"]);
    }
    let rig = HeadRig::detect_with(&skeleton, &hints, &Default::default()).unwrap();
    let morphs: Vec<_> = rig.morphs().iter().map(|it| (it.node, it.target)).collect();
    assert_eq!((rig.eyes().count(), morphs), (2, vec![(7, 1), (7, 2), (8, 2), (9, 2)]));
}

#[test]
fn a_vrms_ranges_take_the_whole_gaze_under_either_preset_with_or_without_eye_joints() {
    let mut rng = fastrand::Rng::with_seed(2);
    for case in 0..80 {
        let (input, output) = (20.0 + 70.0 * rng.f32(), 45.0 * rng.f32());
        let (yaw, pitch) = (spread(&mut rng, 75.0), spread(&mut rng, 45.0));
        let range = EyeRange::new(input.to_radians(), output.to_radians());
        let actor = if rng.bool() { with_eyes().0 } else { Actor::human() };
        let look_at = LookAt::new(EyeDrive::Bones, range, range, range, range);
        let rig = actor.rig.to_builder().look_at(look_at).build().unwrap();
        let mut driver = HeadDriver::new(PuppetRig::new(&rig).unwrap(), 0);
        let mut settings = Preset::ALL[case % 2].settings();
        (settings.head_weight, settings.spine_weight) = (0.0, 0.0);
        driver.set_config(settings.validate().unwrap());
        driver.look_at(Target::direction(toward(yaw, pitch)));
        driver.step(DT);
        let face = driver.face();
        let mapped = [yaw, pitch].map(|it| it.clamp(-input, input) / input * output);
        let found = [face.yaw(), face.pitch()].into_iter().chain(face.eye_angles(&rig)[0]);
        for (found, wanted) in found.zip([yaw, pitch].into_iter().chain(mapped)) {
            assert!((found.to_degrees() - wanted).abs() < 0.01, "{case}: {found} for {wanted}");
        }
    }
}
