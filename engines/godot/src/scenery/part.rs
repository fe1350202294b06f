//! A mesh in its place, and whether a path meets it.

use std::cell::OnceCell;

use godot::classes::{CsgShape3D, GeometryInstance3D, Mesh, MeshInstance3D, MultiMeshInstance3D};
use godot::prelude::*;

use super::probe::Path;
use crate::link::Link;

/// A `MultiMesh` of more than this is grass or gravel, and is not searched.
const MOST_COPIES: i32 = 4096;

pub(super) struct Part {
    mesh: Link,
    bounds: Aabb,
    from_world: Transform3D,
    faces: OnceCell<PackedVector3Array>,
}

impl Part {
    /// What a node draws.
    pub(super) fn all(node: &Gd<GeometryInstance3D>) -> Vec<Self> {
        let Some(mesh) = mesh_of(node) else { return Vec::new() };
        let many = node.clone().try_cast::<MultiMeshInstance3D>().ok();
        let places = match many.and_then(|it| it.get_multimesh()) {
            Some(many) if many.get_instance_count() > MOST_COPIES => Vec::new(),
            Some(it) => {
                (0..it.get_instance_count()).map(|n| it.get_instance_transform(n)).collect()
            }
            None => vec![Transform3D::IDENTITY],
        };
        let (world, bounds) = (node.get_global_transform(), mesh.get_aabb());
        let places = places.into_iter().map(|place| world * place);
        (places.filter(|place| place.basis.determinant().is_normal()))
            .map(|place| Self {
                mesh: Link::of(&mesh),
                bounds,
                from_world: place.affine_inverse(),
                faces: OnceCell::new(),
            })
            .collect()
    }

    /// Whether its box holds a point. The box of such a room says nothing of what is in the way.
    pub(super) fn surrounds(&self, point: Vector3) -> bool {
        self.bounds.contains_point(self.from_world * point)
    }

    /// How far along a path the ball enters its box.
    pub(super) fn entry(&self, path: Path) -> Option<f32> {
        let [from, to] = [path.from, path.to].map(|end| (self.from_world * end).to_array());
        let [low, high] = [self.bounds.position, self.bounds.end()].map(|it| it.to_array());
        let (mut enters, mut leaves) = (0.0_f32, 1.0_f32);
        for axis in 0..3 {
            let reach = path.radius * self.from_world.basis.rows[axis].length();
            let [a, b] = [low[axis] - reach, high[axis] + reach]
                .map(|face| (face - from[axis]) / (to[axis] - from[axis]));
            (enters, leaves) = (enters.max(a.min(b)), leaves.min(a.max(b)));
        }
        (enters <= leaves).then_some(enters)
    }

    /// How far along the middle of a path its triangles are. Godot 4.4 cannot say, so there it is
    /// where physics met its body: `ray`.
    pub(super) fn surface(&self, path: Path, ray: Option<f32>) -> Option<f32> {
        let mut triangles = self.mesh.get::<Mesh>()?.generate_triangle_mesh()?;
        if !triangles.has_method("intersect_segment") {
            return ray;
        }
        let [from, to] = [path.from, path.to].map(|end| self.from_world * end);
        let found = triangles.call("intersect_segment", vslice![from, to]);
        let found = found.try_to::<VarDictionary>().ok()?;
        let point = found.get("position")?.try_to().ok()?;
        if path.is_down() {
            let mut read = || triangles.call("get_faces", &[]).try_to().unwrap_or_default();
            let first = 3 * found.get("face_index")?.try_to::<u32>().ok()? as usize;
            let [a, b, c] =
                *self.faces.get_or_init(&mut read).as_slice().get(first..)?.first_chunk()?;
            // A face's front is wound clockwise.
            if (c - a).cross(b - a).dot(to - from) > 0.0 {
                return None;
            }
        }
        Some(Path { from, to, ..path }.fraction(point))
    }

    /// Whether it surrounds a point and has a floor under it.
    pub(super) fn is_under(&self, from: Vector3) -> bool {
        let reach = (self.from_world.basis.inverse() * self.bounds.size).length();
        let down = Path { from, to: from + Vector3::DOWN * reach, radius: 0.0 };
        self.surrounds(from) && self.surface(down, None).is_some()
    }
}

/// The mesh that a node draws, once or many times.
pub(crate) fn mesh_of(node: &Gd<GeometryInstance3D>) -> Option<Gd<Mesh>> {
    match_class! { node.clone(),
        it @ MeshInstance3D => it.get_mesh(),
        it @ MultiMeshInstance3D => it.get_multimesh()?.get_mesh(),
        it @ CsgShape3D => it.get_meshes().get(1)?.try_to().ok(),
        _ => None,
    }
}
