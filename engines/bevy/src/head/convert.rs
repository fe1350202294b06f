//! Transforms to and from the cores', bit for bit.

use bevy::prelude::*;

pub(super) fn to_core(transform: &Transform) -> rig_math::Transform {
    let rotation = rig_math::Quat::new_unchecked(transform.rotation.to_array().into());
    rig_math::Transform::from_translation(transform.translation)
        .with_rotation(rotation)
        .with_scale(transform.scale)
}

pub(super) fn from_core(transform: &rig_math::Transform) -> Transform {
    Transform {
        translation: transform.translation_xyz().into(),
        rotation: Quat::from_array(transform.rotation_xyzw()),
        scale: transform.scale_xyz().into(),
    }
}
