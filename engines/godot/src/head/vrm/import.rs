//! Keeps a VRM's data as Godot imports it.

use std::cell::Cell;

use godot::classes::{GltfDocument, GltfState, IGltfDocumentExtension, Json, Skeleton3D};
use godot::global::Error;
use godot::prelude::*;
use serde_json::{Map, Value};

use super::META;
use crate::link::{Link, within};

/// The extension's name in VRM 0.x, and in 1.0.
const EXTENSIONS: [&str; 2] = ["VRM", "VRMC_vrm"];

thread_local! {
    static REGISTERED: Cell<Link> = Cell::default();
}

pub(crate) fn register() {
    let keeper = RigVrmKeeper::new_gd();
    GltfDocument::register_gltf_document_extension(&keeper);
    REGISTERED.set(Link::of(&keeper));
}

pub(crate) fn unregister() {
    if let Some(keeper) = REGISTERED.take().get::<RigVrmKeeper>() {
        GltfDocument::unregister_gltf_document_extension(&keeper);
    }
}

#[derive(GodotClass)]
#[class(init, tool, internal, base = GltfDocumentExtension)]
struct RigVrmKeeper;

#[godot_api]
impl IGltfDocumentExtension for RigVrmKeeper {
    fn import_preflight(&mut self, _: Option<Gd<GltfState>>, used: PackedStringArray) -> Error {
        let is_vrm = used.as_slice().iter().any(|name| EXTENSIONS.iter().any(|it| name == it));
        if is_vrm { Error::OK } else { Error::ERR_SKIP }
    }

    fn import_post(&mut self, state: Option<Gd<GltfState>>, root: Option<Gd<Node>>) -> Error {
        let Some((state, root)) = state.zip(root) else { return Error::OK };
        let Some(json) = outline(&state.get_json()) else { return Error::OK };
        let nodes = state.get_nodes();
        let names: PackedStringArray = nodes.iter_shared().map(|node| node.get_name()).collect();
        let skeletons = within::<Skeleton3D>(&root).into_iter();
        if let Some(mut skeleton) = skeletons.max_by_key(|it| it.get_bone_count()) {
            let bones = names.as_slice().iter().map(|name| skeleton.find_bone(name));
            let kept = vdict! {
                "json" => json,
                "names" => &names,
                "bones" => &bones.collect::<PackedInt32Array>(),
                "bone_count" => skeleton.get_bone_count(),
            };
            skeleton.set_meta(META, &kept.to_variant());
        }
        Error::OK
    }
}

/// The parts of a file that tell of its nodes and its face.
fn outline(file: &VarDictionary) -> Option<String> {
    let text = Json::stringify_ex(&file.to_variant()).full_precision(true).done();
    let mut file: Value = serde_json::from_str(&text.to_string()).ok()?;
    keep(&mut file, &["asset", "scene", "scenes", "nodes", "meshes", "extensions"]);
    let extensions = file.get_mut("extensions")?;
    keep(extensions, &EXTENSIONS);
    for vrm in extensions.as_object_mut().into_iter().flat_map(Map::values_mut) {
        keep(vrm, &["humanoid", "lookAt", "expressions", "firstPerson", "blendShapeMaster"]);
    }
    restore_integers(&mut file);
    Some(file.to_string())
}

fn keep(object: &mut Value, keys: &[&str]) {
    if let Value::Object(object) = object {
        object.retain(|key, _| keys.contains(&key.as_str()));
    }
}

/// Godot reads every number as a float.
fn restore_integers(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(restore_integers),
        Value::Object(items) => items.values_mut().for_each(restore_integers),
        _ => {
            if let Some(whole) = value.as_f64().filter(|it| it.fract() == 0.0 && it.abs() < 1e15) {
                *value = (whole as i64).into();
            }
        }
    }
}
