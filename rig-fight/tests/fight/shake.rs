//! Trauma and impulses.

use rig_fight::{CameraSettings, rig_math::Vec3};

use crate::track::*;

/// A settled rig, stopped as in a hit-stop, and its resting frame.
fn frozen() -> (Rig<'static>, Frame) {
    let mut rig = Rig { time_scale: 0.0, ..Rig::new() };
    let rest = rig.step(apart(2.0), TICK);
    (rig, rest)
}

#[test]
fn trauma_shakes_through_a_hit_stop_by_its_square_and_dies_away() {
    let first_turn = |trauma| {
        let (mut rig, rest) = frozen();
        rig.camera.add_trauma(trauma);
        let turn = gap(&rig.step(apart(2.0), 0.0).view, &rest.view).1;
        let frames = rig.run(60.0, 1.0, |_| apart(2.0));
        assert!(frames[..10].windows(2).all(|pair| pair[0].view != pair[1].view));
        assert_eq!((frames[60].view, rig.camera.trauma()), (rest.view, 0.0));
        turn
    };
    assert!((first_turn(1.0) / first_turn(0.5) - 4.0).abs() < 0.05);
}

#[test]
fn shake_is_the_same_from_a_copy_and_at_any_tick_rate() {
    let (mut rig, _) = frozen();
    rig.camera.add_trauma(0.9);
    rig.camera.add_impulse([0.05, 0.02, 0.0]);
    let [slow, again, fast] = [30.0, 30.0, 240.0].map(|hz| { rig }.run(hz, 0.6, |_| apart(2.0)));
    assert!(slow.iter().zip(&again).all(|(a, b)| a.camera == b.camera));
    for (a, b) in slow.iter().zip(fast.iter().skip(7).step_by(8)) {
        let (metres, degrees) = gap(&a.view, &b.view);
        assert!(metres < 1e-4 && degrees < 1e-2);
    }
}

#[test]
fn an_impulse_kicks_along_its_direction_by_its_size() {
    let (mut rig, rest) = frozen();
    rig.camera.add_impulse([0.0, -0.1, 0.0]);
    let offsets: Vec<_> =
        rig.run(240.0, 1.0, |_| apart(2.0)).iter().map(|f| f.view.eye - rest.view.eye).collect();
    assert!(offsets.iter().all(|offset| offset.x == 0.0 && offset.z == 0.0) && offsets[0].y < 0.0);
    assert!((largest(offsets.iter().map(|offset| -offset.y)) - 0.1).abs() < 0.005);
    assert_eq!(offsets[240], Vec3::zeros());
}

#[test]
fn a_fifth_impulse_replaces_the_weakest_or_is_dropped() {
    let kick = |sizes: &[f32]| {
        let (mut rig, _) = frozen();
        sizes.iter().for_each(|&size| rig.camera.add_impulse([size, 0.0, 0.0]));
        rig.step(apart(2.0), TICK).view.eye.x
    };
    let strongest_four = kick(&[0.02, 0.05, 0.03, 0.04]);
    assert_eq!(kick(&[0.02, 0.01, 0.03, 0.04, 0.05]), strongest_four);
    assert_eq!(kick(&[0.02, 0.05, 0.03, 0.04, 0.01]), strongest_four);
}

#[test]
fn a_shake_scale_of_zero_removes_all_shake() {
    let ((mut rig, rest), mut settings) = (frozen(), CameraSettings::default());
    settings.shake_scale = 0.0;
    rig.config = settings.validate().unwrap();
    rig.camera.add_trauma(1.0);
    rig.camera.add_impulse([1.0, 1.0, 1.0]);
    assert!(rig.run(60.0, 0.5, |_| apart(2.0)).iter().all(|frame| frame.view == rest.view));
}
