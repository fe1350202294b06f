//! What an entity's place in the hierarchy, and its material, say of it as scenery.

use bevy::ecs::entity::EntityHashSet;
use bevy::math::Affine3A;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;

use super::{NotScenery, SolidScenery};
use crate::meshes;

fn parent(world: &World) -> impl Fn(Entity) -> Option<Entity> + Clone {
    |entity| world.get::<ChildOf>(entity).map(ChildOf::parent)
}

fn lineage(world: &World, entity: Entity) -> impl Iterator<Item = Entity> + Clone {
    meshes::lineage(entity, parent(world))
}

/// `entity` and its descendants.
pub(super) fn family(world: &World, entity: Entity) -> Vec<Entity> {
    let (mut family, mut done) = (vec![entity], 0);
    while let Some(&next) = family.get(done) {
        family.extend(world.get::<Children>(next).into_iter().flatten());
        done += 1;
    }
    family
}

/// What an entity inherits.
pub(super) struct Heritage {
    /// From `Transform`s, as a `GlobalTransform` is a frame old, and at first is not set at all.
    pub(super) place: Affine3A,
    pub(super) is_visible: bool,
    pub(super) is_solid: bool,
}

impl Heritage {
    /// `None` for what is [`NotScenery`], hangs from one of the `spared`, or is skinned to one.
    pub(super) fn of(world: &World, entity: Entity, spared: &EntityHashSet) -> Option<Self> {
        let joint = world.get::<SkinnedMesh>(entity).and_then(|skin| skin.joints.first());
        if joint.is_some_and(|&joint| lineage(world, joint).any(|it| spared.contains(&it))) {
            return None;
        }
        let (mut place, mut is_visible, mut is_solid) = (Affine3A::IDENTITY, None, false);
        for above in lineage(world, entity) {
            let above = world.get_entity(above).ok()?;
            if spared.contains(&above.id()) || above.contains::<NotScenery>() {
                return None;
            }
            place = above.get().map_or(place, |it: &Transform| it.compute_affine() * place);
            let own = above.get::<Visibility>().filter(|&&it| it != Visibility::Inherited);
            is_visible = is_visible.or(own.map(|&it| it == Visibility::Visible));
            is_solid |= above.contains::<SolidScenery>();
        }
        place.is_finite().then_some(Self { place, is_visible: is_visible != Some(false), is_solid })
    }
}

/// What fades as one with a skinned mesh: the entity above its whole character, unless other
/// things hang from that too.
pub(super) fn character(world: &World, mesh: Entity, skin: &SkinnedMesh) -> Entity {
    let is_its_own = |part: Entity| {
        let joint = world.get::<SkinnedMesh>(part).and_then(|it| it.joints.first());
        lineage(world, *joint.unwrap_or(&part)).any(|it| skin.joints.contains(&it))
    };
    let has_no_other = |&top: &Entity| {
        family(world, top).into_iter().all(|it| world.get::<Mesh3d>(it).is_none() || is_its_own(it))
    };
    meshes::wearer(mesh, &skin.joints, parent(world)).filter(has_no_other).unwrap_or(mesh)
}

/// The sides of its triangles that a mesh shows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sides {
    Neither,
    Front,
    Both,
}

#[cfg(not(feature = "fader"))]
pub(super) fn sides(_: &World, _: Entity) -> Sides {
    Sides::Both
}

#[cfg(feature = "fader")]
pub(super) fn sides(world: &World, mesh: Entity) -> Sides {
    use bevy::render::render_resource::Face;
    let Some(materials) = world.get_resource::<Assets<StandardMaterial>>() else {
        return Sides::Both;
    };
    let handle = crate::fight::fader::own_material::<StandardMaterial>(world, mesh);
    match handle.and_then(|handle| materials.get(handle)) {
        Some(it) if it.alpha_mode != AlphaMode::Opaque && it.base_color.alpha() == 0.0 => {
            Sides::Neither
        }
        Some(it) if it.cull_mode == Some(Face::Back) => Sides::Front,
        None if handle.is_none() && material_type(world, mesh).is_none() => Sides::Neither,
        _ => Sides::Both,
    }
}

/// The name of the type of a mesh's material, whatever that is.
#[cfg(feature = "fader")]
pub(crate) fn material_type(world: &World, mesh: Entity) -> Option<&'static str> {
    let types = world.get_resource::<AppTypeRegistry>()?.read();
    let mut names = world.inspect_entity(mesh).ok()?.filter_map(|component| {
        Some(types.get_type_info(component.type_id()?)?.type_path_table().short_path())
    });
    names.find_map(|name| name.strip_prefix("MeshMaterial3d<")?.strip_suffix('>'))
}
