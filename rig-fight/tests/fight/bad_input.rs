//! Bad settings are refused; bad frames are survived.

use fastrand::Rng;
use rig_fight::{
    AxisSettings, CameraConfig, CameraSettings, FightCamera, Lock, Player, Preset, Scene,
    ShotLibrary, Skipped, Stage, Subject,
    rig_math::{rotation, settings::Tunable, vector},
};

use crate::{driven, fights::*, track::*, worlds::World};

pub(crate) fn assert_finite(camera: &FightCamera) {
    for view in [f32::NAN, -1.0, 0.5, 2.0].map(|fraction| camera.view(fraction)) {
        assert!(vector::is_finite(view.eye) && rotation::is_finite(view.rotation), "{camera:?}");
        assert!(
            [view.fov_y, camera.yaw(), camera.distance(), camera.trauma()]
                .iter()
                .all(|n| n.is_finite()),
            "{camera:?}"
        );
    }
}

#[test]
fn a_frame_that_is_not_finite_changes_nothing_and_says_so() {
    let (mut rng, mut rig, mut fight) =
        (Rng::with_seed(1), Rig::new(), random(1, Style::wild(9.0)));
    for tick in 0..2000 {
        let (mut fighters, before) = (fight(tick as f32 * TICK), rig);
        let good = fighters;
        fighters[rng.usize(..2)][rng.usize(..3)] = [f32::NAN, f32::INFINITY, -1e30][tick % 3];
        let step = rig.axis.step(&rig.rules, fighters[0], fighters[1]);
        assert_eq!(step.skipped, Some(Skipped::Position));
        assert_eq!(rig.step(fighters, TICK).step.skipped, Some(Skipped::Subject));
        rig.camera.add_trauma(f32::NAN);
        rig.camera.add_impulse([f32::INFINITY, 0.0, 0.0]);
        rig.camera.warp([0.0, f32::NAN, 0.0]);
        assert!(rig.axis == before.axis && rig.camera == before.camera);
        assert!(rig.step(good, TICK).shows_both());
    }
}

#[test]
fn each_kind_of_bad_frame_is_named() {
    let (good, inverted) = ([Subject::fighter([0.0; 3])], Stage::boxed([1.0; 3], [0.0; 3]));
    let (scene, weightless) = (Scene::new(&good), [good[0].weight(0.0)]);
    let bad = [good[0].weight(f32::NAN), Subject::sphere([0.0; 3], -1.0)];
    for (scene, dt, cause) in [
        (scene, -1.0, Skipped::Time),
        (scene, f32::INFINITY, Skipped::Time),
        (scene.time_scale(f32::NAN), TICK, Skipped::Time),
        (scene.aspect(0.0), TICK, Skipped::Aspect),
        (scene.yaw(f32::NAN), TICK, Skipped::Yaw),
        (scene.stage(&inverted), TICK, Skipped::Stage),
        (Scene::new(&[]), TICK, Skipped::NoSubjects),
        (Scene::new(&weightless), TICK, Skipped::NoSubjects),
        (Scene::new(&bad[..1]), TICK, Skipped::Subject),
        (Scene::new(&bad[1..]), TICK, Skipped::Subject),
    ] {
        let mut camera = FightCamera::new();
        assert_eq!(camera.step(&CameraConfig::default(), &scene, dt).skipped, Some(cause));
        assert_eq!(camera, FightCamera::new());
    }
}

/// Each field at its least, its greatest, its default or somewhere between.
fn extreme<S: Tunable>(rng: &mut Rng) -> S {
    let mut settings = S::default();
    for field in S::FIELDS {
        let values =
            [field.min, field.max, field.get(&settings), between(rng, field.min, field.max)];
        field.set(&mut settings, values[rng.usize(..4)]);
    }
    settings
}

#[test]
fn extreme_settings_and_frames_never_give_a_nan() {
    let (mut rng, shots, ring) =
        (Rng::with_seed(2), ShotLibrary::standard(), Stage::ring([0.0; 3], 5.0));
    let mut rig = Rig { shots: Some(&shots), ..Rig::new() };
    for _ in 0..1500 {
        rig.rules = extreme::<AxisSettings>(&mut rng).validate().unwrap();
        rig.config = extreme::<CameraSettings>(&mut rng).validate().unwrap_or(rig.config);
        rig.stage = rng.bool().then_some(&ring);
        rig.aspect = [0.01, 1.0, 100.0][rng.usize(..3)];
        rig.camera.play_shot(&shots, shots.iter().nth(rng.usize(..4)).unwrap().0, Player::Two);
        rig.camera.add_trauma(0.5);
        let reach = [0.0, 1e-30, 0.5, 10.0, 5e8][rng.usize(..5)];
        for _ in 0..20 {
            rig.camera.add_impulse([reach; 3]);
            rig.time_scale = [0.0, 1e-20, 1.0, 1.0, f32::MAX][rng.usize(..5)];
            let dt = [0.0, 1e-40, 1e-9, TICK, TICK, 5.0, f32::MAX][rng.usize(..7)];
            assert_eq!(rig.step(jittered(&mut rng, apart(0.0), reach), dt).step.skipped, None);
            assert_finite(&rig.camera);
            assert!((vector::length(rig.axis.right_world().into()) - 1.0).abs() < 1e-4);
        }
    }
}

#[test]
fn nor_do_extreme_locks_turns_and_cues_and_each_state_reads_back() {
    let (mut rng, mut operator) = (Rng::with_seed(3), driven::operator(Preset::Duel));
    let room = World::random(0).layout(false).unwrap();
    for round in 0..1500 {
        let setup = &mut operator.setup;
        setup.rules = extreme::<AxisSettings>(&mut rng).validate().unwrap();
        setup.config = extreme::<CameraSettings>(&mut rng).validate().unwrap_or(setup.config);
        setup.stage = if rng.bool() { room.clone() } else { Default::default() };
        operator.lock = [Lock::Opponent, Lock::Nobody, Lock::Subject(2), Lock::Subject(u64::MAX)]
            [rng.usize(..4)];
        operator.behind = Player::BOTH[rng.usize(..2)];
        operator.cue(["hit", "throw", "ko", "win"][rng.usize(..4)], Player::Two).unwrap();
        let (reach, aspect) =
            ([0.0, 1e-30, 0.5, 10.0, 5e8][rng.usize(..5)], [0.01, 1.0, 100.0][rng.usize(..3)]);
        let size = [0.0, 1e-20, 1.0, 1.0, 1e6][rng.usize(..5)];
        for _ in 0..20 {
            operator.orbit.turn(between(&mut rng, -reach, reach), between(&mut rng, -reach, reach));
            let [a, b] = jittered(&mut rng, apart(0.0), reach);
            let subjects =
                [a, b, b - a * 0.1].map(|feet| Subject::capsule(feet, 1.8 * size, 0.3 * size));
            let scene = Scene::new(&subjects[..rng.usize(..4)]).aspect(aspect);
            let scene = scene.time_scale([0.0, 1e-20, 1.0, 1.0, f32::MAX][rng.usize(..5)]);
            operator.step(
                &scene,
                Default::default(),
                [0.0, 1e-40, 1e-9, TICK, TICK, 5.0, f32::MAX][rng.usize(..7)],
            );
            assert_finite(&operator.state().fight().camera);
            assert!(operator.orbit.angles().iter().all(|angle| angle.abs() < 3.2), "round {round}");
        }
        #[cfg(feature = "bytes")]
        assert_eq!(
            rig_fight::OperatorState::from_bytes(&operator.state().to_bytes()),
            Ok(operator.state())
        );
    }
}

#[test]
fn a_bad_setting_is_named_with_its_value_and_range() {
    let message = |edit: fn(&mut CameraSettings)| {
        let mut settings = CameraSettings::default();
        edit(&mut settings);
        settings.validate().unwrap_err().to_string()
    };
    assert_eq!(
        message(|s| s.fov_deg = 200.0),
        "[camera] fov_deg = 200 is outside its range, 10 to 90"
    );
    assert!(message(|s| s.padding = f32::NAN).contains("padding = NaN"));
    assert_eq!(
        message(|s| s.min_distance_m = 40.0),
        "[camera] min_distance_m = 40 must not exceed max_distance_m (30)"
    );
    assert_eq!(CameraSettings::default().validate(), Ok(CameraConfig::default()));
}
