//! The game's own scenery, solid or fading.

use rig_fight::{Framing, Hit, Player, Shot, ShotKey, ShotLibrary, Stage, Sweep, rig_math::Vec3};

use crate::track::*;

/// Boxes, each numbered by its place. A sweep grows them by the ball's radius.
struct Blocks(Vec<[Vec3; 2]>);

impl Blocks {
    fn hold(&self, point: Vec3) -> bool {
        self.0.iter().any(|[min, max]| (0..3).all(|i| point[i] > min[i] && point[i] < max[i]))
    }
}

impl Sweep for Blocks {
    fn sweep(&self, from: [f32; 3], to: [f32; 3], radius: f32, report: &mut dyn FnMut(Hit)) {
        for (id, [min, max]) in (0..).zip(&self.0) {
            let (mut enter, mut leave) = (0f32, 1f32);
            for i in 0..3 {
                let [a, b] = [min[i] - radius, max[i] + radius]
                    .map(|face| (face - from[i]) / (to[i] - from[i]));
                (enter, leave) = (enter.max(a.min(b)), leave.min(a.max(b)));
            }
            if enter <= leave {
                report(Hit::new(enter, id));
            }
        }
    }
}

/// What an engine reports of a sweep that starts in contact.
const IN_CONTACT: [Option<f32>; 3] = [Some(0.0), Some(-0.3), None];

/// `blocks`, as an engine that reports `in_contact` would sweep them.
fn engine(blocks: &Blocks, in_contact: Option<f32>) -> impl Sweep {
    move |from, to, radius, report: &mut dyn FnMut(Hit)| {
        blocks.sweep(from, to, radius, &mut |hit| {
            let fraction = if hit.fraction > 0.0 { Some(hit.fraction) } else { in_contact };
            fraction.into_iter().for_each(|fraction| report(Hit::new(fraction, hit.id)));
        });
    }
}

fn is_ever_cut_open(frames: &[Frame], blocks: &Blocks) -> bool {
    let views =
        frames.iter().flat_map(|frame| (0..=16).map(|t| frame.camera.view(t as f32 / 16.0)));
    views
        .flat_map(|view| near_corners(&view).into_iter().chain([view.eye]))
        .any(|point| blocks.hold(point))
}

fn walking(t: f32) -> Pair {
    apart(2.0).map(|feet| feet + Vec3::x() * (2.0 * t))
}

#[test]
fn a_grazing_wall_is_never_cut_open_and_the_camera_eases_back_out() {
    let block = Blocks(vec![[at(3.0, 0.0, 4.0), at(4.0, 9.0, 7.0)]]);
    let stage = Stage::open().keep_out_of(&block);
    let frames = Rig { stage: Some(&stage), ..Rig::new() }.run(60.0, 7.0, walking);
    assert!(!is_ever_cut_open(&frames, &block) && frames.iter().all(Frame::shows_both));
    assert!(frames.windows(2).all(|pair| pair[1].view.eye.z - pair[0].view.eye.z < 0.1));
    assert!(cuts(&frames) <= 1 && frames.iter().any(|frame| frame.view.eye.z < 4.0));
    assert!((frames[420].view.eye.z - frames[0].view.eye.z).abs() < 0.01);
}

#[test]
fn a_wall_right_behind_the_fighters_changes_nothing() {
    let free = Rig::new().run(60.0, 2.0, walking);
    for (in_contact, gap) in
        IN_CONTACT.into_iter().flat_map(|way| [0.01, 0.1, 0.3].map(|m| (way, m)))
    {
        let wall = Blocks(vec![[at(-20.0, 0.0, -2.0), at(20.0, 9.0, -gap)]]);
        let sweep = engine(&wall, in_contact);
        let stage = Stage::open().keep_out_of(&sweep);
        let frames = Rig { stage: Some(&stage), ..Rig::new() }.run(60.0, 2.0, walking);
        assert!(frames.iter().zip(&free).all(|(a, b)| a.view == b.view && a.step == b.step));
    }
}

#[test]
fn a_wall_right_in_front_of_the_fighters_is_seen_over_from_their_side() {
    for (in_contact, gap) in
        IN_CONTACT.into_iter().flat_map(|way| [0.05, 0.15, 0.3, 1.0].map(|m| (way, m)))
    {
        let wall = Blocks(vec![[at(-20.0, 0.0, gap), at(20.0, 20.0, 2.0)]]);
        let sweep = engine(&wall, in_contact);
        let stage = Stage::open().keep_out_of(&sweep);
        let frames = Rig { stage: Some(&stage), ..Rig::new() }.run(60.0, 2.0, walking);
        assert!(!is_ever_cut_open(&frames, &wall) && cuts(&frames) == 0, "{in_contact:?} at {gap}");
        for frame in &frames {
            assert!(frame.view.eye.z < gap && frame.metres_from_fighters() > 1.5);
            assert!(frame.shows_both() && frame.shows_true_sides());
            assert_eq!(frame.step.framing, Framing::Widened);
        }
    }
}

#[test]
fn a_thin_pillar_that_passes_the_line_of_sight_is_ignored() {
    let free = Rig::new().run(60.0, 4.0, walking);
    for (z, half) in [0.6, 2.0, 4.5].into_iter().flat_map(|z| [0.03, 0.15].map(|half| (z, half))) {
        let pillar = Blocks(vec![[at(4.0 - half, 0.0, z - half), at(4.0 + half, 9.0, z + half)]]);
        let stage = Stage::open().keep_out_of(&pillar);
        let frames = Rig { stage: Some(&stage), ..Rig::new() }.run(60.0, 4.0, walking);
        assert!(
            frames.iter().zip(&free).all(|(a, b)| a.view == b.view && !a.step.cut),
            "{z}, {half}"
        );
    }
}

#[test]
fn a_fast_blend_past_a_thin_pillar_stays_outside_it_or_cuts() {
    let mut shots = ShotLibrary::new();
    let mut shot = Shot::new(
        "swing",
        [0.0, 0.5].map(|t| ShotKey::at(t).focus(0.5, [0.0, 1.0, 0.0]).orbit(90.0, 9.0, 5.8)),
    );
    (shot.blend_in_s, shot.blend_out_s) = (0.15, 0.2);
    let id = shots.add(shot).unwrap();
    for (degrees, metres) in (10..80).flat_map(|n| [5.6, 5.75, 5.9].map(|m| (n as f32, m))) {
        let foot = rig_fight::rig_math::ground::direction(degrees.to_radians()) * metres;
        let pillar = Blocks(vec![[foot - at(0.05, 0.0, 0.05), foot + at(0.05, 9.0, 0.05)]]);
        let stage = Stage::open().keep_out_of(&pillar);
        let mut rig = Rig { stage: Some(&stage), shots: Some(&shots), ..Rig::new() };
        rig.step(apart(2.0), TICK);
        rig.camera.play_shot(&shots, id, Player::One);
        let frames = rig.run(60.0, 3.0, |_| apart(2.0));
        assert!(!is_ever_cut_open(&frames, &pillar), "{degrees}° at {metres} m");
        assert!(frames[180].degrees_off_square() < 3.0, "{degrees}° at {metres} m is stuck");
    }
}

#[test]
fn a_cornered_attackers_shots_are_never_filmed_from_inside_anyone() {
    let shots = ShotLibrary::standard();
    for (gap, in_contact) in [0.3, 0.6, 1.0, 2.0].into_iter().zip(IN_CONTACT.into_iter().cycle()) {
        let corner = Blocks(vec![
            [at(-20.0, 0.0, gap), at(20.0, 20.0, 9.0)],
            [at(-9.0, 0.0, -20.0), at(-0.4 - gap, 20.0, 20.0)],
        ]);
        let sweep = engine(&corner, in_contact);
        let boxed = Stage::boxed([-0.4 - gap, 0.0, -20.0], [20.0, 3.0, gap]);
        for stage in [Stage::open().keep_out_of(&sweep), boxed] {
            for (attacker, (id, shot)) in
                Player::BOTH.into_iter().flat_map(|who| shots.iter().map(move |shot| (who, shot)))
            {
                let mut rig = Rig { stage: Some(&stage), shots: Some(&shots), ..Rig::new() };
                rig.step(apart(0.8), TICK);
                rig.camera.play_shot(&shots, id, attacker);
                let frames = rig.run(60.0, 3.5, |_| apart(0.8));
                let case = format!("{} by {attacker:?}, {gap} m from {stage:?}", shot.name);
                assert!(frames.iter().all(|frame| frame.metres_from_fighters() > 0.15), "{case}");
                assert!(!is_ever_cut_open(&frames, &corner), "{case}");
            }
        }
    }
}

#[test]
fn a_sweep_that_reports_nonsense_is_ignored() {
    let nonsense = |_, _, _, report: &mut dyn FnMut(Hit)| {
        [f32::NAN, -1.0, 0.0, 7.0].into_iter().for_each(|at| report(Hit::new(at, 0)))
    };
    let stage = Stage::open().keep_out_of(&nonsense);
    let frame = Rig { stage: Some(&stage), ..Rig::new() }.step(apart(2.0), TICK);
    assert_eq!(frame.view, Rig::new().step(apart(2.0), TICK).view);
}

#[test]
fn fading_scenery_is_reported_once_and_does_not_move_the_camera() {
    let walls = Blocks(vec![
        [at(-9.0, 0.0, -1.0), at(9.0, 3.0, -0.3)],
        [at(-9.0, 0.0, 2.0), at(9.0, 3.0, 2.5)],
        [at(-1.4, 0.0, -1.0), at(-1.3, 3.0, 0.2)],
        [at(0.1, 0.0, 3.0), at(0.7, 3.0, 3.5)],
    ]);
    let stage = Stage::open().fade(&walls);
    let frame = Rig { stage: Some(&stage), ..Rig::new() }.step(apart(2.0), TICK);
    assert_eq!(frame.step.occluders(), [1, 3]);
    assert_eq!(frame.view, Rig::new().step(apart(2.0), TICK).view);
}

#[test]
fn a_thin_wall_right_in_front_of_the_fighters_is_reported() {
    let fence = Blocks(vec![[at(-9.0, 0.0, 0.31), at(9.0, 3.0, 0.33)]]);
    let stage = Stage::open().fade(&fence);
    let frame = Rig { stage: Some(&stage), ..Rig::new() }.step(apart(2.0), TICK);
    assert_eq!(frame.step.occluders(), [0]);
}

#[test]
fn a_slow_walk_toward_a_wall_moves_the_eye_gently() {
    let wall = Blocks(vec![[at(-20.0, -1.0, 4.0), at(20.0, 5.0, 5.0)]]);
    let stage = Stage::open().keep_out_of(&wall);
    let path = |t: f32| apart(2.0).map(|feet| feet + Vec3::z() * (0.1 * t));
    let frames = Rig { stage: Some(&stage), ..Rig::new() }.run(60.0, 5.0, path);
    for run in frames[60..].windows(3) {
        assert!((run[2].view.eye.z - 2.0 * run[1].view.eye.z + run[0].view.eye.z).abs() < 0.002);
    }
}
