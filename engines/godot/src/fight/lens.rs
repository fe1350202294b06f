//! Puts a view on a `Camera3D`, and keeps what the game has set there.

use godot::classes::Camera3D;
use godot::classes::camera_3d::{KeepAspect, ProjectionType};
use godot::prelude::*;
use rig_fight::{Operator, View};

use crate::convert::quaternion;

/// The game's offsets shift the picture by up to this share of its height, which is enough for a
/// shake. The camera moves to take back the rest, so that the fighters stay in it.
const FREE_SHIFT: f32 = 0.05;

/// The near and far planes that the game gave, and those that the camera was left with.
#[derive(Clone, Copy, Default)]
pub(super) struct Planes {
    given: [f32; 2],
    left: [f32; 2],
}

impl Planes {
    /// Tells the operator of the game's planes, and gives those for the camera.
    pub(super) fn choose(&mut self, found: [f32; 2], operator: &mut Operator) -> [f32; 2] {
        self.given =
            [0, 1].map(|n| if found[n] == self.left[n] { self.given[n] } else { found[n] });
        self.left = operator.planes(self.given);
        self.left
    }
}

/// With any projection, what is as far off as `focus` is framed as `view` frames it.
pub(super) fn show(camera: &mut Camera3D, view: &View, focus: Vector3) {
    let basis = Basis::from_quaternion(quaternion(view.rotation_xyzw()));
    let (eye, near) = (Vector3::from_array(view.eye_xyz()), camera.get_near());
    let depth = (eye - focus).dot(basis.col_c()).max(near);
    let height = 2.0 * (0.5 * view.fov_y).tan();
    let is_by_width = camera.get_keep_aspect_mode() == KeepAspect::WIDTH;
    // The extent of the side that is kept, at a depth of 1.
    let extent = if is_by_width { height * view.aspect } else { height };
    let fov = if is_by_width { 2.0 * (0.5 * extent).atan() } else { view.fov_y };
    camera.set_fov(fov.to_degrees().clamp(1.0, 179.0));

    let mut shift = Vector2::new(camera.get_h_offset(), camera.get_v_offset());
    match camera.get_projection() {
        ProjectionType::ORTHOGONAL => camera.set_size(extent * depth),
        ProjectionType::FRUSTUM => {
            camera.set_size(extent * near);
            shift += camera.get_frustum_offset() * depth / near;
        }
        _ => {}
    }
    let excess = shift - shift.limit_length(Some(FREE_SHIFT * height * depth));
    let origin = eye - basis * Vector3::new(excess.x, excess.y, 0.0);
    camera.set_global_transform(Transform3D::new(basis, origin));
}
