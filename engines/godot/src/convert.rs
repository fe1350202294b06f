//! Godot's values to and from the cores'. Their spaces are the same.

use godot::prelude::*;

pub(crate) fn columns(Transform3D { basis, origin }: Transform3D) -> [[f32; 4]; 4] {
    let [x, y, z] = basis.to_cols();
    [(x, 0.0), (y, 0.0), (z, 0.0), (origin, 1.0)].map(|(it, w)| [it.x, it.y, it.z, w])
}

pub(crate) fn transform(transform: Transform3D) -> rig_math::Transform {
    rig_math::Transform::from_matrix(columns(transform))
}

pub(crate) fn quaternion([x, y, z, w]: [f32; 4]) -> Quaternion {
    Quaternion::new(x, y, z, w)
}

pub(crate) fn transform_3d(transform: rig_math::Transform) -> Transform3D {
    let columns: [[f32; 4]; 4] = transform.matrix().into();
    let [x, y, z, origin] = columns.map(|[x, y, z, _]| Vector3::new(x, y, z));
    Transform3D::from_cols(x, y, z, origin)
}
