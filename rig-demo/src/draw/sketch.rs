//! A character as it is drawn from far off.

use anyhow::Result;
use meshoptimizer_rs::{Positions, SimplifyOptions, SimplifySettings, Workspace, simplify};
use rig_gltf::Model;
use rig_head::{Bond, HeadRig};
use rig_math::{Mat4, Vec3};
use rig_render::{Renderer, Vertex};

use super::{Blueprint, Figure};

/// A figure with few triangles, cut at the neck. Both parts take the whole figure's palette, so a head
/// can be turned by its instance's transform alone.
#[derive(Debug)]
pub struct Sketch {
    /// All but the head.
    pub body: Figure,
    /// What goes with the head joint.
    pub head: Figure,
}

impl Sketch {
    /// The surface strays by about `error`, in the model's units, at most. With no rig, all of it
    /// is the body.
    ///
    /// # Errors
    /// The model is too large for the adapter, or has a place that is not finite.
    pub fn new(
        renderer: &Renderer,
        blueprint: &Blueprint,
        model: &Model,
        rig: Option<&HeadRig>,
        error: f32,
        casts_shadow: bool,
    ) -> Result<Self> {
        let (rest, on_head) = (model.rest_matrices(), nodes_on_head(model, rig));
        let palette: Vec<(usize, Mat4)> = blueprint.palette(&rest).collect();
        let pulls = |vertex: &Vertex| {
            let pulls = vertex.joints.into_iter().zip(vertex.weights).filter(|pull| pull.1 > 0.0);
            pulls.map(|(slot, weight)| (palette[usize::from(slot)], weight))
        };
        let place = |vertex: &Vertex| -> [f32; 3] {
            let point = Vec3::from(vertex.position).push(1.0);
            pulls(vertex)
                .map(|((_, matrix), weight)| (matrix * point).xyz() * weight)
                .sum::<Vec3>()
                .into()
        };
        let part = |is_head: bool| {
            blueprint.part(renderer, casts_shadow, |vertices, indices| {
                let is_on_head = |triangle: &[u32]| {
                    let pulls =
                        triangle.iter().flat_map(|&corner| pulls(&vertices[corner as usize]));
                    pulls.filter(|((node, _), _)| on_head[*node]).map(|pull| pull.1).sum::<f32>()
                        > 1.5
                };
                let kept: Vec<u32> = indices
                    .chunks(3)
                    .filter(|it| is_on_head(it) == is_head)
                    .flatten()
                    .copied()
                    .collect();
                let places: Vec<_> = vertices.iter().map(place).collect();
                let options = SimplifyOptions::ERROR_ABSOLUTE
                    | SimplifyOptions::PERMISSIVE
                    | SimplifyOptions::PRUNE;
                let settings =
                    SimplifySettings { target_index_count: 0, target_error: error, options };
                Ok(simplify(
                    &kept,
                    Positions::from_packed(&places),
                    settings,
                    &mut Workspace::default(),
                )?
                .indices)
            })
        };
        Ok(Self { body: part(false)?, head: part(true)? })
    }
}

fn nodes_on_head(model: &Model, rig: Option<&HeadRig>) -> Vec<bool> {
    let mut on_head = vec![false; model.skeleton.len()];
    let Some(rig) = rig else { return on_head };
    for &node in model.skeleton.order() {
        on_head[node] = match rig.companions().find(|companion| companion.0 == node) {
            Some((_, bond)) => bond == Bond::Follows,
            None => {
                node == rig.head()
                    || model.skeleton.parent(node).is_some_and(|parent| on_head[parent])
            }
        };
    }
    on_head
}
