//! The scenery near one step's sweeps, gathered as they reach it.

use bevy::ecs::entity::EntityHashSet;
use bevy::math::bounding::{Aabb3d, BoundingVolume, IntersectsVolume, RayCast3d};
use bevy::mesh::skinning::SkinnedMesh;
use bevy::prelude::*;

use super::survey::{Survey, Thing, Viewer};
use super::sweeper::Kind;
use super::{Ball, Touch};
use crate::fight::body::Body;

/// A mesh or a collider that a ball may touch.
struct Candidate {
    entity: Entity,
    bounds: Option<Aabb3d>,
    /// It is looked into once a ball reaches its bounds.
    thing: Option<Option<Thing>>,
}

pub(super) struct Nearby<'a> {
    survey: &'a mut Survey,
    viewer: Viewer,
    /// Every mesh that reaches into this region is `known`, and is among the candidates.
    region: Option<Aabb3d>,
    known: EntityHashSet,
    candidates: Vec<Candidate>,
}

impl<'a> Nearby<'a> {
    pub(super) fn new(
        survey: &'a mut Survey,
        world: &World,
        camera: Entity,
        bodies: &[Body],
    ) -> Self {
        let parts = bodies.iter().flat_map(|body| body.joints.iter().chain([&body.subject]));
        let spared = parts.copied().chain([camera]).collect();
        let viewer = Viewer { layers: world.get(camera).cloned().unwrap_or_default(), spared };
        let nearby =
            Self { survey, viewer, region: None, known: default(), candidates: Vec::new() };
        #[cfg(feature = "avian")]
        let nearby = nearby.with_physics(world);
        nearby
    }

    #[cfg(feature = "avian")]
    fn with_physics(mut self, world: &World) -> Self {
        use super::{avian, drawn};
        avian::add_jointed(world, &mut self.viewer.spared);
        let solids = self.survey.solids(world).flat_map(|solid| drawn::family(world, solid));
        self.candidates.extend(solids.filter_map(|entity| {
            let (form, bounds) = avian::solid(world, entity)?;
            drawn::Heritage::of(world, entity, &self.viewer.spared)?;
            let thing = Some(Some(Thing { id: entity, kind: Kind::Solid, form }));
            Some(Candidate { entity, bounds: Some(bounds), thing })
        }));
        self
    }

    pub(super) fn sweep(
        &mut self,
        world: &World,
        kind: Kind,
        ball: &Ball,
        found: &mut impl FnMut(Touch),
    ) {
        let (way, radius) = (ball.direction * (0.5 * ball.distance_m), Vec3A::splat(ball.radius_m));
        self.gather(world, Aabb3d::new(ball.origin + way, way.abs()).grow(radius));

        let ray = RayCast3d::new(ball.origin, ball.direction, ball.distance_m);
        for Candidate { entity, bounds, thing } in &mut self.candidates {
            let reached = bounds.map_or(Some(0.0), |it| ray.aabb_intersection_at(&it.grow(radius)));
            // A fighter who is brushed by a passer-by does not stand on it.
            let is_brushed = || ball.is_dropped() && world.get::<SkinnedMesh>(*entity).is_some();
            if reached.is_some_and(|distance| distance > 0.0 || !is_brushed())
                && let Some(thing) =
                    thing.get_or_insert_with(|| self.survey.thing(world, *entity, &self.viewer))
                && thing.kind == kind
                && let Some(distance_m) = thing.form.sweep(kind, ball)
            {
                found(Touch::new(thing.id, distance_m));
            }
        }
    }

    fn gather(&mut self, world: &World, wanted: Aabb3d) {
        if self.region.is_some_and(|region| region.contains(&wanted)) {
            return;
        }
        // The next sweeps of a step go much the same way.
        let least = self.region.map_or(wanted, |region| region.merge(&wanted));
        let region =
            self.region.insert(least.grow(Vec3A::splat(0.5 * least.half_size().max_element())));
        for (entity, bounds) in self.survey.meshes(world) {
            if bounds.is_none_or(|it| it.intersects(region)) && self.known.insert(entity) {
                self.candidates.push(Candidate { entity, bounds, thing: None });
            }
        }
    }
}
