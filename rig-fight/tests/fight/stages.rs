//! Bounds, solid scenery and scenery that fades.

use rig_fight::{Framing, Hit, Player, ShotLibrary, Stage, Sweep, View, rig_math::Vec3};

use crate::{fights::*, track::*};

fn near_corners(view: &View) -> [Vec3; 4] {
    [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)]
        .map(|(x, y)| view.unproject([x, y, view.near]))
}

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

#[test]
fn bounds_hold_as_one_fighter_retreats_from_a_cornered_one() {
    let stage = Stage::boxed([-8.0, 0.0, -8.0], [8.0, 6.0, 8.0]);
    let path = |t: f32| [at(-7.0, 0.0, 0.0), at((-5.0 + 3.0 * t).min(5.0), 0.0, 0.0)];
    let frames = Rig { stage: Some(&stage), ..Rig::new() }.run(60.0, 6.0, path);
    for frame in &frames {
        assert!(near_corners(&frame.view).iter().all(|corner| corner.xz().amax() < 8.0));
        assert!(frame.shows_both() && frame.side == frame.side_on_screen());
    }
    assert_eq!([0, 360].map(|tick| frames[tick].step.framing), [Framing::Framed, Framing::Widened]);
    assert_under("m/s²", peak_acceleration(&frames, 60.0), 60.0);
    assert_under("deg/s²", peak_angular_acceleration(&frames, 60.0), 1000.0);
}

#[test]
fn no_shake_or_shot_takes_the_near_plane_out_of_the_bounds() {
    type IsInside = fn(Vec3) -> bool;
    let stages: [(Stage<'_>, IsInside); 3] = [
        (Stage::boxed([-4.0, 0.0, -3.0], [4.0, 2.5, 3.0]), |p| {
            p.x.abs() < 4.0 && p.z.abs() < 3.0 && p.y > 0.0 && p.y < 2.5
        }),
        (Stage::ring([1.0, 0.0, 0.0], 4.0), |p| (p - Vec3::x()).xz().norm() < 4.0 && p.y > 0.0),
        (Stage::open().floor(1.8), |p| p.y > 1.8),
    ];
    let shots = ShotLibrary::standard();
    for (stage, is_inside) in &stages {
        let mut rig =
            Rig { stage: Some(stage), shots: Some(&shots), aspect: 32.0 / 9.0, ..Rig::new() };
        let mut fight = random(8, Style::wild(6.0));
        for tick in 0..3000 {
            rig.camera.add_trauma(1.0);
            rig.camera.add_impulse(rig.camera.view(1.0).forward() * -5.0);
            if tick % 300 == 150 {
                rig.camera.play_shot(
                    &shots,
                    shots.iter().nth(tick / 300 % 4).unwrap().0,
                    Player::One,
                );
            }
            let camera = rig.step(fight(tick as f32 * TICK), TICK).camera;
            assert!(
                [0.5, 1.0].iter().flat_map(|&t| near_corners(&camera.view(t))).all(is_inside),
                "tick {tick}"
            );
        }
    }
}

#[test]
fn the_framing_report_tells_the_truth_inside_bounds() {
    let (stage, mut seen) = (Stage::ring([0.0; 3], 9.0), std::collections::HashSet::new());
    for seed in 0..10 {
        for frame in (Rig { stage: Some(&stage), ..Rig::new() }).run(
            60.0,
            15.0,
            random(seed, Style::wild(10.0)),
        ) {
            let room = -largest(frame.fighters.map(|feet| -room(&frame.view, feet, 0.96)));
            assert!(if frame.step.framing == Framing::Failed { room < 0.01 } else { room > -0.01 });
            seen.insert(frame.step.framing);
        }
    }
    assert_eq!(seen.len(), 3);
}

#[test]
fn a_grazing_wall_is_never_cut_open_and_the_camera_eases_back_out() {
    let pillar = Blocks(vec![[at(3.0, 0.0, 4.0), at(4.0, 9.0, 7.0)]]);
    let stage = Stage::open().keep_out_of(&pillar);
    let path = |t: f32| apart(2.0).map(|feet| feet + Vec3::x() * (2.0 * t));
    let frames = Rig { stage: Some(&stage), ..Rig::new() }.run(60.0, 7.0, path);
    for view in frames.iter().flat_map(|frame| [0.25, 0.5, 0.75, 1.0].map(|t| frame.camera.view(t)))
    {
        assert!(!near_corners(&view).into_iter().any(|corner| pillar.hold(corner)));
    }
    let moves: Vec<_> =
        frames.windows(2).map(|pair| pair[1].view.eye.z - pair[0].view.eye.z).collect();
    assert!(moves.iter().any(|&z| z < -1.5) && moves.iter().all(|&z| z < 0.1));
    assert!(frames.iter().all(Frame::shows_both));
    assert_eq!(cuts(&frames), 1);
    assert!((frames[420].view.eye.z - frames[0].view.eye.z).abs() < 0.01);
}

#[test]
fn a_camera_pushed_onto_its_focus_keeps_its_rotation() {
    let everywhere = |_, _, _, report: &mut dyn FnMut(Hit)| {
        [f32::NAN, -1.0, 0.0].into_iter().for_each(|at| report(Hit::new(at, 0)))
    };
    let free = Rig::new().step(apart(2.0), TICK).view;
    for stage in [Stage::open().keep_out_of(&everywhere), Stage::ring([0.0; 3], 0.01)] {
        let frame = Rig { stage: Some(&stage), ..Rig::new() }.step(apart(2.0), TICK);
        assert!(frame.view.eye.xz().norm() < 1e-4 && frame.view.right().dot(&free.right()) > 0.999);
        assert_eq!(frame.step.framing, Framing::Failed);
    }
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
