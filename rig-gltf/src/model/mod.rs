//! A character in memory, whether it was imported or built in code.

mod clips;
mod placement;
mod rig;

pub use clips::{ClipRole, NoSuchClip};
use rig_anim::{Clip, Skeleton};
use rig_head::{LookAt, Morph, Veto};
use rig_math::{Mat4, Vec3};

use crate::Warning;

/// Everything needed to animate and draw one character. Every index in an imported one is in
/// range, and its methods may panic on one that is changed so that this is untrue.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Model {
    /// One joint a node, by node index. Its roots lie in model space, in the file's own units.
    pub skeleton: Skeleton,
    /// The nodes that are in the scene, ascending.
    pub scene: Vec<usize>,
    /// Its animations.
    pub clips: Vec<Clip>,
    /// What is drawn.
    pub parts: Vec<Part>,
    /// The skins that parts name.
    pub skins: Vec<Skin>,
    /// The materials that parts name.
    pub materials: Vec<Material>,
    /// The textures that materials name.
    pub textures: Vec<Texture>,
    /// A VRM file's humanoid map, as bone name and node.
    pub humanoid: Vec<(String, usize)>,
    /// The way that the file's format says characters face, if it is VRM.
    pub usual_facing: Option<[f32; 3]>,
    /// Where a VRM file says that the character looks from: a node, and a point in its space.
    pub eye_point: Option<(usize, [f32; 3])>,
    /// How a VRM file says that its eyes move.
    pub look_at: Option<LookAt>,
    /// The morph targets that blink and look.
    pub morphs: Vec<Morph>,
    /// A VRM file's expressions that hold those back.
    pub vetoes: Vec<Veto>,
    /// What was repaired or left out.
    pub warnings: Vec<Warning>,
}

/// Triangles with one material. Every vertex list has the same length.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Part {
    /// The node that holds it. A rigid part is in this node's space; a skinned one ignores it.
    pub node: usize,
    /// An index into [`Model::skins`]; `None` for a rigid part.
    pub skin: Option<usize>,
    /// An index into [`Model::materials`].
    pub material: usize,
    /// Vertex positions: in its node's space, or as they were bound if it has a skin.
    pub positions: Vec<[f32; 3]>,
    /// Unit normals.
    pub normals: Vec<[f32; 3]>,
    /// Where each vertex lies on the material's texture, with any texture transform applied.
    pub uvs: Vec<[f32; 2]>,
    /// Linear RGBA, which multiplies the material's colour.
    pub colors: Vec<[f32; 4]>,
    /// Indices into the skin's joints; zeros in a rigid part.
    pub joints: Vec<[u16; 4]>,
    /// Weights that sum to 1; `[1, 0, 0, 0]` in a rigid part.
    pub weights: Vec<[f32; 4]>,
    /// Three a triangle, anticlockwise from the front unless the part's matrices mirror it.
    pub indices: Vec<u32>,
}

/// The joints that deform a part.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Skin {
    /// Node indices.
    pub joints: Vec<usize>,
    /// For each of `joints`, the matrix from the part's space to that joint's, in the bind pose.
    pub inverse_bind: Vec<Mat4>,
}

/// How a surface looks.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Material {
    /// Linear RGBA.
    pub base_color: [f32; 4],
    /// An index into [`Model::textures`].
    pub texture: Option<usize>,
    /// What its alpha means.
    pub alpha: Alpha,
    /// Whether back faces are drawn.
    pub double_sided: bool,
    /// Whether lighting is left out.
    pub unlit: bool,
}

impl Default for Material {
    fn default() -> Self {
        Self {
            base_color: [1.0; 4],
            texture: None,
            alpha: Alpha::Opaque,
            double_sided: false,
            unlit: false,
        }
    }
}

/// What the alpha of a material's colour means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Alpha {
    /// Nothing: the surface is solid.
    Opaque,
    /// Pixels whose alpha is below this are cut out.
    Mask(f32),
    /// How much the surface hides what is behind it.
    Blend,
}

/// A picture and how it is sampled.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Texture {
    /// Pixels across.
    pub width: u32,
    /// Pixels down.
    pub height: u32,
    /// sRGB colour and straight alpha, four bytes a pixel, top row first.
    pub rgba: Vec<u8>,
    /// What lies past its edges, along u and v.
    pub wrap: [Wrap; 2],
    /// Whether it is magnified as square pixels.
    pub nearest: bool,
}

/// What a texture shows outside 0 to 1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// It tiles.
    #[default]
    Repeat,
    /// It tiles, every other copy flipped.
    Mirror,
    /// Its edge goes on.
    Clamp,
}

/// A box with its sides along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Vec3,
    /// The highest corner.
    pub max: Vec3,
}

impl Bounds {
    /// The least box around `points`; `None` if there are none.
    #[must_use]
    pub fn around(points: impl IntoIterator<Item = Vec3>) -> Option<Self> {
        let boxes = points.into_iter().map(|point| Self { min: point, max: point });
        boxes.reduce(|a, b| Self { min: a.min.inf(&b.min), max: a.max.sup(&b.max) })
    }

    /// Its length along each axis.
    #[must_use]
    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }
}

impl Model {
    /// Each node's matrix to model space, in the rest pose.
    #[must_use]
    pub fn rest_matrices(&self) -> Vec<Mat4> {
        let mut matrices = Vec::new();
        self.skeleton.rest_pose().world_matrices(&self.skeleton, Mat4::identity(), &mut matrices);
        matrices
    }

    /// Where the vertices of `part` go, in the space of `nodes`, which holds each node's matrix.
    ///
    /// # Panics
    /// If `nodes` is shorter than the skeleton.
    #[must_use]
    pub fn posed_positions(&self, part: &Part, nodes: &[Mat4]) -> Vec<Vec3> {
        let place = |vertex: usize| {
            let point = Vec3::from(part.positions[vertex]).push(1.0);
            let Some(skin) = part.skin.map(|skin| &self.skins[skin]) else {
                return (nodes[part.node] * point).xyz();
            };
            let pulls = part.joints[vertex].into_iter().map(usize::from).zip(part.weights[vertex]);
            pulls
                .filter(|&(_, weight)| weight > 0.0)
                .map(|(j, weight)| {
                    (nodes[skin.joints[j]] * (skin.inverse_bind[j] * point)) * weight
                })
                .fold(Vec3::zeros(), |sum, pull| sum + pull.xyz())
        };
        (0..part.positions.len()).map(place).collect()
    }

    /// The box around the meshes in the rest pose, in model space. With no mesh, around the nodes.
    #[must_use]
    pub fn bounds(&self) -> Bounds {
        self.bounds_at(&self.rest_matrices())
    }

    fn bounds_at(&self, nodes: &[Mat4]) -> Bounds {
        Bounds::around(self.parts.iter().flat_map(|part| self.posed_positions(part, nodes)))
            .or_else(|| Bounds::around(nodes.iter().map(|node| node.column(3).xyz())))
            .unwrap_or_default()
    }

    /// Its extent along Y in the rest pose, in its own units.
    #[must_use]
    pub fn height(&self) -> f32 {
        self.bounds().size().y
    }
}
