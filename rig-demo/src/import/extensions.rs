//! Which extensions are understood, and what VRM adds.

use anyhow::{Result, bail};
use serde::Deserialize;
use serde_json::Value;

use super::Document;
use super::schema::{Id, Root};

const SUPPORTED: [&str; 10] = [
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_draco_mesh_compression",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_unlit",
    "KHR_mesh_quantization",
    "KHR_meshopt_compression",
    "KHR_texture_transform",
    "VRM",
    "VRMC_vrm",
];

/// An extension with one of these in its name changes only how a model looks.
const COSMETIC: [&str; 9] = [
    "_materials_",
    "_texture_",
    "_lights_",
    "_technique",
    "_xmp",
    "_instancing",
    "_animation_pointer",
    "_node_",
    "VRMC_",
];

/// Refuses a file that cannot be read without an unknown extension. Otherwise gives a warning that
/// lists the ones that are ignored, if there are any.
pub(super) fn check(root: &Root) -> Result<Option<String>> {
    let is_unknown = |name: &&String| !SUPPORTED.contains(&name.as_str());
    let is_vital = |name: &&String| !COSMETIC.iter().any(|mark| name.contains(mark));
    if let Some(name) = root.extensions_required.iter().filter(is_unknown).find(is_vital) {
        bail!("it requires the extension {name:?}, which is not supported");
    }
    let listed = root.extensions_used.iter().chain(&root.extensions_required);
    let mut ignored: Vec<_> = listed.filter(is_unknown).map(String::as_str).collect();
    ignored.sort_unstable();
    ignored.dedup();
    Ok((!ignored.is_empty()).then(|| format!("extensions ignored: {}", ignored.join(", "))))
}

/// A VRM file's bones as name and node, and the way that its version makes characters face.
pub(super) fn humanoid(document: &Document<'_>) -> (Vec<(String, usize)>, Option<[f32; 3]>) {
    let (vrm, facing) = match (&document.root.extensions.vrm1, &document.root.extensions.vrm0) {
        (Some(vrm), _) => (vrm, [0.0, 0.0, 1.0]),
        (None, Some(vrm)) => (vrm, [0.0, 0.0, -1.0]),
        (None, None) => return (Vec::new(), None),
    };
    // 1.0 keys the bones by name; 0.x lists them.
    let entries: Vec<(&str, &Value)> = match &vrm.humanoid["humanBones"] {
        Value::Object(map) => map.iter().map(|(name, bone)| (name.as_str(), bone)).collect(),
        Value::Array(list) => list.iter().filter_map(|b| Some((b["bone"].as_str()?, b))).collect(),
        _ => Vec::new(),
    };
    let mut bones = Vec::new();
    for (name, bone) in entries {
        let id = Id::deserialize(&bone["node"]).map_err(anyhow::Error::from);
        match id.and_then(|id| id.optional(document.root.nodes.len(), "node")) {
            Ok(node) => bones.extend(node.map(|node| (name.to_owned(), node))),
            Err(error) => document.warn(format!("VRM bone {name:?} is ignored: {error}")),
        }
    }
    (bones, Some(facing))
}
