//! From the world's meshes to things that a ball can touch.

use bevy::camera::primitives::{Aabb, MeshAabb};
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::entity::EntityHashSet;
use bevy::math::bounding::Aabb3d;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use parry3d::shape::SharedShape;

use super::SolidScenery;
use super::drawn::{self, Heritage, Sides};
use super::form::{self, Form, world_bounds};
use super::sweeper::Kind;

/// A piece of scenery.
pub(super) struct Thing {
    /// What to fade.
    pub(super) id: Entity,
    pub(super) kind: Kind,
    pub(super) form: Form,
}

/// What sets one camera's scenery apart from another's.
pub(super) struct Viewer {
    pub(super) layers: RenderLayers,
    /// The camera, the subjects and their joints: nothing that hangs from these is scenery.
    pub(super) spared: EntityHashSet,
}

/// What all cameras share from step to step.
#[derive(Resource)]
pub(crate) struct Survey {
    meshes:
        QueryState<(Entity, &'static Mesh3d, Ref<'static, GlobalTransform>, Option<&'static Aabb>)>,
    solids: QueryState<Entity, With<SolidScenery>>,
    /// For meshes that Bevy keeps no bounds of.
    bounds: HashMap<AssetId<Mesh>, Option<Aabb>>,
    /// Each mesh's triangles, from the first time that a ball came near it.
    triangles: HashMap<AssetId<Mesh>, Option<SharedShape>>,
}

impl FromWorld for Survey {
    fn from_world(world: &mut World) -> Self {
        let (bounds, triangles) = default();
        Self { meshes: world.query(), solids: world.query_filtered(), bounds, triangles }
    }
}

fn asset(world: &World, id: AssetId<Mesh>) -> Option<&Mesh> {
    world.get_resource::<Assets<Mesh>>()?.get(id)
}

impl Survey {
    pub(super) fn has_meshes(&mut self, world: &World) -> bool {
        self.meshes.iter(world).next().is_some()
    }

    pub(super) fn solids(&mut self, world: &World) -> impl Iterator<Item = Entity> {
        self.solids.iter(world)
    }

    /// Every mesh, with its bounds in the world if they are known.
    pub(super) fn meshes(
        &mut self,
        world: &World,
    ) -> impl Iterator<Item = (Entity, Option<Aabb3d>)> {
        self.meshes.iter(world).map(|(entity, mesh, place, own)| {
            let measure = || asset(world, mesh.id())?.compute_aabb();
            let bounds =
                own.copied().or_else(|| *self.bounds.entry(mesh.id()).or_insert_with(measure));
            // One that has only just been spawned may be anywhere.
            let bounds =
                bounds.filter(|_| !place.is_added() || *place != GlobalTransform::IDENTITY);
            (entity, bounds.map(|bounds| world_bounds(&bounds, &place.affine())))
        })
    }

    /// What one of those is to `viewer`, if anything.
    pub(super) fn thing(
        &mut self,
        world: &World,
        entity: Entity,
        viewer: &Viewer,
    ) -> Option<Thing> {
        let Heritage { place, is_visible, is_solid } = Heritage::of(world, entity, &viewer.spared)?;
        let (sides, layers) = (drawn::sides(world, entity), world.get::<RenderLayers>(entity));
        let is_drawn = is_visible
            && sides != Sides::Neither
            && viewer.layers.intersects(layers.unwrap_or_default());
        let kind = if is_solid { Kind::Solid } else { is_drawn.then_some(Kind::Fading)? };

        let id = world.get::<Mesh3d>(entity)?.id();
        let bounds = world.get::<Aabb>(entity).copied().or_else(|| *self.bounds.get(&id)?);
        if let Some(skin) = world.get::<SkinnedMesh>(entity) {
            let form = Form::boxed(&bounds?, place)?;
            return Some(Thing { id: drawn::character(world, entity, skin), kind, form });
        }

        let readable =
            asset(world, id).filter(|it| it.try_attribute(Mesh::ATTRIBUTE_POSITION).is_ok());
        #[cfg(feature = "avian")]
        {
            use super::avian;
            if avian::is_sensor(world, entity) {
                return None;
            }
            let bounds = bounds.map(|bounds| world_bounds(&bounds, &place));
            if let Some(form) = avian::collider_of(world, entity, bounds, readable.is_some()) {
                return Some(Thing { id: entity, kind, form });
            }
        }
        let form = match readable {
            Some(mesh) => {
                let known = self.triangles.entry(id).or_insert_with(|| form::triangles(mesh));
                Form::Mesh { triangles: known.clone()?, place, is_one_sided: sides == Sides::Front }
            }
            None => Form::boxed(&bounds?, place)?,
        };
        Some(Thing { id: entity, kind, form })
    }
}

pub(crate) fn forget_changed_meshes(
    mut events: MessageReader<AssetEvent<Mesh>>,
    mut survey: ResMut<Survey>,
) {
    use AssetEvent::{Added, Modified, Removed, Unused};
    for event in events.read() {
        if let Added { id } | Modified { id } | Removed { id } | Unused { id } = event {
            survey.bounds.remove(id);
            survey.triangles.remove(id);
        }
    }
}
