//! A model on the graphics device.

use anyhow::Result;
use rig_gltf::Model;
use rig_math::Mat4;
use rig_render::{Instance, JointMatrix, Joints, Mesh, Renderer, Viewport};

use super::{Blueprint, UNTINTED};

/// How far an imported model is blended towards its tint, after it is multiplied by it. That shows on
/// the colours that multiplying would only darken.
const WASH: f32 = 0.25;

/// A [`Model`], ready to draw any number of times. Its parts are merged wherever their materials
/// allow, so most take one draw call.
#[derive(Clone, Debug)]
pub struct Figure {
    pub(super) meshes: Vec<Mesh>,
    pub(super) slots: Vec<Slot>,
    pub(super) has_clothes: bool,
}

/// One matrix of the palette: a node's matrix times `inverse_bind`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub(super) node: usize,
    pub(super) inverse_bind: Mat4,
}

impl Slot {
    pub(super) fn posed(&self, nodes: &[Mat4]) -> (usize, Mat4) {
        (self.node, nodes[self.node] * self.inverse_bind)
    }
}

impl Figure {
    /// Uploads `model`. A tint colours only the clothes of the built-in character, and washes over
    /// the whole of any other.
    ///
    /// # Errors
    /// The model is too large for the adapter.
    pub fn new(renderer: &Renderer, model: &Model) -> Result<Self> {
        Blueprint::new(renderer, model)?.whole(renderer)
    }

    /// Adds one character. `nodes` holds each node's matrix, as `Pose::world_matrices` gives them,
    /// and `transform` takes their space to the world. `tint` is linear RGB.
    pub fn add_to(&self, viewport: &mut Viewport, nodes: &[Mat4], transform: Mat4, tint: [f32; 3]) {
        let joints =
            viewport.add_joints(self.palette(nodes).map(|(_, matrix)| JointMatrix::from(matrix)));
        self.add_posed(viewport, joints, transform, tint);
    }

    /// Adds one character whose [`palette`](Self::palette) is already in the viewport.
    #[inline]
    pub fn add_posed(
        &self,
        viewport: &mut Viewport,
        joints: Joints,
        transform: Mat4,
        tint: [f32; 3],
    ) {
        let mut instance = Instance::new(transform);
        (instance.joints, instance.tint) = (Some(joints), tint);
        if !self.has_clothes && tint != UNTINTED {
            instance.wash = [tint[0], tint[1], tint[2], WASH];
        }
        self.meshes.iter().for_each(|mesh| viewport.add(mesh, &instance));
    }

    /// The matrices that pose one character, each with the node that it follows.
    pub fn palette<'a>(&'a self, nodes: &'a [Mat4]) -> impl Iterator<Item = (usize, Mat4)> + 'a {
        self.slots.iter().map(|slot| slot.posed(nodes))
    }

    /// How many matrices pose one character.
    pub fn palette_len(&self) -> usize {
        self.slots.len()
    }

    /// How many triangles one character has.
    pub fn triangle_count(&self) -> usize {
        self.meshes.iter().map(Mesh::triangle_count).sum()
    }
}
