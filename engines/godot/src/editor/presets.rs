//! Makes the choice of a preset undoable. By itself the inspector would put back only the former
//! preset's name, and settings that had been tuned would be lost.

use godot::classes::EditorUndoRedoManager;
use godot::prelude::*;
use godot::register::info::PropertyUsageFlags;

/// The inspector calls it with its history, an object and the property that is about to change.
pub(super) fn hook() -> Callable {
    Callable::from_fn("keep_settings", |arguments| {
        if let [history, settings, property, ..] = arguments
            && property.to_string() == "preset"
            && let (Ok(mut history), Ok(settings)) = (history.try_to(), settings.try_to())
        {
            keep(&mut history, &settings);
        }
    })
}

fn keep(history: &mut Gd<EditorUndoRedoManager>, settings: &Gd<Object>) {
    if !settings.is_class("FightCameraSettings") && !settings.is_class("HeadLookSettings") {
        return;
    }
    for property in settings.get_property_list().iter_shared() {
        let name = StringName::from(&property.get_or_nil("name").stringify());
        let usage: PropertyUsageFlags = property.get_or_nil("usage").to();
        if usage.is_set(PropertyUsageFlags::STORAGE) {
            history.add_undo_property(settings, &name, &settings.get(&name));
        }
    }
}
