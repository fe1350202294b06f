//! Where the face is of anyone who is looked at or filmed, with or without a [`HeadLook`].

use bevy::ecs::entity_disabling::Disabled;
use bevy::ecs::system::SystemParam;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use rig_head::PuppetRig;

use super::find::{Known, Loading, recall};
use super::hints::Surfaces;
use super::outline::{Hierarchy, ModelNode, Outline, RestPose};
use super::{Gaze, HeadLook, HeadSystems, LookTarget, PointOfInterest};
use crate::meshes::{lineage, wearer};

/// Where the head of a [`HeadLook`] is. It comes and goes with the [`Gaze`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, PartialEq)]
// Saved scenes know it by this path.
#[type_path = "rig_bevy::head::gaze"]
#[non_exhaustive]
pub struct FoundHead {
    /// The head joint.
    #[entities]
    pub joint: Entity,
    /// The point that the character looks from, in that joint's space.
    pub eye_local: Vec3,
    /// The way that its face points, in that joint's space.
    pub forward_local: Vec3,
}

impl FoundHead {
    /// The point that it looks from, given where its joint is.
    #[must_use]
    pub fn eye(&self, joint: &GlobalTransform) -> Vec3 {
        joint.transform_point(self.eye_local)
    }

    /// The unit direction that its face points, given where its joint is.
    #[must_use]
    pub fn forward(&self, joint: &GlobalTransform) -> Vec3 {
        joint.affine().transform_vector3(self.forward_local).normalize_or(Vec3::Z)
    }

    pub(super) fn of(outline: &Outline, puppet: &PuppetRig) -> Self {
        let rig = puppet.rig();
        Self {
            joint: outline.entity(puppet.head()),
            eye_local: rig.eye_point_local_xyz().into(),
            forward_local: rig.forward_local_xyz().into(),
        }
    }
}

/// The head of an entity that has no [`FoundHead`] of its own, if it stands for a character.
#[derive(Component)]
#[component(storage = "SparseSet")]
pub(crate) struct Portrait(Option<FoundHead>);

#[derive(SystemParam)]
pub(crate) struct Faces<'w, 's> {
    heads: Query<'w, 's, &'static FoundHead>,
    portraits: Query<'w, 's, &'static Portrait>,
}

impl Faces<'_, '_> {
    pub(crate) fn of(&self, entity: Entity) -> Option<FoundHead> {
        self.heads.get(entity).ok().copied().or_else(|| self.portraits.get(entity).ok()?.0)
    }
}

/// What both the heads and the camera need, to know a character's face.
pub(crate) struct FacesPlugin;

impl FacesPlugin {
    pub(crate) fn add_to(app: &mut App) {
        if !app.is_plugin_added::<Self>() {
            app.add_plugins(Self);
        }
    }
}

impl Plugin for FacesPlugin {
    fn build(&self, app: &mut App) {
        self.finish(app);
        let systems = (forget_stale, portray).chain().after(super::find::find);
        app.register_type::<(FoundHead, ModelNode, RestPose)>()
            .add_observer(|ready: On<WorldInstanceReady>, mut above: Above| {
                above.forget(ready.entity)
            })
            .add_observer(
                |new: On<Insert, FoundHead>, heads: Query<&FoundHead>, mut above: Above| {
                    heads.get(new.entity).into_iter().for_each(|head| above.forget(head.joint));
                },
            )
            .add_systems(PostUpdate, systems.in_set(HeadSystems::Find));
    }

    #[cfg(feature = "gltf")]
    fn finish(&self, app: &mut App) {
        super::gltf::register(app);
    }
}

#[derive(SystemParam)]
struct Above<'w, 's> {
    parents: Query<'w, 's, &'static ChildOf, Allow<Disabled>>,
    portraits: Query<'w, 's, (), (With<Portrait>, Allow<Disabled>)>,
    commands: Commands<'w, 's>,
}

impl Above<'_, '_> {
    /// Has `entity` and its ancestors looked into again.
    fn forget(&mut self, entity: Entity) {
        let above = std::iter::once(entity).chain(self.parents.iter_ancestors(entity));
        for entity in above.filter(|&it| self.portraits.contains(it)) {
            self.commands.entity(entity).try_remove::<Portrait>();
        }
    }
}

fn forget_stale(
    portraits: Query<(Entity, &Portrait, Option<Ref<Children>>)>,
    joints: Query<(), (With<Transform>, Allow<Disabled>)>,
    mut commands: Commands,
) {
    for (entity, portrait, children) in &portraits {
        let has_grown = children.is_some_and(|it| it.is_changed());
        if portrait.0.map_or(has_grown, |head| !joints.contains(head.joint)) {
            commands.entity(entity).try_remove::<Portrait>();
        }
    }
}

#[derive(SystemParam)]
struct Kin<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    surfaces: Surfaces<'w, 's>,
    parents: Query<'w, 's, &'static ChildOf>,
    skins: Query<'w, 's, &'static SkinnedMesh>,
    nodes: Query<'w, 's, (), With<ModelNode>>,
    lookers: Query<'w, 's, (&'static FoundHead, &'static Gaze)>,
    known: Local<'s, Known>,
}

impl Kin<'_, '_> {
    fn head(&mut self, entity: Entity) -> Option<FoundHead> {
        let parent = |it| self.parents.get(it).ok().map(ChildOf::parent);
        let is_below = |it, top| lineage(it, parent).any(|above| above == top);
        let above = || lineage(entity, parent).filter_map(|it| self.lookers.get(it).ok());
        let skin = self.hierarchy.parts(entity).find_map(|it| Some((it, self.skins.get(it).ok()?)));
        // A hand or a chest is looked at where it is.
        let is_part =
            self.nodes.contains(entity) || above().any(|it| it.1.joints.contains(&entity));
        if is_part && skin.is_none() {
            return None;
        }
        let top = skin.and_then(|(mesh, skin)| wearer(mesh, &skin.joints, parent));
        let top = top.filter(|&top| is_below(entity, top)).unwrap_or(entity);
        if let Some((head, _)) = above().find(|(head, _)| is_below(head.joint, top)) {
            return Some(*head);
        }

        let outline = self.hierarchy.outline(top).ok().filter(|it| !it.skeleton.is_empty());
        let detected = outline.and_then(|outline| {
            let rig = recall(&mut self.known, &outline, &self.surfaces, &default(), |_| {})?;
            // A guess beats a character's feet, and not a crate's origin.
            let has_skin = outline.meshes.iter().any(|held| self.skins.contains(held.entity));
            (has_skin || rig.rig().doubt().is_none_or(|doubt| !doubt.head))
                .then(|| FoundHead::of(&outline, &rig))
        });
        detected.or_else(|| {
            self.hierarchy.parts(top).find_map(|it| Some(*self.lookers.get(it).ok()?.0))
        })
    }
}

fn portray(
    (looks, interests): (Query<(&HeadLook, Option<&Gaze>)>, Query<Entity, With<PointOfInterest>>),
    #[cfg(feature = "fight")] cameras: Query<&crate::FightCamera>,
    unknown: Query<
        (),
        (Or<(With<Children>, With<SkinnedMesh>)>, Without<FoundHead>, Without<Portrait>),
    >,
    (mut kin, loading): (Kin, Loading),
    mut commands: Commands,
) {
    let targets =
        looks.iter().flat_map(|(look, gaze)| [Some(look.target), gaze.and_then(Gaze::followed)]);
    let wanted = targets.flatten().filter_map(LookTarget::entity).chain(&interests);
    #[cfg(feature = "fight")]
    let wanted = wanted.chain(cameras.iter().flat_map(|camera| camera.fighters));
    let wanted: bevy::ecs::entity::EntityHashSet =
        wanted.filter(|&it| unknown.contains(it)).collect();
    for entity in wanted {
        if !kin.hierarchy.parts(entity).any(|part| loading.awaits_scene(part)) {
            commands.entity(entity).try_insert(Portrait(kin.head(entity)));
        }
    }
}
