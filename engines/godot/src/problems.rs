//! What is wrong with a node: a warning in the editor, and one line in a game's log.

use std::collections::BTreeMap;

use godot::classes::Engine;
use godot::prelude::*;

pub(crate) fn is_editor() -> bool {
    Engine::singleton().is_editor_hint()
}

/// A node's class and path, for a message.
pub(crate) fn describe(node: &Node) -> String {
    let place = if node.is_inside_tree() {
        node.get_path().to_string()
    } else {
        node.get_name().to_string()
    };
    format!("{} {place}", node.get_class())
}

pub(crate) fn warn(node: &Node, message: impl std::fmt::Display) {
    godot_warn!("{}: {message}", describe(node));
}

/// The latest problem with each of a node's properties.
#[derive(Default)]
pub(crate) struct Problems {
    current: BTreeMap<&'static str, String>,
    untold: Vec<String>,
    has_changed: bool,
}

impl Problems {
    pub(crate) fn set(&mut self, property: &'static str, problem: Option<String>) {
        if self.current.get(property) == problem.as_ref() {
            return;
        }
        self.has_changed = true;
        self.current.remove(property);
        if let Some(problem) = problem {
            self.untold.push(problem.clone());
            self.current.insert(property, problem);
        }
    }

    /// The value, or else a problem.
    pub(crate) fn check<T>(
        &mut self,
        property: &'static str,
        result: Result<T, String>,
    ) -> Option<T> {
        self.set(property, result.as_ref().err().cloned());
        result.ok()
    }

    /// Tells of those that are new.
    pub(crate) fn tell(&mut self, node: impl FnOnce() -> Gd<Node>) {
        if !std::mem::take(&mut self.has_changed) {
            return;
        }
        let (mut node, untold) = (node(), std::mem::take(&mut self.untold));
        if is_editor() {
            node.call_deferred("update_configuration_warnings", &[]);
        } else {
            untold.iter().for_each(|problem| warn(&node, problem));
        }
    }

    pub(crate) fn list(&self) -> PackedStringArray {
        self.current.values().map(GString::from).collect()
    }
}
