//! The camera that stands behind one fighter.

use std::f32::consts::PI;

use fastrand::Rng;
use rig_fight::{
    Framing, Preset,
    rig_math::{Vec3, angle, ground, scalar},
};

use crate::{fights::*, genre::*, track::*, worlds::World};

/// Whether player one's capsule is in the way of any part of player two's head.
fn covers(frame: &Frame) -> bool {
    let ([near, far], eye) = (frame.fighters, frame.view.eye);
    let line = (0..=400).map(|step| eye.lerp(&(far + Vec3::y() * 1.65), step as f32 / 400.0));
    let spine = |point: Vec3| at(near.x, point.y.clamp(near.y + 0.3, near.y + 1.5), near.z);
    line.zip(0..)
        .any(|(point, step)| (point - spine(point)).norm() < 0.3 + 0.12 * step as f32 / 400.0)
}

/// The share of the frames with over 1.5 m of ground between them in which it is, as a percentage.
pub(crate) fn covered(frames: &[Frame]) -> f32 {
    let beyond = || frames.iter().filter(|it| (it.fighters[1] - it.fighters[0]).xz().norm() > 1.5);
    100.0 * beyond().filter(|frame| covers(frame)).count() as f32 / beyond().count() as f32
}

/// The angle from straight behind player one to the camera, which is positive over the right shoulder.
fn off_line(frame: &Frame) -> f32 {
    angle::delta(ground::heading(frame.fighters[0] - frame.fighters[1]), frame.angles()[0])
}

/// How far the camera turns in all, in degrees.
fn swing(frames: &[Frame]) -> f32 {
    let turn = |f: &[Frame]| angle::smallest_difference(f[0].angles()[0], f[1].angles()[0]);
    frames.windows(2).map(turn).sum::<f32>().to_degrees()
}

/// Two fighters who fly where they like, from 0.5 to 30 m apart.
fn flight(seed: u64) -> impl FnMut(f32) -> Pair {
    let rng = &mut Rng::with_seed(seed);
    let waves = [(); 7].map(|()| [between(rng, 0.1, 0.5), between(rng, 0.0, 6.0)]);
    move |t| {
        let wave = waves.map(|[rate, phase]| scalar::sin(rate * t + phase));
        let gap = 0.5 + 29.5 * (0.5 + 0.5 * wave[0]) * (0.5 + 0.5 * wave[0]);
        let rise = wave[1] * wave[6].abs() * gap * 0.95;
        let line = ground::direction(2.0 * wave[2]) * (gap * gap - rise * rise).sqrt();
        let low = at(8.0 * wave[3], (10.0 * wave[4]).max(0.0), 8.0 * wave[5]);
        [low + Vec3::y() * (-rise).max(0.0), low + line + Vec3::y() * rise.max(0.0)]
    }
}

fn fight(seed: u64) -> Vec<Frame> {
    let (aspect, hz) =
        ([WIDE, WIDE, 4.0 / 3.0, 21.0 / 9.0, 9.0 / 16.0, WIDE, 1.0][seed as usize % 7], rate(seed));
    let mut rig = Rig { aspect, ..Rig::of(Preset::Duel) };
    let free = Style {
        separation: [0.5, 30.0],
        walk_speed: 7.0,
        sidestep_speeds: [5.0; 2],
        ..Style::CALM
    };
    match seed % 4 {
        0 => rig.play_at(hz, &resampled(&match_in(&World::default(), seed), hz)),
        1 => rig.run(hz, 60.0, random(seed, Style { separation: [0.5, 5.0], ..Style::CALM })),
        2 => rig.run(hz, 60.0, random(seed, free)),
        _ => rig.run(hz, 60.0, flight(seed)),
    }
}

#[test]
fn both_are_in_the_picture_and_the_far_head_is_clear() {
    let figures = Vec::from_iter((0..56).map(|seed| {
        let (frames, hz) = (fight(seed), rate(seed));
        let is_framed = |it: &Frame| it.shows_both() && it.step.framing != Framing::Failed;
        assert!(frames.iter().all(is_framed), "seed {seed}");
        assert!(frames.iter().all(|it| it.view.eye.y > 0.15), "seed {seed}");
        // One cut is a match's second round.
        assert_eq!(cuts(&frames), usize::from(seed % 4 == 0), "seed {seed}");
        let beside = frames.iter().filter(|it| off_line(it).abs() > PI / 3.0).count();
        let beside = 100.0 * beside as f32 / frames.len() as f32;
        [covered(&frames), beside, largest(yaw_accelerations(&frames, hz)), worst_jolt(&frames, hz)]
    }));
    let limits = [("% covered", 1.0), ("% not behind", 25.0), ("deg/s²", 6000.0), ("jolt", 50.0)];
    for (index, (what, limit)) in limits.into_iter().enumerate() {
        assert_under(what, largest(figures.iter().map(|figure| figure[index])), limit);
    }
}

#[test]
fn the_wildest_fights_keep_both_in_the_picture() {
    for seed in 0..40 {
        let path = random(seed, Style::wild([4.0, 30.0][seed as usize % 2]));
        let frames = Rig::of(Preset::Duel).run(rate(seed), 30.0, path);
        assert!(frames.iter().all(Frame::shows_both), "seed {seed}");
    }
}

#[test]
fn at_rest_it_stands_close_behind_and_a_little_to_the_right() {
    for gap in [0.5, 1.0, 1.5, 3.0, 8.0, 15.0, 30.0] {
        let frames = Rig::of(Preset::Duel).run(60.0, 3.0, |_| apart(gap));
        let (frame, from) = (frames[180], frames[180].view.eye - apart(gap)[0]);
        assert!((-4.5..-1.5).contains(&from.x) && (0.5..3.2).contains(&from.z), "{gap} m: {from}");
        assert!(frame.shows_both() && (gap < 1.5 || !covers(&frame)), "{gap} m");
        assert!(self::gap(&frame.view, &frames[0].view).0 < 1e-3, "{gap} m");
    }
}

#[test]
fn it_changes_shoulder_only_when_that_saves_a_swing() {
    for (hz, gap) in RATES.into_iter().zip([1.5, 2.0, 3.0, 5.0, 8.0]) {
        let start = Rig::of(Preset::Duel).step(circling(gap, 0.0), TICK);
        let both_shoulders = 2.0 * off_line(&start);
        let film = |turn: f32, seconds: f32| {
            Rig::of(Preset::Duel)
                .run(hz, seconds + 3.0, |t| circling(gap, turn * (t / seconds).min(1.0)))
        };
        let (toward, away) = (film(both_shoulders, 0.5), film(-both_shoulders, 0.5));
        let [toward_end, away_end] = [&toward, &away].map(|it| off_line(it.last().unwrap()));
        assert!(toward_end < 0.0 && away_end > 0.0, "{gap} m");
        assert_under("share of the swing", swing(&toward) / swing(&away), 0.6);
        assert!(off_line(film(0.3 * both_shoulders, 0.2).last().unwrap()) > 0.0, "{gap} m");
    }
}

#[test]
fn it_comes_round_smoothly_when_one_passes_over_or_through_the_other() {
    let figures = Vec::from_iter((0..80).map(|seed| {
        let rng = &mut Rng::with_seed(seed);
        let (height, aside) =
            (f32::from(rng.bool()) * between(rng, 1.8, 4.0), between(rng, -0.3, 0.3));
        let (mover, hz) = (rng.usize(..2), rate(seed));
        let seconds = (8.0 * height / between(rng, 9.8, 40.0)).sqrt().max(between(rng, 0.4, 1.5));
        let frames = Rig::of(Preset::Duel).run(hz, 5.0, |t| {
            let (flown, mut feet) = ((t / seconds).min(1.0), [Vec3::zeros(); 2]);
            feet[mover] = at(4.0 * flown - 2.0, arc(height, flown), aside * arc(1.0, flown));
            feet
        });
        assert!(cuts(&frames) == 0 && frames.iter().all(Frame::shows_both), "seed {seed}");
        assert!(off_line(frames.last().unwrap()).abs() < 0.7, "seed {seed}");
        [swing(&frames), largest(yaw_accelerations(&frames, hz)), worst_jolt(&frames, hz)]
    }));
    for (index, (what, limit)) in
        [("swing", 190.0), ("deg/s²", 6000.0), ("jolt", 30.0)].into_iter().enumerate()
    {
        assert_under(what, largest(figures.iter().map(|figure| figure[index])), limit);
    }
}
