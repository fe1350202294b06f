//! Teleports, resets, warps and stopped time.

use rig_fight::{FightAxis, Player, ShotLibrary, rig_math::Vec3};

use crate::{fights::*, track::*};

#[test]
fn a_fifty_metre_teleport_is_exactly_one_cut() {
    let offsets =
        [at(50.0, 0.0, 0.0), at(0.0, 0.0, -50.0), at(0.0, 50.0, 0.0), at(-30.0, 0.0, 40.0)];
    for (hz, offset) in RATES.into_iter().chain([1.0 / 0.3]).flat_map(|hz| offsets.map(|o| (hz, o)))
    {
        let frames = Rig::new().run(hz, 6.0, |t| {
            smooth_walk_and_circle(t).map(|feet| feet + offset * f32::from(t > 3.1))
        });
        assert_eq!(cuts(&frames), 1);
        assert!(frames.iter().all(Frame::shows_both));
        let cut = frames.iter().find(|frame| frame.step.cut).unwrap();
        assert_eq!(gap(&cut.camera.view(0.0), &cut.view).0, 0.0);
    }
}

#[test]
fn a_reset_cuts_to_exactly_a_new_cameras_view() {
    let shots = ShotLibrary::standard();
    let mut rig = Rig { shots: Some(&shots), ..Rig::new() };
    rig.camera.play_shot(&shots, shots.find("ko").unwrap(), Player::Two);
    rig.run(60.0, 1.0, random(1, Style::wild(9.0)));
    rig.camera.add_trauma(1.0);
    rig.camera.reset();
    rig.axis = FightAxis::new();

    let path = |t| smooth_walk_and_circle(t).map(|feet| feet + Vec3::x() * 50.0);
    let (after, new) = (rig.run(60.0, 2.0, path), Rig::new().run(60.0, 2.0, path));
    assert_eq!((after[0].step.cut, cuts(&after), cuts(&new)), (true, 1, 0));
    assert!(after.iter().zip(&new).all(|(a, b)| a.camera == b.camera));
    assert_eq!(after[0].camera.view(0.3).eye, new[0].view.eye);
}

#[test]
fn a_warp_gives_the_same_motion_shifted() {
    let (offset, mut fight) = (at(-200.0, 30.0, 75.0), random(6, Style::CALM));
    let (mut still, mut warped) = (Rig::new(), Rig::new());
    for tick in 0..900 {
        if tick == 300 {
            warped.camera.warp(offset);
            warped.axis.warp(offset);
        }
        let (fighters, shift) = (fight(tick as f32 * TICK), offset * f32::from(tick >= 300));
        let (a, b) =
            (still.step(fighters, TICK), warped.step(fighters.map(|feet| feet + shift), TICK));
        assert!(
            !b.step.cut && (b.camera.view(0.5).eye - shift - a.camera.view(0.5).eye).norm() < 5e-3
        );
        assert_eq!(a.crossing, b.crossing);
    }
}

#[test]
fn a_hit_stop_freezes_following_and_it_resumes_where_it_was() {
    let (mut plain, mut stopped) = (Rig::new(), Rig::new());
    for tick in 0..400 {
        let fighters = smooth_walk_and_circle(tick as f32 * TICK);
        let view = plain.step(fighters, TICK).view;
        assert!(gap(&stopped.step(fighters, TICK).view, &view).0 < 1e-5);
        stopped.time_scale = 0.0;
        for _ in 0..tick % 3 {
            assert!(gap(&stopped.step(fighters, TICK).view, &view).0 < 1e-5);
        }
        stopped.time_scale = 1.0;
    }
}

#[test]
fn slow_motion_is_the_same_path_taken_slowly() {
    let normal = Rig::new().run(60.0, 6.0, smooth_walk_and_circle);
    let slow = Rig { time_scale: 0.25, ..Rig::new() }
        .run(60.0, 24.0, |t| smooth_walk_and_circle(0.25 * t));
    assert!(normal.iter().zip(slow.iter().step_by(4)).all(|(a, b)| gap(&a.view, &b.view).0 < 0.01));
}

#[test]
fn a_new_aspect_ratio_is_framed_at_once_even_when_paused() {
    let mut rig = Rig::new();
    rig.step(apart(5.0), TICK);
    (rig.aspect, rig.time_scale) = (9.0 / 16.0, 0.0);
    let frame = rig.step(apart(5.0), TICK);
    assert!(frame.shows_both());
    assert!(frame.fighters.iter().all(|&feet| room(&frame.camera.view(0.1), feet, 1.0) > 0.0));
}
