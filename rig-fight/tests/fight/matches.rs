//! Whole matches, on an open floor and in a solid octagon.

use std::f32::consts::FRAC_PI_4;

use rig_fight::{
    Hit, Stage, StagePlan,
    rig_math::{Vec3, ground},
};

use crate::{genre::*, track::*};

fn p99(values: impl Iterator<Item = f32>) -> f32 {
    let mut values: Vec<_> = values.collect();
    values.sort_by(f32::total_cmp);
    values[values.len() * 99 / 100]
}

fn off_square(frames: &[Frame]) -> impl Iterator<Item = f32> {
    frames.iter().filter(|frame| !frame.are_overlapping()).map(Frame::degrees_off_square)
}

fn cuts_besides_resets(frames: &[Frame], ticks: &[Tick]) -> usize {
    frames.iter().zip(ticks).filter(|(frame, tick)| frame.step.cut && !tick.reset).count()
}

#[test]
fn matches_are_followed_closely_and_smoothly() {
    let figures = matches(30).into_iter().map(|ticks| {
        let frames = Rig::new().play(&ticks);
        assert!(frames.iter().all(|frame| frame.shows_both() && frame.shows_true_sides()));
        assert_eq!(cuts_besides_resets(&frames, &ticks), 0);
        let (off, yaw) = (|| off_square(&frames), || yaw_accelerations(&frames, 60.0));
        [p99(off()), largest(off()), p99(yaw()), largest(yaw())]
    });
    let figures: Vec<_> = figures.collect();
    let limits = [
        ("p99 off square", 42.0),
        ("worst off square", 70.0),
        ("p99 deg/s²", 1300.0),
        ("worst deg/s²", 6000.0),
    ];
    for (index, (what, limit)) in limits.into_iter().enumerate() {
        assert_under(what, largest(figures.iter().map(|figure| figure[index])), limit);
    }
}

#[test]
fn the_screen_agrees_with_the_sides_when_both_sidestep_at_arms_length() {
    let logs =
        ["sidestep_both", "sidestep_twice", "sidestep_1m_14f_at_0.8m"].map(|name| log(name, 90));
    let cases = [0.7, 0.8, 1.0].into_iter().flat_map(|m| [0, 3, 7].map(|delay| (m, delay)));
    let scripted = cases.map(|(separation, delay)| {
        let mut bout = Bout::new(apart(separation), &|_| 0.0);
        [1.0, 1.0, 1.0, -1.0, 1.5].into_iter().for_each(|metres| bout.sidestep([metres; 2], delay));
        bout.wait(90);
        bout.ticks
    });
    for ticks in scripted.chain(logs) {
        let frames = Rig::new().play(&ticks);
        assert!(
            frames.iter().all(|frame| frame.side == frame.side_on_screen() && frame.shows_both())
        );
        assert_eq!((changes(&frames), cuts(&frames)), (0, 0));
        assert!(frames.last().unwrap().degrees_off_square() < 0.5);
    }
}

fn assert_plays_well_in_the_octagon(stage: &Stage<'_>) {
    let (mut lost, mut nearest, mut most_cuts) = (0, f32::MAX, 0);
    for ticks in matches(30) {
        let frames = Rig { stage: Some(stage), ..Rig::new() }.play(&ticks);
        for frame in &frames {
            let is_inside =
                |point: Vec3| octagon_normals().iter().all(|wall| wall.dot(&point) < 10.0);
            assert!(
                near_corners(&frame.view).into_iter().all(is_inside) && frame.shows_true_sides()
            );
            assert!(frame.view.right().y.abs() < 1e-4, "the horizon is level");
            nearest = nearest.min(frame.metres_from_fighters());
        }
        lost = lost.max(frames.iter().filter(|frame| !frame.shows_both()).count());
        most_cuts = most_cuts.max(cuts_besides_resets(&frames, &ticks));
    }
    assert_under("lost frames in a minute", lost as f32, 0.005 * 3600.0);
    assert_under("cuts in a minute", most_cuts as f32, 2.5);
    assert_under("metres from a fighter, negated", -nearest, -1.5);
}

#[test]
fn matches_play_well_in_a_solid_octagon() {
    let mut plan = StagePlan::default();
    let corner = |index: u8| ground::direction((f32::from(index) + 0.5) * FRAC_PI_4) * 10.823_922;
    (plan.floor_m, plan.walls) =
        (Some(0.0), (0..8).map(|index| corner(index).xz().into()).collect());
    assert_plays_well_in_the_octagon(&plan.validate().unwrap().stage());
}

#[test]
fn matches_play_as_well_when_the_octagon_is_the_games_own_scenery() {
    let walls = |from: [f32; 3], to: [f32; 3], radius: f32, report: &mut dyn FnMut(Hit)| {
        for wall in octagon_normals() {
            let [start, end] = [from, to].map(|point| wall.dot(&Vec3::from(point)) + radius - 10.0);
            if end > start.max(0.0) {
                report(Hit::new(start / (start - end), 0));
            }
        }
    };
    assert_plays_well_in_the_octagon(&Stage::open().floor(0.0).keep_out_of(&walls));
}
