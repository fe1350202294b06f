//! The camera that an engine's node wraps.

use rig_fight::{
    Fight, Operator, OperatorFault, OperatorStep, Player, Scene, Scenery, ShotLibrary, Side,
    Skipped, Stick, Subject, classic,
};
use rig_math::Vec3;

const DT: f32 = 1.0 / 60.0;

/// Player two stands on the origin.
fn subjects(x: f32) -> [Subject; 2] {
    [[x, 0.0, 0.0], [0.0; 3]].map(Subject::fighter)
}

fn step(operator: &mut Operator, x: f32) -> OperatorStep {
    operator.step(&Scene::new(&subjects(x)), Scenery::default(), DT)
}

fn walk_through() -> impl Iterator<Item = f32> {
    (-40..40).map(|tick| 0.05 * tick as f32)
}

#[test]
fn it_shows_a_plain_fight_and_reports_each_change_of_side_once() {
    let (mut operator, mut fight, mut changes) = (Operator::default(), Fight::new(), 0);
    assert_eq!(operator.view(1.0), None);
    for x in walk_through() {
        let report = step(&mut operator, x);
        fight.step(&Default::default(), &Default::default(), &Scene::new(&subjects(x)), DT);
        assert_eq!((operator.view(1.0), report.cut), (Some(fight.camera.view(1.0)), false));
        changes += usize::from(report.sides_changed);
    }
    assert_eq!((changes, operator.side(Player::One)), (1, Side::Right));

    operator.reset([-1.0, 0.0, 0.0], [0.0; 3]);
    let report = step(&mut operator, -1.0);
    assert!(report.cut && report.sides_changed);
}

#[test]
fn a_rollback_corrects_the_state_at_once_and_the_picture_gradually() {
    let (mut right, mut mistaken) = (Operator::default(), Operator::default());
    (0..30).for_each(|_| _ = (step(&mut right, -1.0), step(&mut mistaken, -1.0)));
    let (saved, shown) = (mistaken.state, mistaken.view(1.0).unwrap().eye);
    (0..8).for_each(|_| _ = (step(&mut right, -2.0), step(&mut mistaken, -1.0)));

    mistaken.restore(saved);
    (0..8).for_each(|_| _ = mistaken.replay(&Scene::new(&subjects(-2.0)), Scenery::default(), DT));
    _ = (step(&mut right, -2.0), step(&mut mistaken, -2.0));
    assert_eq!(mistaken.state, right.state);
    let [eased, jumped] = [mistaken, right].map(|it| (it.view(1.0).unwrap().eye - shown).norm());
    assert!(eased < 0.5 * jumped, "{eased} m and {jumped} m");
}

#[test]
fn a_fault_that_lasts_is_reported_once() {
    let mut operator = Operator::default();
    let faults = [-1.0, f32::NAN, f32::NAN, -1.0, f32::NAN].map(|x| step(&mut operator, x).fault);
    let fault = Some(OperatorFault::Skipped(Skipped::Subject));
    assert_eq!(faults, [None, fault, None, None, fault]);
}

#[test]
fn shots_go_by_name_and_an_unknown_one_lists_the_others() {
    let mut operator = Operator::default();
    operator.setup.shots = ShotLibrary::standard();
    assert_eq!(operator.play_shot("throw", Player::One), Ok(true));
    step(&mut operator, -1.0);
    assert_eq!(operator.current_shot(), Some("throw"));
    let message = operator.stop_shot("thow").unwrap_err().to_string();
    assert!(message.contains("\"thow\"") && message.contains("throw"), "{message}");
}

#[test]
fn the_original_runs_in_its_place_and_the_stick_walks_along_its_screen() {
    let (mut operator, mut original) = (Operator::default(), classic::Camera::new());
    operator.setup.classic = Some(classic::Config::default());
    for _ in 0..300 {
        step(&mut operator, -2.0);
        original.step(&classic::Config::default(), [-2.0, 0.0, 0.0], [0.0; 3], DT);
        assert_eq!(operator.view(1.0), Some(original.view(1.0)));
    }
    let command = operator.command(Player::One, Stick::new(1, 0));
    assert!(Vec3::from(command.walk_world).dot(&original.view(1.0).right()) > 0.99);
    assert_eq!(command.forward == 1, command.walk_world[0] > 0.0);

    let before = operator.checksum();
    step(&mut operator, 2.0);
    assert_ne!(operator.checksum(), before, "the sides have changed");
    operator.reset([-1.0, 0.0, 0.0], [0.0; 3]);
    assert!(step(&mut operator, -1.0).cut);
}

#[cfg(feature = "serde")]
#[test]
fn a_kept_state_has_its_picture_and_its_sides() {
    let mut operator = Operator::default();
    // It was stored at the end of `walk_through`.
    operator.restore(crate::stored::same(
        include_str!("../data/operator-v1.json"),
        include_bytes!("../data/operator-v1.postcard"),
    ));
    let kept = operator.view(1.0).unwrap().eye;
    step(&mut operator, 2.0);
    assert!((operator.view(1.0).unwrap().eye - kept).norm() < 0.1);
    assert_eq!(operator.side(Player::One), Side::Right);
}
