//! What the add-on puts in the editor. Godot starts an extension's plugin by itself.

mod export;
mod gizmos;
mod handles;
mod history;

use godot::classes::{EditorInterface, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use export::RigExporter;
use gizmos::RigGizmos;

pub(crate) fn is_selected(node: &Gd<Node>) -> bool {
    let selection = EditorInterface::singleton().get_selection();
    selection.is_some_and(|it| it.get_selected_nodes().contains(node))
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = EditorPlugin)]
struct RigEditorPlugin {
    parts: Option<(Gd<RigExporter>, Gd<RigGizmos>, Callable)>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for RigEditorPlugin {
    fn enter_tree(&mut self) {
        let (exporter, gizmos, hook) = (RigExporter::new_gd(), RigGizmos::new(), history::hook());
        self.base_mut().add_export_plugin(&exporter);
        self.base_mut().add_node_3d_gizmo_plugin(&gizmos);
        self.base_mut().add_undo_redo_inspector_hook_callback(&hook);
        self.parts = Some((exporter, gizmos, hook));
    }

    fn exit_tree(&mut self) {
        if let Some((exporter, gizmos, hook)) = self.parts.take() {
            self.base_mut().remove_export_plugin(&exporter);
            self.base_mut().remove_node_3d_gizmo_plugin(&gizmos);
            self.base_mut().remove_undo_redo_inspector_hook_callback(&hook);
        }
    }
}
