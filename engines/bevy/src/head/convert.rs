//! Transforms to and from the cores', bit for bit.

use bevy::prelude::*;

pub(super) fn to_core(transform: &Transform) -> rig_math::Transform {
    let Transform { translation, rotation, scale } = *transform;
    rig_math::Transform::from_arrays(translation.into(), rotation.into(), scale.into())
}

pub(super) fn from_core(transform: &rig_math::Transform) -> Transform {
    Transform {
        translation: transform.translation_xyz().into(),
        rotation: Quat::from_array(transform.rotation_xyzw()),
        scale: transform.scale_xyz().into(),
    }
}
