//! A model file's names, which Godot's importers change.

use godot::classes::Skeleton3D;
use godot::prelude::*;

/// Whether `wanted` is a name that an importer turns into `found`. They put `_` for these signs.
pub(crate) fn is_same(found: &str, wanted: &str) -> bool {
    let plain = |sign| if ".:@/\"%".contains(sign) { '_' } else { sign };
    found.chars().map(plain).eq(wanted.chars().map(plain))
}

/// The bone that has this name, or had it in its file. One that shared it has been given a number.
pub(crate) fn bone(skeleton: &Skeleton3D, wanted: &str) -> Option<i32> {
    let find = |fits: &dyn Fn(&str) -> bool| {
        (0..skeleton.get_bone_count()).find(|&bone| fits(&skeleton.get_bone_name(bone).to_string()))
    };
    let is_numbered = |found: &str| {
        found.rsplit_once('_').is_some_and(|(stem, n)| n == "2" && is_same(stem, wanted))
    };
    (Some(skeleton.find_bone(wanted)).filter(|&bone| bone >= 0))
        .or_else(|| find(&|found| is_same(found, wanted)))
        .or_else(|| find(&is_numbered))
}

/// A number for a node in the tree that is the same in each run, and on each machine.
pub(crate) fn number(node: &Node) -> u32 {
    GString::from(&node.get_path()).hash_u32()
}
