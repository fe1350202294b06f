use std::f32::consts::{FRAC_PI_2, TAU};

use rig_math::{Vec3, View, lines};

use crate::assert_near;

fn sample() -> View {
    View::look_at([3.0, 2.0, 5.0], [0.0, 1.0, 0.0]).with_fov_y(0.8).with_depth_range(0.5, 50.0)
}

#[test]
fn a_right_angle_lens_puts_the_diagonal_on_the_edge() {
    let view = View::default().with_fov_y(FRAC_PI_2).with_aspect(2.0);
    assert_near(view.project([8.0, -4.0, -4.0]).unwrap(), [1.0, -1.0, 4.0], 1e-6);
    assert_eq!(view.project([0.0, 0.0, 1.0]), None);
}

#[test]
fn the_matrices_agree_with_project_and_give_depth_from_zero_to_one() {
    let view = sample();
    for (ahead, depth) in [(0.5, 0.0), (50.0, 1.0)] {
        let point = view.unproject([0.3, -0.7, ahead]);
        assert_near(view.project(point).unwrap(), [0.3, -0.7, ahead], 1e-4);
        let clip = view.view_projection_matrix() * point.push(1.0);
        assert_near(clip.xyz() / clip.w, [0.3, -0.7, depth], 1e-4);
    }
}

#[test]
fn an_impossible_lens_still_gives_finite_matrices() {
    for bad in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        let view = sample().with_aspect(bad).with_fov_y(bad).with_depth_range(bad, bad);
        assert!(view.view_projection_matrix().iter().all(|cell| cell.is_finite()));
    }
}

#[test]
fn the_drawn_frustum_lies_on_the_picture_s_corners() {
    let (view, mut drawn) = (sample(), Vec::new());
    lines::frustum(&view, 3.0, [1.0; 4], &mut |line| drawn.push(line));
    assert_eq!(drawn.len(), 8);
    for line in drawn {
        assert_near(view.project(line.to).unwrap().abs(), [1.0, 1.0, 3.0], 1e-4);
    }
}

#[test]
fn a_full_arc_closes_at_its_radius() {
    let mut ends = Vec::new();
    lines::arc(Vec3::y(), Vec3::y(), Vec3::x() * 2.0, TAU, [1.0; 4], &mut |line| {
        ends.push(line.to)
    });
    assert!(ends.iter().all(|end| ((end - Vec3::y()).norm() - 2.0).abs() < 1e-5));
    assert_near(*ends.last().unwrap(), [2.0, 1.0, 0.0], 1e-5);
}
