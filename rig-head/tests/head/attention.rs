use rig_head::{Attention, HeadConfig, Interest, Target};
use rig_math::{Transform, Vec3, scalar};

use crate::support::*;

fn at(id: u16, yaw: f32, distance: f32) -> Interest {
    Interest::new(id, Target::point(EYE + toward(yaw, 0.0) * distance))
}

/// The attention after each of `frames` frames.
fn watch(
    seed: u32,
    frames: usize,
    interests: impl Fn(usize) -> Vec<Interest>,
) -> Vec<(Attention, Target)> {
    let (rig, mut attention) = (Actor::human().rig, Attention::new(seed));
    let step = |frame| {
        let target = attention.step(
            &HeadConfig::default(),
            &rig,
            Transform::IDENTITY,
            &interests(frame),
            DT,
        );
        (attention, target)
    };
    (0..frames).map(step).collect()
}

#[test]
fn the_weightier_the_nearer_and_the_one_ahead_get_most_of_the_time_but_not_all() {
    for pair in [
        [at(1, 20.0, 3.0).priority(3.0), at(2, -20.0, 3.0)],
        [at(1, 20.0, 2.0), at(2, -20.0, 7.0)],
        [at(1, 10.0, 3.0), at(2, -95.0, 3.0)],
    ] {
        let track = (0..10).flat_map(|seed| watch(seed, 36_000, |_| pair.to_vec()));
        let share = track.filter(|it| it.0.chosen() == Some(1)).count() as f32 / 360_000.0;
        assert!((0.6..0.95).contains(&share), "{share}");
    }
}

#[test]
fn it_dwells_on_each_choice() {
    let track = watch(2, 7200, |_| vec![at(1, 20.0, 3.0), at(2, -20.0, 3.0), at(3, 0.0, 3.0)]);
    let dwells: Vec<_> =
        track.chunk_by(|a, b| a.0.chosen() == b.0.chosen()).map(<[_]>::len).collect();
    assert!(dwells.len() > 20 && dwells[..dwells.len() - 1].iter().all(|&frames| frames >= 89));
}

#[test]
fn something_far_stronger_takes_it_at_once_and_one_that_goes_is_dropped() {
    let track = watch(3, 60, |frame| match frame {
        20..40 => vec![at(1, 0.0, 3.0), at(2, 50.0, 3.0).priority(5.0)],
        _ => vec![at(1, 0.0, 3.0)],
    });
    assert_eq!([19, 20, 39, 40].map(|frame| track[frame].0.chosen()), [1, 2, 2, 1].map(Some));
}

#[test]
fn what_is_far_behind_weightless_or_broken_is_not_noticed() {
    let nan = Target::point(Vec3::repeat(f32::NAN));
    let unseen = [
        at(1, 0.0, 21.0),
        at(2, 130.0, 2.0),
        at(3, 0.0, 2.0).priority(0.0),
        Interest::new(4, nan),
        at(5, 0.0, 2.0).priority(f32::NAN),
    ];
    assert!(watch(4, 60, |_| unseen.to_vec()).iter().all(|it| it.1 == Target::NONE));
    let camera = Interest::new(6, orbit(180.0, 0.0));
    assert_eq!(watch(4, 1, |_| vec![camera])[0].1, orbit(180.0, 0.0).id(6));
}

#[test]
fn each_looks_away_now_and_then_and_a_crowd_does_not_do_so_as_one() {
    let crowd: Vec<_> = (0..40).map(|seed| watch(seed, 3600, |_| vec![at(1, 0.0, 3.0)])).collect();
    let is_away = |target: Target| target != crowd[0][0].1;
    for track in &crowd {
        let aways = track.windows(2).filter(|it| is_away(it[1].1) && !is_away(it[0].1));
        assert!((4..=12).contains(&aways.clone().count()));
        for pair in aways {
            let aside = degrees_between(Actor::human().step(pair[1].1, DT).gaze, Vec3::z());
            assert!((19.0..45.0).contains(&aside), "{aside}");
        }
    }
    assert!((0..3600).all(|frame| crowd.iter().filter(|it| is_away(it[frame].1)).count() < 16));
}

#[test]
fn one_that_sways_at_the_edge_of_notice_stays_noticed_or_not() {
    let mut rng = fastrand::Rng::with_seed(5);
    for seed in 0..40 {
        let (yaw, distance) = match seed % 2 {
            0 => (spread(&mut rng, 100.0), 20.0),
            _ => (120f32.copysign(spread(&mut rng, 1.0)), 1.0 + 15.0 * rng.f32()),
        };
        let (sway, pace) = (any_vector(&mut rng, 0.05), 0.05 + 0.4 * rng.f32());
        let track = watch(seed, 1200, |frame| {
            let place = EYE + toward(yaw, 0.0) * distance + sway * scalar::sin(pace * frame as f32);
            vec![Interest::new(1, Target::point(place))]
        });
        let changes = track.windows(2).filter(|it| it[0].0.chosen() != it[1].0.chosen()).count();
        assert!(changes <= 1, "{yaw} {distance}: {changes}");
    }
}
