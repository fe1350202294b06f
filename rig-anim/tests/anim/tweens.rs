use rig_anim::keyframe::functions;
use rig_anim::{Angle, Ease, EasingFunction, Repeat, Tween};
use rig_math::{Vec3, angle, rotation};

#[test]
fn eased_rotations_match_babylon() {
    let rows: Vec<&str> = include_str!("../data/ease.csv").lines().skip(1).collect();
    assert_eq!(rows.len(), 443);
    for row in rows {
        let cells: Vec<f32> = row.split(',').map(|cell| cell.parse().unwrap()).collect();
        let quat =
            |at: usize| rotation::from_xyzw(<[f32; 4]>::try_from(&cells[at..at + 4]).unwrap());
        let found = Tween::new(quat(1), quat(5), 1.0).sample(cells[9]);
        assert!(rotation::angle_between(found, quat(10)) < 1e-5, "{row}");
    }
}

#[test]
fn both_ends_are_exact() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let [from, to] = [(); 2].map(|()| Vec3::from_fn(|_, _| rng.f32() * 200.0 - 100.0));
        let duration = rng.f32() + 0.01;
        let tween = Tween::new(from, to, duration);
        assert_eq!([-1.0, 0.0, f32::NAN].map(|time| tween.sample(time)), [from; 3]);
        assert_eq!([duration, 9.0, f32::INFINITY].map(|time| tween.sample(time)), [to; 3]);
    }
}

#[test]
fn curves_match_their_definitions_and_keyframe_s_sines() {
    for step in 0..=100_u8 {
        let (t, x) = (f32::from(step) / 100.0, f64::from(step) / 100.0);
        for (ease, expected) in [
            (Ease::default(), crate::cubic(x)),
            (Ease::InQuint, x.powi(5)),
            (Ease::OutQuad, 1.0 - (1.0 - x).powi(2)),
            (Ease::InSine, functions::EaseIn.y(x)),
            (Ease::OutSine, functions::EaseOut.y(x)),
            (Ease::InOutSine, functions::EaseInOut.y(x)),
        ] {
            assert!((f64::from(ease.apply(t)) - expected).abs() < 1e-6, "{ease:?} at {t}");
        }
    }
}

#[test]
fn an_angle_goes_the_short_way_round() {
    let tween = Tween::new(Angle(350_f32.to_radians()), Angle(30_f32.to_radians()), 2.0);
    assert!(angle::smallest_difference(tween.sample(1.0).0, 10_f32.to_radians()) < 1e-5);
}

#[test]
fn it_is_finished_after_its_duration() {
    let mut tween = Tween::new(0.0_f32, 1.0, 0.5);
    assert_eq!((tween.advance(0.25), tween.is_finished()), (0.5, false));
    assert_eq!((tween.advance(0.25), tween.is_finished()), (1.0, true));
}

#[test]
fn loops_start_again_and_ping_pongs_come_back() {
    let line = Tween::new(0.0_f32, 8.0, 2.0).with_ease(Ease::Linear);
    let at = |repeat| [0.5, 2.0, 2.5, 4.0, -0.5].map(|time| line.with_repeat(repeat).sample(time));
    assert_eq!(at(Repeat::Loop), [2.0, 0.0, 2.0, 0.0, 6.0]);
    assert_eq!(at(Repeat::PingPong), [2.0, 8.0, 6.0, 0.0, 2.0]);
}

#[test]
fn a_loop_still_moves_after_a_month() {
    let mut tween = Tween::new(0.0_f32, 1.0, 1.0).with_ease(Ease::Linear).with_repeat(Repeat::Loop);
    tween.advance(30.0 * 86_400.0);
    assert_eq!(tween.advance(0.015_625), 0.015_625);
}

#[test]
fn a_user_s_curve_may_overshoot_but_not_make_a_nan() {
    struct Fixed(f64);
    impl EasingFunction for Fixed {
        fn y(&self, _: f64) -> f64 {
            self.0
        }
    }
    let tween = Tween::new(1.0_f32, 3.0, 1.0);
    assert_eq!(tween.with_ease(Fixed(1.5)).sample(0.5), 4.0);
    assert_eq!(tween.with_ease(Fixed(f64::NAN)).sample(0.5), 1.0);
}

#[test]
fn bad_durations_arrive_at_once_and_bad_steps_take_no_time() {
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        for repeat in [Repeat::Once, Repeat::Loop, Repeat::PingPong] {
            assert_eq!(Tween::new(1.0_f32, 2.0, bad).with_repeat(repeat).advance(0.1), 2.0);
        }
        assert_eq!(Tween::new(1.0_f32, 2.0, 1.0).advance(bad), 1.0);
    }
}
