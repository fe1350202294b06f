//! Subjects that come, go and lie down.

use rig_fight::{CameraConfig, FightCamera, Framing, Scene, Subject, View, rig_math::Vec3};

use crate::{genre::*, track::*};

/// The view after each of `ticks` steps, none of which may cut.
fn film(ticks: u32, subjects: impl Fn(u32) -> Vec<Subject>) -> Vec<View> {
    let (config, mut camera) = (CameraConfig::default(), FightCamera::new());
    let step = |tick| {
        let step = camera.step(&config, &Scene::new(&subjects(tick)), TICK);
        assert!(!step.cut && step.framing == Framing::Framed, "tick {tick}: {step:?}");
        camera.view(1.0)
    };
    (0..ticks).map(step).collect()
}

fn peak(views: &[View]) -> f32 {
    largest(views.windows(3).map(|v| (v[0].eye - v[1].eye * 2.0 + v[2].eye).norm() * 3600.0))
}

#[test]
fn a_third_subject_is_eased_in_and_out_wherever_it_is_listed() {
    let places = [
        at(5.0, 0.0, 0.0),
        at(-6.0, 0.0, 0.0),
        at(-3.5, 0.0, 3.5),
        at(0.0, 0.0, 5.0),
        at(0.0, 5.0, 0.0),
        at(0.0, 0.0, -5.0),
    ];
    let (mut worst, mut latest): (f32, usize) = (0.0, 0);
    for (place, separation) in places.into_iter().flat_map(|place| [1.0, 4.0].map(|m| (place, m))) {
        for (index, by_weight) in [(0, false), (1, true), (2, false)] {
            let views = film(500, |tick| {
                let (mut all, is_here) =
                    (apart(separation).map(Subject::fighter).to_vec(), (10..130).contains(&tick));
                if is_here || by_weight {
                    all.insert(index, Subject::fighter(place).weight(f32::from(is_here)));
                }
                all
            });
            assert!(
                views
                    .iter()
                    .all(|view| apart(separation).iter().all(|&feet| room(view, feet, 1.0) > 0.0))
            );
            assert!((views[499].eye - views[0].eye).norm() < 0.2, "{place:?}");
            let unseen = views[10..130].iter().rposition(|view| room(view, place, 1.0) < 0.0);
            (worst, latest) =
                (worst.max(peak(&views)), latest.max(unseen.map_or(0, |tick| tick + 1)));
        }
    }
    assert_under("m/s²", worst, 250.0);
    assert_under("seconds to come into view", latest as f32 * TICK, 0.9);
}

#[test]
fn a_subject_swapped_for_two_or_for_a_partner_is_eased() {
    let [p1, p2, a, b] = [-1.0, 1.0, 4.0, -5.0].map(|x| Subject::fighter([x, 0.0, 0.0]));
    let changes: [[&[Subject]; 2]; 3] = [
        [&[p1, p2], &[p1, a, b]],
        [&[p1], &[a, b]],
        [&[p1, p2, a.weight(0.0)], &[p1, p2.weight(0.0), a]],
    ];
    for [before, after] in changes {
        let views = film(200, |tick| if tick < 10 { before } else { after }.to_vec());
        assert!(room(&views[80], at(4.0, 0.0, 0.0), 1.0) > 0.0);
        assert_under("m/s²", peak(&views), 250.0);
    }
}

#[test]
fn fighters_stay_in_view_while_projectiles_come_and_go() {
    for ticks in matches(10) {
        let mut rig = Rig::new();
        for (index, &Tick { feet, reset, .. }) in ticks.iter().enumerate() {
            if reset {
                rig.camera.reset();
            }
            let age = index % 37;
            let shot = Subject::sphere(feet[0] + at(0.3 * age as f32, 1.2, 0.0), 0.2);
            let all = [shot, Subject::fighter(feet[0]), Subject::fighter(feet[1])];
            let step =
                rig.camera.step(&rig.config, &Scene::new(&all[usize::from(age > 25)..]), TICK);
            let view = rig.camera.view(1.0);
            assert!(step.cut == reset && feet.iter().all(|&feet| room(&view, feet, 1.0) > 0.0));
        }
    }
}

#[test]
fn a_wholly_new_cast_far_away_is_a_cut() {
    let mut rig = Rig::new();
    rig.step(apart(2.0), TICK);
    let far = [Subject::fighter([50.0, 0.0, 0.0])];
    assert!(rig.camera.step(&rig.config, &Scene::new(&far), TICK).cut);
    assert!(room(&rig.camera.view(1.0), at(50.0, 0.0, 0.0), 1.0) > 0.0);
}

#[test]
fn a_capsule_that_lies_down_is_framed_from_end_to_end() {
    for ends in [[at(4.0, 0.3, 0.0), at(6.0, 0.3, 0.0)], [at(0.0, 0.3, 4.0), at(1.0, 2.0, 2.0)]] {
        let lying = |[a, b]: [Vec3; 2]| {
            vec![Subject::fighter([-3.0, 0.0, 0.0]), Subject::between(a, b, 0.3)]
        };
        let [view, reversed] = [ends, [ends[1], ends[0]]].map(|ends| film(1, |_| lying(ends))[0]);
        assert!(ends.iter().all(|&end| ball_room(&view, end, 0.3, 0.96) > 0.0));
        assert!(gap(&view, &reversed).0 < 1e-4);
    }
    let upright = film(1, |_| vec![Subject::between([0.0, 1.5, 0.0], [0.0, 0.3, 0.0], 0.3)]);
    assert!(gap(&upright[0], &film(1, |_| vec![Subject::fighter([0.0; 3])])[0]).0 < 1e-5);
}

#[test]
fn a_giant_who_appears_beside_a_fighter_and_a_weight_that_jumps_are_eased() {
    let [p1, p2] = apart(2.0).map(Subject::fighter);
    let (giant, partner) =
        (Subject::capsule([1.2, 0.0, 0.0], 4.0, 0.6), Subject::fighter([7.0, 0.0, 0.0]));
    let changes: [[&[Subject]; 2]; 2] =
        [[&[p1, p2], &[p1, p2, giant]], [&[p1, p2, partner.weight(0.5)], &[p1, p2, partner]]];
    for [before, after] in changes {
        let views = film(120, |tick| if tick < 10 { before } else { after }.to_vec());
        assert!(views[119].eye.z > views[0].eye.z + 1.0);
        assert_under("m/s²", peak(&views), 250.0);
    }
}

#[test]
fn any_number_of_subjects_is_framed_from_the_first_step() {
    for count in [12, 13, 64, 128] {
        let feet = |index: usize| at(6.0 / (1 + index) as f32 - 3.0, 0.0, 0.0);
        let view = film(1, |_| (0..count).map(|index| Subject::fighter(feet(index))).collect())[0];
        assert!((0..count).all(|index| room(&view, feet(index), 0.96) > 0.0), "{count}");
    }
}

#[test]
fn a_projectile_that_goes_as_another_comes_is_eased_with_or_without_ids() {
    let [p1, p2] = apart(2.0).map(Subject::fighter);
    for (metres, has_ids) in [1.5, 5.0, 9.0].into_iter().flat_map(|m| [(m, false), (m, true)]) {
        for index in [0, 2] {
            let views = film(300, |tick| {
                let is_second = tick >= 100;
                let ball = Subject::sphere([4.0 - metres * f32::from(is_second), 1.0, 0.0], 0.2);
                let mut all = vec![p1, p2];
                all.insert(index, if has_ids { ball.id(is_second.into()) } else { ball });
                all
            });
            assert!(ball_room(&views[299], at(4.0 - metres, 1.0, 0.0), 0.2, 1.0) > 0.0);
            assert_under("m/s²", peak(&views), 250.0);
        }
    }
}

#[test]
fn with_ids_the_order_of_the_subjects_does_not_matter() {
    let at_tick = |tick: u32| {
        let fast = Subject::sphere([0.8 * (tick as f32 - 90.0).clamp(0.0, 8.0), 1.0, 0.0], 0.2);
        let late = Subject::fighter([-5.0, 0.0, 0.0]).weight(f32::from(tick > 30));
        (0..)
            .zip(apart(2.0).map(Subject::fighter).into_iter().chain([fast, late]))
            .map(|(id, it)| it.id(id))
    };
    let shuffled = film(200, |tick| {
        let mut all: Vec<_> = at_tick(tick).collect();
        fastrand::Rng::with_seed(tick.into()).shuffle(&mut all);
        all
    });
    let ordered = film(200, |tick| at_tick(tick).collect());
    assert!(shuffled.iter().zip(ordered).all(|(a, b)| gap(a, &b).0 < 1e-3));
}
