//! From entities to what the camera frames.

use bevy::camera::SubCameraView;
use bevy::prelude::*;
use rig_fight::{PointName, ShotPoint, Subject};

use super::body::{Bodies, Body};
use super::clock::{Clock, Tick};
use super::{FightCamera, FightSetup, FightState};
use crate::fault::Faults;

/// The shape of a fighter, or of one of a camera's `others`: an upright capsule.
///
/// If the entity has a skeleton, the capsule goes with that through root motion and ragdolls.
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

    fn person(height_m: f32) -> Self {
        let usual = Self::default();
        Self::capsule(height_m, usual.radius_m * (height_m / usual.height_m))
    }

    fn at(&self, origin: Vec3) -> Subject {
        let feet = origin - Vec3::Y * self.origin_m;
        let subject = Subject::capsule(feet, self.height_m, self.radius_m).weight(self.weight);
        self.ground_m.map_or(subject, |ground_m| subject.ground(ground_m))
    }
}

/// What a camera saw at its last step.
#[derive(Component, Clone, Debug)]
pub(crate) struct Watched {
    pub(crate) subjects: Vec<Subject>,
    /// The players where their entities are, whatever their bodies do.
    pub(super) placed: [Subject; 2],
    /// The players' first, and then the others'.
    pub(super) bodies: Vec<Body>,
    /// For shots to follow: a fighter's index, a name and a position.
    points: Vec<(usize, PointName, Vec3)>,
    /// The last shape that its picture had. A minimised window has none.
    pub(super) aspect: Option<f32>,
    /// The part of its view that it draws, if the fight has to be fitted into that.
    pub(super) part: Option<SubCameraView>,
}

impl Default for Watched {
    fn default() -> Self {
        let (subjects, bodies, points, aspect, part) = default();
        Self { subjects, placed: Subject::players([None; 2]), bodies, points, aspect, part }
    }
}

impl Watched {
    pub(super) fn points(&self) -> Vec<ShotPoint<'_>> {
        self.points.iter().map(|(who, name, at)| ShotPoint::new(*who, name.as_str(), *at)).collect()
    }
}

/// Cameras that film one fight through different parts of one view are tiles of a single picture.
pub(super) fn measure(
    mut cameras: Query<(&FightCamera, &Camera, &mut Watched)>,
    all: Query<(&FightCamera, &Camera)>,
) {
    for (camera, lens, mut watched) in &mut cameras {
        let part = lens.sub_camera_view.filter(|it| it.size.min(it.full_size).min_element() > 0);
        let is_tile = all.iter().any(|(other, its)| {
            let parts = its.sub_camera_view.zip(part).filter(|_| other.fighters == camera.fighters);
            parts.is_some_and(|(its, ours)| its.full_size == ours.full_size && its != ours)
        });
        let size = part.map(|part| if is_tile { part.full_size } else { part.size });
        let size = size.or(lens.physical_viewport_size()).filter(|size| size.min_element() > 0);
        watched.aspect = size.map(|size| size.x as f32 / size.y as f32).or(watched.aspect);
        watched.part = part.filter(|_| !is_tile);
    }
}

pub(super) fn watch(
    mut cameras: Query<(Entity, &mut FightCamera, &FightSetup, &FightState, &mut Watched)>,
    (bodies, shapes): (Bodies, Query<&FightSubject>),
    clock: Res<Clock>,
    mut faults: Faults,
) {
    for (entity, mut camera, setup, state, watched) in &mut cameras {
        let watched = watched.into_inner();
        let mut known = std::mem::take(&mut watched.bodies);
        for &subject in camera.fighters.iter().chain(&camera.others) {
            let place = known.iter().position(|body| body.subject == subject);
            watched.bodies.push(bodies.find(subject, place.map(|place| known.swap_remove(place))));
        }
        let (players, others) = watched.bodies.split_at(2);

        watched.points.clear();
        let names = state.operator(setup).needs_points().then(|| setup.shots().point_names());
        for name in names.into_iter().flatten() {
            let found = players.iter().map(|body| bodies.point(body, name.as_str())).enumerate();
            watched.points.extend(found.filter_map(|(index, at)| Some((index, name, at?))));
        }
        // In slow motion, what the subjects do between ticks is left for the next one.
        if matches!(clock.tick, Tick::Lost { is_stopped: false, .. })
            && !watched.subjects.is_empty()
        {
            continue;
        }

        let usual = FightSubject::person(setup.rules().settings().fighter_height_m);
        let placed = |body: &Body| {
            let shape = shapes.get(body.subject).copied().unwrap_or(usual);
            Some(shape.at(bodies.origin(body.subject)?))
        };
        let carried = |body: &Body| {
            placed(body).map(|it| bodies.trunk(body).map_or(it, |trunk| it.carried_to(trunk)))
        };
        watched.placed = Subject::players([0, 1].map(|index| placed(&players[index])));
        let found = [0, 1].map(|index| carried(&players[index]));
        for index in (0..2).filter(|&index| found[index].is_none()) {
            let who = format!("its player {}, entity {},", index + 1, camera.fighters[index]);
            let cause = "is despawned, is disabled or has no Transform";
            faults.raise(entity, format_args!("{who} {cause}, so is not filmed"));
        }
        let [p1, p2] = Subject::players(found);
        watched.subjects.clear();
        watched.subjects.extend([p1.id(0), p2.id(1)]);
        for (other, subject) in others.iter().filter_map(|it| Some((it.subject, carried(it)?))) {
            let exists = |it| bodies.origin(it).is_some();
            let id = camera.joined.id(other).unwrap_or_else(|| camera.joined.add(other, exists));
            watched.subjects.push(subject.id(id));
        }
    }
}
