//! 2.5D and platform fighters.

use fastrand::Rng;
use rig_fight::{
    FightAxis, Framing, PictureBounds, Preset, Scene, Stage, StagePlan, Subject, View, Viewpoint,
    rig_math::{Vec3, scalar},
};

use crate::{fights::*, track::*};

fn rig<'a>(preset: Preset) -> Rig<'a> {
    Rig {
        rules: preset.axis().validate().unwrap(),
        config: preset.camera().validate().unwrap(),
        ..Rig::new()
    }
}

fn bounds([left, right, bottom, top]: [f32; 4]) -> PictureBounds {
    let mut bounds = PictureBounds::default();
    (bounds.left_m, bounds.right_m) = (Some(left), Some(right));
    (bounds.bottom_m, bounds.top_m) = (Some(bottom), Some(top));
    bounds
}

/// The left, right, bottom and top of what `view` shows of the plane z = 0.
fn shown(view: &View) -> [f32; 4] {
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, y)| {
        let ray = view.unproject([x, y, 1.0]) - view.eye;
        view.eye - ray * (view.eye.z / ray.z)
    });
    let furthest = |way: Vec3| largest(corners.map(|corner| corner.dot(&way)));
    [-furthest(-Vec3::x()), furthest(Vec3::x()), -furthest(-Vec3::y()), furthest(Vec3::y())]
}

#[test]
fn a_corner_is_at_the_edge_of_the_screen() {
    let stage = Stage::open().picture(bounds([-8.0, 8.0, -1.0, 12.0]));
    let path =
        |t: f32| [(3.0 * t).min(6.5) - 0.5, (3.0 * t).min(6.5) + 1.0].map(|x| at(x, 0.0, 0.0));
    let frames = Rig { stage: Some(&stage), ..rig(Preset::Locked2d) }.run(60.0, 5.0, path);
    assert!(frames.iter().all(|frame| frame.view.rotation == frames[0].view.rotation));
    assert!(frames.iter().all(|frame| frame.shows_both() && frame.step.framing == Framing::Framed));
    assert!((shown(&frames[300].view)[1] - 8.0).abs() < 1e-3);
    assert_under("m/s²", peak_acceleration(&frames, 60.0), 100.0);
}

#[test]
fn nothing_beyond_the_bounds_is_shown_on_any_screen_even_with_shake() {
    let stage = Stage::open().picture(bounds([-8.0, 8.0, -1.0, 9.0]));
    for (seed, aspect) in (0..20).zip([0.75, 4.0 / 3.0, WIDE, 32.0 / 9.0, 8.0].into_iter().cycle())
    {
        let (mut rig, mut fight) = (rig(Preset::Locked2d), random(seed, Style::wild(12.0)));
        for tick in 0..900 {
            let feet =
                fight(tick as f32 * TICK).map(|feet| at(feet.x.clamp(-7.5, 7.5), feet.y, 0.0));
            rig.axis.step(&rig.rules, feet[0], feet[1]);
            rig.camera.add_trauma(f32::from(tick % 200 == 100));
            let (subjects, viewpoint) = (
                feet.map(Subject::fighter),
                [Viewpoint::Canonical, Viewpoint::Opposite][seed as usize % 2],
            );
            let scene = Scene::new(&subjects).along(&rig.axis).viewpoint(viewpoint);
            rig.camera.step(&rig.config, &scene.stage(&stage).aspect(aspect), TICK);
            let [left, right, bottom, top] = shown(&rig.camera.view(1.0));
            assert!(
                left > -8.001 && right < 8.001 && bottom > -1.001 && top < 9.001,
                "seed {seed}"
            );
            assert!(rig.camera.trauma() > 0.0 || rig.camera.view(1.0).right().z.abs() < 1e-6);
        }
    }
}

#[test]
fn among_walls_a_bounded_picture_widens_but_never_tips_and_reports_the_truth() {
    let mut plan = StagePlan::default();
    plan.walls = vec![[-8.0, -6.0], [8.0, -6.0], [8.0, 6.0], [-8.0, 6.0]];
    plan.picture = Some(bounds([-8.0, 8.0, -1.0, 12.0]));
    let layout = plan.validate().unwrap();
    for preset in [Preset::Locked2d, Preset::Platform] {
        let path = |t: f32| [at(6.5 - 1.5 * t, 0.0, 0.0), at(7.5, 0.0, 0.0)];
        let frames = Rig { stage: Some(&layout.stage()), ..rig(preset) }.run(60.0, 8.0, path);
        for frame in &frames {
            let [left, right, bottom, _] = shown(&frame.view);
            assert!(left > -8.001 && right < 8.001 && bottom > -1.001 && frame.view.eye.z < 6.0);
            assert!(gap(&frame.view.with_fov_y(1.0), &frames[0].view.with_fov_y(1.0)).1 < 1e-3);
            let least = -largest(frame.fighters.map(|feet| -room(&frame.view, feet, 1.0)));
            assert!(if frame.step.framing == Framing::Failed {
                least < 0.01
            } else {
                least > -0.01
            });
        }
        let is_widened = |frame: &Frame| frame.step.framing == Framing::Widened;
        assert!(preset == Preset::Platform || frames[..220].iter().all(is_widened));
    }
}

#[test]
fn a_locked_camera_does_not_turn_for_walls() {
    let stage = Stage::ring([0.0; 3], 9.0);
    let path = |t: f32| apart(1.5).map(|feet| feet + Vec3::x() * (2.0 * t).min(7.5));
    let frames = Rig { stage: Some(&stage), ..rig(Preset::Locked2d) }.run(60.0, 6.0, path);
    assert!(frames.iter().all(|frame| frame.degrees_from(0.0) < 1e-3 && frame.shows_both()));
}

#[test]
fn screen_edges_stop_a_retreat_and_drag_nobody() {
    let (rules, mut axis) = (rig(Preset::Locked2d).rules, FightAxis::new());
    let mut feet = apart(2.0);
    for _ in 0..300 {
        let edges = axis.screen_edges(&rules, feet[0], feet[1]);
        feet = [feet[0], feet[1] + at(0.1, 0.01, 0.0)].map(|feet| edges.confine(feet).into());
        axis.step(&rules, feet[0], feet[1]);
        assert!(feet[1].x - feet[0].x < 8.0001);
    }
    assert_eq!(feet[0], at(-1.0, 0.0, 0.0));
    assert!((feet[1] - at(7.0, 3.0, 0.0)).norm() < 1e-4);
}

#[test]
fn the_platform_preset_follows_eight_fighters_in_height_too() {
    let (mut rig, mut rng) = (rig(Preset::Platform), Rng::with_seed(8));
    let beats = [(); 8].map(|()| [(); 3].map(|()| between(&mut rng, 0.4, 1.4)));
    let eyes = (0..1800).map(|tick| {
        let t = tick as f32 * TICK;
        let feet = beats.map(|[run, hop, drift]| {
            at(7.0 * scalar::sin(run * t), arc(3.0, (hop * t).fract()) + 2.0 * drift + 0.5 * t, 0.0)
        });
        rig.axis.step(&rig.rules, feet[0], feet[1]);
        let subjects = feet.map(Subject::fighter);
        assert!(!rig.camera.step(&rig.config, &Scene::new(&subjects).along(&rig.axis), TICK).cut);
        let view = rig.camera.view(1.0);
        assert!(feet.iter().all(|&feet| room(&view, feet, 0.96) > 0.0) && view.right().x > 0.9999);
        let middle = feet.iter().sum::<Vec3>() / 8.0 + Vec3::y() * 0.9;
        assert!(view.project(middle).unwrap().y.abs() < 0.4);
        view.eye
    });
    let eyes: Vec<_> = eyes.collect();
    let jolts = eyes.windows(3).map(|e| (e[0] - e[1] * 2.0 + e[2]).norm() * 3600.0);
    assert_under("m/s²", largest(jolts), 250.0);
}
