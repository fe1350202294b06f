//! A blend shape that a face shares with the game.

use godot::classes::MeshInstance3D;
use godot::prelude::*;

use crate::link::Link;

pub(super) struct BlendShape {
    mesh: Link,
    index: i32,
    /// While our weight is shown, the mesh has it and the game's own under this name. A copy that is
    /// made in mid-blink would otherwise take ours for the game's, and keep its eyes shut.
    note: StringName,
}

impl BlendShape {
    pub(super) fn new(mesh: Option<&Gd<MeshInstance3D>>, index: i32) -> Self {
        let note = StringName::from(&format!("_rig_blend_shape_{index}"));
        let shape = Self { mesh: Link::to(mesh), index, note };
        if let Some(mut mesh) = shape.mesh().filter(|mesh| mesh.has_meta(&shape.note)) {
            if let Ok(Vector2 { x: shown, y: theirs }) = mesh.get_meta(&shape.note).try_to()
                && shown == shape.weight()
            {
                mesh.set_blend_shape_value(index, theirs);
            }
            mesh.remove_meta(&shape.note);
        }
        shape
    }

    pub(super) fn weight(&self) -> f32 {
        self.mesh().map_or(0.0, |mesh| mesh.get_blend_shape_value(self.index))
    }

    pub(super) fn show(&self, shown: f32, theirs: f32) {
        let is_other = |mesh: &Gd<MeshInstance3D>| mesh.get_blend_shape_value(self.index) != shown;
        let Some(mut mesh) = self.mesh().filter(is_other) else { return };
        mesh.set_blend_shape_value(self.index, shown);
        let note = (shown != theirs).then(|| Vector2::new(shown, theirs).to_variant());
        mesh.set_meta(&self.note, &note.unwrap_or_default());
    }

    fn mesh(&self) -> Option<Gd<MeshInstance3D>> {
        self.mesh.get::<MeshInstance3D>().filter(|it| self.index < it.get_blend_shape_count())
    }
}
