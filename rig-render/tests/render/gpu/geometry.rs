//! Where things land.

use rig_render::JointMatrix;
use rig_render::rig_math::Line;

use super::*;

#[test]
#[ignore = "needs a graphics adapter"]
fn instances_land_where_perspective_puts_them_and_nearer_ones_hide_further_ones() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let square = square(&renderer, &Material::default());
    viewport.add(&square, &tinted(shift(-3.0, 2.0, 0.0), RED));
    viewport.add(&square, &tinted(shift(-4.0, 4.0, -5.0), BLUE));
    let picture = Picture::of(&mut renderer, [&viewport]);
    assert_eq!(picture.count_reds(|red| red == 255), 20 * 20);
    assert_eq!([-4.05, -3.95, -2.05, -1.95].map(|x| picture.at(x, 2.0)), [BLACK, RED, RED, BLUE]);
    assert_eq!(picture.at(-3.0, -2.0), BLACK);
    assert!(picture.rgba.iter().skip(3).step_by(4).all(|&alpha| alpha == 255));
}

#[test]
#[ignore = "needs a graphics adapter"]
fn joints_blend_by_weight_and_apply_before_the_instance() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    // Unscaled weights, and a wild index with no weight, as real files have.
    let square = skinned_square(&renderer, [0, 1, 999, 2], [2.0, 1.0, 0.0, 1.0]);
    viewport.add_joints([shift(99.0, 0.0, 0.0)]);
    let pose = [shift(8.0, 0.0, 0.0), shift(0.0, 16.0, 0.0), shift(8.0, 0.0, 0.0)];
    let mut instance = Instance::new(Mat4::new_scaling(0.5));
    instance.joints = Some(viewport.add_joints(pose));
    viewport.add(&square, &instance);
    let picture = Picture::of(&mut renderer, [&viewport]);
    assert_eq!([picture.at(2.55, 2.45), picture.at(3.45, 1.55)], [WHITE; 2]);
    assert_eq!(picture.count_reds(|red| red > 0), 10 * 10);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn fifty_thousand_posed_instances_take_as_many_draw_calls_as_one() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let square = skinned_square(&renderer, [0; 4], [1.0, 0.0, 0.0, 0.0]);
    let mut draw = |count: usize| {
        viewport.clear();
        for index in 1..=count {
            let joint = if index == count { shift(3.0, 3.0, 0.0) } else { shift(99.0, 0.0, 0.0) };
            let mut instance = Instance::default();
            instance.joints = Some(viewport.add_joints([JointMatrix::from(joint)]));
            viewport.add(&square, &instance);
        }
        let picture = Picture::of(&mut renderer, [&viewport]);
        assert_eq!((picture.at(3.0, 3.0), picture.stats.instances), (WHITE, count));
        picture.stats.draw_calls
    };
    // The shadow, the mesh and the sky.
    assert_eq!([draw(1), draw(50_000), draw(2)], [3; 3]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn a_mesh_mirrored_by_its_instance_or_its_joint_is_still_seen_and_lit() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let air = &mut viewport.environment;
    (air.ambient_above, air.ambient_below) = ([0.0; 3], [0.0; 3]);
    (air.to_sun, air.sun_color) = ([0.0, 0.0, 1.0], [1.0; 3]);
    let square = skinned_square(&renderer, [0; 4], [1.0, 0.0, 0.0, 0.0]);
    let flip = |x: f32| Mat4::new_nonuniform_scaling(&Vec3::new(x, 1.0, 1.0));
    let cases = [(-3.0, -1.0, 1.0), (0.0, 1.0, -1.0), (3.0, -1.0, -1.0)];
    for (x, placing, joint) in cases {
        let mut instance = Instance::new(shift(x, 0.0, 0.0) * flip(placing));
        instance.joints = Some(viewport.add_joints([flip(joint)]));
        viewport.add(&square, &instance);
    }
    let picture = Picture::of(&mut renderer, [&viewport]);
    assert_eq!(cases.map(|(x, ..)| picture.at(x, 0.0)), [WHITE; 3]);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn only_antialiasing_gives_edges_partial_cover() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    let turned = Instance::new(Mat4::new_rotation(Vec3::z() * 0.3));
    viewport.add(&square(&renderer, &Material::default()), &turned);
    let partial = |red| red != 0 && red != 255;
    assert!(Picture::of(&mut renderer, [&viewport]).count_reds(partial) > 40);
    renderer.set_antialiasing(false);
    assert_eq!(Picture::of(&mut renderer, [&viewport]).count_reds(partial), 0);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn viewports_side_by_side_each_show_their_own_contents() {
    let mut renderer = renderer();
    let square = square(&renderer, &Material::default());
    let [left, right] = [(0.0, RED), (0.5, BLUE)].map(|(x, color)| {
        let mut viewport = viewport();
        viewport.region = [x, 0.0, 0.5, 0.5];
        viewport.add(&square, &tinted(Mat4::new_scaling(50.0), color));
        viewport
    });
    let mut outside = viewport();
    outside.region = [2.0, 0.0, f32::NAN, 1.0];
    let picture = Picture::of(&mut renderer, [&left, &right, &outside]);
    assert_eq!([picture.at(-0.05, 1.0), picture.at(0.05, 1.0)], [RED, BLUE]);
    assert_eq!(picture.count_reds(|red| red > 0), 50 * 50);
    assert_eq!(Picture::of(&mut renderer, []).at(-1.0, 1.0), BLACK);
}

#[test]
#[ignore = "needs a graphics adapter"]
fn lines_keep_their_width_show_through_meshes_and_may_pass_behind_the_eye() {
    let (mut renderer, mut viewport) = (renderer(), viewport());
    viewport.add(&square(&renderer, &Material::default()), &tinted(Mat4::identity(), BLUE));
    viewport.line_width = 4.0;
    let red = [1.0, 0.0, 0.0, 1.0];
    viewport.lines.push(Line::new([-9.0, 0.0, -20.0], [9.0, 0.0, -20.0], red));
    viewport.lines.push(Line::new([0.0, -2.0, 0.0], [0.0, -2.0, 50.0], red));
    viewport.lines.push(Line::new([1.0, 1.0, 9.0], [2.0, 2.0, 9.0], red));
    let picture = Picture::of(&mut renderer, [&viewport]);
    assert_eq!([0.25, 0.15, -0.15, -0.25].map(|y| picture.at(0.0, y)), [BLUE, RED, RED, BLUE]);
    assert_eq!(picture.at(0.0, -4.9), RED);
    // 36 pixels and two caps; then 30 pixels to the edge and one cap.
    assert_eq!(picture.count_reds(|red| red > 127), 4 * (36 + 4) + 4 * (30 + 2));
}
