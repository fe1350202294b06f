//! What the inspector's history lacks for two kinds of edit, whose undoing or redoing would lose work.

use godot::classes::EditorUndoRedoManager;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

use crate::staging::loader::editable;

/// The inspector calls it with its history, an object, the property that is about to change, and the
/// new value.
pub(super) fn hook() -> Callable {
    Callable::from_fn("complete_history", |arguments| {
        let [history, edited, property, value] = arguments else { return };
        let Ok(mut history) = history.try_to::<Gd<EditorUndoRedoManager>>() else { return };
        let Ok(edited) = edited.try_to::<Gd<Object>>() else { return };
        match (&*edited.get_class().to_string(), &*property.to_string()) {
            ("FightCameraSettings" | "HeadLookSettings", "preset") => keep(&mut history, &edited),
            // Each redo would take another copy of the file, and the later edits are to the first.
            ("FightCamera3D", property @ ("stage" | "shots")) => {
                if let Some(copy) = editable::<Resource>(value) {
                    history.add_do_property(&edited, property, &copy.to_variant());
                }
            }
            _ => {}
        }
    })
}

/// An undo would put back only the former preset's name, and not what had been tuned.
fn keep(history: &mut Gd<EditorUndoRedoManager>, settings: &Gd<Object>) {
    for property in settings.get_property_list().iter_shared() {
        let name = StringName::from(&property.get_or_nil("name").stringify());
        let usage: PropertyUsageFlags = property.get_or_nil("usage").to();
        if usage.is_set(PropertyUsageFlags::STORAGE) {
            history.add_undo_property(settings, &name, &settings.get(&name));
        }
    }
}
