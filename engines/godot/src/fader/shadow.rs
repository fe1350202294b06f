//! A see-through material casts no shadow, so the light would change as a fade began. An unseen twin
//! casts it meanwhile.

use godot::classes::geometry_instance_3d::ShadowCastingSetting as NodeShadow;
use godot::classes::rendering_server::ShadowCastingSetting;
use godot::classes::{GeometryInstance3D, MeshInstance3D, RenderingServer};
use godot::prelude::*;

use super::Slot;
use crate::scenery::mesh_of;

pub(super) struct Shadow {
    twin: Rid,
    /// What it draws. CSG makes a new mesh at each change.
    base: Rid,
}

impl Shadow {
    pub(super) fn new(node: &Gd<GeometryInstance3D>, slots: &[Slot]) -> Option<Self> {
        if slots.is_empty()
            || mesh_of(node).is_none()
            || node.get_cast_shadows_setting() == NodeShadow::OFF
        {
            return None;
        }
        let (mut server, base) = (RenderingServer::singleton(), node.get_base());
        let twin = server.instance_create2(base, node.get_world_3d()?.get_scenario());
        server.instance_geometry_set_cast_shadows_setting(twin, ShadowCastingSetting::SHADOWS_ONLY);
        server.instance_set_layer_mask(twin, node.get_layer_mask());
        slots.iter().for_each(|(place, material)| place.put(twin, material.as_ref()));
        let mesh = node.clone().try_cast::<MeshInstance3D>().ok();
        if let Some(skin) = mesh.and_then(|mesh| mesh.get_skin_reference()) {
            server.instance_attach_skeleton(twin, skin.get_skeleton());
        }
        Some(Self { twin, base })
    }

    pub(super) fn follow(&self, node: &Gd<GeometryInstance3D>) {
        let mut server = RenderingServer::singleton();
        server.instance_set_transform(self.twin, node.clone().get_global_transform_interpolated());
        let is_cast = node.is_visible_in_tree() && node.get_base() == self.base;
        server.instance_set_visible(self.twin, is_cast);
    }
}

impl Drop for Shadow {
    fn drop(&mut self) {
        RenderingServer::singleton().free_rid(self.twin);
    }
}
