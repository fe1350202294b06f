//! Where everything that is looked at is, found once a frame for all heads.

use bevy::camera::RenderTarget;
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rig_head::{Interest, Target};

use super::{FoundHead, Gaze, HeadLook, LookTarget, PointOfInterest};
use crate::fault::Faults;

#[derive(Resource, Default)]
pub(super) struct Sights {
    camera: Target,
    entities: EntityHashMap<Target>,
    interests: Vec<Sight>,
}

struct Sight {
    entity: Entity,
    /// The character that it is on or in.
    owner: Option<Entity>,
    interest: Interest,
}

/// What tells a head that its target is another, so that it switches with ease.
fn id_of(entity: Entity) -> u16 {
    entity.index_u32() as u16
}

impl Sights {
    /// Sets the target of the character `entity`, whose body is in place.
    pub(super) fn aim(&self, entity: Entity, look: &HeadLook, gaze: &mut Gaze, dt: f32) {
        gaze.interest = None;
        let target = match look.target {
            LookTarget::Camera => self.camera,
            LookTarget::Entity(other) => self.entities.get(&other).copied().unwrap_or(Target::NONE),
            LookTarget::Point(point) => Target::point(point),
            LookTarget::Direction(direction) => Target::direction(*direction),
            LookTarget::Interests => self.choose(entity, gaze, dt),
            LookTarget::Nothing => Target::NONE,
        };
        gaze.puppet.target = target.weight(look.weight);
    }

    fn choose(&self, entity: Entity, gaze: &mut Gaze, dt: f32) -> Target {
        let mut sights = self.interests.iter().filter(|sight| sight.owner != Some(entity));
        let interests: Vec<_> = sights.clone().map(|sight| sight.interest).collect();
        let Gaze { attention, config, rig, puppet, .. } = gaze;
        let target = attention.step(config, rig.rig(), puppet.body, &interests, dt);
        let chosen = sights.find(|sight| attention.chosen() == Some(id_of(sight.entity)));
        gaze.interest = chosen.map(|sight| sight.entity);
        target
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

    sights.interests.clear();
    sights.interests.extend(interests.iter().filter_map(|(entity, point)| {
        let mut above = std::iter::once(entity).chain(parents.iter_ancestors(entity));
        let owner = above.find(|&entity| looks.contains(entity));
        let interest = Interest::new(id_of(entity), places.target(entity)?);
        Some(Sight { entity, owner, interest: interest.priority(point.priority) })
    }));
}
