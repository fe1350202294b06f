//! Keyframed shots.

use rig_fight::{
    Ease, Player, Shot, ShotFault, ShotId, ShotKey, ShotLibrary,
    rig_math::{Vec3, angle, scalar},
};

use crate::{fights::*, track::*};

/// A shot that cuts in and out, and stays `yaw_deg` round the attacker's waist at 3 m.
pub(crate) fn fixed(name: &str, yaw_deg: f32, seconds: f32) -> Shot {
    let mut shot = Shot::new(name, [0.0, seconds].map(|t| ShotKey::at(t).orbit(yaw_deg, 0.0, 3.0)));
    (shot.blend_in_s, shot.blend_out_s) = (0.0, 0.0);
    shot
}

pub(crate) fn library<const N: usize>(shots: [Shot; N]) -> (ShotLibrary, [ShotId; N]) {
    let mut library = ShotLibrary::new();
    let ids = shots.map(|shot| library.add(shot).unwrap());
    (library, ids)
}

pub(crate) fn playing<'a>(library: &'a ShotLibrary, ids: &[ShotId], attacker: Player) -> Rig<'a> {
    let mut rig = Rig { shots: Some(library), ..Rig::new() };
    rig.step(apart(2.0), TICK);
    ids.iter().for_each(|&id| assert!(rig.camera.play_shot(library, id, attacker)));
    rig
}

#[test]
fn a_shot_is_placed_by_the_attacker_and_mirrored_by_side() {
    let mut unmirrored = fixed("b", 30.0, 1.0);
    unmirrored.mirror = false;
    let (library, [a, b]) = library([fixed("a", 30.0, 1.0), unmirrored]);
    let out = 1.5 * 3f32.sqrt();
    for (id, attacker, x, z) in
        [(a, Player::One, 0.5, out), (a, Player::Two, -0.5, out), (b, Player::Two, -0.5, -out)]
    {
        let view = playing(&library, &[id], attacker).step(apart(2.0), TICK).view;
        assert!((view.eye - at(x, 1.0, z)).norm() < 1e-4);
        assert!(view.project(apart(2.0)[attacker.index()] + Vec3::y()).unwrap().xy().norm() < 1e-4);
    }
}

#[test]
fn a_swap_of_sides_does_not_flip_a_playing_shot() {
    let (library, ids) = library([fixed("a", 30.0, 2.0)]);
    let frames = playing(&library, &ids, Player::One).run(60.0, 1.0, |t| apart(2.0 - 4.0 * t));
    assert_eq!(changes(&frames), 1);
    assert!(frames.iter().all(|frame| frame.degrees_from(30f32.to_radians()) < 1e-3));
}

#[test]
fn the_standard_shots_jump_only_where_they_report_a_cut_and_hand_back_exactly() {
    let (library, rest) = (ShotLibrary::standard(), Rig::new().step(apart(2.0), TICK).view);
    for (name, expected_cuts) in [("intro", 3), ("throw", 0), ("super", 1), ("ko", 1)] {
        let id = library.find(name).unwrap();
        assert!(ShotLibrary::new().add(library.get(id).unwrap().clone()).is_ok());
        let frames = playing(&library, &[id], Player::Two).run(60.0, 4.0, |_| apart(2.0));
        assert_eq!(cuts(&frames), expected_cuts, "{name}");
        for frame in &frames {
            assert!(
                gap(&frame.camera.view(0.0), &frame.view).0 < 0.3 && frame.view.eye.y > 0.5,
                "{name}"
            );
        }
        assert_eq!((frames[240].view, frames[240].camera.current_shot()), (rest, None));
    }
}

#[test]
fn a_shot_with_no_blends_cuts_in_and_out() {
    let (library, ids) = library([fixed("a", 30.0, 0.505)]);
    let frames = playing(&library, &ids, Player::One).run(60.0, 1.0, |_| apart(2.0));
    assert!((0..=60).filter(|&tick| frames[tick].step.cut).eq([0, 31]));
}

#[test]
fn seeking_gives_the_view_that_playing_reaches() {
    let library = ShotLibrary::standard();
    for (id, _) in library.iter() {
        let frames = playing(&library, &[id], Player::One).run(64.0, 3.5, |_| apart(2.0));
        let mut rig = playing(&library, &[id], Player::One);
        for frame in frames.iter().rev().step_by(7) {
            let Some((_, time_s)) = frame.camera.current_shot() else { continue };
            rig.camera.seek_shot(id, time_s);
            let sought = rig.step(apart(2.0), TICK);
            assert!(sought.step.cut && gap(&sought.view, &frame.view).0 < 1e-4);
        }
    }
}

#[test]
fn keys_are_joined_by_their_curves() {
    let key = |t, metres| ShotKey::at(t).orbit(0.0, 0.0, metres);
    let mut shot = fixed("a", 0.0, 0.0);
    shot.keys = vec![
        key(0.0, 2.0),
        key(1.0, 6.0).with_ease(Ease::InQuad),
        key(2.0, 3.0).with_ease(Ease::Hold),
        key(3.0, 3.0),
    ];
    let (library, ids) = library([shot]);
    let frames = playing(&library, &ids, Player::One).run(4.0, 2.5, |_| apart(2.0));
    assert!(
        frames
            .iter()
            .map(|frame| frame.view.eye.z)
            .eq([2.0, 2.25, 3.0, 4.25, 6.0, 6.0, 6.0, 6.0, 3.0, 3.0, 3.0])
    );
    assert!((0..=10).filter(|&tick| frames[tick].step.cut).eq([0, 8]));
}

#[test]
fn priority_wins_then_the_later_tick_then_the_lower_id() {
    let mut urgent = fixed("c", 50.0, 1.0);
    urgent.priority = 1;
    let (library, [a, b, c]) = library([fixed("a", 10.0, 1.0), fixed("b", 30.0, 1.0), urgent]);
    let shown = |rig: &mut Rig<'_>| rig.step(apart(2.0), TICK).degrees_from(0.0).round();
    assert_eq!(shown(&mut playing(&library, &[c, a, b], Player::One)), 50.0);
    for order in [[a, b], [b, a]] {
        let mut rig = playing(&library, &order, Player::One);
        assert_eq!(shown(&mut rig), 10.0);
        rig.camera.play_shot(&library, b, Player::One);
        assert_eq!(shown(&mut rig), 30.0);
    }
}

#[test]
fn a_fifth_shot_drops_the_lowest_and_hidden_shots_make_no_cuts() {
    let (library, ids) = library([0, 1, 2, 3, 4].map(|priority| {
        let mut shot = fixed(&priority.to_string(), 10.0, 0.2 + f32::from(priority) * 0.1);
        shot.priority = priority;
        shot
    }));
    let mut rig = playing(&library, &ids, Player::One);
    assert!(!rig.camera.play_shot(&library, ids[0], Player::One));
    assert_eq!(cuts(&rig.run(60.0, 1.0, |_| apart(2.0))), 2);
    assert!(!rig.camera.play_shot(&ShotLibrary::new(), ids[0], Player::One));
}

#[test]
fn a_hit_stop_holds_only_shots_on_game_time() {
    for (game_time, expected) in [(false, 0.5), (true, 0.0)] {
        let mut shot = fixed("a", 10.0, 1.0);
        shot.game_time = game_time;
        let (library, ids) = library([shot]);
        let mut rig = Rig { time_scale: 0.0, ..playing(&library, &ids, Player::One) };
        rig.run(16.0, 0.5, |_| apart(2.0));
        assert_eq!(rig.camera.current_shot(), Some((ids[0], expected)));
    }
}

#[test]
fn a_holding_shot_stays_until_it_is_stopped() {
    let mut shot = fixed("a", 40.0, 0.1);
    (shot.hold, shot.blend_out_s) = (true, 0.5);
    let (library, ids) = library([shot]);
    let mut rig = playing(&library, &ids, Player::One);
    assert_eq!(rig.run(10.0, 30.0, |_| apart(2.0))[300].degrees_from(0.0).round(), 40.0);
    rig.camera.stop_shot(ids[0]);
    let frames = rig.run(60.0, 1.0, |_| apart(2.0));
    assert_eq!(
        (frames[14].degrees_from(0.0).round(), frames[40].degrees_from(0.0), cuts(&frames)),
        (20.0, 0.0, 0)
    );
}

#[test]
fn a_half_turn_blend_keeps_to_one_way_round_while_the_fight_turns() {
    let mut shot = fixed("a", 180.0, 3.0);
    shot.blend_in_s = 2.0;
    let (library, ids) = library([shot]);
    let frames = playing(&library, &ids, Player::One)
        .run(60.0, 2.0, |t| circling(2.0, 0.1 * scalar::sin(9.0 * t)));
    let turns: Vec<_> = frames
        .windows(2)
        .map(|f| angle::delta(f[0].angles()[0], f[1].angles()[0]).to_degrees())
        .collect();
    assert!(largest(turns.iter().map(|turn| turn.abs())) < 3.0);
    assert!((turns.iter().sum::<f32>().abs() - 180.0).abs() < 1.0);
}

#[test]
fn a_camera_on_or_straight_above_its_focus_turns_smoothly() {
    for (top_down_deg, metres) in [(90.0, 4.0), (20.0, 0.0)] {
        let (library, ids) = library([Shot::new(
            "a",
            [0.0, 1.0].map(|t| ShotKey::at(t).orbit(0.0, top_down_deg, metres)),
        )]);
        for frame in playing(&library, &ids, Player::One).run(60.0, 2.0, |_| apart(2.0)) {
            assert!(
                gap(&frame.camera.view(0.0), &frame.view).1 < 9.0 && frame.view.right().x > 0.999
            );
        }
    }
}

#[test]
fn a_bad_shot_is_refused_by_name_and_key() {
    let (mut library, _) = library([fixed("a", 0.0, 1.0)]);
    let mut message = |shot| library.add(shot).unwrap_err().to_string();
    assert_eq!(message(fixed("a", 0.0, 1.0)), "shot \"a\": its name is already used");
    assert_eq!(message(Shot::new("b", [])), "shot \"b\": it has no keys");
    assert!(message(fixed("b", f32::NAN, 1.0)).contains("key 1: yaw_deg = NaN"));
    let backward = Shot::new("b", [2.0, 1.0].map(ShotKey::at));
    assert_eq!(message(backward), "shot \"b\": key 2: time_s = 1 is outside its range, 2 to 3600");
}

#[test]
fn a_step_says_when_its_scene_lacks_the_library_or_the_shot() {
    let ((library, ids), empty) = (library([fixed("a", 30.0, 1.0)]), ShotLibrary::new());
    for (shots, expected) in [
        (None, Some(ShotFault::NoLibrary)),
        (Some(&empty), Some(ShotFault::NoSuchShot)),
        (Some(&library), None),
    ] {
        let mut rig = Rig { shots, ..playing(&library, &ids, Player::One) };
        let faults = [(); 2].map(|()| rig.step(apart(2.0), TICK).step.shot_fault);
        assert_eq!(faults, [expected, None]);
    }
}

#[test]
fn a_held_shot_blends_out_when_stopped_after_days_or_at_a_huge_time() {
    let mut shot = fixed("a", 40.0, 0.1);
    (shot.hold, shot.blend_out_s) = (true, 0.5);
    let (library, ids) = library([shot]);
    for (sought_s, days) in [(f32::INFINITY, 0.0), (1e30, 0.0), (6e5, 0.0), (0.0, 4.0), (0.0, 30.0)]
    {
        let mut rig = playing(&library, &ids, Player::One);
        rig.camera.seek_shot(ids[0], sought_s);
        rig.run(1e-3, days * 86_400.0, |_| apart(2.0));
        rig.camera.stop_shot(ids[0]);
        let frames = rig.run(60.0, 0.6, |_| apart(2.0));
        assert_eq!((frames[14].degrees_from(0.0).round(), cuts(&frames)), (20.0, 0));
        assert_eq!(rig.camera.current_shot(), None);
    }
}

#[test]
fn each_of_tens_of_thousands_of_shots_is_found_by_its_name() {
    let (mut library, name) = (ShotLibrary::new(), |n: usize| format!("{:05}", n * 7919 % 60_000));
    let ids: Vec<_> =
        (0..60_000).map(|n| library.add(fixed(&name(n), 0.0, 1.0)).unwrap()).collect();
    assert!(ids.iter().enumerate().all(|(n, &id)| library.find(&name(n)) == Some(id)));
}
