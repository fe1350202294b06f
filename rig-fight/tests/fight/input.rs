//! Sticks, commands, and what the game can ask of the axis.

use rig_fight::{
    AxisConfig, CameraConfig, CameraSettings, Crossing, FightAxis, FightCamera,
    Player::{self, One, Two},
    Preset, Scene, Side, Sidestep, Stick, Subject, Viewpoint,
    rig_math::Vec3,
};

use crate::{fights::*, track::*};

fn step(axis: &mut FightAxis, [p1, p2]: Pair) -> Option<Crossing> {
    axis.step(&AxisConfig::default(), p1, p2).crossing
}

fn started(fighters: Pair) -> FightAxis {
    let mut axis = FightAxis::new();
    assert_eq!(step(&mut axis, fighters), None);
    axis
}

#[test]
fn numpad_notation_follows_the_side() {
    let axis = started(apart(2.0));
    for (player, expected) in
        [(One, [1, 2, 3, 4, 5, 6, 7, 8, 9]), (Two, [3, 2, 1, 6, 5, 4, 9, 8, 7])]
    {
        let sticks = (-1..=1).flat_map(|up| (-1..=1).map(move |right| Stick::new(right, up)));
        assert!(sticks.map(|stick| axis.command(player, stick).numpad()).eq(expected));
    }
}

#[test]
fn an_analog_stick_snaps_to_eight_directions() {
    let snap = |right, up| Stick::from_analog(right, up, 0.3);
    assert_eq!([snap(0.2, 0.2), snap(f32::NAN, 1.0)], [Stick::NEUTRAL; 2]);
    assert_eq!(
        [snap(0.9, 0.3), snap(0.9, -0.5), snap(-0.1, 0.4)],
        [(1, 0), (1, -1), (0, 1)].map(|(x, y)| Stick::new(x, y))
    );
}

#[test]
fn any_byte_is_a_stick_and_opposites_cancel() {
    assert_eq!(u8::from(Stick::new(-1, 1).with_sidestep(Sidestep::IntoScreen)), 0b01_01_10);
    assert_eq!(Stick::from(0xff), Stick::NEUTRAL);
    assert!((0..=255).map(Stick::from).all(|stick| Stick::from(u8::from(stick)) == stick));
}

#[test]
fn each_online_player_is_on_the_left_and_moves_as_their_own_screen_shows() {
    let fighters = circling(2.0, 0.7);
    let (axis, subjects) = (started(fighters), fighters.map(Subject::fighter));
    for player in Player::BOTH {
        let (viewpoint, mut camera) =
            (Viewpoint::showing(&axis, player, Side::Left), FightCamera::new());
        camera.step(
            &CameraConfig::default(),
            &Scene::new(&subjects).along(&axis).viewpoint(viewpoint),
            TICK,
        );
        let view = camera.view(1.0);
        assert!(view.project(fighters[player.index()]).unwrap().x < 0.0);
        assert_eq!(viewpoint.screen_side(&axis, player), Side::Left);

        let pushed = Stick::new(1, 1).with_sidestep(Sidestep::IntoScreen);
        let command = axis.command(player, viewpoint.to_canonical(pushed));
        assert_eq!(command.numpad(), 9);
        assert_eq!(command.walk_world, axis.forward_world(player));
        assert!(Vec3::from(command.walk_world).dot(&view.right()) > 0.99);
        assert!(Vec3::from(command.sidestep_world).dot(&view.forward()) > 0.99);
    }
}

#[test]
fn a_held_input_side_carries_a_quarter_circle_through_a_swap() {
    let ([left, right], mut axis) = (apart(2.0), started(apart(2.0)));
    axis.hold_input_side(One);
    let mut read = vec![axis.command(One, Stick::new(0, -1)).numpad()];
    assert!(step(&mut axis, [right, left]).is_some());
    axis.hold_input_side(One);
    read.extend([(1, -1), (1, 0)].map(|(x, y)| axis.command(One, Stick::new(x, y)).numpad()));
    assert_eq!(read, [2, 3, 6]);
    assert_eq!((axis.side(One), axis.input_side(Two)), (Side::Right, Side::Left));
    axis.release_input_side(One);
    assert_eq!(axis.command(One, Stick::new(1, 0)).numpad(), 4);
}

#[test]
fn a_crossing_names_who_moved_and_how() {
    let kinds = [
        (1.5, Crossing::CrossUp as fn(Player) -> Crossing),
        (-1.5, Crossing::CrossUnder),
        (0.0, Crossing::GroundPass),
    ];
    for ((height, kind), mover) in
        kinds.into_iter().flat_map(|kind| Player::BOTH.map(|p| (kind, p)))
    {
        let frames = Rig::new().run(60.0, 2.0, |t| {
            // There and back, while the other fighter shuffles.
            let mut fighters = [at(30.0 + 0.3 * t, 0.0, 0.0); 2];
            fighters[mover.index()] = at(32.0 - 4.0 * (t - 1.0).abs(), height, 0.05);
            fighters
        });
        assert!(frames.iter().filter_map(|frame| frame.crossing).eq([kind(mover); 2]));
    }
}

#[test]
fn a_forced_side_holds_through_an_overlap_and_is_reported_once() {
    let mut axis = started(apart(0.3));
    axis.force_side(Two, Side::Left);
    assert_eq!(axis.side(One), Side::Right);
    let crossings =
        [0.3, 0.2, 0.0, -0.4, -2.0].map(|separation| step(&mut axis, apart(separation)));
    assert_eq!(crossings, [Some(Crossing::Forced), None, None, None, None]);
    assert_eq!((axis.side(One), axis.right_world()), (Side::Right, [1.0, 0.0, 0.0]));
}

#[test]
fn a_side_forced_against_the_positions_cuts_to_the_far_side() {
    let mut rig = Rig::new();
    rig.step(apart(2.0), TICK);
    rig.axis.force_side(One, Side::Right);
    let frames = rig.run(60.0, 1.0, |_| apart(2.0));
    assert_eq!(cuts(&frames), 1);
    assert!(
        frames
            .iter()
            .all(|frame| (frame.side, frame.side_on_screen()) == (Side::Right, Side::Right))
    );
}

#[test]
fn a_tag_partner_takes_over_with_the_shorter_turn() {
    for (x, crossing) in [(-3.0, None), (5.0, Some(Crossing::HandOver))] {
        let mut axis = started(apart(2.0));
        axis.hold_input_side(One);
        axis.hand_over(One);
        assert_eq!(step(&mut axis, [at(x, 0.0, 1.0), at(1.0, 0.0, 0.0)]), crossing);
        assert!(axis.right_world()[0] > 0.9 && axis.input_side(One) == axis.side(One));
    }
}

#[test]
fn between_puts_player_one_on_the_left_anywhere() {
    for angle in [0.0, 1.6, 3.1, -2.0] {
        let [p1, p2] = circling(3.0, angle);
        let frame = Rig { axis: FightAxis::between(p1, p2), ..Rig::new() }.step([p1, p2], TICK);
        assert_eq!((frame.side, frame.side_on_screen()), (Side::Left, Side::Left));
    }
}

#[test]
fn a_locked_axis_never_turns_and_swaps_as_they_pass() {
    let rules = Preset::Locked2d.axis().validate().unwrap();
    let frames = Rig { rules, ..Rig::new() }.run(60.0, 6.0, |t| circling(2.0, t));
    assert_eq!(changes(&frames), 2);
    assert!(frames.iter().all(|frame| frame.camera.yaw() == 0.0));
}

#[test]
fn the_lens_and_aspect_ratio_never_reach_the_checksum() {
    let mut settings = CameraSettings::default();
    settings.fov_deg = 80.0;
    let mut other = Rig { config: settings.validate().unwrap(), aspect: 0.5, ..Rig::new() };
    let (mut rig, mut fight) = (Rig::new(), random(2, Style::wild(6.0)));
    for tick in 0..2000 {
        let fighters = fight(tick as f32 * TICK);
        assert_eq!(rig.step(fighters, TICK).side, other.step(fighters, TICK).side);
        assert_eq!(rig.axis.checksum(), other.axis.checksum());
    }
}

#[test]
fn the_checksum_sees_each_change_and_the_state_is_small() {
    let edits: [fn(&mut FightAxis); 6] = [
        |_| {},
        |axis| axis.hold_input_side(One),
        |axis| axis.hold_input_side(Two),
        |axis| axis.force_side(One, Side::Right),
        |axis| axis.hand_over(Two),
        |axis| _ = step(axis, circling(2.0, 0.001)),
    ];
    let sums = edits.map(|edit| {
        let mut axis = started(circling(2.0, 0.0));
        edit(&mut axis);
        axis.checksum()
    });
    assert_eq!(std::collections::HashSet::from(sums).len(), edits.len());
    assert!(size_of::<FightAxis>() <= 96);
}
