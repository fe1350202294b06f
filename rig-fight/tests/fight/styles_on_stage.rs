//! A duel and a broadcast keep the camera's promises on a solid stage.

use rig_fight::{Framing, Preset};

use crate::{duel::covered, genre::*, promises::*, track::*, worlds::*};

fn play(preset: Preset, world: &World, seed: u64) -> Vec<Frame> {
    let ticks = resampled(&match_in(world, seed), rate(seed));
    on_stage(world, seed, |rig| {
        Rig { stage: rig.stage, ..Rig::of(preset) }.play_at(rate(seed), &ticks)
    })
}

#[test]
fn a_still_duel_settles_with_no_cut_and_shows_both() {
    for seed in 0..600 {
        let (world, hz) = (World::random(seed / 2), rate(seed));
        let path = walk(&world, seed);
        let (place, walked) = (path[path.len() - 1], if seed % 3 == 0 { &path[..] } else { &[] });
        let frames = on_stage(&world, seed, |rig| {
            let mut rig = Rig { stage: rig.stage, ..Rig::of(Preset::Duel) };
            walked.iter().for_each(|&feet| _ = rig.step(feet, 1.0 / hz));
            rig.run(hz, 3.0, |_| place)
        });
        let late = &frames[(2.0 * hz) as usize..];
        assert!(cuts(&frames[(0.3 * hz) as usize..]) == 0 && travel(late) < 0.1, "seed {seed}");
        let is_seen = late[0].shows_both() && !world.hides_a_head(late[0].view.eye, place);
        assert!(is_seen || !has_a_view(&world, &late[0]), "seed {seed}");
    }
}

/// The percentages of ticks with a head hidden, with a fighter out of the picture and steeper than 35°;
/// the longest that a head is hidden; the cuts; and the worst jolt.
fn judge(frames: &[Frame], world: &World, hz: f32) -> [f32; 6] {
    let is_seen = |frame: &Frame| !world.hides_a_head(frame.view.eye, frame.fighters);
    let spells = Vec::from_iter(frames.split(is_seen));
    for frame in frames {
        assert!(world.gap(frame.view.eye) > 0.1);
        assert!(frame.shows_both() || frame.step.framing == Framing::Failed);
    }
    assert!(spells.concat().iter().all(|frame| frame.step.framing == Framing::Failed));
    let hidden = spells.iter().map(|spell| spell.len()).sum();
    let lost = frames.iter().filter(|frame| !frame.shows_both()).count();
    let steep = frames.iter().filter(|frame| frame.angles()[1] < -35f32.to_radians()).count();
    let [hidden, lost, steep] =
        [hidden, lost, steep].map(|it| 100.0 * it as f32 / frames.len() as f32);
    let longest = largest(spells.iter().map(|spell| spell.len() as f32)) / hz;
    // One cut is the second round's.
    [hidden, lost, steep, longest, cuts(frames) as f32 - 1.0, worst_jolt(frames, hz)]
}

fn world(seed: u64) -> World {
    match seed / 2 % 4 {
        0 | 1 => World::of_pillars(seed),
        2 => World::ring(8, [1.25, 30.0][seed as usize / 8 % 2]),
        _ => World::random(seed),
    }
}

#[test]
fn a_duel_among_pillars_and_walls_keeps_both_in_sight() {
    let figures = Vec::from_iter((0..24).map(|seed| {
        let frames = play(Preset::Duel, &world(seed), seed);
        (judge(&frames, &world(seed), rate(seed)), covered(&frames))
    }));
    let mean = |figure: fn(&([f32; 6], f32)) -> f32| figures.iter().map(figure).sum::<f32>() / 24.0;
    assert_under("% of all ticks hidden", mean(|it| it.0[0]), 1.5);
    assert_under("% of all ticks covered", mean(|it| it.1), 1.0);
    assert_under("cuts in a minute", mean(|it| it.0[4]), 1.0);
    // Leaning on pillars between concave walls is harder than either alone.
    let limits = [
        ("% lost", [0.5; 2]),
        ("% steep", [4.0; 2]),
        ("longest hidden in s", [0.3; 2]),
        ("cuts", [3.5, 4.5]),
        ("jolt", [50.0, 60.0]),
    ];
    for (index, (what, limits)) in (1..).zip(limits) {
        for (is_random, limit) in [false, true].into_iter().zip(limits) {
            let own = (0..).zip(&figures).filter(|(seed, _)| (seed / 2 % 4 == 3) == is_random);
            assert_under(what, largest(own.map(|(_, figure)| figure.0[index])), limit);
        }
    }
}

#[test]
fn so_does_a_broadcast_with_their_true_sides() {
    let figures = Vec::from_iter((0..16).map(|seed| {
        let frames = play(Preset::Broadcast, &world(seed), seed);
        assert!(frames.iter().all(Frame::shows_true_sides), "seed {seed}");
        judge(&frames, &world(seed), rate(seed))
    }));
    let mean = |index: usize| figures.iter().map(|figure| figure[index]).sum::<f32>() / 16.0;
    assert_under("% of all ticks hidden", mean(0), 1.5);
    assert_under("% of all ticks lost", mean(1), 0.5);
    assert_under("longest hidden in s", largest(figures.iter().map(|figure| figure[3])), 0.3);
    assert!(figures.iter().all(|figure| (6.0..=30.0).contains(&figure[4])));
}
