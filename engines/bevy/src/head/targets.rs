//! Where everything that is looked at is, found once a frame for all heads.

use bevy::camera::RenderTarget;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use rig_head::{Interest, Interests, Target};

use super::{FoundHead, Gaze, HeadLook, LookTarget, PointOfInterest};
use crate::fault::Faults;

#[derive(Resource, Default)]
pub(super) struct Sights {
    camera: Target,
    entities: EntityHashMap<Target>,
    interests: Interests,
    /// The entity of each interest's id.
    interesting: HashMap<u16, Entity>,
}

/// What tells a head that its target is another, so that it switches with ease.
fn id_of(entity: Entity) -> u16 {
    entity.index_u32() as u16
}

impl Sights {
    /// Sets the target of the character `entity`, whose body and pose are in place.
    pub(super) fn aim(&self, entity: Entity, look: &HeadLook, gaze: &mut Gaze) {
        let driver = &mut gaze.driver;
        driver.set_id(id_of(entity));
        driver.set_weight(look.weight);
        match look.target {
            LookTarget::Camera => driver.look_at(self.camera),
            LookTarget::Entity(other) => {
                driver.look_at(self.entities.get(&other).copied().unwrap_or(Target::NONE))
            }
            LookTarget::Point(point) => driver.look_at(Target::point(point)),
            LookTarget::Direction(direction) => driver.look_at(Target::direction(*direction)),
            LookTarget::Interests => driver.look_among(&self.interests),
            LookTarget::Nothing => driver.look_at(Target::NONE),
        }
        gaze.interest = driver.interest().and_then(|id| self.interesting.get(&id).copied());
    }
}

/// Positions come from `Transform`s, as `GlobalTransform`s are a frame old until propagation.
#[derive(SystemParam)]
pub(super) struct Places<'w, 's> {
    places: TransformHelper<'w, 's>,
    cameras: Query<'w, 's, (Entity, &'static Camera, &'static RenderTarget), With<Camera3d>>,
    heads: Query<'w, 's, &'static FoundHead>,
}

impl Places<'_, '_> {
    fn target(&self, entity: Entity) -> Option<Target> {
        let place = |entity| self.places.compute_global_transform(entity).ok();
        let eye = self.heads.get(entity).ok().and_then(|head| Some(head.eye(&place(head.joint)?)));
        let own = place(entity)?;
        let target = match self.cameras.contains(entity) {
            true => Target::camera(own.translation(), -own.affine().z_axis),
            false => Target::point(eye.unwrap_or(own.translation())),
        };
        Some(target.id(id_of(entity)))
    }

    fn main_camera(&self) -> Option<Entity> {
        let active = self.cameras.iter().filter(|(_, camera, _)| camera.is_active);
        let ranked = active.map(|(entity, camera, target)| {
            (!matches!(target, RenderTarget::Window(_)), camera.order, entity.index_u32(), entity)
        });
        ranked.min().map(|(.., entity)| entity)
    }
}

pub(super) fn survey(
    looks: Query<(Entity, &HeadLook), With<Gaze>>,
    interests: Query<(Entity, &PointOfInterest)>,
    parents: Query<&ChildOf>,
    places: Places,
    mut sights: ResMut<Sights>,
    mut faults: Faults,
) {
    let camera = places.main_camera().and_then(|camera| places.target(camera));
    if camera.is_none() && looks.iter().any(|(_, look)| look.target == LookTarget::Camera) {
        faults.raise(None, "there is no active 3D camera, so heads that look at it let go");
    }
    sights.camera = camera.unwrap_or(Target::NONE);

    sights.entities.clear();
    for (looker, look) in &looks {
        let LookTarget::Entity(entity) = look.target else { continue };
        sights.entities.entry(entity).or_insert_with(|| {
            places.target(entity).unwrap_or_else(|| {
                faults.raise(looker, "what it looks at is despawned or has no Transform");
                Target::NONE
            })
        });
    }

    let Sights { interests: all, interesting, .. } = &mut *sights;
    interesting.clear();
    all.set(interests.iter().filter_map(|(entity, point)| {
        let mut above = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        let owner = above.find(|&entity| looks.contains(entity)).unwrap_or(entity);
        let interest = Interest::new(id_of(entity), places.target(entity)?);
        interesting.insert(id_of(entity), entity);
        Some(interest.priority(point.priority).owner(id_of(owner)))
    }));
}
