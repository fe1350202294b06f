//! Marks the nodes that Bevy's glTF loader spawns, with what it would otherwise drop.

use std::sync::Arc;

use bevy::asset::LoadContext;
use bevy::gltf::GltfLoaderSettings;
use bevy::gltf::extensions::{
    ErasedGltfExtensionHandler, GltfExtensionHandler, GltfExtensionHandlers,
};
use bevy::prelude::*;
use bevy::tasks::block_on;

use super::outline::{FaceHints, ModelNode};

#[derive(Clone, Default)]
struct MarkNodes {
    face: FaceHints,
}

#[derive(Resource)]
struct Registered;

/// Adds the handler, once, if the app loads glTF.
pub(super) fn register(app: &mut App) {
    let world = app.world_mut();
    if let Some(handlers) = world.get_resource::<GltfExtensionHandlers>()
        && !world.contains_resource::<Registered>()
    {
        block_on(handlers.0.write()).push(Box::new(MarkNodes::default()));
        world.insert_resource(Registered);
    }
}

impl GltfExtensionHandler for MarkNodes {
    fn dyn_clone(&self) -> Box<dyn ErasedGltfExtensionHandler> {
        Box::new(self.clone())
    }

    fn on_root(&mut self, file: &mut LoadContext<'_>, gltf: &::gltf::Gltf, _: &GltfLoaderSettings) {
        if ["VRM", "VRMC_vrm"].iter().all(|name| gltf.extension_value(name).is_none()) {
            return;
        }
        let read = || -> Result<_> {
            Ok(rig_gltf::Importer::default().read_outline(&serde_json::to_vec(gltf.as_json())?)?)
        };
        match read() {
            Ok(model) => {
                model.warnings.iter().for_each(|warning| warn!("{}: {warning}", file.path()));
                self.face.0 = Some(Arc::new(move |hints| model.add_face_hints(hints)));
            }
            Err(error) => warn!("{}: its VRM data is left out: {error}", file.path()),
        }
    }

    fn on_gltf_node(
        &mut self,
        _: &mut LoadContext<'_>,
        node: &::gltf::Node,
        entity: &mut EntityWorldMut,
    ) {
        let rest = entity.get::<Transform>().copied().unwrap_or_default();
        entity.insert(ModelNode { index: node.index(), rest, face: self.face.clone() });
    }
}
