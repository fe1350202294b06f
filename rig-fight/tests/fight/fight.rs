//! The axis and the camera as one value.

use rig_fight::{
    AxisConfig, CameraConfig, Crossing, EndSide, Fight, FightAxis, FightCamera, FightStep, Player,
    Scene, Shot, ShotId, ShotKey, ShotLibrary, Side, Skipped, Subject,
};

/// An eighth of a second, of which sums are exact.
const DT: f32 = 0.125;

fn step(fight: &mut Fight, scene: &Scene<'_>) -> FightStep {
    fight.step(&AxisConfig::default(), &CameraConfig::default(), scene, DT)
}

fn facing() -> [Subject; 2] {
    [[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]].map(Subject::fighter)
}

/// A fight in which player one has just begun a one-second shot that swaps the sides.
fn throwing(game_time: bool) -> (Fight, ShotLibrary, ShotId) {
    let mut last = ShotKey::default();
    last.time_s = 1.0;
    let mut shot = Shot::new("throw", [ShotKey::default(), last]);
    (shot.end_side, shot.game_time) = (EndSide::Swapped, game_time);
    let shots = ShotLibrary::with_standard([shot]).unwrap();
    let (mut fight, id) = (Fight::new(), shots.find("throw").unwrap());
    step(&mut fight, &Scene::new(&facing()));
    assert!(fight.play_shot(&shots, id, Player::One));
    (fight, shots, id)
}

fn steps_until_forced(fight: &mut Fight, scene: &Scene<'_>) -> Option<usize> {
    (0..100).position(|_| step(fight, scene).axis.crossing == Some(Crossing::Forced))
}

#[test]
fn it_gives_the_bits_of_an_axis_and_a_camera_stepped_in_order() {
    let (mut fight, mut axis, mut camera) = (Fight::new(), FightAxis::new(), FightCamera::new());
    for x in (-20..20).map(|step| step as f32 * 0.1) {
        let feet = [[x, 3.0 - x * x * 0.5, 0.1], [0.0, 0.0, 0.0]];
        let subjects = [0, 1].map(|i| Subject::fighter(feet[i]).ground(1.0 - i as f32));
        let report = step(&mut fight, &Scene::new(&subjects));
        let crossed = axis.advance(&AxisConfig::default(), feet[0], feet[1], [1.0, 0.0], DT);
        let shown = camera.step(&CameraConfig::default(), &Scene::new(&subjects).along(&axis), DT);
        assert_eq!((fight.axis, report.axis), (axis, crossed));
        assert_eq!((fight.camera, report.camera), (camera, shown));
    }
    assert_eq!(fight.axis.side(Player::One), Side::Right);
}

#[test]
fn a_shot_ends_on_its_side_at_its_last_key_even_if_the_camera_cannot_step() {
    let subjects = facing();
    for (game_time, aspect, steps) in [(false, 1.5, 8), (false, 0.0, 8), (true, 1.5, 16)] {
        let (mut fight, shots, _) = throwing(game_time);
        let scene = Scene::new(&subjects).shots(&shots).aspect(aspect).time_scale(0.5);
        assert_eq!(steps_until_forced(&mut fight, &scene), Some(steps));
        assert_eq!(fight.axis.side(Player::One), Side::Right);
    }
}

#[test]
fn a_stopped_shot_ends_on_its_side_at_once_and_a_reset_one_never() {
    let (subjects, (mut stopped, shots, id)) = (facing(), throwing(false));
    let (mut reset, scene) = (stopped, Scene::new(&subjects).shots(&shots));
    stopped.stop_shot(id);
    assert_eq!(steps_until_forced(&mut stopped, &scene), Some(0));
    reset.reset([-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]);
    assert_eq!(steps_until_forced(&mut reset, &scene), None);
}

#[test]
fn with_one_subject_only_the_camera_steps() {
    let report = step(&mut Fight::new(), &Scene::new(&facing()[..1]));
    assert_eq!((report.axis.skipped, report.camera.skipped), (Some(Skipped::Position), None));
}

#[cfg(feature = "serde")]
#[test]
fn a_kept_fight_goes_on_to_the_end_of_its_shot() {
    let (subjects, (_, shots, _)) = (facing(), throwing(false));
    let (json, postcard) =
        (include_str!("../data/fight-v1.json"), include_bytes!("../data/fight-v1.postcard"));
    // It was stored after three steps.
    let mut kept: Fight = crate::stored::same(json, postcard);
    assert_eq!(steps_until_forced(&mut kept, &Scene::new(&subjects).shots(&shots)), Some(5));
}
