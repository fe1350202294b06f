//! Smooth shots, and shots made of views.

use fastrand::Rng;
use rig_fight::{
    Ease, Player, PointName, Scene, Shot, ShotKey, Subject, View,
    rig_math::{Vec3, rotation, scalar},
};

use crate::{shots::*, track::*};

fn smooth(keys: impl IntoIterator<Item = ShotKey>) -> Shot {
    let mut shot = fixed("a", 0.0, 0.0);
    (shot.smooth, shot.hold, shot.keys) = (true, true, keys.into_iter().collect());
    shot
}

fn film(shot: Shot, hz: f32, seconds: f32) -> Vec<Frame> {
    let (library, ids) = library([shot]);
    playing(&library, &ids, Player::One).run(hz, seconds, |_| apart(2.0))
}

/// Six keys, each on a sixteenth of a second.
fn random_keys(rng: &mut Rng) -> Vec<ShotKey> {
    let mut time_s = 0.0;
    let mut key = |_| {
        let mut within = |low: f32, high: f32| low + (high - low) * rng.f32();
        let key = ShotKey::at(time_s)
            .focus(within(0.0, 1.0), [within(-0.5, 0.5), within(0.5, 1.5), 0.0])
            .orbit(within(-60.0, 60.0), within(0.0, 30.0), within(1.5, 8.0))
            .lens(within(20.0, 70.0), within(-10.0, 10.0));
        time_s += f32::from(rng.u8(6..24)) / 16.0;
        key
    };
    (0..6).map(&mut key).collect()
}

#[test]
fn a_smooth_shot_meets_each_key_and_overshoots_none_in_distance_or_lens() {
    for seed in 0..30 {
        let keys = random_keys(&mut Rng::with_seed(seed));
        let frames = film(smooth(keys.clone()), 128.0, keys[5].time_s);
        let shown = |frame: &Frame| {
            let distance = (frame.view.eye - Vec3::from(frame.camera.focus_world(1.0))).norm();
            [distance, frame.view.fov_y.to_degrees()]
        };
        for pair in keys.windows(2) {
            let [first, last] = [0, 1].map(|end| (pair[end].time_s * 128.0) as usize);
            let [from, to] = [0, 1].map(|end| [pair[end].distance_m, pair[end].fov_deg]);
            for which in 0..2 {
                assert!((shown(&frames[last])[which] - to[which]).abs() < 1e-4);
                let (low, high) = (from[which].min(to[which]), from[which].max(to[which]));
                let is_within = |frame| (low - 1e-4..high + 1e-4).contains(&shown(frame)[which]);
                assert!(frames[first..last].iter().all(is_within), "seed {seed}");
            }
        }
    }
}

#[test]
fn a_smooth_shot_keeps_its_velocity_through_every_key_where_a_linear_one_kinks() {
    // A step in velocity is an acceleration that grows with the rate at which it is measured.
    let growth = |shot: &Shot| {
        let peak = |hz| peak_acceleration(&film(shot.clone(), hz, shot.duration_s() + 0.5), hz);
        peak(256.0) / peak(64.0)
    };
    for seed in 0..10 {
        let mut shot = smooth(random_keys(&mut Rng::with_seed(seed)));
        // With no such point in the scene it follows the middle, 0.9 m from the feet.
        shot.keys[seed as usize % 6].point = PointName::new("waist").unwrap();
        assert_under("growth of a smooth shot's acceleration", growth(&shot), 1.3);
        shot.smooth = false;
        shot.keys.iter_mut().for_each(|key| key.ease = Ease::Linear);
        assert!(growth(&shot) > 3.0);
    }
}

#[test]
fn evenly_paced_keys_are_passed_at_one_speed_and_a_cut_is_still_a_cut() {
    let key = |(t, metres)| ShotKey::at(t).orbit(0.0, 0.0, metres).with_ease(Ease::Linear);
    let keys = [(0.0, 2.0), (0.25, 2.5), (1.0, 4.0), (1.0, 9.0), (1.5, 8.0), (2.0, 7.0)].map(key);
    for (tick, frame) in film(smooth(keys), 16.0, 2.0).iter().enumerate() {
        let t = tick as f32 / 16.0;
        let expected = if t < 1.0 { 2.0 + 2.0 * t } else { 11.0 - 2.0 * t };
        assert!((frame.view.eye.z - expected).abs() < 1e-4);
        assert_eq!(frame.step.cut, tick == 0 || tick == 16);
    }
}

#[test]
fn keys_a_hair_apart_give_finite_views() {
    let keys = [(0.0, 0.0), (1e-44, 1000.0), (1.0, 2.0), (1.000_000_1, 1.0), (3600.0, 0.0)];
    let shot = smooth(keys.map(|(t, metres)| ShotKey::at(t).orbit(0.0, 0.0, metres)));
    assert!(film(shot, 16.0, 2.0).iter().all(|frame| (0.0..=1000.0).contains(&frame.view.eye.z)));
}

#[test]
fn the_key_at_a_time_shows_what_the_shot_does() {
    for is_smooth in [false, true] {
        let mut shot = smooth(random_keys(&mut Rng::with_seed(1)));
        shot.smooth = is_smooth;
        let still = smooth(shot.key_at(1.25));
        let (metres, degrees) = gap(&film(shot, 4.0, 1.25)[5].view, &film(still, 4.0, 0.0)[0].view);
        assert!(metres < 1e-4 && degrees < 1e-2);
    }
}

#[test]
fn a_key_taken_from_a_view_shows_that_view_for_any_side_size_and_aspect() {
    let wanted = View::new([3.0, 2.5, -2.0], rotation::from_yaw_pitch_roll(2.2, -0.3, 0.2));
    let subjects =
        [Subject::capsule([-1.0, 0.0, 0.5], 3.2, 0.5), Subject::fighter([1.0, 0.0, 0.0])];
    for (attacker, aspect) in [(Player::One, WIDE), (Player::Two, 0.6)] {
        let play = |key: ShotKey| {
            let mut shot = smooth([key]);
            shot.cast_height_m = 1.8;
            let (library, ids) = library([shot]);
            let mut rig = playing(&library, &ids, attacker);
            let scene = Scene::new(&subjects).yaw(0.4).aspect(aspect).shots(&library);
            rig.camera.step(&rig.config, &scene, TICK);
            (rig.camera.view(1.0), rig.camera.key_space(&scene, &key).unwrap())
        };
        let first = ShotKey::at(0.0).focus(0.2, [0.0, 1.0, 0.0]);
        let (shown, space) = play(first);
        assert!(gap(&space.view(&first), &shown).0 < 1e-4);
        let (metres, degrees) = gap(&play(space.key_showing(&first, &wanted)).0, &wanted);
        assert!(metres < 1e-4 && degrees < 1e-2, "{metres} m and {degrees}°");
    }
}

#[test]
fn a_shot_of_views_keeps_to_them_round_the_back_over_the_top_and_through_a_cut() {
    let orbit = |t: f32| {
        let eye = at(4.0 * scalar::sin(5.0 * t), 1.0 + t, 4.0 * scalar::cos(5.0 * t));
        View::look_at(eye, [t, 1.0, 0.0]).with_fov_y(0.5 + 0.2 * t)
    };
    let over_the_top = |t: f32| {
        let turn = rotation::from_yaw_pitch_roll(0.3, -1.1 * t, 0.0);
        View::new(at(0.0, 1.0, 0.0) + turn * Vec3::z() * 3.0, turn)
    };
    let times = || (0..=480_u16).map(|n| f32::from(n) / 240.0);
    let views = times().map(|t| (t, orbit(t))).chain(times().map(|t| (t + 2.0, over_the_top(t))));
    let (library, ids) = library([Shot::from_views("a", views)]);
    assert!(library.get(ids[0]).unwrap().keys.len() < 200);
    let fighters = [at(0.0, 0.0, 0.0), at(2.0, 0.0, 0.0)];
    let frames = playing(&library, &ids, Player::One).run(1024.0, 4.0, |_| fighters);
    assert_eq!(cuts(&frames), 2);
    for (tick, frame) in frames.iter().enumerate() {
        let t = tick as f32 / 1024.0;
        let expected = if t < 2.0 { orbit(t) } else { over_the_top(t - 2.0) };
        let (metres, degrees) = gap(&frame.view, &expected);
        assert!(metres < 0.005 && degrees < 0.05, "{metres} m and {degrees}° at {t} s");
    }
}
