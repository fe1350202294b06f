//! The conversions of `docs/engines.md` put a point on the same pixel as the engine does.

use glam::{Mat4, Quat, Vec2, Vec3, camera};
use rig_math::{View, babylon, rotation};

const SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// A camera and a point in an engine's own space and units, and where the engine drew the point.
struct Recorded {
    eye: [f32; 3],
    rotation: [f32; 4],
    fov: f32,
    point: [f32; 3],
    pixel: Vec2,
}

fn recorded(csv: &str) -> Vec<Recorded> {
    let row = |line: &str| {
        let n: Vec<f32> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        Recorded {
            eye: [n[0], n[1], n[2]],
            rotation: [n[3], n[4], n[5], n[6]],
            fov: n[7],
            point: [n[8], n[9], n[10]],
            pixel: Vec2::new(n[11], n[12]),
        }
    };
    let rows: Vec<_> = csv.lines().skip(1).map(row).collect();
    assert_eq!(rows.len(), 8);
    rows
}

fn pixel(x: f32, y: f32) -> Vec2 {
    Vec2::new(1.0 + x, 1.0 - y) / 2.0 * SIZE
}

#[track_caller]
fn assert_sees(view: &View, point: impl Into<[f32; 3]>, expected: Vec2) {
    let seen = view.project(point).unwrap();
    assert!(pixel(seen.x, seen.y).distance(expected) < 0.01, "{seen} is not at {expected}");
}

#[track_caller]
fn assert_agrees(view: &View, world_to_clip: Mat4, to_engine: fn(Vec3) -> Vec3) {
    for offset in [Vec3::new(1.0, 0.7, -6.0), Vec3::new(-0.4, -0.2, -2.0)] {
        let point = Vec3::from(view.eye_xyz()) + Quat::from_array(view.rotation_xyzw()) * offset;
        let seen = world_to_clip.project_point3(to_engine(point));
        assert_sees(view, point, pixel(seen.x, seen.y));
    }
}

fn tilted_view() -> View {
    View::new([3.0, 2.0, -5.0], rotation::from_yaw_pitch_roll(2.2, -0.3, 0.2)).with_fov_y(0.7)
}

#[test]
fn babylon_js_needs_z_mirrored() {
    for row in recorded(include_str!("../data/babylon.csv")) {
        let view = View::new(babylon::point(row.eye), babylon::rotation(row.rotation));
        assert_sees(&view.with_fov_y(row.fov), babylon::point(row.point), row.pixel);

        // The same calls take our view back to the engine.
        assert_eq!(<[f32; 3]>::from(babylon::point(view.eye)), row.eye);
        let back = rotation::to_xyzw(babylon::rotation(view.rotation_xyzw()));
        assert!(Quat::from_array(back).abs_diff_eq(Quat::from_array(row.rotation), 1e-5));
    }
}

#[test]
fn godot_needs_only_the_lens_in_degrees() {
    for row in recorded(include_str!("../data/godot.csv")) {
        let view = View::new(row.eye, rotation::from_xyzw(row.rotation));
        assert_sees(&view.with_fov_y(row.fov.to_radians()), row.point, row.pixel);
    }
}

#[test]
fn a_left_handed_camera_that_looks_along_z_as_unitys_needs_z_mirrored() {
    let view = tilted_view();
    let position = Vec3::from_array(babylon::point(view.eye).into());
    let turn = Quat::from_array(rotation::to_xyzw(babylon::rotation(view.rotation_xyzw())));
    let lens = camera::lh::proj::directx::perspective(view.fov_y, view.aspect, view.near, view.far);
    let world_to_clip = lens * Mat4::from_rotation_translation(turn, position).inverse();
    assert_agrees(&view, world_to_clip, |point| Vec3::from_array(babylon::point(point).into()));
}

#[test]
fn a_look_at_camera_as_macroquads_needs_a_target_and_an_up() {
    let view = tilted_view();
    let [position, target, up] =
        [view.eye, view.eye + view.forward(), view.up()].map(|v| Vec3::from_array(v.into()));
    let lens = camera::rh::proj::opengl::perspective(view.fov_y, view.aspect, view.near, view.far);
    assert_agrees(&view, lens * camera::rh::view::look_at_mat4(position, target, up), |p| p);
}
