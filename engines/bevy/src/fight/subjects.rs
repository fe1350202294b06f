//! From entities to what the camera frames.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use rig_fight::{PointName, Subject};

use super::{FightCamera, FightSetup, FightState};
use crate::fault::Faults;

/// The shape of a fighter, or of one of a camera's `others`: an upright capsule.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct FightSubject {
    /// Its height, with both caps. The entity's scale does not change it.
    pub height_m: f32,
    /// Its radius.
    pub radius_m: f32,
    /// How far above its feet the entity's origin is.
    pub origin_m: f32,
    /// From 0 (ignored) to 1 (kept wholly in view).
    pub weight: f32,
    /// The height of the floor beneath it, if the game knows. A climb is then never taken for a jump.
    pub ground_m: Option<f32>,
}

impl Default for FightSubject {
    fn default() -> Self {
        Self::capsule(1.8, 0.3)
    }
}

impl FightSubject {
    /// A capsule that stands on the entity's origin.
    #[must_use]
    pub fn capsule(height_m: f32, radius_m: f32) -> Self {
        Self { height_m, radius_m, origin_m: 0.0, weight: 1.0, ground_m: None }
    }

    /// A ball about the entity's origin, such as a projectile.
    #[must_use]
    pub fn sphere(radius_m: f32) -> Self {
        Self::capsule(2.0 * radius_m, radius_m).centered()
    }

    /// The same with the entity's origin in its middle, as a physics body has it.
    #[must_use]
    pub fn centered(self) -> Self {
        Self { origin_m: 0.5 * self.height_m, ..self }
    }

    /// The same with this weight.
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    fn at(&self, origin: Vec3) -> Subject {
        let feet = origin - Vec3::Y * self.origin_m;
        let subject = Subject::capsule(feet, self.height_m, self.radius_m).weight(self.weight);
        self.ground_m.map_or(subject, |ground_m| subject.ground(ground_m))
    }
}

/// What a camera saw at its last step.
#[derive(Component, Clone, Debug, Default)]
pub(crate) struct Watched {
    pub(crate) subjects: Vec<Subject>,
    pub(crate) fighters: [Vec3; 2],
    /// For shots to follow: a fighter's index, a name and a position.
    pub(super) points: Vec<(usize, PointName, Vec3)>,
    /// The last shape that its viewport had. A minimised window has none.
    pub(super) aspect: Option<f32>,
}

/// Positions come from `Transform`s, as `GlobalTransform`s are a frame old during a tick.
#[derive(SystemParam)]
pub(super) struct Bodies<'w, 's> {
    places: TransformHelper<'w, 's>,
    shapes: Query<'w, 's, &'static FightSubject>,
    children: Query<'w, 's, &'static Children>,
    names: Query<'w, 's, &'static Name>,
    #[cfg(feature = "head")]
    heads: Query<'w, 's, &'static crate::FoundHead>,
}

impl Bodies<'_, '_> {
    fn origin(&self, entity: Entity) -> Option<Vec3> {
        Some(self.places.compute_global_transform(entity).ok()?.translation())
    }

    fn subject(&self, entity: Entity) -> Option<Subject> {
        Some(self.shapes.get(entity).copied().unwrap_or_default().at(self.origin(entity)?))
    }

    /// The descendant of this name. `face` is also the eyes of a head that has been found.
    fn point(&self, fighter: Entity, name: &str) -> Option<Vec3> {
        let parts = || std::iter::once(fighter).chain(self.children.iter_descendants(fighter));
        #[cfg(feature = "head")]
        if name == "face"
            && let Some(head) = parts().find_map(|part| self.heads.get(part).ok())
        {
            return Some(head.eye(&self.places.compute_global_transform(head.joint).ok()?));
        }
        self.origin(parts().find(|&part| self.names.get(part).is_ok_and(|it| it.as_str() == name))?)
    }
}

pub(super) fn watch(
    mut cameras: Query<(Entity, &FightCamera, &Camera, &FightSetup, &FightState, &mut Watched)>,
    bodies: Bodies,
    mut faults: Faults,
) {
    for (entity, camera, lens, setup, state, mut watched) in &mut cameras {
        let size = lens.physical_viewport_size().filter(|size| size.min_element() > 0);
        watched.aspect = size.map(|size| size.x as f32 / size.y as f32).or(watched.aspect);

        let [p1, p2] = camera.fighters.map(|fighter| bodies.origin(fighter));
        watched.fighters = [p1.or(p2), p2.or(p1)].map(Option::unwrap_or_default);
        let players = camera.fighters.map(|fighter| bodies.subject(fighter));
        watched.subjects.clear();
        watched.subjects.extend(Subject::players(players));
        watched.points.clear();
        let names = state.camera.current_shot().map(|_| setup.shots().point_names());
        for (index, fighter) in camera.fighters.into_iter().enumerate() {
            if players[index].is_none() {
                let who = format!("its player {}, entity {fighter},", index + 1);
                let message = format!("{who} is despawned or has no Transform, so is not filmed");
                faults.raise(entity, message);
            }
            for &name in names.iter().flatten() {
                watched
                    .points
                    .extend(bodies.point(fighter, name.as_str()).map(|at| (index, name, at)));
            }
        }
        watched.subjects.extend(camera.others.iter().filter_map(|&other| bodies.subject(other)));
    }
}
