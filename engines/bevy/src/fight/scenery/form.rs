//! Sweeping a ball against one thing, with parry.

use std::sync::LazyLock;

use bevy::camera::primitives::Aabb;
use bevy::math::Affine3A;
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use parry3d::math::Pose;
use parry3d::query::{Ray, RayCast, ShapeCastOptions, cast_shapes};
use parry3d::shape::{self, Shape, SharedShape, TriMesh, Triangle};

use super::Ball;
use super::sweeper::Kind;

/// A shape in the world.
pub(super) enum Form {
    /// Triangles, under any scale. If they are drawn on one side only, the other hides nothing.
    Mesh { triangles: SharedShape, place: Affine3A, is_one_sided: bool },
    #[cfg(feature = "avian")]
    Collider { shape: SharedShape, pose: Pose },
}

/// The triangles of `mesh`, unless it has none, or only the GPU has kept them.
pub(super) fn triangles(mesh: &Mesh) -> Option<SharedShape> {
    let (positions, indices) = crate::meshes::triangles(mesh)?;
    let points: Vec<_> = positions.iter().map(|&at| Vec3::from(at)).collect();
    let is_sound = |&at: &u32| points.get(at as usize).is_some_and(|it| it.is_finite());
    let corners = indices.as_chunks().0.iter().filter(|it| it.iter().all(is_sound));
    let corners = corners.copied().collect();
    TriMesh::new(points, corners).ok().map(SharedShape::new)
}

/// The box in the world about a box at `place`.
pub(super) fn world_bounds(local: &Aabb, place: &Affine3A) -> Aabb3d {
    Aabb3d::new(place.transform_point3a(local.center), place.matrix3.abs() * local.half_extents)
}

impl Form {
    /// The faces of a mesh's bounds, for one whose triangles are not known.
    pub(super) fn boxed(bounds: &Aabb, place: Affine3A) -> Option<Self> {
        static CUBE: LazyLock<Option<SharedShape>> =
            LazyLock::new(|| triangles(&Cuboid::from_length(2.0).into()));
        let size = Affine3A::from_scale(Vec3::from(bounds.half_extents).max(Vec3::splat(1e-3)));
        let place = place * Affine3A::from_translation(bounds.center.into()) * size;
        Some(Self::Mesh { triangles: CUBE.clone()?, place, is_one_sided: false })
    }

    /// How far `ball` goes before it touches this.
    pub(super) fn sweep(&self, kind: Kind, ball: &Ball) -> Option<f32> {
        match self {
            Self::Mesh { triangles, place, is_one_sided } => {
                let faces = match kind {
                    Kind::Solid => Faces::Ahead,
                    Kind::Fading if ball.is_dropped() => Faces::Ahead,
                    Kind::Fading if *is_one_sided => Faces::TowardEnd,
                    Kind::Fading => Faces::All,
                };
                sweep_triangles(triangles.as_trimesh()?, place, faces, ball)
            }
            #[cfg(feature = "avian")]
            Self::Collider { shape, pose } => touch(&**shape, *pose, ball, kind == Kind::Fading),
        }
    }
}

/// The triangles that count in a sweep.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Faces {
    All,
    /// Those that the ball is not touching already, such as the floor of a level that is one mesh.
    Ahead,
    /// Those that can be seen from where the ball ends, which is the eye.
    TowardEnd,
}

fn sweep_triangles(mesh: &TriMesh, place: &Affine3A, faces: Faces, ball: &Ball) -> Option<f32> {
    let inverse = Some(place.inverse()).filter(Affine3A::is_finite)?;
    let ray =
        Ray::new(inverse.transform_point3(ball.origin), inverse.transform_vector3(*ball.direction));
    // In the mesh's own space the ball is an ellipsoid, which fits in this box.
    let rows = [0, 1, 2].map(|row| inverse.matrix3.row(row).length());
    let reach = Vec3::from(rows) * ball.radius_m;
    let handedness = place.matrix3.determinant().signum();
    let nearest = mesh.bvh().find_best(
        ball.distance_m,
        |node, best| {
            let bounds = node.aabb().add_half_extents(reach);
            bounds.cast_local_ray(&ray, best, true).unwrap_or(f32::MAX)
        },
        |index, _| {
            let corners = mesh.triangle(index);
            let [a, b, c] = corners.vertices().map(|corner| place.transform_point3(corner));
            let normal = (b - a).cross(c - a) * handedness;
            if faces == Faces::TowardEnd && normal.dot(*ball.direction) <= 0.0 {
                return None;
            }
            let counts_at_start = matches!(faces, Faces::All | Faces::TowardEnd);
            let triangle = Triangle::new(Vec3::ZERO, b - a, c - a);
            touch(&triangle, Pose::from_translation(a), ball, counts_at_start)
                .filter(|&distance| counts_at_start || distance > 0.0)
        },
    );
    nearest.map(|(_, distance)| distance).filter(|&distance| distance < ball.distance_m)
}

fn touch(shape: &dyn Shape, pose: Pose, ball: &Ball, counts_at_start: bool) -> Option<f32> {
    let options = ShapeCastOptions {
        stop_at_penetration: counts_at_start,
        compute_impact_geometry_on_penetration: false,
        ..ShapeCastOptions::with_max_time_of_impact(ball.distance_m)
    };
    let (start, sphere) = (Pose::from_translation(ball.origin), shape::Ball::new(ball.radius_m));
    let hit = cast_shapes(&pose, Vec3::ZERO, shape, &start, *ball.direction, &sphere, options);
    // A small ball can slip through a vast shape by rounding, and a ray cannot.
    let ray =
        || shape.cast_ray(&pose, &Ray::new(ball.origin, *ball.direction), ball.distance_m, true);
    hit.ok().flatten().map(|hit| hit.time_of_impact).or_else(ray)
}
