//! What one camera sees in one frame.

use std::sync::Arc;

use rig_math::{Line, View};

use crate::instance::PackedInstance;
use crate::{Environment, Error, Instance, JointMatrix, Joints, Mesh};

/// A view, the part of the target that it fills, and the instances and lines in it.
///
/// Filling one touches no GPU. Keep it and [`clear`](Self::clear) it each frame, and it stops
/// allocating.
#[derive(Clone, Debug)]
pub struct Viewport {
    /// The camera. Its aspect ratio should be the region's, or the picture is stretched.
    pub view: View,
    /// Left, top, width and height, as fractions of the target. All of it by default.
    pub region: [f32; 4],
    /// The sun, sky and fog.
    pub environment: Environment,
    /// World-space lines, drawn over everything else.
    pub lines: Vec<Line>,
    /// The width of lines in pixels; 2.5 by default.
    pub line_width: f32,
    pub(crate) batches: Vec<Batch>,
    pub(crate) joints: Vec<JointMatrix>,
    /// The first instance that could not be added.
    pub(crate) error: Option<Error>,
    /// Emptied instance lists, kept for their capacity.
    spare: Vec<Vec<PackedInstance>>,
}

/// The instances of one draw call.
#[derive(Clone, Debug)]
pub(crate) struct Batch {
    pub(crate) mesh: Mesh,
    pub(crate) kind: Kind,
    pub(crate) instances: Vec<PackedInstance>,
}

/// What instances of one mesh must have in common to share a pipeline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Kind {
    pub(crate) skinned: bool,
    pub(crate) faded: bool,
    pub(crate) mirrored: bool,
}

impl Default for Viewport {
    fn default() -> Self {
        Self::new(View::default())
    }
}

impl Viewport {
    /// An empty viewport that fills the target.
    #[must_use]
    pub fn new(view: View) -> Self {
        Self {
            view,
            region: [0.0, 0.0, 1.0, 1.0],
            environment: Environment::default(),
            lines: Vec::new(),
            line_width: 2.5,
            batches: Vec::new(),
            joints: Vec::new(),
            error: None,
            spare: Vec::new(),
        }
    }

    /// Removes the instances, joints and lines, and keeps the rest.
    pub fn clear(&mut self) {
        for Batch { mut instances, .. } in self.batches.drain(..).rev() {
            instances.clear();
            self.spare.push(instances);
        }
        self.joints.clear();
        self.lines.clear();
        self.error = None;
    }

    /// Stores one pose's matrices, in the order that the vertices index them.
    pub fn add_joints(&mut self, matrices: impl IntoIterator<Item: Into<JointMatrix>>) -> Joints {
        let start = self.joints.len();
        self.joints.extend(matrices.into_iter().map(Into::into));
        Joints { start, len: self.joints.len() - start }
    }

    /// Adds one instance. All of a mesh's instances share one draw call, and one more for the
    /// shadow map; only faded, mirrored or unposed ones go in calls of their own kind.
    ///
    /// If the instance has too few joints for the mesh, drawing the viewport fails.
    #[inline]
    pub fn add(&mut self, mesh: &Mesh, instance: &Instance) {
        let needed = mesh.0.joint_count;
        let joints = instance.joints.filter(|_| needed > 0);
        let transform = JointMatrix::from(instance.transform);
        let mut mirrored = transform.mirrors();
        if let Some(Joints { start, len }) = joints {
            let held = self.joints.get(start..start + len).unwrap_or_default();
            if held.len() < needed {
                self.error.get_or_insert(too_few_joints(needed, held.len()));
                return;
            }
            mirrored ^= held[needed - 1].mirrors();
        }
        let opacity =
            if instance.opacity.is_nan() { 1.0 } else { instance.opacity.clamp(0.0, 1.0) };
        let [r, g, b] = instance.tint;
        let faded = opacity < 1.0 || mesh.0.material.blended;
        let kind = Kind { skinned: joints.is_some(), faded, mirrored };
        self.instances_of(mesh, kind).push(PackedInstance {
            transform,
            tint_opacity: [r, g, b, opacity],
            wash: instance.wash,
            first_joint: joints.map_or(0, |joints| joints.start as u32),
        });
    }

    #[inline]
    fn instances_of(&mut self, mesh: &Mesh, kind: Kind) -> &mut Vec<PackedInstance> {
        // From the back: a run of instances tends to use the meshes that were added last.
        let found =
            self.batches.iter().rposition(|b| Arc::ptr_eq(&b.mesh.0, &mesh.0) && b.kind == kind);
        let index = found.unwrap_or_else(|| {
            let instances = self.spare.pop().unwrap_or_default();
            self.batches.push(Batch { mesh: mesh.clone(), kind, instances });
            self.batches.len() - 1
        });
        &mut self.batches[index].instances
    }

    /// Left, top, width and height in pixels, or `None` if it covers none of the target.
    pub(crate) fn pixels(&self, [width, height]: [u32; 2]) -> Option<[u32; 4]> {
        let [x, y, w, h] = self.region;
        let edge = |fraction: f32, side: u32| ((fraction * side as f32).round() as u32).min(side);
        let (left, top) = (edge(x, width), edge(y, height));
        let (right, bottom) = (edge(x + w, width), edge(y + h, height));
        (right > left && bottom > top).then(|| [left, top, right - left, bottom - top])
    }
}

#[cold]
fn too_few_joints(needed: usize, given: usize) -> Error {
    Error::Invalid(format!("a mesh needs {needed} joints, but was given {given}"))
}
