//! A blend shape that a face shares with the game.

use godot::classes::{MeshInstance3D, RenderingServer};
use godot::prelude::*;

use crate::problems::is_editor;

pub(super) struct BlendShape {
    /// The game may free it. A `Link` would look up its class by name at each use.
    mesh: Option<Gd<MeshInstance3D>>,
    index: i32,
    /// The mesh's weight when it was last read or shown, and whether that is ours.
    weight: f32,
    is_shown: bool,
    /// While our weight is shown, the mesh has it and the game's own under this name. A copy that is
    /// made in mid-blink would otherwise take ours for the game's, and keep its eyes shut.
    note: StringName,
}

impl BlendShape {
    pub(super) fn new(mesh: Option<&Gd<MeshInstance3D>>, index: i32) -> Self {
        let note = StringName::from(&format!("_rig_blend_shape_{index}"));
        let mut shape = Self { mesh: mesh.cloned(), index, weight: 0.0, is_shown: false, note };
        if let Some(mut mesh) = shape.mesh().filter(|mesh| mesh.has_meta(&shape.note)) {
            if let Ok(Vector2 { x: shown, y: theirs }) = mesh.get_meta(&shape.note).try_to()
                && shown == shape.read()
            {
                mesh.set_blend_shape_value(index, theirs);
            }
            mesh.remove_meta(&shape.note);
        }
        shape
    }

    pub(super) fn read(&mut self) -> f32 {
        self.weight = self.mesh().map_or(0.0, |mesh| mesh.get_blend_shape_value(self.index));
        self.weight
    }

    pub(super) fn is_shown(&self) -> bool {
        self.is_shown
    }

    /// Writes `shown`, unless that is the weight that was last read.
    pub(super) fn show(&mut self, shown: f32, theirs: f32) {
        let was_shown = std::mem::replace(&mut self.is_shown, shown != theirs);
        if (was_shown || self.is_shown) && is_editor() {
            self.preview(shown);
        } else if std::mem::replace(&mut self.weight, shown) != shown
            && let Some(mut mesh) = self.mesh()
        {
            mesh.set_blend_shape_value(self.index, shown);
            let note = self.is_shown.then(|| Vector2::new(shown, theirs).to_variant());
            mesh.set_meta(&self.note, &note.unwrap_or_default());
        }
    }

    /// Only the renderer is told, so the editor has nothing to save, to copy or to keep over a reimport.
    fn preview(&self, weight: f32) {
        if let Some(instance) = self.mesh().map(|mesh| mesh.get_instance()) {
            let mut renderer = RenderingServer::singleton();
            renderer.instance_set_blend_shape_weight(instance, self.index, weight);
        }
    }

    fn mesh(&self) -> Option<Gd<MeshInstance3D>> {
        let mesh = self.mesh.as_ref().filter(|it| it.is_instance_valid());
        mesh.filter(|it| self.index < it.get_blend_shape_count()).cloned()
    }
}
